//! Card Quest, in a window or as a scripted run.

use card_quest::{CardQuest, tour};
use kelapa::UVec2;
use kelapa::app::{Window, launch};

fn main() -> std::process::ExitCode {
    launch(Window::new("Card Quest", UVec2::new(960, 540)), CardQuest::new, tour::play)
}
