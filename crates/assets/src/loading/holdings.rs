//! Textures, frames and fonts that last as long as a lease.

use super::Loading;
use crate::Lease;
use crate::store::{Holdings, TextureFile};
use core::mem;
use kelapa_atlas::{FrameId, Sheet, SheetId};
use kelapa_core::{Bitmap, Picture, TextureId};
use kelapa_text::{Font, FontId};

impl Loading<'_> {
    /// Makes a texture from the pixels of `path`. It is freed with the lease in force.
    pub fn add_texture(&mut self, path: &str, bitmap: Bitmap) -> Picture {
        let size = bitmap.size().as_vec2();
        let holdings = self.store.present_holdings();
        let earlier = holdings
            .earlier_textures
            .get(holdings.textures.len())
            .copied();
        let texture = earlier.unwrap_or_else(|| self.textures.reserve());
        self.textures.replace(texture, bitmap);
        holdings.textures.push(texture);
        self.store.textures.insert(
            texture,
            TextureFile {
                path: path.into(),
                pixels: None,
            },
        );
        Picture::whole(texture, size)
    }

    /// Puts a sheet into the atlas, given the texture of each page. It is removed with the lease in
    /// force.
    pub fn add_sheet(&mut self, sheet: &Sheet, textures: &[Option<TextureId>]) -> SheetId {
        let id = self.atlas.add_sheet(sheet, textures);
        self.own_sheet(id);
        id
    }

    /// Puts a picture into the atlas. It is removed with the lease in force.
    pub fn add_picture(&mut self, name: &str, picture: Picture) -> FrameId {
        let id = self.atlas.add_picture(name, picture);
        self.own_sheet(id.sheet());
        id
    }

    /// Adds a font. It is removed with the lease in force.
    pub fn add_font(&mut self, font: impl Into<Font>) -> FontId {
        let id = self.fonts.add(font);
        self.store.present_holdings().fonts.push(id);
        id
    }

    /// Ends a lease, and frees what no other holds.
    pub fn release(&mut self, lease: Lease) {
        if let Some(holdings) = self.store.holdings.remove(&lease) {
            self.free(holdings, lease);
        }
    }

    /// Frees everything, whoever holds it, so that files are read again when they are next used.
    pub fn release_all(&mut self) {
        for (lease, holdings) in mem::take(&mut self.store.holdings) {
            self.free(holdings, lease);
        }
        self.store.note_change();
    }

    fn own_sheet(&mut self, sheet: SheetId) {
        self.store.present_holdings().sheets.push(sheet);
        self.store.sheet_owners.insert(sheet, self.store.holder());
    }

    pub(super) fn free(&mut self, holdings: Holdings, holder: Lease) {
        if !holdings.textures.is_empty() || !holdings.fonts.is_empty() {
            self.store.releases = self.store.releases.wrapping_add(1);
        }
        for texture in holdings.textures {
            self.store.textures.remove(&texture);
            self.textures.release(texture);
        }
        for sheet in holdings.sheets {
            self.store.sheet_owners.remove(&sheet);
            self.atlas.remove(sheet);
        }
        for font in holdings.fonts {
            self.fonts.remove(font);
        }
        for asset in holdings.assets {
            if let Some(its_holdings) = self.store.let_go(asset, holder) {
                self.free(its_holdings, asset);
            }
        }
    }
}
