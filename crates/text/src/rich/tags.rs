//! The tags of markup, and which of them are open.

use super::{Emphasis, TextStyle};
use alloc::{string::String, vec::Vec};
use core::fmt;
use kelapa_core::Color;
use kelapa_core::sync::Arc;

/// The most bytes between two brackets.
pub(super) const LONGEST_TAG: usize = 1024;
const LARGEST_SIZE: f32 = 10_000.0;

/// Each kind of tag nests by itself, so `[b][i][/b][/i]` is understood.
#[derive(Clone, Debug, Default, PartialEq)]
pub(super) struct OpenTags {
    colors: Vec<Color>,
    fonts: Vec<Arc<str>>,
    sizes: Vec<f32>,
    links: Vec<Arc<str>>,
    bold: usize,
    italic: usize,
    underline: usize,
    strikeout: usize,
}

impl OpenTags {
    /// Opens or closes a tag. It gives `None` for one that is unknown, wrong or not open.
    pub(super) fn apply(&mut self, tag: &str) -> Option<()> {
        if let Some(name) = tag.strip_prefix('/') {
            return self.close(name);
        }
        let Some((name, value)) = tag.split_once('=') else {
            *self.depth_of(tag)? += 1;
            return Some(());
        };
        let is_a_size = |size: &f32| *size > 0.0 && *size <= LARGEST_SIZE;
        match name {
            _ if value.is_empty() => return None,
            "color" => self.colors.push(Color::from_hex(value)?),
            "font" => self.fonts.push(value.into()),
            "size" => self.sizes.push(value.parse().ok().filter(is_a_size)?),
            "link" => self.links.push(value.into()),
            _ => return None,
        }
        Some(())
    }

    pub(super) fn style(&self) -> TextStyle {
        TextStyle {
            color: self.colors.last().copied(),
            font: self.fonts.last().cloned(),
            size: self.sizes.last().copied(),
            emphasis: Emphasis {
                bold: self.bold > 0,
                italic: self.italic > 0,
            },
            underline: self.underline > 0,
            strikeout: self.strikeout > 0,
            link: self.links.last().cloned(),
        }
    }

    fn close(&mut self, name: &str) -> Option<()> {
        match name {
            "color" => self.colors.pop().map(drop),
            "font" => self.fonts.pop().map(drop),
            "size" => self.sizes.pop().map(drop),
            "link" => self.links.pop().map(drop),
            _ => {
                let depth = self.depth_of(name)?;
                *depth = depth.checked_sub(1)?;
                Some(())
            }
        }
    }

    fn depth_of(&mut self, name: &str) -> Option<&mut usize> {
        match name {
            "b" => Some(&mut self.bold),
            "i" => Some(&mut self.italic),
            "u" => Some(&mut self.underline),
            "s" => Some(&mut self.strikeout),
            _ => None,
        }
    }
}

/// A bracket that starts no tag, or an end of a tag that is not open.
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
            "found `[{found}` at byte {offset}; expected `[color=#rrggbb]`, `[b]`, `[i]`, `[u]`, \
             `[s]`, `[size=N]`, `[font=NAME]`, `[link=NAME]`, `[img=NAME]`, the end of a tag that \
             is open, or `[[` for a bracket"
        )
    }
}

impl core::error::Error for MarkupError {}
