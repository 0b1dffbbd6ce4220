//! Sorting by layer and by y.
//!
//! Everything goes straight into the list, so a canvas that sorts nothing pays nothing. What is
//! given a place in the order is noted, and moved there at the end.

use crate::draw::Mark;
use crate::{DrawList, Shapes};
use alloc::vec::Vec;
use core::ops::Range;

/// A place in the order of drawing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Order {
    pub(super) layer: i32,
    pub(super) y: f32,
}

impl Default for Order {
    fn default() -> Self {
        Self {
            layer: 0,
            y: f32::NEG_INFINITY,
        }
    }
}

#[derive(Debug)]
struct Entry {
    order: Order,
    /// Breaks ties, since a stable sort would allocate.
    turn: usize,
    span: Range<Mark>,
}

#[derive(Debug, Default)]
pub(super) struct Sorter {
    entries: Vec<Entry>,
    sorted: Shapes,
}

impl Sorter {
    /// Notes the place of some shapes. Each takes an odd turn, and leaves the even one before it
    /// for shapes that have no place of their own.
    fn note(&mut self, order: Order, span: Range<Mark>) {
        let turn = 2 * self.entries.len() + 1;
        self.entries.push(Entry { order, turn, span });
    }

    /// Sorts the shapes that came after `start`.
    pub(super) fn sort(&mut self, shapes: &mut Shapes, start: Mark) {
        if self.entries.is_empty() {
            return;
        }
        self.note_gaps(start..shapes.mark());
        self.entries.sort_unstable_by(|one, other| {
            let by_layer = one.order.layer.cmp(&other.order.layer);
            let by_y = one.order.y.total_cmp(&other.order.y);
            by_layer.then(by_y).then(one.turn.cmp(&other.turn))
        });
        for entry in self.entries.drain(..) {
            self.sorted.append_span(shapes, entry.span);
        }
        shapes.rewind(start);
        shapes.append(&self.sorted);
        self.sorted.clear();
    }

    /// Gives the default place to the shapes before, between and after the entries.
    fn note_gaps(&mut self, whole: Range<Mark>) {
        let noted = self.entries.len();
        let mut gap_start = whole.start;
        for at in 0..=noted {
            let next = match self.entries[..noted].get(at) {
                Some(entry) => entry.span.clone(),
                None => whole.end..whole.end,
            };
            if gap_start != next.start {
                self.entries.push(Entry {
                    order: Order::default(),
                    turn: 2 * at,
                    span: gap_start..next.start,
                });
            }
            gap_start = next.end;
        }
    }
}

/// What a canvas has just drawn. It can still be given a place in the order.
#[derive(Debug)]
pub struct Drawn<'a> {
    list: &'a mut DrawList,
    start: Mark,
    order: Option<Order>,
}

impl<'a> Drawn<'a> {
    #[inline(always)]
    pub(super) fn since(start: Mark, list: &'a mut DrawList) -> Self {
        Self {
            list,
            start,
            order: None,
        }
    }

    /// Puts it over all that has a lower layer. The default layer is 0.
    pub fn layer(mut self, layer: i32) -> Self {
        self.order.get_or_insert_default().layer = layer;
        self
    }

    /// Puts it over all in its layer that has a lower y, or none.
    pub fn sort_y(mut self, y: f32) -> Self {
        self.order.get_or_insert_default().y = y;
        self
    }
}

impl Drop for Drawn<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        place(self.list, self.start, self.order);
    }
}

/// Gives the shapes since `start` their place in the order, if they have one.
#[inline(always)]
pub(super) fn place(list: &mut DrawList, start: Mark, order: Option<Order>) {
    if let Some(order) = order {
        let span = start..list.mark();
        list.room.sorter.note(order, span);
    }
}
