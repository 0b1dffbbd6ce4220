//! Card Quest, in a window or from its recorded play-through.

use card_quest::CardQuest;
use kelapa::UVec2;
use kelapa::app::{Error, Headless, Recording, Window, launch};

fn play_through(run: &mut Headless<CardQuest>) -> Result<(), Error> {
    run.replay(
        Recording::parse("tour.json", include_str!("../tour.json"))?,
        60,
    )?;
    println!("{}", run.game().status());
    Ok(())
}

fn main() -> std::process::ExitCode {
    launch(
        Window::new("Card Quest", UVec2::new(960, 540)),
        CardQuest::new,
        play_through,
    )
}
