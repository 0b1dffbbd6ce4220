//! The built-in materials. They use nothing that a game's own cannot.

use crate::Fragment;
use crate::materials::NUDGE;
use kelapa_core::Vec2;
use kelapa_core::glam::{Vec3, Vec4};

pub(crate) fn plain(fragment: &Fragment<'_>) -> Vec4 {
    fragment.pixel
}

pub(crate) fn grey(&Fragment { pixel, numbers, .. }: &Fragment<'_>) -> Vec4 {
    // The eye's weights for red, green and blue.
    let brightness = pixel.truncate().dot(Vec3::new(77.0, 150.0, 29.0) / 256.0);
    pixel.lerp(
        Vec3::splat(brightness).extend(pixel.w),
        numbers.x.clamp(0.0, 1.0),
    )
}

pub(crate) fn flash(&Fragment { pixel, numbers, .. }: &Fragment<'_>) -> Vec4 {
    pixel.lerp(numbers.with_w(1.0) * pixel.w, numbers.w.clamp(0.0, 1.0))
}

pub(crate) fn outline(fragment: &Fragment<'_>) -> Vec4 {
    let opacity_at = |offset: Vec2| fragment.picture_at(fragment.picture_position + offset).w;
    let width = fragment.numbers.w;
    let mut straight = Vec2::new(width, 0.0);
    let mut slanted = (Vec2::splat(width * 0.7) + 0.5).floor();
    let mut cover: f32 = 0.0;
    for _ in 0..4 {
        cover = cover.max(opacity_at(straight)).max(opacity_at(slanted));
        straight = straight.perp();
        slanted = slanted.perp();
    }
    let line = cover * (1.0 - opacity_at(Vec2::ZERO)) * fragment.tint.w;
    fragment.pixel + fragment.numbers.with_w(1.0) * line
}

pub(crate) fn dissolve(fragment: &Fragment<'_>) -> Vec4 {
    // Cubing shuffles the numbers below this prime, and a GPU's floats can do it exactly.
    const PRIME: u32 = 251;
    let shuffle = |number: u32| (number % PRIME).pow(3) % PRIME;
    let side = fragment.numbers.y.max(1.0);
    let block = (own_texel(fragment) / side).as_uvec2() % PRIME;
    let turn = shuffle(shuffle(shuffle(block.x + 37) + block.y) + block.x);
    let is_hidden = turn as f32 + 0.25 < fragment.numbers.x * PRIME as f32;
    if is_hidden {
        Vec4::ZERO
    } else {
        fragment.pixel
    }
}

pub(crate) fn palette(fragment: &Fragment<'_>) -> Vec4 {
    let own = fragment.picture_at(own_texel(fragment).floor() + 0.5);
    if own.w == 0.0 {
        return fragment.pixel;
    }
    for column in 0..(fragment.extra_size().x as u32).min(256) {
        let x = column as f32 + 0.5;
        let key = fragment.extra_at(Vec2::new(x, 0.5));
        if own.abs_diff_eq(key * own.w, 0.75 / 255.0) {
            return fragment.extra_at(Vec2::new(x, fragment.numbers.x + 0.5))
                * own.w
                * fragment.tint;
        }
    }
    fragment.pixel
}

/// A place within the texel that a pixel shows, even if the pixel's centre is on the picture's
/// edge.
fn own_texel(fragment: &Fragment<'_>) -> Vec2 {
    let position = (fragment.picture_position + NUDGE).max(Vec2::ZERO);
    position.min(fragment.picture_size() - 0.5)
}
