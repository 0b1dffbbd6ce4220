//! Each policy's figures, and what holds for all of them.

use kelapa_resolution::*;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

fn view(design: [f32; 2], policy: Policy, frame: [f32; 2]) -> View {
    Resolution::new(design.into(), policy)
        .view(Vec2::from(frame))
        .unwrap()
}

#[track_caller]
fn assert_near(found: Rect, [left, top, width, height]: [f32; 4]) {
    let expected = Rect::new(left, top, width, height);
    assert!(
        found.min.abs_diff_eq(expected.min, 0.01) && found.max.abs_diff_eq(expected.max, 0.01),
        "{found:?}"
    );
}

#[test]
fn the_five_cocos_policies_give_the_engines_figures() {
    let (full, design) = ([0.0, 0.0, 640.0, 960.0], [0.0, 0.0, 720.0, 1200.0]);
    for (policy, scale, viewport, game, visible) in [
        (
            Policy::ExactFit,
            [0.8889, 0.8],
            full,
            [720.0, 1200.0],
            design,
        ),
        (
            Policy::NoBorder,
            [0.8889; 2],
            [0.0, -53.33, 640.0, 1066.67],
            [720.0, 1200.0],
            [0.0, 60.0, 720.0, 1080.0],
        ),
        (
            Policy::ShowAll,
            [0.8; 2],
            [32.0, 0.0, 576.0, 960.0],
            [720.0, 1200.0],
            design,
        ),
        (
            Policy::FixedHeight,
            [0.8; 2],
            full,
            [800.0, 1200.0],
            [0.0, 0.0, 800.0, 1200.0],
        ),
        (
            Policy::FixedWidth,
            [0.8889; 2],
            full,
            [720.0, 1080.0],
            [0.0, 0.0, 720.0, 1080.0],
        ),
    ] {
        let view = view([720.0, 1200.0], policy, [640.0, 960.0]);
        assert!(view.scale.abs_diff_eq(scale.into(), 0.0001), "{policy:?}");
        assert_eq!(
            (view.frame_size, view.game_size),
            (Vec2::new(640.0, 960.0), game.into())
        );
        assert_near(view.viewport, viewport);
        assert_near(view.visible, visible);
    }
}

#[test]
fn a_whole_width_is_not_rounded_up_and_another_is() {
    assert_eq!(
        view([1920.0, 1080.0], Policy::FixedHeight, [1440.0, 3200.0])
            .game_size
            .x,
        486.0
    );
    let rounded = view([1920.0, 1080.0], Policy::FixedHeight, [1441.0, 3200.0]);
    assert_eq!(rounded.game_size.x, 487.0);
    assert!(rounded.viewport.min.x < 0.0);
}

#[test]
fn expand_grows_either_axis_up_to_its_maximum() {
    assert_eq!(
        view([400.0, 300.0], Policy::EXPAND, [2000.0, 600.0]).game_size,
        Vec2::new(1000.0, 300.0)
    );
    assert_eq!(
        view([400.0, 300.0], Policy::EXPAND, [800.0, 1000.0]).game_size,
        Vec2::new(400.0, 500.0)
    );
    let capped = Policy::Expand {
        max_width: Some(600.0),
        max_height: Some(0.0),
    };
    assert_near(
        view([400.0, 300.0], capped, [2000.0, 600.0]).viewport,
        [400.0, 0.0, 1200.0, 600.0],
    );
    assert_near(
        view([400.0, 300.0], capped, [800.0, 1000.0]).viewport,
        [0.0, 200.0, 800.0, 600.0],
    );
}

#[test]
fn blend_runs_from_the_width_to_the_height() {
    let scale = |height_weight| {
        view(
            [100.0, 100.0],
            Policy::Blend { height_weight },
            [400.0, 100.0],
        )
        .scale
        .x
    };
    assert_eq!([0.0, 0.5, 1.0].map(scale), [4.0, 2.0, 1.0]);
}

#[test]
fn integer_scales_sit_on_whole_pixels() {
    let large = view([320.0, 180.0], Policy::Integer, [1001.0, 700.0]);
    assert_eq!(large.viewport, Rect::new(20.0, 80.0, 960.0, 540.0));
    assert_eq!(large.viewport_y_up(), Rect::new(20.0, 80.0, 960.0, 540.0));
    assert_eq!(
        view([320.0, 180.0], Policy::Integer, [320.0, 181.0])
            .viewport_y_up()
            .min
            .y,
        1.0
    );
    assert_eq!(
        view([320.0, 180.0], Policy::Integer, [300.0, 170.0]).scale,
        Vec2::splat(0.5)
    );
}

#[test]
fn a_divided_design_that_just_fits_starts_on_the_screen() {
    for (divisor, side) in
        (2..12u8).flat_map(|divisor| (1..2000u16).map(move |side| (divisor, f32::from(side))))
    {
        let view = view([side * f32::from(divisor); 2], Policy::Integer, [side; 2]);
        assert_eq!(
            view.viewport.min,
            Vec2::ZERO,
            "{side} pixels at 1/{divisor}"
        );
    }
}

#[test]
fn a_physical_size_follows_the_dpi() {
    let screen = Surface {
        dpi: 480.0,
        ..Vec2::new(1080.0, 1920.0).into()
    };
    let view = Resolution::new(
        Vec2::ONE,
        Policy::Physical {
            units_per_inch: 160.0,
        },
    )
    .view(screen)
    .unwrap();
    assert_eq!(
        (view.scale.x, view.game_size),
        (3.0, Vec2::new(360.0, 640.0))
    );
}

