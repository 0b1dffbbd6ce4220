//! `kelapa check`.

use crate::document::{Document, Input, Refusal, new_assets};
use crate::paths::{has_extension, is_hidden, shorten};
use crate::report;
use crate::show::Scene;
use kelapa::app::Error;
use kelapa::gui_registry::{Entry, Table};
use kelapa::script;
use kelapa::source::{Diagnostic, Files, Warnings};
use kelapa::{Affine2, Assets, Color};
use std::collections::HashSet;
use std::io::Write;
use std::path::PathBuf;
use walkdir::WalkDir;

/// In a folder, the files that are worth opening. What they are is still told by their content.
const EXTENSIONS: [&str; 13] =
    ["atlas", "csd", "csv", "exportjson", "fnt", "json", "plist", "script", "tmj", "tmx", "tsv", "txt", "xml"];

/// Report every error and warning in files or folders
///
/// Layouts, maps, sheets, fonts, screen tables and scripts are read with all that they use. In a folder, other files and
/// hidden ones are skipped.
#[derive(clap::Args)]
#[command(after_help = "Examples:\n  kelapa check assets/ --strict\n  kelapa check screens.csv island.script")]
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

#[derive(Default)]
struct Tally {
    files: usize,
    errors: usize,
    warnings: usize,
    /// Scripts call each other, so several may lead to one fault.
    reported: HashSet<String>,
}

pub(crate) fn run(arguments: Arguments) -> Result<(), Error> {
    let mut tally = Tally::default();
    let walk = |path| WalkDir::new(path).follow_links(true).sort_by_file_name().into_iter();
    for found in arguments.paths.iter().flat_map(|path| walk(path).filter_entry(|entry| !is_hidden(entry))) {
        match found {
            Ok(entry) if entry.path().is_dir() || (entry.depth() > 0 && !has_extension(entry.path(), &EXTENSIONS)) => {}
            Ok(entry) => {
                tally.check(&Input { file: entry.path().into(), root: arguments.root.clone() }, entry.depth() == 0)
            }
            // A link back up leads to what is being checked already, and a broken one matters only if its name does.
            Err(error) => {
                if let Some((path, cause)) = error.path().zip(error.io_error())
                    && (error.depth() == 0 || !path.is_symlink() || has_extension(path, &EXTENSIONS))
                {
                    tally.fail(&Diagnostic::new(&path.to_string_lossy(), cause));
                }
            }
        }
    }
    let summary = format!("files: {}, errors: {}, warnings: {}", tally.files, tally.errors, tally.warnings);
    if tally.errors > 0 || (arguments.strict && tally.warnings > 0) {
        return Err(summary.into());
    }
    Ok(writeln!(std::io::stdout(), "{summary}")?)
}

impl Tally {
    /// A file that was named has to be one of ours.
    fn check(&mut self, input: &Input, is_named: bool) {
        let mut assets = new_assets();
        let outcome = match input.try_read(&mut assets) {
            Ok(Document::Script) => self.check_script(input, &mut assets),
            // Notes and licences are called so too.
            _ if !is_named && has_extension(&input.file, &["txt"]) => return,
            Err(Refusal::Foreign(_)) if !is_named => return,
            Err(Refusal::Foreign(why) | Refusal::Faulty(why)) => Err(why),
            Ok(Document::Table(table)) => {
                self.fail_all(&missing_layouts(&table, &mut assets));
                Ok(())
            }
            Ok(Document::Sheet(sheet)) => {
                let path = sheet.path.clone();
                drop(sheet);
                assets.load_sheet(&path)
            }
            Ok(document) => load(document, input, &mut assets),
        };
        self.files += 1;
        self.warnings += assets.warnings.kept().len() + assets.warnings.unlisted();
        let name = shorten(&input.path().unwrap_or_default());
        for line in report::lines(&assets.warnings) {
            report::warning(&if line.starts_with(&name) { line } else { format!("{line} (used by {name})") });
        }
        outcome.err().into_iter().for_each(|error| self.fail(&error));
    }

    fn check_script(&mut self, input: &Input, assets: &mut Assets) -> Result<(), Diagnostic> {
        let script::Report { errors, warnings } = script::check(&input.path()?, &mut assets.files);
        self.fail_all(&errors);
        self.unreported(&warnings).into_iter().for_each(|warning| assets.warnings.add(|| warning));
        self.warnings += warnings.unlisted();
        Ok(())
    }

    fn unreported(&mut self, faults: &Warnings) -> Vec<Diagnostic> {
        faults.kept().iter().filter(|fault| self.reported.insert(fault.to_string())).cloned().collect()
    }

    fn fail_all(&mut self, errors: &Warnings) {
        self.unreported(errors).iter().for_each(|error| self.fail(error));
        self.errors += errors.unlisted();
    }

    fn fail(&mut self, error: &(dyn std::error::Error + 'static)) {
        self.errors += 1;
        report::error(error);
    }
}

fn missing_layouts(table: &Table, assets: &mut Assets) -> Warnings {
    let mut errors = Warnings::default();
    for Entry { name, file, .. } in table.entries().iter().filter(|entry| !entry.file.is_empty()) {
        if !assets.files.exists(file) {
            errors.add(|| table.fault(name, format_args!("the layout of `{name}` is not there: {file}")));
        }
    }
    errors
}

fn load(document: Document, input: &Input, assets: &mut Assets) -> Result<(), Diagnostic> {
    if let Scene::Layout(mut ui) = Scene::of(document, &input.path()?, assets)? {
        // Painting finds bad markup. With no scale it draws no glyph.
        ui.paint(assets, Affine2::ZERO, Color::WHITE);
    }
    Ok(())
}
