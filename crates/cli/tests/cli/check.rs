//! `check` passes no broken file of ours, and minds no file of others.

use crate::commands::{FONT, MAP, SHEET};
use crate::support::Folder;
use kelapa::Color;

const POINTER: &str = "version https://git-lfs.github.com/spec/v1\noid sha256:4d7a\nsize 12345\n";
const TILESET: &str =
    r#"<tileset tilewidth="8" tileheight="6"><image source="gone.png"/></tileset>"#;

fn folder_with(files: &[(&str, &str)]) -> Folder {
    let folder = Folder::new();
    folder.png("res/coin.png", [8, 6], Color::WHITE);
    files
        .iter()
        .for_each(|(name, text)| _ = folder.write(&format!("res/{name}"), text));
    folder
}

#[track_caller]
fn reports(files: &[(&str, &str)], checked: &str, fault: &str) {
    let run = folder_with(files).run(&["check", "--strict", checked]);
    assert!(
        run.status == 1 && run.err.matches(fault).count() == 1,
        "{files:?}: {}",
        run.err
    );
}

#[test]
fn a_file_that_looks_like_ours_has_to_be_readable() {
    for name in [
        "a.json", "a.tmx", "a.tsx", "a.csd", "a.plist", "a.fnt", "a.atlas", "a.csv", "a.script",
        "a.world",
    ] {
        reports(&[(name, "")], "res", &format!("{name}: the file is empty"));
        reports(
            &[(name, POINTER)],
            "res",
            &format!("{name}: found a Git LFS pointer"),
        );
    }
    for (name, text, fault) in [
        (
            "a.json",
            r#"{"kelapa_layuot": 1, "root": {}}"#,
            "is `kelapa_layuot` misspelt?",
        ),
        (
            "a.json",
            r#"{"root": {"children": []}}"#,
            "no `kelapa_layout`",
        ),
        ("a.json", &SHEET.replace("frames", "frmaes"), "no `frames`"),
        (
            "a.json",
            r#"{"screen": [{"name": "a", "file": "a.json"}]}"#,
            "looks like a screen table",
        ),
        (
            "a.json",
            r#"{"kelapa_recording": 1, "steps": "many"}"#,
            "a.json:1:",
        ),
        ("a.json", "Not found", "a.json: found text"),
        ("a.tmx", "<html/>", "root is `html`"),
        ("a.csv", "nmae,file,layer\nhud,a.json,1", "a `name` column"),
        ("screens.csv", "title,path", "screens.csv: found text"),
        ("a.tsx", TILESET, "gone.png: no such file"),
        (
            "a.tx",
            r#"<template><tileset firstgid="1" source="gone.tsx"/><object gid="1"/></template>"#,
            "gone.tsx",
        ),
        ("unused.png", POINTER, "unused.png: "),
        ("unused.ttf", "", "unused.ttf: "),
    ] {
        reports(&[(name, text)], "res", fault);
    }
}

