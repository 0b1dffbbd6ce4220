//! How a level looks.

use super::{Kind, Level, hero::COCONUT_SECONDS};
use kelapa::atlas::{Atlas, Clip, FrameId};
use kelapa::tiled::{Camera, Map};
use kelapa::{Assets, Rect, Vec2, app::Error, assets::GameCanvas, resolution::View};
use std::collections::BTreeMap;

pub(super) type Clips = BTreeMap<&'static str, Clip>;

pub(super) fn clips(atlas: &Atlas) -> Result<Clips, Error> {
    let figures = ["stand", "run", "rise", "fall", "crab", "coconut"];
    let things = ["gem", "key", "pole", "flag", "shut", "open", "lift"];
    let clip = |name| Ok((name, atlas.clip(name, 0.09)?));
    figures.into_iter().chain(things).map(clip).collect()
}

pub(super) fn camera(map: &Map) -> Camera {
    Camera {
        bounds: Some(map.bounds()),
        zoom: 2.0,
        lag: 0.12,
        slack: Vec2::new(12.0, 16.0),
        ..Camera::new(Rect::ZERO)
    }
}

impl Level {
    /// Moves what goes on behind a menu too.
    pub(crate) fn animate(&mut self, assets: &mut Assets, dt: f32) -> Result<(), Error> {
        let outlook = self.hero.runner.feet() + self.hero.ahead(24.0, -18.0);
        self.camera.viewport = assets.view.map_or(Rect::ZERO, |view| view.visible);
        self.camera.follow(outlook, dt);
        self.renderer.advance(dt);
        self.weather.position = self.camera.center;
        self.weather.update(dt);
        Ok(self.cues.update(dt, &self.grid, &mut self.camera, assets)?)
    }

    /// In design units.
    pub(crate) fn hero_on_screen(&self) -> Vec2 {
        let middle = self.hero.runner.character.rect().center();
        self.camera.to_viewport(middle)
    }

    /// The numbers of the screen shader.
    pub(crate) fn lighting(&self) -> [f32; 4] {
        let screen = self.camera.viewport;
        let hero = (self.hero_on_screen() - screen.min) / screen.size();
        let shock = (2.0 * self.hero.daze - 1.0).max(0.0);
        [hero.x, hero.y, self.about.darkness, shock]
    }

    pub(crate) fn draw(&mut self, assets: &mut Assets, view: &View, has_key: bool, blend: f32) {
        self.camera.viewport = view.visible;
        self.camera.to_target = view.to_screen();
        let camera = self.camera.blended(blend);
        for layer in self.map.layer_ids() {
            if layer == self.hazards {
                let canvas = &mut assets.world_canvas(&camera);
                self.draw_things(canvas, has_key, blend);
                self.draw_figures(canvas, blend);
            }
            let renderer = &mut self.renderer;
            renderer.draw_layer(&self.map, &camera, layer, &[], &mut assets.list);
        }
        self.cues.draw(&mut assets.list, &camera);
        self.weather.draw(&mut assets.list, camera.transform());
    }

    fn frame(&self, clip: &str) -> FrameId {
        self.clips[clip].frame_at(self.renderer.time)
    }

    fn draw_things(&self, canvas: &mut GameCanvas<'_>, has_key: bool, blend: f32) {
        for &(kind, place) in &self.things {
            let hover = 3.0 - 1.5 * (3.0 * self.renderer.time as f32 + place.x).sin();
            let (clip, height) = match kind {
                Kind::Gem => ("gem", hover),
                Kind::Key => ("key", hover),
                Kind::Flag if place == self.flag => ("flag", 0.0),
                Kind::Flag => ("pole", 0.0),
                _ => (if has_key { "open" } else { "shut" }, 0.0),
            };
            canvas.sprite(self.frame(clip)).at(place - Vec2::Y * height);
        }
        for lift in self.lifts.platforms() {
            let sprite = canvas.sprite(self.frame("lift")).anchor(Vec2::ZERO);
            sprite.at(lift.blended_rect(blend).min);
        }
    }

    fn draw_figures(&self, canvas: &mut GameCanvas<'_>, blend: f32) {
        for crab in &self.crabs {
            let feet = crab.last_feet.lerp(crab.character.body.feet(), blend);
            let sprite = canvas.sprite(self.frame("crab")).at(feet);
            match crab.health {
                0 => sprite.dissolve(1.0 - crab.daze),
                _ => sprite.flash(crab.daze),
            };
        }
        let hero = &self.hero;
        for coconut in &hero.coconuts {
            let opacity = (6.0 * (COCONUT_SECONDS - coconut.age)).min(1.0);
            let sprite = canvas.sprite(self.frame("coconut")).opacity(opacity);
            sprite.at(coconut.blended_feet(blend));
        }
        let clip = match hero.runner.velocity {
            Vec2 { y: ..0.0, .. } => "rise",
            Vec2 { y: 60.0.., .. } => "fall",
            Vec2 { x: 0.0, .. } => "stand",
            _ => "run",
        };
        // On a slope his box stands on a corner, so his feet are drawn lower.
        let ground = hero.runner.character.state().ground;
        let sink = ground.map_or(0.0, |normal| 5.0 * (normal.x / normal.y).abs());
        canvas
            .sprite(self.frame(clip))
            .at(hero.runner.blended_feet(blend) + Vec2::Y * sink)
            .flip_x(hero.runner.faces_left)
            .stretch(Vec2::new(1.0 + hero.squash, 1.0 - hero.squash))
            .flash((hero.daze * 5.9).fract());
    }
}
