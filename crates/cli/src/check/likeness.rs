//! Whether a file that no reader recognises is a broken one of ours, or somebody else's.

use crate::document::is_lfs_pointer;
use crate::paths::{PICTURE_EXTENSIONS, has_extension};
use kelapa::source::{Nearest, json, path, xml};
use serde_json::{Map, Value};
use std::path::Path;

/// Extensions that only files of ours have.
const OURS: [&str; 12] = [
    "aseprite",
    "atlas",
    "csb",
    "csd",
    "exportjson",
    "fnt",
    "ldtk",
    "script",
    "tj",
    "tmj",
    "tmx",
    "tsj",
];
/// Extensions that other programs use too: TypeScript has `tsx`, and Adobe `ase`.
const SHARED: [&str; 10] = [
    "ase", "csv", "json", "plist", "tsv", "tsx", "tx", "txt", "world", "xml",
];
pub(super) const FONT_EXTENSIONS: [&str; 3] = ["otf", "ttc", "ttf"];
const LAYOUT_KEYS: [&str; 6] = ["design", "root", "sheets", "styles", "use", "version"];

/// Whether a file in a folder is opened. What it is is still told by its content.
pub(super) fn is_worth_opening(path: &Path) -> bool {
    let lists: [&[&str]; 4] = [&OURS, &SHARED, &PICTURE_EXTENSIONS, &FONT_EXTENSIONS];
    // These allow trailing commas, and would count as damaged JSON.
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    let is_typescript_setting = name.starts_with("tsconfig") || name.starts_with("jsconfig");
    lists.iter().any(|list| has_extension(path, list)) && !is_typescript_setting
}

/// Whether a fault in a file with this name and start is none of our business.
pub(super) fn is_other_text(file: &str, bytes: &[u8]) -> bool {
    let text = String::from_utf8_lossy(bytes);
    let is_typescript = has_extension(file, &["tsx"])
        && !["<?xml", "<tileset"].iter().any(|mark| text.contains(mark));
    // Notes and licences are called `.txt`.
    let is_note = has_extension(file, &["txt"]) && !is_named_like_table(file);
    is_note || (is_typescript && !text.trim().is_empty() && !is_lfs_pointer(&text))
}

fn is_named_like_table(file: &str) -> bool {
    path::without_extension(path::file_name(file)).eq_ignore_ascii_case("screens")
}

/// Whether a file of no known kind should have been of one. `text` is empty if it is binary.
pub(super) fn should_be_ours(file: &str, text: &str) -> bool {
    let start = text.trim_start();
    let is_not_json = has_extension(file, &["json"]) && parse(text).is_none();
    let is_not_xml = has_extension(file, &["plist", "xml"]) && !start.starts_with('<');
    let is_table = is_named_like_table(file) && has_extension(file, &["csv", "json", "tsv", "txt"]);
    let is_tiled = has_extension(file, &["tsx"])
        || (has_extension(file, &["world"]) && start.starts_with('{'));
    let is_hollow = start.is_empty() || is_lfs_pointer(start);
    has_extension(file, &OURS) || is_hollow || is_not_json || is_not_xml || is_table || is_tiled
}

fn parse(text: &str) -> Option<Value> {
    json::parse("", &json::without_comments(text)).ok()
}

/// What a file that is not a document turns out to be.
pub(super) enum Likeness {
    Tileset,
    Template,
    World,
    Recording,
    /// It is one of ours but for this fault.
    Misspelt(String),
}

impl Likeness {
    pub(super) fn of(file: &str, text: &str) -> Option<Self> {
        match xml::root_name(text) {
            Some("tileset") => Some(Self::Tileset),
            Some("template") if text.contains("<object") => Some(Self::Template),
            Some("plist") if text.contains(">textureFileName<") && text.contains(">metadata<") => {
                Some(Self::lacking("a sprite sheet", "frames", []))
            }
            Some("font") if text.contains("<char ") => {
                Some(Self::lacking("a bitmap font", "common", []))
            }
            _ => Self::of_json(file, parse(text)?.as_object()?),
        }
    }

    fn of_json(file: &str, top: &Map<String, Value>) -> Option<Self> {
        let has = |key: &str| top.contains_key(key);
        let kind = top.get("type").and_then(Value::as_str).unwrap_or_default();
        let has_near = |wanted: &str, fits: fn(&Value) -> bool| {
            let keys = top
                .iter()
                .filter(|(_, value)| fits(value))
                .map(|(key, _)| key);
            !Nearest::new(wanted, keys).names().is_empty()
        };
        let has_only_layout_keys = top
            .keys()
            .filter(|key| !LAYOUT_KEYS.contains(&key.as_str()))
            .count()
            <= 1;
        let has_nodes = top
            .get("root")
            .is_some_and(|root| root["children"].is_array() || (root.is_object() && has("design")));
        let lacking = |what, key| Some(Self::lacking(what, key, top.keys()));

        if has("kelapa_recording") {
            return Some(Self::Recording);
        }
        if has("tilewidth") && (kind == "tileset" || has("tilecount")) {
            return Some(Self::Tileset);
        }
        if kind == "template" && has("object") {
            return Some(Self::Template);
        }
        let is_called_world = kind == "world" || has_extension(file, &["world"]);
        if is_called_world && (has("maps") || has("patterns")) {
            return Some(Self::World);
        }
        let has_misspelt_mark =
            has_near("kelapa_layout", Value::is_number) || (has("kelapa") && has("root"));
        if has_misspelt_mark || (has_nodes && has_only_layout_keys) {
            return lacking("a layout", "kelapa_layout");
        }
        if has("tilesets") && (has("tiledversion") || has("orientation")) {
            let key = if has("layers") { "tilewidth" } else { "layers" };
            return lacking("a Tiled map", key);
        }
        let names_page = |meta: &Value| meta["image"].is_string() && meta["size"].is_object();
        let are_frames = |frames: &Value| first_of(frames)["frame"].is_object();
        if top.get("meta").is_some_and(names_page) || has_near("frames", are_frames) {
            return lacking("a sprite sheet", "frames");
        }
        let are_screens =
            |screens: &Value| screens[0]["name"].is_string() && screens[0]["file"].is_string();
        if has_near("screens", are_screens) {
            let message =
                "this looks like a screen table, which has only the keys `version` and `screens`";
            return Some(Self::Misspelt(message.into()));
        }
        None
    }

    fn lacking<'a>(what: &str, key: &str, keys: impl IntoIterator<Item = &'a String>) -> Self {
        let nearest = Nearest::new(key, keys);
        let hint = nearest
            .names()
            .first()
            .map(|found| format!("; is `{found}` misspelt?"))
            .unwrap_or_default();
        Self::Misspelt(format!(
            "this looks like {what}, but it has no `{key}`{hint}"
        ))
    }
}

/// The first item of a list or an object.
fn first_of(items: &Value) -> &Value {
    items
        .as_object()
        .and_then(|items| items.values().next())
        .unwrap_or(&items[0])
}
