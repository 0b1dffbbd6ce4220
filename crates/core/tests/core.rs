//! Geometry and draw data, checked without a renderer.
#![cfg(feature = "alloc")]

use kelapa_core::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn trimmed(rotation: Rotation) -> Picture {
    let stored = if rotation == Rotation::None {
        Vec2::new(6.0, 4.0)
    } else {
        Vec2::new(4.0, 6.0)
    };
    let region = Rect::at(Vec2::new(20.0, 30.0), stored);
    Picture {
        rotation,
        size: Vec2::new(10.0, 8.0),
        trim: Vec2::new(1.0, 3.0),
        ..Picture::new(TextureId::WHITE, region)
    }
}

fn area(corners: &[Vec2]) -> f32 {
    corners
        .windows(2)
        .map(|edge| (edge[0] - corners[0]).perp_dot(edge[1] - corners[0]))
        .sum::<f32>()
        .abs()
        / 2.0
}

#[test]
fn a_quad_pairs_each_corner_with_its_texel_however_the_picture_lies() {
    for rotation in [Rotation::None, Rotation::Clockwise, Rotation::Anticlockwise] {
        let picture = trimmed(rotation);
        let quad = picture.quad(Affine2::IDENTITY, Color::WHITE);
        assert_eq!(Rect::around(quad.corners), Rect::new(1.0, 3.0, 6.0, 4.0));
        for vertex in quad.vertices() {
            assert_eq!(picture.texel(vertex.position), vertex.texel);
        }
    }
    assert_eq!(
        trimmed(Rotation::Clockwise).texel(Vec2::new(1.0, 3.0)),
        Vec2::new(24.0, 30.0)
    );
    assert_eq!(
        trimmed(Rotation::Anticlockwise).texel(Vec2::new(1.0, 3.0)),
        Vec2::new(20.0, 36.0)
    );
}

#[test]
fn a_mirrored_trimmed_frame_lands_where_the_untrimmed_picture_would() {
    let picture = trimmed(Rotation::Clockwise);
    let quad = picture.quad(Flip::X.transform(picture.size), Color::WHITE);
    assert_eq!(Rect::around(quad.corners), Rect::new(3.0, 3.0, 6.0, 4.0));
}

#[test]
fn diagonal_then_x_is_a_quarter_turn_clockwise() {
    let turn = Flip {
        diagonal: true,
        x: true,
        y: false,
    }
    .transform(Vec2::new(4.0, 2.0));
    assert_eq!(turn.transform_point2(Vec2::ZERO), Vec2::new(2.0, 0.0));
    assert_eq!(
        turn.transform_point2(Vec2::new(4.0, 0.0)),
        Vec2::new(2.0, 4.0)
    );
}

#[test]
fn a_part_of_an_outline_is_cut_to_the_part() {
    let point = |x, y| OutlinePoint {
        position: Vec2::new(x, y),
        texel: Vec2::new(x, y),
    };
    let outline = Some([[point(0.0, 0.0), point(8.0, 0.0), point(0.0, 8.0)]].into());
    let picture = Picture {
        outline,
        ..Picture::whole(TextureId::WHITE, Vec2::splat(8.0))
    };
    let (mut list, half) = (DrawList::new(), Rect::new(0.0, 0.0, 4.0, 8.0));
    picture.draw_part(&mut list, half, half, Affine2::IDENTITY, Paint::default());
    let drawn: f32 = list
        .triangles()
        .iter()
        .map(|shape| area(&shape.vertices.map(|vertex| vertex.position)))
        .sum();
    assert_eq!(drawn, 24.0);
}

#[test]
fn a_change_of_style_or_a_clip_starts_a_command() {
    let (mut list, unit) = (DrawList::new(), Rect::from_size(Vec2::ONE));
    list.add_rect(unit, Affine2::IDENTITY, Color::WHITE);
    list.add_rect(unit, Affine2::IDENTITY, Color::BLACK);
    list.add_rect(unit, Affine2::IDENTITY, Filter::Nearest);
    list.push_clip(unit.corners());
    list.add_rect(unit, Affine2::IDENTITY, Filter::Nearest);
    let runs: Vec<_> = list
        .commands()
        .iter()
        .filter_map(|command| {
            if let Command::Quads { range, .. } = command {
                Some(range.clone())
            } else {
                None
            }
        })
        .collect();
    assert_eq!(runs, [0..2, 2..3, 3..4]);
}

