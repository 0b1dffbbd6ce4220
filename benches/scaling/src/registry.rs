//! The registry, with screens that do nothing.

use crate::inputs::FRAME;
use crate::{Row, time};
use kelapa::gui_registry::{Entry, Registry, Screen, Table, Value};
use kelapa::{InputEvent, Phase, Vec2};
use std::time::Duration;

struct Blank;

impl Screen<()> for Blank {}

/// Screens on seven layers, and their names.
fn screens(count: usize) -> (Registry<()>, Vec<String>) {
    let names: Vec<_> = (0..count).map(|at| format!("s{at}")).collect();
    let entries = names.iter().zip((0..7).cycle()).map(|(name, layer)| Entry {
        layer,
        ..Entry::new(name, "")
    });
    (
        Registry::new(Table::new(entries).unwrap(), |_, ()| Ok(Box::new(Blank))),
        names,
    )
}

fn open_all(screens: &mut Registry<()>, names: &[String]) {
    names
        .iter()
        .for_each(|name| _ = screens.open(name, Value::NONE, &mut ()).unwrap());
}

fn enqueue_all(screens: &mut Registry<()>, names: &[String]) {
    names.iter().for_each(|name| {
        screens
            .request(&mut (), |requests| requests.enqueue(name, Value::NONE))
            .unwrap()
    });
}

fn frames(mut screens: Registry<()>) -> Duration {
    time(|| {
        for _ in 0..100 {
            let _ = screens
                .input(InputEvent::mouse(Phase::Move, Vec2::ONE), &mut ())
                .unwrap();
            screens.update(FRAME, &mut ()).unwrap();
            screens.draw(&mut ());
        }
    })
}

pub(crate) const ROWS: &[Row] = &[
    ("open and close each in turn, screens", 1000, |count| {
        let (mut screens, names) = screens(count);
        time(|| {
            for name in &names {
                screens.open(name, Value::NONE, &mut ()).unwrap();
                screens.close(name, &mut ()).unwrap();
            }
        })
    }),
    ("open all, then close all, screens", 1000, |count| {
        let (mut screens, names) = screens(count);
        time(|| {
            open_all(&mut screens, &names);
            names
                .iter()
                .for_each(|name| screens.close(name, &mut ()).unwrap());
        })
    }),
    ("enqueue popups", 1000, |count| {
        let (mut screens, names) = screens(count);
        time(|| enqueue_all(&mut screens, &names))
    }),
    ("100 frames, closed screens", 1000, |count| {
        frames(screens(count).0)
    }),
    ("100 frames, open screens", 100, |count| {
        let (mut screens, names) = screens(count);
        open_all(&mut screens, &names);
        frames(screens)
    }),
    ("100 frames, waiting popups", 1000, |count| {
        let (mut screens, names) = screens(count);
        enqueue_all(&mut screens, &names);
        frames(screens)
    }),
];
