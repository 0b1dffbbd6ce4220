use crate::probe::*;
use kelapa_core::{InputEvent, Phase, Vec2};
use kelapa_gui_registry::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const NAMES: [&str; 9] = [
    "hud",
    "bag",
    "map",
    "ask",
    "shop",
    "toast",
    "lock",
    "unbindable",
    "missing",
];
const HOOKS: [&str; 8] = [
    "enter", "raise", "cover", "reveal", "update", "exit", "Down", "Cancel",
];

fn ask(requests: &mut Requests, kind: usize, name: &str) {
    match kind % 7 {
        0 => requests.enqueue(name, Value::NONE),
        1 => requests.close_named(name),
        2 => requests.delete(name),
        3 => requests.back(),
        _ => _ = requests.open(name, Value::NONE),
    }
}

fn hooks_of<'a>(world: &'a World, name: &'a str) -> impl Iterator<Item = &'a str> {
    world
        .log
        .iter()
        .filter_map(move |line| line.strip_prefix(name)?.strip_prefix(' '))
}

/// Follows one screen's hooks through the documented order, and gives where they end.
fn replay<'a>(hooks: impl Iterator<Item = &'a str>) -> Result<&'static str, String> {
    let (mut stage, mut presses) = ("unloaded", 0);
    for hook in hooks {
        stage = match (stage, hook.split(' ').next().unwrap_or_default()) {
            ("unloaded", "load") => "loaded",
            ("loaded", "bind") | ("open" | "covered", "exit") if presses == 0 => "bound",
            ("bound", "enter") | ("covered", "reveal") => "open",
            ("open", "cover") if presses == 0 => "covered",
            ("bound", "unbind") => "loaded",
            ("loaded", "unload") => "unloaded",
            ("open", "Down") => {
                presses += 1;
                stage
            }
            ("open", "Up" | "Cancel") if presses > 0 => {
                presses -= 1;
                stage
            }
            ("open", "Move") if presses > 0 => stage,
            ("open" | "covered", "update" | "raise" | "result")
            | ("open" | "covered" | "bound", "draw" | "blur") => stage,
            _ => return Err(format!("{hook} while {stage}")),
        };
    }
    Ok(stage)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_calls_keep_each_screens_hooks_in_order(steps in prop::collection::vec((0..8usize, 0..56usize, 0..9usize, 0..9usize), 0..80)) {
        let (mut screens, mut world) = opened(&[]);
        for (step, kind, name, other) in steps {
            let touch = InputEvent::touch(name as u64 % 2, [Phase::Down, Phase::Move, Phase::Up][kind % 3], Vec2::X * 20.0 * other as f32);
            match step {
                0 => world.on(&format!("{} {}", NAMES[name], HOOKS[kind % 8]), move |scope| ask(scope, kind, NAMES[other])),
                1 => _ = screens.update(kind as f32 / 50.0, &mut world),
                2 | 3 => _ = screens.input(touch, &mut world),
                4 => world.pending = NAMES[..kind % 4].to_vec(),
                _ => _ = screens.request(&mut world, |requests| ask(requests, kind, NAMES[name])),
            }
            screens.draw(&mut world);
            let layers: Vec<_> = screens.open_names().map(|name| screens.table().get(name).unwrap().layer).collect();
            prop_assert!(layers.is_sorted());
            let mut is_covered = false;
            for name in screens.open_names().rev() {
                prop_assert_eq!(replay(hooks_of(&world, name)), Ok(if is_covered { "covered" } else { "open" }), "{}", name);
                is_covered |= screens.table().get(name).unwrap().modal;
            }
        }
        screens.delete_all(&mut world);
        for name in NAMES {
            prop_assert_eq!(replay(hooks_of(&world, name)), Ok("unloaded"), "{}", name);
        }
    }
}
