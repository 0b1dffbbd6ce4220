//! The blend modes of layers. Their formulas are those of the W3C's Compositing and Blending.

use aseprite_loader::binary::blend_mode::BlendMode;
use kelapa_core::glam::Vec3;

/// The product of two fractions of 255.
pub(super) fn times(one: u8, other: u8) -> u8 {
    ((u32::from(one) * u32::from(other) + 127) / 255) as u8
}

/// Lays one pixel over another. Both have straight alpha.
pub(super) fn blend(under: [u8; 4], over: [u8; 4], opacity: u8, mode: BlendMode) -> [u8; 4] {
    let [red, green, blue, own_alpha] = over;
    let alpha = times(own_alpha, opacity);
    if alpha == 0 {
        return under;
    }
    if under[3] == 0 || (alpha == u8::MAX && mode == BlendMode::Normal) {
        return [red, green, blue, alpha];
    }
    let color =
        |[red, green, blue, _]: [u8; 4]| Vec3::from([red, green, blue].map(f32::from)) / 255.0;
    let under_alpha = f32::from(under[3]) / 255.0;
    let over_alpha = f32::from(alpha) / 255.0;
    // The mode acts only as far as there is something under the pixel.
    let mixed = mix(color(under), color(over), mode).clamp(Vec3::ZERO, Vec3::ONE);
    let source = color(over).lerp(mixed, under_alpha);
    let total_alpha = over_alpha + under_alpha * (1.0 - over_alpha);
    let result = color(under).lerp(source, over_alpha / total_alpha);
    (result.extend(total_alpha) * 255.0)
        .round()
        .to_array()
        .map(|channel| channel as u8)
}

fn mix(under: Vec3, over: Vec3, mode: BlendMode) -> Vec3 {
    let screen = |under: Vec3, over: Vec3| under + over - under * over;
    let hard_light = |under: Vec3, over: Vec3| {
        let is_dark = over.cmple(Vec3::splat(0.5));
        Vec3::select(is_dark, 2.0 * under * over, screen(under, 2.0 * over - 1.0))
    };
    // Nothing divided by nothing is nothing.
    let ratio = |top: Vec3, bottom: Vec3| (top / bottom.max(Vec3::splat(1e-6))).min(Vec3::ONE);
    match mode {
        BlendMode::Normal | BlendMode::Unknown(_) => over,
        BlendMode::Multiply => under * over,
        BlendMode::Screen => screen(under, over),
        BlendMode::Overlay => hard_light(over, under),
        BlendMode::Darken => under.min(over),
        BlendMode::Lighten => under.max(over),
        BlendMode::ColorDodge => ratio(under, 1.0 - over),
        BlendMode::ColorBurn => 1.0 - ratio(1.0 - under, over),
        BlendMode::HardLight => hard_light(under, over),
        BlendMode::SoftLight => soft_light(under, over),
        BlendMode::Difference => (under - over).abs(),
        BlendMode::Exclusion => under + over - 2.0 * under * over,
        BlendMode::Hue => with_light(with_saturation(over, under), under),
        BlendMode::Saturation => with_light(with_saturation(under, over), under),
        BlendMode::Color => with_light(over, under),
        BlendMode::Luminosity => with_light(under, over),
        BlendMode::Addition => under + over,
        BlendMode::Subtract => under - over,
        BlendMode::Divide => ratio(under, over),
    }
}

fn soft_light(under: Vec3, over: Vec3) -> Vec3 {
    let curve = ((16.0 * under - 12.0) * under + 4.0) * under;
    let lightest = Vec3::select(under.cmple(Vec3::splat(0.25)), curve, under.sqrt());
    let room = Vec3::select(
        over.cmple(Vec3::splat(0.5)),
        under * (1.0 - under),
        lightest - under,
    );
    under + (2.0 * over - 1.0) * room
}

/// A colour, made as saturated as `model`.
fn with_saturation(color: Vec3, model: Vec3) -> Vec3 {
    let saturation = |color: Vec3| color.max_element() - color.min_element();
    (color - color.min_element()) * saturation(model) / saturation(color).max(1e-6)
}

/// A colour, made as light as `model`.
fn with_light(color: Vec3, model: Vec3) -> Vec3 {
    let weights = Vec3::new(0.3, 0.59, 0.11);
    let light = model.dot(weights);
    let tint = color - color.dot(weights);
    // The tint is weakened until no channel leaves the range.
    let room_below = light / (-tint.min_element()).max(1e-6);
    let room_above = (1.0 - light) / tint.max_element().max(1e-6);
    light + tint * room_below.min(room_above).min(1.0)
}
