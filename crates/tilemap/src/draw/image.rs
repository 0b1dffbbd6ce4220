//! An image layer, which may repeat.

use super::pass::Pass;
use crate::{Area, ImageLayer};
use kelapa_core::{Affine2, Color, IVec2, Mesh, Picture, Rect, UVec2, Vec2};

/// More copies than this squared are drawn in blocks, with so many along each axis that repeats.
const BLOCK_SIDE: u32 = 64;
/// No target has more pixels along a side.
const LARGEST_TARGET: f32 = 32_768.0;

#[derive(Clone, Debug, Default)]
pub(super) struct ImageCache {
    block: Option<Block>,
}

/// A mesh of many copies, which is drawn over and over.
#[derive(Clone, Debug)]
struct Block {
    picture: Picture,
    copies: UVec2,
    quads: Mesh,
}

/// Copies of a picture that cover the view, in the layer's pixels.
struct Copies {
    start: Vec2,
    size: Vec2,
    count: UVec2,
}

impl Copies {
    fn new(size: Vec2, layer: &ImageLayer, pass: &Pass<'_>) -> Self {
        let repeats = [layer.repeat_x, layer.repeat_y].into();
        let first = Vec2::select(repeats, (pass.view.min / size).floor(), Vec2::ZERO);
        let end = Vec2::select(repeats, (pass.view.max / size).ceil(), Vec2::ONE);
        let needed = end - first;
        // Copies that are thinner than a pixel of the target cannot be told apart, so fewer and
        // wider ones do as well.
        let scale = Vec2::new(
            pass.transform.matrix2.x_axis.length(),
            pass.transform.matrix2.y_axis.length(),
        );
        let pixels = (needed * size * scale)
            .ceil()
            .min(Vec2::splat(LARGEST_TARGET));
        // A stripe one pixel thick is the same stretched as repeated.
        let count = Vec2::select(size.cmpeq(Vec2::ONE), Vec2::ONE, needed.min(pixels));
        Self {
            start: first * size,
            size: size * (needed / count),
            count: count.as_uvec2(),
        }
    }

    fn corner(&self, copy: IVec2) -> Vec2 {
        self.start + copy.as_vec2() * self.size
    }
}

impl ImageCache {
    pub(super) fn draw(&mut self, layer: &ImageLayer, pass: &mut Pass<'_>) {
        let picture = layer.image.and_then(|image| pass.pictures.image(image));
        let Some(whole) = picture else { return };
        let part = layer.region.map(|region| whole.part(region));
        let picture = part.as_ref().unwrap_or(whole);
        let size = picture.size * layer.scale;
        if !size.is_finite() || size.min_element() <= 0.0 {
            return;
        }
        let copies = Copies::new(size, layer, pass);
        let Some(clip) = layer.clip else {
            return self.draw_copies(picture, &copies, pass);
        };
        let corners = clip.transformed(pass.transform);
        pass.target.shapes().push_clip(corners);
        self.draw_copies(picture, &copies, pass);
        pass.target.shapes().pop_clip();
    }

    fn draw_copies(&mut self, picture: &Picture, copies: &Copies, pass: &mut Pass<'_>) {
        if copies.count.element_product() > BLOCK_SIDE * BLOCK_SIDE {
            self.draw_blocks(picture, copies, pass);
            return;
        }
        for copy in places(copies.count) {
            let target = Rect {
                min: copies.corner(copy),
                max: copies.corner(copy + 1),
            };
            if target.overlaps(pass.view) {
                let whole = Rect::from_size(picture.size);
                picture.draw_part(
                    pass.target.shapes(),
                    whole,
                    target,
                    pass.transform,
                    pass.paint,
                );
            }
        }
    }

    fn draw_blocks(&mut self, picture: &Picture, copies: &Copies, pass: &mut Pass<'_>) {
        let in_block = copies.count.min(UVec2::splat(BLOCK_SIDE));
        let block = match self.block.take() {
            Some(block) if block.picture == *picture && block.copies == in_block => block,
            _ => Block::new(picture, in_block),
        };
        let stretch = Affine2::from_scale(copies.size / picture.size);
        let blocks = (copies.count + in_block - 1) / in_block;
        for place in places(blocks) {
            let corner = Affine2::from_translation(copies.corner(place * in_block.as_ivec2()));
            let transform = pass.transform * corner * stretch;
            pass.target
                .shapes()
                .add_mesh(&block.quads, transform, pass.paint);
        }
        self.block = Some(block);
    }
}

impl Block {
    fn new(picture: &Picture, copies: UVec2) -> Self {
        let quad = |copy: IVec2| {
            let place = Affine2::from_translation(copy.as_vec2() * picture.size);
            picture.quad(place, Color::WHITE)
        };
        Self {
            picture: picture.clone(),
            copies,
            quads: places(copies).map(quad).collect(),
        }
    }
}

/// Every column and row of a grid with so many of each.
fn places(count: UVec2) -> impl Iterator<Item = IVec2> {
    Area::at(IVec2::ZERO, count).cells()
}
