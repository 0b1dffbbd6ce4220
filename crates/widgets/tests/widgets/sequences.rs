use crate::rig::*;
use kelapa_core::*;
use kelapa_layout::{
    CheckBox, Choice, ChoiceKind, Data, FlowKind, NodeId, ScrollBar, Slider, Stepper, TextField,
};
use kelapa_widgets::{EventKind, Ui};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

type Step = (u8, usize, [u8; 4]);

fn steps(kinds: u8) -> impl Strategy<Value = Vec<Step>> {
    prop::collection::vec((0..kinds, 0..64usize, any::<[u8; 4]>()), 0..70)
}

fn some_node(rig: &Rig, choice: usize) -> NodeId {
    rig.ui
        .tree
        .descendants(rig.root)
        .nth(choice % rig.ui.tree.node_count())
        .unwrap()
}

/// Kinds 0 to 9 change the tree. Each block's colour tells its node.
fn edit(rig: &mut Rig, (kind, choice, [a, b, c, d]): Step) {
    let (id, other) = (some_node(rig, choice), some_node(rig, a.into()));
    match kind {
        0 => _ = rig.ui.tree.remove(id),
        1 => _ = rig.ui.tree.move_to(id, other, b.into()),
        2 => rig.ui.tree.layout_mut(id).unwrap().z = i32::from(a % 5) - 2,
        3 => rig.ui.tree.layout_mut(id).unwrap().visible = a > 60,
        4 => rig.ui.tree.look_mut(id).unwrap().rotation = f32::from(a) / 300.0,
        5 => rig.ui.tree.look_mut(id).unwrap().clip ^= true,
        _ => {
            let block = rig.block(
                id,
                Color::WHITE,
                [a / 6, b / 6, c / 2 + 20, d / 2 + 20].map(f32::from),
            );
            rig.node(block).look.fill =
                kelapa_layout::Fill::Solid(Color::rgb(block.index() as u8, 0, 0));
        }
    }
}

fn covers(corners: [Vec2; 4], point: Vec2) -> bool {
    (0..4).all(|at| (corners[(at + 1) % 4] - corners[at]).perp_dot(point - corners[at]) > 0.0)
}

