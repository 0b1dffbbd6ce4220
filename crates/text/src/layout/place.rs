//! Puts the clusters of one line in their places.
//!
//! They are stored in the order of the text, which is the order in which a typewriter reveals them.
//! Only their positions follow the direction.

use super::lines::Line;
use super::{Glyph, Inline, Rule, Stop, TextLayout};
use crate::shaped::{Break, Cluster, LineMetrics, Look, Shaped, ShapedGlyph};
use alloc::vec::Vec;
use kelapa_core::{Rect, Vec2};
use unicode_bidi::{BidiInfo, Level};

/// In ems below the baseline.
const UNDERLINE: f32 = 0.1;
const STRIKEOUT: f32 = -0.3;
const PICTURE_BOTTOM: f32 = 0.15;
/// In ems.
const RULE_THICKNESS: f32 = 0.06;

/// Writes one line into a layout.
pub(super) struct Pen<'a> {
    pub(super) layout: &'a mut TextLayout,
    pub(super) size: f32,
    /// The top left of what is seen of the line.
    pub(super) corner: Vec2,
    pub(super) metrics: LineMetrics,
}

/// Where a cluster comes from in the text, and its left end in the box.
#[derive(Clone, Copy)]
struct Spot {
    byte: usize,
    order: usize,
    left: f32,
}

