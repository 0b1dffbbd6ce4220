//! The text of a node, in the game's fonts and language.

use super::Host;
use super::hd::Dense;
use super::resources::{bitmap_font, truetype_font};
use super::words::written;
use core::ops::Range;
use kelapa_assets::{Loader, Loading};
use kelapa_core::{Affine2, Color, Outline, Paint, Picture, Rect, Shadow, Shapes, Vec2};
use kelapa_layout::{self as layout, Sheets};
use kelapa_source::Diagnostic;
use kelapa_text::{BitmapFont, Font, FontId, Format, Ink, Overflow, RichText, TextLayout};
use kelapa_widgets::{TextBlock, TextRequest};

/// A node's text, laid out by a [`Host`].
#[derive(Clone, Debug, Default)]
pub struct SetText {
    layout: TextLayout,
    font: Option<FontId>,
    /// Its colours and links, if it is markup.
    rich: RichText,
    color: Color,
    outline: Option<Outline>,
    shadow: Option<Shadow>,
}

impl SetText {
    /// The placed glyphs.
    pub fn layout(&self) -> &TextLayout {
        &self.layout
    }

    pub(super) fn set(&mut self, request: TextRequest<'_>, host: &mut Host<'_>) {
        let text = request.text;
        self.font = host.font(&text.font, request.sheets);
        let Some(font) = self.font else { return };
        let size = match host.loading.fonts.get(font) {
            Some(Font::Bitmap(bitmap)) => {
                bitmap.size / host.font_density(&text.font, request.sheets)
            }
            _ => text.size,
        };

        let format = format(request, font, size);
        let rich = match request.literal {
            Some(_) => None,
            None => host.rich_text(text, request.sheets),
        };
        let fonts = &mut host.loading.fonts;
        if let Some(rich) = &rich {
            fonts.layout_rich(rich, &format, &mut self.layout);
        } else {
            let plain = request
                .literal
                .unwrap_or_else(|| written(text, host.strings).0);
            fonts.layout(plain, &format, &mut self.layout);
        }

        self.rich = rich.unwrap_or_default();
        self.color = text.color;
        self.outline = text.outline;
        self.shadow = text.shadow;
    }

    pub(super) fn draw(
        &self,
        revealed: Option<usize>,
        transform: Affine2,
        paint: Paint,
        host: &mut Host<'_>,
        shapes: &mut Shapes,
    ) {
        let Some(font) = self.font else { return };
        let Loading {
            store,
            fonts,
            textures,
            ..
        } = &mut host.loading;
        if fonts.get(font).is_none() && font != host.default_font {
            // It was laid out under a lease that has ended. Laying it out again loads the font
            // again.
            store.note_change();
            return;
        }
        let Self {
            color,
            outline,
            shadow,
            ..
        } = *self;
        let ink = Ink {
            color,
            spans: self.rich.spans(),
            outline,
            shadow,
            revealed,
            paint,
        };
        fonts.draw_into(&self.layout, &ink, transform, textures, shapes);
    }
}

impl TextBlock for SetText {
    fn size(&self) -> Option<Vec2> {
        self.font.map(|_| self.layout.content_size())
    }

    fn caret(&self, byte: usize) -> Rect {
        self.layout.caret(byte)
    }

    fn byte_at(&self, point: Vec2) -> usize {
        self.layout.byte_at(point)
    }

    fn selection(&self, bytes: Range<usize>, each: &mut dyn FnMut(Rect)) {
        self.layout.selection(bytes).for_each(each);
    }

    fn link_at(&self, point: Vec2) -> Option<&str> {
        self.rich.link_at(self.layout.byte_under(point)?)
    }
}

fn format(request: TextRequest<'_>, font: FontId, size: f32) -> Format {
    let TextRequest {
        text,
        literal,
        width,
        height,
        ..
    } = request;
    let [horizontal, vertical] = text.align;
    let wrap = match literal {
        Some(_) => request.wraps_literal,
        None => text.overflow != layout::Overflow::Visible,
    };
    let overflow = match text.overflow {
        // With no height to keep to, the text is being measured and keeps its size.
        _ if height.is_none() || literal.is_some() => Overflow::Visible,
        layout::Overflow::Visible | layout::Overflow::Wrap => Overflow::Visible,
        layout::Overflow::Ellipsis => Overflow::Ellipsis,
        layout::Overflow::Shrink => Overflow::Shrink,
    };
    Format {
        width,
        height,
        wrap,
        horizontal,
        vertical,
        overflow,
        ..Format::new(font, size)
    }
}

impl Host<'_> {
    /// How many pixels of a font of pictures make a design unit.
    fn font_density(&mut self, font: &layout::Font, sheets: &Sheets) -> f32 {
        match font {
            layout::Font::Bitmap(path) => self.best_file(path).1,
            layout::Font::CharMap(map) => {
                let dense = map
                    .picture
                    .as_ref()
                    .and_then(|it| self.dense_picture(it, sheets));
                dense.map_or(1.0, |dense| dense.density)
            }
            _ => 1.0,
        }
    }

    /// The default font stands in for a missing outline font. Nothing can stand in for a font of
    /// pictures.
    pub(super) fn font(&mut self, font: &layout::Font, sheets: &Sheets) -> Option<FontId> {
        match font {
            layout::Font::Default => Some(self.default_font),
            layout::Font::System(family) => self
                .loading
                .fonts
                .family(family)
                .or(Some(self.default_font)),
            layout::Font::File(path) => {
                let loaded = truetype_font(&mut self.loading, path);
                self.or_nothing(loaded).or(Some(self.default_font))
            }
            layout::Font::Bitmap(path) => {
                let (path, _) = self.best_file(path);
                let loaded = bitmap_font(&mut self.loading, &path);
                self.or_nothing(loaded)
            }
            layout::Font::CharMap(map) => {
                let Dense { picture, density } =
                    self.dense_picture(map.picture.as_ref()?, sheets)?;
                let loader = CharacterMap {
                    picture,
                    cell: (map.cell * density).to_array().map(f32::to_bits),
                    first: map.first,
                };
                self.loading.load(&loader, "").ok().copied()
            }
        }
    }
}

/// Makes a font from a picture of equal cells.
#[derive(Clone, PartialEq)]
struct CharacterMap {
    picture: Picture,
    /// As bits, so that even a cell that is not a number is loaded only once.
    cell: [u32; 2],
    first: char,
}

impl Loader for CharacterMap {
    type Asset = FontId;

    fn load(&self, _: &str, loading: &mut Loading<'_>) -> Result<FontId, Diagnostic> {
        let cell = Vec2::from(self.cell.map(f32::from_bits));
        Ok(loading.add_font(BitmapFont::character_map(
            self.picture.clone(),
            cell,
            self.first,
        )))
    }
}
