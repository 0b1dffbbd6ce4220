use crate::rig::*;
use kelapa_core::*;
use kelapa_layout::{Choice, Text};
use kelapa_widgets::List;

fn walk(rig: &mut Rig, key: Key, steps: usize) -> String {
    let step = |_| {
        rig.key(key);
        rig.ui
            .tree
            .node(rig.ui.focus().unwrap())
            .unwrap()
            .name
            .clone()
    };
    (0..steps).map(step).collect()
}

#[test]
fn down_goes_through_a_list_before_its_footer() {
    let mut rig = Rig::new();
    let view = rig.view(rig.root, "view", [false, true], false);
    for row in 0..8 {
        rig.button(
            view,
            &row.to_string(),
            [0.0, row as f32 * 30.0, 100.0, 30.0],
        );
    }
    rig.button(rig.root, "F", [0.0, 105.0, 100.0, 20.0]);
    assert_eq!(walk(&mut rig, Key::Down, 10), "01234567FF");
    rig.wait(1.0);
    assert_eq!(walk(&mut rig, Key::Up, 3), "765");
}

#[test]
fn down_passes_a_button_that_is_beside_and_a_little_lower() {
    let mut rig = Rig::new();
    for (name, x, y) in [("a", 0.0, 0.0), ("b", 42.0, 3.0), ("c", 0.0, 90.0)] {
        rig.button(rig.root, name, [x, y, 40.0, 20.0]);
    }
    assert_eq!(walk(&mut rig, Key::Down, 2), "ac");
}

#[test]
fn a_held_key_stays_in_a_virtual_list_and_next_wraps_to_its_first_row() {
    for keys_a_frame in [1, 5] {
        let mut rig = Rig::new();
        let view = rig.view(rig.root, "view", [false, true], false);
        let row = rig.button(view, "row", [0.0, 0.0, 100.0, 25.0]);
        let footer = rig.button(rig.root, "footer", [0.0, 105.0, 100.0, 20.0]);
        let mut list = List::new(&mut rig.ui, row).unwrap();
        for item in 0..50 {
            if item % keys_a_frame == 0 || item == 1 {
                rig.wait(1.0 / 30.0);
                list.show(&mut rig.ui, &mut rig.host, 50, |item| item, |_, _, _| {})
                    .unwrap();
            }
            rig.key(Key::Down);
            assert_eq!(list.key_of(&rig.ui, rig.ui.focus().unwrap()), Some(&item));
        }
        rig.ui.set_visible(footer, false);
        rig.key(Key::Tab);
        assert_eq!(list.key_of(&rig.ui, rig.ui.focus().unwrap()), Some(&0));
    }
}

#[test]
fn a_menu_escapes_its_clip_stays_on_the_screen_and_takes_the_press_that_closes_it() {
    let mut rig = Rig::new();
    let under = rig.button(rig.root, "under", [0.0, 0.0, 50.0, 50.0]);
    let corner = rig.block(rig.root, Color::BLACK, [380.0, 380.0, 20.0, 20.0]);
    rig.node(corner).look.clip = true;
    let choice = Choice {
        options: vec!["first".into(), "second".into()],
        text: Text::default(),
        ..Choice::default()
    };
    let drop_down = rig.add(corner, "choice", choice, [0.0, 0.0, 20.0, 20.0]);
    rig.click(390.0, 390.0);
    let second = {
        rig.wait(0.0);
        rig.ui.tree.find("menu/1").unwrap()
    };
    let point = rig.ui.reachable_point(second, &mut rig.host).unwrap();
    assert!(point.x + 40.0 <= 400.0 && point.y < 380.0);
    rig.click(point.x, point.y);
    assert_eq!(
        rig.story(),
        "choice Pressed, choice Clicked, choice Selected(1)"
    );
    assert_eq!(rig.ui.selected(drop_down), Some(1));

    rig.click(390.0, 390.0);
    rig.story();
    rig.click(10.0, 10.0);
    assert_eq!((rig.ui.popup(), rig.story()), (None, String::new()));
    assert_eq!(rig.ui.pick(Vec2::splat(10.0), &mut rig.host), Some(under));
}
