//! Holds each string table against the texts that layouts and scripts show.

use super::tally::Tally;
use kelapa::Assets;
use kelapa::assets::Strings;
use kelapa::layout::{Content, Font, Text, Tree};
use kelapa::source::template::{self, LANGUAGE_KEY};
use kelapa::source::{Diagnostic, Files, Warnings, path};
use kelapa::text::{Format, TextLayout};
use std::collections::{BTreeMap, BTreeSet};

/// Characters that a warning lists.
const MOST_CHARACTERS: usize = 200;

/// How a key is used.
#[derive(Default)]
struct Use {
    /// Whether something shows it that has no text of its own to fall back on.
    has_no_text: bool,
    /// The fonts of the nodes that show it.
    fonts: Vec<Font>,
}

#[derive(Default)]
pub(super) struct Languages {
    tables: BTreeMap<String, Strings>,
    keys: BTreeMap<String, Use>,
}

impl Languages {
    /// Whether a file that no other reader knows is a string table, by its name or its key.
    pub(super) fn is_table(file: &str, text: &str) -> bool {
        let is_object =
            file.to_ascii_lowercase().ends_with(".json") && text.trim_start().starts_with('{');
        let is_named = Strings::language_in_name(file).is_some() && has_only_texts(file, text);
        is_object && (is_named || text.contains(&format!("\"{LANGUAGE_KEY}\"")))
    }

    pub(super) fn add_table(
        &mut self,
        file: &str,
        files: &mut dyn Files,
    ) -> Result<(), Diagnostic> {
        self.tables.insert(file.into(), Strings::load(file, files)?);
        Ok(())
    }

    pub(super) fn add_layout(&mut self, tree: &Tree) {
        for node in tree.descendants(tree.root()).filter_map(|id| tree.node(id)) {
            if let Some(text) = node.content.text() {
                self.add_text(text);
            }
            if let Content::Choice(choice) = &node.content {
                for option in &choice.options {
                    self.add_text(&option.set_like(&choice.text));
                }
            }
            let extras = node.extras();
            for phrase in extras.tooltip.iter().chain(&extras.menu) {
                self.add_text(&phrase.set_like(&Text::default()));
            }
        }
    }

    fn add_text(&mut self, text: &Text) {
        let Some(key) = &text.key else { return };
        let uses = self.keys.entry(key.clone()).or_default();
        uses.has_no_text |= text.string.is_empty() && !reads_as_text(key);
        if !uses.fonts.contains(&text.font) {
            uses.fonts.push(text.font.clone());
        }
    }

    pub(super) fn add_script_text(&mut self, text: &str) {
        self.keys.entry(text.into()).or_default();
    }

    /// Reports what each table lacks, once all files have been read.
    pub(super) fn check(&self, assets: &mut Assets, tally: &mut Tally) {
        for (file, table) in &self.tables {
            let mut warnings = Warnings::default();
            for key in self.lacking_keys(file, table) {
                warnings
                    .add(|| Diagnostic::new(file, format_args!("the key `{key}` is not there")));
            }
            for (key, text) in table.texts() {
                if let Some(fault) = placeholder_fault(key, text) {
                    warnings.add(|| {
                        Diagnostic::new(file, format_args!("in the text of `{key}`: {fault}"))
                    });
                }
            }
            for (font, characters) in self.lacking_characters(table, assets) {
                let listed: String = characters.iter().take(MOST_CHARACTERS).collect();
                let message =
                    format_args!("{font} {} of its characters: {listed}", characters.len());
                warnings.add(|| Diagnostic::new(file, message));
            }
            tally.warn_all(&warnings, file);
        }
    }

