//! What a canvas draws, in pixels.

use kelapa_core::*;
use kelapa_render_soft::SoftRenderer;
use proptest::prelude::*;

const SIZE: UVec2 = UVec2::splat(64);
const AREA: Rect = Rect::new(0.0, 0.0, 64.0, 64.0);

fn render(list: &DrawList) -> Bitmap {
    let mut screen = Bitmap::filled(SIZE, Color::TRANSPARENT).unwrap();
    SoftRenderer::new().render(list, &mut screen).unwrap();
    screen
}

fn picture(draw: impl FnOnce(&mut Canvas<'_>)) -> Bitmap {
    let mut list = DrawList::new();
    draw(&mut Canvas::new(&mut list, Affine2::IDENTITY));
    render(&list)
}

/// How many pixels' worth is covered.
fn ink(bitmap: &Bitmap) -> f32 {
    bitmap
        .pixels()
        .iter()
        .map(|pixel| f32::from(pixel[3]) / 255.0)
        .sum()
}

fn opacity(bitmap: &Bitmap, x: u32, y: u32) -> u8 {
    bitmap.get(UVec2::new(x, y)).unwrap().a
}

#[track_caller]
fn assert_covers(expected: f32, draw: impl FnOnce(&mut Canvas<'_>)) {
    let found = ink(&picture(draw));
    assert!(
        (found / expected - 1.0).abs() < 0.02,
        "{found}, not {expected}"
    );
}

#[test]
fn figures_cover_their_area_and_have_soft_edges() {
    use std::f32::consts::PI;
    let middle = Vec2::splat(32.0);
    let white = Color::WHITE;
    assert_covers(PI * 400.0, |canvas| _ = canvas.circle(middle, 20.0, white));
    assert_covers(PI * 111.0, |canvas| {
        _ = canvas.circle_outline(middle, 20.0, 3.0, white)
    });
    assert_covers(224.0, |canvas| {
        _ = canvas.rect_outline(Rect::new(5.0, 5.0, 40.0, 20.0), 2.0, white)
    });
    for width in [0.25, 1.0, 6.0] {
        let end = Vec2::new(50.0, 40.0);
        assert_covers(50.0 * width, |canvas| {
            _ = canvas.line(Vec2::splat(10.0), end, width, white)
        });
    }

    let soft_pixels = |smooth: bool| {
        let circle = picture(|canvas| {
            canvas.smooth = smooth;
            canvas.circle(middle, 20.0, white);
        });
        circle
            .pixels()
            .iter()
            .filter(|pixel| (1..255).contains(&pixel[3]))
            .count()
    };
    assert!(soft_pixels(true) > 100 && soft_pixels(false) == 0);
}

#[test]
fn figures_with_no_size_or_no_place_draw_nothing() {
    let nothing = picture(|canvas| {
        let middle = Vec2::splat(32.0);
        for bad in [0.0, -3.0, f32::NAN, f32::INFINITY] {
            canvas.circle(middle, bad, Color::WHITE);
            canvas.circle_outline(middle, bad, 1.0, Color::WHITE);
            canvas.line(Vec2::ZERO, middle, bad, Color::WHITE);
        }
        canvas.line(middle, middle, 3.0, Color::WHITE);
        canvas.lines([], 3.0, Color::WHITE);
        canvas.polygon([middle, Vec2::NAN, Vec2::X, Vec2::Y], Color::WHITE);
    });
    assert_eq!(ink(&nothing), 0.0);
}

#[test]
fn curtains_close_where_they_should() {
    let half = |curtain| picture(|canvas| _ = canvas.curtain(curtain, 0.5, AREA, Color::BLACK));
    assert_eq!(opacity(&half(Curtain::Fade), 5, 5), 128);
    let wipe = half(Curtain::Wipe(Vec2::X));
    assert_eq!([0, 31, 32].map(|x| opacity(&wipe, x, 63)), [255, 255, 0]);
    let iris = half(Curtain::Iris(Vec2::splat(16.0)));
    assert_eq!(
        [16, 45, 52, 63].map(|x| opacity(&iris, x, 16)),
        [0, 0, 255, 255]
    );
    assert_eq!(opacity(&iris, 63, 63), 255);
}

#[test]
fn a_wipe_opens_in_the_direction_that_it_closed() {
    let mut transition = Transition::new();
    transition.start(Curtain::Wipe(Vec2::X), 1.0, ());
    assert_eq!(
        [0.7, 0.25].map(|dt| transition.update(dt)),
        [Some(()), None]
    );
    let opening = picture(|canvas| _ = canvas.transition(&transition, AREA));
    assert_eq!([5, 60].map(|x| opacity(&opening, x, 5)), [0, 255]);
    transition.update(0.25);
    assert!(!transition.is_running());
}

#[test]
fn the_built_in_materials_do_what_they_say() {
    let red = Color::rgb(200, 0, 0);
    let blue = Color::rgb(0, 0, 200);
    let shoot = |material: &dyn Fn(TextureId) -> Material| {
        let mut list = DrawList::new();
        let block = list
            .textures
            .create(Bitmap::filled(UVec2::splat(40), red).unwrap());
        let colors = [red, blue].map(Color::to_array).concat();
        let palette = list
            .textures
            .create(Bitmap::new(UVec2::new(1, 2), colors).unwrap());
        let block = Picture::whole(block, Vec2::splat(40.0));
        Canvas::new(&mut list, Affine2::IDENTITY)
            .sprite(&block)
            .at(Vec2::new(30.0, 50.0))
            .material(material(palette));
        render(&list)
    };
    let inside = UVec2::splat(10);
    let flashed = shoot(&|_| Material::flash(blue, 0.5));
    assert_eq!(flashed.get(inside), Some(Color::rgb(100, 0, 100)));
    assert_eq!(
        shoot(&|palette| Material::palette(palette, 1)).get(inside),
        Some(blue)
    );
    let outlined = shoot(&|_| Material::outline(blue, 2));
    let row = [7, 8, 9, 10].map(|x| outlined.get(UVec2::new(x, 30)).unwrap());
    assert_eq!(row, [Color::TRANSPARENT, blue, blue, red]);
    let left = [0.0, 0.25, 1.0].map(|amount| ink(&shoot(&|_| Material::dissolve(amount))));
    assert!(
        left[0] == 1600.0 && (left[1] - 1200.0).abs() < 50.0 && left[2] == 0.0,
        "{left:?}"
    );
}

#[test]
fn a_palette_reaches_a_pixel_whose_centre_is_at_the_pictures_far_edge() {
    let mut list = DrawList::new();
    let colors = [Color::WHITE, Color::BLACK].map(Color::to_array).concat();
    let palette = list
        .textures
        .create(Bitmap::new(UVec2::new(1, 2), colors).unwrap());
    let white = Picture::whole(TextureId::WHITE, Vec2::ONE);
    Canvas::new(&mut list, Affine2::IDENTITY)
        .sprite(&white)
        .over(Rect::new(0.0, 0.0, 20.51, 20.0))
        .material(Material::palette(palette, 1));
    assert_eq!(render(&list).get(UVec2::new(20, 5)), Some(Color::BLACK));
}

#[test]
fn a_shaded_screen_starts_afresh_on_each_frame_and_frees_its_texture() {
    let mut list = DrawList::new();
    let mut renderer = SoftRenderer::new();
    for left in [0.0, 20.0] {
        list.add_rect(
            Rect::new(left, 0.0, 10.0, 10.0),
            Affine2::IDENTITY,
            Color::rgb(255, 0, 0),
        );
        list.shade_screen(SIZE, AREA, Material::GREY);
        list.shade_screen(SIZE, AREA, Material::from(MaterialId::custom(0)));
        let mut screen = Bitmap::filled(SIZE, Color::TRANSPARENT).unwrap();
        renderer.render(&list, &mut screen).unwrap();
        list.clear();
        assert_eq!(
            screen.get(UVec2::new(left as u32, 0)),
            Some(Color::rgb(77, 77, 77))
        );
        assert_eq!((ink(&screen), renderer.texture_count()), (100.0, 2));
        assert!(renderer.unknown_materials().eq([MaterialId::custom(0)]));
    }
    list.clear();
    renderer.render(&list, &mut render(&list)).unwrap();
    assert_eq!(renderer.texture_count(), 0);
}

#[test]
fn a_popped_target_gets_its_clips_back() {
    let mut list = DrawList::new();
    list.push_clip(Rect::new(0.0, 0.0, 10.0, 10.0).corners());
    list.push_clip(Rect::new(0.0, 0.0, 2.0, 2.0).corners());
    list.pop_clip();
    let texture = list.textures.scratch(SIZE);
    list.push_target(texture);
    list.add_rect(AREA, Affine2::IDENTITY, Color::WHITE);
    assert_eq!(list.pop_target(), Some(texture));
    Picture::whole(texture, AREA.size()).draw(&mut list, Affine2::IDENTITY, Paint::default());
    assert_eq!(ink(&render(&list)), 100.0);
}

proptest! {
    #[test]
    fn a_star_of_either_winding_covers_its_area_once(
        radii in prop::collection::vec(8.0f32..30.0, 5..12),
        turn in prop::sample::select(&[-1.0f32, 1.0][..]),
    ) {
        let step = turn * std::f32::consts::TAU / radii.len() as f32;
        let corner = |(at, radius)| Vec2::from_angle(step * at as f32) * radius + 32.0;
        let corners: Vec<Vec2> = radii.into_iter().enumerate().map(corner).collect();
        let sides = corners.iter().zip(corners.iter().cycle().skip(1));
        let area = sides.map(|(a, b)| a.perp_dot(*b)).sum::<f32>().abs() / 2.0;
        let star = picture(|canvas| _ = canvas.polygon(corners, Color::rgba(255, 255, 255, 51)));
        prop_assert!((5.0 * ink(&star) / area - 1.0).abs() < 0.03);
    }

    #[test]
    fn sorting_gives_what_drawing_in_that_order_does(
        things in prop::collection::vec((0..9, prop::option::of(-1i8..2), prop::option::of(0u8..4)), 0..24),
    ) {
        let white = Picture::whole(TextureId::WHITE, Vec2::ONE);
        let draw = |canvas: &mut Canvas<'_>, at: usize, order: Option<(i8, f32)>| {
            let color = Color::rgb(at as u8, 0, 0);
            let drawn = match (things[at].0, order) {
                (0..6, _) => {
                    // Most are plain, so that they form runs.
                    let sprite = canvas.sprite(&white).tint(color)
                        .flash(f32::from(things[at].0 == 4))
                        .outline(color, u8::from(things[at].0 == 5));
                    if let Some((layer, y)) = order {
                        sprite.layer(layer).sort_y(y);
                    }
                    return;
                }
                (6, _) => canvas.circle(Vec2::ZERO, 1.0, color),
                (7, _) => canvas.rect(AREA, color),
                _ => canvas.curtain(Curtain::Fade, 0.5, AREA, color),
            };
            if let Some((layer, y)) = order {
                drawn.layer(layer).sort_y(y);
            }
        };
        let key = |at: usize| (things[at].1.unwrap_or(0), things[at].2);
        let frame = |turns: &[usize], is_sorted: bool| {
            let mut list = DrawList::new();
            list.add_rect(AREA, Affine2::IDENTITY, Color::WHITE);
            let mut canvas = Canvas::new(&mut list, Affine2::IDENTITY);
            for &at in turns {
                let (layer, y) = key(at);
                let has_order = is_sorted && (things[at].1.is_some() || y.is_some());
                draw(&mut canvas, at, has_order.then_some((layer, y.map_or(f32::NEG_INFINITY, f32::from))));
            }
            canvas.finish();
            let runs = list.commands().iter().flat_map(|command| match command {
                Command::Quads { range, .. } => range.clone(),
                _ => 0..0,
            });
            assert!(runs.eq(0..list.quads().len()), "each quad is drawn once");
            let colors: Vec<Color> = list.quads().iter().map(|quad| quad.color).collect();
            (list.commands().to_vec(), colors, list.triangles().to_vec())
        };
        let mut turns: Vec<usize> = (0..things.len()).collect();
        let found = frame(&turns, true);
        turns.sort_by_key(|&at| key(at));
        prop_assert_eq!(found, frame(&turns, false));
    }
}
