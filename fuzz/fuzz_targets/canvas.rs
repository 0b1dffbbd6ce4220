//! Any drawing on a canvas with any numbers, through the software renderer and the batcher.
#![no_main]

use arbitrary::Arbitrary;
use kelapa_core::batch::{Batcher, DrawCall, Geometry, Gpu};
use kelapa_core::{
    Affine2, Bitmap, Callback, Canvas, Color, Curtain, DrawList, Material, Picture, Quad, Rect,
    UVec2, Vec2,
};
use kelapa_render_soft::SoftRenderer;

const SIZE: UVec2 = UVec2::splat(12);
/// All of the screen but its last row.
const AREA: Rect = Rect::new(0.0, 0.0, 12.0, 11.0);

#[derive(Arbitrary, Clone, Copy, Debug)]
enum Number {
    Eighths(i8),
    Any(f32),
}

impl Number {
    fn get(self) -> f32 {
        match self {
            Self::Eighths(eighths) => f32::from(eighths) / 8.0,
            Self::Any(number) => number,
        }
    }
}

fn point(numbers: [Number; 2]) -> Vec2 {
    numbers.map(Number::get).into()
}

#[derive(Arbitrary, Debug)]
enum Thing {
    Sprite { material: u8 },
    Ring,
    Polygon(Vec<[Number; 2]>),
    Lines(Vec<[Number; 2]>),
    Curtain(u8),
}

#[derive(Arbitrary, Debug)]
struct Step {
    thing: Thing,
    at: [Number; 2],
    amount: Number,
    layer: Option<i8>,
}

/// Checks what a GPU is promised.
struct Checker;

impl Gpu for Checker {
    type Buffer = ();

    const CAPACITY: usize = 50;

    fn upload(&mut self, _: &[Quad]) {}

    fn draw(&mut self, geometry: Geometry<'_, ()>, call: &DrawCall) {
        let whole = Rect::from_size(SIZE.as_vec2());
        assert_eq!(call.scissor.intersection(whole), Some(call.scissor));
        let count = match geometry {
            Geometry::Quads(quads) => quads.len(),
            Geometry::Triangles(triangles) => triangles.len(),
            Geometry::Kept { count, .. } => count,
        };
        assert!((1..=Self::CAPACITY).contains(&count));
    }

    fn clear(&mut self, _: Color) {}

    fn call_back(&mut self, _: &Callback, _: Rect) {}
}

fn draw(canvas: &mut Canvas<'_>, picture: &Picture, step: &Step) {
    let at = point(step.at);
    let amount = step.amount.get();
    let points = |numbers: &[[Number; 2]]| {
        numbers
            .iter()
            .take(30)
            .copied()
            .map(point)
            .collect::<Vec<_>>()
    };
    let drawn = match &step.thing {
        Thing::Sprite { material } => {
            let materials = [
                Material::PLAIN,
                Material::flash(Color::WHITE, amount),
                Material::outline(Color::WHITE, *material),
                Material::dissolve_in_blocks(0.5, amount),
                Material::palette(picture.texture, (*material).into()),
            ];
            let material = materials[usize::from(*material) % materials.len()];
            let sprite = canvas
                .sprite(picture)
                .at(at)
                .scale(amount)
                .material(material);
            if let Some(layer) = step.layer {
                sprite.layer(layer).by_y();
            }
            return;
        }
        Thing::Ring => canvas.circle_outline(at, amount, at.x, Color::WHITE),
        Thing::Polygon(corners) => canvas.polygon(points(corners), Color::WHITE),
        Thing::Lines(corners) => canvas.lines(points(corners), amount, Color::WHITE),
        Thing::Curtain(kind) => {
            let curtains = [Curtain::Fade, Curtain::Wipe(at), Curtain::Iris(at)];
            canvas.curtain(curtains[usize::from(kind % 3)], amount, AREA, Color::WHITE)
        }
    };
    if let Some(layer) = step.layer {
        drawn.layer(layer).sort_y(amount);
    }
}

libfuzzer_sys::fuzz_target!(|canvases: Vec<(Vec<Step>, bool)>| {
    let mut list = DrawList::new();
    let texture = list
        .textures
        .create(Bitmap::filled(UVec2::splat(4), Color::WHITE).unwrap());
    let picture = Picture::whole(texture, Vec2::splat(4.0));
    list.push_clip(AREA.corners());
    for (steps, is_shaded) in canvases.iter().take(4) {
        let mut canvas = Canvas::new(&mut list, Affine2::IDENTITY);
        for step in steps.iter().take(20) {
            draw(&mut canvas, &picture, step);
        }
        canvas.finish();
        if *is_shaded {
            list.shade_screen(SIZE, AREA, Material::GREY);
        }
    }
    for pass in list.passes() {
        Batcher::default().run(&list, pass.commands, SIZE.as_vec2(), &mut Checker);
    }
    let mut screen = Bitmap::filled(SIZE, Color::BLACK).unwrap();
    SoftRenderer::new().render(&list, &mut screen).unwrap();
    assert_eq!(
        screen.rows().last(),
        Some(&[Color::BLACK.to_array(); 12][..])
    );
});
