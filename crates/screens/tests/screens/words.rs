//! Values, plural forms and markup in a node's text.

use crate::rig::*;
use kelapa_assets::Strings;
use kelapa_core::Vec2;
use kelapa_layout::{Sheets, Text};
use kelapa_screens::*;
use kelapa_widgets::TextBlock;
use kelapa_widgets::{Host as _, TextRequest};

fn set(world: &mut World, text: &Text) -> SetText {
    let sheets = Sheets::default();
    let request = TextRequest::new(text, &sheets);
    let mut block = SetText::default();
    world.host().set_text(&mut block, request);
    block
}

fn reads(world: &mut World, text: &Text, expected: &str) -> bool {
    set(world, text).layout() == set(world, &expected.into()).layout()
}

#[test]
fn a_count_takes_the_form_of_the_tables_language() {
    let (_, mut world) = start();
    let mut text = Text::from("{n, plural, one {# coin} other {# coins}}");
    text.key = Some("coins".into());
    text.values.insert("n".into(), "21".into());
    assert!(reads(&mut world, &text, "21 coins"));

    let table = r#"{"coins": "{n, plural, one {# монета} few {# монеты} other {# монет}}"}"#;
    let files = &mut world.stage.files.files;
    files.insert("ru.json", table.as_bytes());
    files.insert("russian.json", table.as_bytes());
    let error = Strings::load("russian.json", files).unwrap_err();
    assert!(error.message().contains("@language"), "{error}");
    world.stage.strings = Strings::load("ru.json", files).unwrap();
    assert!(reads(&mut world, &text, "21 монета"));
}

#[test]
fn a_value_is_never_markup_and_braces_stay_if_there_are_no_values() {
    let (_, mut world) = start();
    let mut text = Text::from("[color=#f00]{name}");
    text.markup = true;
    assert!(reads(&mut world, &text, "{name}"));
    text.values.insert("name".into(), "[b]{name}".into());
    assert_eq!(set(&mut world, &text).layout().character_count(), 9);
    assert!(world.stage.warnings.is_empty());

    text.string = "{nmae}".into();
    assert!(reads(&mut world, &text, "{nmae}"));
    assert!(world.stage.warnings.kept()[0].message().contains("`nmae`"));
}

#[test]
fn markup_loads_its_pictures_and_knows_its_links() {
    let (_, mut world) = start();
    let mut text = Text::from("[link=shop][img=a.png]");
    text.markup = true;
    let block = set(&mut world, &text);
    assert_eq!(block.layout().size().x, 3.0 * text.size);
    assert_eq!(block.link_at(Vec2::new(50.0, 10.0)), Some("shop"));
    assert_eq!(block.link_at(Vec2::new(70.0, 10.0)), None);
}
