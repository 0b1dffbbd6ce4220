//! `.world` files.

use kelapa_core::Rect;
use kelapa_tiled::World;

#[test]
fn a_world_lists_maps_and_picks_more_by_pattern() {
    let text = r#"{"type":"world","maps":[{"fileName":"../town.tmx","x":-64,"y":0,"width":64,"height":32}],
        "patterns":[{"regexp":"ow-x(-?\\d+)-y0*(\\d+)\\.tmx","multiplierX":100,"multiplierY":50,"offsetX":5}]}"#;
    let mut world = World::read("maps/all.world", text).unwrap();
    world.add_matching(["ow-x-2-y010.tmx", "notes.txt"]);
    let maps: Vec<_> = world
        .maps
        .iter()
        .map(|map| (&*map.path, map.bounds))
        .collect();
    assert_eq!(
        maps,
        [
            ("town.tmx", Rect::new(-64.0, 0.0, 64.0, 32.0)),
            (
                "maps/ow-x-2-y010.tmx",
                Rect::new(-195.0, 500.0, 100.0, 50.0)
            )
        ]
    );
    assert_eq!(world.maps_in(Rect::new(-10.0, 0.0, 50.0, 50.0)).count(), 1);
}

#[test]
fn a_pattern_needs_two_groups_and_a_small_size() {
    for pattern in ["(a)", "(a)(b", "((a{999}){999})"] {
        let error = World::read(
            "w",
            &format!(r#"{{"patterns":[{{"regexp":"{pattern}"}}]}}"#),
        )
        .unwrap_err();
        assert!(
            error.to_string().starts_with("w:1:16: `regexp` is"),
            "{error}"
        );
    }
}
