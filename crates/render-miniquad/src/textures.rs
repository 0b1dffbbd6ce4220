//! The draw list's textures on the GPU.

use crate::Context;
use kelapa_core::{Bitmap, Color, TextureChange, TextureId, UVec2};
use miniquad::{RenderPass, TextureAccess, TextureParams, TextureSource};
use std::collections::BTreeMap;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Texture {
    pub(crate) handle: miniquad::TextureId,
    pub(crate) size: UVec2,
    /// Made when the texture is first drawn into.
    pass: Option<RenderPass>,
}

#[derive(Debug)]
pub(crate) struct Textures {
    by_id: BTreeMap<TextureId, Texture>,
    pub(crate) white: miniquad::TextureId,
}

impl Textures {
    pub(crate) fn new(context: &mut Context) -> Self {
        let white = upload(context, UVec2::ONE, &[255; 4]);
        Self { by_id: BTreeMap::from([(TextureId::WHITE, white)]), white: white.handle }
    }

    pub(crate) fn get(&self, id: TextureId) -> Option<Texture> {
        self.by_id.get(&id).copied()
    }

    pub(crate) fn pass(&mut self, context: &mut Context, id: TextureId) -> Option<RenderPass> {
        let texture = self.by_id.get_mut(&id)?;
        Some(*texture.pass.get_or_insert_with(|| context.new_render_pass(texture.handle, None)))
    }

    /// Creates or patches a texture, and returns the bytes uploaded.
    pub(crate) fn prepare(&mut self, context: &mut Context, change: &TextureChange) -> usize {
        let (id, size, bytes) = match change {
            TextureChange::Create { id, bitmap } => (*id, bitmap.size(), premultiplied(bitmap)),
            // A texture made from no bytes holds whatever was in that memory.
            TextureChange::CreateBlank { id, size } => match Bitmap::filled(*size, Color::TRANSPARENT) {
                Ok(blank) => (*id, *size, blank.into_bytes()),
                Err(_) => return 0,
            },
            TextureChange::Patch { id, at, bitmap } => return self.patch(context, *id, *at, bitmap),
            TextureChange::Release { .. } => return 0,
        };
        self.release(context, id);
        if !bytes.is_empty() {
            self.by_id.insert(id, upload(context, size, &bytes));
        }
        bytes.len()
    }

    pub(crate) fn release(&mut self, context: &mut Context, id: TextureId) {
        match self.by_id.remove(&id) {
            // Deleting a pass deletes its texture.
            Some(Texture { pass: Some(pass), .. }) => context.delete_render_pass(pass),
            Some(Texture { handle, .. }) => context.delete_texture(handle),
            None => {}
        }
    }

    pub(crate) fn delete(mut self, context: &mut Context) {
        while let Some(&id) = self.by_id.keys().next() {
            self.release(context, id);
        }
    }

    fn patch(&self, context: &mut Context, id: TextureId, at: UVec2, bitmap: &Bitmap) -> usize {
        let Some(texture) = self.get(id).filter(|texture| bitmap.fits(at, texture.size)) else { return 0 };
        let (at, size) = (at.as_ivec2(), bitmap.size().as_ivec2());
        context.texture_update_part(texture.handle, at.x, at.y, size.x, size.y, &premultiplied(bitmap));
        bitmap.bytes().len()
    }
}

fn premultiplied(bitmap: &Bitmap) -> Vec<u8> {
    bitmap.pixels().iter().flat_map(|pixel| Color::from(*pixel).premultiplied()).collect()
}

fn upload(context: &mut Context, size: UVec2, bytes: &[u8]) -> Texture {
    let params = TextureParams { width: size.x, height: size.y, ..TextureParams::default() };
    Texture {
        handle: context.new_texture(TextureAccess::Static, TextureSource::Bytes(bytes), params),
        size,
        pass: None,
    }
}
