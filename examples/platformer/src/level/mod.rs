//! A Tiled map, what lives on it, and the rules between them.

mod crab;
mod cues;
mod draw;
mod hero;

use self::{crab::Crab, cues::CHEER, cues::GEM, hero::Hero};
use crate::controls::Act;
use crate::world::{Next, Progress};
use kelapa::app::{Error, STEP};
use kelapa::tiled::{Camera, LayerId, Map, MapRenderer, Obstacles, Rule};
use kelapa::tilemap_collision::{Grid, Lifts, Outside, Side, Track};
use kelapa::{Assets, Vec2, cues::Cues, input::Controls, navigation::Routes, particles::Emitter};
use serde::Deserialize;

pub(crate) const LEVELS: [&str; 3] = ["maps/beach.tmx", "maps/cave.tmx", "maps/temple.tmx"];
pub(crate) const HEARTS: i64 = 3;
const LIFT_SIZE: Vec2 = Vec2::new(48.0, 8.0);

/// A map's properties.
#[derive(Debug, Deserialize)]
pub(crate) struct About {
    pub(crate) title: String,
    music: String,
    weather: String,
    darkness: f32,
}

/// An object's class, with its properties.
#[derive(Clone, Copy, Debug, PartialEq, Deserialize)]
enum Kind {
    Start,
    Crab,
    Lift { speed: f32, rest: f32 },
    Gem,
    Key,
    Flag,
    Door,
}

/// One level.
#[derive(Debug)]
pub struct Level {
    /// The player's figure.
    pub hero: Hero,
    /// The enemies.
    pub crabs: Vec<Crab>,
    /// The platforms that move.
    pub lifts: Lifts,
    pub(crate) about: About,
    /// What the hero can touch, and where it stands.
    things: Vec<(Kind, Vec2)>,
    /// Where the hero comes back after a fall.
    flag: Vec2,
    map: Map,
    renderer: MapRenderer,
    /// The layer of spikes, water and lava, which is drawn over the figures.
    hazards: LayerId,
    grid: Grid,
    routes: Routes,
    camera: Camera,
    cues: Cues,
    weather: Emitter,
    clips: draw::Clips,
}

impl Level {
    pub(crate) fn load(number: usize, assets: &mut Assets) -> Result<Self, Error> {
        let (map, renderer) = assets.load_map(LEVELS[number])?;
        let about: About = map.properties.parse()?;
        let ledges = Rule::all().with_class("ledge").one_way(Side::Top);
        let obstacles = Obstacles::new(&map, &[ledges, Rule::layer("ground")], Outside::Solid)?;
        let mut level = Self {
            hero: Hero::new(Vec2::ZERO),
            crabs: Vec::new(),
            lifts: Lifts::default(),
            things: Vec::new(),
            flag: Vec2::ZERO,
            renderer,
            hazards: map.layer_id("hazards")?,
            grid: obstacles.into_grid(),
            routes: Routes::new(crab::LEGS),
            camera: draw::camera(&map),
            cues: Cues::default(),
            weather: assets.particles(&about.weather, 0)?,
            clips: draw::clips(&assets.atlas)?,
            about,
            map,
        };
        for object in level.map.objects() {
            match object.parse()? {
                Kind::Start => level.flag = object.position,
                Kind::Crab => level.crabs.push(Crab::new(object.position)),
                Kind::Lift { speed, rest } => {
                    let points = level.map.object_outline(object);
                    level.lifts.add(
                        LIFT_SIZE,
                        Track {
                            points,
                            speed,
                            rest,
                        },
                    );
                }
                kind => level.things.push((kind, object.position)),
            }
        }
        level.return_to_flag();
        assets.cross_fade(Some(&level.about.music), 1.0);
        Ok(level)
    }

    pub(crate) fn return_to_flag(&mut self) {
        self.hero = Hero::new(self.flag);
        self.camera.jump_to(self.flag);
    }

    /// Makes one step, and says where the game goes next if the level is won or the hero falls.
    pub(crate) fn play(
        &mut self,
        controls: &mut Controls<Act>,
        progress: &mut Progress,
    ) -> Result<Option<Next>, Error> {
        let Self { hero, cues, .. } = self;
        self.lifts.advance(STEP);
        hero.run(controls, &self.grid, &self.lifts, cues);
        hero.throw(controls, &self.grid, cues);

        let cell = self.map.grid.cell_at(hero.runner.feet() - Vec2::Y * 4.0);
        let hazard = self.map.property_at(self.hazards, cell, "damage");
        let mut damage = hazard.and_then(|value| value.as_int()).unwrap_or(0);
        for crab in &mut self.crabs {
            crab.chase(&hero.runner, &mut self.routes, &self.grid)?;
            damage = damage.max(crab.fight(hero, cues));
        }
        self.crabs.retain(|crab| !crab.is_gone());

        // Nothing shields the hero from deep water.
        if damage >= HEARTS || (damage > 0 && hero.daze == 0.0) {
            hero.hurt(cues);
            progress.set_hearts((progress.hearts() - damage).max(0));
        }
        if progress.hearts() == 0 {
            progress.set_falls(progress.falls() + 1);
            return Ok(Some(Next::LastFlag));
        }
        Ok(self.touch_things(progress))
    }

    fn touch_things(&mut self, progress: &mut Progress) -> Option<Next> {
        let feet = self.hero.runner.feet();
        let is_near = |(_, place): &(Kind, Vec2)| place.distance(feet) < 14.0;
        let index = self.things.iter().position(is_near)?;
        let (kind, place) = self.things[index];
        match kind {
            Kind::Gem => progress.set_gems(progress.gems() + 1),
            Kind::Key => progress.set_has_key(true),
            Kind::Door if progress.has_key() => progress.set_level(progress.level() + 1),
            Kind::Flag if place != self.flag => {
                self.flag = place;
                progress.set_hearts(HEARTS)
            }
            _ => return None,
        };
        let cue = if kind == Kind::Gem { GEM } else { CHEER };
        self.cues.play(cue, place - Vec2::Y * 8.0);
        if matches!(kind, Kind::Gem | Kind::Key) {
            self.things.remove(index);
        }
        (kind == Kind::Door).then_some(Next::Level)
    }
}
