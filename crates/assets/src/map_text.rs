//! The text objects of tile maps.

use kelapa_core::{DrawList, Shapes};
use kelapa_text::{Emphasis, FontId, Fonts, Format, Ink, RichText, TextLayout, TextStyle};
use kelapa_tiled::{PlacedText, TextHost};

/// Borrows what `MapRenderer::draw_with_text` needs to draw a map's text objects.
#[derive(Debug)]
pub struct MapText<'a> {
    /// The fonts that text objects name by their family.
    pub fonts: &'a mut Fonts,
    /// The font of text whose own is not among them.
    pub default_font: FontId,
    /// Room to lay each text out in.
    pub layout: &'a mut TextLayout,
    /// Where the map is drawn.
    pub list: &'a mut DrawList,
}

impl TextHost for MapText<'_> {
    fn shapes(&mut self) -> &mut Shapes {
        self.list
    }

    fn draw_text(&mut self, placed: &PlacedText<'_>) {
        let text = placed.text;
        let font = self.fonts.family(&text.font).unwrap_or(self.default_font);
        let format = Format {
            width: Some(placed.size.x),
            height: Some(placed.size.y),
            wrap: text.wrap,
            horizontal: text.horizontal,
            vertical: text.vertical,
            ..Format::new(font, text.size)
        };
        let style = TextStyle {
            emphasis: Emphasis {
                bold: text.bold,
                italic: text.italic,
            },
            underline: text.underline,
            strikeout: text.strikeout,
            ..TextStyle::default()
        };
        let mut styled = RichText::default();
        styled.push_styled(&text.text, style);
        self.fonts.layout_rich(&styled, &format, self.layout);
        let ink = Ink::from(placed.color);
        self.fonts
            .draw(self.layout, &ink, placed.transform, self.list);
    }
}
