//! Fits shaped text into its box.

use super::lines::{Line, lines, shorten};
use super::{Glyph, Stop, TextLayout};
use crate::shaped::{Break, Cluster, LineMetrics, Shaped};
use crate::{Format, Overflow};
use kelapa_core::Vec2;

/// Lets text fit a box that was measured from it, whatever the rounding.
const TOLERANCE: f32 = 1.0001;

/// A format's box in ems, at one size.
#[derive(Clone, Copy)]
struct Room {
    width: f32,
    wrap_width: f32,
    /// Not whole: what is left of a line counts as a fraction.
    lines: f32,
}

impl Room {
    fn new(format: &Format, size: f32, metrics: LineMetrics) -> Self {
        let [width, height] = [format.width, format.height]
            .map(|side| side.unwrap_or(f32::INFINITY) * TOLERANCE / size);
        let lines = (height / metrics.height - 1.0) / format.line_spacing + 1.0;
        Self {
            width,
            wrap_width: if format.wrap { width } else { f32::INFINITY },
            lines,
        }
    }

    fn holds(self, clusters: &[Cluster]) -> bool {
        let fits = |(line, count): (Line, u32)| {
            !line.splits_word && line.width <= self.width && count as f32 <= self.lines
        };
        lines(clusters, self.wrap_width).zip(1..).all(fits)
    }
}

/// The largest size, up to the format's, at which the text fits.
fn shrunk_size(format: &Format, clusters: &[Cluster], metrics: LineMetrics) -> f32 {
    let fits = |size: f32| Room::new(format, size, metrics).holds(clusters);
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

/// A line as it is shown.
struct Row {
    line: Line,
    has_ellipsis: bool,
}

/// The lines that are shown. Given an `ellipsis`, those that do not fit are left out or cut short
/// to make room for it.
fn rows<'a>(
    text: &'a [Cluster],
    room: Room,
    ellipsis: Option<&Shaped>,
) -> impl Iterator<Item = Row> + use<'a> {
    let ellipsis_width = ellipsis.map(Shaped::width);
    let most = if ellipsis.is_some() {
        (room.lines as usize).max(1)
    } else {
        usize::MAX
    };
    let shown = lines(text, room.wrap_width).take(most);
    shown.enumerate().map(move |(row, line)| {
        let hides_more = row + 1 == most && line.clusters.end < text.len();
        match ellipsis_width {
            Some(extra) if hides_more || line.width > room.width => Row {
                line: shorten(text, &line, room.width, extra),
                has_ellipsis: true,
            },
            _ => Row {
                line,
                has_ellipsis: false,
            },
        }
    })
}

/// Where in the text a glyph comes from.
#[derive(Clone, Copy)]
struct Origin {
    byte: usize,
    order: usize,
}

impl TextLayout {
    pub(crate) fn arrange(
        &mut self,
        length: usize,
        text: &Shaped,
        ellipsis: &Shaped,
        metrics: LineMetrics,
        format: &Format,
    ) {
        let size = match format.overflow {
            _ if !(format.size > 0.0 && format.size.is_finite()) => 0.0,
            Overflow::Shrink => shrunk_size(format, &text.clusters, metrics),
            _ => format.size,
        };
        let room = Room::new(format, size, metrics);
        let ellipsis = (format.overflow == Overflow::Ellipsis).then_some(ellipsis);

        // Alignment needs the size of the whole text, so the lines are gone through twice.
        let mut count = 0;
        let mut widest = 0.0f32;
        for row in rows(&text.clusters, room, ellipsis) {
            count += 1;
            widest = widest.max(row.line.width);
        }
        self.glyphs.clear();
        self.stops.clear();
        self.missing.clone_from(&text.missing);
        self.characters = text.clusters.len();
        self.font_size = size;
        self.line_count = count;
        self.line_height = metrics.height * size;
        let pitch = self.line_height * format.line_spacing;
        self.content = Vec2::new(widest * size, self.line_height + pitch * (count - 1) as f32);
        self.size = Vec2::new(
            format.width.unwrap_or(self.content.x),
            format.height.unwrap_or(self.content.y),
        );

        let top = format.vertical.offset(self.size.y - self.content.y);
        for (number, Row { line, has_ellipsis }) in rows(&text.clusters, room, ellipsis).enumerate()
        {
            let left = format.horizontal.offset(self.size.x - line.width * size);
            let mut pen = Vec2::new(left, top + pitch * number as f32);
            let clusters = &text.clusters[line.clusters.clone()];
            for (order, cluster) in line.clusters.clone().zip(clusters) {
                let byte = cluster.byte;
                self.stops.push(Stop {
                    byte,
                    position: pen,
                });
                self.place(text, cluster, Origin { byte, order }, &mut pen, metrics);
            }
            // After a line feed, the caret belongs at the start of the next line.
            let end = text
                .clusters
                .get(line.clusters.end)
                .map_or(length, |next| next.byte);
            if clusters
                .last()
                .is_none_or(|last| last.break_after != Break::Forced)
            {
                self.stops.push(Stop {
                    byte: end,
                    position: pen,
                });
            }
            if let Some(ellipsis) = ellipsis.filter(|_| has_ellipsis) {
                // It takes the colour of the last letter that is shown.
                let origin = Origin {
                    byte: end.saturating_sub(1),
                    order: line.clusters.end,
                };
                for cluster in &ellipsis.clusters {
                    self.place(ellipsis, cluster, origin, &mut pen, metrics);
                }
            }
        }
    }

    fn place(
        &mut self,
        from: &Shaped,
        cluster: &Cluster,
        origin: Origin,
        pen: &mut Vec2,
        metrics: LineMetrics,
    ) {
        let size = self.font_size;
        for glyph in &from.glyphs[cluster.glyphs.clone()] {
            let position = *pen + (glyph.offset + Vec2::Y * metrics.baseline) * size;
            let Origin { byte, order } = origin;
            self.glyphs.push(Glyph {
                font: glyph.font,
                id: glyph.id,
                size,
                position,
                byte,
                order,
            });
        }
        pen.x += cluster.advance * size;
    }
}
