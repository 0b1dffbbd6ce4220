//! One frame, and the textures that it uses.

use super::targets::Paused;
use super::{Pass, Shapes, TextureId, Textures};
use crate::canvas::Room;
use alloc::vec::Vec;
use core::ops::{Deref, DerefMut};

/// One frame as plain data: texture changes, then commands in order.
///
/// ```
/// use kelapa_core::{Affine2, Color, DrawList, Rect};
///
/// let mut list = DrawList::new();
/// list.add_rect(Rect::new(0.0, 0.0, 8.0, 8.0), Affine2::IDENTITY, Color::WHITE);
/// assert_eq!(list.quads().len(), 1);
/// list.clear(); // Once the renderer has drawn it.
/// ```
///
/// A renderer has one list for its whole life, and that list owns its textures. Once the list has
/// grown to the size of a frame it allocates no more. It derefs to its [`Shapes`], which is also
/// the type for drawing that you keep.
#[derive(Debug)]
pub struct DrawList {
    /// The textures' ids and changes.
    pub textures: Textures,
    /// What the frame draws.
    pub shapes: Shapes,
    /// The passes that `pop_target` goes back to.
    pub(super) paused: Vec<Paused>,
    pub(crate) room: Room,
}

impl Default for DrawList {
    fn default() -> Self {
        Self {
            textures: Textures::new(),
            shapes: Shapes::new(),
            paused: Vec::new(),
            room: Room::default(),
        }
    }
}

impl DrawList {
    /// An empty list.
    pub fn new() -> Self {
        Self::default()
    }

    /// Forgets a frame that the renderer has drawn.
    pub fn clear(&mut self) {
        self.textures.clear_changes();
        self.discard_commands();
    }

    /// Forgets a frame that was not drawn. Texture changes wait for the next one.
    pub fn discard_commands(&mut self) {
        self.textures.end_frame();
        self.shapes.clear();
        self.paused.clear();
    }

    /// The commands in order, by target.
    pub fn passes(&self) -> impl Iterator<Item = Pass<'_>> {
        self.shapes.passes()
    }

    /// Draws into a texture from [`Textures::create_blank`], or with `None` into the screen again.
    pub fn set_target(&mut self, target: Option<TextureId>) {
        self.shapes.set_target(target);
    }
}

impl Deref for DrawList {
    type Target = Shapes;

    #[inline]
    fn deref(&self) -> &Shapes {
        &self.shapes
    }
}

impl DerefMut for DrawList {
    #[inline]
    fn deref_mut(&mut self) -> &mut Shapes {
        &mut self.shapes
    }
}
