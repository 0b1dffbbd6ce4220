//! The table's columns, whichever format holds them.

use crate::{Adapt, Entry, Transition};
use alloc::{format, string::String, vec::Vec};
use kelapa_source::{Nearest, path};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Column {
    Name,
    File,
    Layer,
    Modal,
    Dim,
    Keep,
    Preload,
    Back,
    Seconds,
    Adapt,
    Transition,
}

const COLUMNS: &[(&str, Column)] = &[
    ("name", Column::Name),
    ("file", Column::File),
    ("layout", Column::File),
    ("layout-file", Column::File),
    ("layer", Column::Layer),
    ("modal", Column::Modal),
    ("dim", Column::Dim),
    ("keep", Column::Keep),
    ("preload", Column::Preload),
    ("back", Column::Back),
    ("seconds", Column::Seconds),
    ("adapt", Column::Adapt),
    ("transition", Column::Transition),
];

const ADAPTS: &[(&str, Adapt)] = &[
    ("resize", Adapt::Resize),
    ("safe-area", Adapt::SafeArea),
    ("shrink", Adapt::Shrink),
    ("center", Adapt::Center),
    ("fit", Adapt::Fit),
    ("none", Adapt::None),
];

const TRANSITIONS: &[(&str, Transition)] = &[
    ("none", Transition::None),
    ("fade", Transition::Fade),
    ("pop", Transition::Pop),
    ("left", Transition::Left),
    ("right", Transition::Right),
    ("top", Transition::Top),
    ("bottom", Transition::Bottom),
];

const TRUTHS: &[(&str, bool)] = &[
    ("yes", true),
    ("no", false),
    ("true", true),
    ("false", false),
    ("1", true),
    ("0", false),
    ("y", true),
    ("n", false),
    ("x", true),
];

impl Column {
    pub(super) fn find(title: &str) -> Option<Self> {
        look_up(COLUMNS, title)
    }

    /// The columns that an unknown title may be a misspelling of.
    pub(super) fn nearest(title: &str) -> Nearest {
        Nearest::new(title.trim(), COLUMNS.iter().map(|(name, _)| name))
    }

    /// Stores a cell of `table_file`. An empty one leaves the default.
    pub(super) fn set(self, entry: &mut Entry, cell: &str, table_file: &str) -> Result<(), String> {
        let cell = cell.trim();
        let wrong = |expected: &str| {
            let title = COLUMNS
                .iter()
                .find(|(_, column)| *column == self)
                .map_or("", |(title, _)| title);
            format!("`{title}` is `{cell}`; expected {expected}")
        };
        let truth = || look_up(TRUTHS, cell).ok_or_else(|| wrong("yes or no"));
        // Spreadsheets in much of the world write a decimal comma.
        let number = cell
            .replacen(',', ".", 1)
            .parse::<f32>()
            .ok()
            .filter(|number| number.is_finite());
        match self {
            _ if cell.is_empty() => {}
            Self::Name => entry.name = cell.into(),
            Self::File => entry.file = path::resolve(table_file, cell),
            Self::Layer => {
                entry.layer =
                    whole_number(cell).ok_or_else(|| wrong("a whole number, with no separators"))?
            }
            Self::Modal => entry.modal = truth()?,
            Self::Dim => {
                entry.dim = number
                    .filter(|dim| (0.0..=1.0).contains(dim))
                    .ok_or_else(|| wrong("a number from 0 to 1"))?
            }
            Self::Keep => {
                entry.keep =
                    look_up(&[("keep", true), ("release", false)], cell).map_or_else(truth, Ok)?
            }
            Self::Preload => entry.preload = truth()?,
            Self::Back => entry.back = Some(truth()?),
            Self::Seconds => {
                entry.seconds = Some(
                    number
                        .filter(|seconds| *seconds > 0.0)
                        .ok_or_else(|| wrong("a number above 0"))?,
                )
            }
            Self::Adapt => {
                entry.adapt = look_up(ADAPTS, cell).ok_or_else(|| wrong(&one_of(ADAPTS)))?
            }
            Self::Transition => {
                entry.transition =
                    look_up(TRANSITIONS, cell).ok_or_else(|| wrong(&one_of(TRANSITIONS)))?
            }
        }
        Ok(())
    }
}

/// `2` or `2.0`, but not `1.000`, which may be a thousand.
fn whole_number(cell: &str) -> Option<i32> {
    let (whole, decimals) = cell.split_once(['.', ',']).unwrap_or((cell, "0"));
    whole
        .parse()
        .ok()
        .filter(|_| matches!(decimals, "0" | "00"))
}

/// Letter case and separators count for nothing.
fn look_up<T: Copy>(choices: &[(&str, T)], word: &str) -> Option<T> {
    fn letters(word: &str) -> impl Iterator<Item = char> {
        let is_separator = |letter: char| letter.is_whitespace() || letter == '-' || letter == '_';
        word.chars()
            .filter(move |letter| !is_separator(*letter))
            .map(|letter| letter.to_ascii_lowercase())
    }
    choices
        .iter()
        .find(|(name, _)| letters(name).eq(letters(word)))
        .map(|(_, choice)| *choice)
}

fn one_of<T>(choices: &[(&str, T)]) -> String {
    format!(
        "one of {}",
        choices
            .iter()
            .map(|(name, _)| *name)
            .collect::<Vec<_>>()
            .join(", ")
    )
}
