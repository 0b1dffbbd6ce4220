//! Kelapa's bitmaps and pictures as Bevy's images and sprites.

use crate::convert::{FLIP_Y, to_bevy, transform_of};
use bevy_asset::{Handle, RenderAssetUsages};
use bevy_image::Image;
use bevy_math::{Affine2, Rect};
use bevy_sprite::Sprite;
use bevy_transform::components::Transform;
use kelapa_core::{Bitmap, Quad};
use wgpu_types::{Extent3d, TextureDimension, TextureFormat};

pub(crate) fn image_of(bitmap: Bitmap) -> Image {
    let size = Extent3d {
        width: bitmap.size().x,
        height: bitmap.size().y,
        depth_or_array_layers: 1,
    };
    Image::new(
        size,
        TextureDimension::D2,
        bitmap.into_bytes(),
        TextureFormat::Rgba8UnormSrgb,
        RenderAssetUsages::default(),
    )
}

/// A sprite that covers a quad, whose corners count from the sprite's parent with y down.
pub(crate) fn sprite_of(quad: &Quad, image: Handle<Image>) -> (Sprite, Transform) {
    let rect = Rect::from_corners(to_bevy(quad.source.min), to_bevy(quad.source.max));
    let corners = quad.corners.map(to_bevy);
    let [top_left, top_right, bottom_right, bottom_left] =
        corners.map(|corner| FLIP_Y.transform_point2(corner));
    // A frame that was trimmed to nothing has no size.
    let size = rect.size().max(bevy_math::Vec2::ONE);
    let placing = Affine2::from_cols(
        (top_right - top_left) / size.x,
        (top_left - bottom_left) / size.y,
        top_left.midpoint(bottom_right),
    );
    let sprite = Sprite {
        image,
        rect: Some(rect),
        ..Sprite::default()
    };
    (sprite, transform_of(placing, 0.0))
}
