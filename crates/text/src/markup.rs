//! Text with coloured spans, and the markup that writers type for it.

use crate::Span;
use alloc::{string::String, vec::Vec};
use core::fmt;
use kelapa_core::Color;

/// Plain text, and its colours beside it. Only [`push_markup`](Self::push_markup) reads tags.
///
/// ```
/// use kelapa_text::RichText;
///
/// let line = RichText::from_markup("Take the [color=#fc0]key[/color].")?;
/// assert_eq!(line.text(), "Take the key.");
/// assert_eq!(line.spans()[0].range, 9..12);
/// # Ok::<(), kelapa_text::MarkupError>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct RichText {
    text: String,
    spans: Vec<Span>,
    open: Vec<Color>,
}

impl RichText {
    /// Reads markup: `[color=#rrggbb]`, `[/color]`, and `[[` for a bracket. A colour left open runs
    /// on.
    ///
    /// # Errors
    /// A bracket starts no tag, or a `[/color]` has no colour to close.
    pub fn from_markup(markup: &str) -> Result<Self, MarkupError> {
        let mut text = Self::default();
        text.push_markup(markup)?;
        Ok(text)
    }

    /// Appends markup.
    ///
    /// # Errors
    /// A bracket starts no tag, or a `[/color]` has no colour to close. What came before it has
    /// been appended.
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
            if tag == "/color" {
                self.open.pop().ok_or_else(|| fault(tag))?;
            } else {
                let color = tag.strip_prefix("color=").and_then(Color::from_hex);
                self.open.push(color.ok_or_else(|| fault(tag))?);
            }
            rest = following;
        }
        self.push_text(rest);
        Ok(())
    }

    /// Appends text as it is, in the colour that is open.
    pub fn push_text(&mut self, text: &str) {
        let range = self.text.len()..self.text.len() + text.len();
        self.text.push_str(text);
        match (self.open.last(), self.spans.last_mut()) {
            (Some(&color), Some(last)) if last.color == color && last.range.end == range.start => {
                last.range.end = range.end
            }
            (Some(&color), _) if !range.is_empty() => self.spans.push(Span { range, color }),
            _ => {}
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
}

/// A bracket that starts no tag, or a `[/color]` with no colour open.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct MarkupError {
    /// The byte of the bracket.
    pub offset: usize,
    /// The start of what follows it.
    pub found: String,
}

impl fmt::Display for MarkupError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { offset, found } = self;
        write!(
            f,
            "found `[{found}` at byte {offset}; expected `[color=#rrggbb]`, its `[/color]`, or `[[` for a bracket"
        )
    }
}

impl core::error::Error for MarkupError {}
