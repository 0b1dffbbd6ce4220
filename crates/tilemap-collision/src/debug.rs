//! What collision sees, as lines that any renderer can draw.

use crate::{Body, CellRect, Circle, Contacts, FixedVec, Kind, Ray, RayHit, Side, TileSource};
use kelapa_core::{Color, Vec2};

/// The length of a normal, in pixels.
const NORMAL_LENGTH: f32 = 6.0;
const CIRCLE_SIDES: u8 = 24;

/// What a line shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LineKind {
    /// A side of a solid collider.
    Solid,
    /// A side of a one-way collider that blocks.
    OneWay,
    /// A side of a trigger.
    Trigger,
    /// A side of a body.
    Body,
    /// A side of a body that was blocked, or the normal where a ray hit.
    Contact,
    /// A ray, as far as it got.
    Ray,
}

/// A line in the map's pixels.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct DebugLine {
    /// Its start.
    pub from: Vec2,
    /// Its end.
    pub to: Vec2,
    /// What it shows.
    pub kind: LineKind,
}

impl DebugLine {
    /// A colour for its kind.
    pub const fn color(&self) -> Color {
        match self.kind {
            LineKind::Solid => Color::rgb(120, 200, 255),
            LineKind::OneWay => Color::rgb(255, 200, 60),
            LineKind::Trigger => Color::rgb(220, 120, 255),
            LineKind::Body => Color::rgb(110, 240, 120),
            LineKind::Contact => Color::rgb(255, 70, 70),
            LineKind::Ray => Color::WHITE,
        }
    }

    /// The line as a quad of this width, for a renderer that has no lines.
    pub fn corners(&self, width: f32) -> [Vec2; 4] {
        let aside = (self.to - self.from).normalize_or_zero().perp() * width / 2.0;
        [
            self.from - aside,
            self.to - aside,
            self.to + aside,
            self.from + aside,
        ]
    }
}

/// Turns colliders, bodies, contacts and rays into lines, and gives each to a closure.
///
/// ```
/// use kelapa_tilemap_collision::*;
///
/// let floor = SolidFn::new(TileSize::new(16, 16)?, |cell: IVec2| cell.y > 0);
/// let moved = floor.slide(Body::new(FixedVec::ZERO, FixedVec::from_pixels(8, 8)), FixedVec::from_pixels(0, 20));
///
/// let mut lines = Vec::new();
/// let mut view = DebugView::new(|line| lines.push(line.kind));
/// view.colliders(&floor, CellRect::from_size(2, 3));
/// view.body(moved.body(), moved.contacts);
/// use LineKind::{Body as Side, Contact, Solid};
/// assert_eq!(lines, [Solid, Solid, Side, Side, Contact, Side]);
/// # Ok::<(), TileSizeError>(())
/// ```
#[derive(Clone, Copy, Debug)]
pub struct DebugView<F> {
    draw: F,
}

impl<F: FnMut(DebugLine)> DebugView<F> {
    /// A view that calls `draw` for each line.
    pub const fn new(draw: F) -> Self {
        Self { draw }
    }

    /// The colliders of these cells. Sides that nothing can reach, between two whole solid cells,
    /// are left out.
    pub fn colliders(&mut self, map: &(impl TileSource + ?Sized), cells: CellRect) {
        let tile_size = map.tile_size();
        for cell in cells.cells() {
            for collider in map.tile(cell) {
                let corners = collider
                    .shape
                    .corners(tile_size)
                    .map(|corner| tile_size.corner(cell) + corner);
                for (from, to) in corners.clone().zip(corners.cycle().skip(1)) {
                    // The corners run clockwise, so this points out of the shape.
                    let outward = -(to - from).units().perp().signum();
                    let is_buried = || {
                        let is_twin = |other| other == collider;
                        collider.shape.is_full()
                            && map.tile(cell.saturating_add(outward)).iter().any(is_twin)
                    };
                    let kind = match collider.kind {
                        Kind::OneWay(side) if side.outward().dot(outward) > 0 => LineKind::OneWay,
                        Kind::Solid if !is_buried() => LineKind::Solid,
                        Kind::Trigger if !is_buried() => LineKind::Trigger,
                        _ => continue,
                    };
                    self.line(from.to_vec2(), to.to_vec2(), kind);
                }
            }
        }
    }

    /// A body, with the sides that are among `contacts` marked.
    pub fn body(&mut self, body: Body, contacts: Contacts) {
        let corners = body.rect().corners();
        for (at, side) in [Side::Top, Side::Right, Side::Bottom, Side::Left]
            .into_iter()
            .enumerate()
        {
            self.line(
                corners[at],
                corners[(at + 1) % 4],
                body_kind(contacts, side),
            );
        }
    }

    /// A circle, with the quarters that are among `contacts` marked.
    pub fn circle(&mut self, circle: Circle, contacts: Contacts) {
        let spoke = |at: u8| {
            Vec2::from_angle(core::f32::consts::TAU * f32::from(at) / f32::from(CIRCLE_SIDES))
        };
        let point = |at: u8| circle.center.to_vec2() + spoke(at) * circle.radius.to_f32();
        for at in 0..CIRCLE_SIDES {
            let facing = FixedVec::from_vec2(spoke(at) + spoke(at + 1));
            self.line(
                point(at),
                point(at + 1),
                body_kind(contacts, Side::towards(facing.units())),
            );
        }
    }

    /// A ray as far as its hit, with the normal there.
    pub fn ray(&mut self, ray: Ray, hit: Option<RayHit>) {
        let end = hit
            .map_or(ray.origin + ray.delta, |hit| hit.point)
            .to_vec2();
        self.line(ray.origin.to_vec2(), end, LineKind::Ray);
        if let Some(hit) = hit {
            self.line(end, end + hit.normal * NORMAL_LENGTH, LineKind::Contact);
        }
    }

    fn line(&mut self, from: Vec2, to: Vec2, kind: LineKind) {
        (self.draw)(DebugLine { from, to, kind });
    }
}

fn body_kind(contacts: Contacts, side: Side) -> LineKind {
    if contacts.contains(side.into()) {
        LineKind::Contact
    } else {
        LineKind::Body
    }
}
