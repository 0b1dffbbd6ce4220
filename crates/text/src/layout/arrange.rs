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
    let halve = |(small, large): (f32, f32), _| {
        let middle = small.midpoint(large);
        if fits(middle) {
            (middle, large)
        } else {
            (small, middle)
        }
    };
    (0..12).fold((format.size / 64.0, format.size), halve).0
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
        let may_cut = format.overflow == Overflow::Ellipsis;
        let all = || lines(&text.clusters, room.wrap_width);
        let shown = || {
            let most = if may_cut {
                (room.lines as usize).max(1)
            } else {
                usize::MAX
            };
            all().take(most).enumerate().map(move |(row, line)| {
                let hides_more = row + 1 == most && line.clusters.end < text.clusters.len();
                if !(may_cut && (hides_more || line.width > room.width)) {
                    return (line, None);
                }
                let extra = ellipsis
                    .clusters
                    .iter()
                    .map(|cluster| cluster.advance)
                    .sum();
                (
                    shorten(&text.clusters, &line, room.width, extra),
                    Some(ellipsis),
                )
            })
        };

        let (count, widest) = shown().fold((0, 0.0f32), |(count, widest), (line, _)| {
            (count + 1, widest.max(line.width))
        });
        self.glyphs.clear();
        self.stops.clear();
        self.missing.clone_from(&text.missing);
        (self.font_size, self.line_count, self.line_height) = (size, count, metrics.height * size);
        let pitch = self.line_height * format.line_spacing;
        self.content = Vec2::new(widest * size, self.line_height + pitch * (count - 1) as f32);
        self.size = Vec2::new(
            format.width.unwrap_or(self.content.x),
            format.height.unwrap_or(self.content.y),
        );

        let top = format.vertical.offset(self.size.y - self.content.y);
        for (row, (line, tail)) in shown().enumerate() {
            let mut pen = Vec2::new(
                format.horizontal.offset(self.size.x - line.width * size),
                top + pitch * row as f32,
            );
            let end = text
                .clusters
                .get(line.clusters.end)
                .map_or(length, |next| next.byte);
            for (order, cluster) in line
                .clusters
                .clone()
                .zip(&text.clusters[line.clusters.clone()])
            {
                self.stops.push(Stop {
                    byte: cluster.byte,
                    position: pen,
                });
                self.place(text, cluster, (cluster.byte, order), &mut pen, metrics);
            }
            if text.clusters[line.clusters.clone()]
                .last()
                .is_none_or(|last| last.break_after != Break::Forced)
            {
                self.stops.push(Stop {
                    byte: end,
                    position: pen,
                });
            }
            for cluster in tail.into_iter().flat_map(|tail| &tail.clusters) {
                self.place(
                    ellipsis,
                    cluster,
                    (end.saturating_sub(1), line.clusters.end),
                    &mut pen,
                    metrics,
                );
            }
        }
        self.characters = text.clusters.len();
    }

    fn place(
        &mut self,
        from: &Shaped,
        cluster: &Cluster,
        (byte, order): (usize, usize),
        pen: &mut Vec2,
        metrics: LineMetrics,
    ) {
        let (size, start) = (self.font_size, *pen);
        self.glyphs
            .extend(from.glyphs[cluster.glyphs.clone()].iter().map(|glyph| {
                let position = start + (glyph.offset + Vec2::Y * metrics.baseline) * size;
                Glyph {
                    font: glyph.font,
                    id: glyph.id,
                    size,
                    position,
                    byte,
                    order,
                }
            }));
        pen.x += cluster.advance * size;
    }
}
