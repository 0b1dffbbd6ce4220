//! Texts with `{placeholders}` and plural forms, as scripts and string tables write them.
//!
//! ```
//! use kelapa_source::template::{Part, fill};
//!
//! let text = "{name} has {gold, plural, =0 {nothing} one {# coin} other {# coins}}.";
//! let value_of = |name: &str| Some(if name == "gold" { "3" } else { "Ana" });
//! let mut filled = String::new();
//! fill(text, "en", value_of, |(Part::Words(part) | Part::Value(part))| filled += part)?;
//! assert_eq!(filled, "Ana has 3 coins.");
//! # Ok::<(), kelapa_source::template::Fault>(())
//! ```

mod plural;

use alloc::collections::BTreeSet;
use core::fmt;

/// The key under which a string table names its language, such as `pt-BR`.
pub const LANGUAGE_KEY: &str = "@language";

/// A part of a filled text.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Part<'a> {
    /// What the writer wrote.
    Words(&'a str),
    /// A value, which must never be read as markup.
    Value(&'a str),
}

/// Why a text could not be filled.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Fault<'a> {
    /// The rest of the text, from a brace that is neither doubled nor round a name.
    StrayBrace(&'a str),
    /// The rest of the text, from a plural that is written wrongly.
    BadPlural(&'a str),
    /// A name that has no value.
    NoValue(&'a str),
}

impl fmt::Display for Fault<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::StrayBrace(_) => f.write_str(
                "expected a variable in braces, such as `{gold}`; write `{{` or `}}` for a brace",
            ),
            Self::BadPlural(_) => f.write_str(
                "expected plural forms such as `{gold, plural, one {# coin} other {# coins}}`: \
                 `other`, and any of `zero`, `one`, `two`, `few`, `many` and `=N`",
            ),
            Self::NoValue(name) => write!(f, "the variable `{name}` is not set"),
        }
    }
}

impl core::error::Error for Fault<'_> {}

/// Gives `write` the parts of `text`, with its values put in and its plural forms chosen. A value
/// that is not a whole number takes the form `other`.
///
/// # Errors
/// A brace is wrong, or `value_of` does not know a name. What came before it has been written.
pub fn fill<'a, V: AsRef<str>>(
    text: &'a str,
    language: &str,
    mut value_of: impl FnMut(&str) -> Option<V>,
    mut write: impl FnMut(Part<'_>),
) -> Result<(), Fault<'a>> {
    let mut value_of = |name: &'a str| value_of(name).ok_or(Fault::NoValue(name));
    for piece in pieces(text) {
        match piece? {
            Piece::Words(words) => write(Part::Words(words)),
            Piece::Name(name) => write(Part::Value(value_of(name)?.as_ref())),
            Piece::Plural(name, forms) => {
                let count = value_of(name)?;
                for piece in form_pieces(choose(forms, count.as_ref(), language), name) {
                    match piece {
                        Part::Words(words) => write(Part::Words(words)),
                        Part::Value(name) => write(Part::Value(value_of(name)?.as_ref())),
                    }
                }
            }
        }
    }
    Ok(())
}

/// The names that a text uses, in any of its forms.
///
/// # Errors
/// A brace is wrong.
pub fn names(text: &str) -> Result<BTreeSet<&str>, Fault<'_>> {
    let mut names = BTreeSet::new();
    for piece in pieces(text) {
        match piece? {
            Piece::Words(_) => {}
            Piece::Name(name) => _ = names.insert(name),
            Piece::Plural(name, forms) => {
                names.insert(name);
                for piece in each_form(forms).flat_map(|(_, form)| form_pieces(form, name)) {
                    if let Part::Value(name) = piece {
                        names.insert(name);
                    }
                }
            }
        }
    }
    Ok(names)
}

/// Whether a text has plural forms, and so needs its language to be known.
pub fn has_plural(text: &str) -> bool {
    pieces(text).any(|piece| matches!(piece, Ok(Piece::Plural(..))))
}

/// Whether a name may hold this character. Nearly anything outside ASCII counts, because many
/// languages need marks inside a word.
pub fn is_name_letter(letter: char) -> bool {
    let is_separator =
        letter.is_ascii() || letter.is_whitespace() || matches!(letter, '：' | '“' | '”');
    letter.is_ascii_alphanumeric() || letter == '_' || !is_separator
}

