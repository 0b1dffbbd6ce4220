//! What lands on the pixels.

use kelapa_core::*;
use kelapa_render_soft::{Level, SoftRenderer};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

const RED: Color = Color::rgb(255, 0, 0);
const BLUE: Color = Color::rgb(0, 0, 255);

fn render(list: &DrawList, width: u32, height: u32) -> Bitmap {
    let mut screen = Bitmap::filled(UVec2::new(width, height), Color::BLACK).unwrap();
    SoftRenderer::new().render(list, &mut screen).unwrap();
    screen
}

fn art(bitmap: &Bitmap) -> Vec<String> {
    let letter = |pixel: &[u8; 4]| match Color::from(*pixel) {
        Color::BLACK => '.',
        Color::WHITE => '#',
        RED => 'r',
        BLUE => 'b',
        _ => '?',
    };
    bitmap
        .rows()
        .map(|row| row.iter().map(letter).collect())
        .collect()
}

fn texture(list: &mut DrawList, width: u32, colors: &[Color]) -> TextureId {
    let bytes = colors.iter().flat_map(|color| color.to_array()).collect();
    list.textures
        .create(Bitmap::new(UVec2::new(width, colors.len() as u32 / width), bytes).unwrap())
}

#[test]
fn centres_on_a_top_or_left_edge_are_inside() {
    let mut list = DrawList::new();
    list.add_rect(
        Rect::new(0.5, 0.5, 2.0, 1.0),
        Affine2::IDENTITY,
        Color::WHITE,
    );
    assert_eq!(art(&render(&list, 3, 2)), ["##.", "..."]);
}

#[test]
fn a_rotated_frame_comes_out_upright() {
    let mut list = DrawList::new();
    let id = texture(&mut list, 1, &[RED, BLUE, Color::WHITE]);
    let turned = Picture::new(id, Rect::new(0.0, 0.0, 1.0, 3.0));
    let picture = Picture {
        rotation: Rotation::Clockwise,
        size: Vec2::new(4.0, 2.0),
        trim: Vec2::ONE,
        ..turned
    };
    picture.draw(&mut list, Affine2::IDENTITY, Paint::default());
    assert_eq!(art(&render(&list, 4, 2)), ["....", ".rb#"]);
}

#[test]
fn smooth_filtering_never_reads_a_neighbour() {
    let mut list = DrawList::new();
    let id = texture(&mut list, 4, &[BLUE, RED, RED, BLUE]);
    Picture::new(id, Rect::new(1.0, 0.0, 2.0, 1.0)).draw(
        &mut list,
        Affine2::from_scale(Vec2::splat(3.7)),
        Paint::default(),
    );
    assert_eq!(art(&render(&list, 8, 1)), ["rrrrrrr."]);
}

#[test]
fn slanted_and_upright_clips_intersect() {
    let mut list = DrawList::new();
    list.push_clip([
        Vec2::new(3.0, -0.2),
        Vec2::new(6.2, 3.0),
        Vec2::new(3.0, 6.2),
        Vec2::new(-0.2, 3.0),
    ]);
    list.push_clip(Rect::new(0.0, 0.0, 6.0, 4.0).corners());
    list.add_rect(
        Rect::new(-1e9, -1e9, 2e9, 2e9),
        Affine2::IDENTITY,
        Color::WHITE,
    );
    list.pop_clip();
    list.pop_clip();
    list.add_rect(Rect::new(0.0, 4.0, 1.0, 1.0), Affine2::IDENTITY, RED);
    assert_eq!(
        art(&render(&list, 6, 5)),
        ["..##..", ".####.", "######", "######", "r....."]
    );
}

#[test]
fn blend_modes_follow_their_formulas() {
    for (blend, expected) in [
        (Blend::Normal, Color::rgb(150, 50, 100)),
        (Blend::Add, Color::rgb(200, 100, 200)),
        (Blend::Multiply, Color::rgb(89, 50, 100)),
        (Blend::Screen, Color::rgb(161, 100, 200)),
        (Blend::Replace, Color::rgba(199, 0, 0, 128)),
    ] {
        let mut list = DrawList::new();
        list.fill_target(Color::rgb(100, 100, 200));
        let paint = Paint {
            color: Color::rgba(200, 0, 0, 128),
            style: Style {
                blend,
                ..Style::default()
            },
        };
        list.add_rect(Rect::from_size(Vec2::ONE), Affine2::IDENTITY, paint);
        assert_eq!(
            render(&list, 1, 1).get(UVec2::ZERO),
            Some(expected),
            "{blend:?}"
        );
    }
}

