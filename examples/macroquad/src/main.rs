//! A macroquad game whose hero moves by Kelapa's collision, under Kelapa's screens.
//!
//! `cargo run` plays it. `cargo run -- shot.png` plays by itself, checks the outcome and saves it.

mod check;
mod overlay;

use kelapa_tilemap_collision::{self as tiles, Character, SolidFn, TileSize, TileSource};
use macroquad::prelude::*;
use overlay::Overlay;
use std::error::Error;

const TILE: f32 = 16.0;
const DESIGN: Vec2 = vec2(480.0, 272.0);
const STEP: f32 = 1.0 / 60.0;
const SKY: Color = color_u8!(70, 140, 170, 255);

/// The bottom of the level. Above it is sky, and round it a wall.
const ROWS: [&str; 5] = [
    "#                  ####      #",
    "#             ###            #",
    "#        ##                  #",
    "#        ##             ##   #",
    "##############################",
];
const FIRST_ROW: i32 = 12;

fn is_solid(cell: tiles::IVec2) -> bool {
    let row = ROWS.get((cell.y - FIRST_ROW) as usize);
    let is_wall = row.and_then(|row| row.as_bytes().get(cell.x as usize)) == Some(&b'#');
    is_wall || !(0..30).contains(&cell.x)
}

struct Game {
    hero: Character,
    /// macroquad has another version of glam, so Kelapa's vectors keep their own name.
    velocity: tiles::Vec2,
}

impl Game {
    fn step(&mut self, map: &impl TileSource, walk: f32, jumps: bool) {
        self.velocity.x = 120.0 * walk;
        self.velocity.y += 900.0 * STEP;
        if jumps && self.hero.state().is_grounded() {
            self.velocity.y = -300.0;
        }
        self.velocity = self.hero.step_at_velocity(map, &[], self.velocity, STEP);
    }

    fn draw(&self) {
        clear_background(SKY);
        let scale = (Vec2::from(miniquad::window::screen_size()) / DESIGN).min_element();
        let fill = |area: tiles::Rect, color| {
            let size = area.size() * scale;
            draw_rectangle(
                area.min.x * scale,
                area.min.y * scale,
                size.x,
                size.y,
                color,
            );
        };
        for cell in tiles::CellRect::from_size(30, 17)
            .cells()
            .filter(|&cell| is_solid(cell))
        {
            fill(
                tiles::Rect::at(cell.as_vec2() * TILE, tiles::Vec2::splat(TILE)),
                DARKBROWN,
            );
        }
        fill(self.hero.rect(), GOLD);
    }
}

fn window() -> Conf {
    Conf {
        window_title: "Kelapa in macroquad".into(),
        window_width: 960,
        window_height: 544,
        ..Conf::default()
    }
}

#[macroquad::main(window)]
async fn main() {
    // macroquad would only log an error, and exit as if all were well.
    play().await.expect("the game runs");
}

async fn play() -> Result<(), Box<dyn Error>> {
    let map = SolidFn::new(TileSize::new(TILE as u32, TILE as u32)?, is_solid);
    let mut overlay = Overlay::new()?;
    let mut game = Game {
        hero: Character::platformer(tiles::Rect::new(32.0, 160.0, 12.0, 20.0).into()),
        velocity: tiles::Vec2::ZERO,
    };
    if let Some(file) = std::env::args().nth(1) {
        return check::play(&mut game, &map, &mut overlay, &file).await;
    }

    let mut owed_seconds = 0.0;
    loop {
        overlay.update(get_frame_time())?;
        if !overlay.screens.is_blocking() {
            owed_seconds += get_frame_time().min(0.25);
        }
        let held = |key| f32::from(is_key_down(key));
        while owed_seconds >= STEP {
            owed_seconds -= STEP;
            game.step(
                &map,
                held(KeyCode::Right) - held(KeyCode::Left),
                is_key_down(KeyCode::Space),
            );
        }
        game.draw();
        overlay.draw()?;
        next_frame().await;
    }
}
