use crate::rig::*;
use kelapa_action::Action;
use kelapa_core::*;
use kelapa_layout::{Button, Content, Fill, Image, Label, Panel, Progress, Slice};

#[test]
fn clips_get_the_same_transform_as_vertices() {
    let mut rig = Rig::new();
    let view = rig.view(rig.root, "view", [true; 2], false);
    rig.block(view, Color::WHITE, [0.0, 0.0, 100.0, 100.0]);
    rig.draw();
    let mut list = DrawList::new();
    let to_screen = Affine2::from_scale_angle_translation(Vec2::splat(2.0), 0.0, Vec2::splat(50.0));
    rig.ui
        .draw(&mut rig.host, to_screen, Color::WHITE, &mut list);
    let corners = Rect::new(50.0, 50.0, 200.0, 200.0).corners();
    assert_eq!(
        (&list.commands()[0], list.quads()[0].corners),
        (&Command::PushClip(corners), corners)
    );
}

#[test]
fn each_kind_places_its_pictures() {
    let mut rig = Rig::new();
    rig.add(
        rig.root,
        "",
        Panel {
            picture: picture(0),
            slice: None,
        },
        [0.0, 0.0, 100.0, 100.0],
    );
    rig.add(
        rig.root,
        "",
        Progress {
            picture: picture(0),
            slice: None,
            value: 0.25,
            reversed: true,
        },
        [0.0, 0.0, 80.0, 5.0],
    );
    assert_eq!(
        rig.boxes(),
        [
            Rect::new(40.0, 45.0, 20.0, 10.0),
            Rect::new(60.0, 0.0, 20.0, 5.0)
        ]
    );
    assert_eq!(
        rig.draw().quads()[1].source,
        Rect::new(15.0, 0.0, 5.0, 10.0)
    );

    let glow = Image {
        picture: picture(0),
        slice: Some(Slice::Thirds),
        blend: Blend::Add,
        ..Image::default()
    };
    rig.add(rig.root, "", glow, [0.0, 0.0, 90.0, 90.0]);
    assert_eq!(
        rig.draw().commands()[1],
        Command::Quads {
            range: 2..11,
            style: Style {
                blend: Blend::Add,
                ..Style::default()
            }
        }
    );
}

#[test]
fn a_button_with_one_picture_grows_when_held_and_greys_when_disabled() {
    let mut rig = Rig::new();
    let button = rig.add(
        rig.root,
        "",
        Button {
            normal: picture(0),
            ..Button::default()
        },
        [100.0, 100.0, 40.0, 20.0],
    );
    rig.mouse(Phase::Down, 110.0, 110.0);
    assert_eq!(rig.boxes(), [Rect::new(98.0, 99.0, 44.0, 22.0)]);
    rig.node(button).disabled = true;
    assert!(matches!(
        rig.draw().commands(),
        [Command::Quads {
            style: Style {
                material: Material::GREY,
                ..
            },
            ..
        }]
    ));
}

#[test]
fn a_gradient_runs_along_its_direction_under_the_parents_opacity() {
    let mut rig = Rig::new();
    let panel = rig.block(rig.root, Color::WHITE, [0.0, 0.0, 10.0, 10.0]);
    rig.node(panel).look.fill = Fill::Gradient {
        from: Color::BLACK,
        to: Color::WHITE,
        direction: Vec2::Y * 0.5,
    };
    rig.ui.actions.run(rig.root, Action::fade_to(1.0, 0.0));
    rig.wait(0.5);
    let colors = rig.draw().triangles()[0]
        .vertices
        .map(|vertex| vertex.color);
    assert_eq!(
        colors,
        [Color::BLACK, Color::BLACK, Color::WHITE].map(|color| color.with_alpha(128))
    );
}

#[test]
fn text_is_laid_out_again_only_when_it_or_the_language_changes() {
    let mut rig = Rig::new();
    let label = rig.add(
        rig.root,
        "",
        Label {
            text: "four".into(),
            ..Label::default()
        },
        [0.0, 0.0, 90.0, 10.0],
    );
    rig.draw();
    rig.ui.set_text(label, "four");
    rig.ui.tree.look_mut(rig.root).unwrap().offset.x = 5.0;
    rig.ui.options_mut(label).unwrap().revealed = Some(2);
    assert_eq!((rig.boxes().len(), rig.host.texts_set), (2, 1));
    rig.host.revision.sizes += 1;
    assert_eq!((rig.boxes().len(), rig.host.texts_set), (2, 2));
}

#[test]
fn the_focus_ring_has_a_light_part_and_a_dark_one() {
    let mut rig = Rig::new();
    let button = rig.button(rig.root, "a", [10.0, 10.0, 20.0, 10.0]);
    rig.ui.set_focus(Some(button));
    let reds: Vec<_> = rig.draw().quads()[1..]
        .iter()
        .map(|quad| quad.color.r)
        .collect();
    assert_eq!(reds, [[0; 4], [255; 4]].concat());
}

#[test]
fn skipped_actions_are_painted_at_their_end() {
    let mut rig = Rig::new();
    let block = rig.block(rig.root, Color::WHITE, [0.0, 0.0, 10.0, 10.0]);
    rig.ui.actions.run(block, Action::move_by(9.0, [5.0, 0.0]));
    rig.ui.skip_actions(block);
    assert_eq!(rig.boxes(), [Rect::new(5.0, 0.0, 10.0, 10.0)]);
}

#[test]
fn an_action_does_not_move_the_node_that_takes_its_id_in_another_tree() {
    let [mut old, mut new] = [Rig::new(), Rig::new()];
    let card = old.add(old.root, "card", Content::Group, [0.0, 0.0, 10.0, 10.0]);
    let other = new.add(new.root, "other", Content::Group, [0.0, 0.0, 10.0, 10.0]);
    assert_eq!(card, other);
    old.draw();
    old.ui.actions.run(card, Action::move_by(1.0, [100.0, 0.0]));
    old.ui.update(0.5, &mut old.host);
    old.ui.tree = new.ui.tree;
    old.ui.update(0.25, &mut old.host);
    assert_eq!(old.ui.tree.node(other).unwrap().look.offset, Vec2::ZERO);
}
