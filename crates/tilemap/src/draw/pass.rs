//! The drawing of one layer, and of the sprites that go among it.

use super::{Camera, TextHost, pictures::Pictures};
use crate::{Grid, Map, Tile};
use kelapa_core::{Affine2, Paint, Picture, Quad, Rect, Shapes, Vec2};

/// A picture of the game's own, to be drawn among a layer's tiles or objects.
#[derive(Clone, Debug, PartialEq)]
pub struct Sprite {
    /// What to draw.
    pub picture: Picture,
    /// From the picture to map pixels.
    pub transform: Affine2,
    /// The y at which it stands, in map pixels. It is drawn over the rows of tiles whose middle is
    /// higher up.
    pub y: f32,
    /// Its tint and style.
    pub paint: Paint,
}

/// Where a map is drawn. Plain shapes cannot draw text.
pub(super) enum Target<'a> {
    Shapes(&'a mut Shapes),
    Host(&'a mut dyn TextHost),
}

impl Target<'_> {
    #[inline]
    pub(super) fn shapes(&mut self) -> &mut Shapes {
        match self {
            Self::Shapes(shapes) => shapes,
            Self::Host(host) => host.shapes(),
        }
    }

    pub(super) fn reborrow(&mut self) -> Target<'_> {
        match self {
            Self::Shapes(shapes) => Target::Shapes(shapes),
            Self::Host(host) => Target::Host(*host),
        }
    }
}

/// All that drawing one layer needs.
pub(super) struct Pass<'a> {
    pub(super) map: &'a Map,
    /// Where the layer's cells lie.
    pub(super) grid: Grid,
    pub(super) camera: &'a Camera,
    pub(super) pictures: &'a Pictures,
    pub(super) time: f64,
    pub(super) draws_tile_objects: bool,
    /// From the layer's pixels to the target's.
    pub(super) transform: Affine2,
    /// From the layer's pixels to the map's.
    pub(super) shift: Vec2,
    /// The layer's pixels that show.
    pub(super) view: Rect,
    pub(super) paint: Paint,
    pub(super) target: Target<'a>,
    pub(super) sprites: &'a [Sprite],
    /// Indexes of the sprites that are yet to be drawn, from the top down.
    pub(super) waiting_sprites: &'a [usize],
    /// From map pixels to the target's.
    pub(super) sprite_transform: Affine2,
    /// The animated tile that was drawn last, with its quad. Water and the like come in long runs
    /// of one tile.
    pub(super) last_animated: Option<(Tile, Quad)>,
}

impl Pass<'_> {
    /// Draws quads that are in the layer's pixels.
    pub(super) fn add_quads(&mut self, quads: &[Quad]) {
        let transform = self.transform;
        // The layer's quads are white, so the tint replaces their colour.
        let color = self.paint.color;
        let place = |quad: &Quad| Quad {
            corners: quad
                .corners
                .map(|corner| transform.transform_point2(corner)),
            color,
            ..*quad
        };
        let shapes = self.target.shapes();
        shapes.add_quads(quads.iter().map(place), self.paint.style);
    }

    /// As [`Self::add_quads`], for quads that have an opacity of their own.
    pub(super) fn add_faded_quads(&mut self, quads: &[Quad]) {
        let placed = |quad: &Quad| quad.placed(self.transform, self.paint.color);
        let shapes = self.target.shapes();
        shapes.add_quads(quads.iter().map(placed), self.paint.style);
    }

    pub(super) fn has_sprites(&self) -> bool {
        !self.sprites.is_empty()
    }

    /// Draws the sprites that stand higher up than a y of the layer.
    pub(super) fn draw_sprites_above(&mut self, y: f32) {
        let y = y + self.shift.y;
        self.draw_sprites_while(|sprite| sprite.y < y);
    }

    pub(super) fn draw_remaining_sprites(&mut self) {
        self.draw_sprites_while(|_| true);
    }

    fn draw_sprites_while(&mut self, is_due: impl Fn(&Sprite) -> bool) {
        while let Some((&next, rest)) = self.waiting_sprites.split_first()
            && is_due(&self.sprites[next])
        {
            let sprite = &self.sprites[next];
            let transform = self
                .camera
                .place_picture(self.sprite_transform, sprite.transform);
            sprite
                .picture
                .draw(self.target.shapes(), transform, sprite.paint);
            self.waiting_sprites = rest;
        }
    }
}
