//! Frames and animations as a canvas's sprites.

use crate::{Atlas, FrameId, Player};
use kelapa_core::canvas::SpriteSource;
use kelapa_core::{Picture, Vec2};

/// A frame is drawn by its own pivot, if its sheet gives one.
impl SpriteSource<Atlas> for FrameId {
    #[inline]
    fn find<'a>(self, atlas: &'a Atlas) -> Option<(&'a Picture, Option<Vec2>)>
    where
        Self: 'a,
    {
        atlas.picture_and_pivot(self)
    }
}

/// An animation is drawn as the frame that it shows now.
impl SpriteSource<Atlas> for &Player {
    #[inline]
    fn find<'a>(self, atlas: &'a Atlas) -> Option<(&'a Picture, Option<Vec2>)>
    where
        Self: 'a,
    {
        atlas.picture_and_pivot(self.frame())
    }
}
