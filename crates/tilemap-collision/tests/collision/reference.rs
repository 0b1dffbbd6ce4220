//! Slow, plainly right answers that share no code with the crate.

use kelapa_tilemap_collision::*;

type Point = [i128; 2];

fn wide(vector: FixedVec) -> Point {
    [vector.x.0.into(), vector.y.0.into()]
}

/// A body among whole solid tiles.
struct Walker<'a> {
    grid: &'a Grid,
    tile: Point,
    size: Point,
}

impl<'a> Walker<'a> {
    fn new(grid: &'a Grid, body: Body) -> Self {
        Self {
            grid,
            tile: wide(grid.tile_size().size()),
            size: wide(body.size),
        }
    }

    /// Whether it overlaps a tile at `position`, given in units of `1 / scale`.
    fn is_inside(&self, position: Point, scale: i128) -> bool {
        let lines = |axis: usize| {
            let start = position[axis];
            let tile = self.tile[axis] * scale;
            start.div_euclid(tile)..=(start + self.size[axis] * scale - 1).div_euclid(tile)
        };
        lines(1)
            .any(|y| lines(0).any(|x| !self.grid.tile(IVec2::new(x as i32, y as i32)).is_empty()))
    }

    /// The nearest free position within its longer side. Each coordinate of that is as it was, or
    /// against a border.
    fn way_out(&self, from: Point) -> Option<Point> {
        let reach = self.size[0].max(self.size[1]);
        if reach > 128 * self.tile[0].min(self.tile[1]) {
            return None;
        }
        let [columns, rows] = [0, 1].map(|axis| {
            let tile = self.tile[axis];
            let size = self.size[axis];
            let lines = (from[axis] - reach).div_euclid(tile)
                ..=(from[axis] + size + reach).div_euclid(tile);
            lines
                .flat_map(|line| [line * tile, line * tile - size])
                .chain([from[axis]])
                .collect::<Vec<_>>()
        });
        let distance = |x: i128, y: i128| (x - from[0]).pow(2) + (y - from[1]).pow(2);
        let mut places: Vec<_> = rows
            .iter()
            .flat_map(|&y| columns.iter().map(move |&x| (distance(x, y), y, x)))
            .collect();
        places
            .retain(|&(distance, y, x)| distance <= reach * reach && narrow([x, y]).is_in_range());
        places.sort_unstable();
        places
            .into_iter()
            .map(|(_, y, x)| [x, y])
            .find(|&place| !self.is_inside(place, 1))
    }

    /// The distances at which its leading edge meets a border, on a move of `delta` along `axis`.
    fn crossings(
        &self,
        from: Point,
        axis: usize,
        delta: i128,
    ) -> impl Iterator<Item = i128> + use<> {
        let ahead = if delta > 0 {
            -from[axis] - self.size[axis]
        } else {
            from[axis]
        };
        (ahead.rem_euclid(self.tile[axis])..delta.abs()).step_by(self.tile[axis] as usize)
    }

    /// Moves along one axis, trying each border that is at least `skip` away.
    fn advance(
        &self,
        position: &mut Point,
        axis: usize,
        delta: i128,
        skip: impl Fn(i128) -> bool,
    ) -> Contacts {
        let from = *position;
        for distance in self
            .crossings(from, axis, delta)
            .filter(|&distance| !skip(distance))
        {
            position[axis] = from[axis] + delta.signum() * (distance + 1);
            if self.is_inside(*position, 1) {
                position[axis] -= delta.signum();
                return side(axis, delta);
            }
        }
        position[axis] = from[axis] + delta;
        Contacts::NONE
    }
}

fn side(axis: usize, delta: i128) -> Contacts {
    [
        [Contacts::LEFT, Contacts::RIGHT],
        [Contacts::TOP, Contacts::BOTTOM],
    ][axis][usize::from(delta > 0)]
}

fn narrow(point: Point) -> FixedVec {
    FixedVec::new(Fixed(point[0] as i32), Fixed(point[1] as i32))
}

/// The move of a body that starts inside.
fn freed(
    grid: &Grid,
    body: Body,
    make: impl Fn(Body) -> (FixedVec, Contacts),
) -> (FixedVec, Contacts) {
    let free = Walker::new(grid, body).way_out(wide(body.position));
    let (end, contacts) = free.map_or((body.position, Contacts::NONE), |free| {
        make(body.at(narrow(free)))
    });
    (end, contacts | Contacts::STUCK)
}

