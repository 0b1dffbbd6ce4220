use crate::rig::*;
use kelapa_core::{Phase::*, *};
use kelapa_layout::{CheckBox, Content, Data, Image, Slider};
use kelapa_widgets::{Canvas, *};

#[test]
fn a_release_is_a_click_only_on_the_button() {
    let mut rig = Rig::new();
    rig.button(rig.root, "a", [10.0, 10.0, 40.0, 20.0]);
    assert!(rig.click(20.0, 20.0) && !rig.click(5.0, 5.0));
    rig.mouse(Down, 20.0, 20.0);
    assert_eq!(rig.draw().quads()[0].source.min.y, 10.0);
    rig.mouse(Move, 90.0, 20.0);
    assert_eq!(rig.draw().quads()[0].source.min.y, 0.0);
    rig.mouse(Up, 90.0, 20.0);
    assert_eq!(rig.story(), "a Pressed, a Clicked, a Pressed, a Cancelled");
}

#[test]
fn a_held_button_that_is_hidden_is_cancelled_once() {
    let mut rig = Rig::new();
    let button = rig.button(rig.root, "a", [0.0, 0.0, 40.0, 20.0]);
    rig.mouse(Down, 5.0, 5.0);
    for visible in [false, true] {
        rig.node(button).layout.visible = visible;
        rig.wait(0.1);
    }
    rig.click(5.0, 5.0);
    assert_eq!(rig.story(), "a Pressed, a Cancelled, a Pressed, a Clicked");
}

#[test]
fn a_touchable_panel_blocks_and_a_disabled_one_does_not() {
    let mut rig = Rig::new();
    rig.button(rig.root, "under", [0.0, 0.0, 40.0, 20.0]);
    let panel = rig.add(rig.root, "panel", Content::Group, [0.0, 0.0, 30.0, 20.0]);
    rig.button(panel, "outside", [30.0, 0.0, 10.0, 10.0]);
    let picked = |rig: &mut Rig| {
        [5.0, 35.0].map(|x| {
            rig.ui
                .pick(Vec2::new(x, 5.0), &mut rig.host)
                .map(|id| rig.ui.tree.path(id))
                .unwrap()
        })
    };
    assert_eq!(picked(&mut rig), ["group/panel", "group/panel/outside"]);
    rig.node(panel).disabled = true;
    assert_eq!(picked(&mut rig), ["group/under"; 2]);
}

#[test]
fn two_fingers_press_two_buttons_and_the_mouse_hovers() {
    let mut rig = Rig::new();
    rig.button(rig.root, "a", [0.0, 0.0, 20.0, 20.0]);
    rig.button(rig.root, "b", [20.0, 0.0, 20.0, 20.0]);
    for (finger, phase, x) in [
        (1, Down, 5.0),
        (2, Down, 25.0),
        (3, Down, 6.0),
        (3, Up, 6.0),
        (1, Up, 5.0),
        (2, Cancel, 25.0),
    ] {
        rig.input(InputEvent::touch(finger, phase, Vec2::new(x, 5.0)));
    }
    assert_eq!(rig.story(), "a Pressed, b Pressed, a Clicked, b Cancelled");
    [5.0, 6.0, 25.0, 90.0]
        .into_iter()
        .for_each(|x| _ = rig.mouse(Move, x, 5.0));
    assert_eq!(
        rig.whole_story(),
        "a Hovered(true), a Hovered(false), b Hovered(true), b Hovered(false)"
    );
}

#[test]
fn a_long_press_is_no_click_where_it_is_wanted() {
    let mut rig = Rig::new();
    let button = rig.button(rig.root, "a", [0.0, 0.0, 20.0, 20.0]);
    for (wanted, story) in [
        (false, "a Pressed, a Clicked"),
        (true, "a Pressed, a LongPressed, a Cancelled"),
    ] {
        rig.ui.options_mut(button).unwrap().long_press = wanted;
        rig.mouse(Down, 5.0, 5.0);
        (0..4).for_each(|_| rig.wait(0.3));
        rig.mouse(Up, 5.0, 5.0);
        assert_eq!(rig.story(), story);
    }
}

#[test]
fn check_boxes_toggle_and_sliders_follow_their_knob() {
    let mut rig = Rig::new();
    rig.add(
        rig.root,
        "check",
        CheckBox::default(),
        [0.0, 0.0, 20.0, 10.0],
    );
    rig.add(
        rig.root,
        "bar",
        Slider {
            knob: picture(0),
            value: 0.5,
            ..Slider::default()
        },
        [0.0, 50.0, 100.0, 2.0],
    );
    rig.click(5.0, 5.0);
    assert!(!rig.mouse(Down, 10.0, 54.0) && rig.mouse(Down, 55.0, 54.0));
    rig.mouse(Up, 300.0, 54.0);
    assert_eq!(
        rig.story(),
        "check Pressed, check Toggled(true), check Clicked, bar Pressed, bar Slid(0.55), bar Slid(1.0), bar Cancelled"
    );
}

