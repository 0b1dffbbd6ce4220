//! Any input on screens with the ready host and the ready menus, while the window changes its size
//! and layouts are read again. No call fails, and no screen is left once all are deleted.
#![no_main]

#[path = "interface/game.rs"]
mod game;
mod interface;

use arbitrary::Arbitrary;
use game::{Menus, SCREENS};
use interface::{Gesture, pick};
use kelapa::app::Error;
use kelapa::{UVec2, gui_registry::Value};

#[derive(Arbitrary, Debug)]
enum Step {
    Player(Gesture),
    Open(u8),
    Close(u8),
    Delete(u8),
    Update(f32),
    Frame,
    Resize([u16; 2]),
    Reload,
}

fn play(steps: Vec<Step>) -> Result<(), Error> {
    let mut run = game::start()?;
    for step in steps.into_iter().take(100) {
        let Menus { world, screens, .. } = run.game();
        match step {
            Step::Player(gesture) => {
                for event in gesture.events() {
                    run.input(event)?;
                }
            }
            Step::Open(name) => _ = screens.open(pick(&SCREENS, name), Value::new("Hi"), world)?,
            Step::Close(name) => screens.close(pick(&SCREENS, name), world)?,
            Step::Delete(name) => screens.delete(pick(&SCREENS, name), world)?,
            Step::Update(dt) => screens.update(dt, world)?,
            Step::Frame => _ = run.advance(0.02)?,
            Step::Resize(size) => run.resize(UVec2::from(size.map(u32::from))),
            Step::Reload => world.assets.loading().reload("controls.json")?,
        }
        let Menus { world, screens, .. } = run.game();
        screens.draw(world);
        world.assets.list.clear();
    }
    let Menus { world, screens, .. } = run.game();
    screens.delete_all(world);
    assert_eq!(screens.open_names().next(), None);
    Ok(())
}

libfuzzer_sys::fuzz_target!(|steps: Vec<Step>| play(steps).unwrap());
