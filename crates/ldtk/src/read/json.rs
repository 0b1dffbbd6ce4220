//! A cursor over JSON.
//!
//! Most of a project is tiles of a few small numbers each, and what is left is mostly of use to the
//! editor alone. Reading each value where it stands, with no tree, is what makes loading fast.

use super::scan::{plain_length, small_int};
use crate::{Limits, Result};
use alloc::{borrow::Cow, string::String, vec::Vec};
use core::fmt::Display;
use kelapa_core::sync::Arc;
use kelapa_source::{Cause, Diagnostic, json::Part};

/// How deep JSON may be nested, in every Kelapa reader.
const DEPTH_LIMIT: usize = 127;

#[derive(Clone, Copy)]
pub(super) struct Json<'a> {
    pub(super) file: &'a Arc<str>,
    /// The project's file, which every path counts from.
    pub(super) project: &'a str,
    pub(super) limits: &'a Limits,
    text: &'a str,
    at: usize,
    /// The key that was read last, for errors to name.
    key: &'a str,
    depth: usize,
    /// The values that have been kept.
    pub(super) values: usize,
}

impl<'a> Json<'a> {
    /// Reads the one value that is the whole text.
    pub(super) fn read<T>(
        project: &'a str,
        file: &'a Arc<str>,
        text: &'a str,
        limits: &'a Limits,
        read: impl FnOnce(&mut Self) -> Result<T>,
    ) -> Result<T> {
        limits.files.check_size(file, text.len())?;
        let mut json = Self {
            file,
            project,
            limits,
            text: kelapa_source::without_bom(text).trim_end_matches('\0'),
            at: 0,
            key: "",
            depth: 0,
            values: 1,
        };
        let value = read(&mut json)?;
        json.key = "";
        json.peek();
        if json.at < json.text.len() {
            return Err(json.expected("the end of the file"));
        }
        Ok(value)
    }

    /// The first byte of what comes next, past any white space. It is 0 at the end.
    #[inline(always)]
    pub(super) fn peek(&mut self) -> u8 {
        let bytes = self.text.as_bytes();
        let mut at = self.at;
        let next = loop {
            match bytes.get(at) {
                Some(b' ' | b'\t' | b'\n' | b'\r') => at += 1,
                other => break other.copied().unwrap_or(0),
            }
        };
        self.at = at;
        next
    }

    /// Passes this byte, if it comes next.
    #[inline(always)]
    fn eat(&mut self, byte: u8) -> bool {
        let is_next = self.text.as_bytes().get(self.at) == Some(&byte) || self.peek() == byte;
        self.at += usize::from(is_next);
        is_next
    }

    /// Passes this word, if the cursor is at it.
    fn eat_word(&mut self, word: &str) -> bool {
        let is_next = self.text.as_bytes()[self.at..].starts_with(word.as_bytes());
        self.at += if is_next { word.len() } else { 0 };
        is_next
    }

    /// Passes a `null`, if one comes next.
    #[inline(always)]
    pub(super) fn null(&mut self) -> bool {
        self.peek() == b'n' && self.eat_word("null")
    }

    /// Calls `item` at each item between these brackets.
    #[inline(always)]
    fn between(
        &mut self,
        [open, close]: [u8; 2],
        mut item: impl FnMut(&mut Self) -> Result<()>,
    ) -> Result<()> {
        let is_list = open == b'[';
        if !self.eat(open) {
            return Err(self.expected(if is_list { "a list" } else { "an object" }));
        }
        self.depth += 1;
        if self.depth > DEPTH_LIMIT {
            return Err(self.past_limit("nesting", DEPTH_LIMIT, "levels"));
        }
        if !self.eat(close) {
            loop {
                item(self)?;
                if !self.eat(b',') {
                    break;
                }
            }
            if !self.eat(close) {
                return Err(self.expected(if is_list { "`,` or `]`" } else { "`,` or `}`" }));
            }
        }
        self.depth -= 1;
        Ok(())
    }

