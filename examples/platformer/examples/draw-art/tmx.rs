//! Cuts a level's pictures into tiles, and writes its Tiled files.

use crate::terrain::{self, TILE};
use crate::theme::Theme;
use crate::{backdrops, scenery};
use art_tools::canvas::{Canvas, points};
use kelapa::IVec2;

const COLUMNS: i32 = 16;
const HEAD: &str = r#"<?xml version="1.0" encoding="UTF-8"?>"#;
// The gids of the tiles that every set starts with. The waves have four frames.
const WAVES: usize = 1;
const DEPTHS: usize = 5;
const SPIKES: usize = 6;

pub(crate) struct Level {
    pub(crate) tiles: Canvas,
    pub(crate) tileset: String,
    pub(crate) map: String,
}

/// Each tile's picture, and the sign of the plan that gives it its shape.
struct Tiles(Vec<(Canvas, u8)>);

impl Tiles {
    fn new(theme: &Theme) -> Self {
        let mut tiles = Vec::from_iter((0..4).map(|frame| (terrain::waves(theme, frame), b'~')));
        tiles.extend([(terrain::depths(theme), b'~'), (terrain::spikes(), b'^')]);
        Self(tiles)
    }

    /// The gid of one cell of a picture, which becomes a new tile unless there is one like it.
    fn cut(&mut self, picture: &Canvas, cell: IVec2, sign: u8) -> usize {
        let mut piece = Canvas::new(TILE, TILE);
        piece.shade(|at| picture.bitmap.get((cell * TILE + at).as_uvec2()));
        if piece == Canvas::new(TILE, TILE) {
            return 0;
        }
        let tile = (piece, sign);
        let known = self.0.iter().position(|known| *known == tile);
        known.map(|id| id + 1).unwrap_or_else(|| {
            self.0.push(tile);
            self.0.len()
        })
    }

    fn sheet(&self) -> Canvas {
        let size = IVec2::new(COLUMNS, (self.0.len() as i32 + COLUMNS - 1) / COLUMNS);
        let mut sheet = Canvas::new(size.x * TILE, size.y * TILE);
        for (cell, (picture, _)) in points(size).zip(&self.0) {
            sheet.stamp(picture, cell * TILE);
        }
        sheet
    }

    fn to_xml(&self, name: &str) -> String {
        let [width, height] = self.sheet().bitmap.size().to_array();
        let count = width * height / (TILE * TILE) as u32;
        let signs = self.0.iter().map(|(_, sign)| *sign).enumerate();
        let tiles: String = signs.map(|(id, sign)| tile(id, sign)).collect();
        format!(
            r#"{HEAD}
<tileset version="1.10" name="{name}" tilewidth="{TILE}" tileheight="{TILE}" tilecount="{count}" columns="{COLUMNS}">
 <image source="{name}.png" width="{width}" height="{height}"/>
{tiles}</tileset>
"#
        )
    }
}

