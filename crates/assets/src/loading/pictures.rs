//! Pictures by name, and their pixels.

use super::Loading;
use crate::PictureLoader;
use kelapa_atlas::FrameId;
use kelapa_core::{Bitmap, Color, Picture, TextureId, UVec2};
use kelapa_source::{Diagnostic, Files};

impl Loading<'_> {
    /// The picture at a path, held by the lease in force. If the atlas has a frame of that name,
    /// such as one of a loaded sheet or one with the engine's own texture, that is used and no file
    /// is read.
    ///
    /// # Errors
    /// The file cannot be read or decoded, or is on its way; or the frame's sheet has no image.
    pub fn picture(&mut self, path: &str) -> Result<Picture, Diagnostic> {
        let frame = match self.atlas.find(path) {
            Some(frame) => self.hold_frame(frame),
            None => *self.load(&PictureLoader, path)?,
        };
        let picture = self.atlas.picture(frame).cloned();
        picture.ok_or_else(|| Diagnostic::new(path, "its sheet's image is missing"))
    }

    /// Reads and decodes a picture, and keeps nothing.
    ///
    /// # Errors
    /// The file cannot be read or decoded, is on its way, or is past the
    /// [`side_limit`](Self::side_limit).
    pub fn bitmap(&mut self, path: &str) -> Result<Bitmap, Diagnostic> {
        let bytes = self.bytes(path)?;
        self.decode(path, &bytes)
    }

    /// Decodes the bytes of a picture, such as one that is embedded in the file at `path`.
    ///
    /// # Errors
    /// The decoder's own, or the picture is past the [`side_limit`](Self::side_limit).
    pub fn decode(&self, path: &str, bytes: &[u8]) -> Result<Bitmap, Diagnostic> {
        let bitmap = (self.store.decoder)(path, bytes, self.side_limit)?;
        check_sides(path, bitmap.size(), self.side_limit)?;
        Ok(bitmap)
    }

    /// The colour of a texel, if its texture came from a file that can still be read. The first
    /// call for a texture decodes that file again, and the pixels then stay until the texture is
    /// freed.
    pub fn texel(&mut self, texture: TextureId, at: UVec2) -> Option<Color> {
        let file = self.store.textures.get(&texture)?;
        let is_settled = file
            .pixels
            .as_ref()
            .is_some_and(|pixels| !pixels.as_ref().is_err_and(Diagnostic::is_pending));
        if !is_settled {
            let pixels = self.bitmap(&file.path.clone());
            self.store.textures.get_mut(&texture)?.pixels = Some(pixels);
        }
        let pixels = self.store.textures.get(&texture)?.pixels.as_ref()?;
        pixels.as_ref().ok()?.get(at)
    }

    /// Holds the asset that put a frame into the atlas, if there is one.
    fn hold_frame(&mut self, frame: FrameId) -> FrameId {
        if let Some(&owner) = self.store.sheet_owners.get(&frame.sheet())
            && !self.store.running.contains(&owner)
        {
            self.store.hold(owner);
        }
        frame
    }
}

/// For a decoder, which knows a picture's size before it has made the pixels.
///
/// # Errors
/// A side is longer than `limit`.
pub fn check_sides(path: &str, size: UVec2, limit: u32) -> Result<(), Diagnostic> {
    if size.max_element() > limit {
        let message = format_args!(
            "the picture is {} x {}, past the limit of {limit} pixels a side",
            size.x, size.y
        );
        return Err(Diagnostic::limit(path, message));
    }
    Ok(())
}
