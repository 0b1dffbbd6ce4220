//! `kelapa convert`.

use crate::document::{Document, Input, absolute, new_assets};
use crate::report;
use kelapa::app::Error;
use kelapa::assets::write_file;
use kelapa::source::Diagnostic;
use std::path::PathBuf;

/// Write a layout of any dialect in Kelapa's own format
///
/// Included layouts become part of the one file. Paths are rewritten to count from the output's folder.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  kelapa convert cocosstudio/Shop.csd -o ui/shop.json")]
pub(crate) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The layout to write
    #[arg(short, long, value_name = "OUT.json")]
    output: PathBuf,
}

pub(crate) fn run(arguments: Arguments) -> Result<(), Error> {
    let mut assets = new_assets();
    let Document::Layout(layout) = arguments.input.read(&mut assets)? else {
        return Err(Diagnostic::new(&arguments.input.path()?, "only layouts can be converted").into());
    };
    report::warnings(&assets.warnings);
    let output = absolute(&arguments.output)?;
    if assets.files.asked().chain(layout.tree.resources().iter().map(|used| used.path())).any(|input| input == output) {
        return Err(Diagnostic::new(&output, "the output would overwrite the layout or a file that it uses").into());
    }
    Ok(write_file(&arguments.output, kelapa::layout_json::write(&layout.tree, &output)?.as_bytes())?)
}
