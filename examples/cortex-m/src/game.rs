//! A hero that walks to the right and jumps at each wall, under a HUD.

use alloc::{boxed::Box, format};
use core::error::Error;
use embedded_graphics::prelude::Size;
use kelapa_screens::Stage;
use kelapa_screens::kelapa_assets::Store;
use kelapa_screens::kelapa_core::{Affine2, Color, DrawList, Filter, IVec2, Rect, Vec2};
use kelapa_screens::kelapa_gui_registry::{Registry, Value};
use kelapa_screens::kelapa_layout as layout;
use kelapa_screens::kelapa_resolution::{Policy, Resolution};
use kelapa_screens::kelapa_source::{Diagnostic, MemoryFiles};
use kelapa_tilemap_collision::{CellRect, Character, SolidFn, TileSize};

pub const HERO: Color = Color::rgb(255, 207, 74);
const SKY: Color = Color::rgb(70, 140, 170);
const GROUND: Color = Color::rgb(107, 63, 42);
const STEP: f32 = 1.0 / 60.0;

/// How many solid tiles stand in each column.
const HEIGHTS: &[u8; 20] = b"11111122222233333333";
const ROWS: i32 = 15;

fn is_solid(cell: IVec2) -> bool {
    let height = HEIGHTS.get(cell.x as usize);
    height.is_none_or(|digit| cell.y >= ROWS - i32::from(digit - b'0'))
}

pub struct Game {
    pub hero: Character,
    velocity: Vec2,
    steps: u32,
    stage: Stage<MemoryFiles>,
    screens: Registry<Stage<MemoryFiles>>,
}

impl Game {
    pub fn new(display: Size) -> Result<Self, Box<dyn Error>> {
        // These stay in flash.
        let mut files = MemoryFiles::new();
        files.insert("screens.csv", b"name,file,transition\nhud,hud.json,none");
        files.insert("hud.json", include_bytes!("../assets/hud.json"));

        let mut list = DrawList::new();
        let font = crate::font::font(&mut list.textures)?;
        let store = Store::new(|path, _, _| Err(Diagnostic::new(path, "there is no decoder")));
        let mut stage = Stage::new(files, store, font);
        stage.list = list;
        stage.filter = Filter::Nearest;
        let size = Vec2::new(display.width as f32, display.height as f32);
        stage.view = Resolution::new(size, Policy::EXPAND).view(size);

        let mut screens = kelapa_screens::load("screens.csv", &mut stage)?;
        screens.open("hud", Value::NONE, &mut stage)?;
        Ok(Self {
            hero: Character::platformer(Rect::new(16.0, 204.0, 12.0, 20.0).into()),
            velocity: Vec2::ZERO,
            steps: 0,
            stage,
            screens,
        })
    }

    pub fn step(&mut self) -> Result<(), Box<dyn Error>> {
        let map = SolidFn::new(TileSize::new(16, 16)?, is_solid);
        let state = self.hero.state();
        self.velocity = Vec2::new(120.0, self.velocity.y + 900.0 * STEP);
        if state.is_grounded() && state.wall.is_some() {
            self.velocity.y = -240.0;
        }
        self.velocity = self.hero.step_at_velocity(&map, &[], self.velocity, STEP);
        self.steps += 1;

        let hud = kelapa_screens::ui(&mut self.screens, "hud").ok_or("the HUD is closed")?;
        hud.set_text(hud.tree.require("steps")?, &format!("{} steps", self.steps));
        let bar = hud.tree.require("bar")?;
        let width = layout::Size::units(self.hero.position().x * 200.0 / 320.0);
        hud.tree.layout_mut(bar).ok_or("the bar is gone")?.x.size = width;
        Ok(self.screens.update(STEP, &mut self.stage)?)
    }

    pub fn draw(&mut self) -> &mut DrawList {
        let list = &mut self.stage.list;
        list.fill_target(SKY);
        for cell in CellRect::from_size(20, ROWS as u32)
            .cells()
            .filter(|&cell| is_solid(cell))
        {
            let tile = Rect::at(cell.as_vec2() * 16.0, Vec2::splat(15.0));
            list.add_rect(tile, Affine2::IDENTITY, GROUND);
        }
        list.add_rect(self.hero.rect(), Affine2::IDENTITY, HERO);
        self.screens.draw(&mut self.stage);
        &mut self.stage.list
    }
}
