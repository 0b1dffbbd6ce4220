//! Plays one game over collision, navigation, layout, `fsm` and `model`, and prints a hash for
//! each. `check` compares three targets.
#![cfg_attr(target_os = "none", no_std, no_main)]

extern crate alloc;

mod arena;
mod digest;
mod field;
mod hero;
mod hud;
mod replay;
mod score;
mod sparks;
mod trek;

#[cfg(target_os = "none")]
mod cortex_m;
#[cfg(target_arch = "wasm32")]
mod node;

use alloc::boxed::Box;

type Error = Box<dyn core::error::Error>;

const SEED: u32 = 1;

#[cfg(not(target_os = "none"))]
fn main() -> Result<(), Error> {
    let line = replay::play(SEED)?.to_string();
    cfg_select! {
        target_arch = "wasm32" => node::print_line(&line),
        _ => println!("{line}"),
    }
    Ok(())
}
