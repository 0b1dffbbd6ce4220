//! From placed glyphs to quads.

use super::{BOLD_GAIN, Font, Fonts, SLANT};
use crate::{BitmapFont, Glyph, Ink, TextLayout};
use kelapa_core::{Affine2, Color, DrawList, Insets, Paint, Shapes, Textures, Vec2};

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

/// One pass over a text: its shadow, its outline or the text itself.
#[derive(Clone, Copy)]
struct Layer {
    offset: Vec2,
    stroke: f32,
    /// `None` for the colours of the ink.
    color: Option<Color>,
}

/// The layers of an ink, from the back.
fn layers(ink: &Ink<'_>) -> impl Iterator<Item = Layer> {
    let fill = Layer {
        offset: Vec2::ZERO,
        stroke: 0.0,
        color: None,
    };
    let outline = ink.outline.filter(|outline| outline.width > 0.0);
    let outline = outline.map(|outline| Layer {
        stroke: outline.width,
        color: Some(outline.color),
        ..fill
    });
    let shadow_of = |layer: Layer| {
        ink.shadow.map(|shadow| Layer {
            offset: shadow.offset,
            color: Some(shadow.color),
            ..layer
        })
    };
    let all = [
        outline.and_then(shadow_of),
        shadow_of(fill),
        outline,
        Some(fill),
    ];
    all.into_iter().flatten()
}

impl Fonts {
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
        let revealed = ink.revealed.unwrap_or(usize::MAX);
        for layer in layers(ink) {
            let transform = transform * Affine2::from_translation(layer.offset);
            let paint_at = |byte: usize| Paint {
                color: layer.color.unwrap_or_else(|| ink.color_at(byte)) * ink.paint.color,
                ..ink.paint
            };
            for whole in layout.revealed(revealed) {
                // A ligature gives way to its letters where they are not all shown alike.
                let letters = layout.letters_of(whole);
                let differs = |letter: &Glyph| {
                    letter.order >= revealed
                        || ink.color_at(letter.byte) != ink.color_at(whole.byte)
                };
                let glyphs = if letters.iter().any(differs) {
                    letters
                } else {
                    core::slice::from_ref(whole)
                };
                for glyph in glyphs.iter().filter(|glyph| glyph.order < revealed) {
                    let pen = transform * Affine2::from_translation(glyph.position);
                    let paint = paint_at(glyph.byte);
                    self.draw_glyph(glyph, layer.stroke, pen, paint, textures, shapes);
                }
            }
            for rule in layout.rules.iter().filter(|rule| rule.order < revealed) {
                let area = rule.area.inset(Insets::all(-layer.stroke));
                shapes.add_rect(area, transform, paint_at(rule.byte));
            }
        }
        for inline in layout.pictures.iter().filter(|it| it.order < revealed) {
            inline
                .picture
                .draw_stretched(shapes, inline.area, transform, ink.paint);
        }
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
            Some(Font::Bitmap(font)) if stroke == 0.0 => stamp(font, glyph, pen, paint, shapes),
            // A picture has no path to stroke, so it is stamped all round.
            Some(Font::Bitmap(font)) => {
                for direction in AROUND {
                    let step = Affine2::from_translation(Vec2::from(direction) * stroke);
                    stamp(font, glyph, pen * step, paint, shapes);
                }
            }
            #[cfg(feature = "truetype")]
            Some(Font::TrueType(font)) => {
                let cache = &mut self.outlines.cache;
                if let Some(sprite) = cache.sprite(font, glyph, stroke, pen, textures) {
                    sprite.draw(paint, shapes);
                }
            }
        }
    }
}

/// Draws a bitmap glyph. It imitates italic by shearing, and bold by a second copy to the right.
fn stamp(font: &BitmapFont, glyph: &Glyph, mut pen: Affine2, paint: Paint, shapes: &mut Shapes) {
    if glyph.imitated.italic {
        pen *= Affine2::from_cols(Vec2::X, Vec2::new(-SLANT, 1.0), Vec2::ZERO);
    }
    font.draw(glyph.id, glyph.size, pen, paint, shapes);
    if glyph.imitated.bold {
        let one_texel = glyph.size / font.em();
        let step = Vec2::X * (BOLD_GAIN * glyph.size).max(one_texel);
        font.draw(
            glyph.id,
            glyph.size,
            pen * Affine2::from_translation(step),
            paint,
            shapes,
        );
    }
}
