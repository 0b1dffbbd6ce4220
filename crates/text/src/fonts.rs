//! The fonts of a game.

use crate::shaped::Shaped;
#[cfg(feature = "truetype")]
use crate::truetype::{GlyphCache, Shaper, TrueTypeFont};
use crate::{BitmapFont, Format, Glyph, Ink, Overflow, TextLayout};
use alloc::collections::BTreeMap;
use kelapa_core::{Affine2, Color, DrawList, Paint, Vec2};

/// Names a font. Ids are never reused: text in a removed font has no glyphs.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FontId(u32);

/// A font of any kind.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub enum Font {
    /// Ready-made pictures.
    Bitmap(BitmapFont),
    /// Outlines, drawn at the size that the screen needs.
    #[cfg(feature = "truetype")]
    TrueType(TrueTypeFont),
}

impl From<BitmapFont> for Font {
    fn from(font: BitmapFont) -> Self {
        Self::Bitmap(font)
    }
}

/// In ems.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct LineMetrics {
    pub(crate) baseline: f32,
    pub(crate) height: f32,
}

/// Holds fonts and their glyph cache, and lays out and draws text in them. Use it with one draw list.
#[derive(Debug, Default)]
pub struct Fonts {
    fonts: BTreeMap<FontId, Font>,
    issued: u32,
    text: Shaped,
    ellipsis: Shaped,
    #[cfg(feature = "truetype")]
    outlines: Outlines,
}

impl Fonts {
    /// No fonts.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds a font.
    pub fn add(&mut self, font: impl Into<Font>) -> FontId {
        self.issued = self.issued.wrapping_add(1);
        self.fonts.insert(FontId(self.issued), font.into());
        FontId(self.issued)
    }

    /// Takes a font out. A bitmap font's textures stay the caller's.
    pub fn remove(&mut self, id: FontId) -> Option<Font> {
        self.fonts.remove(&id)
    }

    /// A font, if it is still here.
    pub fn get(&self, id: FontId) -> Option<&Font> {
        self.fonts.get(&id)
    }

    /// Places the glyphs of `text`, reusing the room that `layout` has. The text is never read as markup.
    pub fn layout(&mut self, text: &str, format: &Format, layout: &mut TextLayout) {
        let (mut shaped, mut ellipsis) = (
            core::mem::take(&mut self.text),
            core::mem::take(&mut self.ellipsis),
        );
        let metrics = self.shape(format.font, text, &mut shaped);
        if format.overflow == Overflow::Ellipsis {
            self.shape(format.font, "…", &mut ellipsis);
            if !ellipsis.missing.is_empty() {
                self.shape(format.font, "...", &mut ellipsis);
            }
        }
        layout.arrange(text.len(), &shaped, &ellipsis, metrics, format);
        (self.text, self.ellipsis) = (shaped, ellipsis);
    }

    /// Draws a layout. `transform` goes from its box to pixels, and its scale chooses the glyphs' resolution.
    pub fn draw(
        &mut self,
        layout: &TextLayout,
        ink: &Ink<'_>,
        transform: Affine2,
        list: &mut DrawList,
    ) {
        #[cfg(feature = "truetype")]
        self.outlines.cache.trim(&mut list.textures);
        let glyphs = layout.revealed(ink.revealed.unwrap_or(usize::MAX));
        let stroke = ink.outline.filter(|outline| outline.width > 0.0);
        let shadow = ink.shadow.map(|shadow| (shadow.offset, Some(shadow.color)));
        for (offset, flat) in shadow.into_iter().chain([(Vec2::ZERO, None)]) {
            let mut layer = |stroke: f32, color: &dyn Fn(&Glyph) -> Color| {
                for glyph in glyphs {
                    let paint = Paint {
                        color: flat.unwrap_or_else(|| color(glyph)) * ink.paint.color,
                        ..ink.paint
                    };
                    let pen = transform * Affine2::from_translation(glyph.position + offset);
                    self.draw_glyph(glyph, stroke, pen, paint, list);
                }
            };
            if let Some(outline) = stroke {
                layer(outline.width, &|_| outline.color);
            }
            layer(0.0, &|glyph| ink.color_at(glyph.byte));
        }
    }