    /// Calls `item` at each item of a list. The items do not count as values.
    #[inline(always)]
    pub(super) fn each(&mut self, item: impl FnMut(&mut Self) -> Result<()>) -> Result<()> {
        self.between(*b"[]", item)
    }

    /// Calls `entry` at each value of an object that is not null, with its key. The values do not
    /// count.
    #[inline(always)]
    pub(super) fn each_entry(
        &mut self,
        mut entry: impl FnMut(&mut Self, &'a str) -> Result<()>,
    ) -> Result<()> {
        self.between(*b"{}", |json| {
            json.key = json.written_text("a key in quotes")?;
            if !json.eat(b':') {
                return Err(json.expected("`:`"));
            }
            if json.null() {
                Ok(())
            } else {
                entry(json, json.key)
            }
        })
    }

    /// As [`Self::each_entry`], and each value that is not [skipped](Self::pass_over) counts.
    pub(super) fn object(
        &mut self,
        mut entry: impl FnMut(&mut Self, &'a str) -> Result<()>,
    ) -> Result<()> {
        self.each_entry(|json, key| {
            json.values += 1;
            entry(json, key)?;
            json.check_values()
        })
    }

    /// The items of a list, which count as values.
    pub(super) fn list<T>(&mut self, item: impl FnMut(&mut Self) -> Result<T>) -> Result<Vec<T>> {
        self.short_list(usize::MAX, "", item)
    }

    /// As [`Self::list`], for a list of at most `limit` things.
    pub(super) fn short_list<T>(
        &mut self,
        limit: usize,
        things: &str,
        mut item: impl FnMut(&mut Self) -> Result<T>,
    ) -> Result<Vec<T>> {
        let mut items = Vec::new();
        self.each(|json| {
            if items.len() == limit {
                return Err(json.past_limit("list", limit, things));
            }
            json.values += 1;
            json.check_values()?;
            items.push(item(json)?);
            Ok(())
        })?;
        Ok(items)
    }

    fn check_values(&self) -> Result<()> {
        let limit = self.limits.files.values;
        if self.values > limit {
            return Err(self.past_limit("file", limit, "values"));
        }
        Ok(())
    }

    /// The first `N` items of a list. Those that it lacks are `T`'s default.
    #[inline(always)]
    pub(super) fn array<T: Copy + Default, const N: usize>(
        &mut self,
        item: impl Fn(&mut Self) -> Result<T>,
    ) -> Result<[T; N]> {
        let mut items = [T::default(); N];
        let mut places = items.iter_mut();
        self.each(|json| {
            let value = item(json)?;
            if let Some(place) = places.next() {
                *place = value;
            }
            Ok(())
        })?;
        Ok(items)
    }

    /// Skips a value of an [object](Self::object), which then does not count.
    pub(super) fn pass_over(&mut self) -> Result<()> {
        self.values -= 1;
        self.skip()
    }

    pub(super) fn skip(&mut self) -> Result<()> {
        match self.peek() {
            b'{' => self.each_entry(|json, _| json.skip()),
            b'[' => self.each(Self::skip),
            b'"' => self.written_text("text").map(drop),
            b't' | b'f' => self.flag().map(drop),
            b'-' | b'0'..=b'9' => self.int().map(drop),
            _ if self.null() => Ok(()),
            _ => Err(self.expected("a value")),
        }
    }

    pub(super) fn flag(&mut self) -> Result<bool> {
        match self.peek() {
            b't' if self.eat_word("true") => Ok(true),
            b'f' if self.eat_word("false") => Ok(false),
            _ => Err(self.expected("true or false")),
        }
    }

    /// A number, rounded and held within the type's range. `null` is 0, as it is to the editor.
    #[inline(always)]
    pub(super) fn int(&mut self) -> Result<i32> {
        match self.shortcut(small_int) {
            Some(number) => Ok(number),
            None => self.other_number().map(|number| libm::round(number) as i32),
        }
    }

    pub(super) fn number(&mut self) -> Result<f64> {
        match self.shortcut(small_int) {
            Some(number) => Ok(number.into()),
            None => self.other_number(),
        }
    }

    pub(super) fn float(&mut self) -> Result<f32> {
        self.number().map(|number| number as f32)
    }

    /// A size or a count.
    pub(super) fn count(&mut self) -> Result<u32> {
        let start = *self;
        u32::try_from(self.int()?).map_err(|_| start.expected("a number from 0"))
    }

    /// Lets `read` take what comes next off the front of the bytes. If it gives nothing, the cursor
    /// stays where it is.
    #[inline(always)]
    pub(super) fn shortcut<T>(&mut self, read: impl FnOnce(&mut &[u8]) -> Option<T>) -> Option<T> {
        self.peek();
        let mut rest = &self.text.as_bytes()[self.at..];
        let value = read(&mut rest)?;
        self.at = self.text.len() - rest.len();
        Some(value)
    }

    #[inline(never)]
    fn other_number(&mut self) -> Result<f64> {
        if self.null() {
            return Ok(0.0);
        }
        let rest = &self.text[self.at..];
        let is_numeric = |byte: &u8| matches!(byte, b'0'..=b'9' | b'-' | b'+' | b'.' | b'e' | b'E');
        let length = rest.bytes().take_while(is_numeric).count();
        let number = rest[..length]
            .parse()
            .map_err(|_| self.expected("a number"))?;
        self.at += length;
        Ok(number)
    }

    pub(super) fn text(&mut self) -> Result<Cow<'a, str>> {
        let written = self.written_text("text")?;
        if !written.contains('\\') {
            return Ok(written.into());
        }
        let quoted = &self.text[self.at - written.len() - 2..self.at];
        Part(quoted)
            .parse::<String>(self.file, self.text)
            .map(Cow::Owned)
    }

    pub(super) fn string(&mut self) -> Result<String> {
        self.text().map(Cow::into_owned)
    }

    /// What stands between a string's quotes, with its escapes left in.
    #[inline(always)]
    fn written_text(&mut self, what: &str) -> Result<&'a str> {
        if !self.eat(b'"') {
            return Err(self.expected(what));
        }
        let bytes = self.text.as_bytes();
        let start = self.at;
        let mut end = start;
        loop {
            end += plain_length(bytes.get(end..).unwrap_or_default());
            match bytes.get(end) {
                Some(b'"') => break,
                Some(_) => end += 2,
                None => return Err(self.fault("the text has no closing quote")),
            }
        }
        self.at = end + 1;
        Ok(&self.text[start..end])
    }

    /// A value that the object at the cursor has to have.
    pub(super) fn require<T>(&self, value: Option<T>, what: &str, key: &str) -> Result<T> {
        value.ok_or_else(|| self.fault(format_args!("the {what} has no `{key}`")))
    }

    #[cold]
    pub(super) fn fault(&self, message: impl Display) -> Diagnostic {
        let rest = self.text[self.at..].trim_start();
        Diagnostic::new(self.file, message).at_part(self.text, rest)
    }

    #[cold]
    pub(super) fn past_limit(&self, what: &str, limit: usize, things: &str) -> Diagnostic {
        let message = format_args!("the {what} is past the limit of {limit} {things}");
        self.fault(message).because(Cause::Limit)
    }

    #[cold]
    pub(super) fn expected(&self, what: &str) -> Diagnostic {
        let rest = self.text[self.at..].trim_start();
        let line = rest.lines().next().unwrap_or_default();
        let found = match line {
            "" => format_args!("the end of the file"),
            _ => format_args!("`{line:.20}`"),
        };
        match self.key {
            "" => self.fault(format_args!("expected {what}, found {found}")),
            key => self.fault(format_args!(
                "at `{key:.40}`: expected {what}, found {found}"
            )),
        }
    }
}
