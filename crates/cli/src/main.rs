//! The `kelapa` command.
#![forbid(unsafe_code)]

mod check;
mod convert;
mod document;
mod inspect;
mod output;
mod pack;
mod paths;
mod render;
mod report;
mod show;
mod size;
mod view;
mod web;

use clap::{CommandFactory, Parser};
use kelapa::app::Error;
use std::io;
use std::process::ExitCode;

const EXAMPLES: &str = "Examples:
  kelapa view shop.csd
  kelapa render town.tmx -o town.png
  kelapa check assets/
  kelapa help pack";

/// Tools for layouts, Tiled maps, LDtk projects, sprite sheets, bitmap fonts, screen tables and scripts.
///
/// Files are recognised by their content. The exit status is 0 when done, 1 on bad input and 2 on
/// bad usage.
#[derive(Parser)]
#[command(name = "kelapa", version, after_help = EXAMPLES)]
enum Command {
    View(view::Arguments),
    Render(render::Arguments),
    Inspect(inspect::Arguments),
    Check(check::Arguments),
    Pack(pack::Arguments),
    Convert(convert::Arguments),
    Web(web::Arguments),
    /// Print a completion script for a shell
    #[command(after_help = "Examples:
  kelapa completions bash > ~/.local/share/bash-completion/completions/kelapa
  kelapa completions fish > ~/.config/fish/completions/kelapa.fish")]
    Completions {
        /// The shell that will read it
        shell: clap_complete::Shell,
    },
}

fn run(command: Command) -> Result<(), Error> {
    match command {
        Command::View(arguments) => view::run(arguments),
        Command::Render(arguments) => render::run(arguments),
        Command::Inspect(arguments) => inspect::run(arguments),
        Command::Check(arguments) => check::run(arguments),
        Command::Pack(arguments) => pack::run(arguments),
        Command::Convert(arguments) => convert::run(arguments),
        Command::Web(arguments) => web::run(arguments),
        Command::Completions { shell } => {
            let mut script = Vec::new();
            clap_complete::generate(shell, &mut Command::command(), "kelapa", &mut script);
            Ok(io::Write::write_all(&mut io::stdout(), &script)?)
        }
    }
}

fn main() -> ExitCode {
    match run(Command::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        // Whoever reads the output, such as `head`, has seen enough.
        Err(error)
            if error
                .downcast_ref::<io::Error>()
                .is_some_and(|error| error.kind() == io::ErrorKind::BrokenPipe) =>
        {
            ExitCode::SUCCESS
        }
        Err(error) => {
            report::error(&*error);
            ExitCode::FAILURE
        }
    }
}
