//! The plan and the colours of each level.
//!
//! In a plan, `#` is ground, `/` and `\` are steep slopes, and `ab` and `cd` gentle ones. `=` is a
//! ledge, `^` spikes, `~` water or lava, and `T` a tree, a crystal or a column. `S` is the start,
//! `F` a flag, `K` the key, `D` the door, `o` a gem and `C` a crab. A lift goes between the two `1`s.

use kelapa::{Color, IVec2};

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Place {
    Beach,
    Cave,
    Temple,
}

/// Each list of colours goes from light to dark, but the sky's goes from the top down.
pub(crate) struct Theme {
    pub(crate) place: Place,
    pub(crate) name: &'static str,
    pub(crate) title: &'static str,
    pub(crate) weather: &'static str,
    pub(crate) darkness: f32,
    plan: &'static str,
    pub(crate) sky: [Color; 3],
    pub(crate) hills: [Color; 2],
    pub(crate) turf: [Color; 3],
    pub(crate) rock: [Color; 4],
    pub(crate) liquid: [Color; 3],
}

impl Theme {
    /// In cells.
    pub(crate) fn size(&self) -> IVec2 {
        let width = self.plan.lines().next().map_or(0, str::len);
        IVec2::new(width as i32, self.plan.lines().count() as i32)
    }

    /// The plan's sign for a cell. Beyond its edges, the plan goes on as it ends.
    pub(crate) fn sign(&self, cell: IVec2) -> u8 {
        let cell = cell.clamp(IVec2::ZERO, self.size() - 1);
        let row = self.plan.lines().nth(cell.y as usize).unwrap_or_default();
        row.as_bytes()[cell.x as usize]
    }
}

pub(crate) const fn hex(rgb: u32) -> Color {
    let [_, red, green, blue] = rgb.to_be_bytes();
    Color::rgb(red, green, blue)
}

pub(crate) const ALL: [Theme; 3] = [
    Theme {
        place: Place::Beach,
        name: "beach",
        title: "Palm Beach",
        weather: "petals",
        darkness: 0.12,
        plan: include_str!("plans/beach.txt"),
        sky: [hex(0x3f9fe0), hex(0x8fdcf0), hex(0xfff0cf)],
        hills: [hex(0x86c6d2), hex(0x55ab9c)],
        turf: [hex(0xb4e46c), hex(0x68b454), hex(0x35804a)],
        rock: [hex(0xe8b878), hex(0xcf9458), hex(0xa86c44), hex(0x7c4a38)],
        liquid: [hex(0xf0fcff), hex(0x4cc4dc), hex(0x2f8fc1)],
    },
    Theme {
        place: Place::Cave,
        name: "cave",
        title: "Ember Cave",
        weather: "embers",
        darkness: 0.95,
        plan: include_str!("plans/cave.txt"),
        sky: [hex(0x1e1830), hex(0x33244a), hex(0x7a3450)],
        hills: [hex(0x3c2c54), hex(0x4a3864)],
        turf: [hex(0x9cf0e0), hex(0x4cb8b4), hex(0x2c7488)],
        rock: [hex(0x9c8cbc), hex(0x776a9c), hex(0x564a78), hex(0x2e2444)],
        liquid: [hex(0xfff0a0), hex(0xffa03c), hex(0xe4502e)],
    },
    Theme {
        place: Place::Temple,
        name: "temple",
        title: "Sunset Temple",
        weather: "fireflies",
        darkness: 0.45,
        plan: include_str!("plans/temple.txt"),
        sky: [hex(0x3a2c74), hex(0xd8608c), hex(0xffc878)],
        hills: [hex(0xb05c8c), hex(0x6c3c78)],
        turf: [hex(0xd0dc6c), hex(0x7ca850), hex(0x40704c)],
        rock: [hex(0xe8b49c), hex(0xb88484), hex(0x84586c), hex(0x4c3450)],
        liquid: [hex(0xffe0c0), hex(0x9c74c4), hex(0x58489c)],
    },
];
