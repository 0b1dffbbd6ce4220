//! `kelapa check`.

use crate::document::{self, Input, new_assets};
use crate::report;
use crate::show::Scene;
use kelapa::app::Error;
use kelapa::gui_registry::Table;
use kelapa::script;
use kelapa::source::{Diagnostic, Files, Warnings};
use kelapa::{Affine2, Assets, Color};
use std::collections::HashSet;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// In a folder, the files that are worth opening. What they are is still told by their content.
const EXTENSIONS: [&str; 13] =
    ["atlas", "csd", "csv", "exportjson", "fnt", "json", "plist", "script", "tmj", "tmx", "tsv", "txt", "xml"];

/// Report every error and warning in files or folders
///
/// Layouts, maps, sheets, fonts, screen tables and scripts are read with all that they use. In a folder, other files are
/// skipped.
#[derive(clap::Args)]
#[command(after_help = "Example:\n  kelapa check assets/ --strict")]
pub(crate) struct Arguments {
    /// Files or folders
    #[arg(required = true)]
    paths: Vec<PathBuf>,
    /// The layouts' resource root [default: found for each]
    #[arg(long, value_name = "DIR")]
    root: Option<PathBuf>,
    /// Fail on warnings too
    #[arg(long)]
    strict: bool,
}

#[derive(Default)]
struct Tally {
    files: usize,
    errors: usize,
    warnings: usize,
    /// Scripts call each other, so several may lead to one fault.
    script_faults: HashSet<String>,
}

pub(crate) fn run(arguments: Arguments) -> Result<(), Error> {
    let mut tally = Tally::default();
    for found in arguments.paths.iter().flat_map(|path| WalkDir::new(path).sort_by_file_name()) {
        match found {
            Ok(entry) if entry.path().is_dir() || (entry.depth() > 0 && !has_known_extension(entry.path())) => {}
            Ok(entry) => {
                tally.check(&Input { file: entry.path().into(), root: arguments.root.clone() }, entry.depth() == 0)
            }
            Err(error) => tally.fail(&error),
        }
    }
    let summary = format!("files: {}, errors: {}, warnings: {}", tally.files, tally.errors, tally.warnings);
    if tally.errors > 0 || (arguments.strict && tally.warnings > 0) {
        return Err(summary.into());
    }
    println!("{summary}");
    Ok(())
}

fn has_known_extension(path: &Path) -> bool {
    EXTENSIONS.iter().any(|known| has_extension(path, known))
}

fn has_extension(path: &Path, wanted: &str) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case(wanted))
}

impl Tally {
    fn check(&mut self, input: &Input, is_named: bool) {
        let mut assets = new_assets();
        let outcome = match script_report(input, &mut assets) {
            Some(script::Report { errors, warnings }) => {
                self.unreported(&errors).iter().for_each(|error| self.fail(error));
                self.unreported(&warnings).into_iter().for_each(|warning| assets.warnings.add(|| warning));
                self.errors += errors.unlisted();
                self.warnings += warnings.unlisted();
                Ok(true)
            }
            None if !is_named && has_extension(&input.file, "txt") => Ok(false),
            None => load(input, is_named, &mut assets),
        };
        self.files += usize::from(outcome != Ok(false));
        self.warnings += assets.warnings.kept().len() + assets.warnings.unlisted();
        let name = input.file.to_string_lossy();
        for line in report::lines(&assets.warnings) {
            eprintln!(
                "warning: {line}{}",
                if line.contains(&*name) { String::new() } else { format!(" (used by {name})") }
            );
        }
        outcome.err().into_iter().for_each(|error| self.fail(&error));
    }

    fn unreported(&mut self, faults: &Warnings) -> Vec<Diagnostic> {
        faults.kept().iter().filter(|fault| self.script_faults.insert(fault.to_string())).cloned().collect()
    }

    fn fail(&mut self, error: &(dyn std::error::Error + 'static)) {
        self.errors += 1;
        report::error(error);
    }
}

/// The faults of a script, if the file is one. Bare dialogue could be any text, so there the extension decides.
fn script_report(input: &Input, assets: &mut Assets) -> Option<script::Report> {
    let file = input.path().ok()?;
    let is_script = has_extension(&input.file, "script") || script::is_script(&assets.files.text(&file).ok()?);
    is_script.then(|| script::check(&file, &mut assets.files))
}

/// Says whether the file is one of ours. One that was named has to be.
fn load(input: &Input, is_named: bool, assets: &mut Assets) -> Result<bool, Diagnostic> {
    let file = &input.path()?;
    let text = document::text(file, assets)?;
    if let Some(found) = input.recognise(&text, assets)? {
        if let Scene::Layout(mut ui) = Scene::of(found, file, assets)? {
            // Painting finds bad markup. With no scale it draws no glyph.
            ui.paint(assets, Affine2::ZERO, Color::WHITE);
        }
    } else if Table::recognises(&text) {
        let table = Table::parse(file, &text)?;
        assets.warnings.append(table.warnings().clone());
        if let Some(entry) =
            table.entries().iter().find(|entry| !entry.file.is_empty() && !assets.files.exists(&entry.file))
        {
            return Err(Diagnostic::new(
                file,
                format_args!("the layout of `{}` is not there: {}", entry.name, entry.file),
            ));
        }
    } else if is_named {
        return Err(document::unrecognised(file, &text));
    } else {
        return document::syntax_error(file, &text).map_or(Ok(false), Err);
    }
    Ok(true)
}