#[test]
fn a_discarded_frame_keeps_its_texture_changes_and_ids_are_not_reused() {
    let mut list = DrawList::new();
    let first = list.textures.create_blank(UVec2::ONE);
    list.textures.release(first);
    list.discard_commands();
    assert_eq!(list.textures.changes().len(), 2);
    list.clear();
    assert!(list.textures.changes().is_empty());
    assert_ne!(list.textures.create_blank(UVec2::ONE), first);
}

#[test]
fn clips_nest_and_a_broken_one_hides_everything() {
    let mut clips = ClipStack::default();
    clips.reset(Vec2::splat(100.0));
    clips.push(Rect::new(10.4, 10.6, 200.0, 20.0).corners());
    assert_eq!(
        (clips.pixels(), clips.is_slanted()),
        (Rect::new(10.0, 11.0, 90.0, 20.0), false)
    );
    clips.push([Vec2::NAN, Vec2::X, Vec2::splat(50.0), Vec2::Y]);
    assert!(clips.pixels().is_empty());
    (0..3).for_each(|_| clips.pop());
    assert_eq!(
        (clips.pixels(), clips.is_slanted()),
        (Rect::new(0.0, 0.0, 100.0, 100.0), false)
    );
}

#[test]
fn hex_colours_have_three_six_or_eight_digits() {
    assert_eq!(Color::from_hex("#f80"), Some(Color::rgb(255, 136, 0)));
    assert_eq!(Color::from_hex("1020Ab"), Some(Color::rgb(16, 32, 171)));
    assert_eq!(
        Color::from_hex("#10203040"),
        Some(Color::rgba(16, 32, 48, 64))
    );
    for bad in ["", "#12345", "+12345", "#gg0000", "é1", "#1234567890ab"] {
        assert_eq!(Color::from_hex(bad), None, "{bad}");
    }
}

#[test]
fn bitmaps_check_their_size_and_cut_what_is_pasted() {
    assert!(Bitmap::new(UVec2::splat(2), vec![0; 15]).is_err());
    assert!(Bitmap::filled(UVec2::MAX, Color::WHITE).is_err());
    let mut page = Bitmap::filled(UVec2::splat(2), Color::BLACK).unwrap();
    page.paste(
        UVec2::ONE,
        &Bitmap::filled(UVec2::splat(5), Color::WHITE).unwrap(),
    );
    assert_eq!(
        page.pixels()
            .iter()
            .map(|pixel| pixel[0])
            .collect::<Vec<_>>(),
        [0, 0, 0, 255]
    );
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn slices_cover_the_target_once(left in 0..5u8, top in 0..5u8, width in 1..40u8, height in 1..40u8) {
        let picture = Picture::whole(TextureId::WHITE, Vec2::splat(12.0));
        let target = Rect::new(3.0, 4.0, width.into(), height.into());
        let mut list = DrawList::new();
        picture.draw_sliced(&mut list, Rect::new(left.into(), top.into(), 4.0, 4.0), target, Affine2::IDENTITY, Paint::default());
        let covered: f32 = list.quads().iter().map(|quad| area(&quad.corners)).sum();
        prop_assert!((covered - target.size().element_product()).abs() < 0.01);
        prop_assert_eq!(Rect::around(list.quads().iter().flat_map(|quad| quad.corners)), target);
    }

    #[test]
    fn premultiplying_what_was_restored_changes_nothing(channels: [u8; 4]) {
        let premultiplied = Color::from(channels).premultiplied();
        prop_assert_eq!(Color::from_premultiplied(premultiplied).premultiplied(), premultiplied);
    }
}

proptest::proptest! {
    #[test]
    fn the_shared_sort_agrees_with_the_standard_one(items in proptest::collection::vec((0..8u8, 0..99u8), 0..60)) {
        let mut expected = items.clone();
        expected.sort_by_key(|item| item.0);
        let mut sorted = items;
        sort_by(&mut sorted, |one, other| one.0.cmp(&other.0));
        proptest::prop_assert_eq!(sorted, expected);
    }
}
