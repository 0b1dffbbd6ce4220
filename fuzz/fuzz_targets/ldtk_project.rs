//! LDtk projects, and all that a game does with their levels. Form feeds part the text into the
//! project and the files `1`, `2` and so on, which it may name.
#![no_main]

use kelapa_core::{Color, DrawList, IVec2, Picture, Rect, TextureId, UVec2, Vec2};
use kelapa_ldtk::{Area, Camera, Level, Limits, MapRenderer, Obstacles, Project, Rule};
use kelapa_source::MemoryFiles;

#[derive(serde::Deserialize)]
enum Thing {
    Door {
        #[serde(rename = "path")]
        _path: Vec<Option<IVec2>>,
        #[serde(rename = "glow")]
        _glow: Option<Color>,
        #[serde(rename = "keys")]
        _keys: u8,
    },
}

fn play(mut level: Level) {
    let map = &level.map;
    for object in map.objects() {
        _ = object.parse::<Thing>();
        let entity = level.entity_of(object).expect("each object is an entity");
        assert!(entity.iid.is_empty() || level.object(&entity.iid).is_some());
    }
    map.check_tiles("0");
    let picture = Picture::whole(TextureId::WHITE, Vec2::new(64.0, 48.0));
    let mut renderer = MapRenderer::new(map, map.images.iter().map(|_| Some(picture.clone())));
    let camera = Camera::new(Rect::new(0.0, 0.0, 200.0, 100.0));
    let rules = [
        Rule::all().with_tag("Solid").slope(0.0, 1.0).optional(),
        Rule::all(),
    ];
    let mut obstacles = Obstacles::sparse(map, &rules);
    for value in [1, 0, 2] {
        renderer.draw(&level.map, &camera, &mut DrawList::new());
        for layer in Vec::from_iter(level.int_grids()) {
            if level.paint(layer, IVec2::ONE, value).is_ok() {
                assert_eq!(level.value_at(layer, IVec2::ONE), value);
            }
        }
        if let Ok(obstacles) = &mut obstacles {
            _ = obstacles.update(&level.map);
        }
    }
    level.apply_rules(Area::at(IVec2::ZERO, UVec2::splat(8)));
    level.counts();
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let parts = text.split('\x0c').enumerate();
    let mut files: MemoryFiles = parts
        .map(|(index, text)| (index.to_string(), text))
        .collect();
    let limits = Limits {
        cells: 1 << 16,
        ..Limits::default()
    };
    let first = text.split('\x0c').next().unwrap_or(text);
    let Ok(project) = Project::read_with("0", first, limits) else {
        return;
    };
    for id in project.level_ids() {
        if let Ok(level) = project.load(id, &mut files) {
            play(level);
        }
    }
});
