//! The fonts of a game.

use crate::shaped::{LineMetrics, Shaped};
#[cfg(feature = "truetype")]
use crate::truetype::{Fallbacks, FontSource, GlyphCache, Shaper, TrueTypeFont};
use crate::{BitmapFont, FontId, Format, Glyph, Ink, Overflow, TextLayout};
use alloc::collections::BTreeMap;
use core::mem;
use kelapa_core::{Affine2, Color, DrawList, Paint, Shapes, Textures, Vec2};

/// The eight places round a point.
const AROUND: [[f32; 2]; 8] = [
    [-1.0, -1.0],
    [0.0, -1.0],
    [1.0, -1.0],
    [-1.0, 0.0],
    [1.0, 0.0],
    [-1.0, 1.0],
    [0.0, 1.0],
    [1.0, 1.0],
];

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

#[cfg(feature = "truetype")]
impl From<TrueTypeFont> for Font {
    fn from(font: TrueTypeFont) -> Self {
        Self::TrueType(font)
    }
}

/// Holds fonts and their glyph cache, and lays out and draws text in them. Use it with one draw
/// list.
///
/// ```
/// use kelapa_text::kelapa_core::{Affine2, Color, DrawList, Picture, TextureId, Vec2};
/// use kelapa_text::{BitmapFont, Fonts, Format, TextLayout};
///
/// let digits = Picture::whole(TextureId::WHITE, Vec2::new(80.0, 8.0));
/// let mut fonts = Fonts::new();
/// let font = fonts.add(BitmapFont::character_map(digits, Vec2::splat(8.0), '0'));
///
/// let mut layout = TextLayout::default();
/// fonts.layout("120", &Format::new(font, 8.0), &mut layout);
/// let mut list = DrawList::new();
/// fonts.draw(&layout, &Color::WHITE.into(), Affine2::IDENTITY, &mut list);
/// assert_eq!(list.quads().len(), 3);
/// ```
#[derive(Debug, Default)]
pub struct Fonts {
    fonts: BTreeMap<FontId, Font>,
    issued: u32,
    layout_revision: u32,
    text: Shaped,
    ellipsis: Shaped,
    #[cfg(feature = "truetype")]
    outlines: Outlines,
}

#[cfg(feature = "truetype")]
#[derive(Debug, Default)]
struct Outlines {
    fallbacks: Fallbacks,
    shaper: Shaper,
    cache: GlyphCache,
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

    /// The font of a family, if there is a `FontSource` that has it.
    #[cfg_attr(not(feature = "truetype"), expect(unused_variables))]
    pub fn family(&mut self, name: &str) -> Option<FontId> {
        cfg_select! {
            feature = "truetype" => self.family_from_source(name),
            _ => None,
        }
    }

    /// Changes when the same text may be laid out in other fonts, because the game has changed the
    /// fallbacks.
    pub fn layout_revision(&self) -> u32 {
        self.layout_revision
    }

    /// Changes before the glyph cache drops a texture. Quads kept from before a change must be
    /// drawn anew.
    pub fn cache_revision(&self) -> u32 {
        cfg_select! {
            feature = "truetype" => self.outlines.cache.pages.revision,
            _ => 0,
        }
    }

    /// Places the glyphs of `text`, reusing the room that `layout` has. The text is never read as
    /// markup.
    pub fn layout(&mut self, text: &str, format: &Format, layout: &mut TextLayout) {
        let mut shaped = mem::take(&mut self.text);
        let mut ellipsis = mem::take(&mut self.ellipsis);
        let metrics = self.shape(format.font, text, &mut shaped);
        #[cfg(feature = "truetype")]
        while self.find_fallbacks(format.font, &shaped.missing) {
            self.shape(format.font, text, &mut shaped);
        }
        if format.overflow == Overflow::Ellipsis {
            self.shape(format.font, "…", &mut ellipsis);
            if !ellipsis.missing.is_empty() {
                self.shape(format.font, "...", &mut ellipsis);
            }
        }
        layout.arrange(text.len(), &shaped, &ellipsis, metrics, format);
        self.text = shaped;
        self.ellipsis = ellipsis;
    }

    /// Draws a layout. `transform` goes from its box to pixels, and its scale chooses the glyphs'
    /// resolution.
    pub fn draw(
        &mut self,
        layout: &TextLayout,
        ink: &Ink<'_>,
        transform: Affine2,
        list: &mut DrawList,
    ) {
        self.draw_into(layout, ink, transform, &mut list.textures, &mut list.shapes);
    }

