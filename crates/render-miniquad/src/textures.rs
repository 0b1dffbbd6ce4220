//! The draw list's textures on the GPU.

use kelapa_core::batch::TextureTooLarge;
use kelapa_core::{Bitmap, Color, TextureChange, TextureId, UVec2};
use miniquad::{RenderPass, RenderingBackend, TextureAccess, TextureParams, TextureSource};
use std::collections::BTreeMap;

/// The longest side of a texture in the current context.
#[allow(unsafe_code, reason = "miniquad has no call for it")]
fn side_limit() -> u32 {
    let mut side = 0;
    // SAFETY: the caller has made a shader in this context, so OpenGL is loaded. This parameter is
    // one number.
    unsafe { miniquad::gl::glGetIntegerv(miniquad::gl::GL_MAX_TEXTURE_SIZE, &raw mut side) };
    side.unsigned_abs()
}

#[derive(Debug)]
pub(crate) struct Texture {
    pub(crate) handle: miniquad::TextureId,
    pub(crate) size: UVec2,
    /// Premultiplied, and kept for the day that the context is lost. A texture that stays the
    /// engine's has none.
    pixels: Option<Bitmap>,
    /// Made when the texture is first drawn into.
    pass: Option<RenderPass>,
}

impl Texture {
    fn upload(context: &mut dyn RenderingBackend, pixels: Bitmap) -> Self {
        let params = TextureParams {
            width: pixels.size().x,
            height: pixels.size().y,
            ..TextureParams::default()
        };
        Self {
            handle: context.new_texture(
                TextureAccess::Static,
                TextureSource::Bytes(pixels.bytes()),
                params,
            ),
            size: pixels.size(),
            pixels: Some(pixels),
            pass: None,
        }
    }

    fn delete(self, context: &mut dyn RenderingBackend) {
        if self.pixels.is_none() {
            return;
        }
        match self.pass {
            // Deleting a pass deletes its texture.
            Some(pass) => context.delete_render_pass(pass),
            None => context.delete_texture(self.handle),
        }
        // miniquad would take the next texture that gets this name for one that is bound already.
        // On OpenGL this call only forgets the bindings.
        context.commit_frame();
    }
}

#[derive(Debug)]
pub(crate) struct Textures {
    by_id: BTreeMap<TextureId, Texture>,
    /// Fills the slots whose texture is gone.
    pub(crate) stand_in: miniquad::TextureId,
    pub(crate) side_limit: u32,
    /// The first texture that was refused since this was last taken.
    pub(crate) refused: Option<TextureTooLarge>,
}

impl Textures {
    pub(crate) fn new(context: &mut dyn RenderingBackend) -> Self {
        let white = Bitmap::filled(UVec2::ONE, Color::WHITE)
            .map(|white| (TextureId::WHITE, Texture::upload(context, white)));
        Self {
            by_id: white.into_iter().collect(),
            stand_in: context.new_texture_from_rgba8(1, 1, &[0; 4]),
            side_limit: side_limit(),
            refused: None,
        }
    }

    /// Uploads the textures of a context that has been lost.
    pub(crate) fn take_over(&mut self, context: &mut dyn RenderingBackend, lost: Self) {
        for (id, texture) in lost.by_id {
            self.create(context, id, texture.size, || texture.pixels);
        }
    }

    pub(crate) fn adopt(
        &mut self,
        context: &mut dyn RenderingBackend,
        id: TextureId,
        handle: miniquad::TextureId,
    ) {
        self.release(context, id);
        let size = context.texture_size(handle).into();
        self.by_id.insert(
            id,
            Texture {
                handle,
                size,
                pixels: None,
                pass: None,
            },
        );
    }

    pub(crate) fn get(&self, id: TextureId) -> Option<&Texture> {
        self.by_id.get(&id)
    }

    pub(crate) fn pass(
        &mut self,
        context: &mut dyn RenderingBackend,
        id: TextureId,
    ) -> Option<RenderPass> {
        // Deleting a pass would delete the engine's texture, so that is only ever read.
        let texture = self
            .by_id
            .get_mut(&id)
            .filter(|texture| texture.pixels.is_some())?;
        Some(
            *texture
                .pass
                .get_or_insert_with(|| context.new_render_pass(texture.handle, None)),
        )
    }

    /// Creates or patches a texture, and returns the bytes uploaded.
    pub(crate) fn prepare(
        &mut self,
        context: &mut dyn RenderingBackend,
        change: &TextureChange,
    ) -> usize {
        match change {
            TextureChange::Create { id, bitmap } => {
                self.create(context, *id, bitmap.size(), || Some(bitmap.premultiplied()))
            }
            TextureChange::CreateBlank { id, size } => self.create(context, *id, *size, || {
                Bitmap::filled(*size, Color::TRANSPARENT).ok()
            }),
            TextureChange::Patch { id, at, bitmap } => self.patch(context, *id, *at, bitmap),
            TextureChange::Release { .. } => 0,
        }
    }

    fn create(
        &mut self,
        context: &mut dyn RenderingBackend,
        id: TextureId,
        size: UVec2,
        pixels: impl FnOnce() -> Option<Bitmap>,
    ) -> usize {
        self.release(context, id);
        if size.max_element() > self.side_limit {
            self.refused.get_or_insert(TextureTooLarge {
                id,
                size,
                side_limit: self.side_limit,
            });
            return 0;
        }
        let Some(pixels) = pixels().filter(|pixels| !pixels.bytes().is_empty()) else {
            return 0;
        };
        let bytes = pixels.bytes().len();
        self.by_id.insert(id, Texture::upload(context, pixels));
        bytes
    }

    pub(crate) fn release(&mut self, context: &mut dyn RenderingBackend, id: TextureId) {
        if let Some(texture) = self.by_id.remove(&id) {
            texture.delete(context);
        }
    }

    pub(crate) fn delete(self, context: &mut dyn RenderingBackend) {
        for texture in self.by_id.into_values() {
            texture.delete(context);
        }
        context.delete_texture(self.stand_in);
    }

    fn patch(
        &mut self,
        context: &mut dyn RenderingBackend,
        id: TextureId,
        at: UVec2,
        bitmap: &Bitmap,
    ) -> usize {
        let Some(Texture {
            handle,
            pixels: Some(pixels),
            ..
        }) = self.by_id.get_mut(&id)
        else {
            return 0;
        };
        if !bitmap.fits(at, pixels.size()) {
            return 0;
        }
        let patch = bitmap.premultiplied();
        let corner = at.as_ivec2();
        let size = bitmap.size().as_ivec2();
        context.texture_update_part(*handle, corner.x, corner.y, size.x, size.y, patch.bytes());
        pixels.paste(at, &patch);
        patch.bytes().len()
    }
}