/// The red of the last quad drawn at a point.
fn seen_at(list: &DrawList, point: Vec2) -> Option<usize> {
    let (mut clips, mut seen) = (Vec::new(), None);
    for command in list.commands() {
        match command {
            Command::PushClip(corners) => clips.push(covers(*corners, point)),
            Command::PopClip => _ = clips.pop(),
            Command::Quads { range, .. } if clips.iter().all(|is_inside| *is_inside) => {
                seen = list.quads()[range.clone()]
                    .iter()
                    .rfind(|quad| covers(quad.corners, point))
                    .map(|quad| quad.color.r.into())
                    .or(seen);
            }
            _ => {}
        }
    }
    seen
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn kept_vertices_equal_fresh_ones_and_picking_is_their_reverse(steps in steps(10)) {
        let mut rig = Rig::new();
        for step in steps {
            edit(&mut rig, step);
            if step.1 % 3 == 0 {
                rig.draw();
            }
        }
        let kept = rig.draw();
        for at in 0..100 {
            let point = Vec2::new((at % 10) as f32, (at / 10) as f32) * 17.0 + Vec2::new(0.371, 0.613);
            prop_assert_eq!(rig.ui.pick(point, &mut rig.host).map(NodeId::index), seen_at(&kept, point));
        }
        rig.ui = Ui::new(rig.ui.tree.clone());
        let fresh = rig.draw();
        prop_assert_eq!((kept.commands(), kept.quads()), (fresh.commands(), fresh.quads()));
    }

    #[test]
    fn pictures_and_picking_follow_a_tree_that_is_replaced(steps in steps(16)) {
        let (mut rig, mut other) = (Rig::new(), Rig::new());
        let mut saved = [(); 2].map(|()| rig.ui.tree.clone());
        for step @ (kind, choice, _) in steps {
            match kind {
                10 => saved[choice % 2] = rig.ui.tree.clone(),
                11 => rig.ui.tree = saved[choice % 2].clone(),
                12 => std::mem::swap(&mut rig.ui.tree, &mut saved[choice % 2]),
                13 => std::mem::swap(&mut rig.ui.tree, &mut other.ui.tree),
                14 => _ = other.draw(),
                15 => rig.ui.tree = Rig::new().ui.tree,
                _ => edit(&mut rig, step),
            }
            if choice % 3 == 0 {
                let mut fresh = Rig { ui: Ui::new(rig.ui.tree.clone()), ..Rig::new() };
                let (kept, expected) = (rig.draw(), fresh.draw());
                prop_assert_eq!((kept.commands(), kept.quads()), (expected.commands(), expected.quads()));
                for at in 0..25 {
                    let point = Vec2::new((at % 5) as f32, (at / 5) as f32) * 31.0 + Vec2::new(0.371, 0.613);
                    prop_assert_eq!(rig.ui.pick(point, &mut rig.host).map(NodeId::index), seen_at(&kept, point));
                }
            }
        }
    }

    #[test]
    fn every_press_ends_exactly_once(steps in steps(40)) {
        let mut rig = Rig::new();
        let view = rig.view(rig.root, "view", [true; 2], true);
        let card = rig.button(view, "card", [0.0, 0.0, 40.0, 40.0]);
        rig.ui.options_mut(card).unwrap().draggable = true;
        rig.add(rig.root, "field", TextField { mask: Some('•'), ..TextField::default() }, [0.0, 90.0, 60.0, 40.0]);
        rig.add(rig.root, "bar", Slider::default(), [70.0, 0.0, 60.0, 40.0]);
        rig.add(view, "check", CheckBox::default(), [40.0, 40.0, 40.0, 40.0]);
        rig.add(rig.root, "area", TextField { multiline: true, max_length: Some(4), ..TextField::default() }, [60.0, 90.0, 30.0, 40.0]);
        rig.add(rig.root, "thumb", ScrollBar::default(), [100.0, 40.0, 10.0, 60.0]);
        let stepper = rig.add(view, "stepper", Stepper::default(), [0.0, 40.0, 40.0, 20.0]);
        rig.node(stepper).flow.kind = FlowKind::Row;
        for (kind, y) in [(ChoiceKind::DropDown, 40.0), (ChoiceKind::Tabs, 70.0), (ChoiceKind::RadioGroup, 100.0)] {
            let choice = Choice { kind, options: vec!["a".into(), "b".into()], ..Choice::default() };
            let id = rig.add(rig.root, "choice", choice, [90.0, y, 40.0, 30.0]);
            rig.node(id).flow.kind = FlowKind::Column;
        }
        let item = rig.button(view, "item", [40.0, 0.0, 30.0, 40.0]);
        let extras = rig.node(item).extras_mut();
        extras.payload = Data::Bool(true);
        extras.menu = vec!["use".into()];
        extras.tooltip = Some("tip".into());
        extras.theme = "slot".into();
        rig.node(view).extras_mut().drop_target = true;
        let mut saved = rig.ui.tree.clone();
        for step @ (kind, choice, [a, b, c, _]) in steps {
            let position = if c < 5 { [Vec2::NAN, Vec2::INFINITY, Vec2::MAX][choice % 3] } else { Vec2::new(a.into(), b.into()) / 2.0 };
            match kind {
                0..7 => edit(&mut rig, step),
                30 => saved = rig.ui.tree.clone(),
                31 => std::mem::swap(&mut rig.ui.tree, &mut saved),
                32 => _ = rig.input(InputEvent::Compose([Composition::Clear, Composition::Add(char::from(a))][choice % 2])),
                33 => _ = rig.input(InputEvent::key_with(Key::Char(['z', 'y', 'a', 'x', 'v'][choice % 5]), KeyState::Down, Modifiers { command: true, ..Modifiers::NONE })),
                34.. => _ = rig.input(InputEvent::Navigate([Navigation::Next, Navigation::Previous, Navigation::Activate, Navigation::Right, Navigation::Up, Navigation::Menu, Navigation::Back][choice % 7])),
                7 => rig.wait(position.x / 100.0),
                8 => _ = rig.input(InputEvent::Wheel { position: Vec2::splat(30.0), notches: position - 60.0 }),
                9 => _ = rig.input(InputEvent::Text(char::from(a))),
                10..14 => _ = rig.key([Key::Tab, Key::Left, Key::Down, Key::Enter, Key::Backspace, Key::Home][choice % 6]),
                _ => _ = rig.input(InputEvent::touch(u64::from(c % 2), [Phase::Down, Phase::Move, Phase::Move, Phase::Up][choice % 4], position)),
            }
            prop_assert!(!rig.draw().quads().iter().any(|quad| quad.corners[0].is_nan()));
        }
        rig.input(InputEvent::FocusLost);
        let mut held = Vec::new();
        for event in rig.ui.events() {
            match event.kind {
                EventKind::Pressed => held.push(event.node),
                EventKind::Clicked | EventKind::Cancelled | EventKind::Dropped { .. } => {
                    let at = held.iter().position(|id| *id == event.node);
                    prop_assert!(at.map(|at| held.remove(at)).is_some());
                }
                _ => {}
            }
        }
        prop_assert_eq!(held, []);
    }
}
