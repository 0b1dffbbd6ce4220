//! Painting with Wang sets.

use crate::support::{config, layer, read, tileset};
use kelapa_core::{IVec2, Vec2};
use kelapa_source::{Diagnostic, Files};
use kelapa_tiled::{Gid, LayerId, Map, TerrainBrush};
use proptest::prelude::*;
use std::collections::BTreeMap;

const GROUND: LayerId = LayerId(0);
type Parts = [u8; 8];

/// A map of 12 x 12 cells that are all `fill`, with a set `S` of the terrains `A`, `B` and `C`.
fn map_of(tiles: &[Parts], extra: &str, attributes: &str, fill: &str) -> Map {
    let tile = |(id, parts): (usize, &Parts)| {
        format!(
            r#"<wangtile tileid="{id}" wangid="{}"/>"#,
            parts.map(|part| part.to_string()).join(",")
        )
    };
    let tiles: String = tiles.iter().enumerate().map(tile).collect();
    let colors = r#"<wangcolor name="A"/><wangcolor name="B"/><wangcolor name="C"/>"#;
    let set = format!(r#"{extra}<wangsets><wangset name="S">{colors}{tiles}</wangset></wangsets>"#);
    read(
        [12, 12, 8],
        attributes,
        &(tileset([8, 8], &set) + &layer("", &[fill; 144].join(","))),
    )
}

/// Every arrangement of two terrains at these places.
fn all(places: &[usize], terrains: [u8; 2]) -> Vec<Parts> {
    let arrangement = |bits: usize| {
        let mut parts = [0; 8];
        for (bit, &place) in places.iter().enumerate() {
            parts[place] = terrains[bits >> bit & 1];
        }
        parts
    };
    (0..1 << places.len()).map(arrangement).collect()
}

/// The 47 tiles in which a corner has the terrain only if both of its edges do.
fn blob() -> Vec<Parts> {
    let is_held = |parts: &Parts, corner: usize| {
        parts[corner] <= parts[corner - 1].min(parts[(corner + 1) % 8])
    };
    let mut tiles = all(&[0, 1, 2, 3, 4, 5, 6, 7], [0, 1]);
    tiles.retain(|parts| [1, 3, 5, 7].iter().all(|&corner| is_held(parts, corner)));
    tiles
}

fn parts_at(map: &Map, cell: IVec2) -> Parts {
    let Some(tile) = map.tile_at(GROUND, cell) else {
        return [0; 8];
    };
    map.tilesets[tile.tileset].wang_sets[0].tiles[&tile.id]
}

/// How many edges and corners are shown as two terrains. It goes by where they are drawn.
fn misfits(map: &Map) -> usize {
    let ways = [
        (0, -1),
        (1, -1),
        (1, 0),
        (1, 1),
        (0, 1),
        (-1, 1),
        (-1, 0),
        (-1, -1),
    ];
    let size = map.grid.cell_size.as_vec2();
    let mut shown = BTreeMap::new();
    let mut count = 0;
    for cell in map.area().cells() {
        let flip = map
            .tile_at(GROUND, cell)
            .unwrap_or_default()
            .flip
            .transform(Vec2::splat(2.0));
        for (terrain, way) in parts_at(map, cell).into_iter().zip(ways) {
            let mut way = flip.transform_vector2(IVec2::from(way).as_vec2());
            if map.grid.orientation.name() != "orthogonal" {
                way = Vec2::new(way.x - way.y, way.x + way.y) / 2.0;
            }
            let point = (map.grid.cell_center(cell) + way * size / 2.0)
                .round()
                .as_ivec2();
            count += usize::from(*shown.entry(point.to_array()).or_insert(terrain) != terrain);
        }
    }
    count
}

proptest! {
    #![proptest_config(config(64))]

    #[test]
    fn every_edge_and_corner_fits_after_any_strokes(
        kind in 0..6,
        attributes in prop::sample::select(vec![
            "", r#"orientation="isometric""#, r#"orientation="staggered""#,
            r#"orientation="staggered" staggeraxis="x" staggerindex="even""#,
        ]),
        strokes in prop::collection::vec((0..12, 0..12, 0..3usize, 0..3), 1..25),
    ) {
        let corners = [1, 3, 5, 7];
        let turned = vec![[0, 1, 0, 1, 0, 1, 0, 1], [0, 1, 0, 0, 0, 0, 0, 0], [0, 1, 0, 1, 0, 0, 0, 0], [0, 1, 0, 0, 0, 1, 0, 0], [0, 1, 0, 1, 0, 1, 0, 0]];
        let (tiles, extra, terrains, fill) = match kind {
            0 => (all(&corners, [0, 1]), "", 1, "0"),
            1 => (all(&[0, 2, 4, 6], [0, 1]), "", 1, "0"),
            2 => (blob(), "", 1, "0"),
            3 => (turned, r#"<transformations rotate="1"/>"#, 1, "0"),
            4 => (all(&[0, 1, 2, 3, 4, 5, 6, 7], [1, 2]), "", 2, "1"),
            // A and C meet only through B.
            _ => ([all(&corners, [1, 2]), all(&corners, [2, 3])].concat(), "", 3, "1"),
        };
        let mut map = map_of(&tiles, extra, attributes, fill);
        let brush = TerrainBrush::new(&map, "S", 1).unwrap();
        for (x, y, number, tool) in strokes {
            let cell = IVec2::new(x, y);
            let terrain = brush.terrains().nth(number % terrains).unwrap();
            match tool {
                0 if fill == "0" => {
                    brush.erase(&mut map, GROUND, cell).unwrap();
                    prop_assert_eq!(map.tile_at(GROUND, cell), None);
                }
                1 if terrains < 3 => brush.join(&mut map, GROUND, cell, terrain).unwrap(),
                _ => {
                    brush.paint(&mut map, GROUND, cell, terrain).unwrap();
                    let wanted = (number % terrains) as u8 + 1;
                    let parts = parts_at(&map, cell);
                    prop_assert!(parts.contains(&wanted) && parts.iter().all(|&part| part == wanted || part == 0));
                }
            }
            prop_assert_eq!(misfits(&map), 0);
        }
    }
}

#[test]
fn a_road_grows_by_one_cell_and_a_hole_needs_no_border() {
    let mut map = map_of(&all(&[0, 2, 4, 6], [0, 1]), "", "", "0");
    let brush = TerrainBrush::new(&map, "S", 1).unwrap();
    let road = brush.terrain("A").unwrap();
    brush
        .paint(&mut map, GROUND, IVec2::new(3, 3), road)
        .unwrap();
    brush
        .join(&mut map, GROUND, IVec2::new(5, 3), road)
        .unwrap();
    assert_eq!(map.counts().nonempty_cells, 6);
    assert_eq!(parts_at(&map, IVec2::new(4, 3)), [0, 0, 1, 0, 0, 0, 1, 0]);

    // This set has no tile for the edge of nothing, none of C, and not the gid 99.
    let mut map = map_of(&all(&[1, 3, 5, 7], [2, 1]), "", "", "1");
    let brush = TerrainBrush::new(&map, "S", 1).unwrap();
    map.set_cell(GROUND, IVec2::new(9, 8), Gid(99)).unwrap();
    let before = map.layers[0].tiles().unwrap().revision().clone();
    brush.erase(&mut map, GROUND, IVec2::new(3, 3)).unwrap();
    brush
        .paint(
            &mut map,
            GROUND,
            IVec2::new(0, 9),
            brush.terrain("C").unwrap(),
        )
        .unwrap();
    brush
        .paint(
            &mut map,
            GROUND,
            IVec2::new(8, 8),
            brush.terrain("A").unwrap(),
        )
        .unwrap();
    assert_eq!(
        map.layers[0]
            .tiles()
            .unwrap()
            .edits_since(&before)
            .unwrap()
            .count(),
        1 + 8
    );

    assert!(brush.erase(&mut map, GROUND, IVec2::MAX).is_err());
    assert_eq!(brush.terrain("a").unwrap_err().nearest.names()[0], "A");
    assert!(TerrainBrush::new(&map, "T", 1).is_err());
}

#[test]
fn the_seed_and_the_probabilities_choose_among_equal_tiles() {
    let painted = |seed: u64| {
        let odds = r#"<tile id="0" probability="0"/><tile id="1" probability="0.2"/>"#;
        let mut map = map_of(&[[1; 8]; 3], odds, "", "0");
        let brush = TerrainBrush::new(&map, "S", seed).unwrap();
        for cell in map.area().cells() {
            brush
                .paint(&mut map, GROUND, cell, brush.terrain("A").unwrap())
                .unwrap();
        }
        Vec::from_iter(map.layers[0].tiles().unwrap().iter().map(|(_, gid)| gid.0))
    };
    assert_eq!(painted(1), painted(1));
    assert_ne!(painted(1), painted(2));
    let count = |gid: u32| painted(1).iter().filter(|&&found| found == gid).count();
    assert_eq!(count(1), 0);
    assert!((12..40).contains(&count(2)), "{}", count(2));
}

#[test]
#[ignore = "needs the corpus: set KELAPA_CORPUS"]
fn tileds_own_examples_stay_whole() {
    struct Disk;
    impl Files for Disk {
        fn bytes(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
            std::fs::read(path).map_err(|_| Diagnostic::not_found(path))
        }
    }
    for name in [
        "desert",
        "isometric_grass_and_water",
        "isometric_staggered_grass_and_water",
    ] {
        let file = format!(
            "{}/maps/mapeditor__tiled/examples/{name}.tmx",
            std::env::var("KELAPA_CORPUS").unwrap()
        );
        let mut map = Map::read(&file, &Disk.text(&file).unwrap(), &mut Disk).unwrap();
        let brush = TerrainBrush::new(&map, &map.tilesets[0].wang_sets[0].name, 1).unwrap();
        let terrains = Vec::from_iter(brush.terrains());
        for cell in map.area().cells() {
            brush.paint(&mut map, GROUND, cell, terrains[0]).unwrap();
        }
        for step in 0..60 {
            let cell = map.area().min + IVec2::new(step * 7 % 20, step * 11 % 23);
            brush
                .paint(
                    &mut map,
                    GROUND,
                    cell,
                    terrains[step as usize % terrains.len()],
                )
                .unwrap();
            assert_eq!(misfits(&map), 0, "{name}, step {step}");
        }
    }
}

#[test]
fn misfits_that_were_there_before_are_left_alone() {
    // Each tile has B only at its top right corner, so none fits its neighbours.
    let mut map = map_of(&all(&[1, 3, 5, 7], [1, 2]), "", "", "2");
    let brush = TerrainBrush::new(&map, "S", 1).unwrap();
    let before = map.layers[0].tiles().unwrap().revision().clone();
    brush
        .paint(
            &mut map,
            GROUND,
            IVec2::splat(6),
            brush.terrain("B").unwrap(),
        )
        .unwrap();
    let edits = map.layers[0].tiles().unwrap().edits_since(&before).unwrap();
    assert_eq!(
        edits.map(|edit| (edit.cell - 6).abs().max_element()).max(),
        Some(1)
    );
}
