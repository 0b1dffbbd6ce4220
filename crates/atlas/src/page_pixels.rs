//! What only the pixels of a page can say about its frames.

use crate::nine_patch::Guides;
use crate::{Frame, NinePatch, Sheet};
use kelapa_core::{Bitmap, Color, Insets, Rect, TextureId, UVec2, Vec2};
use kelapa_source::Diagnostic;

impl Sheet {
    /// Holds the frames of a page against its decoded image. Call it before the sheet goes into an
    /// atlas.
    ///
    /// A frame that sticks out of the image is a warning, and so is an image that has been scaled
    /// since the export. A frame named like `box.9.png` that still has its guide lines is sliced by
    /// them, as in cocos2d-x.
    pub fn fit_page(&mut self, page: usize, image: &Bitmap) {
        self.fit_page_with(page, image.size(), |at| image.get(at));
    }

    /// As [`fit_page`](Self::fit_page), for an image that is no longer in memory. Only guide lines
    /// need its pixels.
    pub fn fit_page_with(
        &mut self,
        page: usize,
        size: UVec2,
        mut pixel: impl FnMut(UVec2) -> Option<Color>,
    ) {
        let Some(described) = self.pages.get(page) else {
            return;
        };
        let name = kelapa_source::path::file_name(&described.image);
        if let Some(said) = described.size.filter(|&said| is_rescaled(said, size)) {
            let message = format_args!(
                "`{name}` is {} x {}, but the sheet says {} x {}",
                size.x, size.y, said.x, said.y
            );
            self.warnings.add(|| Diagnostic::new(&self.path, message));
        }
        let whole = Rect::from_size(size.as_vec2());
        for frame in self.frames.iter_mut().filter(|frame| frame.page == page) {
            // The reader has held the frames against the size that the sheet says.
            if described.size != Some(size) && whole.union(frame.region) != whole {
                let message = format_args!(
                    "the frame `{:.60}` sticks out of `{name}`, which is {} x {}",
                    frame.name, size.x, size.y
                );
                self.warnings.add(|| Diagnostic::new(&self.path, message));
            }
            if NinePatch::is_named(&frame.name) && frame.center.is_none() && frame.outline.is_none()
            {
                cut_guides(frame, &mut pixel);
            }
        }
    }
}

/// Real images are often padded or cropped after the export, which moves no frame. Scaling one
/// does.
fn is_rescaled(said: UVec2, found: UVec2) -> bool {
    let factor = found.as_vec2() / said.as_vec2();
    factor.x == factor.y && !(0.9..1.1).contains(&factor.x)
}

fn cut_guides(frame: &mut Frame, page_pixel: &mut impl FnMut(UVec2) -> Option<Color>) {
    let picture = frame.picture(TextureId::WHITE);
    let pixel = |at: UVec2| {
        let middle = at.as_vec2() + Vec2::splat(0.5);
        // What was trimmed away was transparent.
        if !picture.stored().contains(middle) {
            return Color::TRANSPARENT.to_array();
        }
        let stored = page_pixel(picture.texel(middle).as_uvec2());
        stored.unwrap_or(Color::TRANSPARENT).to_array()
    };
    let Some(guides) = Guides::read(frame.size.as_uvec2(), pixel) else {
        return;
    };
    let inner = picture.part(Rect::from_size(frame.size).inset(Insets::all(1.0)));
    frame.region = inner.region;
    frame.size = inner.size;
    frame.trim = inner.trim;
    frame.pivot = frame.pivot.map(|pivot| pivot - Vec2::ONE);
    frame.center = Some(guides.center);
}
