//! Run with `--headless --shots DIR` to play a scripted tour with no display.

use kelapa::UVec2;
use kelapa::app::{Window, launch};
use platformer::{Platformer, tour};

fn main() -> std::process::ExitCode {
    launch(
        Window::new("Platformer", UVec2::new(1280, 704)),
        Platformer::new,
        tour,
    )
}
