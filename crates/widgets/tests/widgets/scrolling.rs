use crate::rig::*;
use kelapa_core::{Phase::*, *};
use kelapa_layout::{FlowKind, Scroll};

const DOWN: [bool; 2] = [false, true];
const ACROSS: [bool; 2] = [true, false];

#[test]
fn only_a_move_along_the_view_takes_the_press_from_a_button() {
    let mut rig = Rig::new();
    let view = rig.view(rig.root, "view", DOWN, false);
    rig.button(view, "a", [0.0, 0.0, 100.0, 100.0]);
    for (to, story, offset) in [
        ([90.0, 44.0], "a Pressed, a Clicked", 0.0),
        ([50.0, 20.0], "a Pressed, a Cancelled", 30.0),
    ] {
        rig.pull([50.0, 50.0], to, 2.0);
        rig.mouse(Up, to[0], to[1]);
        rig.wait(5.0);
        assert_eq!(
            (rig.story().as_str(), rig.ui.tree.scroll_offset(view)),
            (story, Vec2::Y * offset)
        );
    }
}

#[test]
fn a_flick_glides_the_same_way_at_any_frame_rate() {
    for frames in [1, 30, 144] {
        let mut rig = Rig::new();
        let view = rig.view(rig.root, "view", DOWN, false);
        rig.pull([50.0, 90.0], [50.0, 10.0], 0.4);
        rig.mouse(Up, 50.0, 10.0);
        (0..frames).for_each(|_| rig.wait(0.5 / frames as f32));
        assert!(
            (rig.ui.tree.scroll_offset(view).y - 173.7).abs() < 0.2,
            "{}",
            rig.ui.tree.scroll_offset(view)
        );
        rig.wait(9.0);
        assert!((rig.ui.tree.scroll_offset(view).y - (80.0 + 0.7 * 200.0)).abs() < 0.1);
    }
}

#[test]
fn content_is_clamped_or_pulled_by_half_and_bounces_back() {
    for (bounce, pulled) in [(false, 0.0), (true, -30.0)] {
        let mut rig = Rig::new();
        let view = rig.view(rig.root, "view", DOWN, bounce);
        rig.pull([50.0, 10.0], [50.0, 70.0], 0.2);
        assert_eq!(rig.ui.tree.scroll_offset(view).y, pulled);
        rig.mouse(Up, 50.0, 70.0);
        rig.wait(1.0);
        assert_eq!(rig.ui.tree.scroll_offset(view).y, 0.0);
    }
}

#[test]
fn nested_views_share_swipes_by_direction_and_the_wheel_by_room() {
    let mut rig = Rig::new();
    let outer = rig.view(rig.root, "outer", DOWN, false);
    let inner = rig.view(outer, "inner", ACROSS, false);
    let offsets = |rig: &mut Rig| {
        rig.wait(5.0);
        [
            rig.ui.tree.scroll_offset(inner).x,
            rig.ui.tree.scroll_offset(outer).y,
        ]
    };
    for (to, expected) in [([30.0, 50.0], [20.0, 0.0]), ([50.0, 40.0], [20.0, 10.0])] {
        rig.pull([50.0, 50.0], to, 2.0);
        rig.wait(0.5);
        rig.mouse(Up, to[0], to[1]);
        assert_eq!(offsets(&mut rig), expected);
    }
    for (notches, expected) in [(Vec2::X, [400.0, 10.0]), (Vec2::Y, [400.0, 400.0])] {
        assert!(rig.input(InputEvent::Wheel {
            position: Vec2::splat(50.0),
            notches: notches * 20.0
        }));
        assert_eq!(offsets(&mut rig), expected);
    }
}

#[test]
fn pages_turn_on_a_flick_or_past_half_way_and_for_the_focus() {
    let mut rig = Rig::new();
    let view = rig.view(rig.root, "pages", ACROSS, false);
    let node = rig.node(view);
    (node.flow.kind, node.scroll) = (
        FlowKind::Pages,
        Some(Scroll {
            axes: ACROSS,
            bounce: false,
            content: None,
        }),
    );
    let pages = ["a", "b", "c"].map(|name| rig.button(view, name, [0.0; 4]));
    for (to, seconds, page) in [
        (60.0, 2.0, 0),
        (60.0, 0.05, 1),
        (30.0, 2.0, 2),
        (60.0, 0.05, 2),
    ] {
        rig.pull([90.0, 50.0], [to, 50.0], seconds);
        rig.mouse(Up, to, 50.0);
        rig.wait(1.0);
        assert_eq!(
            (rig.ui.page(view), rig.ui.tree.scroll_offset(view).x),
            (page, page as f32 * 100.0)
        );
    }
    assert_eq!(rig.story().matches("PageTurned").count(), 2);
    rig.key(Key::Tab);
    assert_eq!((rig.ui.focus(), rig.ui.page(view)), (Some(pages[0]), 0));
}
