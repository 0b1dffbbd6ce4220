mod hero;
mod hud;

use hero::Hero;
use hud::{Hud, Stats, World};
use kelapa::app::{Error, Flow, Game, Headless, Keys, Window, launch};
use kelapa::gui_registry::{Registry, Response, Value};
use kelapa::resolution::{Policy, Resolution, View};
use kelapa::tiled::{Camera, LayerId, Map, MapRenderer, Obstacles, Rule};
use kelapa::tilemap_collision::{Grid, Outside};
use kelapa::{Assets, Filter, InputEvent, Key, UVec2, Vec2, assets::Disk, screens};

struct Island {
    world: World,
    screens: Registry<World>,
    keys: Keys,
    map: Map,
    renderer: MapRenderer,
    /// The layer of trees and huts, which the hero walks among.
    things: LayerId,
    obstacles: Grid,
    hero: Hero,
}

impl Island {
    fn new() -> Result<Self, Error> {
        let mut assets = Assets::new(Disk::new("assets"));
        assets.filter = Filter::Nearest;
        assets.load_sheet("sprites.json")?;
        let (map, renderer) = assets.load_map("maps/island.tmx")?;
        let rules = [
            Rule::all().with_property("solid", true),
            Rule::layer("things"),
        ];
        let obstacles = Obstacles::new(&map, &rules, Outside::Solid)?.into_grid();
        let hero = Hero::new(
            map.object("start").ok_or("the map has no start")?.position,
            &assets.atlas,
        )?;

        let mut screens = screens::load("screens.csv", &mut assets)?;
        let mut world = World {
            assets,
            stats: Stats::new(),
        };
        screens.register("hud", screens::layout::<Hud, _>)?;
        screens.open("hud", Value::NONE, &mut world)?;
        Ok(Self {
            world,
            screens,
            keys: Keys::default(),
            things: map.layer_id("things")?,
            map,
            renderer,
            obstacles,
            hero,
        })
    }
}

impl Game for Island {
    fn assets(&mut self) -> &mut Assets {
        &mut self.world.assets
    }

    fn resolution(&self) -> Resolution {
        Resolution::new(Vec2::new(320.0, 180.0), Policy::EXPAND)
    }

    fn input(&mut self, event: InputEvent) -> Result<(), Error> {
        if self.screens.input(event, &mut self.world)? == Response::Passed {
            self.keys.input(event);
        }
        Ok(())
    }

    fn update(&mut self, dt: f32) -> Result<Flow, Error> {
        let (stats, sprints) = (&mut self.world.stats, self.keys.is_held(Key::Shift));
        let speed = if sprints && stats.stamina() > 0.0 {
            130.0
        } else {
            70.0
        };
        let covered = self.hero.walk(
            self.keys.direction().normalize_or_zero() * speed,
            dt,
            &self.obstacles,
        );
        stats.set_pixels(stats.pixels() + covered);
        stats.set_stamina(
            (stats.stamina() + if sprints { -0.5 } else { 0.25 } * dt).clamp(0.0, 1.0),
        );

        self.renderer.advance(dt);
        self.screens.update(dt, &mut self.world)?;
        self.keys.end_step();
        Ok(Flow::Continue)
    }

    fn draw(&mut self, view: &View, blend: f32) {
        let (center, bounds) = (self.hero.place(blend), Some(self.map.bounds()));
        let camera = Camera {
            center,
            bounds,
            to_target: view.to_screen(),
            ..Camera::new(view.visible)
        };
        let Assets { atlas, list, .. } = &mut self.world.assets;
        let hero = self.hero.sprite(blend, atlas);
        self.renderer
            .draw_with_sprites(&self.map, &camera, self.things, hero.as_slice(), list);
        self.screens.draw(&mut self.world);
    }
}

/// What `--headless` plays.
fn tour(run: &mut Headless<Island>) -> Result<(), Error> {
    run.shot("start")?;
    run.hold(&[Key::Up], 3.0)?;
    println!("{} paces to the hut", run.game().world.stats.paces());
    run.hold(&[Key::Left, Key::Shift], 0.4)?;
    run.shot("running")
}

fn main() -> std::process::ExitCode {
    launch(
        Window::new("Island", UVec2::new(960, 540)),
        Island::new,
        tour,
    )
}
