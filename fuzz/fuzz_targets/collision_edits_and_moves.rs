//! Sequences of edits and moves. Nothing may panic, no body may end inside a solid, and the grid's
//! single and batch paths must agree with the exact rules on a plain copy of its tiles.

#![no_main]

use arbitrary::Arbitrary;
use kelapa_tilemap_collision::*;
use libfuzzer_sys::fuzz_target;
use std::collections::HashMap;

/// A coordinate: mostly on or near a border within the map, and sometimes anything.
#[derive(Arbitrary, Clone, Copy, Debug)]
enum Length {
    Tiles(i8),
    Quarters(i8, i8),
    Units(i16),
    Any(i32),
}

type Pair = [Length; 2];

#[derive(Arbitrary, Debug)]
enum Tile {
    Empty,
    Solid,
    /// Ground that is this many quarters of the tile high at each end.
    Slope([u8; 2]),
    Other {
        corners: [[u8; 2]; 4],
        kind: u8,
        layer: bool,
    },
}

#[derive(Arbitrary, Debug)]
enum Action {
    Edit {
        cell: [u8; 2],
        run: u8,
        tile: Tile,
    },
    Prepare,
    Place(Pair),
    Resize(Pair),
    Filter {
        mask: u8,
        drop_through: bool,
    },
    Slide(Pair),
    MoveAxes(Pair),
    Cast(Pair),
    PushOut(u16),
    Bounce(Pair, f32, f32),
    Roll(Pair),
    Crowd(Vec<[Pair; 2]>),
    Walk {
        delta: Pair,
        platform: Pair,
        is_top_down: bool,
        drops: bool,
    },
}

#[derive(Arbitrary, Debug)]
struct Script {
    tile_size: [u8; 2],
    corner: [i8; 2],
    size: [u8; 2],
    is_open: bool,
    actions: Vec<Action>,
}

/// The same tiles, with none of the grid's storage or shortcuts.
struct Model {
    tile_size: TileSize,
    bounds: CellRect,
    outside: Vec<Collider>,
    tiles: HashMap<IVec2, Vec<Collider>>,
}

impl TileSource for Model {
    fn tile_size(&self) -> TileSize {
        self.tile_size
    }

    fn tile(&self, cell: IVec2) -> &[Collider] {
        if self.bounds.contains(cell) {
            self.tiles.get(&cell).map_or(EMPTY, Vec::as_slice)
        } else {
            &self.outside
        }
    }
}

impl Model {
    fn vector(&self, pair: Pair) -> FixedVec {
        let tile = self.tile_size.size().units();
        FixedVec::from_units(IVec2::from([0, 1].map(|axis| match pair[axis] {
            Length::Tiles(count) => i32::from(count) * tile[axis],
            Length::Quarters(count, nudge) => {
                i32::from(count) * tile[axis] / 4 + i32::from(nudge % 2)
            }
            Length::Units(units) => units.into(),
            // Long moves that are in range would only be slow.
            Length::Any(units) if Fixed(units).is_in_range() => units % (200 * tile[axis]),
            Length::Any(units) => units,
        })))
    }

    fn colliders(&self, tile: &Tile) -> Vec<Collider> {
        if let Tile::Slope(quarters) = tile {
            let quarter = Fixed(self.tile_size.size().y.0 / 4);
            let [left, right] = quarters.map(|count| quarter * i32::from(count % 5));
            let shape = Shape::slope(self.tile_size, Side::Bottom, left, right);
            return shape.into_iter().map(Collider::solid).collect();
        }
        let &Tile::Other {
            corners,
            kind,
            layer,
        } = tile
        else {
            return if matches!(tile, Tile::Solid) {
                SOLID
            } else {
                EMPTY
            }
            .to_vec();
        };
        let size = self.tile_size.size().units();
        let corners = corners.map(|[x, y]| {
            FixedVec::from_units(size * IVec2::new((x % 13).into(), (y % 13).into()) / 12)
        });
        let shape = Shape::convex(self.tile_size, &corners).unwrap_or(Shape::FULL);
        let one_way = [Side::Left, Side::Right, Side::Top, Side::Bottom].map(Kind::OneWay);
        let kind = one_way
            .into_iter()
            .chain([Kind::Trigger])
            .nth(usize::from(kind % 10))
            .unwrap_or(Kind::Solid);
        vec![Collider {
            shape,
            kind,
            layers: Layers::only(layer.into()),
        }]
    }
}