#[test]
fn a_notch_counts_only_where_it_reaches_the_game() {
    let insets = Insets {
        left: 40.0,
        top: 80.0,
        right: 10.0,
        bottom: f32::NAN,
    };
    let screen = Surface {
        insets,
        ..Vec2::new(640.0, 960.0).into()
    };
    let safe = |policy| {
        Resolution::new(Vec2::new(720.0, 1200.0), policy)
            .view(screen)
            .unwrap()
    };
    assert_near(
        safe(Policy::ShowAll).safe_area,
        [10.0, 100.0, 710.0, 1100.0],
    );
    assert_near(
        safe(Policy::NoBorder).safe_area,
        [45.0, 150.0, 663.75, 990.0],
    );
    assert!((safe(Policy::NoBorder).safe_insets().top - 90.0).abs() < 0.01);
}

#[test]
fn the_design_follows_the_screen_unless_locked() {
    let (wide, tall) = (Vec2::new(480.0, 270.0), Vec2::new(300.0, 500.0));
    let mut resolution = Resolution::turning(wide, tall, Policy::ShowAll);
    let phone = Vec2::new(600.0, 1000.0);
    assert_eq!(resolution.view(phone).unwrap().game_size, tall);
    assert_eq!(resolution.view(Vec2::splat(500.0)).unwrap().game_size, wide);
    resolution.lock = Some(Orientation::Landscape);
    assert_eq!(
        resolution
            .view(phone)
            .map(|view| (view.game_size, view.orientation)),
        Some((wide, Orientation::Landscape))
    );
}

#[test]
fn art_is_never_magnified_when_larger_art_exists() {
    let choice =
        |frame: f32| view([100.0; 2], Policy::ShowAll, [frame; 2]).asset_scale([2.0, 4.0, 1.0]);
    assert_eq!(
        [50.0, 100.0, 150.0, 900.0].map(choice),
        [1.0, 1.0, 2.0, 4.0].map(Some)
    );
}

#[test]
fn y_up_counts_from_the_games_bottom() {
    let y_up = view([720.0, 1200.0], Policy::ShowAll, [640.0, 960.0]).y_up();
    assert_eq!(
        y_up.transform_point2(Vec2::new(5.0, 200.0)),
        Vec2::new(5.0, 1000.0)
    );
}

#[test]
fn policies_parse_as_people_spell_them() {
    assert_eq!("SHOW_ALL".parse(), Ok(Policy::ShowAll));
    assert_eq!("Fixed height".parse(), Ok(Policy::FixedHeight));
    assert_eq!(
        "blend: 0.25".parse(),
        Ok(Policy::Blend {
            height_weight: 0.25
        })
    );
    for bad in ["", "fit", "blend:2", "physical:0", "expand:1"] {
        assert_eq!(bad.parse::<Policy>(), Err(ParsePolicyError), "{bad}");
    }
}

fn policy(number: impl Strategy<Value = f32>) -> impl Strategy<Value = Policy> {
    (0..9usize, number).prop_map(|(kind, number)| {
        use Policy::*;
        let expand = Expand {
            max_width: Some(number * 2000.0),
            max_height: None,
        };
        let (blend, physical) = (
            Blend {
                height_weight: number,
            },
            Physical {
                units_per_inch: number * 200.0,
            },
        );
        [
            ExactFit,
            ShowAll,
            NoBorder,
            FixedHeight,
            FixedWidth,
            expand,
            blend,
            Integer,
            physical,
        ][kind]
    })
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn pointers_land_where_things_are_drawn(policy in policy(0.1..1.0f32), sizes in prop::array::uniform4(50.0..4000.0f32), at in prop::array::uniform2(0.02..0.98f32)) {
        let view = view([sizes[0], sizes[1]], policy, [sizes[2], sizes[3]]);
        let pixel = view.clip().min + view.clip().size() * Vec2::from(at);
        let point = view.pick(pixel).unwrap();
        prop_assert!(view.visible.contains(point));
        prop_assert!(view.to_screen().transform_point2(point).abs_diff_eq(pixel, 0.05));
    }

    #[test]
    fn a_screen_with_no_area_has_no_view(policy in policy(0.1..1.0f32), bad in prop::sample::select(&[0.0, -1.0, f32::NAN, f32::INFINITY][..])) {
        let resolution = Resolution::new(Vec2::splat(100.0), policy);
        for size in [Vec2::splat(bad), Vec2::new(bad, 100.0), Vec2::new(100.0, bad)] {
            prop_assert_eq!(resolution.view(size), None);
        }
    }

    #[test]
    fn a_view_is_always_finite(policy in policy(prop::num::f32::ANY), n in prop::array::uniform6(prop_oneof![prop::num::f32::ANY, prop::num::f32::POSITIVE, 1.0..999.0f32])) {
        let screen = Surface { size: Vec2::new(n[0], n[1]), dpi: n[2], insets: Insets::all(n[3]) };
        if let Some(view) = Resolution::new(Vec2::new(n[4], n[5]), policy).view(screen) {
            let printed = format!("{view:?} {:?} {:?}", view.to_screen(), view.to_design());
            prop_assert!(!printed.contains("NaN") && !printed.contains("inf"), "{printed}");
        }
    }
}
