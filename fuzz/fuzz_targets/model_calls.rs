//! Any tracking, subscribing, writing and replacing of models, from outside and from within
//! listeners.
#![no_main]

use arbitrary::Arbitrary;
use kelapa_model::{Listeners, Model, Subscription, Tracked, model};

model! {
    #[model(events = u8, queue = 3)]
    struct Cell { value: u8, is_odd: bool = |&value| value % 2 == 1 }
}

#[derive(Arbitrary, Clone, Copy, Debug)]
enum Write {
    Set(u8, u8),
    Emit(u8),
    Replace(u8, bool),
    Swap(u8, u8),
}

#[derive(Arbitrary, Clone, Copy, Debug)]
enum Step {
    Write(Write),
    Track(u8),
    Untrack(u8),
    /// The listener makes this write, and asks for the next planted step.
    On {
        handle: u8,
        hears_events: bool,
        write: Write,
        is_once: bool,
    },
    Off(u8),
}

#[derive(Arbitrary, Debug)]
enum Call {
    Now(Step),
    Plant(Step),
    Flush,
}

#[derive(Default)]
struct World {
    cells: [Option<Cell>; 4],
    handles: Vec<(usize, Tracked<Cell>)>,
    subscriptions: Vec<Subscription>,
    planted: Vec<Step>,
}

fn place(choice: u8) -> usize {
    usize::from(choice % 4)
}

fn take<T>(from: &mut Vec<T>, choice: u8) -> Option<T> {
    usize::from(choice)
        .checked_rem(from.len())
        .map(|at| from.remove(at))
}

fn apply(write: Write, cells: &mut [Option<Cell>; 4]) {
    match write {
        Write::Set(at, step) => {
            if let Some(cell) = &mut cells[place(at)] {
                cell.set_value(cell.value().wrapping_add(step));
            }
        }
        Write::Emit(at) => {
            if let Some(cell) = &mut cells[place(at)] {
                // A full queue may refuse it.
                let _ = cell.emit(at);
            }
        }
        Write::Replace(at, is_present) => cells[place(at)] = is_present.then(Cell::new),
        Write::Swap(one, other) => cells.swap(place(one), place(other)),
    }
}

fn run(step: Step, listeners: &mut Listeners<World>, world: &mut World) {
    match step {
        Step::Write(write) => apply(write, &mut world.cells),
        Step::Track(at) => {
            let handle =
                listeners.track_optional(world, move |world| world.cells[place(at)].as_mut());
            world.handles.push((place(at), handle));
        }
        Step::Untrack(choice) => {
            if let Some((_, handle)) = take(&mut world.handles, choice) {
                listeners.untrack(handle);
            }
        }
        Step::On {
            handle,
            hears_events,
            write,
            is_once,
        } => {
            let Some(&(_, handle)) = world.handles.get(usize::from(handle % 8)) else {
                return;
            };
            let hear = move |world: &mut World, requests: &mut kelapa_model::Requests<World>| {
                apply(write, &mut world.cells);
                if let Some(step) = world.planted.pop() {
                    requests.defer(move |listeners, world| run(step, listeners, world));
                }
                if is_once {
                    requests.off_self();
                }
            };
            world.subscriptions.push(if hears_events {
                listeners.on_event(handle, move |world, _, requests| hear(world, requests))
            } else {
                listeners.on(handle, Cell::VALUE, move |world, _, requests| {
                    hear(world, requests)
                })
            });
        }
        Step::Off(choice) => {
            if let Some(ended) = take(&mut world.subscriptions, choice) {
                listeners.off(ended);
            }
        }
    }
}

libfuzzer_sys::fuzz_target!(|calls: Vec<Call>| {
    let world = &mut World::default();
    let mut listeners = Listeners::new();
    listeners.event_limit = 20;
    for call in calls.into_iter().take(200) {
        match call {
            Call::Now(step) => run(step, &mut listeners, world),
            Call::Plant(step) => world.planted.push(step),
            Call::Flush if listeners.flush(world).is_ok() => {
                for &(at, _) in &world.handles {
                    let Some(cell) = &mut world.cells[at] else {
                        continue;
                    };
                    assert!(cell.take_changes().is_empty() && cell.next_event().is_none());
                }
            }
            Call::Flush => {}
        }
    }
    for (_, handle) in world.handles.drain(..) {
        listeners.untrack(handle);
    }
    assert_eq!(format!("{listeners:?}"), "Listeners { models: 0, len: 0 }");
});
