//! LDtk levels.

use crate::inputs::{joined, scatter};
use crate::{Row, time};
use kelapa::ldtk::{Area, Camera, LayerId, Level, LevelId, MapRenderer, Obstacles, Project, Rule};
use kelapa::source::MemoryFiles;
use kelapa::tilemap_collision::Outside;
use kelapa::{DrawList, IVec2, Picture, TextureId, Vec2};

/// An IntGrid with a tile in each cell, 32 rules, and an entity for every hundred cells.
fn project(cells: usize) -> String {
    let side = cells.isqrt();
    let pixels = side * 16;
    let values = joined(side * side, ",", |at| scatter(at, 2).to_string());
    let tiles = joined(side * side, ",", |at| {
        let [x, y] = [at % side * 16, at / side * 16];
        format!(r#"{{"px":[{x},{y}],"src":[0,0],"f":0,"t":0,"d":[0,{at}],"a":1}}"#)
    });
    let rules = joined(32, ",", |uid| {
        let pattern = joined(9, ",", |at| {
            (scatter(uid * 9 + at, 3) as i32 - 1).to_string()
        });
        format!(r#"{{"uid":{uid},"size":3,"pattern":[{pattern}],"tileRectsIds":[[1],[2]]}}"#)
    });
    let entities = joined(cells / 100, ",", |at| {
        let field = r#"{"__identifier":"gold","__type":"Int","__value":5}"#;
        format!(r#"{{"__identifier":"Chest","iid":"{at}","px":[0,0],"fieldInstances":[{field}]}}"#)
    });
    let grid = format!(r#""layerDefUid":1,"__cWid":{side},"__cHei":{side},"__gridSize":16"#);
    format!(
        r#"{{"defs":{{"layers":[{{"uid":1,"autoRuleGroups":[{{"rules":[{rules}]}}]}}],
        "tilesets":[{{"uid":2,"relPath":"a.png","pxWid":64,"pxHei":64,"tileGridSize":16}}]}},
        "levels":[{{"identifier":"A","pxWid":{pixels},"pxHei":{pixels},"layerInstances":[
        {{"__identifier":"Things","__type":"Entities",{grid},"entityInstances":[{entities}]}},
        {{"__identifier":"Walls","__type":"IntGrid",{grid},"__tilesetDefUid":2,
        "intGridCsv":[{values}],"autoLayerTiles":[{tiles}]}}]}}]}}"#
    )
}

fn load(text: &str) -> Level {
    let project = Project::read("", text).unwrap();
    project.load(LevelId(0), &mut MemoryFiles::new()).unwrap()
}

fn renderer(level: &Level) -> MapRenderer {
    let tiles = Picture::whole(TextureId::WHITE, Vec2::splat(64.0));
    MapRenderer::new(&level.map, [Some(tiles)])
}

pub(crate) const ROWS: &[Row] = &[
    ("read and load, cells", 40_000, |count| {
        let text = project(count);
        time(|| load(&text))
    }),
    ("first draw list of it all, cells", 40_000, |count| {
        let level = load(&project(count));
        let mut renderer = renderer(&level);
        let mut list = DrawList::new();
        time(|| renderer.draw(&level.map, &Camera::whole(&level.map), &mut list))
    }),
    ("run every rule, cells", 10_000, |count| {
        let mut level = load(&project(count));
        time(|| level.apply_rules(Area::ALL))
    }),
    (
        "1,000 edits with obstacles, cells of the level",
        40_000,
        |count| {
            let mut level = load(&project(count));
            let rules = [Rule::layer("Walls")];
            let mut obstacles = Obstacles::new(&level.map, &rules, Outside::Solid).unwrap();
            time(|| {
                for at in 0..1000 {
                    let cell = [at, at + 1000].map(|at| scatter(at, count.isqrt()) as i32);
                    level
                        .paint(LayerId(0), IVec2::from(cell), at as u32 % 2)
                        .unwrap();
                    obstacles.update(&level.map).unwrap();
                }
            })
        },
    ),
    ("parse the fields, entities", 400, |count| {
        let level = load(&project(count * 100));
        let objects = level.map.objects();
        let fields = objects.map(|object| object.parse::<std::collections::BTreeMap<&str, u32>>());
        time(|| fields.map(|fields| fields.unwrap()["gold"]).sum::<u32>())
    }),
];
