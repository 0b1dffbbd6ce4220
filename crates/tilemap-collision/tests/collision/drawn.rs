//! Maps drawn as text, and short names for whole-pixel values.

use kelapa_tilemap_collision::*;

pub(crate) const TILE: TileSize = tile(16, 16);

pub(crate) const fn tile(width: u32, height: u32) -> TileSize {
    match TileSize::new(width, height) {
        Ok(size) => size,
        Err(_) => panic!("not a tile size"),
    }
}

pub(crate) fn px(x: i32, y: i32) -> FixedVec {
    FixedVec::from_pixels(x, y)
}

pub(crate) fn body(x: i32, y: i32, width: i32, height: i32) -> Body {
    Body::new(px(x, y), px(width, height))
}

pub(crate) fn cell(x: i32, y: i32) -> IVec2 {
    IVec2::new(x, y)
}

pub(crate) fn slope(base: Side, start: i32, end: i32) -> Shape {
    Shape::slope(
        TILE,
        base,
        Fixed::from_pixels(start),
        Fixed::from_pixels(end),
    )
    .unwrap()
}

/// 16-pixel tiles with nothing outside. `#` is solid and `~` is solid on layer 1; `^`, `v`, `<` and
/// `>` block from that side only; `/` and `\` are 45° floors, `S` a steep one and `7` a ceiling;
/// `_` is 4 pixels high; `!` triggers.
pub(crate) fn map(rows: &[&str]) -> Grid {
    let bounds = CellRect::from_size(rows[0].len() as u32, rows.len() as u32);
    let mut grid = Grid::new(TILE, bounds, Outside::Empty).unwrap();
    for cell in bounds.cells() {
        let collider = match rows[cell.y as usize].as_bytes()[cell.x as usize] {
            b'.' => continue,
            b'#' => Collider::solid(Shape::FULL),
            b'~' => Collider::solid(Shape::FULL).on(Layers::only(1)),
            b'^' => Collider::one_way(Shape::FULL, Side::Top),
            b'v' => Collider::one_way(Shape::FULL, Side::Bottom),
            b'<' => Collider::one_way(Shape::FULL, Side::Left),
            b'>' => Collider::one_way(Shape::FULL, Side::Right),
            b'/' => Collider::solid(slope(Side::Bottom, 0, 16)),
            b'\\' => Collider::solid(slope(Side::Bottom, 16, 0)),
            b'S' => Collider::solid(slope(Side::Right, 0, 8)),
            b'7' => Collider::solid(slope(Side::Top, 0, 16)),
            b'_' => Collider::solid(slope(Side::Bottom, 4, 4)),
            b'!' => Collider::trigger(Shape::FULL),
            other => panic!("no tile is drawn as {}", other as char),
        };
        grid.set(cell, &[collider]).unwrap();
    }
    grid
}

/// A map of one outline, cut into cells.
pub(crate) fn outlined(
    tile_size: TileSize,
    outline: &[FixedVec],
    make: fn(Shape) -> Collider,
) -> SparseGrid {
    let mut map = SparseGrid::new(tile_size);
    add_outline(&mut map, outline, make);
    map
}

pub(crate) fn add_outline(map: &mut SparseGrid, outline: &[FixedVec], make: fn(Shape) -> Collider) {
    for (cell, shape) in Shape::cut(map.tile_size(), outline).unwrap() {
        map.set(cell, &[map.tile(cell), &[make(shape)]].concat());
    }
}

/// Hides a map's own queries, so that the trait's run on its tiles.
pub(crate) struct Plain<'a, S>(pub(crate) &'a S);

impl<S: TileSource> TileSource for Plain<'_, S> {
    fn tile_size(&self) -> TileSize {
        self.0.tile_size()
    }

    fn tile(&self, cell: IVec2) -> &[Collider] {
        self.0.tile(cell)
    }
}
