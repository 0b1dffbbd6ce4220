//! What the player can do, and the keys, buttons and places on a touch screen that do it.

use kelapa::input::{Axis, Bindings, Controls, Source, TouchControl};
use kelapa::{Assets, Key, PadButton, Vec2, app::Error};
use serde::{Deserialize, Serialize};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Act {
    Left,
    Right,
    Up,
    Down,
    Jump,
    Throw,
    Pause,
}

pub(crate) const RUN: Axis<Act> = Axis::new(Act::Left, Act::Right);
const AIM: Axis<Act> = Axis::new(Act::Up, Act::Down);

pub(crate) fn new(assets: &Assets) -> Result<Controls<Act>, Error> {
    let pair = |key, button| [Source::Key(key), Source::Pad(button)];
    let bindings = Bindings::new()
        .with_steering(RUN, AIM)
        .with(Act::Jump, pair(Key::Space, PadButton::South))
        .with(Act::Throw, pair(Key::Char('x'), PadButton::West))
        .with(Act::Pause, pair(Key::Escape, PadButton::Start));
    let mut controls = Controls::new(bindings);
    controls.touch.filter = assets.filter;
    let stick = TouchControl::stick(RUN, AIM, Vec2::new(90.0, -80.0), 52.0);
    controls.touch.add(stick);
    for (act, icon, place) in [
        (Act::Jump, "arrow", Vec2::new(-64.0, -84.0)),
        (Act::Throw, "coconut_0", Vec2::new(-156.0, -56.0)),
    ] {
        let icon = assets.atlas.picture(assets.atlas.get(icon)?).cloned();
        let button = TouchControl::button(act, place, 38.0);
        controls.touch.add(TouchControl { icon, ..button });
    }
    Ok(controls)
}