fn tile(id: usize, sign: u8) -> String {
    let damage = |hearts| {
        format!(r#"<properties><property name="damage" type="int" value="{hearts}"/></properties>"#)
    };
    let inside = match (sign, terrain::heights(sign)) {
        (b'~', _) if id + 1 == WAVES => {
            let frame = |id| format!(r#"<frame tileid="{id}" duration="160"/>"#);
            let frames: String = (0..4).map(frame).collect();
            format!("{}<animation>{frames}</animation>", damage(3))
        }
        (b'~', _) => damage(3),
        (b'^', _) => damage(1),
        (b'=', _) => return format!(" <tile id=\"{id}\" type=\"ledge\"/>\n"),
        (b'#', _) | (_, None) => return String::new(),
        (_, Some([left, right])) => {
            let mut corners = vec![
                [0, TILE],
                [0, TILE - left],
                [TILE, TILE - right],
                [TILE, TILE],
            ];
            corners.dedup();
            let corners = Vec::from_iter(corners.iter().map(|[x, y]| format!("{x},{y}"))).join(" ");
            format!(
                r#"<objectgroup><object id="1" x="0" y="0"><polygon points="{corners}"/></object></objectgroup>"#
            )
        }
    };
    format!(" <tile id=\"{id}\">{inside}</tile>\n")
}

fn layer(name: &str, size: IVec2, mut gid: impl FnMut(IVec2) -> usize) -> String {
    let gids = Vec::from_iter(points(size).map(|cell| gid(cell).to_string()));
    let rows = Vec::from_iter(gids.chunks(size.x as usize).map(|row| row.join(","))).join(",\n");
    let [width, height] = size.to_array();
    format!(
        " <layer name=\"{name}\" width=\"{width}\" height=\"{height}\">\n  <data encoding=\"csv\">\n{rows}\n</data>\n </layer>\n"
    )
}

/// Each backdrop is in the middle of the view when the camera is at the foot of the map.
fn backdrop(theme: &Theme, name: &str, parallax: f32) -> String {
    let [width, height] = backdrops::SIZE.to_array();
    let x = -width / 2;
    let parallax_y = parallax / 2.0;
    let y = ((theme.size().y * TILE - 108) as f32 * parallax_y) as i32 - height / 2;
    let level = theme.name;
    format!(
        r#" <imagelayer name="{name}" offsetx="{x}" offsety="{y}" parallaxx="{parallax}" parallaxy="{parallax_y}" repeatx="1">
  <image source="{level}-{name}.png" width="{width}" height="{height}"/>
 </imagelayer>
"#
    )
}

fn objects(theme: &Theme) -> String {
    let mut objects = Vec::new();
    for cell in points(theme.size()) {
        let class = match theme.sign(cell) {
            b'S' => "Start",
            b'F' => "Flag",
            b'K' => "Key",
            b'D' => "Door",
            b'C' => "Crab",
            b'o' => "Gem",
            _ => continue,
        };
        objects.push((
            class,
            cell * TILE + IVec2::new(TILE / 2, TILE),
            "<point/>".to_owned(),
        ));
    }
    // The hero comes from below, so a lift starts at its lower end, or else at its left one.
    let mut ends = Vec::from_iter(points(theme.size()).filter(|&cell| theme.sign(cell) == b'1'));
    ends.sort_by_key(|cell| -cell.y);
    let [x, y] = ((ends[1] - ends[0]) * TILE).to_array();
    let path = format!(
        r#"<properties><property name="speed" type="float" value="50"/><property name="rest" type="float" value="0.9"/></properties><polyline points="0,0 {x},{y}"/>"#
    );
    objects.push(("Lift", ends[0] * TILE, path));
    let to_xml = |(id, (class, IVec2 { x, y }, inside))| {
        format!("  <object id=\"{id}\" type=\"{class}\" x=\"{x}\" y=\"{y}\">{inside}</object>\n")
    };
    (1..).zip(objects).map(to_xml).collect()
}

pub(crate) fn level(theme: &Theme) -> Level {
    let size = theme.size();
    let mut tiles = Tiles::new(theme);
    let scenery = scenery::all(theme);
    let ground = terrain::ground(theme);
    let layers = [
        backdrop(theme, "sky", 0.0),
        backdrop(theme, "far", 0.15),
        backdrop(theme, "near", 0.4),
        layer("scenery", size, |cell| tiles.cut(&scenery, cell, b'.')),
        layer("ground", size, |cell| {
            tiles.cut(&ground, cell, theme.sign(cell))
        }),
        layer("hazards", size, |cell| match theme.sign(cell) {
            b'~' if theme.sign(cell - IVec2::Y) == b'~' => DEPTHS,
            b'~' => WAVES,
            b'^' => SPIKES,
            _ => 0,
        }),
    ]
    .concat();
    let objects = objects(theme);
    let [width, height] = size.to_array();
    let Theme {
        name,
        title,
        weather,
        darkness,
        ..
    } = theme;
    let map = format!(
        r#"{HEAD}
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" tilewidth="{TILE}" tileheight="{TILE}">
 <properties>
  <property name="title" value="{title}"/>
  <property name="music" value="sounds/{name}.ogg"/>
  <property name="weather" value="particles/{weather}.json"/>
  <property name="darkness" type="float" value="{darkness}"/>
 </properties>
 <tileset firstgid="1" source="{name}.tsx"/>
{layers} <objectgroup name="things">
{objects} </objectgroup>
</map>
"#
    );
    Level {
        tiles: tiles.sheet(),
        tileset: tiles.to_xml(name),
        map,
    }
}
