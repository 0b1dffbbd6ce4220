//! `--record` leaves its file however the game ends. The test starts itself again as that game.

use kelapa::app::{Error, Flow, Game, Window, launch};
use kelapa::resolution::{Policy, Resolution, View};
use kelapa::source::MemoryFiles;
use kelapa::{Assets, Key, UVec2, Vec2};
use std::process::{Command, ExitCode};

/// Comes to its end in its tenth update.
struct Doomed {
    assets: Assets,
    updates: u32,
    ending: String,
}

impl Game for Doomed {
    fn assets(&mut self) -> &mut Assets {
        &mut self.assets
    }

    fn resolution(&self) -> Resolution {
        Resolution::new(Vec2::splat(10.0), Policy::ShowAll)
    }

    fn update(&mut self, _: f32) -> Result<Flow, Error> {
        self.updates += 1;
        match self.ending.as_str() {
            _ if self.updates < 10 => Ok(Flow::Continue),
            "error" => Err("the game fails".into()),
            "panic" => panic!("the game panics"),
            signal => {
                Command::new("sh")
                    .args(["-c", &format!("kill -{signal} {}", std::process::id())])
                    .status()?;
                // The game hangs, so it is not the loop that notices the signal.
                std::thread::sleep(std::time::Duration::from_secs(60));
                Ok(Flow::Quit)
            }
        }
    }

    fn draw(&mut self, _: &View, _: f32) {}
}

fn main() -> ExitCode {
    if let Ok(ending) = std::env::var("ENDING") {
        let start = move || {
            Ok(Doomed {
                assets: Assets::new(MemoryFiles::new()),
                updates: 0,
                ending: ending.clone(),
            })
        };
        return launch(Window::new("Doomed", UVec2::splat(10)), start, |run| {
            run.hold(&[Key::Up], 1.0).map(drop)
        });
    }
    let endings = [
        ("error", Some(1)),
        ("panic", Some(101)),
        ("INT", None),
        ("TERM", None),
    ];
    for (ending, code) in endings
        .into_iter()
        .filter(|(_, code)| cfg!(unix) || code.is_some())
    {
        let folder = tempfile::tempdir().unwrap();
        let file = folder.path().join("run.json");
        let mut game = Command::new(std::env::current_exe().unwrap());
        let output = game
            .env("ENDING", ending)
            .args(["--headless", "--record"])
            .arg(&file)
            .output()
            .unwrap();
        assert_eq!(output.status.code(), code, "{ending}");
        let text = std::fs::read_to_string(file).unwrap();
        kelapa::app::Recording::parse(ending, &text).unwrap();
        assert!(
            text.contains(r#""steps": 10,"#) && text.contains(r#""Up""#),
            "{ending}: {text}"
        );
    }
    ExitCode::SUCCESS
}
