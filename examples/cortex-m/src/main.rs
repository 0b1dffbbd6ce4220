//! A layout screen and a walking character on a Cortex-M4F, within 256 KiB of RAM.
//!
//! `cargo run --release` runs it under QEMU, saves the last frame as `screen.ppm` and prints the
//! memory that it took.
#![no_std]
#![no_main]

extern crate alloc;

mod font;
mod game;
mod memory;
mod panel;
mod strips;

use alloc::boxed::Box;
use core::error::Error;
use embedded_graphics::prelude::*;
use game::Game;
use kelapa_tilemap_collision::Vec2;
use panel::Panel;
use strips::Strips;

const FRAMES: u32 = 30;
const STEPS_A_FRAME: u32 = 4;

#[cortex_m_rt::entry]
fn main() -> ! {
    memory::start_heap();
    play().expect("the game runs");
    memory::report();
    semihosting::process::exit(0)
}

fn play() -> Result<(), Box<dyn Error>> {
    let mut panel = Panel::new(c"screen.ppm")?;
    let mut strips = Strips::new(panel.size())?;
    let mut game = Game::new(panel.size())?;
    for _ in 0..FRAMES {
        for _ in 0..STEPS_A_FRAME {
            game.step()?;
        }
        strips.show(game.draw(), &mut panel)?;
    }

    // The hero has jumped onto the second step, and the display shows both it and the layout.
    assert_eq!(game.hero.position(), Vec2::new(232.0, 172.0));
    assert_eq!(
        panel.pixel(Point::new(238, 180))?,
        strips::rgb565(game::HERO.to_array())
    );
    assert_eq!(
        panel.pixel(Point::new(30, 37))?,
        strips::rgb565([0xde, 0x4e, 0x48, 255])
    );
    Ok(())
}
