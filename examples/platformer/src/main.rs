//! Coconut Run, in a window or from its recorded play-through.

use kelapa::UVec2;
use kelapa::app::{Error, Headless, Recording, Window, launch};
use platformer::Platformer;

fn play_through(run: &mut Headless<Platformer>) -> Result<(), Error> {
    let tour = Recording::parse("tour.json", include_str!("../tour.json"))?;
    run.replay(tour, 60)?;
    println!("{}", run.game().status());
    Ok(())
}

fn main() -> std::process::ExitCode {
    let window = Window::new("Coconut Run", UVec2::new(1152, 648)).with_icon("icon.png");
    launch(window, Platformer::new, play_through)
}
