//! Files that come a round after they are asked for, as they do in a browser.

use crate::support::{layer, tmx};
use kelapa_source::{Diagnostic, Files, MemoryFiles};
use kelapa_tiled::{Map, Shape};
use std::collections::BTreeSet;

#[derive(Default)]
struct LateFiles {
    files: MemoryFiles,
    arrived: BTreeSet<String>,
    asked: BTreeSet<String>,
}

impl Files for LateFiles {
    fn bytes(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        if self.arrived.contains(path) {
            return self.files.bytes(path);
        }
        self.asked.insert(path.into());
        Err(Diagnostic::pending(path))
    }
}

impl LateFiles {
    /// Adds 20 files. `#` in the path and the text stands for the number of each.
    fn add_twenty(&mut self, path: &str, text: &str) {
        for number in 1..=20 {
            let numbered = |pattern: &str| pattern.replace('#', &number.to_string());
            self.files
                .insert(&numbered(path), numbered(text).into_bytes());
        }
    }

    /// Reads until nothing is pending, and gives the result with how many files each round asked
    /// for.
    fn rounds<T>(&mut self, read: impl Fn(&mut Self) -> Result<T, Diagnostic>) -> (T, Vec<usize>) {
        let mut rounds = Vec::new();
        loop {
            match read(self) {
                Ok(result) => return (result, rounds),
                Err(error) => assert!(error.is_pending() && !self.asked.is_empty(), "{error}"),
            }
            rounds.push(self.asked.len());
            self.arrived.append(&mut self.asked);
        }
    }
}

fn twenty(pattern: &str) -> String {
    (1..=20)
        .map(|number| pattern.replace('#', &number.to_string()))
        .collect()
}

const TILESET: &str = r##"<tileset name="t#"/>"##;

#[test]
fn twenty_tilesets_are_asked_for_in_one_round() {
    let mut files = LateFiles::default();
    files.add_twenty("#.tsx", TILESET);
    let content = twenty(r##"<tileset firstgid="#" source="#.tsx"/>"##) + &layer("", "20");
    let text = tmx([1, 1, 8], "", &content);
    let (map, rounds) = files.rounds(|files| Map::read("m", &text, files));
    assert_eq!(rounds, [20]);
    assert_eq!(map.tilesets[19].name, "t20");
    assert_eq!(map.counts().nonempty_cells, 1);
    assert!(map.warnings.is_empty());
}

#[test]
fn each_level_of_files_that_name_files_takes_one_round() {
    let mut files = LateFiles::default();
    files.add_twenty("own#.tsx", TILESET);
    files.add_twenty(
        "#.tx",
        r##"<template><tileset firstgid="1" source="#.tsx"/><object gid="1"/></template>"##,
    );
    files.add_twenty("#.tsx", r#"<tileset><tile id="0"><objectgroup><object template="shape#.tx"/></objectgroup></tile></tileset>"#);
    files.add_twenty(
        "shape#.tx",
        r##"<template><object name="shape#"/></template>"##,
    );
    let content = twenty(
        r##"<tileset firstgid="#" source="own#.tsx"/><group><objectgroup><object template="#.tx"/></objectgroup></group>"##,
    );
    let text = tmx([1, 1, 8], "", &content);
    let (map, rounds) = files.rounds(|files| Map::read("m", &text, files));
    assert_eq!(rounds, [40, 20, 20]);
    let Shape::Tile(tile) = map.objects().last().unwrap().shape else {
        panic!("the last object is not a tile")
    };
    assert_eq!(map.tile_data(tile).unwrap().shapes[0].name, "shape20");
}

#[test]
fn a_fault_is_reported_without_waiting_for_other_files() {
    let content = r#"<tileset source="late.tsx"/><tileset margin="wide"/>"#;
    let error =
        Map::read("m", &tmx([1, 1, 8], "", content), &mut LateFiles::default()).unwrap_err();
    assert!(error.message().contains("`margin` is `wide`"), "{error}");
}

#[cfg(feature = "world")]
#[test]
fn the_maps_of_a_world_are_asked_for_together_and_so_are_their_tilesets() {
    use kelapa_tiled::{ReadOptions, World, WorldMap};

    let mut files = LateFiles::default();
    files.add_twenty("#.tsx", TILESET);
    files.add_twenty(
        "#.tmx",
        &tmx([1, 1, 8], "", r##"<tileset source="#.tsx"/>"##),
    );
    let listed = twenty(r##"{"fileName":"#.tmx"},"##);
    let text = format!(r#"{{"maps":[{}]}}"#, listed.trim_end_matches(','));
    let world = World::read("w", &text).unwrap();
    let options = ReadOptions::default();
    let (maps, rounds) = files.rounds(|files| WorldMap::load_all(&world.maps, files, &options));
    assert_eq!(rounds, [20, 20]);
    assert_eq!(maps[19].tilesets[0].name, "t20");
}
