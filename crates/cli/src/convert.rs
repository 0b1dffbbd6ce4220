//! `kelapa convert`.

use crate::document::{Document, Input, new_assets};
use crate::output::{Kind, Overwrite, refuse_inputs, write_all};
use crate::paths::{absolute, output};
use crate::report;
use kelapa::app::Error;
use kelapa::source::Diagnostic;
use std::path::PathBuf;

/// Write a layout of any dialect in Kelapa's own format
///
/// Included layouts become part of the one file. Paths are rewritten to count from the output's
/// folder.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  kelapa convert cocosstudio/Shop.csd -o ui/shop.json")]
pub(crate) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// The layout to write
    #[arg(short, long, value_name = "OUT.json", value_parser = output("JSON", &["csd", "csb", "xml"]))]
    output: PathBuf,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub(crate) fn run(arguments: Arguments) -> Result<(), Error> {
    let mut assets = new_assets();
    let Document::Layout(layout) = arguments.input.read(&mut assets)? else {
        return Err(
            Diagnostic::new(&arguments.input.path()?, "only layouts can be converted").into(),
        );
    };
    report::warnings(&assets.warnings);
    let output = absolute(&arguments.output)?;
    refuse_inputs(
        &arguments.output,
        assets
            .files
            .asked()
            .chain(layout.tree.resources().iter().map(|used| used.path())),
    )?;
    arguments
        .overwrite
        .allow_kind(&arguments.output, Kind::Layout)?;
    let text = kelapa::layout_json::write(&layout.tree, &output)?;
    Ok(write_all(&[(arguments.output, text.into_bytes())])?)
}
