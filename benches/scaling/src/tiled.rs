//! Maps.

use crate::inputs::{joined, scatter};
use crate::{Row, time};
use kelapa::source::MemoryFiles;
use kelapa::tiled::{Camera, Map, MapRenderer, Obstacles, Rule};
use kelapa::tilemap_collision::Outside;
use kelapa::{DrawList, Picture, TextureId, Vec2};

fn map(cells: usize) -> Map {
    let side = cells.isqrt();
    let cells = joined(side * side, ",", |at| scatter(at, 4).to_string());
    let text = format!(
        r#"<map width="{side}" height="{side}" tilewidth="16" tileheight="16">
        <tileset tilewidth="16" tileheight="16"><image source="a.png"/><tile id="1"><objectgroup>
        <object><polygon points="0,16 16,0 16,16"/></object></objectgroup></tile></tileset>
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
];