/// Enough copies of one move to fill a kernel's block.
const COPIES: usize = 64;

fn check_move(
    [grid, model]: [&dyn TileSource; 2],
    (body, delta): (Body, FixedVec),
    single: fn(&dyn TileSource, Body, FixedVec) -> Moved,
    batch: fn(&dyn TileSource, Moves<'_>) -> Result<(), LengthMismatch>,
) -> Body {
    let moved = single(model, body, delta);
    assert_eq!(single(grid, body, delta), moved);
    assert_eq!(grid.sweep(body, delta), model.sweep(body, delta));
    assert!(model.overlaps(body) || !model.overlaps(moved.body()));
    let mut hits = 0;
    moved.for_each_hit(grid, |_| hits += 1);
    assert_eq!(
        hits > 0,
        moved
            .contacts
            .intersects(Contacts::WALLS | Contacts::TOP_OR_BOTTOM)
    );

    let x = &mut [body.position.x; COPIES];
    let y = &mut [body.position.y; COPIES];
    let contacts = &mut [Contacts::NONE; COPIES];
    let sizes = Sizes::Same(body.size);
    let filter = body.filter;
    let mut overlaps = [false; COPIES];
    grid.overlaps_batch(
        Boxes {
            x,
            y,
            sizes,
            filter,
        },
        &mut overlaps,
    )
    .unwrap();
    assert_eq!(overlaps[0], model.overlaps(body));
    batch(
        grid,
        Moves {
            x,
            y,
            dx: &[delta.x; COPIES],
            dy: &[delta.y; COPIES],
            sizes,
            filter,
            contacts,
        },
    )
    .unwrap();
    assert_eq!(
        (FixedVec::new(x[0], y[0]), contacts[0]),
        (moved.position, moved.contacts)
    );
    moved.body()
}

fn check_ray(grid: &Grid, model: &Model, ray: Ray) {
    let hit = model.cast_ray(ray);
    let mut hits = [None; COPIES];
    let [x, y, dx, dy] =
        &[ray.origin.x, ray.origin.y, ray.delta.x, ray.delta.y].map(|value| [value; COPIES]);
    grid.cast_ray_batch(
        Rays {
            x,
            y,
            dx,
            dy,
            filter: ray.filter,
        },
        &mut hits,
    )
    .unwrap();
    assert_eq!((grid.cast_ray(ray), hits[0]), (hit, hit));
}

fn check_steps(grid: &Grid, model: &Model, mut character: Character, delta: FixedVec) {
    for _ in 0..3 {
        let mut alone = character;
        let mut crowd = [character; COPIES];
        character.step(model, &[], delta);
        alone.step(grid, &[], delta);
        grid.step_batch(&mut crowd, &[], &[delta; COPIES]).unwrap();
        assert_eq!([alone, crowd[0]], [character; 2]);
    }
}

fn check_pairs(bodies: &[Body]) {
    let x: Vec<_> = bodies.iter().map(|body| body.position.x).collect();
    let y: Vec<_> = bodies.iter().map(|body| body.position.y).collect();
    let sizes: Vec<_> = bodies.iter().map(|body| body.size).collect();
    let boxes = Boxes {
        x: &x,
        y: &y,
        sizes: Sizes::Each(&sizes),
        filter: Filter::ALL,
    };
    let mut pairs = Vec::new();
    BroadPhase::new()
        .for_each_pair(boxes, |a, b| pairs.push((a, b)))
        .unwrap();
    pairs.sort_unstable();
    let all = (0..bodies.len()).flat_map(|a| (a + 1..bodies.len()).map(move |b| (a, b)));
    assert!(
        all.filter(|&(a, b)| bodies[a].overlaps(bodies[b]))
            .eq(pairs)
    );
}

fuzz_target!(|script: Script| {
    let [width, height] = script.tile_size.map(|side| u32::from(side) + 1);
    let [columns, rows] = script.size.map(|count| u32::from(count % 70) + 1);
    let bounds = CellRect::new(
        script.corner.map(|at| i32::from(at % 20)).into(),
        columns,
        rows,
    );
    let tile_size = TileSize::new(width, height).unwrap();
    let outside = [Outside::Solid, Outside::Empty][usize::from(script.is_open)];
    let mut grid = Grid::new(tile_size, bounds, outside).unwrap();
    let mut model = Model {
        tile_size,
        bounds,
        outside: grid.tile(bounds.max).to_vec(),
        tiles: HashMap::new(),
    };
    let mut body = Body::new(tile_size.corner(bounds.min), tile_size.size());

    for action in script.actions.iter().take(64) {
        match *action {
            Action::Edit {
                cell: [x, y],
                run,
                ref tile,
            } => {
                let first = bounds.min + IVec2::new(x.into(), y.into()) % bounds.size();
                for cell in CellRect::new(first, u32::from(run % 8) + 1, u32::from(run / 64) + 1)
                    .intersection(bounds)
                    .cells()
                {
                    grid.set(cell, &model.colliders(tile)).unwrap();
                    model.tiles.insert(cell, model.colliders(tile));
                }
            }
            Action::Prepare => grid.prepare(body.size).unwrap(),
            Action::Place(position) => body.position = model.vector(position),
            Action::Resize(size) => {
                body.size = FixedVec::from_units(
                    model.vector(size).units() % (tile_size.size().units() * 36),
                )
            }
            Action::Filter { mask, drop_through } => {
                body.filter = Filter {
                    mask: Layers(mask.into()),
                    drop_through,
                }
            }
            Action::Slide(delta) => {
                let step = (body, model.vector(delta));
                body = check_move(
                    [&grid, &model],
                    step,
                    |map, body, by| map.slide(body, by),
                    |map, all| map.slide_batch(all),
                );
            }
            Action::MoveAxes(delta) => {
                let step = (body, model.vector(delta));
                body = check_move(
                    [&grid, &model],
                    step,
                    |map, body, by| map.move_axes(body, by),
                    |map, all| map.move_axes_batch(all),
                );
            }
            Action::Cast(delta) => check_ray(
                &grid,
                &model,
                Ray::new(body.position, model.vector(delta)).with_filter(body.filter),
            ),
            Action::PushOut(reach) => {
                if let Some(free) =
                    grid.push_out(body, Fixed(i32::from(reach) % (8 * tile_size.size().x.0)))
                {
                    body.position = free;
                    assert!(!model.overlaps(body));
                }
            }
            Action::Bounce(velocity, restitution, friction) => {
                let bounce = Bounce {
                    restitution,
                    friction,
                };
                let bounced = bounce.step(&grid, body, model.vector(velocity));
                assert_eq!(bounced, bounce.step(&model, body, model.vector(velocity)));
                assert!(model.overlaps(body) || !model.overlaps(body.at(bounced.position)));
            }
            Action::Roll(delta) => {
                let circle = Circle::new(body.position, body.size.x).with_filter(body.filter);
                let moved = circle.slide(&grid, model.vector(delta));
                assert!(circle.overlaps(&model) || !circle.at(moved.center).overlaps(&model));
            }
            Action::Crowd(ref members) => {
                let member =
                    |pairs: &[Pair; 2]| Body::new(model.vector(pairs[0]), model.vector(pairs[1]));
                check_pairs(&members.iter().take(40).map(member).collect::<Vec<_>>());
            }
            Action::Walk {
                delta,
                platform,
                is_top_down,
                drops,
            } => {
                let mut character = if is_top_down {
                    Character::top_down(body)
                } else {
                    Character::platformer(body)
                };
                check_steps(&grid, &model, character, model.vector(delta));
                let mut lift = Platform::new(
                    body.position + FixedVec::new(Fixed::ZERO, body.size.y),
                    tile_size.size(),
                );
                for _ in 0..3 {
                    lift.move_to(lift.position + model.vector(platform));
                    character.step(&grid, &[lift], model.vector(delta));
                    if drops {
                        character.drop_through();
                    }
                }
                assert!(model.overlaps(body) || !model.overlaps(character.body));
                body = character.body;
            }
        }
    }
});
