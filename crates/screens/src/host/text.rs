//! The text of a node, in the game's fonts and language.

use super::Host;
use super::resources::{bitmap_font, truetype_font};
use kelapa_assets::{Loader, Loading, Strings};
use kelapa_core::{Affine2, Color, Outline, Paint, Picture, Rect, Shadow, Shapes, Vec2};
use kelapa_layout::{self as layout, Sheets, Text};
use kelapa_source::Diagnostic;
use kelapa_text::{BitmapFont, Font, FontId, Format, Ink, Overflow, RichText, TextLayout};
use kelapa_widgets::{Host as _, TextBlock, TextRequest};

/// A node's text, laid out by a [`Host`].
#[derive(Clone, Debug, Default)]
pub struct SetText {
    layout: TextLayout,
    font: Option<FontId>,
    /// Its colours, if it is markup.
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
            Some(Font::Bitmap(bitmap)) => bitmap.size,
            _ => text.size,
        };

        let written = request
            .literal
            .unwrap_or_else(|| translated(text, host.strings));
        let mut rich = None;
        if text.markup && request.literal.is_none() {
            let marked =
                RichText::from_markup(written).map_err(|error| Diagnostic::new(written, error));
            rich = host.or_nothing(marked);
        }
        let shown = rich.as_ref().map_or(written, RichText::text);
        host.loading
            .fonts
            .layout(shown, &format(request, font, size), &mut self.layout);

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

    fn is_caret_stop(&self, byte: usize) -> bool {
        byte == 0 || self.layout.next_byte(byte - 1) == byte
    }
}

/// The table's text for the key, or else the node's own text, or else the key.
fn translated<'a>(text: &'a Text, strings: &'a Strings) -> &'a str {
    let Some(key) = &text.key else {
        return &text.string;
    };
    let untranslated = if text.string.is_empty() {
        key
    } else {
        &text.string
    };
    strings.get(key).unwrap_or(untranslated)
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
    let wrap = literal.is_none() && text.overflow != layout::Overflow::Visible;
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
    /// The default font stands in for a missing outline font. Nothing can stand in for a font of
    /// pictures.
    fn font(&mut self, font: &layout::Font, sheets: &Sheets) -> Option<FontId> {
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
                let loaded = bitmap_font(&mut self.loading, path);
                self.or_nothing(loaded)
            }
            layout::Font::CharMap(map) => {
                let picture = self.picture(map.picture.as_ref()?, sheets)?;
                let loader = CharacterMap {
                    picture,
                    cell: map.cell.to_array().map(f32::to_bits),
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
