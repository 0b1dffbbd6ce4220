//! Loading, releasing and reloading.

mod holdings;
mod pictures;
mod reload;

pub use pictures::check_sides;

use crate::{Lease, Loader, Store, decode_text};
use alloc::{boxed::Box, string::String, vec::Vec};
use core::fmt;
use kelapa_atlas::Atlas;
use kelapa_core::Textures;
use kelapa_source::{Diagnostic, FileLimits, Files, Warnings, path};
use kelapa_text::Fonts;

/// The longest side of a picture, unless the caller chooses another.
pub const SIDE_LIMIT: u32 = 16_384;

/// Borrows all that loading needs, from wherever your engine keeps it. Make one whenever you load.
///
/// It is also the [`Files`] that a [`Loader`] reads from. The crate's page has an example.
pub struct Loading<'a> {
    /// What is loaded, and who holds it.
    pub store: &'a mut Store,
    /// Where files come from.
    pub files: &'a mut dyn Files,
    /// The textures of the draw list.
    pub textures: &'a mut Textures,
    /// Gets the frames of sheets, and loose pictures.
    pub atlas: &'a mut Atlas,
    /// Gets the fonts.
    pub fonts: &'a mut Fonts,
    /// Gets what could not be loaded, or was skipped.
    pub warnings: &'a mut Warnings,
    /// The longest side of a picture, such as [`SIDE_LIMIT`].
    pub side_limit: u32,
}

impl Loading<'_> {
    /// An asset, which is loaded if this is its first use. The lease in force holds it from now on.
    ///
    /// # Errors
    /// The loader's own; [`Diagnostic::pending`] while a file is on its way; or assets that need
    /// each other in a cycle, or through more than 16 levels.
    pub fn load<L: Loader>(&mut self, loader: &L, path: &str) -> Result<&L::Asset, Diagnostic> {
        let known = self.store.find(loader, path);
        self.check_nesting(known, path)?;
        let asset = known.unwrap_or_else(|| self.store.insert(Box::new(loader.clone()), path));
        self.store.hold(asset);
        self.resume(asset);
        // A loader can release any lease, even the one that holds it.
        let entry = self
            .store
            .entries
            .get(&asset)
            .ok_or_else(|| Diagnostic::not_found(path))?;
        let value = entry.outcome.as_ref().map_err(Diagnostic::clone)?;
        value
            .downcast_ref()
            .ok_or_else(|| Diagnostic::not_found(path))
    }

    /// Turns a failure into a warning, so that one missing file does not stop a screen or a map.
    ///
    /// # Errors
    /// The file is still on its way.
    pub fn tolerate<T>(&mut self, outcome: Result<T, Diagnostic>) -> Result<Option<T>, Diagnostic> {
        match outcome {
            Ok(value) => Ok(Some(value)),
            Err(error) if error.is_pending() => Err(error),
            Err(error) => {
                self.warnings.add(|| error);
                Ok(None)
            }
        }
    }

    /// Calls `load` for every item, and [tolerates](Self::tolerate) each failure.
    ///
    /// # Errors
    /// A file is still on its way. All the others have been asked for even so, and so they travel
    /// together.
    pub fn load_each<I, T>(
        &mut self,
        items: impl IntoIterator<Item = I>,
        mut load: impl FnMut(&mut Self, I) -> Result<T, Diagnostic>,
    ) -> Result<Vec<Option<T>>, Diagnostic> {
        let outcomes: Vec<_> = items.into_iter().map(|item| load(self, item)).collect();
        outcomes
            .into_iter()
            .map(|outcome| self.tolerate(outcome))
            .collect()
    }

    fn check_nesting(&self, known: Option<Lease>, path: &str) -> Result<(), Diagnostic> {
        let running = &self.store.running;
        if known.is_some_and(|asset| self.store.would_need_itself(asset)) {
            return Err(Diagnostic::new(
                path,
                "the file needs itself, through the files that it loads",
            ));
        }
        let limit = FileLimits::default().include_depth;
        if running.len() > limit {
            let message = format_args!(
                "the file is past the limit of {limit} levels of files that load files"
            );
            return Err(Diagnostic::limit(path, message));
        }
        Ok(())
    }

    /// Tries an asset that is waiting. Its own loader is spared for as long as the assets that it
    /// needs are waiting.
    fn resume(&mut self, asset: Lease) {
        let is_pending = |store: &Store, asset: &Lease| {
            store
                .entries
                .get(asset)
                .is_some_and(|entry| entry.is_pending())
        };
        if !is_pending(self.store, &asset) {
            return;
        }
        let needs = self
            .store
            .holdings
            .get(&asset)
            .into_iter()
            .flat_map(|holdings| &holdings.assets);
        let awaited: Vec<_> = needs
            .copied()
            .filter(|need| is_pending(self.store, need))
            .collect();
        self.store.running.push(asset);
        for &need in &awaited {
            if !self.store.running.contains(&need) {
                self.resume(need);
            }
        }
        self.store.running.pop();
        if !awaited.iter().any(|need| is_pending(self.store, need)) {
            // The outcome is kept in the asset's entry.
            _ = self.run_loader(asset);
        }
    }
}

impl Files for Loading<'_> {
    fn bytes(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        if !self.store.running.is_empty() {
            self.store.present_holdings().files.insert(path::fold(path));
        }
        self.files.bytes(path)
    }

    fn text(&mut self, path: &str) -> Result<String, Diagnostic> {
        decode_text(path, &self.bytes(path)?)
    }

    fn exists(&mut self, path: &str) -> bool {
        self.files.exists(path)
    }
}

impl fmt::Debug for Loading<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Loading")
            .field("store", &self.store)
            .finish_non_exhaustive()
    }
}
