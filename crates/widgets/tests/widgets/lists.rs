use crate::rig::*;
use kelapa_core::*;
use kelapa_layout::{Align, Custom, Data, FlowKind, Label, Node};
use kelapa_widgets::{Control, Event, EventKind, List, Widget};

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

#[test]
fn rows_keep_the_alignment_of_their_list() {
    for (align, left, width) in [
        (Align::Stretch, 0.0, 200.0),
        (Align::Center, 90.0, 20.0),
        (Align::End, 180.0, 20.0),
    ] {
        let mut rig = Rig::new();
        let view = rig.add(
            rig.root,
            "",
            kelapa_layout::Content::Group,
            [0.0, 0.0, 200.0, 50.0],
        );
        rig.node(view).flow.kind = FlowKind::Column;
        rig.node(view).flow.align[0] = align;
        let label = Label {
            text: "ab".into(),
            ..Label::default()
        };
        let row = rig.ui.tree.add(view, Node::new("row", label)).unwrap();
        let mut list = List::new(&mut rig.ui, row).unwrap();
        show(&mut rig, &mut list, &[1, 2]);
        rig.wait(0.0);
        let boxes: Vec<Rect> = list
            .rows()
            .map(|(row, _)| rig.ui.tree.world_box(row))
            .collect();
        assert_eq!(
            boxes,
            [0.0, 10.0].map(|top| Rect::new(left, top, width, 10.0))
        );
    }
}

#[test]
fn a_factory_gives_each_row_a_widget_with_its_own_parts_and_events() {
    struct Counter(f64);
    impl Widget<Letters> for Counter {
        fn start(&mut self, control: &mut Control<'_, Letters>) {
            let mut part = Node {
                touchable: true,
                ..Node::default()
            };
            part.layout.set_size(Vec2::splat(25.0));
            control.add_part(control.id, part);
        }
        fn hear(&mut self, event: &Event, control: &mut Control<'_, Letters>) {
            if event.kind == EventKind::Clicked {
                self.0 += 1.0;
                control.emit(EventKind::Custom("counted", Data::Number(self.0)));
            }
        }
    }
    let mut rig = Rig::new();
    let view = rig.view(rig.root, "view", [false, true], false);
    let custom = Custom {
        properties: Data::Number(10.0),
        ..Custom::new("counter")
    };
    let row = rig.add(view, "row", custom, [0.0, 0.0, 100.0, 25.0]);
    rig.wait(0.0);
    rig.ui.register("counter", |custom| {
        Counter(custom.properties.as_number().unwrap())
    });
    let mut list = List::new(&mut rig.ui, row).unwrap();
    show(&mut rig, &mut list, &[1, 2, 3]);
    for y in [30.0, 30.0, 55.0] {
        rig.click(5.0, y);
    }
    let heard: Vec<_> = rig
        .events()
        .into_iter()
        .map(|event| (event.item, event.of("row").cloned()))
        .collect();
    let counted = |(item, count)| {
        (
            Some(item),
            Some(EventKind::Custom("counted", Data::Number(count))),
        )
    };
    assert_eq!(heard, [(1, 11.0), (1, 12.0), (2, 11.0)].map(counted));
    assert!(
        list.rows()
            .all(|(row, _)| rig.ui.tree.children(row).len() == 1)
    );
}
