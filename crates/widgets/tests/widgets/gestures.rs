//! Who gets a swipe, a tap or the wheel when several could.

use crate::rig::*;
use kelapa_core::{Phase::*, *};
use kelapa_layout::{CheckBox, Content, Data, FlowKind, Scroll, Slider, Stepper, TextField};
use kelapa_widgets::EventKind;

const DOWN: [bool; 2] = [false, true];
const ACROSS: [bool; 2] = [true, false];

#[test]
fn a_swipe_or_a_cancel_leaves_every_control_as_it_was() {
    let controls: [Content; 4] = [
        Slider {
            value: 0.9,
            ..Slider::default()
        }
        .into(),
        CheckBox::default().into(),
        TextField {
            text: "abc".into(),
            ..TextField::default()
        }
        .into(),
        Stepper {
            value: 5.0,
            ..Stepper::default()
        }
        .into(),
    ];
    for content in controls {
        for (to, ending, offset) in [(20.0, Up, 60.0), (80.0, Cancel, 0.0)] {
            let mut rig = Rig::new();
            let view = rig.view(rig.root, "view", DOWN, false);
            let control = rig.add(view, "control", content.clone(), [0.0, 70.0, 100.0, 20.0]);
            rig.node(control).flow.kind = FlowKind::Row;
            rig.pull([10.0, 80.0], [10.0, to], 9.0);
            rig.mouse(ending, 10.0, to);
            rig.wait(5.0);
            assert_eq!(rig.node(control).content, content);
            assert_eq!(
                (rig.ui.tree.scroll_offset(view).y.round(), rig.ui.focus()),
                (offset, None)
            );
            assert!(!rig.story().contains("Clicked"));
        }
    }
}

#[test]
fn a_slider_in_a_list_keeps_a_press_that_began_along_it() {
    let mut rig = Rig::new();
    let view = rig.view(rig.root, "view", DOWN, false);
    let slider = rig.add(view, "", Slider::default(), [0.0, 70.0, 100.0, 20.0]);
    rig.pull([10.0, 80.0], [40.0, 80.0], 1.0);
    rig.mouse(Up, 50.0, 10.0);
    assert_eq!(
        (rig.ui.value(slider), rig.ui.tree.scroll_offset(view)),
        (Some(0.5), Vec2::ZERO)
    );
}

#[test]
fn a_tap_that_halts_a_fast_glide_is_no_click() {
    for (pause, story) in [(0.05, ""), (2.0, "a Pressed, a Clicked")] {
        let mut rig = Rig::new();
        let view = rig.view(rig.root, "view", DOWN, false);
        rig.button(view, "a", [0.0, 0.0, 100.0, 500.0]);
        rig.pull([50.0, 90.0], [50.0, 10.0], 0.2);
        rig.mouse(Up, 50.0, 10.0);
        rig.wait(pause);
        rig.story();
        let offset = rig.ui.tree.scroll_offset(view);
        rig.click(50.0, 50.0);
        rig.wait(1.0);
        assert_eq!(
            (rig.story().as_str(), rig.ui.tree.scroll_offset(view)),
            (story, offset)
        );
    }
}

#[test]
fn a_swipe_on_an_inner_list_at_its_end_scrolls_the_outer() {
    for bounce in [false, true] {
        let mut rig = Rig::new();
        let outer = rig.view(rig.root, "outer", DOWN, bounce);
        let inner = rig.view(outer, "inner", DOWN, bounce);
        rig.ui.tree.set_scroll_offset(inner, Vec2::Y * 400.0);
        rig.pull([50.0, 90.0], [50.0, 50.0], 1.0);
        assert_eq!(
            [inner, outer].map(|view| rig.ui.tree.scroll_offset(view).y),
            [400.0, 40.0]
        );
    }
}

