//! The textures that hold rasterised glyphs, and when one of them can go.
//!
//! Callers keep quads from frame to frame, so a page may be on the screen although nothing has
//! asked for its glyphs. When there are more pages than the limit, a roll call finds out. The
//! revision changes, which has every caller draw its text again. After one whole frame, the pages
//! that nobody drew from are dropped, oldest first. So what is on the screen is never made twice,
//! however many pages it takes.

use alloc::vec::Vec;
use etagere::{BucketedAtlasAllocator, size2};
use kelapa_core::{TextureId, Textures, UVec2};

struct Page {
    texture: TextureId,
    room: BucketedAtlasAllocator,
    /// Whether it has been drawn from since the roll call began.
    has_answered: bool,
}

impl Page {
    fn place(&mut self, size: UVec2) -> Option<(TextureId, UVec2)> {
        let corner = self
            .room
            .allocate(size2(size.x as i32, size.y as i32))?
            .rectangle
            .min;
        Some((self.texture, UVec2::new(corner.x as u32, corner.y as u32)))
    }
}

pub(crate) struct Pages {
    /// Oldest first.
    pages: Vec<Page>,
    pub(crate) limit: usize,
    pub(crate) side: u32,
    pub(crate) revision: u32,
    /// The frame in which the present roll call began.
    roll_call: Option<u64>,
}

impl Default for Pages {
    fn default() -> Self {
        Self {
            pages: Vec::new(),
            limit: 6,
            side: 1024,
            revision: 0,
            roll_call: None,
        }
    }
}

impl Pages {
    pub(super) fn count(&self) -> usize {
        self.pages.len()
    }

    /// Finds room for a glyph, on a new page if need be.
    pub(super) fn allocate(
        &mut self,
        size: UVec2,
        textures: &mut Textures,
    ) -> Option<(TextureId, UVec2)> {
        if let Some(found) = self
            .pages
            .iter_mut()
            .rev()
            .find_map(|page| page.place(size))
        {
            return Some(found);
        }
        if self.pages.len() >= self.limit && self.roll_call.is_none() {
            for page in &mut self.pages {
                page.has_answered = false;
            }
            self.revision = self.revision.wrapping_add(1);
            self.roll_call = Some(textures.frame());
        }
        // The first pages are smaller, so that a game with little text pays little.
        let halvings = 2usize.saturating_sub(self.pages.len());
        let side = (self.side >> halvings).max(size.max_element().next_power_of_two());
        let mut page = Page {
            texture: textures.create_blank(UVec2::splat(side)),
            room: BucketedAtlasAllocator::new(size2(side as i32, side as i32)),
            has_answered: true,
        };
        let found = page.place(size);
        self.pages.push(page);
        found
    }

    /// Notes that a glyph has been drawn from this texture.
    pub(super) fn answer(&mut self, texture: TextureId) {
        if self.roll_call.is_some()
            && let Some(page) = self.pages.iter_mut().find(|page| page.texture == texture)
        {
            page.has_answered = true;
        }
    }

    /// Ends a roll call that has had a whole frame, and gives the textures that it has released.
    pub(super) fn drop_unused(&mut self, textures: &mut Textures) -> Vec<TextureId> {
        if self
            .roll_call
            .take_if(|began| textures.frame().abs_diff(*began) >= 2)
            .is_none()
        {
            return Vec::new();
        }
        let excess = self.pages.len().saturating_sub(self.limit);
        let unused = self
            .pages
            .extract_if(.., |page| !page.has_answered)
            .take(excess);
        let dropped: Vec<_> = unused.map(|page| page.texture).collect();
        for &texture in &dropped {
            textures.release(texture);
        }
        dropped
    }

    pub(super) fn drop_all(&mut self, textures: &mut Textures) {
        for page in self.pages.drain(..) {
            textures.release(page.texture);
        }
        self.revision = self.revision.wrapping_add(1);
        self.roll_call = None;
    }
}
