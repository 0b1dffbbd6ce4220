//! The game: keys and gravity in, a step of the character out.

use crate::{level, paint};
use kelapa::app::{Error, Flow, Game, Keys};
use kelapa::resolution::{Policy, Resolution, View};
use kelapa::source::MemoryFiles;
use kelapa::tilemap_collision::{
    Body, Character, EMPTY, FixedVec, Grid, Platform, TriggerPhase, Triggers,
};
use kelapa::{Assets, InputEvent, Key, Rect, Vec2};

const START: Body = Body::new(
    FixedVec::from_pixels(32, 280),
    FixedVec::from_pixels(12, 24),
);
const LIFT_BOTTOM: FixedVec = FixedVec::from_pixels(480, 304);
const LIFT_RISE: f32 = 176.0;

// In pixels and seconds.
const RUN: f32 = 120.0;
const JUMP: f32 = 360.0;
const GRAVITY: f32 = 1100.0;

/// The whole game.
#[derive(Debug)]
pub struct Platformer {
    assets: Assets,
    keys: Keys,
    grid: Grid,
    triggers: Triggers,
    time: f32,
    fall_speed: f32,
    /// How far the hero came in the last update.
    stride: Vec2,
    pub(crate) hero: Character,
    pub(crate) lift: Platform,
    pub(crate) coins: u32,
}

impl Platformer {
    /// At the start of the level.
    ///
    /// # Errors
    /// Fails if the level cannot be built.
    pub fn new() -> Result<Self, Error> {
        Ok(Self {
            assets: Assets::new(MemoryFiles::default()),
            keys: Keys::default(),
            grid: level::build()?,
            triggers: Triggers::new(),
            time: 0.0,
            fall_speed: 0.0,
            stride: Vec2::ZERO,
            hero: Character::platformer(START),
            lift: Platform::new(LIFT_BOTTOM, FixedVec::from_pixels(48, 8)),
            coins: 0,
        })
    }

    /// The lift rests for a second at each end of an eight-second round.
    fn move_lift(&mut self) {
        let height = ((3.5 - (self.time % 8.0 - 4.0).abs()) / 3.0).clamp(0.0, 1.0) * LIFT_RISE;
        self.lift
            .move_to(LIFT_BOTTOM - FixedVec::from_vec2(Vec2::new(0.0, height)));
    }

    fn move_hero(&mut self, dt: f32) {
        let direction = self.keys.direction();
        let before = self.hero.body.position;
        let jumps = [Key::Space, Key::Up, Key::Char('w')]
            .into_iter()
            .any(|key| self.keys.was_pressed(key));
        if jumps && self.hero.state().is_grounded() {
            self.fall_speed = -JUMP;
        } else if direction.y > 0.0 {
            self.hero.drop_through();
        }
        self.fall_speed += GRAVITY * dt;
        let step = FixedVec::from_vec2(Vec2::new(direction.x * RUN, self.fall_speed) * dt);
        let state = self.hero.step(&self.grid, &[self.lift], step);
        self.stride = (self.hero.body.position - before).to_vec2();
        if state.is_grounded() || state.hit_ceiling {
            self.fall_speed = 0.0;
        }
        if state.crushed {
            self.hero = Character::platformer(START);
            self.triggers.teleport();
        }
    }

    fn status(&self) -> String {
        let state = self.hero.state();
        let footing = match state.ground {
            None => "in the air".into(),
            Some(_) if state.platform.is_some() => "on the lift".into(),
            Some(normal) => format!("on ground at {:.0}°", normal.x.abs().asin().to_degrees()),
        };
        format!(
            "Arrows run, Space jumps, Down drops through\nCoins: {}, {footing}",
            self.coins
        )
    }
}

impl Game for Platformer {
    fn assets(&mut self) -> &mut Assets {
        &mut self.assets
    }

    fn resolution(&self) -> Resolution {
        Resolution::new(Vec2::new(640.0, 352.0), Policy::ShowAll)
    }

    fn input(&mut self, event: InputEvent) -> Result<(), Error> {
        self.keys.input(event);
        Ok(())
    }

    fn update(&mut self, dt: f32) -> Result<Flow, Error> {
        self.time += dt;
        self.move_lift();
        self.move_hero(dt);
        for event in self.triggers.update(&self.grid, self.hero.body) {
            if event.phase == TriggerPhase::Enter {
                self.grid.set(event.cell, EMPTY)?;
                self.coins += 1;
            }
        }
        let flow = if self.keys.was_pressed(Key::Escape) {
            Flow::Quit
        } else {
            Flow::Continue
        };
        self.keys.end_step();
        Ok(flow)
    }

    fn draw(&mut self, view: &View, blend: f32) {
        let transform = view.to_screen();
        let status = self.status();
        let list = &mut self.assets.list;
        list.add_rect(view.visible, transform, paint::SKY);
        paint::map(list, &self.grid, transform);
        let lift = Rect::at(self.lift.position.to_vec2(), self.lift.size.to_vec2());
        list.add_rect(
            lift.translated(self.lift.motion.to_vec2() * (blend - 1.0)),
            transform,
            paint::LIFT,
        );
        list.add_rect(
            self.hero
                .body
                .rect()
                .translated(self.stride * (blend - 1.0)),
            transform,
            paint::HERO,
        );
        paint::label(
            &mut self.assets,
            &status,
            12.0,
            Vec2::new(24.0, 8.0),
            transform,
        );
    }
}