#[test]
fn an_upright_wheel_moves_a_shelf_only_outside_a_list() {
    for (axes, expected) in [(DOWN, [0.0, 48.0]), ([false; 2], [48.0, 0.0])] {
        let mut rig = Rig::new();
        let outer = rig.view(rig.root, "outer", axes, false);
        let shelf = rig.view(outer, "shelf", ACROSS, false);
        rig.input(InputEvent::Wheel {
            position: Vec2::splat(50.0),
            notches: Vec2::Y,
        });
        rig.wait(1.0);
        assert_eq!(
            [
                rig.ui.tree.scroll_offset(shelf).x,
                rig.ui.tree.scroll_offset(outer).y
            ],
            expected
        );
    }
}

#[test]
fn a_trackpad_turns_a_page_a_stroke_and_a_wheel_a_page_a_notch() {
    let mut rig = Rig::new();
    let view = rig.view(rig.root, "pages", ACROSS, false);
    rig.node(view).flow.kind = FlowKind::Pages;
    rig.node(view).scroll = Some(Scroll {
        axes: ACROSS,
        ..Scroll::default()
    });
    (0..20).for_each(|_| _ = rig.button(view, "", [0.0; 4]));
    let brisk = [0.1, 0.6, 1.0, 2.5, 3.0, 2.0, 1.0, 0.7, 0.3, 0.1];
    for (stroke, page) in [
        (&[0.04; 20][..], 1),
        (&brisk, 2),
        (&[1.0; 3], 5),
        (&[-0.04; 20], 4),
    ] {
        for &notches in stroke {
            rig.input(InputEvent::Wheel {
                position: Vec2::splat(50.0),
                notches: Vec2::X * notches,
            });
            rig.wait(1.0 / 60.0);
        }
        rig.wait(1.0);
        assert_eq!(rig.ui.page(view), page);
    }
}

#[test]
fn the_hover_is_what_lies_under_the_mouse_now() {
    let mut rig = Rig::new();
    let view = rig.view(rig.root, "view", DOWN, false);
    let [a, b] = [0.0, 50.0].map(|y| rig.button(view, "", [0.0, y, 100.0, 50.0]));
    let beside = rig.button(rig.root, "", [200.0, 0.0, 50.0, 50.0]);
    rig.mouse(Move, 10.0, 10.0);
    assert_eq!(rig.ui.hovered(), Some(a));
    rig.ui.scroll_to(view, Vec2::Y * 50.0, 0.0);
    rig.wait(0.1);
    assert_eq!(rig.ui.hovered(), Some(b));
    rig.ui.set_visible(b, false);
    rig.wait(0.1);
    assert_eq!(rig.ui.hovered(), Some(view));
    rig.pull([10.0, 10.0], [210.0, 10.0], 0.1);
    assert_eq!(rig.ui.hovered(), Some(beside));
}

#[test]
fn a_slot_is_told_what_is_over_it_by_pointer_and_by_keys() {
    let mut rig = Rig::new();
    let item = rig.button(rig.root, "item", [0.0, 0.0, 20.0, 20.0]);
    rig.ui.set_payload(item, Data::Bool(true));
    for (name, x) in [("a", 50.0), ("b", 100.0)] {
        let slot = rig.add(rig.root, name, Content::Group, [x, 0.0, 20.0, 20.0]);
        rig.node(slot).extras_mut().drop_target = true;
    }
    let story = |rig: &mut Rig| {
        let mut events = rig.events();
        events.retain(|event| !matches!(event.kind, EventKind::Dropped { .. }));
        rig.tell(&events).replace("(Bool(true))", "")
    };
    let expected = "item Pressed, item DragStarted, a DragEntered, a DragLeft, b DragEntered, b Received, item Delivered";
    rig.pull([10.0, 10.0], [110.0, 10.0], 0.1);
    rig.mouse(Up, 110.0, 10.0);
    assert_eq!(story(&mut rig), expected);
    rig.key(Key::Tab);
    assert_eq!(rig.kinds(), [EventKind::Focused(true)]);
    for key in [Key::Enter, Key::Right, Key::Right, Key::Right, Key::Enter] {
        rig.key(key);
    }
    assert_eq!(story(&mut rig), expected);
}
