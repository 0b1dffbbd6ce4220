//! The fonts of a game.

mod draw;
mod shape;

use crate::layout::Arranger;
use crate::shaped::Shaped;
use crate::shaped::characters::SOFT_HYPHEN;
use crate::shaped::direction::Stretch;
#[cfg(feature = "truetype")]
use crate::truetype::{Fallbacks, FontSource, GlyphCache, Shaper, TrueTypeFont};
use crate::{BitmapFont, Emphasis, FontId, Format, Overflow, RichText, TextLayout};
use alloc::{collections::BTreeMap, vec::Vec};
use core::mem;

/// How many ems wider a glyph gets when bold is imitated.
pub(crate) const BOLD_GAIN: f32 = 0.05;
/// How far a glyph leans for each unit of height when italic is imitated.
pub(crate) const SLANT: f32 = 0.2;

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
    /// The bold and italic faces of fonts. `None` means that there is none.
    faces: BTreeMap<(FontId, Emphasis), Option<FontId>>,
    stretches: Vec<Stretch>,
    arranger: Arranger,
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
        self.faces
            .retain(|&(regular, _), face| regular != id && *face != Some(id));
        #[cfg(feature = "opentype")]
        self.outlines.shaper.forget(id);
        self.fonts.remove(&id)
    }

    /// Says which font is the bold or italic face of `regular`. Without one, the regular face is
    /// thickened or slanted.
    pub fn set_face(&mut self, regular: FontId, emphasis: Emphasis, face: FontId) {
        self.faces.insert((regular, emphasis), Some(face));
        self.layout_revision = self.layout_revision.wrapping_add(1);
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
        self.lay_out(text, &RichText::default(), format, layout);
    }

    /// As [`layout`](Self::layout), for a text with styles. To draw its colours, give its
    /// [`spans`](RichText::spans) to the [`Ink`](crate::Ink).
    pub fn layout_rich(&mut self, text: &RichText, format: &Format, layout: &mut TextLayout) {
        self.lay_out(text.text(), text, format, layout);
    }

    /// `styles` has the runs of `text`, or none.
    fn lay_out(&mut self, text: &str, styles: &RichText, format: &Format, layout: &mut TextLayout) {
        let mut arranger = mem::take(&mut self.arranger);
        self.shape(text, styles, format, &mut arranger.text);
        if format.overflow == Overflow::Ellipsis {
            self.shape_first_of(["…", "..."], format, &mut arranger.ellipsis);
        }
        if text.contains(SOFT_HYPHEN) {
            self.shape_first_of(["-", "\u{2010}"], format, &mut arranger.hyphen);
        }
        arranger.arrange(text.len(), format, layout);
        self.arranger = arranger;
    }

    /// Shapes the first of two spellings, or the second if the fonts lack that.
    fn shape_first_of(&mut self, spellings: [&str; 2], format: &Format, shaped: &mut Shaped) {
        for spelling in spellings {
            self.shape(spelling, &RichText::default(), format, shaped);
            if shaped.missing.is_empty() {
                return;
            }
        }
    }

    /// The nearest face to this emphasis, and what it lacks of it.
    fn face(&mut self, regular: FontId, emphasis: Emphasis) -> (FontId, Emphasis) {
        for own in [Emphasis::BOLD_ITALIC, Emphasis::BOLD, Emphasis::ITALIC] {
            if own.without(emphasis) != Emphasis::REGULAR {
                continue;
            }
            #[cfg(feature = "truetype")]
            if !self.faces.contains_key(&(regular, own)) {
                let found = self.face_from_source(regular, own);
                self.faces.insert((regular, own), found);
            }
            if let Some(&Some(face)) = self.faces.get(&(regular, own)) {
                return (face, emphasis.without(own));
            }
        }
        (regular, emphasis)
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
    pub fn release_cache(&mut self, textures: &mut kelapa_core::Textures) {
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

    fn face_from_source(&mut self, regular: FontId, emphasis: Emphasis) -> Option<FontId> {
        let Fallbacks {
            families, source, ..
        } = &mut self.outlines.fallbacks;
        let (family, _) = families.iter().find(|(_, id)| **id == Some(regular))?;
        let face = source.as_mut()?.face(family, emphasis)?;
        Some(self.add(face))
    }

    /// Adds fallbacks for what TrueType fonts lacked in a text, and says whether there are any new
    /// ones.
    fn find_fallbacks(&mut self, shaped: &Shaped) -> bool {
        let mut faces = shaped.looks.iter().filter_map(|look| look.face);
        if !faces.any(|(id, _)| matches!(self.get(id), Some(Font::TrueType(_)))) {
            return false;
        }
        let found = self
            .outlines
            .fallbacks
            .search(&shaped.missing, &shaped.colorless);
        let has_found = !found.is_empty();
        for font in found {
            let id = self.add(font);
            self.outlines.fallbacks.found.push(id);
        }
        has_found
    }
}
