//! What is loaded, and who holds it.
//!
//! An asset is a holder too: it has a lease of its own, under which its loader runs. So a sheet
//! holds its pages as a screen holds its sheets, and one rule frees them all.

use crate::loader::{AnyAsset, AnyLoader, Loader};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::{boxed::Box, string::String, vec::Vec};
use core::any::Any;
use core::{fmt, mem};
use hashbrown::HashMap;
use kelapa_atlas::SheetId;
use kelapa_core::{Bitmap, TextureId};
use kelapa_source::{Diagnostic, path};
use kelapa_text::FontId;

/// A claim on everything that is loaded or used under it, as a screen or a level has.
///
/// The default lease is the one in force until another is chosen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Lease(u64);

type Decoder = dyn Fn(&str, &[u8], u32) -> Result<Bitmap, Diagnostic> + Send + Sync;

/// One path, as one loader makes it.
pub(crate) struct Entry {
    pub(crate) path: String,
    pub(crate) loader: Box<dyn AnyLoader>,
    pub(crate) outcome: Result<AnyAsset, Diagnostic>,
    pub(crate) holders: BTreeSet<Lease>,
}

impl Entry {
    pub(crate) fn is_pending(&self) -> bool {
        self.outcome.as_ref().is_err_and(Diagnostic::is_pending)
    }
}

/// What was loaded, made or read under one lease.
#[derive(Debug, Default)]
pub(crate) struct Holdings {
    pub(crate) assets: BTreeSet<Lease>,
    pub(crate) textures: Vec<TextureId>,
    pub(crate) sheets: Vec<SheetId>,
    pub(crate) fonts: Vec<FontId>,
    pub(crate) files: BTreeSet<String>,
    /// While an asset is loaded again: the textures of its last version, whose ids the new ones
    /// take over.
    pub(crate) earlier_textures: Vec<TextureId>,
}

#[derive(Debug)]
pub(crate) struct TextureFile {
    pub(crate) path: String,
    /// Decoded again when a touch first asks about a pixel.
    pub(crate) pixels: Option<Result<Bitmap, Diagnostic>>,
}

/// The assets that are loaded, and the leases that hold them. [`Loading`](crate::Loading) changes
/// it.
///
/// The crate's page has an example.
pub struct Store {
    pub(crate) decoder: Box<Decoder>,
    /// By each asset's own lease.
    pub(crate) entries: BTreeMap<Lease, Entry>,
    by_path: HashMap<String, Vec<Lease>>,
    pub(crate) holdings: BTreeMap<Lease, Holdings>,
    pub(crate) sheet_owners: HashMap<SheetId, Lease>,
    pub(crate) textures: HashMap<TextureId, TextureFile>,
    holder: Lease,
    /// The assets whose loaders are running, each called by the one before.
    pub(crate) running: Vec<Lease>,
    last_lease: u64,
    changes: u32,
    pub(crate) releases: u32,
}

impl Store {
    /// An empty store. `decoder` makes pixels from a picture file's path and bytes. Its third
    /// argument is the longest side that is allowed, so that it can refuse a huge picture from its
    /// header.
    pub fn new(
        decoder: impl Fn(&str, &[u8], u32) -> Result<Bitmap, Diagnostic> + Send + Sync + 'static,
    ) -> Self {
        Self {
            decoder: Box::new(decoder),
            entries: BTreeMap::new(),
            by_path: HashMap::new(),
            holdings: BTreeMap::new(),
            sheet_owners: HashMap::new(),
            textures: HashMap::new(),
            holder: Lease::default(),
            running: Vec::new(),
            last_lease: 0,
            changes: 0,
            releases: 0,
        }
    }

    /// A new lease, which holds nothing yet.
    pub fn lease(&mut self) -> Lease {
        self.last_lease += 1;
        Lease(self.last_lease)
    }

    /// Has `lease` hold what is loaded or used from now on, and gives the lease that did so until
    /// now.
    pub fn swap_holder(&mut self, lease: Lease) -> Lease {
        mem::replace(&mut self.holder, lease)
    }

