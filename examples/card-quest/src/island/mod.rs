//! The map, and all that moves on it.

mod crabs;
mod hero;

use crabs::Crabs;
use hero::Hero;
use kelapa::app::{Error, STEP};
use kelapa::atlas::{Atlas, FrameId};
use kelapa::resolution::View;
use kelapa::tiled::{Camera, LayerId, Map, MapRenderer, Obstacles, Rule, Sprite};
use kelapa::tilemap_collision::{Grid, Outside};
use kelapa::{Affine2, Assets, Filter, Flip, Rect, Vec2};

/// How near the hero comes to a card to pick it up, in pixels.
const REACH: f32 = 12.0;

#[derive(Debug)]
pub(crate) struct Island {
    pub(crate) hero: Hero,
    pub(crate) cards: Vec<Vec2>,
    pub(crate) obstacles: Grid,
    crabs: Crabs,
    map: Map,
    renderer: MapRenderer,
    /// The layer that sprites stand among.
    things: LayerId,
    camera: Camera,
    card_frame: FrameId,
    found: usize,
    sprites: Vec<Sprite>,
}

impl Island {
    pub(crate) fn load(assets: &mut Assets) -> Result<Self, Error> {
        let (map, renderer) = assets.load_map("maps/island.tmx")?;
        let rules = [Rule::layer("sand").with_property("solid", true), Rule::layer("things")];
        let mut obstacles = Obstacles::new(&map, &rules, Outside::Solid)?.into_grid();
        let mut island = Self {
            hero: Hero::new(&assets.atlas)?,
            cards: Vec::new(),
            crabs: Crabs::new(&assets.atlas, &map, &mut obstacles)?,
            obstacles,
            things: map.layer_id("things")?,
            camera: Camera { bounds: Some(map.bounds()), ..Camera::new(Rect::ZERO) },
            card_frame: assets.atlas.get("card")?,
            found: 0,
            sprites: Vec::new(),
            renderer,
            map,
        };
        island.restart();
        Ok(island)
    }

    pub(crate) fn restart(&mut self) {
        self.cards = self.map.objects().filter(|object| object.class == "card").map(|card| card.position).collect();
        self.hero.put_at(self.map.object("hero").map_or(self.map.bounds().center(), |start| start.position));
        self.found = 0;
    }

    pub(crate) fn found(&self) -> usize {
        self.found
    }

    pub(crate) fn cards_left(&self) -> usize {
        self.cards.len()
    }

    /// The way from the hero to a point on the screen, given in design units.
    pub(crate) fn heading_to(&self, pointer: Vec2) -> Vec2 {
        let way = self.camera.to_map(self.camera.to_target.transform_point2(pointer)) - self.hero.feet();
        if way.length() > 3.0 { way } else { Vec2::ZERO }
    }

    pub(crate) fn step(&mut self, heading: Vec2) {
        self.hero.step(heading, &self.obstacles);
        self.crabs.step(self.hero.feet(), &self.obstacles);
        self.found += self.cards.extract_if(.., |card| card.distance(self.hero.feet()) < REACH).count();
        self.renderer.advance(STEP);
    }

    pub(crate) fn draw(&mut self, view: &View, blend: f32, assets: &mut Assets) {
        let (atlas, time) = (&assets.atlas, self.renderer.time);
        let lift = Vec2::Y * (2.0 + 2.0 * (time * 3.0).sin() as f32);
        self.sprites.clear();
        self.sprites
            .extend(self.cards.iter().filter_map(|card| sprite(atlas, self.card_frame, *card - lift, Flip::NONE)));
        self.sprites
            .extend(self.crabs.poses(time, blend).filter_map(|(frame, feet)| sprite(atlas, frame, feet, Flip::NONE)));
        let (frame, feet, flip) = self.hero.pose(blend);
        self.sprites.extend(sprite(atlas, frame, feet, flip));

        (self.camera.center, self.camera.viewport, self.camera.to_target) = (feet, view.visible, view.to_screen());
        assets.list.add_rect(view.visible, view.to_screen(), self.map.background.unwrap_or_default());
        self.renderer.draw_with_sprites(&self.map, &self.camera, self.things, &self.sprites, &mut assets.list);
    }
}

/// A frame that stands with the middle of its bottom edge just below `feet`.
fn sprite(atlas: &Atlas, frame: FrameId, feet: Vec2, flip: Flip) -> Option<Sprite> {
    let picture = atlas.picture(frame)?.clone();
    let corner = feet - picture.size * Vec2::new(0.5, 1.0) + Vec2::Y * 3.0;
    let transform = Affine2::from_translation(corner) * flip.transform(picture.size);
    Some(Sprite { picture, transform, y: feet.y, paint: Filter::Nearest.into() })
}
