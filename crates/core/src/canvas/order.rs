//! Sorting by layer and by y.
//!
//! Shapes go straight into the list, so a canvas that sorts nothing pays nothing. Once something is
//! given a place in the order, it and all before it are held back until the canvas is finished.
//!
//! Most sprites are one quad, in the style of the sprite before them. They form a run, and only the
//! first and the last of a run need any bookkeeping.

use crate::draw::{Mark, draws_as};
use crate::{Color, DrawList, Quad, Shapes, Style, Vec2};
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
    /// A number that sorts by layer, then by y. It has 8 and 32 bits for them, and leaves its low
    /// 24 bits for a turn.
    #[inline(always)]
    pub(super) fn rank(self) -> u64 {
        const SIGN: u32 = 1 << 31;
        let layer = self.layer.abs_diff(i8::MIN);
        // A float's bits grow with its size, so those of a negative one are turned round.
        let bits = (self.y + 0.0).to_bits();
        let y = if bits & SIGN == 0 { bits | SIGN } else { !bits };
        u64::from(layer) << 56 | u64::from(y) << 24
    }
}

/// Sprites that come one after another, each of which is one quad.
#[derive(Clone, Copy, Debug)]
struct Run {
    style: Style,
    is_held: bool,
}

/// Something that is held back.
#[derive(Debug)]
enum Piece {
    /// A run, each of whose quads has a turn of its own.
    Quads(Style),
    /// A part of the sorter's own shapes, which has one turn.
    Span(Range<Mark>),
}

#[derive(Debug, Default)]
pub(super) struct Sorter {
    /// Where the canvas started in the list.
    start: Mark,
    /// The run that the next sprite may continue.
    run: Option<Run>,
    /// For each turn, its rank and its number.
    keys: Vec<u64>,
    /// For each turn, its quad. That of a span is never drawn.
    quads: Vec<Quad>,
    /// For each turn of a run that has ended, or of a span, its place in `pieces`.
    piece_of: Vec<u32>,
    pieces: Vec<Piece>,
    shapes: Shapes,
}

impl Sorter {
    #[inline]
    pub(super) fn start_canvas(&mut self, list: &Shapes) {
        self.start = list.mark();
        self.run = None;
    }

    /// Whether a quad of this style belongs to the present run.
    #[inline(always)]
    pub(super) fn continues_run(&self, style: Style, is_held: bool) -> bool {
        matches!(&self.run, Some(run) if run.is_held == is_held && draws_as(&run.style, style))
    }

    /// Adds a quad to the present run. It has a rank if the run is held.
    #[inline(always)]
    pub(super) fn add_to_run(&mut self, list: &mut Shapes, quad: Quad, rank: Option<u64>) {
        let quads = match rank {
            Some(rank) => {
                self.keys.push(rank | self.quads.len() as u64 & TURNS);
                &mut self.quads
            }
            None => list.quads_mut(),
        };
        quads.push(quad);
    }

    /// Starts a run with this quad. The one before must have ended.
    pub(super) fn start_run(
        &mut self,
        list: &mut Shapes,
        quad: Quad,
        style: Style,
        order: Option<Order>,
    ) {
        let is_held = order.is_some();
        if is_held {
            self.take_unordered(list);
            self.add_to_run(list, quad, order.map(Order::rank));
        } else {
            list.add_quad(quad, style);
        }
        self.run = Some(Run { style, is_held });
    }

    /// Accounts for the quads of the present run. Nothing else may be drawn until this is done.
    pub(super) fn end_run(&mut self, list: &mut Shapes) {
        match self.run.take() {
            Some(run) if run.is_held => self.end_piece(Piece::Quads(run.style)),
            Some(_) => list.cover_last_quads(),
            None => {}
        }
    }

    /// Gives a piece all the turns that have none.
    fn end_piece(&mut self, piece: Piece) {
        self.piece_of
            .resize(self.keys.len(), self.pieces.len() as u32);
        self.pieces.push(piece);
    }

    fn hold_span(&mut self, order: Order, list: &mut Shapes, span: Range<Mark>) {
        if span.start != span.end {
            let start = self.shapes.mark();
            self.shapes.append_span(list, span);
            let stand_in = Quad::solid([Vec2::ZERO; 4], Color::TRANSPARENT);
            self.add_to_run(list, stand_in, Some(order.rank()));
            self.end_piece(Piece::Span(start..self.shapes.mark()));
        }
    }

    /// Takes the canvas's shapes out of the list. Those since `ordered` have this place, and the
    /// others the default one.
    fn take(&mut self, list: &mut Shapes, ordered: Mark, order: Order) {
        let end = list.mark();
        self.hold_span(Order::default(), list, self.start..ordered);
        self.hold_span(order, list, ordered..end);
        list.rewind(self.start);
    }

    fn take_unordered(&mut self, list: &mut Shapes) {
        if list.mark() != self.start {
            self.take(list, self.start, Order::default());
        }
    }

    /// Puts all that is held into the list, in order.
    pub(super) fn release(&mut self, list: &mut Shapes) {
        self.end_run(list);
        if self.keys.is_empty() {
            return;
        }
        self.take_unordered(list);
        self.keys.sort_unstable();
        let turn = |key: &u64| (key & TURNS) as usize;
        let piece = |key: &u64| self.piece_of[turn(key)] as usize;
        for keys in self.keys.chunk_by(|one, next| piece(one) == piece(next)) {
            match &self.pieces[piece(&keys[0])] {
                Piece::Quads(style) => {
                    list.add_quads(keys.iter().map(|key| self.quads[turn(key)]), *style);
                }
                Piece::Span(span) => list.append_span(&self.shapes, span.clone()),
            }
        }
        self.keys.clear();
        self.quads.clear();
        self.piece_of.clear();
        self.pieces.clear();
        self.shapes.clear();
    }
}

/// Makes the list ready for anything but the next quad of a run, and says where that will start.
#[inline]
pub(super) fn begin(list: &mut DrawList) -> Mark {
    list.room.sorter.end_run(&mut list.shapes);
    list.mark()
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