impl Pen<'_> {
    /// `length` is that of the whole text, and `lefts` is room to work in.
    pub(super) fn place_line(
        &mut self,
        text: &Shaped,
        length: usize,
        line: &Line,
        tail: Option<&Shaped>,
        lefts: &mut Vec<f32>,
    ) {
        let clusters = &text.clusters[line.clusters.clone()];
        let next = text.clusters.get(line.clusters.end);
        let nearest = clusters.first().or(next).or(text.clusters.last());
        let is_backwards = nearest.is_some_and(|cluster| cluster.base.is_rtl());

        // From right to left, the tail and the spaces that hang are on the left.
        let tail_width = tail.map_or(0.0, Shaped::width);
        let mut start = self.corner.x;
        if is_backwards {
            let all: f32 = clusters.iter().map(|cluster| cluster.advance).sum();
            start += (line.width - all) * self.size;
        }
        self.find_lefts(clusters, start, lefts);
        let spot = |at: usize| Spot {
            byte: clusters[at].byte,
            order: line.clusters.start + at,
            left: lefts[at],
        };

        let before = line.clusters.start.checked_sub(1);
        let mut is_cut_off = before.is_some_and(|before| text.clusters[before].joins_next);
        let mut first = 0;
        for joined in clusters.split_inclusive(|cluster| !cluster.joins_next) {
            match joined {
                [single] if single.alone.is_none() => self.place_cluster(text, single, spot(first)),
                _ => self.place_ligature(text, joined, is_cut_off, &|at| spot(first + at)),
            }
            is_cut_off = false;
            first += joined.len();
        }
        // The format's own look has no lines and no picture.
        if text.looks.len() > 1 {
            for (at, cluster) in clusters.iter().enumerate() {
                self.decorate(text.look_of(cluster), cluster, spot(at));
            }
        }

        let top = self.corner.y;
        let height = self.metrics.height() * self.size;
        let stop = |byte: usize, [x, far_x]: [f32; 2]| Stop {
            byte,
            position: Vec2::new(x, top),
            far_x,
            height,
            is_right_to_left: is_backwards,
        };
        let mut end_of_line = self.corner.x;
        let stops = clusters.iter().zip(&*lefts).map(|(cluster, &left)| {
            let mut ends = [left, left + cluster.advance * self.size];
            if cluster.level.is_rtl() {
                ends.reverse();
            }
            end_of_line = ends[1];
            stop(cluster.byte, ends)
        });
        self.layout.stops.extend(stops);

        // After a line feed, the caret belongs at the start of the next line.
        let end = next.map_or(length, |next| next.byte);
        if clusters
            .last()
            .is_none_or(|last| last.break_after != Break::Forced)
        {
            self.layout.stops.push(stop(end, [end_of_line; 2]));
        }
        if let Some(tail) = tail {
            let before_tail = if is_backwards {
                0.0
            } else {
                line.width - tail_width
            };
            // It takes the colour of the last letter that is shown.
            let spot = Spot {
                byte: end.saturating_sub(1),
                order: line.clusters.end,
                left: self.corner.x + before_tail * self.size,
            };
            self.place_tail(tail, spot);
        }
    }

    /// Finds the left end of each cluster, when the leftmost begins at `start`.
    fn find_lefts(&self, clusters: &[Cluster], start: f32, lefts: &mut Vec<f32>) {
        lefts.clear();
        lefts.resize(clusters.len(), 0.0);
        let mut pen = start;
        let mut place = |at: usize| {
            lefts[at] = pen;
            pen += clusters[at].advance * self.size;
        };
        if clusters.iter().all(|it| it.level == Level::ltr()) {
            return (0..clusters.len()).for_each(place);
        }
        // The spaces at the end of a line go the way of the paragraph.
        let mut levels: Vec<_> = clusters.iter().map(|cluster| cluster.level).collect();
        let from_the_end = levels.iter_mut().zip(clusters).rev();
        for (level, space) in from_the_end.take_while(|(_, cluster)| cluster.is_space) {
            *level = space.base;
        }
        for at in BidiInfo::reorder_visual(&levels) {
            place(at);
        }
    }

    #[inline(always)]
    fn place_cluster(&mut self, text: &Shaped, cluster: &Cluster, spot: Spot) {
        for shaped in &text.glyphs[cluster.glyphs.clone()] {
            let glyph = self.glyph(shaped, text.look_of(cluster), spot);
            self.layout.glyphs.push(glyph);
        }
    }

    /// A ligature that the line divides gives way to its letters. One that is whole keeps them
    /// aside, for an ink that divides it.
    #[inline(never)]
    fn place_ligature(
        &mut self,
        text: &Shaped,
        joined: &[Cluster],
        is_cut_off: bool,
        spot: &impl Fn(usize) -> Spot,
    ) {
        let first_letter = self.layout.letters.len();
        for (at, cluster) in joined.iter().enumerate() {
            if let Some(alone) = cluster.alone {
                let letter = self.glyph(
                    &text.glyphs[alone as usize],
                    text.look_of(cluster),
                    spot(at),
                );
                self.layout.letters.push(letter);
            }
        }
        let letters = first_letter..self.layout.letters.len();
        let is_divided = is_cut_off || joined[joined.len() - 1].joins_next;
        if !letters.is_empty() && (is_divided || joined[0].glyphs.len() != 1) {
            let instead = self.layout.letters.drain(letters);
            self.layout.glyphs.extend(instead);
            return;
        }
        let first_glyph = self.layout.glyphs.len();
        self.place_cluster(text, &joined[0], spot(0));
        if !letters.is_empty() {
            self.layout.glyphs[first_glyph].letters = (letters.start as u32, letters.end as u32);
        }
    }

    fn place_tail(&mut self, tail: &Shaped, mut spot: Spot) {
        for cluster in &tail.clusters {
            self.place_cluster(tail, cluster, spot);
            spot.left += cluster.advance * self.size;
        }
    }

    fn glyph(&self, shaped: &ShapedGlyph, look: &Look, spot: Spot) -> Glyph {
        let size = self.size * look.scale;
        Glyph {
            font: shaped.font,
            id: shaped.id,
            size,
            position: Vec2::new(spot.left, self.baseline()) + shaped.offset * size,
            byte: spot.byte,
            order: spot.order,
            imitated: look.imitated_in(shaped.font),
            letters: (0, 0),
        }
    }

    /// Adds a cluster's lines, and its picture.
    fn decorate(&mut self, look: &Look, cluster: &Cluster, spot: Spot) {
        let Spot { byte, order, left } = spot;
        let em = self.size * look.scale;
        let baseline = self.baseline();
        let width = cluster.advance * self.size;
        let band = |top: f32, height: f32| Rect::new(left, baseline + top * em, width, height * em);
        for (is_wanted, top) in [(look.underline, UNDERLINE), (look.strikeout, STRIKEOUT)] {
            if is_wanted && width > 0.0 {
                let area = band(top, RULE_THICKNESS);
                self.layout.rules.push(Rule { area, byte, order });
            }
        }
        if let Some(picture) = &look.picture {
            let bottom = PICTURE_BOTTOM.min(look.metrics.below / look.scale);
            self.layout.pictures.push(Inline {
                picture: picture.clone(),
                area: band(bottom - 1.0, 1.0),
                order,
            });
        }
    }

    fn baseline(&self) -> f32 {
        self.corner.y + self.metrics.above * self.size
    }
}
