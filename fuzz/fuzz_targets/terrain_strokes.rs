//! Any strokes with any Wang set. None may change a cell beyond the brush's reach.
#![no_main]

use arbitrary::Arbitrary;
use kelapa_core::{Flip, IVec2, UVec2};
use kelapa_tiled::{Gid, Grid, Layer, Map, TerrainBrush, TileLayer, Tileset, WangColor, WangSet};

#[derive(Arbitrary, Debug)]
struct Input {
    tiles: Vec<([u8; 8], f32)>,
    flips: Vec<[bool; 3]>,
    prefers_unflipped: bool,
    seed: u64,
    strokes: Vec<(i8, i8, Tool)>,
}

#[derive(Arbitrary, Debug)]
enum Tool {
    Paint(u8),
    Join(u8),
    Erase,
    Set(u32),
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    let tiles = || (0..).zip(&input.tiles);
    let flips = input.flips.iter().take(7);
    let set = WangSet {
        colors: vec![WangColor::default(); 3],
        tiles: tiles()
            .map(|(id, (parts, _))| (id, parts.map(|part| part % 5)))
            .collect(),
        probabilities: tiles().map(|(id, &(_, odds))| (id, odds)).collect(),
        flips: flips
            .map(|&[diagonal, x, y]| Flip { diagonal, x, y })
            .collect(),
        prefers_unflipped: input.prefers_unflipped,
        ..WangSet::default()
    };
    let mut map = Map::new(Grid::orthogonal(UVec2::splat(24), UVec2::splat(8)));
    let wang_sets = vec![set];
    map.add_tileset(
        1,
        Tileset {
            wang_sets,
            ..Tileset::default()
        },
    );
    let layer = map.add_layer(Layer::new("ground", TileLayer::new(map.area())));
    let brush = TerrainBrush::new(&map, "", input.seed).expect("the set is there");
    let terrains = Vec::from_iter(brush.terrains());

    for (x, y, tool) in input.strokes {
        let cell = IVec2::new(x.into(), y.into()) % 26;
        let before = map.layers[0]
            .tiles()
            .expect("a tile layer")
            .revision()
            .clone();
        let outcome = match tool {
            Tool::Paint(number) => {
                brush.paint(&mut map, layer, cell, terrains[usize::from(number % 3)])
            }
            Tool::Join(number) => {
                brush.join(&mut map, layer, cell, terrains[usize::from(number % 3)])
            }
            Tool::Erase => brush.erase(&mut map, layer, cell),
            Tool::Set(gid) => map.set_cell(layer, cell, Gid(gid)).map(drop),
        };
        assert_eq!(outcome.is_ok(), map.area().contains(cell));
        let tiles = map.layers[0].tiles().expect("a tile layer");
        for edit in tiles.edits_since(&before).expect("few edits") {
            assert!((edit.cell - cell).abs().max_element() <= TerrainBrush::REACH);
        }
    }
});
