//! Running a loader, for the first time or again.

use super::Loading;
use crate::Lease;
use crate::store::{Holdings, Store};
use alloc::collections::BTreeSet;
use alloc::vec::Vec;
use kelapa_source::{Diagnostic, path};

impl Loading<'_> {
    /// Loads again every asset that was made from a file, and then those that were made from these.
    ///
    /// Textures keep their ids, so a picture that you hold shows the new pixels. Ask again for
    /// frames and fonts.
    ///
    /// # Errors
    /// The first asset that could not be loaded, as when its file is half saved. That one stays as
    /// it was.
    pub fn reload(&mut self, path: &str) -> Result<(), Diagnostic> {
        let mut outcome = Ok(());
        for asset in made_from(self.store, &path::fold(path)) {
            outcome = outcome.and(self.run_loader(asset));
            self.store.note_change();
        }
        outcome
    }

    /// Runs an asset's loader under the asset's own lease. A new version replaces the last only if
    /// it is whole.
    pub(super) fn run_loader(&mut self, asset: Lease) -> Result<(), Diagnostic> {
        let Some(entry) = self.store.entries.get(&asset) else {
            return Ok(());
        };
        let loader = entry.loader.boxed();
        let path = entry.path.clone();
        let mut before = self.store.holdings.remove(&asset).unwrap_or_default();

        let outer = self.store.swap_holder(asset);
        self.store.running.push(asset);
        self.store
            .present_holdings()
            .earlier_textures
            .clone_from(&before.textures);
        let outcome = loader.load_any(&path, self);
        self.store.running.pop();
        self.store.swap_holder(outer);

        let mut after = self.store.holdings.remove(&asset).unwrap_or_default();
        let error = outcome.as_ref().err().cloned();
        if error.is_none() {
            self.keep(asset, after, before);
        } else {
            // The next try will need the same assets and files, but makes its own textures and
            // frames.
            before.assets.append(&mut after.assets);
            before.files.append(&mut after.files);
            self.keep(asset, before, after);
        }
        if let Some(entry) = self.store.entries.get_mut(&asset)
            && (outcome.is_ok() || entry.outcome.is_err())
        {
            entry.outcome = outcome;
        }
        error.map_or(Ok(()), Err)
    }

    /// Of two versions of an asset, keeps one, and frees what only the other has.
    fn keep(&mut self, asset: Lease, kept: Holdings, mut other: Holdings) {
        other
            .textures
            .retain(|texture| !kept.textures.contains(texture));
        other.assets.retain(|need| !kept.assets.contains(need));
        self.store.holdings.insert(asset, kept);
        self.free(other, asset);
    }
}

/// The assets that have read a file, and all those that hold them. Each comes after the ones that
/// it holds.
fn made_from(store: &Store, path: &str) -> Vec<Lease> {
    fn add_holders_first(
        store: &Store,
        asset: Lease,
        seen: &mut BTreeSet<Lease>,
        order: &mut Vec<Lease>,
    ) {
        let Some(entry) = store.entries.get(&asset) else {
            return;
        };
        if seen.insert(asset) {
            for &holder in &entry.holders {
                add_holders_first(store, holder, seen, order);
            }
            order.push(asset);
        }
    }

    let mut seen = BTreeSet::new();
    let mut order = Vec::new();
    for (&asset, entry) in &store.entries {
        let has_read = store
            .holdings
            .get(&asset)
            .is_some_and(|holdings| holdings.files.contains(path));
        if has_read || entry.path == path {
            add_holders_first(store, asset, &mut seen, &mut order);
        }
    }
    order.reverse();
    order
}
