use kelapa::app::Error;
use kelapa::atlas::{Atlas, Clip, Player};
use kelapa::tiled::Sprite;
use kelapa::tilemap_collision::{Body, FixedVec, Grid, TileSource};
use kelapa::{Affine2, Filter, Flip, Vec2};

pub(crate) struct Hero {
    feet: Body,
    /// How far it came in the last update.
    stride: Vec2,
    flip: Flip,
    player: Player,
    clips: [Clip; 3],
}

impl Hero {
    pub(crate) fn new(start: Vec2, atlas: &Atlas) -> Result<Self, Error> {
        let [down, up, side] =
            ["hero_down", "hero_up", "hero_side"].map(|name| atlas.clip(name, 0.11));
        let clips = [down?, up?, side?];
        let feet = Body::new(FixedVec::from_vec2(start), FixedVec::from_pixels(10, 6));
        Ok(Self {
            feet,
            stride: Vec2::ZERO,
            flip: Flip::NONE,
            player: Player::new(clips[0].clone()),
            clips,
        })
    }

    /// Walks for `dt` seconds, and gives the pixels that it covered.
    pub(crate) fn walk(&mut self, velocity: Vec2, dt: f32, obstacles: &Grid) -> f32 {
        let moved = obstacles.slide(self.feet, FixedVec::from_vec2(velocity * dt));
        self.stride = (moved.position - self.feet.position).to_vec2();
        self.feet = moved.body();
        if velocity == Vec2::ZERO {
            self.player.restart();
        } else {
            let [down, up, side] = &self.clips;
            self.player.play(if velocity.x != 0.0 {
                side
            } else if velocity.y < 0.0 {
                up
            } else {
                down
            });
            self.player.advance(dt);
            self.flip.x = velocity.x < 0.0;
        }
        self.stride.length()
    }

    /// Where it stands, `blend` of the way through its last stride.
    pub(crate) fn place(&self, blend: f32) -> Vec2 {
        self.feet.rect().center() + self.stride * (blend - 1.0)
    }

    pub(crate) fn sprite(&self, blend: f32, atlas: &Atlas) -> Option<Sprite> {
        let (picture, place) = (
            atlas.picture(self.player.frame())?.clone(),
            self.place(blend),
        );
        let corner = place - picture.size * Vec2::new(0.5, 0.9);
        let transform = Affine2::from_translation(corner) * self.flip.transform(picture.size);
        Some(Sprite {
            picture,
            transform,
            y: place.y,
            paint: Filter::Nearest.into(),
        })
    }
}