#[test]
fn a_card_is_dragged_over_everything_and_dropped() {
    let mut rig = Rig::new();
    let hand = rig.add(rig.root, "hand", Content::Group, [0.0, 0.0, 50.0, 50.0]);
    rig.node(hand).look.clip = true;
    let card = rig.block(hand, Color::WHITE, [0.0, 0.0, 20.0, 30.0]);
    let table = rig.block(rig.root, Color::BLACK, [100.0, 100.0, 80.0, 80.0]);
    rig.ui.options_mut(card).unwrap().draggable = true;
    rig.ui.options_mut(table).unwrap().drop_target = true;
    rig.pull([5.0, 5.0], [125.0, 115.0], 0.2);
    assert_eq!(rig.boxes()[1], Rect::new(120.0, 110.0, 20.0, 30.0));
    rig.mouse(Up, 125.0, 115.0);
    let kinds: Vec<_> = rig.kinds();
    assert_eq!(
        kinds,
        [
            EventKind::Pressed,
            EventKind::DragStarted,
            EventKind::DragEntered(Data::Null),
            EventKind::Dropped {
                target: Some(table)
            },
            EventKind::Received(Data::Null),
            EventKind::Delivered,
        ]
    );
    assert_eq!(rig.boxes()[0], Rect::new(0.0, 0.0, 20.0, 30.0));
}

#[test]
fn a_pixel_exact_picture_lets_touches_through_its_clear_part() {
    let mut rig = Rig::new();
    let image = rig.add(
        rig.root,
        "a",
        Image {
            picture: picture(0),
            flip: [true, false],
            ..Image::default()
        },
        [0.0, 0.0, 200.0, 10.0],
    );
    assert!(rig.click(150.0, 5.0));
    rig.ui.options_mut(image).unwrap().pixel_exact = true;
    assert!(rig.click(50.0, 5.0) && !rig.click(150.0, 5.0));
}

#[test]
fn the_focus_moves_in_order_and_by_direction() {
    let mut rig = Rig::new();
    for (name, x, y) in [
        ("a", 0.0, 0.0),
        ("b", 100.0, 0.0),
        ("c", 30.0, 40.0),
        ("d", 100.0, 80.0),
    ] {
        rig.button(rig.root, name, [x, y, 20.0, 20.0]);
    }
    let walk = [
        Key::Down,
        Key::Right,
        Key::Down,
        Key::Tab,
        Key::Left,
        Key::Tab,
    ]
    .map(|key| {
        rig.key(key);
        rig.ui
            .tree
            .node(rig.ui.focus().unwrap())
            .unwrap()
            .name
            .clone()
    });
    assert_eq!(walk.concat(), "abdaab");
    rig.story();
    rig.ui.settings.keys_navigate = false;
    assert!(!rig.key(Key::Enter));
    rig.input(InputEvent::Navigate(Navigation::Activate));
    assert_eq!(rig.story(), "");
    rig.ui.settings.steps_navigate = true;
    [Navigation::Previous, Navigation::Activate]
        .into_iter()
        .for_each(|step| _ = rig.input(InputEvent::Navigate(step)));
    assert_eq!(
        rig.story(),
        "b Focused(false), a Focused(true), a Pressed, a Clicked"
    );
}

#[test]
fn a_games_own_widget_measures_paints_and_takes_input() {
    struct Dot(Vec2);
    impl Widget<Letters> for Dot {
        fn measure(&mut self, _: Option<f32>, _: &mut dyn Host<Text = Letters>) -> Option<Vec2> {
            Some(Vec2::splat(30.0))
        }
        fn paint(&mut self, canvas: &mut Canvas<'_, Letters>) {
            canvas.list.add_rect(
                Rect::at(self.0, canvas.size / 10.0),
                canvas.transform,
                canvas.paint,
            );
        }
        fn input(&mut self, event: InputEvent, _: &mut Control<'_, Letters>) -> Response {
            let InputEvent::Pointer(pointer) = event else {
                return Response::Passed;
            };
            self.0 = pointer.position;
            Response::Taken
        }
    }
    let mut rig = Rig::new();
    let mut node = kelapa_layout::Node::new("dot", kelapa_layout::Custom::default());
    node.touchable = true;
    node.layout.set_position(Vec2::splat(100.0));
    let id = rig.ui.tree.add(rig.root, node).unwrap();
    rig.ui.attach(id, Dot(Vec2::ZERO));
    rig.click(125.0, 110.0);
    assert_eq!(rig.boxes(), [Rect::new(125.0, 110.0, 3.0, 3.0)]);
    assert_eq!(
        rig.ui.widget_mut::<Dot>(id).unwrap().0,
        Vec2::new(25.0, 10.0)
    );
}

#[test]
fn disabling_a_panel_cancels_the_press_inside_it() {
    let mut rig = Rig::new();
    let panel = rig.block(rig.root, Color::WHITE, [0.0, 0.0, 50.0, 50.0]);
    rig.button(panel, "a", [0.0, 0.0, 20.0, 10.0]);
    rig.mouse(Down, 5.0, 5.0);
    rig.ui.set_disabled(panel, true);
    rig.mouse(Up, 5.0, 5.0);
    rig.click(5.0, 5.0);
    assert_eq!(rig.story(), "a Pressed, a Cancelled");
}
