//! Filling layers and adding tilesets.

use crate::{config, empty_map};
use kelapa_core::{IVec2, UVec2};
use kelapa_tilemap::{Area, EditError, Gid, TileLayer, Tileset};
use proptest::{collection::vec, prelude::*};
use std::collections::HashMap;

proptest! {
    #![proptest_config(config(100))]

    #[test]
    fn fills_equal_setting_each_cell(fills in vec((-20..0, -20..0, 0..=20u32, 0..=20u32, 0..3u32, any::<bool>()), 1..6)) {
        let extent = Area::at(IVec2::splat(-20), UVec2::splat(40));
        let mut tiles = TileLayer::new(extent);
        let mut plain = HashMap::new();
        for (x, y, width, height, seed, is_whole) in fills {
            let area = if is_whole { extent } else { Area::at(IVec2::new(x, y), UVec2::new(width, height)) };
            let gids: Vec<_> = (0..area.count() as u32).map(|at| Gid(at * seed % 3)).collect();
            tiles.fill(area, &gids).unwrap();
            plain.extend(area.cells().zip(gids));
        }
        for cell in extent.cells() {
            prop_assert_eq!(tiles.get(cell), plain.get(&cell).copied().unwrap_or_default());
        }
    }
}

#[test]
fn a_fill_that_does_not_fit_changes_nothing() {
    let extent = Area::at(IVec2::ZERO, UVec2::splat(2));
    let mut tiles = TileLayer::new(extent);
    let seen = tiles.revision().clone();
    let error = tiles.fill(extent, &[Gid(1); 3]).unwrap_err();
    assert_eq!(error.to_string(), "the area needs 4 whole gids, got 3");
    let outside = tiles.fill(Area::at(IVec2::ONE, UVec2::splat(2)), &[Gid(1); 4]);
    let cell = IVec2::splat(2);
    assert_eq!(outside, Err(EditError::Outside { cell, extent }));
    assert_eq!((tiles.count(), tiles.revision()), (0, &seen));
}

#[test]
fn a_fill_makes_followers_start_afresh() {
    let extent = Area::at(IVec2::ZERO, UVec2::ONE);
    let mut tiles = TileLayer::new(extent);
    tiles.set(IVec2::ZERO, Gid(1)).unwrap();
    let seen = tiles.revision().clone();
    tiles.fill(extent, &[Gid(2)]).unwrap();
    assert!(tiles.edits_since(&seen).is_none());
    tiles.set(IVec2::ZERO, Gid(3)).unwrap();
    assert!(tiles.edits_since(&seen).is_none());
}

#[test]
fn tilesets_may_be_added_in_any_order() {
    let mut map = empty_map();
    for (first_gid, name) in [(10, "late"), (1, "early")] {
        let name = name.into();
        map.add_tileset(
            first_gid,
            Tileset {
                name,
                ..Tileset::default()
            },
        );
    }
    let tile = map.tile(Gid(12)).unwrap();
    assert_eq!((&*map.tilesets[tile.tileset].name, tile.id), ("late", 2));
}

#[cfg(feature = "collision")]
#[test]
fn obstacles_stay_prepared_when_the_map_changes_its_size() {
    use kelapa_tilemap::kelapa_tilemap_collision::{FixedVec, Outside};
    use kelapa_tilemap::{Obstacles, Rule};

    let body = FixedVec::from_vec2([12.0, 30.0].into());
    let mut map = empty_map();
    let mut obstacles = Obstacles::new(&map, &[Rule::all()], Outside::Solid).unwrap();
    obstacles.prepare(body).unwrap();
    map.grid.size = UVec2::splat(200);
    obstacles.update(&map).unwrap();

    let mut fresh = Obstacles::new(&map, &[Rule::all()], Outside::Solid).unwrap();
    assert!(obstacles.grid().heap_bytes() > fresh.grid().heap_bytes());
    fresh.prepare(body).unwrap();
    assert_eq!(obstacles.grid().heap_bytes(), fresh.grid().heap_bytes());
}
