//! Maps.

use crate::inputs::{joined, scatter};
use crate::{Row, time};
use kelapa::source::MemoryFiles;
use kelapa::tiled::{Camera, LayerId, Map, MapRenderer, Obstacles, Rule, TerrainBrush};
use kelapa::tilemap_collision::Outside;
use kelapa::{DrawList, IVec2, Picture, TextureId, Vec2};

fn map(cells: usize) -> Map {
    let side = cells.isqrt();
    let cells = joined(side * side, ",", |at| scatter(at, 4).to_string());
    let corners = joined(16, "", |id| {
        let parts = joined(4, ",", |corner| format!("0,{}", 1 + (id >> corner & 1)));
        format!(r#"<wangtile tileid="{id}" wangid="{parts}"/>"#)
    });
    let text = format!(
        r#"<map width="{side}" height="{side}" tilewidth="16" tileheight="16">
        <tileset tilewidth="16" tileheight="16"><image source="a.png"/><tile id="1"><objectgroup>
        <object><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile>
        <wangsets><wangset><wangcolor/><wangcolor/>{corners}</wangset></wangsets></tileset>
        <layer><data encoding="csv">{cells}</data></layer></map>"#
    );
    Map::read("", &text, &mut MemoryFiles::new()).unwrap()
}

pub(crate) const ROWS: &[Row] = &[
    ("make obstacles, cells", 100_000, |count| {
        let map = map(count);
        time(|| Obstacles::new(&map, &[Rule::all()], Outside::Solid).unwrap())
    }),
    ("first draw list of it all, cells", 100_000, |count| {
        let (map, tiles) = (
            map(count),
            Picture::whole(TextureId::WHITE, Vec2::splat(64.0)),
        );
        let (mut renderer, mut list) = (MapRenderer::new(&map, [Some(tiles)]), DrawList::new());
        time(|| renderer.draw(&map, &Camera::whole(&map), &mut list))
    }),
    (
        "1,000 strokes of terrain, cells of the map",
        100_000,
        |count| {
            let mut map = map(count);
            let brush = TerrainBrush::new(&map, "", 1).unwrap();
            let terrain = brush.terrains().last().unwrap();
            time(|| {
                for at in 0..1000 {
                    let cell = [at, at + 1000].map(|at| scatter(at, count.isqrt()) as i32);
                    brush
                        .paint(&mut map, LayerId(0), IVec2::from(cell), terrain)
                        .unwrap();
                }
            })
        },
    ),
];
