use crate::rig::*;
use kelapa_core::*;
use kelapa_layout::{Axis, Content, FlowKind, Label, Names, NodeId, Tree};
use kelapa_widgets::List;
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

/// A layout as if it were read anew, with so many more nodes before its list.
fn shop(extra: usize, flow: FlowKind) -> (Rig, NodeId) {
    let mut rig = Rig::new();
    (0..extra).for_each(|_| _ = rig.add(rig.root, "extra", Content::Group, [0.0; 4]));
    let view = rig.view(rig.root, "view", [true; 2], false);
    rig.node(view).flow.kind = flow;
    let row = rig.add(view, "row", Label::default(), [0.0, 0.0, 25.0, 25.0]);
    (rig, row)
}

/// The place and text of each row that shows.
fn rows(rig: &mut Rig, list: &mut List<u32>, items: &[u32]) -> Vec<(Vec2, String)> {
    let fill = |ui: &mut kelapa_widgets::Ui<Letters>, row, at: usize| {
        ui.set_text(row, &items[at].to_string())
    };
    list.show(
        &mut rig.ui,
        &mut rig.host,
        items.len(),
        |at| items[at],
        fill,
    )
    .unwrap();
    rig.draw();
    let tree = &rig.ui.tree;
    tree.draw_order()
        .filter_map(|id| Some((tree.world_box(id).min, rig.ui.text(id)?.into())))
        .collect()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_list_shows_its_items_in_any_tree(steps in vec((0..7u8, vec(0..9u32, 0..8)), 1..20), is_across in any::<bool>()) {
        let flow = if is_across { FlowKind::Row } else { FlowKind::Column };
        let (mut rig, row) = shop(0, flow);
        let mut saved = rig.ui.tree.clone();
        let mut list = List::new(&mut rig.ui, row).unwrap();
        let mut saved_list = list.clone();
        for (step, items) in steps {
            match step {
                0 => saved = rig.ui.tree.clone(),
                1 => rig.ui.tree = saved.clone(),
                2 => rig.ui.tree = shop(items.len() % 3, flow).0.ui.tree,
                3 => saved_list = list.clone(),
                4 => list = saved_list.clone(),
                _ => {}
            }
            let axis = Vec2::AXES[if is_across { Axis::X } else { Axis::Y } as usize];
            let expected = items.iter().take(6).enumerate().map(|(at, item)| (axis * 25.0 * at as f32, item.to_string()));
            prop_assert_eq!(rows(&mut rig, &mut list, &items), Vec::from_iter(expected));
        }
    }
}

#[test]
fn options_and_the_focus_go_with_a_name_and_not_with_a_number() {
    let layout = |names: &[&str]| {
        let mut rig = Rig::new();
        names
            .iter()
            .for_each(|name| _ = rig.button(rig.root, name, [0.0, 0.0, 10.0, 10.0]));
        rig
    };
    let mut rig = layout(&["card", "quit"]);
    let card = rig.ui.tree.find("card").unwrap();
    rig.ui.options_mut(card).unwrap().draggable = true;
    rig.ui.set_focus(Some(card));
    rig.draw();

    rig.ui.tree = layout(&["title", "card", "quit"]).ui.tree;
    let [title, card] = ["title", "card"].map(|name| rig.ui.tree.find(name).unwrap());
    assert_eq!(
        [title, card].map(|id| rig.ui.options_mut(id).unwrap().draggable),
        [false, true]
    );
    assert_eq!(rig.ui.focus(), Some(card));
}

#[test]
fn a_press_outlives_a_rollback() {
    let mut rig = Rig::new();
    rig.button(rig.root, "buy", [0.0, 0.0, 10.0, 10.0]);
    let saved = rig.ui.tree.clone();
    rig.mouse(Phase::Down, 5.0, 5.0);
    rig.ui.tree = saved;
    rig.mouse(Phase::Up, 5.0, 5.0);
    assert!(rig.story().contains("buy Clicked"));
}

#[test]
fn an_index_of_names_knows_when_it_is_out_of_date() {
    fn is_shareable(_: &(impl Send + Sync)) {}
    let (mut tree, row): (Tree, _) = {
        let (rig, row) = shop(0, FlowKind::Column);
        (rig.ui.tree, row)
    };
    is_shareable(&tree);
    let names = Names::under(&tree, tree.root());
    assert!(names.is_current(&tree) && !names.is_current(&tree.clone()));
    tree.remove(row).unwrap();
    assert!(!names.is_current(&tree));
}
