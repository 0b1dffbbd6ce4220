//! `kelapa check`.

mod cache;
mod checker;
mod languages;
mod levels;
mod likeness;
mod tally;

use crate::paths::is_hidden;
use checker::{Checker, Reason};
use kelapa::app::Error;
use kelapa::source::Diagnostic;
use likeness::is_worth_opening;
use std::io::Write;
use std::path::PathBuf;
use walkdir::{DirEntry, WalkDir};

/// Report every error and warning in files or folders
///
/// Layouts, maps, sheets, fonts, screen tables, string tables and scripts are read with all that
/// they use. In a folder, a file that looks like one of these and cannot be read is an error. Other
/// programs' files and hidden ones are skipped. Each string table is held against the keys and the
/// fonts of the rest.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  kelapa check assets/ --strict\n  kelapa check screens.csv island.script"
)]
pub(crate) struct Arguments {
    /// Files or folders
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// The layouts' resource root [default: found for each]
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    root: Option<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
}

pub(crate) fn run(arguments: Arguments) -> Result<(), Error> {
    let mut checker = Checker::new(arguments.root);
    let mut pictures_and_fonts = Vec::new();
    let walk = |path| {
        WalkDir::new(path)
            .follow_links(true)
            .sort_by_file_name()
            .into_iter()
    };
    for found in arguments
        .paths
        .iter()
        .flat_map(|path| walk(path).filter_entry(|entry| !is_passed_over(entry)))
    {
        match found {
            Ok(entry) if entry.path().is_dir() => {}
            Ok(entry) if entry.depth() == 0 => checker.check(entry.path(), Reason::Named),
            Ok(entry) if !is_worth_opening(entry.path()) => {}
            // These wait until the end, since most are decoded along with a file that uses them.
            Ok(entry) if Checker::is_picture_or_font(entry.path()) => {
                pictures_and_fonts.push(entry.into_path())
            }
            Ok(entry) => checker.check(entry.path(), Reason::Found),
            // A link back up leads to what is being checked already, and a broken one matters only
            // if its name does.
            Err(error) => {
                if let Some((path, cause)) = error.path().zip(error.io_error())
                    && (error.depth() == 0 || !path.is_symlink() || is_worth_opening(path))
                {
                    checker
                        .tally
                        .fail(&Diagnostic::new(&path.to_string_lossy(), cause));
                }
            }
        }
    }
    // These come last, when those that other files use have been decoded already.
    for file in &pictures_and_fonts {
        checker.check_picture_or_font(file);
    }
    checker.check_languages();
    let summary = checker.tally.finish(arguments.strict)?;
    Ok(writeln!(std::io::stdout(), "{summary}")?)
}

/// Hidden files, and the folders that build tools fill. Cargo marks its `target` with a tag.
fn is_passed_over(entry: &DirEntry) -> bool {
    let is_generated =
        || entry.file_name() == "node_modules" || entry.path().join("CACHEDIR.TAG").is_file();
    is_hidden(entry) || (entry.depth() > 0 && entry.file_type().is_dir() && is_generated())
}
