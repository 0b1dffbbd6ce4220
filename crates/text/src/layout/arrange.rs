//! Fits shaped text into its box: the size, the lines that are shown, and where each line lies.

use super::TextLayout;
use super::lines::{Line, Tail, lines, shorten};
use super::place::Pen;
use crate::shaped::{LineMetrics, Shaped};
use crate::{Format, Overflow};
use alloc::vec::Vec;
use kelapa_core::Vec2;

/// Lets text fit a box that was measured from it, whatever the rounding.
const TOLERANCE: f32 = 1.0001;

/// A format's box in ems, at one size.
#[derive(Clone, Copy)]
struct Room {
    width: f32,
    height: f32,
    wrap_width: f32,
    line_spacing: f32,
}

impl Room {
    fn new(format: &Format, size: f32) -> Self {
        let [width, height] = [format.width, format.height]
            .map(|side| side.unwrap_or(f32::INFINITY) * TOLERANCE / size);
        Self {
            width,
            height,
            wrap_width: if format.wrap { width } else { f32::INFINITY },
            line_spacing: format.line_spacing,
        }
    }
}

/// A line in its place, in ems.
#[derive(Clone, Debug)]
struct Row {
    line: Line,
    top: f32,
    metrics: LineMetrics,
}

impl Row {
    fn bottom(&self) -> f32 {
        self.top + self.metrics.height()
    }
}

/// A shaped text, the tails that its lines may need, and room to work in.
#[derive(Debug, Default)]
pub(crate) struct Arranger {
    pub(crate) text: Shaped,
    pub(crate) ellipsis: Shaped,
    pub(crate) hyphen: Shaped,
    rows: Vec<Row>,
    lefts: Vec<f32>,
}

impl Arranger {
    /// `length` is that of the text, in bytes.
    pub(crate) fn arrange(&mut self, length: usize, format: &Format, layout: &mut TextLayout) {
        let size = match format.overflow {
            _ if !(format.size > 0.0 && format.size.is_finite()) => 0.0,
            Overflow::Shrink => self.shrunk_size(format),
            _ => format.size,
        };
        let mut rows = core::mem::take(&mut self.rows);
        rows.clear();
        let room = Room::new(format, size);
        if format.overflow == Overflow::Ellipsis {
            self.cut_rows(room, &mut rows);
        } else {
            rows.extend(self.rows(room));
        }

        let widest = rows.iter().map(|row| row.line.width).fold(0.0, f32::max);
        let content = Vec2::new(widest, rows.last().map_or(0.0, Row::bottom)) * size;
        layout.clear();
        layout.missing.clone_from(&self.text.missing);
        layout.characters = self.text.clusters.len();
        layout.font_size = size;
        layout.line_count = rows.len();
        layout.content = content;
        layout.size = Vec2::new(
            format.width.unwrap_or(content.x),
            format.height.unwrap_or(content.y),
        );

        let top = format.vertical.offset(layout.size.y - content.y);
        for Row {
            line,
            metrics,
            top: row_top,
        } in &rows
        {
            let left = format.horizontal.offset(layout.size.x - line.width * size);
            let tail = line.tail.map(|tail| match tail {
                Tail::Hyphen => &self.hyphen,
                Tail::Ellipsis => &self.ellipsis,
            });
            let mut pen = Pen {
                layout,
                size,
                corner: Vec2::new(left, top + row_top * size),
                metrics: *metrics,
            };
            pen.place_line(&self.text, length, line, tail, &mut self.lefts);
        }
        self.rows = rows;
    }

    fn rows(&self, room: Room) -> impl Iterator<Item = Row> {
        let mut next_top = 0.0;
        lines(&self.text.clusters, room.wrap_width, self.hyphen.width()).map(move |line| {
            let top = next_top;
            let metrics = self.text.metrics_of(line.clusters.clone());
            next_top += metrics.height() * room.line_spacing;
            Row { line, top, metrics }
        })
    }

    /// The rows that fit, and at least one. Where text is left out, the row ends in an ellipsis.
    fn cut_rows(&self, room: Room, shown: &mut Vec<Row>) {
        let clusters = &self.text.clusters;
        let mut rows = self.rows(room).peekable();
        while let Some(mut row) = rows.next() {
            let is_last = rows.peek().is_none_or(|next| next.bottom() > room.height);
            let hides_more = is_last && row.line.clusters.end < clusters.len();
            if hides_more || row.line.width > room.width {
                row.line = shorten(clusters, &row.line, room.width, self.ellipsis.width());
            }
            shown.push(row);
            if is_last {
                break;
            }
        }
    }

    /// The largest size, up to the format's, at which the text fits.
    fn shrunk_size(&self, format: &Format) -> f32 {
        let fits = |size: f32| {
            let room = Room::new(format, size);
            self.rows(room).all(|row| {
                !row.line.splits_word && row.line.width <= room.width && row.bottom() <= room.height
            })
        };
        if fits(format.size) {
            return format.size;
        }
        let mut small = format.size / 64.0;
        let mut large = format.size;
        for _ in 0..12 {
            let middle = small.midpoint(large);
            if fits(middle) {
                small = middle;
            } else {
                large = middle;
            }
        }
        small
    }
}
