//! Any pictures, clips and targets with any numbers, through the software renderer.
#![no_main]

use arbitrary::Arbitrary;
use kelapa_core::{
    Affine2, Bitmap, Color, DrawList, Filter, OutlinePoint, Picture, Quad, Rect, UVec2, Vec2,
};
use kelapa_render_soft::SoftRenderer;

#[derive(Arbitrary, Clone, Copy, Debug)]
enum Point {
    /// In eighths of a pixel.
    Near([i8; 2]),
    Any([f32; 2]),
}

impl From<Point> for Vec2 {
    fn from(point: Point) -> Self {
        match point {
            Point::Near(eighths) => eighths.map(|eighths| f32::from(eighths) / 8.0).into(),
            Point::Any(numbers) => numbers.into(),
        }
    }
}

#[derive(Arbitrary, Debug)]
enum Step {
    Quad {
        corners: [Point; 4],
        source: [Point; 2],
    },
    Sliced {
        outline: Option<[[Point; 2]; 3]>,
        center: [Point; 2],
        target: [Point; 2],
        is_smooth: bool,
    },
    PushClip([Point; 4]),
    PopClip,
    Patch {
        at: [u32; 2],
        size: [u8; 2],
    },
    Target {
        is_screen: bool,
    },
}

fn rect([min, max]: [Point; 2]) -> Rect {
    Rect {
        min: min.into(),
        max: max.into(),
    }
}

libfuzzer_sys::fuzz_target!(|steps: Vec<Step>| {
    let mut list = DrawList::new();
    let mut depth = 0;
    let texture = list
        .textures
        .create(Bitmap::filled(UVec2::splat(4), Color::WHITE).unwrap());
    let all_but_the_last_row = Rect::new(0.0, 0.0, 12.0, 11.0).corners();
    list.push_clip(all_but_the_last_row);
    for step in steps.into_iter().take(100) {
        match step {
            Step::Quad { corners, source } => {
                let quad = Quad {
                    corners: corners.map(Vec2::from),
                    source: rect(source),
                    color: Color::WHITE,
                    texture,
                };
                list.add_quad(quad, Filter::Smooth.into());
            }
            Step::Sliced {
                outline,
                center,
                target,
                is_smooth,
            } => {
                let point = |[position, texel]: [Point; 2]| OutlinePoint {
                    position: position.into(),
                    texel: texel.into(),
                };
                let outline = outline.map(|corners| [corners.map(point)].into());
                let picture = Picture {
                    outline,
                    ..Picture::whole(texture, Vec2::splat(4.0))
                };
                let filter = if is_smooth {
                    Filter::Smooth
                } else {
                    Filter::Nearest
                };
                picture.draw_sliced(
                    &mut list,
                    rect(center),
                    rect(target),
                    Affine2::IDENTITY,
                    filter.into(),
                );
            }
            Step::PushClip(corners) => {
                list.push_clip(corners.map(Vec2::from));
                depth += 1;
            }
            Step::PopClip if depth > 0 => {
                list.pop_clip();
                depth -= 1;
            }
            Step::PopClip => {}
            Step::Patch { at, size } => {
                let patch =
                    Bitmap::filled(size.map(|side| u32::from(side % 6)).into(), Color::WHITE)
                        .unwrap();
                list.textures.patch(texture, at.into(), patch);
            }
            Step::Target { is_screen } => {
                list.set_target((!is_screen).then_some(texture));
                list.push_clip(all_but_the_last_row);
                depth = 0;
            }
        }
    }
    let mut screen = Bitmap::filled(UVec2::splat(12), Color::BLACK).unwrap();
    SoftRenderer::new().render(&list, &mut screen).unwrap();
    assert_eq!(
        screen.rows().last(),
        Some(&[Color::BLACK.to_array(); 12][..])
    );
});
