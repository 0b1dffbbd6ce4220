//! From a text and its styles to glyphs in a row.

use super::{BOLD_GAIN, Font, Fonts};
use crate::rich::Run;
use crate::shaped::direction::{self, Stretch};
use crate::shaped::{LineMetrics, Look, Shaped};
use crate::{FontId, Format, RichText};
use core::mem;
use core::ops::Range;

impl Fonts {
    /// `styles` has the runs of `text`, or none.
    pub(super) fn shape(
        &mut self,
        text: &str,
        styles: &RichText,
        format: &Format,
        shaped: &mut Shaped,
    ) {
        let mut stretches = mem::take(&mut self.stretches);
        let turned = direction::divide(text, format.direction, &mut stretches);
        self.shape_stretches(&turned, &stretches, styles, format, shaped);
        #[cfg(feature = "truetype")]
        while self.find_fallbacks(shaped) {
            self.shape_stretches(&turned, &stretches, styles, format, shaped);
        }
        shaped.find_breaks(text);
        self.stretches = stretches;
    }

    fn shape_stretches(
        &mut self,
        text: &str,
        stretches: &[Stretch],
        styles: &RichText,
        format: &Format,
        shaped: &mut Shaped,
    ) {
        shaped.clear();
        let runs = styles.runs();
        for run in [&Run::default()].into_iter().chain(runs) {
            let look = self.look_of(run, styles, format);
            shaped.looks.push(look);
        }
        // The looks follow the runs, after that of the format.
        let look_at = |byte: usize| match runs {
            [] => 0,
            _ => 1 + runs.partition_point(|run| run.range.end <= byte),
        };
        for stretch in stretches {
            let mut start = stretch.range.start;
            while start < stretch.range.end {
                let look = look_at(start);
                let end = end_of_face(runs, look, stretch.range.end);
                let first = shaped.clusters.len();
                if look > 0 && runs[look - 1].picture.is_some() {
                    let size = shaped.looks[look].picture.as_ref().map(|it| it.size);
                    shaped.push(start, size.map_or(0.0, |size| size.x / size.y), []);
                } else if let Some((face, _)) = shaped.looks[look].face {
                    self.shape_in(face, text, start..end, stretch.level.is_rtl(), shaped);
                }
                for cluster in &mut shaped.clusters[first..] {
                    cluster.look = look_at(cluster.byte) as u32;
                    cluster.level = stretch.level;
                    cluster.base = stretch.base;
                }
                fit_to_look(shaped, first, look);
                start = end;
            }
        }
    }

    fn look_of(&mut self, run: &Run, styles: &RichText, format: &Format) -> Look {
        let style = &run.style;
        let named = style.font.as_deref();
        let font = named.and_then(|name| styles.font(name).or_else(|| self.family(name)));
        let (face, lacking) = self.face(font.unwrap_or(format.font), style.emphasis);
        let scale = style.size.map(|size| size / format.size);
        let scale = scale.filter(|scale| scale.is_finite()).unwrap_or(1.0);
        let picture = run.picture.as_deref().and_then(|name| styles.picture(name));
        Look {
            metrics: self.metrics(face).scaled(scale),
            scale,
            face: Some((face, lacking)),
            emphasis: style.emphasis,
            underline: style.underline || style.link.is_some(),
            strikeout: style.strikeout,
            picture: picture.filter(|it| it.size.min_element() > 0.0).cloned(),
        }
    }

    fn metrics(&self, font: FontId) -> LineMetrics {
        match self.fonts.get(&font) {
            None => LineMetrics::default(),
            Some(Font::Bitmap(font)) => {
                LineMetrics::new(font.base / font.em(), font.line_height / font.em())
            }
            #[cfg(feature = "truetype")]
            Some(Font::TrueType(font)) => font.line,
        }
    }

    #[cfg_attr(not(feature = "truetype"), expect(unused_variables))]
    fn shape_in(
        &mut self,
        id: FontId,
        text: &str,
        part: Range<usize>,
        is_right_to_left: bool,
        shaped: &mut Shaped,
    ) {
        let start = part.start;
        match self.fonts.get(&id) {
            None => {}
            Some(Font::Bitmap(font)) => font.shape(id, &text[part], start, shaped),
            #[cfg(feature = "truetype")]
            Some(Font::TrueType(font)) => {
                let outline_font = |id: &FontId| match self.fonts.get(id)? {
                    Font::TrueType(font) => Some((*id, font)),
                    Font::Bitmap(_) => None,
                };
                let fallbacks = &self.outlines.fallbacks;
                let faces = crate::truetype::Faces {
                    first: (id, font),
                    added: fallbacks.added.iter().filter_map(outline_font),
                    found: fallbacks.found.iter().filter_map(outline_font),
                };
                let shaper = &mut self.outlines.shaper;
                shaper.shape(&faces, &text[part], start, is_right_to_left, shaped);
            }
        }
    }
}

/// Where the text stops being in the face and size of a look, up to `limit`. A colour, a line or a
/// link does not end it, so letters are kerned and joined across those.
fn end_of_face(runs: &[Run], look: usize, limit: usize) -> usize {
    let Some((run, later)) = look.checked_sub(1).and_then(|at| runs[at..].split_first()) else {
        return limit;
    };
    let is_alike = |other: &&Run| {
        let has_pictures = run.picture.is_some() || other.picture.is_some();
        !has_pictures
            && other.range.start < limit
            && other.style.font == run.style.font
            && other.style.size == run.style.size
            && other.style.emphasis == run.style.emphasis
    };
    let last = later.iter().take_while(is_alike).last().unwrap_or(run);
    last.range.end.min(limit)
}

/// Gives the clusters from `first` on the size of their look, and room for imitated bold.
fn fit_to_look(shaped: &mut Shaped, first: usize, look: usize) {
    let look = &shaped.looks[look];
    for cluster in &mut shaped.clusters[first..] {
        let glyph = shaped.glyphs[cluster.glyphs.clone()].first();
        if glyph.is_some_and(|glyph| look.imitated_in(glyph.font).bold) {
            cluster.advance += BOLD_GAIN;
        }
        cluster.advance *= look.scale;
    }
}
