//! Reading expressions and the arguments of commands.

use super::cursor::{Cursor, Parsed};
use crate::Value;
use crate::program::{Expression, Operator};
use alloc::{boxed::Box, format, vec::Vec};
use kelapa_source::template::is_name_letter;

/// The operators, from the loosest to the tightest. A token comes before any that it starts with.
const LEVELS: [&[(&str, Operator)]; 5] = [
    &[("or", Operator::Or)],
    &[("and", Operator::And)],
    &[
        ("==", Operator::Equal),
        ("!=", Operator::Unequal),
        ("<=", Operator::AtMost),
        (">=", Operator::AtLeast),
        ("<", Operator::Less),
        (">", Operator::Greater),
    ],
    &[("+", Operator::Add), ("-", Operator::Subtract)],
    &[
        ("*", Operator::Multiply),
        ("/", Operator::Divide),
        ("%", Operator::Remainder),
    ],
];
/// The level of the comparisons, which `not` stands just above.
const COMPARISON: usize = 2;
const KEYWORDS: [&str; 7] = ["or", "and", "not", "has", "count", "true", "false"];

fn int(number: i64) -> Expression {
    Expression::Literal(Value::Int(number))
}

impl<'a> Cursor<'a> {
    pub(super) fn expression(&mut self) -> Parsed<Expression> {
        self.level(0)
    }

    pub(super) fn variable(&mut self, what: &str) -> Parsed<&'a str> {
        let start = *self;
        let name = self.name(what)?;
        if KEYWORDS
            .iter()
            .any(|keyword| keyword.eq_ignore_ascii_case(name))
        {
            return Err(start.error(format!("expected {what}, found the keyword `{name}`")));
        }
        Ok(name)
    }

    /// A word or quoted text as it is written, or `{an expression}`.
    pub(super) fn text_argument(&mut self, what: &str) -> Parsed<Expression> {
        match self.braced()? {
            Some(expression) => Ok(expression),
            None => Ok(Expression::Literal(self.word(what)?.into())),
        }
    }

    /// The same, but a bare number, `true` or `false` is that value.
    pub(super) fn argument(&mut self) -> Parsed<Expression> {
        let word = self.rest.split_whitespace().next().unwrap_or_default();
        let value = if let Ok(number) = word.parse() {
            Value::Int(number)
        } else if let Ok(flag) = word.parse() {
            Value::Bool(flag)
        } else {
            return self.text_argument("an argument");
        };
        self.take(word.len());
        Ok(Expression::Literal(value))
    }

    fn braced(&mut self) -> Parsed<Option<Expression>> {
        if self.eat("{") {
            self.closed_by("}").map(Some)
        } else {
            Ok(None)
        }
    }

    fn closed_by(&mut self, closer: &str) -> Parsed<Expression> {
        let inner = self.nested(Self::expression)?;
        self.expect(closer)?;
        Ok(inner)
    }

    /// Reads operands that are joined by the operators of one of the [`LEVELS`].
    fn level(&mut self, level: usize) -> Parsed<Expression> {
        let Some(operators) = LEVELS.get(level) else {
            return self.operand();
        };
        if level == COMPARISON && self.eat("not") {
            let negated = self.nested(|inner| inner.level(level))?;
            return Ok(Expression::Not(Box::new(negated)));
        }
        let first = self.level(level + 1)?;
        let mut others = Vec::new();
        // The arrow before a target is no minus.
        while !self.rest.starts_with("->")
            && let Some((_, operator)) = operators.iter().find(|(token, _)| self.eat(token))
        {
            if level == COMPARISON && !others.is_empty() {
                return Err(self.error("comparisons do not chain; join them with `and`"));
            }
            others.push((*operator, self.level(level + 1)?));
        }
        Ok(if others.is_empty() {
            first
        } else {
            Expression::Chain(Box::new(first), others)
        })
    }

    fn operand(&mut self) -> Parsed<Expression> {
        Ok(if self.eat("(") {
            self.closed_by(")")?
        } else if !self.rest.starts_with("->") && self.eat("-") {
            int(0).with(Operator::Subtract, self.nested(Self::operand)?)
        } else if self.eat("true") {
            Expression::Literal(true.into())
        } else if self.eat("false") {
            Expression::Literal(false.into())
        } else if self.eat("count") {
            Expression::Count(Box::new(self.item()?))
        } else if self.eat("has") {
            self.has()?
        } else if let Some(number) = self.number()? {
            number
        } else if let Some(text) = self.quoted()? {
            Expression::Literal(text.into())
        } else {
            Expression::Variable(self.variable("a value")?.into())
        })
    }

    /// What follows `has`: an item, or a count and then an item.
    fn has(&mut self) -> Parsed<Expression> {
        let first = match self.number()? {
            Some(number) => number,
            None => self.item()?,
        };
        let mut ahead = *self;
        let is_count = !ahead.eat("and") && !ahead.eat("or") && ahead.starts_item();
        let (least, item) = if is_count {
            (first, self.item()?)
        } else {
            (int(1), first)
        };
        Ok(Expression::Count(Box::new(item)).with(Operator::AtLeast, least))
    }
    fn number(&mut self) -> Parsed<Option<Expression>> {
        if !self.rest.starts_with(|first: char| first.is_ascii_digit()) {
            return Ok(None);
        }
        let start = *self;
        // Take all of `1.5` or `2x`, so that it is refused as a whole.
        let word = self.take_while(|letter| is_name_letter(letter) || letter == '.');
        match word.parse() {
            Ok(number) => Ok(Some(int(number))),
            Err(_) => Err(start.expected("a whole number that fits 64 bits")),
        }
    }

    fn starts_item(&self) -> bool {
        self.rest
            .starts_with(|first| is_name_letter(first) || first == '"' || first == '{')
    }

    /// An item's name inside an expression. It may hold `-` and `.`, so an operator after it needs
    /// a space.
    fn item(&mut self) -> Parsed<Expression> {
        if !self.starts_item() {
            return Err(self.expected("an item"));
        }
        if let Some(item) = self.braced()? {
            return Ok(item);
        }
        let quoted = self.quoted()?;
        let name = quoted.unwrap_or_else(|| {
            self.take_while(|letter| is_name_letter(letter) || "-.".contains(letter))
        });
        Ok(Expression::Literal(name.into()))
    }
}
