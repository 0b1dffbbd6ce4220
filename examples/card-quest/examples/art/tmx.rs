//! Writes a Tiled map.

use crate::ground::{Row, TILE};
use crate::scenery;
use kelapa::IVec2;

const FIRST_THING: i32 = 201;

/// An object of a map. A `script` is a label of the story, and `unless` is a variable that removes
/// the object.
#[derive(Clone, Copy)]
pub(crate) enum Place {
    Arrival(&'static str, [i32; 2]),
    Figure {
        picture: &'static str,
        script: &'static str,
        unless: &'static str,
        cell: [i32; 2],
    },
    Trigger {
        script: &'static str,
        unless: &'static str,
        area: [i32; 4],
    },
}

impl Place {
    pub(crate) fn cell(self) -> [i32; 2] {
        let (Self::Arrival(_, [x, y])
        | Self::Figure { cell: [x, y], .. }
        | Self::Trigger {
            area: [x, y, ..], ..
        }) = self;
        [x, y]
    }

    fn to_xml(self, id: usize) -> String {
        let [x, y] = self.cell().map(|cells| cells * TILE);
        let (class, name, [columns, rows], [picture, unless]) = match self {
            Self::Arrival(name, _) => ("arrival", name, [1, 1], [""; 2]),
            Self::Figure {
                picture,
                script,
                unless,
                ..
            } => ("figure", script, [1, 1], [picture, unless]),
            Self::Trigger {
                script,
                unless,
                area: [.., columns, rows],
            } => ("trigger", script, [columns, rows], ["", unless]),
        };
        let set = [("picture", picture), ("unless", unless)]
            .into_iter()
            .filter(|(_, value)| !value.is_empty());
        let properties: String = set
            .map(|(name, value)| format!(r#"<property name="{name}" value="{value}"/>"#))
            .collect();
        let width = columns * TILE;
        let height = rows * TILE;
        format!(
            r#"  <object id="{id}" name="{name}" type="{class}" x="{x}" y="{y}" width="{width}" height="{height}"><properties>{properties}</properties></object>
"#
        )
    }
}

/// Which of a cell's corners are covered, as the ground's tiles number them.
pub(crate) fn corners(cell: IVec2, is_covered: impl Fn(IVec2) -> bool) -> i32 {
    (0..4)
        .map(|bit| i32::from(is_covered(cell + IVec2::new(bit & 1, bit >> 1))) << bit)
        .sum()
}

pub(crate) struct Tmx {
    size: IVec2,
    background: &'static str,
    music: &'static str,
    places: &'static [Place],
    layers: String,
}

impl Tmx {
    pub(crate) fn new(
        size: IVec2,
        background: &'static str,
        music: &'static str,
        places: &'static [Place],
    ) -> Self {
        Self {
            size,
            background,
            music,
            places,
            layers: String::new(),
        }
    }

    pub(crate) fn ground(&mut self, name: &str, tile: impl Fn(IVec2) -> Option<i32>) {
        self.layer(name, |cell| tile(cell).map(|id| id + 1));
    }

    pub(crate) fn terrain(&mut self, name: &str, row: Row, corners: impl Fn(IVec2) -> i32) {
        self.ground(name, |cell| {
            Some(corners(cell))
                .filter(|corners| *corners > 0)
                .map(|corners| row.tile(corners))
        });
    }

    /// `thing_at` names the thing whose footprint starts in a cell.
    pub(crate) fn things(&mut self, thing_at: impl Fn(IVec2) -> Option<&'static str>) {
        let things = scenery::all();
        self.layer("things", |cell| {
            let id = things.iter().position(|thing| {
                thing_at(cell + IVec2::X * thing.footprint[0]) == Some(thing.name)
            });
            id.map(|id| FIRST_THING + id as i32)
        });
    }

    fn layer(&mut self, name: &str, gid: impl Fn(IVec2) -> Option<i32>) {
        let IVec2 {
            x: width,
            y: height,
        } = self.size;
        let row = |y: i32| {
            (0..width)
                .map(|x| gid(IVec2::new(x, y)).unwrap_or(0).to_string())
                .collect::<Vec<_>>()
                .join(",")
        };
        let cells = (0..height).map(row).collect::<Vec<_>>().join(",\n");
        self.layers += &format!(
            " <layer name=\"{name}\" width=\"{width}\" height=\"{height}\">\n  <data encoding=\"csv\">\n{cells}\n</data>\n </layer>\n"
        );
    }

    pub(crate) fn to_xml(&self) -> String {
        let Self {
            size: IVec2 {
                x: width,
                y: height,
            },
            background,
            music,
            layers,
            ..
        } = self;
        let objects: String = self
            .places
            .iter()
            .zip(1..)
            .map(|(place, id)| place.to_xml(id))
            .collect();
        format!(
            r#"<?xml version="1.0" encoding="UTF-8"?>
<map version="1.10" orientation="orthogonal" renderorder="right-down" width="{width}" height="{height}" tilewidth="{TILE}" tileheight="{TILE}" backgroundcolor="{background}">
 <properties><property name="music" value="sounds/{music}.ogg"/></properties>
 <tileset firstgid="1" source="ground.tsx"/>
 <tileset firstgid="{FIRST_THING}" source="things.tsx"/>
{layers} <objectgroup name="places">
{objects} </objectgroup>
</map>
"#
        )
    }
}
