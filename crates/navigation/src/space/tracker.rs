//! What has changed in a map since it was last read.

use kelapa_tilemap_collision::{IVec2, Revision, TileSource};

/// The state of the map that something was derived from.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tracker(Option<Revision>);

impl Tracker {
    /// The cells edited since the last call, or `None` if any cell may differ.
    #[inline]
    pub(crate) fn edits<'a, M: TileSource + ?Sized>(
        &mut self,
        map: &'a M,
    ) -> Option<impl Iterator<Item = IVec2> + use<'a, M>> {
        let earlier = self.0.take();
        let journal = map.journal()?;
        self.0 = Some(journal.revision());
        journal.since(earlier?)
    }
}