    /// The keys that are shown, or that another language in its folder has. English is what the
    /// files themselves are taken to be written in, so it needs only the keys that have no text.
    fn lacking_keys(&self, file: &str, table: &Strings) -> BTreeSet<&str> {
        let language = table.get(LANGUAGE_KEY).or(Strings::language_in_name(file));
        let is_english = language.is_some_and(|tag| tag.starts_with("en"));
        let shown = self
            .keys
            .iter()
            .filter(|(_, uses)| uses.has_no_text || !is_english);
        let beside = self
            .tables
            .iter()
            .filter(|(other, _)| path::folder(other) == path::folder(file));
        let elsewhere = beside.flat_map(|(_, other)| other.texts().keys());
        let elsewhere = elsewhere.filter(|key| !is_english || !self.keys.contains_key(*key));
        let wanted = shown
            .map(|(key, _)| key)
            .chain(elsewhere)
            .map(String::as_str);
        wanted
            .filter(|&key| key != LANGUAGE_KEY && table.get(key).is_none())
            .collect()
    }

    /// By the words that name the font. A font that the game ships is judged alone, and the default
    /// font together with the installed ones.
    fn lacking_characters(
        &self,
        table: &Strings,
        assets: &mut Assets,
    ) -> BTreeMap<String, BTreeSet<char>> {
        let mut lacking: BTreeMap<_, BTreeSet<_>> = BTreeMap::new();
        let mut layout = TextLayout::default();
        for (key, text) in table.texts().iter().filter(|(key, _)| *key != LANGUAGE_KEY) {
            let shown = shown_part(text);
            let fonts = self.keys.get(key).map(|uses| &uses.fonts[..]);
            for font in fonts
                .filter(|fonts| !fonts.is_empty())
                .unwrap_or(&[Font::Default])
            {
                let (loaded, name) = match font {
                    Font::File(path) => (assets.truetype_font(path).ok(), Some(path)),
                    Font::Bitmap(path) => (assets.bitmap_font(path).ok(), Some(path)),
                    Font::Default | Font::System(_) => (Some(assets.default_font), None),
                    Font::CharMap(_) => (None, None),
                };
                let Some(id) = loaded else { continue };
                assets.layout_text(&shown, &Format::new(id, 1.0), &mut layout);
                let borrowed = layout
                    .glyphs()
                    .iter()
                    .filter(|glyph| name.is_some() && glyph.font != id);
                let borrowed = borrowed.filter_map(|glyph| shown[glyph.byte..].chars().next());
                let mut absent = layout.missing().iter().copied().chain(borrowed).peekable();
                if absent.peek().is_some() {
                    let description = name.map_or("the installed fonts lack".into(), |path| {
                        format!("the font `{}` lacks", path::file_name(path))
                    });
                    lacking.entry(description).or_default().extend(absent);
                }
            }
        }
        lacking
    }
}

fn has_only_texts(file: &str, text: &str) -> bool {
    kelapa::source::json::parse::<BTreeMap<String, String>>(file, text).is_ok()
}

/// A key such as `Paused` is shown as it is, while `menu.pause` is only a name.
fn reads_as_text(key: &str) -> bool {
    key.contains(' ') || key.starts_with(char::is_uppercase)
}

/// A translation may leave a value out, but cannot use one that a key with placeholders lacks.
fn placeholder_fault(key: &str, text: &str) -> Option<String> {
    let offered = template::names(key).unwrap_or_default();
    match template::names(text) {
        Err(fault) if !offered.is_empty() || text.contains("plural,") => Some(fault.to_string()),
        Ok(used) if !offered.is_empty() => {
            let unknown = used.difference(&offered).next()?;
            Some(format!("the key has no placeholder `{unknown}`"))
        }
        _ => None,
    }
}

/// The text without its braces and tags, which a font need not have.
fn shown_part(text: &str) -> String {
    let mut words = String::new();
    let filled = template::fill(
        text,
        "en",
        |_| Some("0"),
        |part| {
            if let template::Part::Words(part) = part {
                words += part;
            }
        },
    );
    // Other plural forms than the one for 0 are looked at through their letters.
    let others = text.chars().filter(|letter| !letter.is_ascii());
    let words = if filled.is_ok() { words } else { text.into() };
    let plain = kelapa::text::RichText::from_markup(&words).map(|rich| rich.text().into());
    plain.unwrap_or(words).chars().chain(others).collect()
}
