//! Single values, and what they can be read as.

use core::fmt::{self, Display};
use kelapa_core::Color;

/// An attribute's value. In XML it is always text.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "json"), expect(dead_code))]
pub(super) enum Scalar<'a> {
    Text(&'a str),
    Number(f64),
    Bool(bool),
}

impl<'a> Scalar<'a> {
    pub(super) fn text(self) -> Option<&'a str> {
        if let Self::Text(text) = self {
            Some(text)
        } else {
            None
        }
    }

    pub(super) fn number(self) -> Option<f64> {
        match self {
            // Most are whole, and those are parsed several times as fast.
            Self::Text(text) => match text.parse::<i32>() {
                Ok(whole) => Some(whole.into()),
                Err(_) => text.trim().parse().ok(),
            },
            Self::Number(number) => Some(number),
            Self::Bool(_) => None,
        }
    }

    pub(super) fn float(self) -> Option<f32> {
        self.number()
            .map(|number| number as f32)
            .filter(|number| number.is_finite())
    }

    /// One of some words, in any letter case.
    pub(super) fn choice<T: Copy>(self, choices: &[(&str, T)]) -> Option<T> {
        let found = self.text()?;
        choices
            .iter()
            .find(|(word, _)| word.eq_ignore_ascii_case(found))
            .map(|&(_, chosen)| chosen)
    }

    /// A number with no fraction, in the range of `T`.
    pub(super) fn whole<T: TryFrom<i64>>(self) -> Option<T> {
        // Text is parsed as an integer first, since a float cannot hold every large one.
        if let Self::Text(text) = self
            && let Ok(whole) = text.parse::<i64>()
        {
            return whole.try_into().ok();
        }
        let number = self.number()?;
        let whole = number as i64;
        if whole as f64 != number {
            return None;
        }
        whole.try_into().ok()
    }

    pub(super) fn flag(self) -> Option<bool> {
        match self {
            Self::Bool(flag) => Some(flag),
            Self::Text(text) if text.eq_ignore_ascii_case("true") => Some(true),
            Self::Text(text) if text.eq_ignore_ascii_case("false") => Some(false),
            _ => self.number().map(|number| number != 0.0),
        }
    }

    /// `#AARRGGBB` or `#RRGGBB`.
    pub(super) fn color(self) -> Option<Color> {
        let digits = self.text()?.trim().trim_start_matches('#');
        let Color { r, g, b, a } = Color::from_hex(digits)?;
        // That reads the alpha last, where Tiled writes it first.
        Some(if digits.len() == 8 {
            Color::rgba(g, b, a, r)
        } else {
            Color::rgba(r, g, b, a)
        })
    }
}

impl Display for Scalar<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Text(text) => text.fmt(f),
            Self::Number(number) => number.fmt(f),
            Self::Bool(flag) => flag.fmt(f),
        }
    }
}
