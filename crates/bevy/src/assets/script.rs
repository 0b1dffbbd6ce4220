//! Dialogue and event scripts.

use super::loader::{ReadAsset, Reading};
use bevy_asset::{Asset, LoadContext};
use bevy_reflect::TypePath;
use kelapa_assets::kelapa_source::Diagnostic;
use kelapa_script::Scripts;

/// A script, and every script that it jumps to.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct ScriptAsset(pub Scripts);

impl ReadAsset for ScriptAsset {
    const EXTENSIONS: &'static [&'static str] = &["script"];

    fn read(
        file: &str,
        reading: &mut Reading,
        _: &mut LoadContext<'_>,
    ) -> Result<Self, Diagnostic> {
        let scripts = Scripts::load(file, &mut reading.files)?;
        reading.warnings.append(scripts.warnings().clone());
        Ok(Self(scripts))
    }
}
