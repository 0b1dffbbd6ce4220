//! Any typing, selecting and pasting in a text field. A field of one line takes no line break, and
//! undoing everything gives the first text back.
#![no_main]

mod interface;

use arbitrary::Arbitrary;
use interface::{Gesture, text_of};
use kelapa::layout_json::ReadOptions;
use kelapa::screens::Ui;
use kelapa::source::MemoryFiles;
use kelapa::{Affine2, Assets, Color, DrawList, InputEvent, Key, KeyState, Modifiers};

#[derive(Arbitrary, Debug)]
struct Input {
    is_multiline: bool,
    is_masked: bool,
    max_length: u8,
    width: u8,
    first_text: Vec<u8>,
    gestures: Vec<Gesture>,
}

const MOST_GESTURES: usize = 100;

libfuzzer_sys::fuzz_target!(|input: Input| {
    let layout = serde_json::json!({"kelapa_layout": 2, "root": {
        "type": if input.is_multiline { "text_area" } else { "text_field" },
        "size": [input.width, 100],
        "mask": input.is_masked.then_some("*"),
        "max_length": (input.max_length > 0).then_some(input.max_length),
    }});
    let assets = &mut Assets::new(MemoryFiles::from([("field.json", layout.to_string())]));
    let tree = assets.load_layout("field.json", &ReadOptions::default());
    let mut ui = Ui::new(tree.unwrap());
    let field = ui.tree.root();
    let first_text = text_of(&input.first_text).replace('\n', "");
    ui.set_text(field, &first_text);

    for gesture in input.gestures.into_iter().take(MOST_GESTURES) {
        ui.set_focus(Some(field));
        ui.update(0.1, assets);
        for event in gesture.events() {
            ui.input(event, assets);
        }
        ui.draw(
            assets,
            Affine2::IDENTITY,
            Color::WHITE,
            &mut DrawList::new(),
        );
        assert!(input.is_multiline || !ui.text(field).unwrap().contains('\n'));
        assert!(ui.caret().is_none_or(|caret| caret.min.is_finite()));
    }

    // A password has no undo.
    if input.is_masked {
        return;
    }
    ui.set_focus(Some(field));
    ui.update(0.1, assets);
    let command = Modifiers {
        command: true,
        ..Modifiers::NONE
    };
    let undo = InputEvent::key_with(Key::Char('z'), KeyState::Down, command);
    for event in InputEvent::composing("").chain([undo; MOST_GESTURES]) {
        ui.input(event, assets);
    }
    assert_eq!(ui.text(field), Some(&*first_text));
});
