//! The rival on levels: what a good platformer programmer writes.
//!
//! It has a byte a cell, which picks a flag for one-way tiles, a mask for layers and a table of
//! heights for slopes. It moves along x and then along y, and cuts a long step into steps of a
//! tile. Its rules are simpler than Kelapa's: a slope lifts a body without turning it.

use kelapa_benches::collision::{Cell, Level};
use kelapa_tilemap_collision::{Body, Contacts, FixedVec, IVec2, Kind, TileSource};

const TILE: i32 = 16 * 256;
const SNAP: i32 = 2 * 256;

#[derive(Clone, Copy, Default)]
struct Tile {
    /// The layers on which it holds a body up, and those on which it is a wall and a ceiling too.
    floor: u8,
    wall: u8,
    is_one_way: bool,
    is_slope: bool,
    /// How far its surface is below the top of the cell at the left, and the change in a tile.
    depth: i32,
    fall: i32,
}

pub(crate) struct HandPlatformer<'a> {
    cells: &'a [Cell],
    tiles: [Tile; Cell::ALL.len()],
    mask: u8,
}

/// The hand-written character.
#[derive(Clone, Copy)]
pub(crate) struct Hero {
    pub(crate) position: IVec2,
    pub(crate) size: IVec2,
    pub(crate) contacts: Contacts,
}

#[inline(always)]
fn line(at: i32) -> i32 {
    at >> TILE.ilog2()
}

impl<'a> HandPlatformer<'a> {
    pub(crate) fn new(level: &'a Level) -> Self {
        let describe = |cell: Cell| {
            let collider = cell.collider(level.grid.tile_size());
            let Some(collider) = collider.filter(|it| it.kind != Kind::Trigger) else {
                return Tile::default();
            };
            let [left, right] = cell.heights().map(|pixels| pixels * 256);
            let layers = collider.layers.0 as u8;
            let is_one_way = collider.kind != Kind::Solid;
            let is_slope = left != right;
            Tile {
                floor: layers,
                wall: if is_one_way || is_slope { 0 } else { layers },
                is_one_way,
                is_slope,
                depth: TILE - left,
                fall: left - right,
            }
        };
        Self {
            cells: &level.cells,
            tiles: Cell::ALL.map(describe),
            mask: std::hint::black_box(u8::MAX),
        }
    }

    #[inline(always)]
    fn tile(&self, column: i32, row: i32) -> &Tile {
        &self.tiles[self.cells[(row * Level::SIDE + column) as usize] as usize]
    }

    #[inline(always)]
    fn go_across(&self, at: &mut IVec2, size: IVec2, dx: i32) -> Contacts {
        let edge = at.x + std::hint::select_unpredictable(dx > 0, size.x - 1, 0);
        let column = line(edge);
        let next = line(edge + dx);
        if next != column {
            for row in line(at.y)..line(at.y + size.y - 1) + 1 {
                // The ground behind a slope is no wall: the slope lifts the body over it.
                if self.tile(next, row).wall & self.mask != 0 && !self.tile(column, row).is_slope {
                    at.x = if dx > 0 {
                        next * TILE - size.x
                    } else {
                        column * TILE
                    };
                    return if dx > 0 {
                        Contacts::RIGHT
                    } else {
                        Contacts::LEFT
                    };
                }
            }
        }
        at.x += dx;
        Contacts::NONE
    }

    /// The highest surface under the body, from `climb` above its feet to `reach` below them.
    #[inline(always)]
    fn floor(&self, at: IVec2, size: IVec2, climb: i32, reach: i32) -> i32 {
        let feet = at.y + size.y;
        let mut floor = i32::MAX;
        for row in line(feet - climb)..line(feet + reach) + 1 {
            for column in line(at.x)..line(at.x + size.x - 1) + 1 {
                let tile = self.tile(column, row);
                if tile.floor & self.mask != 0 {
                    let corner = at.x + std::hint::select_unpredictable(tile.fall < 0, size.x, 0);
                    let inset = (corner - column * TILE).clamp(0, TILE);
                    let surface = row * TILE + tile.depth + line(tile.fall * inset);
                    let is_ceiling = !tile.is_slope && row < line(at.y);
                    let is_passed = tile.is_one_way && surface < feet;
                    if !is_ceiling && !is_passed {
                        floor = floor.min(surface);
                    }
                }
            }
            if floor != i32::MAX {
                break;
            }
        }
        floor
    }

    /// A step of at most a tile. The body is pulled down onto ground within `snap` below its end.
    #[inline(always)]
    fn step(&self, at: &mut IVec2, size: IVec2, delta: IVec2, snap: i32) -> Contacts {
        let contacts = self.go_across(at, size, delta.x);
        let row = line(at.y + delta.y);
        if row < line(at.y) {
            let mut columns = line(at.x)..line(at.x + size.x - 1) + 1;
            if columns.any(|column| self.tile(column, row).wall & self.mask != 0) {
                at.y = (row + 1) * TILE;
                return contacts | Contacts::TOP;
            }
        }
        let reach = delta.y + snap;
        let floor = self.floor(*at, size, delta.x.abs(), reach);
        if floor - size.y < at.y + reach {
            at.y = floor - size.y;
            return contacts | Contacts::BOTTOM;
        }
        at.y += delta.y;
        contacts
    }

    #[inline(always)]
    pub(crate) fn slide(&self, body: Body, delta: FixedVec) -> (FixedVec, Contacts) {
        let mut at = body.position.units();
        let size = body.size.units();
        let delta = delta.units();
        let longest = delta.abs().max_element();
        if longest <= TILE {
            let contacts = self.step(&mut at, size, delta, 0);
            return (FixedVec::from_units(at), contacts);
        }
        let steps = line(longest + TILE - 1);
        let mut step = delta / steps;
        let mut contacts = Contacts::NONE;
        for _ in 0..steps {
            contacts |= self.step(&mut at, size, step, 0);
            if contacts.intersects(Contacts::WALLS) {
                step.x = 0;
            }
            if contacts.intersects(Contacts::TOP_OR_BOTTOM) {
                step.y = 0;
            }
            if step == IVec2::ZERO {
                break;
            }
        }
        (FixedVec::from_units(at), contacts)
    }

    /// A character's step, of at most a tile.
    #[inline(always)]
    pub(crate) fn walk(&self, hero: &mut Hero, delta: IVec2) {
        let is_walking = hero.contacts.contains(Contacts::BOTTOM) && delta.y >= 0;
        let snap = if is_walking { SNAP + delta.x.abs() } else { 0 };
        hero.contacts = self.step(&mut hero.position, hero.size, delta, snap);
    }
}
