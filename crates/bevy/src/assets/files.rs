//! Bevy's asset folder, as Kelapa's readers see it.

use super::loader::{ReadAsset, Reading};
use bevy_asset::io::{AssetReaderError, AssetSourceId};
use bevy_asset::{Asset, AssetPath, LoadContext, ReadAssetBytesError};
use bevy_reflect::TypePath;
use kelapa_assets::decode_text;
use kelapa_assets::kelapa_source::{Diagnostic, Files, path};
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub(crate) type Content = Result<Arc<[u8]>, Diagnostic>;

/// The files that have come from Bevy so far. Any other is pending, and is noted to be fetched.
#[derive(Clone, Debug, Default)]
pub struct AssetFiles {
    pub(crate) arrived: BTreeMap<String, Content>,
    pub(crate) wanted: BTreeSet<String>,
}

impl AssetFiles {
    /// Reads the files that have been asked for, and makes each a dependency of the asset.
    pub(super) async fn fetch(&mut self, context: &mut LoadContext<'_>) {
        while let Some(file) = self.wanted.pop_first() {
            let content = read(&file, context).await;
            self.arrived.insert(file, content);
        }
    }
}

impl Files for AssetFiles {
    fn bytes(&mut self, file: &str) -> Result<Vec<u8>, Diagnostic> {
        let folded = path::fold(file);
        match self.arrived.get(&folded) {
            Some(content) => Ok(content.clone()?.to_vec()),
            None => {
                self.wanted.insert(folded);
                Err(Diagnostic::pending(file))
            }
        }
    }

    fn text(&mut self, file: &str) -> Result<String, Diagnostic> {
        decode_text(file, &self.bytes(file)?)
    }
}

async fn read(file: &str, context: &mut LoadContext<'_>) -> Content {
    let source = context.path().source().clone_owned();
    match context.read_asset_bytes(asset_path(file, source)?).await {
        Ok(bytes) => Ok(bytes.into()),
        Err(ReadAssetBytesError::AssetReaderError(AssetReaderError::NotFound(_))) => {
            Err(Diagnostic::not_found(file))
        }
        Err(error) => Err(Diagnostic::new(file, error)),
    }
}

/// Bevy's name for a file. A `#` in it stays part of the path.
pub(crate) fn asset_path(
    file: &str,
    source: AssetSourceId<'static>,
) -> Result<AssetPath<'static>, Diagnostic> {
    let path = AssetPath::from_path_buf(file.into()).with_source(source);
    // Bevy refuses such a path from the game, but not from a loader.
    if path.is_unapproved() || file.is_empty() {
        let outside = Diagnostic::new(file, "expected a file inside the asset folder");
        return Err(outside.because(kelapa_assets::kelapa_source::Cause::NotFound));
    }
    Ok(path)
}

/// The bytes of any file. Screens load these for what their table does not lead to.
#[derive(Asset, TypePath, Clone, Debug)]
pub struct FileAsset(pub Arc<[u8]>);

impl ReadAsset for FileAsset {
    fn read(
        file: &str,
        reading: &mut Reading,
        _: &mut LoadContext<'_>,
    ) -> Result<Self, Diagnostic> {
        Ok(Self(reading.files.bytes(file)?.into()))
    }
}
