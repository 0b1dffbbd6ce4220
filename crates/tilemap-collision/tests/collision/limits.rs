//! Bad numbers, and the edges of the range.

use crate::drawn::*;
use kelapa_tilemap_collision::*;

#[test]
fn nan_and_infinite_values_are_refused() {
    let grid = map(&["#...", "...."]);
    let good = FloatBody::new(Vec2::new(20.0, 4.0), Vec2::splat(8.0));
    for bad in
        [f32::NAN, f32::INFINITY, f32::NEG_INFINITY, 1e30, -2e6].map(|bad| Vec2::new(1.0, bad))
    {
        let mut body = good;
        assert_eq!(body.slide(&grid, bad).contacts, Contacts::REFUSED);
        assert_eq!(body, good);
        for mut body in [
            FloatBody {
                position: bad,
                ..good
            },
            FloatBody { size: bad, ..good },
        ] {
            assert_eq!(body.move_axes(&grid, Vec2::ONE).contacts, Contacts::REFUSED);
            assert!(!body.overlaps(&grid));
        }
    }
}

#[test]
fn values_out_of_range_meet_nothing_and_move_nothing() {
    let grid = Grid::new(TILE, CellRect::from_size(4, 4), Outside::Solid).unwrap();
    let good = body(4, 4, 8, 8);
    for bad in [i32::MIN, i32::MAX, Fixed::LIMIT.0 + 1, -Fixed::LIMIT.0 - 1]
        .map(|bad| FixedVec::new(Fixed(bad), Fixed(1)))
    {
        for body in [
            good.at(bad),
            Body { size: bad, ..good },
            Body {
                size: FixedVec::ZERO,
                ..good
            },
        ] {
            assert!(!grid.overlaps(body) && grid.overlapped(body).count() == 0);
            assert_eq!(grid.touching(body, Side::Left).count(), 0);
            assert_eq!(grid.push_out(body, Fixed(i32::MAX)), None);
            assert_eq!(Triggers::new().update(&grid, body), []);
        }
        for (body, delta) in [
            (good, bad),
            (good.at(bad), px(1, 1)),
            (Body { size: bad, ..good }, px(1, 1)),
        ] {
            for moved in [grid.slide(body, delta), grid.move_axes(body, delta)] {
                assert_eq!(
                    (moved.position, moved.contacts),
                    (body.position, Contacts::REFUSED)
                );
            }
            assert_eq!(grid.sweep(body, delta), None);
            assert!(Character::platformer(body).step(&grid, &[], delta).refused);
        }
        for ray in [Ray::new(bad, px(1, 1)), Ray::new(good.position, bad)] {
            assert!(grid.cast_ray(ray).is_none() && !grid.line_of_sight(ray));
        }
    }
}

#[test]
fn the_whole_range_works() {
    let limit = Fixed::LIMIT;
    let tile_size = tile(16_384, 16_384);
    let grid = Grid::new(
        tile_size,
        CellRect::new(cell(-64, -64), 128, 128),
        Outside::Solid,
    )
    .unwrap();
    let size = FixedVec::new(Body::MAX_SIDE, Fixed(1));
    let mut body = Body::new(-FixedVec::new(limit, limit), size);
    let step = FixedVec::new(limit, limit - Fixed(1));
    for _ in 0..3 {
        assert_eq!(grid.slide(body, step), Plain(&grid).slide(body, step));
        body = grid.slide(body, step).body();
    }
    assert_eq!(body.position, FixedVec::new(limit, limit) - size);
}

#[test]
fn grids_past_a_limit_are_refused_with_the_cause() {
    let message = |tile_size, bounds| {
        Grid::new(tile_size, bounds, Outside::Solid)
            .unwrap_err()
            .to_string()
    };
    assert!(
        message(tile(1, 1), CellRect::from_size(100_000, 100_000))
            .starts_with("the map has 10000000000 cells")
    );
    assert!(
        message(TILE, CellRect::new(cell(70_000, 0), 4, 4)).ends_with("than the limit, 1048576px")
    );
    let error =
        Grid::with_cell_limit(TILE, CellRect::from_size(4, 4), Outside::Solid, 15).unwrap_err();
    assert_eq!(
        error,
        GridError::TooManyCells {
            cells: 16,
            limit: 15
        }
    );
    let error = map(&[".."]).set(cell(2, 0), SOLID).unwrap_err();
    assert_eq!(
        error.to_string(),
        "cell [2, 0] is outside the map, which starts at [0, 0] and ends before [2, 1]"
    );
    assert_eq!(
        TileSize::new(0, 8).unwrap_err().to_string(),
        "a tile's sides must be 1 to 16384 pixels, got 0 x 8"
    );
    assert!(
        Grid::new(TILE, CellRect::default(), Outside::Solid)
            .unwrap()
            .overlaps(body(0, 0, 1, 1))
    );
}