#[test]
fn a_texture_is_drawn_into_patched_and_released() {
    let (mut list, mut renderer) = (DrawList::new(), SoftRenderer::new());
    let id = list.textures.create_blank(UVec2::new(3, 1));
    list.textures
        .patch(id, UVec2::X, Bitmap::filled(UVec2::ONE, BLUE).unwrap());
    list.set_target(Some(id));
    list.add_rect(Rect::from_size(Vec2::ONE), Affine2::IDENTITY, RED);
    list.set_target(None);
    list.textures.release(id);
    for expected in ["rb.", "..."] {
        Picture::whole(id, Vec2::new(3.0, 1.0)).draw(
            &mut list,
            Affine2::IDENTITY,
            Paint::default(),
        );
        let mut screen = Bitmap::filled(UVec2::new(3, 1), Color::BLACK).unwrap();
        renderer.render(&list, &mut screen).unwrap();
        list.clear();
        assert_eq!(
            (art(&screen)[0].as_str(), renderer.texture_count()),
            (expected, 0)
        );
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_grid_covers_each_pixel_exactly_once(angle in 0.0..7.0f32, scale in 3.0..9.0f32, shift in 0..512u16) {
        let cell = |at: i32| Rect::new((at % 12 - 6) as f32, (at / 12 - 6) as f32, 1.0, 1.0);
        let mesh: Mesh = (0..144).map(|at| Quad::solid(cell(at).corners(), Color::rgb(1, 0, 0))).collect();
        let angle = if shift % 2 == 0 { 0.0 } else { angle };
        let transform = Affine2::from_scale_angle_translation(Vec2::splat(scale), angle, Vec2::splat(7.0 + f32::from(shift) / 256.0));
        let mut list = DrawList::new();
        list.add_mesh(&mesh, transform, Paint { color: Color::WHITE, style: Style { blend: Blend::Add, ..Style::default() } });
        prop_assert!(render(&list, 16, 16).pixels().iter().all(|pixel| pixel[0] == 1));
    }

    /// A clip hides the pixels whose centres are outside it, and leaves the others as they would be
    /// without it.
    #[test]
    fn nested_slanted_clips_only_hide(
        clips in prop::collection::vec((prop_oneof![Just(0.0), 0.0..7.0f32], 10.0..22.0f32, 6.0..14.0f32), 1..12),
        angle in prop_oneof![Just(0.0), 0.0..7.0f32],
        scale in 4.0..40.0f32,
    ) {
        let place = |angle: f32, x: f32| Affine2::from_angle_translation(angle, Vec2::new(x, 16.0));
        let [clipped, whole] = [clips.as_slice(), &[]].map(|clips| {
            let mut list = DrawList::new();
            let colors = [Color::rgb(40, 0, 0), Color::rgb(40, 90, 0), Color::rgb(40, 0, 90), Color::rgb(40, 90, 90)];
            let picture = Picture::whole(texture(&mut list, 2, &colors), Vec2::splat(2.0));
            // One that has ended leaves nothing behind.
            list.push_clip(Rect::new(0.0, 0.0, 3.0, 3.0).transformed(place(1.0, 9.0)));
            list.pop_clip();
            for &(angle, x, half) in clips {
                list.push_clip(Rect::new(-half, -half, 2.0 * half, 2.0 * half).transformed(place(angle, x)));
            }
            let paint = Paint { color: Color::WHITE, style: Style { blend: Blend::Add, ..Style::default() } };
            for cell in (0..144).map(|at| Rect::new((at % 12 - 6) as f32, (at / 12 - 6) as f32, 1.0, 1.0)) {
                let quad = picture.quad(Affine2::IDENTITY, Color::WHITE);
                let corners = cell.transformed(place(angle, 16.0) * Affine2::from_scale(Vec2::splat(scale)));
                list.add_quad(Quad { corners, ..quad }, paint.style);
            }
            render(&list, 32, 32)
        });
        for (at, (found, unclipped)) in clipped.pixels().iter().zip(whole.pixels()).enumerate() {
            let centre = Vec2::new((at % 32) as f32, (at / 32) as f32) + 0.5;
            let depths = clips.iter().map(|&(angle, x, half)| half - place(angle, x).inverse().transform_point2(centre).abs().max_element());
            match depths.fold(f32::MAX, f32::min) {
                ..-0.01 => prop_assert_eq!(found, &[0, 0, 0, 255]),
                0.01.. => {
                    // A centre on a seam may fall to either cell, but to exactly one.
                    let cell = place(angle, 16.0).inverse().transform_point2(centre);
                    let is_on_seam = (cell - (cell / scale).round() * scale).abs().min_element() < 0.01;
                    prop_assert_eq!(found[0], 40);
                    prop_assert!(is_on_seam || found.iter().zip(unclipped).all(|(a, b)| a.abs_diff(*b) <= 2));
                }
                _ => {}
            }
        }
    }

    #[test]
    fn an_upright_quad_is_its_two_triangles(
        corner in prop::array::uniform2(-16..64i8),
        scale in prop::array::uniform2(prop::sample::select(&[-2.0, -1.0, 0.5, 1.0, 1.0, 4.0f32][..])),
        is_smooth: bool,
        tint in prop::sample::select(vec![Color::WHITE, Color::rgba(200, 100, 50, 128)]),
    ) {
        let source = Rect::new(1.0, 0.0, 4.0, 4.0);
        let transform = Affine2::from_translation(Vec2::from(corner.map(f32::from)) / 4.0) * Affine2::from_scale(scale.into());
        let style = Style::from(if is_smooth { Filter::Smooth } else { Filter::Nearest });
        let [whole, halves] = [true, false].map(|is_whole| {
            let mut list = DrawList::new();
            let colors: Vec<_> = (0..24).map(|at| Color::rgba(10 * at, 255 - 9 * at, 7, at % 4 * 85)).collect();
            let quad = Quad { corners: source.transformed(transform), source, color: tint, texture: texture(&mut list, 6, &colors) };
            if is_whole { list.add_quads([quad], style) } else { list.add_triangles(quad.triangles(), style) }
            render(&list, 16, 16)
        });
        prop_assert_eq!(whole.pixels(), halves.pixels());
    }

    #[test]
    fn a_turned_quad_is_its_two_triangles(angle in 0.0..7.0f32, scale in prop::array::uniform2(-20.0..20.0f32), bend in 0..2u8) {
        let source = Rect::new(0.0, 0.0, 6.0, 4.0);
        let mut corners = source.transformed(Affine2::from_scale_angle_translation(scale.into(), angle, Vec2::splat(50.0)));
        corners[3].x += f32::from(bend) * 9.0;
        let [whole, halves] = [true, false].map(|is_whole| {
            let mut list = DrawList::new();
            let colors: Vec<_> = (0..24).map(|at| Color::rgb(100 + at, 200 - at, 7)).collect();
            let quad = Quad { corners, source, color: Color::WHITE, texture: texture(&mut list, 6, &colors) };
            if is_whole { list.add_quads([quad], Style::default()) } else { list.add_triangles(quad.triangles(), Style::default()) }
            render(&list, 100, 100)
        });
        let channels = whole.pixels().as_flattened().iter().zip(halves.pixels().as_flattened());
        prop_assert!(channels.map(|(one, other)| one.abs_diff(*other)).max() <= Some(1));
    }

    #[test]
    fn every_level_gives_the_same_pixels(
        angle in prop_oneof![Just(0.0), 0.0..7.0f32],
        scale in prop_oneof![Just(1.0), 0.3..30.0f32],
        tints: [[u8; 4]; 3],
        texels: [[u8; 4]; 24],
        blend in prop::sample::select(&[Blend::Normal, Blend::Add, Blend::Multiply, Blend::Screen, Blend::Replace][..]),
        filter in prop::sample::select(&[Filter::Smooth, Filter::Nearest][..]),
    ) {
        let mut list = DrawList::new();
        let source = Rect::new(0.0, 0.0, 6.0, 4.0);
        let corners = source.transformed(Affine2::from_scale_angle_translation(Vec2::splat(scale), angle, Vec2::splat(3.0)));
        let quad = Quad { corners, source, color: tints[0].into(), texture: texture(&mut list, 6, &texels.map(Color::from)) };
        let [mut triangle, _] = quad.triangles();
        triangle.vertices[1].color = tints[1].into();
        let style = Style { blend, filter, ..Style::default() };
        list.fill_target(tints[2].into());
        list.add_quads([quad], style);
        list.add_triangles([triangle], style);
        let best = render(&list, 91, 7);
        for level in [Level::fallback(), Level::baseline()] {
            let mut renderer = SoftRenderer::new();
            renderer.set_level(level);
            let mut screen = Bitmap::filled(best.size(), Color::BLACK).unwrap();
            renderer.render(&list, &mut screen).unwrap();
            prop_assert_eq!(screen.pixels(), best.pixels());
        }
    }

    #[test]
    fn no_number_paints_outside_the_clip(numbers in prop::array::uniform12(prop::num::f32::ANY)) {
        let point = |at: usize| Vec2::new(numbers[2 * at], numbers[2 * at + 1]);
        let mut list = DrawList::new();
        let texture = texture(&mut list, 2, &[RED; 4]);
        let corners = [0, 1, 2, 3].map(point);
        list.push_clip(Rect::new(0.0, 0.0, 4.0, 3.0).corners());
        for _ in 0..2 {
            list.add_quads([Quad { corners, source: Rect { min: point(4), max: point(5) }, color: Color::WHITE, texture }], Style::default());
            list.push_clip([5, 3, 1, 4].map(point));
        }
        prop_assert_eq!(&art(&render(&list, 4, 4))[3], "....");
    }
}

#[test]
fn every_tint_of_every_channel_is_rounded_as_colours_are() {
    let mut list = DrawList::new();
    let greys: Vec<_> = (0..=255).map(|grey| Color::rgb(grey, grey, grey)).collect();
    let texture = texture(&mut list, 256, &greys);
    let source = Rect::new(0.0, 0.0, 256.0, 1.0);
    for (row, &color) in greys.iter().enumerate() {
        let corners = Rect::new(0.0, row as f32, 256.0, 1.0).corners();
        list.add_quad(
            Quad {
                corners,
                source,
                color,
                texture,
            },
            Style::default(),
        );
    }
    for (row, &tint) in render(&list, 256, 256).rows().zip(&greys) {
        assert!(
            row.iter()
                .zip(&greys)
                .all(|(pixel, &grey)| Color::from(*pixel) == grey * tint)
        );
    }
}

#[test]
fn multiplying_over_nothing_shows_the_shape() {
    let color = Color::rgb(200, 100, 50);
    let mut list = DrawList::new();
    let paint = Paint {
        color,
        style: Style {
            blend: Blend::Multiply,
            ..Style::default()
        },
    };
    list.add_rect(Rect::new(0.0, 0.0, 1.0, 1.0), Affine2::IDENTITY, paint);
    let mut screen = Bitmap::filled(UVec2::ONE, Color::TRANSPARENT).unwrap();
    SoftRenderer::new().render(&list, &mut screen).unwrap();
    assert_eq!(screen.get(UVec2::ZERO), Some(color));
}

#[test]
fn a_games_own_material_texture_and_callback_are_drawn_in_order() {
    const SWAP: MaterialId = MaterialId::custom(0);
    let (mut list, mut renderer) = (DrawList::new(), SoftRenderer::new());
    renderer.set_material(SWAP, |fragment| {
        let [r, _, b, a] = fragment.pixel.into();
        [b, fragment.numbers.x / 255.0, r, a].into()
    });
    let own = Picture::whole(list.textures.reserve(), Vec2::new(3.0, 1.0));
    renderer.adopt_texture(
        own.texture,
        Bitmap::filled(UVec2::new(3, 1), Color::rgb(200, 0, 10)).unwrap(),
    );

    let style = Style {
        material: Material::new(SWAP, [7.0; 4]),
        ..Style::default()
    };
    own.draw(
        &mut list,
        Affine2::IDENTITY,
        Paint {
            color: Color::WHITE,
            style,
        },
    );
    list.push_clip(Rect::new(1.0, 0.0, 2.0, 1.0).corners());
    list.add_callback(5, Rect::new(0.0, 0.0, 3.0, 1.0), Affine2::IDENTITY);
    list.add_rect(
        Rect::new(2.0, 0.0, 1.0, 1.0),
        Affine2::IDENTITY,
        Color::WHITE,
    );
    let mut screen = Bitmap::filled(UVec2::new(3, 1), Color::BLACK).unwrap();
    let draw = |callback: &Callback, target: &mut Bitmap, clip: Rect| {
        target.pixels_mut()[clip.min.x as usize..clip.max.x as usize].fill([
            callback.id as u8,
            0,
            0,
            255,
        ]);
    };
    renderer.render_with(&list, &mut screen, draw).unwrap();
    assert_eq!(
        screen.pixels(),
        [[10, 7, 200, 255], [5, 0, 0, 255], [255; 4]]
    );
}
