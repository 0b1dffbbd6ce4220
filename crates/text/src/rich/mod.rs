//! Text whose parts have styles of their own, and the markup that writers type for it.

mod style;
mod tags;

pub use style::{Emphasis, TextStyle};
pub use tags::MarkupError;

use crate::{FontId, Span};
use alloc::{collections::BTreeMap, string::String, vec::Vec};
use core::ops::Range;
use kelapa_core::Picture;
use kelapa_core::sync::Arc;
use tags::{LONGEST_TAG, OpenTags};

/// Stands in the text for a picture.
const OBJECT: char = '\u{fffc}';

/// A part of the text that has one style.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Run {
    pub(crate) range: Range<usize>,
    pub(crate) style: TextStyle,
    /// The name of the picture that this run is.
    pub(crate) picture: Option<Arc<str>>,
}

/// Plain text, and its styles beside it. Only [`push_markup`](Self::push_markup) reads tags.
///
/// ```
/// use kelapa_text::RichText;
///
/// let line = RichText::from_markup("Take the [color=#fc0][link=key]key[/link][/color].")?;
/// assert_eq!(line.text(), "Take the key.");
/// assert_eq!(line.spans()[0].range, 9..12);
/// assert_eq!(line.link_at(10), Some("key"));
/// # Ok::<(), kelapa_text::MarkupError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct RichText {
    text: String,
    spans: Vec<Span>,
    runs: Vec<Run>,
    open: OpenTags,
    fonts: BTreeMap<Arc<str>, Option<FontId>>,
    pictures: BTreeMap<Arc<str>, Option<Picture>>,
}

impl RichText {
    /// Reads markup, whose tags the [crate's page](crate) lists. A tag that is left open runs on.
    ///
    /// # Errors
    /// A bracket starts no tag, or ends one that is not open.
    pub fn from_markup(markup: &str) -> Result<Self, MarkupError> {
        let mut text = Self::default();
        text.push_markup(markup)?;
        Ok(text)
    }

    /// Appends markup.
    ///
    /// # Errors
    /// A bracket starts no tag, or ends one that is not open. What came before it has been
    /// appended.
    pub fn push_markup(&mut self, markup: &str) -> Result<(), MarkupError> {
        let mut rest = markup;
        while let Some((before, after)) = rest.split_once('[') {
            self.push_text(before);
            if let Some(after) = after.strip_prefix('[') {
                self.push_text("[");
                rest = after;
                continue;
            }
            let fault = |found: &str| MarkupError {
                offset: markup.len() - after.len() - 1,
                found: found.chars().take(24).collect(),
            };
            let (tag, following) = after.split_once(']').ok_or_else(|| fault(after))?;
            match tag.strip_prefix("img=") {
                _ if tag.len() > LONGEST_TAG => return Err(fault(tag)),
                Some(name) if !name.is_empty() => self.push_picture(name),
                _ => self.open.apply(tag).ok_or_else(|| fault(tag))?,
            }
            rest = following;
        }
        self.push_text(rest);
        Ok(())
    }

    /// Appends text as it is, in the style of the tags that are open.
    pub fn push_text(&mut self, text: &str) {
        self.push_styled(text, self.open.style());
    }

    /// Appends text as it is, in a style of its own.
    pub fn push_styled(&mut self, text: &str, style: TextStyle) {
        if text.is_empty() {
            return;
        }
        let range = self.text.len()..self.text.len() + text.len();
        self.text.push_str(text);
        match (style.color, self.spans.last_mut()) {
            (Some(color), Some(last)) if last.color == color && last.range.end == range.start => {
                last.range.end = range.end;
            }
            (Some(color), _) => self.spans.push(Span {
                range: range.clone(),
                color,
            }),
            (None, _) => {}
        }
        if let Some(name) = &style.font {
            self.fonts.entry(name.clone()).or_default();
        }
        match self.runs.last_mut() {
            Some(last) if last.style == style && last.picture.is_none() => {
                last.range.end = range.end;
            }
            _ => self.runs.push(Run {
                range,
                style,
                picture: None,
            }),
        }
    }

    /// Appends a picture, which is as tall as the text's size. It counts as one character.
    pub fn push_picture(&mut self, name: &str) {
        let name = Arc::<str>::from(name);
        let start = self.text.len();
        self.text.push(OBJECT);
        self.pictures.entry(name.clone()).or_default();
        self.runs.push(Run {
            range: start..self.text.len(),
            style: self.open.style(),
            picture: Some(name),
        });
    }

    /// Asks `find` once for each font that the text names. A name that it does not know is taken
    /// for a [family](crate::Fonts::family).
    pub fn find_fonts(&mut self, mut find: impl FnMut(&str) -> Option<FontId>) {
        for (name, font) in &mut self.fonts {
            *font = find(name);
        }
    }

    /// Asks `find` once for each picture that the text names. One that it does not know takes no
    /// room.
    pub fn find_pictures(&mut self, mut find: impl FnMut(&str) -> Option<Picture>) {
        for (name, picture) in &mut self.pictures {
            *picture = find(name);
        }
    }

    /// The text without its tags.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The coloured parts, for [`Ink::spans`](crate::Ink::spans).
    pub fn spans(&self) -> &[Span] {
        &self.spans
    }

    /// The link that a byte of the text is in. For a click, take the byte from
    /// [`TextLayout::byte_under`](crate::TextLayout::byte_under).
    pub fn link_at(&self, byte: usize) -> Option<&str> {
        let place = self.runs.partition_point(|run| run.range.end <= byte);
        self.runs.get(place)?.style.link.as_deref()
    }

    pub(crate) fn runs(&self) -> &[Run] {
        &self.runs
    }

    pub(crate) fn font(&self, name: &str) -> Option<FontId> {
        *self.fonts.get(name)?
    }

    pub(crate) fn picture(&self, name: &str) -> Option<&Picture> {
        self.pictures.get(name)?.as_ref()
    }
}
