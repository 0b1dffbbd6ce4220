use crate::rig::*;
use kelapa_core::{Phase::*, *};
use kelapa_layout::{Button, Content, Label, Style, Theme};

fn grey(level: u8) -> Color {
    Color::rgb(level, level, level)
}

#[test]
fn states_apply_in_order_and_fade_and_the_theme_can_be_switched() {
    let mut style = Style {
        transition: Some(1.0),
        ..Style::default()
    };
    style.normal.fill = Some(grey(0));
    style.hover.fill = Some(grey(100));
    style.pressed.fill = Some(grey(200));
    style.disabled.fill = Some(grey(30));
    let theme = |style: &Style| Theme {
        styles: [("mine".into(), style.clone())].into(),
        ..Theme::default()
    };
    let mut rig = Rig::new();
    rig.ui.set_theme(theme(&style));
    let button = rig.add(rig.root, "", Button::default(), [0.0, 0.0, 20.0, 20.0]);
    rig.node(button).extras_mut().theme = "mine".into();
    let after = |rig: &mut Rig, seconds: f32| {
        rig.wait(0.0);
        rig.wait(seconds);
        rig.draw().quads()[0].color
    };
    assert_eq!(after(&mut rig, 0.0), grey(0));
    rig.mouse(Move, 5.0, 5.0);
    assert_eq!(after(&mut rig, 0.5), grey(50));
    rig.mouse(Down, 5.0, 5.0);
    assert_eq!(
        [0.5, 0.6].map(|seconds| after(&mut rig, seconds)),
        [grey(125), grey(200)]
    );
    rig.ui.set_disabled(rig.root, true);
    assert_eq!(after(&mut rig, 1.0), grey(30));
    style.disabled.fill = Some(grey(77));
    rig.ui.set_theme(theme(&style));
    assert_eq!(after(&mut rig, 0.0), grey(77));
    rig.node(button).look.fill = kelapa_layout::Fill::Solid(grey(9));
    assert_eq!(after(&mut rig, 0.0), grey(9), "a node's own fill wins");
}

#[test]
fn what_keeps_moving_drifts_to_where_it_belongs_and_is_exact_at_rest() {
    let [mut drifting, mut exact] = [true, false].map(|drifts| {
        let mut rig = Rig::new();
        rig.ui.settings.drifts = drifts;
        let panel = rig.add(rig.root, "panel", Content::Group, [0.0; 4]);
        rig.add(
            panel,
            "",
            Label {
                text: "ab".into(),
                ..Label::default()
            },
            [3.0, 4.0, 20.0, 10.0],
        );
        rig.block(panel, grey(200), [0.0, 20.0, 5.0, 5.0]);
        rig
    });
    for frame in 0..9 {
        let [one, other] = [&mut drifting, &mut exact].map(|rig| {
            let step = frame.min(7) as f32;
            let look = rig
                .ui
                .tree
                .look_mut(rig.ui.tree.find("panel").unwrap())
                .unwrap();
            look.offset = Vec2::new(1.3, 0.7) * step;
            look.opacity = 1.0 - step / 10.0;
            rig.wait(0.1);
            rig.draw()
        });
        assert_eq!(one.quads().len(), 3);
        for (one, other) in one.quads().iter().zip(other.quads()) {
            assert!(one.corners[2].abs_diff_eq(other.corners[2], 1e-4) && one.color == other.color);
            assert!(frame < 8 || one == other);
        }
    }
}
