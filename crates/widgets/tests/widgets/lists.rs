use crate::rig::*;
use kelapa_core::*;
use kelapa_widgets::{EventKind, List};

fn shop() -> (Rig, kelapa_layout::NodeId, List<u32>) {
    let mut rig = Rig::new();
    let view = rig.view(rig.root, "view", [false, true], false);
    let row = rig.button(view, "row", [0.0, 0.0, 100.0, 25.0]);
    let list = List::new(&mut rig.ui, row).unwrap();
    (rig, view, list)
}

/// The items that were filled.
fn show(rig: &mut Rig, list: &mut List<u32>, items: &[u32]) -> Vec<u32> {
    let mut filled = Vec::new();
    list.show(
        &mut rig.ui,
        &mut rig.host,
        items.len(),
        |at| items[at],
        |_, _, at| filled.push(items[at]),
    )
    .unwrap();
    filled
}

#[test]
fn a_hundred_thousand_items_take_a_handful_of_rows() {
    let (mut rig, view, mut list) = shop();
    let items: Vec<u32> = (0..100_000).collect();
    assert_eq!(show(&mut rig, &mut list, &items), [0, 1, 2, 3, 4, 5]);
    assert!(show(&mut rig, &mut list, &items).is_empty());
    rig.ui.scroll_to(view, Vec2::MAX, 0.0);
    assert_eq!(
        show(&mut rig, &mut list, &items),
        [99_995, 99_996, 99_997, 99_998, 99_999]
    );
    assert_eq!(rig.boxes().last(), Some(&Rect::new(0.0, 75.0, 100.0, 25.0)));
    assert_eq!(rig.ui.tree.node_count(), 9);
    assert_eq!(
        (
            show(&mut rig, &mut list, &items[..2]),
            rig.ui.tree.scroll_offset(view)
        ),
        (vec![0, 1], Vec2::ZERO)
    );
}

#[test]
fn a_press_follows_its_key_and_ends_with_it() {
    let (mut rig, _, mut list) = shop();
    show(&mut rig, &mut list, &[1, 2, 3]);
    rig.mouse(Phase::Down, 5.0, 30.0);
    let pressed = rig.ui.next_event().unwrap().node;
    assert_eq!(show(&mut rig, &mut list, &[2, 9, 1]), [9]);
    assert_eq!(
        (list.key_of(&rig.ui, pressed), rig.ui.next_event()),
        (Some(&2), None)
    );
    show(&mut rig, &mut list, &[7, 9, 1]);
    rig.mouse(Phase::Up, 5.0, 5.0);
    assert_eq!(rig.ui.next_event().unwrap().kind, EventKind::Cancelled);
}
