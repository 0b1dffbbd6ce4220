//! A ready-made `main`.

use super::{Error, Game, Headless, NoWindow, Recording, Window, record_file};
use crate::assets::{Disk, Library, with_folder};
use kelapa_source::Files;
use std::path::PathBuf;
use std::process::ExitCode;

const USAGE: &str = "Options:
  --headless      play a scripted run with no display
  --shots DIR     with --headless, save its pictures into DIR
  --assets DIR    take the assets from DIR, and reload them when they are saved
  --record FILE   write the input to FILE
  --replay FILE   play the input that FILE holds";

#[derive(Default)]
struct Options {
    is_headless: bool,
    wants_help: bool,
    shots: Option<PathBuf>,
    assets: Option<PathBuf>,
    record: Option<PathBuf>,
    replay: Option<PathBuf>,
}

impl Options {
    fn from_arguments() -> Result<Self, String> {
        let mut options = Self::default();
        let mut arguments = std::env::args_os().skip(1);
        while let Some(argument) = arguments.next() {
            let mut path = || match arguments.next() {
                Some(path) => Ok(Some(PathBuf::from(path))),
                None => Err(format!("{argument:?} needs a path")),
            };
            match argument.to_str() {
                Some("--headless") => options.is_headless = true,
                Some("--help" | "-h") => options.wants_help = true,
                Some("--shots") => options.shots = path()?,
                Some("--assets") => options.assets = path()?,
                Some("--record") => options.record = path()?,
                Some("--replay") => options.replay = path()?,
                _ => return Err(format!("unknown option {argument:?}")),
            }
        }
        if options.shots.is_some() && !options.is_headless {
            return Err("--shots needs --headless".into());
        }
        if options.record.is_some() && options.replay.is_some() {
            return Err("--record cannot go with --replay".into());
        }
        Ok(options)
    }

    fn run<G: Game>(
        self,
        window: Window,
        mut start: impl FnMut() -> Result<G, Error> + 'static,
        script: impl FnOnce(&mut Headless<G>) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let folder = self.assets.map(|folder| Disk::new(folder).folder);
        let watch = folder.clone();
        let is_live = !self.is_headless && self.record.is_none() && self.replay.is_none();
        let mut start = move || {
            let mut game = with_folder(folder.as_deref(), &mut start)?;
            if is_live {
                game.go_live()?;
            }
            Ok(game)
        };
        let mut game = start()?;
        let read = |file: &str| Recording::parse(file, &Library::new(Disk::default()).text(file)?);
        let replay = self
            .replay
            .map(|file| read(&file.to_string_lossy()))
            .transpose()?;
        if !self.is_headless {
            return Window {
                watch: watch.or(window.watch),
                record: self.record,
                replay,
                ..window
            }
            .run_with(game, Some(Box::new(start)));
        }
        game.assets().window.is_fullscreen |= window.is_fullscreen;
        let mut run = Headless::new(game, window.size);
        run.shots = self.shots;
        if let Some(path) = self.record {
            run.runner.record_to(path);
        }
        let outcome = match replay {
            Some(recording) => run.replay(recording, 60),
            None => script(&mut run),
        };
        run.game().assets().report_warnings();
        record_file::close()?;
        outcome
    }
}

/// Runs the game that `start` makes in a window or, given `--headless`, through `script`. `--help`
/// lists the other options. With `--assets`, `start` is called again whenever a file is saved,
/// unless the game has a [`reload`](Game::reload) of its own.
///
/// The status is 0 when it ends well, 1 on an error, and 2 on a wrong option.
pub fn launch<G: Game>(
    window: Window,
    mut start: impl FnMut() -> Result<G, Error> + 'static,
    script: impl FnOnce(&mut Headless<G>) -> Result<(), Error>,
) -> ExitCode {
    #[cfg(target_arch = "wasm32")]
    super::browser::report_panics();
    // A page has no command line. Saying so here keeps the options' code out of the download.
    if cfg!(target_arch = "wasm32") {
        return report(start().and_then(|mut game| {
            game.go_live()?;
            window.run(game)
        }));
    }
    let outcome = match Options::from_arguments() {
        Err(message) => {
            eprintln!("error: {message}\n\n{USAGE}");
            return ExitCode::from(2);
        }
        Ok(Options {
            wants_help: true, ..
        }) => {
            println!("{}\n\n{USAGE}", window.title);
            Ok(())
        }
        Ok(options) => options.run(window, start, script),
    };
    report(outcome)
}

fn report(outcome: Result<(), Error>) -> ExitCode {
    let Err(error) = outcome else {
        return ExitCode::SUCCESS;
    };
    crate::console::error(&error);
    if error.is::<NoWindow>() {
        eprintln!("Run with --headless --shots DIR to play a scripted run and save its pictures.");
    }
    ExitCode::FAILURE
}
