//! What a node's text says: looked up, filled with its values, and read as markup.

use super::Host;
use alloc::string::{String, ToString};
use kelapa_assets::Strings;
use kelapa_core::Picture;
use kelapa_layout::{Font, PictureRef, Sheets, Text};
use kelapa_source::template::{self, Part};
use kelapa_source::{Diagnostic, Files, path};
use kelapa_text::RichText;
use kelapa_widgets::Host as _;

/// The table's text for the key, or else the node's own text, or else the key; and its language.
pub(super) fn written<'a>(text: &'a Text, strings: &'a Strings) -> (&'a str, &'a str) {
    let key = text.key.as_deref();
    if let Some(translation) = key.and_then(|key| strings.get(key)) {
        return (translation, strings.language());
    }
    let key = key.filter(|_| text.string.is_empty());
    (key.unwrap_or(&text.string), "en")
}

impl Host<'_> {
    /// The text with its values and styles. It is `None` if there are none to be had, or if they
    /// are written wrongly, which is a warning.
    pub(super) fn rich_text(&mut self, text: &Text, sheets: &Sheets) -> Option<RichText> {
        if !text.markup && text.values.is_empty() {
            return None;
        }
        let (written, language) = written(text, self.strings);
        let read = read(text, written, language).map_err(|fault| Diagnostic::new(written, fault));
        let mut rich = self.or_nothing(read)?;
        rich.find_fonts(|name| self.font(&font_called(name), sheets));
        rich.find_pictures(|name| self.picture_called(name, sheets));
        Some(rich)
    }

    /// A name is `sheet#frame`, a file, or a frame of the layout's sheets.
    fn picture_called(&mut self, name: &str, sheets: &Sheets) -> Option<Picture> {
        let frame = |name: &str, sheet: Option<&str>| PictureRef::Frame {
            name: name.into(),
            sheet: sheet.map(String::from),
        };
        let picture = match path::split_frame(name) {
            Some((sheet, name)) => frame(name, Some(sheet)),
            None if name.contains('.') && self.loading.exists(name) => {
                PictureRef::File(name.into())
            }
            None => frame(name, None),
        };
        self.picture(&picture, sheets)
    }
}

/// Only the writer's words are read as markup, and never a value.
fn read(text: &Text, written: &str, language: &str) -> Result<RichText, String> {
    let mut rich = RichText::default();
    let mut markup_fault = None;
    let mut push = |part: Part<'_>| match part {
        Part::Words(words) if text.markup => {
            markup_fault = markup_fault.take().or(rich.push_markup(words).err());
        }
        Part::Words(plain) | Part::Value(plain) => rich.push_text(plain),
    };
    if text.values.is_empty() {
        push(Part::Words(written));
    } else {
        let value_of = |name: &str| text.values.get(name);
        template::fill(written, language, value_of, push).map_err(|fault| fault.to_string())?;
    }
    markup_fault.map_or(Ok(rich), |fault| Err(fault.to_string()))
}

/// A name is a font's file, or else a family.
fn font_called(name: &str) -> Font {
    let extension = name[path::without_extension(name).len()..].to_ascii_lowercase();
    match &*extension {
        ".fnt" => Font::Bitmap(name.into()),
        ".otf" | ".ttc" | ".ttf" => Font::File(name.into()),
        _ => Font::System(name.into()),
    }
}
