use kelapa_ldtk::kelapa_core::{Bitmap, Color, DrawList, Picture, UVec2};
use kelapa_ldtk::kelapa_source::{Diagnostic, MemoryFiles};
use kelapa_ldtk::{Camera, LayerId, Level, LevelId, Map, MapRenderer, Project, Sprite};
use kelapa_render_soft::SoftRenderer;
use proptest::{prelude::ProptestConfig, test_runner::RngSeed};
use serde_json::{Value, json};

pub(crate) fn config(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// An object with the entries of both.
pub(crate) fn with(mut base: Value, more: Value) -> Value {
    base.as_object_mut()
        .unwrap()
        .extend(more.as_object().unwrap().clone());
    base
}

/// A layer of the definition 1, with the tileset 9.
pub(crate) fn layer(kind: &str, [columns, rows, grid]: [u32; 3], more: Value) -> Value {
    let base = json!({"__identifier": kind, "__type": kind, "layerDefUid": 1, "__tilesetDefUid": 9,
        "__cWid": columns, "__cHei": rows, "__gridSize": grid});
    with(base, more)
}

/// One level. The tileset 9 has 4 x 2 tiles of 4 pixels, in `tiles.png`.
pub(crate) fn project([width, height]: [u32; 2], definitions: Value, layers: Value) -> Value {
    let tileset = json!({"uid": 9, "relPath": "tiles.png", "pxWid": 16, "pxHei": 8, "tileGridSize": 4,
        "enumTags": [{"enumValueId": "Solid", "tileIds": [1, 2]}, {"enumValueId": "Ramp", "tileIds": [2]}],
        "customData": [{"tileId": 1, "data": "hot"}], "cachedPixelData": {"opaqueTiles": "00000001"}});
    json!({"jsonVersion": "1.5.3", "defs": {"layers": definitions, "tilesets": [tileset]},
        "levels": [{"identifier": "Cave", "pxWid": width, "pxHei": height, "layerInstances": layers}]})
}

pub(crate) fn try_load(text: &str) -> Result<Level, Diagnostic> {
    Project::read("maps/a.ldtk", text)?.load(LevelId(0), &mut MemoryFiles::new())
}

pub(crate) fn load(project: &Value) -> Level {
    try_load(&project.to_string()).unwrap()
}

/// Every pixel of the tileset has a colour of its own.
pub(crate) fn texel(x: u32, y: u32) -> Color {
    Color::rgb(x as u8 * 16, y as u8 * 32, 200)
}

/// All that it takes to look at a map whose images are all the tileset's.
pub(crate) struct Stage {
    renderer: MapRenderer,
    list: DrawList,
    screen: SoftRenderer,
}

impl Stage {
    pub(crate) fn new(map: &Map) -> Self {
        let size = UVec2::new(16, 8);
        let pixels = (0..128).flat_map(|at| texel(at % 16, at / 16).to_array());
        let mut list = DrawList::new();
        let texture = list
            .textures
            .create(Bitmap::new(size, pixels.collect()).unwrap());
        let picture = Picture::whole(texture, size.as_vec2());
        Self {
            renderer: MapRenderer::new(map, map.images.iter().map(|_| Some(picture.clone()))),
            list,
            screen: SoftRenderer::new(),
        }
    }

    pub(crate) fn whole(&mut self, map: &Map) -> Bitmap {
        self.shoot(map, &Camera::whole(map), &[])
    }

    /// The sprites go among the first layer.
    pub(crate) fn shoot(&mut self, map: &Map, camera: &Camera, sprites: &[Sprite]) -> Bitmap {
        self.list.discard_commands();
        self.renderer
            .draw_with_sprites(map, camera, LayerId(0), sprites, &mut self.list);
        let mut target =
            Bitmap::filled(camera.viewport.max.as_uvec2(), Color::TRANSPARENT).unwrap();
        self.screen.render(&self.list, &mut target).unwrap();
        target
    }
}
