use crate::rig::*;
use kelapa_core::*;
use kelapa_layout::{NodeId, TextField};

fn focused(field: TextField) -> (Rig, NodeId) {
    let mut rig = Rig::new();
    let id = rig.add(rig.root, "field", field, [0.0, 0.0, 60.0, 10.0]);
    rig.click(59.0, 5.0);
    (rig, id)
}

fn type_in(rig: &mut Rig, text: &str) {
    text.chars()
        .for_each(|letter| _ = rig.input(InputEvent::Text(letter)));
}

fn chord(rig: &mut Rig, key: Key, shift: bool, command: bool) {
    let modifiers = Modifiers {
        shift,
        command,
        alt: false,
    };
    rig.input(InputEvent::key_with(key, KeyState::Down, modifiers));
}

fn text(rig: &Rig, id: NodeId) -> &str {
    &rig.ui.tree.node(id).unwrap().content.text().unwrap().string
}

#[test]
fn keys_move_select_and_delete_whole_characters() {
    let (mut rig, id) = focused(TextField::default());
    type_in(&mut rig, "añ好 de");
    [Key::Home, Key::Right, Key::Delete, Key::End, Key::Backspace]
        .into_iter()
        .for_each(|key| _ = rig.key(key));
    assert_eq!(text(&rig, id), "a好 d");
    chord(&mut rig, Key::Left, false, true);
    chord(&mut rig, Key::Left, true, false);
    chord(&mut rig, Key::Left, true, false);
    type_in(&mut rig, "-");
    rig.story();
    assert!(
        rig.key(Key::Enter)
            && rig.key(Key::Char('w'))
            && rig.key(Key::Escape)
            && !rig.key(Key::Char('w'))
    );
    assert_eq!(
        (text(&rig, id).to_owned(), rig.story()),
        ("a-d".into(), "field Submitted, field Focused(false)".into())
    );
}

#[test]
fn the_pointer_selects_and_a_paste_keeps_to_one_line_and_the_limit() {
    let (mut rig, id) = focused(TextField {
        text: "abcd".into(),
        max_length: Some(6),
        ..TextField::default()
    });
    rig.pull([11.0, 5.0], [29.0, 5.0], 0.1);
    chord(&mut rig, Key::Char('x'), false, true);
    assert_eq!((text(&rig, id), rig.host.clipboard.as_str()), ("ad", "bc"));
    rig.host.clipboard = "1\r\n2345".into();
    chord(&mut rig, Key::Char('v'), false, true);
    type_in(&mut rig, "!");
    assert_eq!(text(&rig, id), "a1 23d");
}

#[test]
fn a_password_is_masked_and_never_copied() {
    let (mut rig, id) = focused(TextField {
        text: "ab".into(),
        mask: Some('•'),
        ..TextField::default()
    });
    rig.click(11.0, 5.0);
    type_in(&mut rig, "x");
    chord(&mut rig, Key::Char('a'), false, true);
    chord(&mut rig, Key::Char('c'), false, true);
    assert_eq!((text(&rig, id), rig.host.clipboard.as_str()), ("axb", ""));
}

#[test]
fn a_long_text_scrolls_to_its_blinking_caret() {
    let (mut rig, _) = focused(TextField::default());
    type_in(&mut rig, "0123456789");
    let boxes = rig.boxes();
    assert_eq!(
        (boxes[0].min.x, boxes[10]),
        (-40.0, Rect::new(60.0, 0.0, 1.0, 10.0))
    );
    assert!(matches!(rig.draw().commands()[0], Command::PushClip(_)));
    rig.wait(0.6);
    assert_eq!(rig.boxes().len(), 10);
}

#[test]
fn all_editing_counts_graphemes() {
    let flag = "\u{1F1EE}\u{1F1E9}";
    let hangul = "\u{1112}\u{1161}\u{11AB}";
    let family = "\u{1F468}\u{200D}\u{1F469}\u{200D}\u{1F467}";
    for grapheme in [flag, hangul, family, "e\u{301}"] {
        for mask in [None, Some('*')] {
            let (mut rig, id) = focused(TextField {
                max_length: Some(3),
                mask,
                ..TextField::default()
            });
            type_in(&mut rig, &format!("{grapheme}{grapheme}{grapheme}x"));
            assert_eq!(text(&rig, id), grapheme.repeat(3));
            if mask.is_some() {
                assert_eq!(rig.boxes().len(), 3 + 1, "three masks and the caret");
            }
            rig.key(Key::Backspace);
            assert_eq!(text(&rig, id), grapheme.repeat(2));
            rig.key(Key::Left);
            type_in(&mut rig, "-");
            rig.key(Key::Delete);
            assert_eq!(text(&rig, id), format!("{grapheme}-"));
        }
    }
}

#[test]
fn alt_gr_types_and_is_no_shortcut() {
    let (mut rig, id) = focused(TextField::default());
    type_in(&mut rig, "Paj");
    let alt_gr = Modifiers {
        shift: false,
        command: true,
        alt: true,
    };
    rig.input(InputEvent::key_with(Key::Char('a'), KeyState::Down, alt_gr));
    type_in(&mut rig, "ąk");
    assert_eq!(text(&rig, id), "Pająk");
}
