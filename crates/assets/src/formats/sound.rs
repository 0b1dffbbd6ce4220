//! Sound files.

use crate::{Loader, Loading};
use kelapa_core::sync::Arc;
use kelapa_source::{Diagnostic, Files};

/// Keeps the bytes of a sound file. Whatever plays them decodes them.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SoundLoader;

impl Loader for SoundLoader {
    type Asset = Arc<[u8]>;

    fn load(&self, path: &str, loading: &mut Loading<'_>) -> Result<Arc<[u8]>, Diagnostic> {
        loading.bytes(path).map(Arc::from)
    }
}
