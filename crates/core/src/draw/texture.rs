//! Texture ids, and the changes that a renderer has yet to see.

use crate::{Bitmap, TextureId};
use alloc::vec::Vec;
use glam::UVec2;

/// Something that a renderer must do to its textures.
#[derive(Clone, Debug, PartialEq, Eq)]
pub enum TextureChange {
    /// Make a texture from these pixels, before the frame's commands. It replaces any that has this
    /// id.
    Create {
        /// The new texture.
        id: TextureId,
        /// Its pixels.
        bitmap: Bitmap,
    },
    /// Make a transparent texture, before the frame's commands. It can be patched or drawn into.
    CreateBlank {
        /// The new texture.
        id: TextureId,
        /// Its size in texels.
        size: UVec2,
    },
    /// Overwrite part of a texture, before the frame's commands. A patch that sticks out is
    /// ignored.
    Patch {
        /// The texture.
        id: TextureId,
        /// Where the patch's top-left corner goes.
        at: UVec2,
        /// The new pixels.
        bitmap: Bitmap,
    },
    /// Free a texture, after the frame's commands.
    Release {
        /// The texture.
        id: TextureId,
    },
}

/// Issues texture ids, and queues the changes for the renderer.
///
/// ```
/// use kelapa_core::{Bitmap, Color, DrawList, UVec2};
///
/// let mut list = DrawList::new();
/// let ours = list.textures.create(Bitmap::filled(UVec2::splat(4), Color::WHITE)?);
/// let engines = list.textures.reserve(); // Tell the renderer which of its textures this stands for.
/// assert_ne!(ours, engines);
/// assert_eq!(list.textures.changes().len(), 1);
/// # Ok::<(), kelapa_core::BitmapError>(())
/// ```
///
/// Only a [`DrawList`](crate::DrawList) has one, because a second would issue the same ids again.
#[derive(Debug)]
pub struct Textures {
    last_id: u32,
    changes: Vec<TextureChange>,
    frame: u64,
    scratches: Vec<Scratch>,
}

/// A texture that is lent for one frame at a time.
#[derive(Debug)]
struct Scratch {
    id: TextureId,
    size: UVec2,
    is_lent: bool,
}

impl Textures {
    pub(super) fn new() -> Self {
        Self {
            last_id: 0,
            changes: Vec::new(),
            frame: 0,
            scratches: Vec::new(),
        }
    }

    /// Makes a texture from pixels.
    pub fn create(&mut self, bitmap: Bitmap) -> TextureId {
        let id = self.reserve();
        self.changes.push(TextureChange::Create { id, bitmap });
        id
    }

    /// Makes a transparent texture to patch or to draw into.
    pub fn create_blank(&mut self, size: UVec2) -> TextureId {
        let id = self.reserve();
        self.changes.push(TextureChange::CreateBlank { id, size });
        id
    }

    /// Lends a texture to draw into during this frame. It may hold what an earlier frame drew, and
    /// it is freed after a frame that does not ask for it.
    pub fn scratch(&mut self, size: UVec2) -> TextureId {
        let fits = |scratch: &&mut Scratch| !scratch.is_lent && scratch.size == size;
        if let Some(scratch) = self.scratches.iter_mut().find(fits) {
            scratch.is_lent = true;
            return scratch.id;
        }
        let id = self.create_blank(size);
        self.scratches.push(Scratch {
            id,
            size,
            is_lent: true,
        });
        id
    }

    /// Gives a texture new pixels, of any size. It keeps its id.
    pub fn replace(&mut self, id: TextureId, bitmap: Bitmap) {
        self.changes.push(TextureChange::Create { id, bitmap });
    }

    /// An id for a texture that the engine already has. The renderer hears of it only when it is
    /// released.
    pub fn reserve(&mut self) -> TextureId {
        self.last_id = self.last_id.checked_add(1).unwrap_or(1);
        TextureId(self.last_id)
    }

    /// Overwrites part of a texture.
    pub fn patch(&mut self, id: TextureId, at: UVec2, bitmap: Bitmap) {
        self.changes.push(TextureChange::Patch { id, at, bitmap });
    }

    /// Frees a texture once this frame is drawn. [`TextureId::WHITE`] stays.
    pub fn release(&mut self, id: TextureId) {
        if id != TextureId::WHITE {
            self.changes.push(TextureChange::Release { id });
        }
    }

    /// How many frames have ended, drawn or not. A cache can tell by it which of its textures are
    /// still in use.
    pub fn frame(&self) -> u64 {
        self.frame
    }

    /// What the renderer has yet to do, in order.
    pub fn changes(&self) -> &[TextureChange] {
        &self.changes
    }

    /// The textures to free after this frame.
    pub fn releases(&self) -> impl Iterator<Item = TextureId> {
        self.changes.iter().filter_map(|change| {
            if let TextureChange::Release { id } = change {
                Some(*id)
            } else {
                None
            }
        })
    }

    pub(super) fn clear_changes(&mut self) {
        self.changes.clear();
    }

    pub(super) fn end_frame(&mut self) {
        self.frame += 1;
        self.scratches.retain_mut(|scratch| {
            let was_lent = core::mem::take(&mut scratch.is_lent);
            if !was_lent {
                self.changes.push(TextureChange::Release { id: scratch.id });
            }
            was_lent
        });
    }
}