/// A part of a text as it is written.
enum Piece<'a> {
    Words(&'a str),
    Name(&'a str),
    /// The name of the count, and all its forms.
    Plural(&'a str, &'a str),
}

/// Splits a text at its braces. It ends after a fault.
fn pieces(mut rest: &str) -> impl Iterator<Item = Result<Piece<'_>, Fault<'_>>> {
    core::iter::from_fn(move || {
        let first = match rest.as_bytes() {
            [] => return None,
            [b'{', b'{', ..] | [b'}', b'}', ..] => Ok((Piece::Words(&rest[..1]), &rest[2..])),
            [b'{' | b'}', ..] => braced(rest),
            _ => {
                let (words, after) = rest.split_at(rest.find(['{', '}']).unwrap_or(rest.len()));
                Ok((Piece::Words(words), after))
            }
        };
        rest = first.as_ref().map_or("", |(_, after)| after);
        Some(first.map(|(piece, _)| piece))
    })
}

/// The name or the plural at the start of `text`, and what follows it.
fn braced(text: &str) -> Result<(Piece<'_>, &str), Fault<'_>> {
    if let Some((name, after)) = name_until(text, '}') {
        return Ok((Piece::Name(name), after));
    }
    let (name, after_name) = name_until(text, ',').ok_or(Fault::StrayBrace(text))?;
    let keyword = after_name.trim_start().strip_prefix("plural");
    let keyword = keyword.ok_or(Fault::StrayBrace(text))?;
    let fault = Fault::BadPlural(text);
    let forms = keyword.trim_start().strip_prefix(',').ok_or(fault)?;

    let mut rest = forms;
    let mut has_other = false;
    while let Some((selector, _, after)) = first_form(rest) {
        has_other |= selector == plural::OTHER;
        rest = after;
    }
    let after = rest.trim_start().strip_prefix('}').filter(|_| has_other);
    let forms = &forms[..forms.len() - rest.len()];
    Ok((Piece::Plural(name, forms), after.ok_or(fault)?))
}

/// The name between an opening brace at the start of `text` and `end`, and what follows `end`.
fn name_until(text: &str, end: char) -> Option<(&str, &str)> {
    let inner = text.strip_prefix('{')?.trim_start();
    let length = inner.find(|letter| !is_name_letter(letter))?;
    let (name, after) = inner.split_at(length);
    let is_name = name.starts_with(|first: char| !first.is_ascii_digit());
    let after = after.trim_start().strip_prefix(end)?;
    is_name.then_some((name, after))
}

/// The selector and the text of the first of these forms, and what follows it.
fn first_form(forms: &str) -> Option<(&str, &str, &str)> {
    let (selector, body) = forms.split_once('{')?;
    let selector = selector.trim();
    let is_exact = selector
        .strip_prefix('=')
        .is_some_and(|it| it.parse::<i64>().is_ok());
    if !is_exact && !plural::FORMS.contains(&selector) {
        return None;
    }
    // It ends at the first brace that does not belong to a name.
    let mut rest = body;
    loop {
        rest = &rest[rest.find(['{', '}'])?..];
        if let Some(after) = rest.strip_prefix('}') {
            return Some((selector, &body[..body.len() - rest.len()], after));
        }
        (_, rest) = name_until(rest, '}')?;
    }
}

fn each_form(mut forms: &str) -> impl Iterator<Item = (&str, &str)> {
    core::iter::from_fn(move || {
        let (selector, text, after) = first_form(forms)?;
        forms = after;
        Some((selector, text))
    })
}

/// The form for exactly this count, or else that of the language's rule, or else `other`.
fn choose<'a>(forms: &'a str, count: &str, language: &str) -> &'a str {
    let by_rule = count.parse::<i128>().ok().map(|number| {
        let size = u64::try_from(number.unsigned_abs()).unwrap_or(u64::MAX);
        plural::form(language, size)
    });
    let rank = |selector: &str| match selector {
        _ if selector.strip_prefix('=') == Some(count) => 0,
        _ if Some(selector) == by_rule => 1,
        plural::OTHER => 2,
        _ => 3,
    };
    let best = each_form(forms).min_by_key(|(selector, _)| rank(selector));
    best.map_or("", |(_, text)| text)
}

/// The words of one form, and the names of its values. `#` stands for the name `count`.
fn form_pieces<'a>(mut rest: &'a str, count: &'a str) -> impl Iterator<Item = Part<'a>> {
    core::iter::from_fn(move || {
        let (piece, after) = match first_mark(rest) {
            _ if rest.is_empty() => return None,
            Some(0) => match name_until(rest, '}') {
                Some((name, after)) => (Part::Value(name), after),
                None => (Part::Value(count), &rest[1..]),
            },
            length => {
                let (words, after) = rest.split_at(length.unwrap_or(rest.len()));
                (Part::Words(words), after)
            }
        };
        rest = after;
        Some(piece)
    })
}

/// The first brace or `#`. A `#` after `=` is left alone, since it starts a colour in markup.
fn first_mark(text: &str) -> Option<usize> {
    let mut marks = text.match_indices(['#', '{']);
    let (at, _) = marks.find(|&(at, mark)| mark == "{" || !text[..at].ends_with('='))?;
    Some(at)
}