    /// As [`draw`](Self::draw), into shapes that you keep. `textures` are the draw list's, and get
    /// the new glyphs.
    pub fn draw_into(
        &mut self,
        layout: &TextLayout,
        ink: &Ink<'_>,
        transform: Affine2,
        textures: &mut Textures,
        shapes: &mut Shapes,
    ) {
        #[cfg(feature = "truetype")]
        self.outlines.cache.trim(textures);
        let glyphs = layout.revealed(ink.revealed.unwrap_or(usize::MAX));
        let outline = ink.outline.filter(|outline| outline.width > 0.0);
        let mut draw_layer = |offset: Vec2, stroke: f32, color: &dyn Fn(&Glyph) -> Color| {
            for glyph in glyphs {
                let paint = Paint {
                    color: color(glyph) * ink.paint.color,
                    ..ink.paint
                };
                let pen = transform * Affine2::from_translation(glyph.position + offset);
                self.draw_glyph(glyph, stroke, pen, paint, textures, shapes);
            }
        };
        if let Some(shadow) = ink.shadow {
            if let Some(outline) = outline {
                draw_layer(shadow.offset, outline.width, &|_| shadow.color);
            }
            draw_layer(shadow.offset, 0.0, &|_| shadow.color);
        }
        if let Some(outline) = outline {
            draw_layer(Vec2::ZERO, outline.width, &|_| outline.color);
        }
        draw_layer(Vec2::ZERO, 0.0, &|glyph| ink.color_at(glyph.byte));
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
                    let fallbacks = self.outlines.fallbacks.ids().filter_map(|id| {
                        match self.fonts.get(&id)? {
                            Font::TrueType(font) => Some((id, font)),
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

    #[cfg_attr(not(feature = "truetype"), expect(unused_variables))]
    fn draw_glyph(
        &mut self,
        glyph: &Glyph,
        stroke: f32,
        pen: Affine2,
        paint: Paint,
        textures: &mut Textures,
        shapes: &mut Shapes,
    ) {
        match self.fonts.get(&glyph.font) {
            None => {}
            Some(Font::Bitmap(font)) if stroke == 0.0 => {
                font.draw(glyph.id, glyph.size, pen, paint, shapes)
            }
            // A picture has no path to stroke, so it is stamped all round.
            Some(Font::Bitmap(font)) => {
                for direction in AROUND {
                    let step = Affine2::from_translation(Vec2::from(direction) * stroke);
                    font.draw(glyph.id, glyph.size, pen * step, paint, shapes);
                }
            }
            #[cfg(feature = "truetype")]
            Some(Font::TrueType(font)) => {
                if let Some(sprite) = self
                    .outlines
                    .cache
                    .sprite(font, glyph, stroke, pen, textures)
                {
                    sprite.draw(paint, shapes);
                }
            }
        }
    }
}

#[cfg(feature = "truetype")]
impl Fonts {
    /// Adds a font for the characters that TrueType fonts, and the fallbacks before it, lack.
    pub fn add_fallback(&mut self, font: TrueTypeFont) -> FontId {
        let id = self.add(font);
        self.outlines.fallbacks.added.push(id);
        self.layout_revision = self.layout_revision.wrapping_add(1);
        id
    }

    /// Says where to look for families, and for the characters that no fallback has.
    pub fn set_source(&mut self, source: impl FontSource + 'static) {
        for id in self
            .outlines
            .fallbacks
            .set_source(alloc::boxed::Box::new(source))
        {
            self.remove(id);
        }
        self.layout_revision = self.layout_revision.wrapping_add(1);
    }

    /// How many textures the glyph cache keeps. The default is 6. It keeps more while the screen
    /// shows more.
    pub fn set_page_limit(&mut self, pages: usize) {
        self.outlines.cache.pages.limit = pages;
    }

    /// The side of the glyph cache's later textures, up to 4,096. The default is 1,024. Its first
    /// two textures have a quarter and a half of that side, and a glyph that does not fit gets a
    /// larger texture.
    pub fn set_page_side(&mut self, texels: u32) {
        self.outlines.cache.pages.side = texels.min(4096);
    }

    /// Releases the glyph cache's textures. It fills again as text is drawn.
    pub fn release_cache(&mut self, textures: &mut Textures) {
        self.outlines.cache.release_all(textures);
    }

    fn family_from_source(&mut self, name: &str) -> Option<FontId> {
        if let Some(&known) = self.outlines.fallbacks.families.get(name) {
            return known;
        }
        let found = self.outlines.fallbacks.source.as_mut()?.family(name);
        let id = found.map(|font| self.add(font));
        self.outlines.fallbacks.families.insert(name.into(), id);
        id
    }

    /// Adds fallbacks for the characters that a TrueType font lacks, and says whether there are any
    /// new ones.
    fn find_fallbacks(&mut self, font: FontId, missing: &[char]) -> bool {
        if missing.is_empty() || !matches!(self.get(font), Some(Font::TrueType(_))) {
            return false;
        }
        let found = self.outlines.fallbacks.search(missing);
        let has_found = !found.is_empty();
        for font in found {
            let id = self.add(font);
            self.outlines.fallbacks.found.push(id);
        }
        has_found
    }
}