pub(crate) fn move_axes(grid: &Grid, body: Body, delta: FixedVec) -> (FixedVec, Contacts) {
    let walker = Walker::new(grid, body);
    let mut position = wide(body.position);
    let delta = wide(delta);
    if walker.is_inside(position, 1) {
        return freed(grid, body, |body| move_axes(grid, body, narrow(delta)));
    }
    let contacts = walker.advance(&mut position, 0, delta[0], |_| false)
        | walker.advance(&mut position, 1, delta[1], |_| false);
    (narrow(position), contacts)
}

/// Takes the border crossings in order of time, x first at a tie, and looks just past each.
pub(crate) fn slide(grid: &Grid, body: Body, delta: FixedVec) -> (FixedVec, Contacts) {
    let walker = Walker::new(grid, body);
    let from = wide(body.position);
    let delta = wide(delta);
    if walker.is_inside(from, 1) {
        return freed(grid, body, |body| slide(grid, body, narrow(delta)));
    }
    let lengths = delta.map(|length| length.abs().max(1));
    let scale = 4 * lengths[0] * lengths[1];
    let of_axis = |axis: usize| {
        walker
            .crossings(from, axis, delta[axis])
            .map(move |at| (at * scale / lengths[axis], axis, at))
    };
    let mut events: Vec<_> = of_axis(0).chain(of_axis(1)).collect();
    events.sort();
    for &(time, axis, distance) in &events {
        let other = 1 - axis;
        let mut probe = [0, 1].map(|axis| from[axis] * scale + delta[axis] * time);
        probe[axis] += delta[axis].signum();
        if axis == 1 {
            probe[0] += delta[0].signum();
        }
        if walker.is_inside(probe, scale) {
            let mut position = from;
            position[axis] += delta[axis].signum() * distance;
            let is_passed = |at: i128| (at * scale / lengths[other], other) < (time, axis);
            let second = walker.advance(&mut position, other, delta[other], is_passed);
            return (narrow(position), side(axis, delta[axis]) | second);
        }
    }
    (
        narrow([from[0] + delta[0], from[1] + delta[1]]),
        Contacts::NONE,
    )
}

/// Whether some line has all of `a` on one side and all of `b` on the other. Touching counts as
/// apart.
fn are_apart(a: &[Point], b: &[Point]) -> bool {
    let normals_of = |points: &[Point]| -> Vec<Point> {
        let pairs = points
            .iter()
            .enumerate()
            .flat_map(|(index, p)| points[..index].iter().map(move |q| (p, q)));
        pairs
            .filter(|(p, q)| p != q)
            .map(|(p, q)| [p[1] - q[1], q[0] - p[0]])
            .collect()
    };
    [vec![[1, 0], [0, 1]], normals_of(a), normals_of(b)]
        .concat()
        .into_iter()
        .any(|[x, y]| {
            let a = a.iter().map(|p| p[0] * x + p[1] * y);
            let b = b.iter().map(|p| p[0] * x + p[1] * y);
            a.clone().max() <= b.clone().min() || b.max() <= a.min()
        })
}

/// Whether a box, swept by `delta`, shares area with a solid that its filter sees. A box of no size
/// is a ray.
pub(crate) fn touches_solid(map: &impl TileSource, body: Body, delta: FixedVec) -> bool {
    let tile_size = map.tile_size();
    let [x, y] = wide(body.position);
    let [w, h] = wide(body.size);
    let [dx, dy] = wide(delta);
    let start = [[x, y], [x + w, y], [x, y + h], [x + w, y + h]];
    let swept = [start, start.map(|[x, y]| [x + dx, y + dy])].concat();
    let min = tile_size.cell_at(narrow([x + dx.min(0), y + dy.min(0)]));
    let max = tile_size.cell_at(narrow([x + w + dx.max(0), y + h + dy.max(0)])) + 1;
    CellRect { min, max }.cells().any(|cell| {
        let mut solids = map
            .tile(cell)
            .iter()
            .filter(|it| it.kind == Kind::Solid && it.layers.intersects(body.filter.mask));
        solids.any(|solid| {
            let corners: Vec<_> = solid
                .shape
                .corners(tile_size)
                .map(|at| wide(at + tile_size.corner(cell)))
                .collect();
            !are_apart(&swept, &corners)
        })
    })
}

pub(crate) fn overlaps(map: &impl TileSource, body: Body) -> bool {
    touches_solid(map, body, FixedVec::ZERO)
}
