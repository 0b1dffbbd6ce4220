//! All that a game does with a map that was read.

use kelapa_core::{DrawList, IVec2, Picture, Rect, TextureId, Vec2};
use kelapa_source::MemoryFiles;
use kelapa_tiled::{Camera, Gid, Limits, Map, MapRenderer, Obstacles, ReadOptions, Rule};

/// Form feeds part the text into the map and the files `1`, `2` and so on, which it may name.
pub fn check(text: &str) {
    let mut files: MemoryFiles = text
        .split('\x0c')
        .enumerate()
        .map(|(index, text)| (index.to_string(), text))
        .collect();
    let options = ReadOptions {
        limits: Limits {
            cells: 1 << 16,
            ..Limits::default()
        },
        ..ReadOptions::default()
    };
    let mut map = match Map::read_with(
        "0",
        text.split('\x0c').next().unwrap_or(text),
        &mut files,
        &options,
    ) {
        Ok(map) => map,
        Err(error) => return assert!(!error.message().is_empty()),
    };
    let cells = map
        .layers
        .iter()
        .filter_map(|layer| layer.tiles())
        .map(|tiles| tiles.iter().count());
    assert_eq!(map.counts().nonempty_cells, cells.sum::<usize>());

    let picture = Picture::whole(TextureId::WHITE, Vec2::new(64.0, 48.0));
    let mut renderer = MapRenderer::new(&map, map.images.iter().map(|_| Some(picture.clone())));
    renderer.marks_shapes = true;
    renderer.time = 0.3;
    let camera = Camera {
        bounds: Some(map.bounds()),
        ..Camera::new(Rect::new(0.0, 0.0, 200.0, 100.0))
    };
    let mut obstacles = Obstacles::sparse(&map, &[Rule::all()]);
    for gid in [Gid(0xa000_0002), Gid::EMPTY] {
        renderer.draw(&map, &camera, &mut DrawList::new());
        for layer in map.layer_ids() {
            _ = map.set_cell(layer, IVec2::ZERO, gid);
        }
        if let Ok(obstacles) = &mut obstacles {
            _ = obstacles.update(&map);
        }
    }
}