#[test]
fn frames_and_glyphs_are_held_against_the_real_page() {
    let sheet = SHEET.replace(r#""x": 0"#, r#""x": 5"#);
    let layout = r#"{"kelapa_layout": 1, "root": {"picture": "s.json#a"}}"#;
    for checked in ["res", "res/ui.json"] {
        reports(
            &[("s.json", &sheet), ("ui.json", layout)],
            checked,
            "`a` sticks out of `coin.png`, which is 8 x 6",
        );
    }
    reports(
        &[("a.fnt", &FONT.replace("width=3", "width=9"))],
        "res",
        "'A' sticks out",
    );
}

#[test]
fn references_are_followed() {
    let table = ("t.csv", "name,file\nhud,ui.data");
    let picture = r#"{"kelapa_layout": 1, "root": {"picture": "bad.png"}}"#;
    let include = r#"{"kelapa_layout": 1, "root": {"children": [{"include": "part.json"}]}}"#;
    for checked in ["res", "res/t.csv"] {
        reports(
            &[table, ("ui.data", "{}")],
            checked,
            "ui.data: found JSON of another kind",
        );
        reports(
            &[table, ("ui.data", SHEET)],
            checked,
            "t.csv:2:1: the layout of `hud` is a file of another kind",
        );
        reports(
            &[
                table,
                ("ui.data", include),
                ("part.json", picture),
                ("bad.png", "x"),
            ],
            checked,
            "bad.png: cannot decode",
        );
    }
    let world = (
        "w.world",
        r#"{"maps": [{"fileName": "m.tmx"}], "type": "world"}"#,
    );
    reports(&[world], "res/w.world", "one of its maps is not there");
    reports(
        &[world, ("m.tmx", &MAP.replace("coin", "gone"))],
        "res/w.world",
        "gone.png: no such file",
    );
}

#[test]
fn the_files_of_other_programs_pass() {
    let folder = folder_with(&[
        (
            "package.json",
            r#"{"name": "game", "version": "1.0.0", "map_layout": "wide"}"#,
        ),
        ("tsconfig.json", "{\"a\": [1,],}"),
        ("notes.json", "// A comment\n[1]"),
        (
            "zh.json",
            r#"{"frames": "帧", "root": "根", "layout": "布局"}"#,
        ),
        ("prices.csv", "name,price\nsword,5"),
        ("App.tsx", "export const App = () => <p>Hi</p>;"),
        ("pom.xml", "<project/>"),
        (
            "fire.plist",
            "<plist><dict><key>textureFileName</key><string>a.png</string></dict></plist>",
        ),
        ("empty.txt", ""),
        ("node_modules/a/b.json", ""),
        ("good.tsx", &TILESET.replace("gone", "coin")),
    ]);
    assert_eq!(
        folder.ok(&["check", "--strict", "res"]),
        "files: 2, errors: 0, warnings: 0\n"
    );
}

const GREETING: &str = r#"{"kelapa_layout": 1, "design": [99, 99], "root": {"children": [
    {"text_key": "menu.play"}, {"text_key": "Quit", "font": "digits.fnt"}]}}"#;
const DIGITS: &str = "info size=8\ncommon lineHeight=8 base=6 pages=1\npage id=0 file=\"coin.png\"\n\
    char id=49 x=0 y=0 width=4 height=4 xoffset=0 yoffset=0 xadvance=4 page=0\n";

#[test]
fn a_string_table_is_held_against_the_keys_and_fonts_that_show_it() {
    let with_table = |name: &'static str, table: &'static str| {
        [
            ("menu.json", GREETING),
            ("digits.fnt", DIGITS),
            ("talk.script", "@set n = 1\nYou have {n}.\n"),
            (name, table),
        ]
    };
    let whole =
        r#"{"menu.play": "Los", "Quit": "[b]1[/b]", "You have {n}.": "{n, plural, other {#}}"}"#;
    folder_with(&with_table("de.json", whole)).ok(&["check", "--strict", "res"]);
    let english = r#"{"menu.play": "Play"}"#;
    folder_with(&with_table("en.json", english)).ok(&["check", "--strict", "res"]);

    for (name, table, fault) in [
        (
            "en.json",
            r#"{"Quit": "1"}"#,
            "the key `menu.play` is not there",
        ),
        ("de.json", english, "the key `You have {n}.` is not there"),
        (
            "de.json",
            r#"{"Quit": "1 Tür"}"#,
            "`digits.fnt` lacks 3 of its characters: Trü",
        ),
        (
            "de.json",
            r#"{"menu.play": "\udbff\udffd"}"#,
            "the installed fonts lack 1 of",
        ),
        (
            "de.json",
            r#"{"You have {n}.": "{m}"}"#,
            "the key has no placeholder `m`",
        ),
        (
            "de.json",
            r#"{"a": "{n, plural, one {a}}"}"#,
            "expected plural forms",
        ),
        (
            "german.json",
            r#"{"@language": "de", "a": 1}"#,
            "german.json:1:",
        ),
    ] {
        reports(&with_table(name, table), "res", fault);
    }
    let phrases = r#"{"kelapa_layout": 2, "design": [99, 99], "root": {"children": [
        {"type": "tabs", "options": [{"key": "a"}], "tooltip": {"key": "b"}, "menu": [{"key": "c"}]}]}}"#;
    for key in ["a", "b", "c"] {
        let files = [("menu.json", phrases), ("de.json", english)];
        reports(&files, "res", &format!("the key `{key}` is not there"));
    }
    let beside = [("de.json", r#"{"a": "b"}"#), ("fr.json", r#"{"c": "d"}"#)];
    reports(&beside, "res", "fr.json: the key `a` is not there");
}
