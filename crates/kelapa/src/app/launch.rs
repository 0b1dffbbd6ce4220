//! A ready-made `main`.

use super::{Error, Game, Headless, NoWindow, Window};
use std::path::PathBuf;
use std::process::ExitCode;

const USAGE: &str = "Options:
  --headless    play a scripted run with no display
  --shots DIR   with --headless, save its pictures into DIR";

/// Runs the game that `start` makes in a window or, given `--headless [--shots DIR]`, through `script`.
///
/// The status is 0 when it ends well, 1 on an error, and 2 on a wrong option.
pub fn launch<G: Game>(
    window: Window,
    start: impl FnOnce() -> Result<G, Error>,
    script: impl FnOnce(&mut Headless<G>) -> Result<(), Error>,
) -> ExitCode {
    let (mut is_headless, mut shots) = (false, None);
    let mut arguments = std::env::args_os().skip(1);
    while let Some(argument) = arguments.next() {
        match argument.to_str() {
            Some("--headless") => is_headless = true,
            Some("--shots") if arguments.len() > 0 => shots = arguments.next().map(PathBuf::from),
            Some("--help" | "-h") => {
                println!("{}\n\n{USAGE}", window.title);
                return ExitCode::SUCCESS;
            }
            _ => return misuse(&format!("unexpected or incomplete option {argument:?}")),
        }
    }
    if shots.is_some() && !is_headless {
        return misuse("--shots needs --headless");
    }
    let outcome = start().and_then(|game| {
        if !is_headless {
            return window.run(game);
        }
        let mut headless = Headless::new(game, window.size);
        headless.shots = shots;
        let outcome = script(&mut headless);
        headless.game().assets().report_warnings();
        outcome
    });
    let Err(error) = outcome else { return ExitCode::SUCCESS };
    eprintln!("error: {error}");
    if error.is::<NoWindow>() {
        eprintln!("Run with --headless --shots DIR to play a scripted run and save its pictures.");
    }
    ExitCode::FAILURE
}

fn misuse(message: &str) -> ExitCode {
    eprintln!("error: {message}\n\n{USAGE}");
    ExitCode::from(2)
}
