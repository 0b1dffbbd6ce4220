//! Layouts, and the tables that name them as screens.

use super::AssetFiles;
use super::loader::{ReadAsset, Reading, default_font};
use bevy_asset::{Asset, LoadContext};
use bevy_reflect::TypePath;
use kelapa_assets::Store;
use kelapa_assets::kelapa_source::{Diagnostic, Files};
use kelapa_screens::kelapa_gui_registry::Table;
use kelapa_screens::kelapa_layout_json::{ReadOptions, Tree};
use kelapa_screens::{Context, Stage};

/// A layout of any dialect, with the layouts and themes that it includes. Its pictures and fonts
/// are dependencies too, and one that is missing is a warning.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct LayoutAsset {
    /// Its nodes, not yet solved.
    pub tree: Tree,
}

impl ReadAsset for LayoutAsset {
    const EXTENSIONS: &'static [&'static str] = &["csd"];

    fn read(
        file: &str,
        reading: &mut Reading,
        _: &mut LoadContext<'_>,
    ) -> Result<Self, Diagnostic> {
        let tree = reading.host().load_layout(file, &ReadOptions::default())?;
        Ok(Self { tree })
    }
}

/// A screen table, with every file that its layouts need. So its screens open with no wait.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct ScreenTableAsset {
    /// The screens.
    pub table: Table,
    /// The table's own file, and those of its layouts, pictures and fonts.
    pub files: AssetFiles,
}

impl ReadAsset for ScreenTableAsset {
    fn read(
        file: &str,
        reading: &mut Reading,
        _: &mut LoadContext<'_>,
    ) -> Result<Self, Diagnostic> {
        let table = Table::parse(file, &reading.files.text(file)?)?;
        reading.warnings.append(table.warnings().clone());

        // This only finds out which files are asked for. A screen decodes its pictures, and reports
        // its faults, when it is opened.
        let no_pictures = Store::new(|file, _, _| Err(Diagnostic::new(file, "not decoded")));
        let mut rehearsal = Stage::new(&mut reading.files, no_pictures, default_font());
        let options = ReadOptions::default();
        for entry in table.entries() {
            _ = rehearsal.host().load_layout(&entry.file, &options);
        }
        Ok(Self {
            table,
            files: reading.files.clone(),
        })
    }
}