    fn shape(&mut self, id: FontId, text: &str, shaped: &mut Shaped) -> LineMetrics {
        shaped.clear();
        let metrics =
            match self.fonts.get(&id) {
                None => LineMetrics::default(),
                Some(Font::Bitmap(font)) => {
                    font.shape(id, text, shaped);
                    LineMetrics {
                        baseline: font.base / font.em(),
                        height: font.line_height / font.em(),
                    }
                }
                #[cfg(feature = "truetype")]
                Some(Font::TrueType(font)) => {
                    let fallbacks = self.outlines.fallbacks.iter().filter_map(|id| {
                        match self.fonts.get(id)? {
                            Font::TrueType(font) => Some((*id, font)),
                            Font::Bitmap(_) => None,
                        }
                    });
                    self.outlines
                        .shaper
                        .shape((id, font), fallbacks, text, shaped);
                    font.line
                }
            };
        shaped.find_breaks(text);
        metrics
    }

    fn draw_glyph(
        &mut self,
        glyph: &Glyph,
        stroke: f32,
        pen: Affine2,
        paint: Paint,
        list: &mut DrawList,
    ) {
        match self.fonts.get(&glyph.font) {
            None => {}
            Some(Font::Bitmap(font)) if stroke == 0.0 => {
                font.draw(glyph.id, glyph.size, pen, paint, list)
            }
            // A picture has no path to stroke, so it is stamped all round.
            Some(Font::Bitmap(font)) => {
                for cell in [0, 1, 2, 3, 5, 6, 7, 8] {
                    let step = Affine2::from_translation(
                        (Vec2::new((cell % 3) as f32, (cell / 3) as f32) - 1.0) * stroke,
                    );
                    font.draw(glyph.id, glyph.size, pen * step, paint, list);
                }
            }
            #[cfg(feature = "truetype")]
            Some(Font::TrueType(font)) => self
                .outlines
                .cache
                .draw(font, glyph, stroke, pen, paint, list),
        }
    }
}

#[cfg(feature = "truetype")]
#[derive(Debug, Default)]
struct Outlines {
    fallbacks: alloc::vec::Vec<FontId>,
    shaper: Shaper,
    cache: GlyphCache,
}

#[cfg(feature = "truetype")]
impl From<TrueTypeFont> for Font {
    fn from(font: TrueTypeFont) -> Self {
        Self::TrueType(font)
    }
}

#[cfg(feature = "truetype")]
impl Fonts {
    /// Adds a font for the characters that TrueType fonts, and the fallbacks before it, lack.
    pub fn add_fallback(&mut self, font: TrueTypeFont) -> FontId {
        let id = self.add(font);
        self.outlines.fallbacks.push(id);
        id
    }

    /// How many textures the glyph cache keeps. The default is 6. It keeps more while the screen shows more.
    pub fn set_page_limit(&mut self, pages: usize) {
        self.outlines.cache.pages.limit = pages;
    }

    /// The side of the glyph cache's later textures, up to 4,096. The default is 1,024. Its first two textures have a
    /// quarter and a half of that side, and a glyph that does not fit gets a larger texture.
    pub fn set_page_side(&mut self, texels: u32) {
        self.outlines.cache.pages.side = texels.min(4096);
    }

    /// Changes before the glyph cache drops a texture. Quads kept from before a change must be drawn anew.
    pub fn cache_revision(&self) -> u32 {
        self.outlines.cache.pages.revision
    }

    /// Releases the glyph cache's textures. It fills again as text is drawn.
    pub fn release_cache(&mut self, textures: &mut kelapa_core::Textures) {
        self.outlines.cache.release_all(textures);
    }
}
