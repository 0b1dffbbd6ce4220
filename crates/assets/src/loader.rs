//! How a file becomes an asset.

use crate::Loading;
use alloc::boxed::Box;
use core::any::Any;
use kelapa_source::Diagnostic;

/// Makes one kind of asset from a file. The built-in formats are loaders too.
///
/// ```
/// use kelapa_assets::kelapa_source::{Diagnostic, Files};
/// use kelapa_assets::{Loader, Loading};
///
/// #[derive(Clone, PartialEq)]
/// struct Lines;
///
/// impl Loader for Lines {
///     type Asset = Vec<String>;
///
///     fn load(&self, path: &str, loading: &mut Loading<'_>) -> Result<Vec<String>, Diagnostic> {
///         Ok(loading.text(path)?.lines().map(String::from).collect())
///     }
/// }
/// ```
///
/// A loader's fields are its settings. A path is loaded once for all the loaders that are equal.
pub trait Loader: Clone + PartialEq + Send + Sync + 'static {
    /// What it makes.
    type Asset: Send + Sync + 'static;

    /// Makes the asset. Whatever it loads or adds through `loading` is kept for as long as the
    /// asset is.
    ///
    /// # Errors
    /// Any error is remembered, so that the file is not tried again on every frame. The exception
    /// is
    /// [`Diagnostic::pending`]: the loader then runs again later, and the assets that it has got stay loaded.
    fn load(&self, path: &str, loading: &mut Loading<'_>) -> Result<Self::Asset, Diagnostic>;
}

pub(crate) type AnyAsset = Box<dyn Any + Send + Sync>;

/// A loader of any type, as the store keeps it.
pub(crate) trait AnyLoader: Any + Send + Sync {
    fn load_any(&self, path: &str, loading: &mut Loading<'_>) -> Result<AnyAsset, Diagnostic>;

    fn boxed(&self) -> Box<dyn AnyLoader>;
}

impl<L: Loader> AnyLoader for L {
    fn load_any(&self, path: &str, loading: &mut Loading<'_>) -> Result<AnyAsset, Diagnostic> {
        Ok(Box::new(self.load(path, loading)?))
    }

    fn boxed(&self) -> Box<dyn AnyLoader> {
        Box::new(self.clone())
    }
}
