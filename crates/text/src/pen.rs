//! Text for a canvas.

use crate::{FontId, Fonts, Format, Ink, TextLayout};
use kelapa_core::DrawList;
use kelapa_core::canvas::{Label, TextPen};

/// Writes the text of a [`Canvas`](kelapa_core::Canvas).
///
/// ```
/// # use kelapa_text::kelapa_core::{Affine2, Canvas, DrawList, Vec2};
/// # use kelapa_text::{FontId, Fonts, Pen, TextLayout};
/// # fn draw(list: &mut DrawList, fonts: &mut Fonts, font: FontId, layout: &mut TextLayout) {
/// let mut canvas = Canvas::with(list, Affine2::IDENTITY, &(), Pen { fonts, font, layout });
/// canvas.text("Game over").at(Vec2::new(160.0, 90.0)).size(32.0).centered();
/// # }
/// ```
#[derive(Debug)]
pub struct Pen<'a> {
    /// The fonts.
    pub fonts: &'a mut Fonts,
    /// The font of text that names none.
    pub font: FontId,
    /// Room to work in. Keep it from frame to frame, and a steady frame allocates nothing.
    pub layout: &'a mut TextLayout,
}

impl TextPen for Pen<'_> {
    type Font = FontId;

    fn write(&mut self, label: &Label<'_, FontId>, list: &mut DrawList) {
        let format = Format {
            width: label.width,
            horizontal: label.horizontal,
            ..Format::new(label.font.unwrap_or(self.font), label.size)
        };
        self.fonts.layout(label.text, &format, self.layout);
        let ink = Ink {
            outline: label.outline,
            shadow: label.shadow,
            paint: label.paint,
            ..label.color.into()
        };
        let transform = label.transform(self.layout.size());
        self.fonts.draw(self.layout, &ink, transform, list);
    }
}
