//! Any input on every control, while the game sets values, edits the tree and changes a list. Each
//! press ends exactly once.
#![no_main]

mod interface;

use arbitrary::Arbitrary;
use interface::{CONTROLS, Gesture, pick, text_of};
use kelapa::layout::{NodeId, Phrase};
use kelapa::layout_json::ReadOptions;
use kelapa::screens::Ui;
use kelapa::widgets::{EventKind, List};
use kelapa::{Affine2, Assets, Color, DrawList, InputEvent, Vec2, source::MemoryFiles};

#[derive(Arbitrary, Debug)]
enum Step {
    Player(Gesture),
    Call(u8, Call),
    Items { count: u32, first_key: u8 },
    Update(f32),
    Resize([f32; 2]),
    Mirror(bool),
    KeepTree,
    PutTreeBack,
}

/// What the game does to one node.
#[derive(Arbitrary, Debug)]
enum Call {
    Text(Vec<u8>),
    Value(f32),
    Selected(usize),
    Options(u8),
    Visible(bool),
    Disabled(bool),
    Revealed(Option<usize>),
    Focus,
    ScrollTo([f32; 2], f32),
    ScrollIntoView,
    Page(usize),
    Remove,
    Duplicate,
    MoveTo(u8),
}

fn obey(ui: &mut Ui, id: NodeId, call: Call, known: &[NodeId]) {
    match call {
        Call::Text(letters) => ui.set_text(id, &text_of(&letters)),
        Call::Value(value) => ui.set_value(id, value),
        Call::Selected(place) => ui.set_selected(id, place),
        Call::Options(count) => {
            ui.set_options(id, &vec![Phrase::default(); usize::from(count % 8)]);
        }
        Call::Visible(is_visible) => ui.set_visible(id, is_visible),
        Call::Disabled(is_disabled) => ui.set_disabled(id, is_disabled),
        Call::Revealed(characters) => ui.set_revealed(id, characters),
        Call::Focus => ui.set_focus(Some(id)),
        Call::ScrollTo(offset, seconds) => ui.scroll_to(id, offset.into(), seconds),
        Call::ScrollIntoView => ui.scroll_into_view(id),
        Call::Page(page) => ui.turn_to_page(id, page),
        Call::Remove => _ = ui.tree.remove(id),
        Call::Duplicate if ui.tree.node_count() < 200 => _ = ui.tree.duplicate(id, ui.tree.root()),
        Call::Duplicate => {}
        Call::MoveTo(parent) => _ = ui.tree.move_to(id, pick(known, parent), 0),
    }
}

/// How many more presses have begun than ended, since the last call.
fn new_presses(ui: &mut Ui) -> i32 {
    let changes = ui.events().map(|event| match event.kind {
        EventKind::Pressed => 1,
        EventKind::Clicked | EventKind::Cancelled | EventKind::Dropped { .. } => -1,
        _ => 0,
    });
    changes.sum()
}

libfuzzer_sys::fuzz_target!(|steps: Vec<Step>| {
    let assets = &mut Assets::new(MemoryFiles::from([("controls.json", CONTROLS)]));
    let tree = assets.load_layout("controls.json", &ReadOptions::default());
    let mut ui = Ui::new(tree.unwrap());
    ui.settings.keys_navigate = true;
    let row = ui.tree.find("row").unwrap();
    let mut list = List::new(&mut ui, row).unwrap();
    // Some of these will have been removed when they are used.
    let known: Vec<_> = ui.tree.descendants(ui.tree.root()).collect();
    let mut kept = ui.tree.clone();
    let mut items = 0..100;
    let mut presses = 0;

    for step in steps.into_iter().take(100) {
        match step {
            Step::Player(gesture) => {
                for event in gesture.events() {
                    ui.input(event, assets);
                }
            }
            Step::Call(node, call) => obey(&mut ui, pick(&known, node), call, &known),
            Step::Items { count, first_key } => {
                let first = usize::from(first_key);
                items = first..first + count as usize;
            }
            Step::Update(dt) => ui.update(dt, assets),
            Step::Resize(size) => ui.tree.set_screen(Vec2::from(size)),
            Step::Mirror(is_mirrored) => ui.tree.set_right_to_left(is_mirrored),
            Step::KeepTree => kept = ui.tree.clone(),
            Step::PutTreeBack => ui.tree = kept.clone(),
        }
        let key = |item| items.start + item;
        _ = list.show(&mut ui, assets, items.len(), key, |_, _, _| {});
        ui.draw(
            assets,
            Affine2::IDENTITY,
            Color::WHITE,
            &mut DrawList::new(),
        );
        presses += new_presses(&mut ui);
        assert!(presses >= 0);
    }
    ui.input(InputEvent::FocusLost, assets);
    assert_eq!(presses + new_presses(&mut ui), 0);
});
