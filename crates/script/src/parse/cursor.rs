//! Reading along one line.

use crate::program::Target;
use alloc::format;
use core::fmt::Display;
use kelapa_source::template::is_name_letter;
use kelapa_source::{Diagnostic, path};

pub(super) type Parsed<T> = Result<T, Diagnostic>;

/// Word processors turn straight quotes into curly ones.
const QUOTES: [char; 3] = ['"', '“', '”'];

/// A place in a line. It never stands on a space.
#[derive(Clone, Copy)]
pub(super) struct Cursor<'a> {
    file: &'a str,
    line: &'a str,
    pub(super) number: usize,
    pub(super) rest: &'a str,
    /// How many levels deep in an expression it is.
    depth: usize,
    nesting_limit: usize,
}

impl<'a> Cursor<'a> {
    pub(super) fn new(file: &'a str, number: usize, line: &'a str, nesting_limit: usize) -> Self {
        let line = line.trim_end();
        Self {
            file,
            line,
            number,
            rest: line.trim_start(),
            depth: 0,
            nesting_limit,
        }
    }

    pub(super) fn column(&self) -> usize {
        let passed = &self.line[..self.line.len() - self.rest.len()];
        passed.chars().count() + 1
    }

    pub(super) fn error(&self, message: impl Display) -> Diagnostic {
        Diagnostic::new(self.file, message).at_line(self.number, self.column())
    }

    pub(super) fn expected(&self, what: &str) -> Diagnostic {
        match self.rest.split_whitespace().next() {
            Some(word) => self.error(format!("expected {what}, found `{word:.40}`")),
            None => self.error(format!("expected {what}, found the end of the line")),
        }
    }

    pub(super) fn take(&mut self, length: usize) -> &'a str {
        let (taken, rest) = self.rest.split_at(length);
        self.rest = rest.trim_start();
        taken
    }

    pub(super) fn take_while(&mut self, belongs: impl Fn(char) -> bool) -> &'a str {
        let end = self.rest.find(|letter| !belongs(letter));
        self.take(end.unwrap_or(self.rest.len()))
    }

    /// Passes `token` if it comes next. A word must be whole, in any letter case.
    pub(super) fn eat(&mut self, token: &str) -> bool {
        let Some((start, after)) = self.rest.split_at_checked(token.len()) else {
            return false;
        };
        let splits_a_word = token.ends_with(is_name_letter) && after.starts_with(is_name_letter);
        let is_next = start.eq_ignore_ascii_case(token) && !splits_a_word;
        if is_next {
            self.take(token.len());
        }
        is_next
    }

    pub(super) fn expect(&mut self, token: &str) -> Parsed<()> {
        if self.eat(token) {
            Ok(())
        } else {
            Err(self.expected(&format!("`{token}`")))
        }
    }

    /// Whether only a comment is left, or nothing.
    pub(super) fn is_at_end(&self) -> bool {
        self.rest.is_empty() || self.rest.starts_with('#')
    }

    pub(super) fn expect_end(&self) -> Parsed<()> {
        if self.is_at_end() {
            Ok(())
        } else {
            Err(self.expected("the end of the line"))
        }
    }

    /// The name of a variable or a command.
    pub(super) fn name(&mut self, what: &str) -> Parsed<&'a str> {
        let may_start_name = |first: char| is_name_letter(first) && !first.is_ascii_digit();
        if !self.rest.starts_with(may_start_name) {
            return Err(self.expected(what));
        }
        Ok(self.take_while(is_name_letter))
    }

    pub(super) fn label(&mut self) -> Parsed<&'a str> {
        let label = self.take_while(|letter| is_name_letter(letter) || letter == '-');
        if label.is_empty() {
            Err(self.expected("a label"))
        } else {
            Ok(label)
        }
    }

    /// The text between quotes, if a quote comes next.
    pub(super) fn quoted(&mut self) -> Parsed<Option<&'a str>> {
        let Some(inner) = self.rest.strip_prefix(QUOTES) else {
            return Ok(None);
        };
        let closers = if self.rest.starts_with('"') {
            &QUOTES[..1]
        } else {
            &QUOTES[1..]
        };
        let (text, after) = inner
            .split_once(closers)
            .ok_or_else(|| self.error("this quote is never closed"))?;
        self.rest = after.trim_start();
        Ok(Some(text))
    }

    /// Quoted text, or everything up to a space.
    pub(super) fn word(&mut self, what: &str) -> Parsed<&'a str> {
        if self.is_at_end() {
            return Err(self.expected(what));
        }
        match self.quoted()? {
            Some(text) => Ok(text),
            None => Ok(self.take_while(|letter| !letter.is_whitespace())),
        }
    }

    pub(super) fn target(&mut self) -> Parsed<Target> {
        let column = self.column();
        let (file, label) = super::split_target(self.word("a label or a file")?);
        let file = file.map_or_else(|| self.file.into(), |file| path::resolve(self.file, file));
        Ok(Target {
            file,
            label: label.map(Into::into),
            column,
        })
    }

    /// Runs `read` one level deeper in an expression.
    pub(super) fn nested<T>(&mut self, read: impl FnOnce(&mut Self) -> Parsed<T>) -> Parsed<T> {
        let limit = self.nesting_limit;
        if self.depth == limit {
            let error = self.error(format!(
                "the expression nests past the limit of {limit} levels"
            ));
            return Err(error.because(kelapa_source::Cause::Limit));
        }
        self.depth += 1;
        let inner = read(self);
        self.depth -= 1;
        inner
    }
}