    /// An asset, if it is loaded.
    pub fn get<L: Loader>(&self, loader: &L, path: &str) -> Option<&L::Asset> {
        let entry = &self.entries[&self.find(loader, path)?];
        entry.outcome.as_ref().ok()?.downcast_ref()
    }

    /// How many textures have been made for assets and not yet freed.
    pub fn texture_count(&self) -> usize {
        self.textures.len()
    }

    /// The file that a texture was loaded from.
    pub fn texture_path(&self, texture: TextureId) -> Option<&str> {
        Some(&self.textures.get(&texture)?.path)
    }

    /// Counts the times that an asset may have changed under its users. Sizes taken before a change
    /// are out of date.
    pub fn changes(&self) -> u32 {
        self.changes
    }

    /// Adds to the [`changes`](Self::changes), so that what was measured is measured again.
    pub fn note_change(&mut self) {
        self.changes = self.changes.wrapping_add(1);
    }

    /// Counts the times that a texture or a font has been freed. Shapes kept from before may have
    /// used it.
    pub fn releases(&self) -> u32 {
        self.releases
    }

    pub(crate) fn find<L: Loader>(&self, loader: &L, path: &str) -> Option<Lease> {
        // Most paths are folded already, and then nothing is allocated.
        let known = self
            .by_path
            .get(path)
            .or_else(|| self.by_path.get(&path::fold(path)))?;
        let has_loader = |asset: &Lease| {
            let its_loader: &dyn Any = &*self.entries[asset].loader;
            its_loader.downcast_ref() == Some(loader)
        };
        known.iter().copied().find(has_loader)
    }

    /// Adds an asset whose loader has yet to run.
    pub(crate) fn insert(&mut self, loader: Box<dyn AnyLoader>, path: &str) -> Lease {
        let asset = self.lease();
        let path = path::fold(path);
        self.by_path.entry(path.clone()).or_default().push(asset);
        let outcome = Err(Diagnostic::pending(&path));
        self.entries.insert(
            asset,
            Entry {
                path,
                loader,
                outcome,
                holders: BTreeSet::new(),
            },
        );
        asset
    }

    /// What the lease in force holds.
    pub(crate) fn present_holdings(&mut self) -> &mut Holdings {
        self.holdings.entry(self.holder).or_default()
    }

    pub(crate) fn holder(&self) -> Lease {
        self.holder
    }

    /// Has the lease in force hold an asset.
    pub(crate) fn hold(&mut self, asset: Lease) {
        if let Some(entry) = self.entries.get_mut(&asset) {
            entry.holders.insert(self.holder);
            self.present_holdings().assets.insert(asset);
        }
    }

    /// Whether the loader that is running would close a cycle by holding `asset`. Assets that hold
    /// each other could never be freed.
    pub(crate) fn would_need_itself(&self, asset: Lease) -> bool {
        // In a reload, the assets that hold the running one are not running themselves.
        let mut waiting = self.running.clone();
        let mut seen = BTreeSet::new();
        while let Some(holder) = waiting.pop() {
            if holder == asset {
                return true;
            }
            if let Some(entry) = self.entries.get(&holder)
                && seen.insert(holder)
            {
                waiting.extend(&entry.holders);
            }
        }
        false
    }

    /// Ends one claim on an asset. If that was the last, the asset is forgotten, and this gives
    /// what it held.
    pub(crate) fn let_go(&mut self, asset: Lease, holder: Lease) -> Option<Holdings> {
        let holders = &mut self.entries.get_mut(&asset)?.holders;
        holders.remove(&holder);
        if !holders.is_empty() {
            return None;
        }
        let entry = self.entries.remove(&asset)?;
        let namesakes = self.by_path.get_mut(&entry.path)?;
        namesakes.retain(|namesake| *namesake != asset);
        if namesakes.is_empty() {
            self.by_path.remove(&entry.path);
        }
        self.holdings.remove(&asset)
    }
}

impl fmt::Debug for Store {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let paths: Vec<_> = self.entries.values().map(|entry| &entry.path).collect();
        f.debug_struct("Store")
            .field("paths", &paths)
            .finish_non_exhaustive()
    }
}
