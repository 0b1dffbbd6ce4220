//! The files round a map: worlds, and the classes of a project.
#![no_main]

use kelapa_tiled::{Classes, World};

libfuzzer_sys::fuzz_target!(|text: &str| {
    _ = Classes::read("project", text);
    if let Ok(mut world) = World::read("world", text) {
        world.add_matching(["x-1y2.tmx", "é99999999999-0"]);
    }
});
