//! A frame of round sprites drawn into pixels on one thread, beside vello_cpu.
//!
//! Upright sprites stand on whole pixels and are read with the nearest filter. Turned ones are
//! smoothed. The rival does more: it also smooths a shape's edges, which are clear here.

use criterion::{BenchmarkId, Criterion};
use kelapa_benches::{Rng, criterion, is_selected};
use kelapa_core::{Affine2, Bitmap, Color, DrawList, Filter, Paint, Picture, Rect, UVec2, Vec2};
use kelapa_render_soft::SoftRenderer;
use std::sync::Arc;
use vello_cpu::kurbo::{self, Affine};
use vello_cpu::peniko::{ImageQuality, ImageSampler, color::AlphaColor};
use vello_cpu::{
    Image, ImageSource, Pixmap, RasterizerSettings, RenderContext, Resources, TargetInit,
};

const SCREEN: UVec2 = UVec2::new(1280, 720);
const SIDE: u32 = 32;

struct Sprite {
    position: Vec2,
    angle: f32,
}

/// A disc of changing colour that fades at its rim.
fn disc() -> Bitmap {
    let mut disc = Bitmap::filled(UVec2::splat(SIDE), Color::TRANSPARENT).unwrap();
    let radius = SIDE as f32 / 2.0;
    for (at, pixel) in (0..).zip(disc.pixels_mut()) {
        let texel = UVec2::new(at % SIDE, at / SIDE);
        let depth = radius - (texel.as_vec2() + 0.5 - radius).length();
        let opacity = ((depth - 0.5) * 128.0) as u8;
        *pixel = [texel.x as u8 * 8, texel.y as u8 * 8, 200, opacity];
    }
    disc
}

fn ours(sprites: &[Sprite], filter: Filter) -> impl FnMut(&mut Bitmap) {
    let mut list = DrawList::new();
    let mut renderer = SoftRenderer::new();
    let texture = list.textures.reserve();
    renderer.adopt_texture(texture, disc());
    let picture = Picture::new(texture, Rect::new(0.0, 0.0, SIDE as f32, SIDE as f32));
    let mut paint = Paint::from(Color::WHITE);
    paint.style.filter = filter;
    move |screen| {
        list.clear();
        list.fill_target(Color::BLACK);
        for sprite in sprites {
            let place = Affine2::from_angle_translation(sprite.angle, sprite.position);
            picture.draw(&mut list, place, paint);
        }
        renderer.render(&list, screen).unwrap();
    }
}

fn theirs(sprites: &[Sprite], quality: ImageQuality) -> impl FnMut(&mut Pixmap) {
    let mut texture = Pixmap::new(SIDE as u16, SIDE as u16);
    let texels = disc().premultiplied();
    texture
        .data_as_u8_slice_mut()
        .copy_from_slice(texels.pixels().as_flattened());
    let image = Image {
        image: ImageSource::Pixmap(Arc::new(texture)),
        sampler: ImageSampler {
            quality,
            ..ImageSampler::default()
        },
    };
    let mut context = RenderContext::new(SCREEN.x as u16, SCREEN.y as u16);
    let mut resources = Resources::new();
    let outline = kurbo::Rect::new(0.0, 0.0, SIDE.into(), SIDE.into());
    move |screen| {
        context.reset();
        context.set_paint(image.clone());
        for sprite in sprites {
            let (x, y) = sprite.position.into();
            let shift = Affine::translate((f64::from(x), f64::from(y)));
            context.set_transform(shift * Affine::rotate(sprite.angle.into()));
            context.fill_rect(&outline);
        }
        context.flush();
        let settings = RasterizerSettings {
            target_init: TargetInit::Clear(AlphaColor::BLACK),
            ..RasterizerSettings::default()
        };
        context.render_with(screen, &mut resources, settings);
    }
}

fn assert_same_picture(ours: &Bitmap, theirs: &Pixmap) {
    let channels = ours
        .pixels()
        .as_flattened()
        .iter()
        .zip(theirs.data_as_u8_slice());
    let worst = channels.map(|(our, their)| our.abs_diff(*their)).max();
    assert!(worst < Some(24), "a channel differs by {worst:?}");
}

fn race(criterion: &mut Criterion, group: &str, filter: Filter, widest_angle: f32) {
    if !is_selected(group) {
        return;
    }
    let quality = match filter {
        Filter::Nearest => ImageQuality::Low,
        Filter::Smooth => ImageQuality::Medium,
    };
    let mut group = criterion.benchmark_group(group);
    let mut rng = Rng::seeded(85);
    let mut sprite = |_| Sprite {
        position: UVec2::new(rng.below(SCREEN.x), rng.below(SCREEN.y)).as_vec2(),
        angle: rng.fraction() * widest_angle,
    };
    let sprites: Vec<Sprite> = (0..5000).map(&mut sprite).collect();
    let mut our_frame = ours(&sprites, filter);
    let mut their_frame = theirs(&sprites, quality);
    let mut our_screen = Bitmap::filled(SCREEN, Color::BLACK).unwrap();
    let mut their_screen = Pixmap::new(SCREEN.x as u16, SCREEN.y as u16);
    our_frame(&mut our_screen);
    their_frame(&mut their_screen);
    assert_same_picture(&our_screen, &their_screen);
    group.bench_function(BenchmarkId::new("kelapa", sprites.len()), |bencher| {
        bencher.iter(|| our_frame(&mut our_screen));
    });
    group.bench_function(BenchmarkId::new("vello_cpu", sprites.len()), |bencher| {
        bencher.iter(|| their_frame(&mut their_screen));
    });
}

fn main() {
    let mut criterion = criterion();
    race(&mut criterion, "raster-upright", Filter::Nearest, 0.0);
    race(
        &mut criterion,
        "raster-turned",
        Filter::Smooth,
        std::f32::consts::TAU,
    );
    criterion.final_summary();
}
