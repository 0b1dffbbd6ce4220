//! Sorting by layer and by y.
//!
//! Shapes go straight into the list, so a canvas that sorts nothing pays nothing. Once something is
//! given a place in the order, it and all before it are held back until the canvas is finished.

use crate::draw::Mark;
use crate::{DrawList, Quad, Shapes, Style};
use alloc::vec::Vec;
use core::ops::Range;

/// The bits of a key that say whose it is. They tell 16 million things apart.
const TURNS: u64 = (1 << 24) - 1;

/// A place in the order of drawing.
#[derive(Clone, Copy, Debug)]
pub(super) struct Order {
    pub(super) layer: i8,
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

impl Order {
    /// A number that sorts by layer, then by y, then by `turn`. It has 8, 32 and 24 bits for them.
    #[inline]
    fn key(self, turn: usize) -> u64 {
        const SIGN: u32 = 1 << 31;
        let layer = self.layer.abs_diff(i8::MIN);
        // A float's bits grow with its size, so those of a negative one are turned round.
        let bits = (self.y + 0.0).to_bits();
        let y = if bits & SIGN == 0 { bits | SIGN } else { !bits };
        u64::from(layer) << 56 | u64::from(y) << 24 | turn as u64 & TURNS
    }
}

#[derive(Debug)]
enum Held {
    /// Most sprites are one quad.
    Quad(Quad, Style),
    /// A part of the sorter's own shapes.
    Span(Range<Mark>),
}

#[derive(Debug, Default)]
pub(super) struct Sorter {
    /// Where the canvas started in the list.
    pub(super) start: Mark,
    keys: Vec<u64>,
    held: Vec<Held>,
    shapes: Shapes,
}

impl Sorter {
    #[inline]
    fn hold(&mut self, order: Order, held: Held) {
        self.keys.push(order.key(self.held.len()));
        self.held.push(held);
    }

    fn hold_span(&mut self, order: Order, list: &Shapes, span: Range<Mark>) {
        if span.start != span.end {
            let start = self.shapes.mark();
            self.shapes.append_span(list, span);
            self.hold(order, Held::Span(start..self.shapes.mark()));
        }
    }

    /// Takes the canvas's shapes out of the list. Those since `ordered` have this place, and the
    /// others the default one.
    fn take(&mut self, list: &mut Shapes, ordered: Mark, order: Order) {
        self.hold_span(Order::default(), list, self.start..ordered);
        self.hold_span(order, list, ordered..list.mark());
        list.rewind(self.start);
    }

    #[inline]
    fn take_unordered(&mut self, list: &mut Shapes) {
        if list.mark() != self.start {
            self.take(list, self.start, Order::default());
        }
    }

    #[inline]
    pub(super) fn hold_quad(&mut self, list: &mut Shapes, order: Order, quad: Quad, style: Style) {
        self.take_unordered(list);
        self.hold(order, Held::Quad(quad, style));
    }

    /// Puts all that is held into the list, in order.
    pub(super) fn release(&mut self, list: &mut Shapes) {
        if self.held.is_empty() {
            return;
        }
        self.take_unordered(list);
        self.keys.sort_unstable();
        for key in self.keys.drain(..) {
            match &self.held[(key & TURNS) as usize] {
                Held::Quad(quad, style) => list.add_quad(*quad, *style),
                Held::Span(span) => list.append_span(&self.shapes, span.clone()),
            }
        }
        self.held.clear();
        self.shapes.clear();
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
    pub fn layer(mut self, layer: i8) -> Self {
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
        list.room.sorter.take(&mut list.shapes, start, order);
    }
}
