//! What plain TrueType lacks: CFF outlines and glyphs in colour.

use super::TrueTypeFont;
use super::outline::Outline;
use super::raster::{Raster, Request};
use kelapa_core::{Bitmap, UVec2, Vec2};
use read_fonts::model::glyph::outline::PathSink;
use swash::scale::image::Content;
use swash::scale::{Render, ScaleContext, Scaler, Source, StrikeWith};
use zeno::{Command, PathData, Transform, Vector};

#[derive(Default)]
pub(super) struct OpenType(ScaleContext);

impl OpenType {
    pub(super) fn add_outline(
        &mut self,
        font: &TrueTypeFont,
        request: Request,
        outline: &mut Outline,
    ) {
        let Some(found) = self.scaler(font, request).scale_outline(request.glyph) else {
            return;
        };
        for command in found.path().commands() {
            match command {
                Command::MoveTo(start) => outline.move_to(start.x, start.y),
                Command::LineTo(end) => outline.line_to(end.x, end.y),
                Command::QuadTo(control, end) => {
                    outline.quad_to(control.x, control.y, end.x, end.y)
                }
                Command::CurveTo(first, second, end) => {
                    outline.curve_to(first.x, first.y, second.x, second.y, end.x, end.y);
                }
                Command::Close => outline.close(),
            }
        }
    }

    /// The glyph in its own colours, if it has any.
    pub(super) fn colored(
        &mut self,
        font: &TrueTypeFont,
        request: Request,
        slant: f32,
    ) -> Option<Raster> {
        let image = Render::new(&[
            Source::ColorOutline(0),
            Source::ColorBitmap(StrikeWith::BestFit),
        ])
        .transform((slant != 0.0).then_some(Transform::new(1.0, 0.0, slant, 1.0, 0.0, 0.0)))
        .offset(Vector::new(request.shift, 0.0))
        .render(&mut self.scaler(font, request), request.glyph)
        .filter(|image| image.content == Content::Color && !image.data.is_empty())?;
        let place = image.placement;
        Some(Raster {
            bitmap: Bitmap::new(UVec2::new(place.width, place.height), image.data).ok()?,
            corner: Vec2::new(place.left as f32, -place.top as f32),
            has_own_colors: true,
        })
    }

    fn scaler<'a>(&'a mut self, font: &'a TrueTypeFont, request: Request) -> Scaler<'a> {
        self.0.builder(font.as_ref()).size(request.size).build()
    }
}
