//! The lines of the debug view.

use crate::drawn::*;
use kelapa_tilemap_collision::*;

fn lines(
    show: impl FnOnce(&mut DebugView<&mut dyn FnMut(DebugLine)>),
) -> Vec<(LineKind, [f32; 4])> {
    let mut lines = Vec::new();
    let mut note =
        |line: DebugLine| lines.push((line.kind, [line.from.x, line.from.y, line.to.x, line.to.y]));
    show(&mut DebugView::new(&mut note));
    lines
}

#[test]
fn a_ledge_shows_the_side_that_blocks_and_a_ray_its_normal() {
    let mut grid = map(&["..", "./"]);
    grid.set(cell(0, 1), &[Collider::one_way(Shape::FULL, Side::Top)])
        .unwrap();
    let found = lines(|view| view.colliders(&grid, CellRect::from_size(2, 2)));
    assert_eq!(
        (found[0], found.len()),
        ((LineKind::OneWay, [0.0, 16.0, 16.0, 16.0]), 4)
    );
    assert!(found.contains(&(LineKind::Solid, [16.0, 32.0, 32.0, 16.0])));

    let ray = Ray::new(px(8, 0), px(0, 30));
    let expected = [
        (LineKind::Ray, [8.0, 0.0, 8.0, 16.0]),
        (LineKind::Contact, [8.0, 16.0, 8.0, 10.0]),
    ];
    assert_eq!(lines(|view| view.ray(ray, grid.cast_ray(ray))), expected);
}

#[test]
fn the_blocked_quarter_of_a_circle_is_marked() {
    let found = lines(|view| {
        view.circle(
            Circle::new(px(0, 0), Fixed::from_pixels(10)),
            Contacts::LEFT,
        )
    });
    let marked: Vec<_> = found
        .iter()
        .filter(|(kind, _)| *kind == LineKind::Contact)
        .collect();
    assert!(marked.len() == found.len() / 4 && marked.iter().all(|(_, [x, ..])| *x < -7.0));
}
