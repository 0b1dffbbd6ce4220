//! From bytes of the text to places in the box, and back.

use super::TextLayout;
use core::ops::Range;
use kelapa_core::{Rect, Vec2};

/// A place for the caret, and the character that follows it on its line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stop {
    pub(super) byte: usize,
    /// The top of the caret.
    pub(super) position: Vec2,
    /// Where the character ends. At the end of a line, that is where the caret is.
    pub(super) far_x: f32,
    pub(super) height: f32,
    /// The way that its paragraph runs.
    pub(super) is_right_to_left: bool,
}

impl Stop {
    /// The character's box.
    fn area(&self) -> Rect {
        let far_corner = Vec2::new(self.far_x, self.position.y + self.height);
        Rect::around([self.position, far_corner])
    }
}

impl TextLayout {
    /// The caret before a byte of the text: a line's height, and no width. Before a letter that
    /// runs from right to left, it is on that letter's right.
    pub fn caret(&self, byte: usize) -> Rect {
        let caret = |stop: &Stop| Rect::at(stop.position, Vec2::Y * stop.height);
        self.stop_of(byte).map_or(Rect::ZERO, caret)
    }

    /// Whether the paragraph that holds this byte runs from right to left. The left arrow key then
    /// moves towards its end.
    pub fn is_right_to_left(&self, byte: usize) -> bool {
        self.stop_of(byte).is_some_and(|stop| stop.is_right_to_left)
    }

    /// Where a click at a point puts the caret: at the nearer end of the nearest character, on the
    /// nearest line.
    pub fn byte_at(&self, point: Vec2) -> usize {
        let distance = |stop: &Stop| {
            let area = stop.area();
            let across = (area.min.x - point.x).max(point.x - area.max.x).max(0.0);
            let down = (area.min.y - point.y).max(point.y - area.max.y);
            (down, across)
        };
        let nearer = |a: &usize, b: &usize| {
            let (a_down, a_across) = distance(&self.stops[*a]);
            let (b_down, b_across) = distance(&self.stops[*b]);
            a_down
                .total_cmp(&b_down)
                .then(a_across.total_cmp(&b_across))
        };
        let Some(at) = (0..self.stops.len()).min_by(nearer) else {
            return 0;
        };
        let stop = &self.stops[at];
        let is_in_far_half = (point.x - stop.far_x).abs() < (point.x - stop.position.x).abs();
        let next = self.stops.get(at + 1).filter(|_| is_in_far_half);
        next.unwrap_or(stop).byte
    }

    /// The first byte of the character whose box holds a point.
    pub fn byte_under(&self, point: Vec2) -> Option<usize> {
        let stop = self.stops.iter().find(|stop| stop.area().contains(point))?;
        Some(stop.byte)
    }

    /// The caret's next place after a byte, or the byte itself at the end.
    pub fn next_byte(&self, byte: usize) -> usize {
        let place = self.stops.partition_point(|stop| stop.byte <= byte);
        self.stops.get(place).map_or(byte, |stop| stop.byte)
    }

    /// The caret's last place before a byte, or 0.
    pub fn previous_byte(&self, byte: usize) -> usize {
        let place = self.stops.partition_point(|stop| stop.byte < byte);
        self.stops[..place].last().map_or(0, |stop| stop.byte)
    }

    /// The boxes that cover a range of bytes: one a line, and more where the direction changes.
    pub fn selection(&self, bytes: Range<usize>) -> impl Iterator<Item = Rect> {
        let end = self.stops.partition_point(|stop| stop.byte < bytes.end);
        let start = self.stops[..end].partition_point(|stop| stop.byte < bytes.start);
        let touches =
            |one: &Stop, next: &Stop| Vec2::new(one.far_x, one.position.y) == next.position;
        let boxes = self.stops[start..end].chunk_by(touches).map(|stops| {
            let last = &stops[stops.len() - 1];
            Rect::around([
                stops[0].position,
                Vec2::new(last.far_x, last.position.y + last.height),
            ])
        });
        boxes.filter(|area| !area.is_empty())
    }

    fn stop_of(&self, byte: usize) -> Option<&Stop> {
        self.stops[..self.stops.partition_point(|stop| stop.byte <= byte)].last()
    }
}
