//! A game that reads files, saves and plays sounds when asked to, for `test_platform.py`.
//!
//! Each typed letter is a command, and the answers go to the console.

use kelapa::app::{Error, Flow, Game, Window, launch};
use kelapa::assets::Disk;
use kelapa::resolution::{Policy, Resolution, View};
use kelapa::saves::Saves;
use kelapa::sound::{Bus, Play, Voice};
use kelapa::source::Files;
use kelapa::{Assets, InputEvent, UVec2, Vec2, console};

struct Platform {
    assets: Assets,
    saves: Saves,
    awaited: Option<&'static str>,
    voice: Voice,
}

impl Platform {
    fn start() -> Result<Self, Error> {
        let mut assets = Assets::new(Disk::new("assets"));
        console::print(&assets.files.text("first.txt")?);
        Ok(Self {
            assets,
            saves: Saves::in_user_folder("platform")?,
            awaited: None,
            voice: Voice::default(),
        })
    }

    fn list_saves(&mut self) -> Result<(), Error> {
        let mut line = String::from("saves:");
        for slot in self.saves.list("slot")? {
            let is_new = slot.age().is_some_and(|age| age.as_secs() < 600);
            line += &format!(" {} ({}, new: {is_new})", slot.name, slot.summary);
        }
        console::print(&format_args!("{line}."));
        Ok(())
    }

    fn obey(&mut self, command: char) -> Result<(), Error> {
        match command {
            'l' => self.awaited = Some("later/a b#1.txt"),
            'g' => self.awaited = Some("later/gone.txt"),
            '1' => self.saves.save_with_summary("slot-1", "洞", &1)?,
            '2' => self.saves.save_with_summary("slot-2", "beach", &2)?,
            'd' => self.saves.delete("slot-1")?,
            'a' => self.list_saves()?,
            'm' => self.assets.cross_fade(Some("later/long.wav"), 0.2),
            'n' => self.assets.play_music(None),
            'e' => {
                let on_the_right = Play::effect().looped().volume(0.5).pitch(2.0).pan(1.0);
                self.voice = self.assets.play("short.wav", on_the_right);
            }
            'f' => self.assets.sound.stop(self.voice, 0.2),
            'q' => self.assets.sound.set_bus_volume(Bus::Music, 0.25),
            'w' => self.assets.play_effect("first.txt"),
            _ => {}
        }
        Ok(())
    }
}

impl Game for Platform {
    fn assets(&mut self) -> &mut Assets {
        &mut self.assets
    }

    fn resolution(&self) -> Resolution {
        Resolution::new(Vec2::new(480.0, 270.0), Policy::EXPAND)
    }

    fn input(&mut self, event: InputEvent) -> Result<(), Error> {
        match event {
            InputEvent::Text(command) => self.obey(command),
            _ => Ok(()),
        }
    }

    fn update(&mut self, _: f32) -> Result<Flow, Error> {
        if let Some(path) = self.awaited.take() {
            match self.assets.files.text(path) {
                Ok(text) => console::print(&text),
                Err(error) if error.is_pending() => self.awaited = Some(path),
                Err(error) => console::print(&error),
            }
        }
        Ok(Flow::Continue)
    }

    fn draw(&mut self, _: &View, _: f32) {}
}

fn main() -> std::process::ExitCode {
    let window = Window::new("Platform", UVec2::new(480, 270));
    launch(window, Platform::start, |_| Ok(()))
}
