//! Working out what one line says.

use crate::program::{Expression, Items, Offer, Operator};
use crate::text::{Piece, STRAY_BRACE, pieces};
use crate::{Text, Translate, Value, Variables};
use alloc::string::{String, ToString};
use alloc::{collections::BTreeMap, format, vec::Vec};
use kelapa_source::Nearest;

/// What the current line has read. The line is worked out anew from this until it is done, so it cannot change.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub(super) struct Seen {
    variables: BTreeMap<String, Option<Value>>,
    pub(super) items: BTreeMap<String, u32>,
}

/// Why a line could not be worked out.
pub(super) enum Halt {
    /// The game has to count this item first.
    NeedsCount(String),
    Fault(String),
}

pub(super) struct Evaluator<'a> {
    pub(super) seen: &'a mut Seen,
    pub(super) variables: &'a mut Variables,
    pub(super) strings: &'a dyn Translate,
}

impl Evaluator<'_> {
    /// `None` is an unset variable.
    pub(super) fn value(&mut self, expression: &Expression) -> Result<Option<Value>, Halt> {
        Ok(match expression {
            Expression::Literal(value) => Some(value.clone()),
            Expression::Variable(name) => self.read(name),
            Expression::Count(item) => {
                let item = self.name(item)?;
                Some((*self.seen.items.get(&item).ok_or(Halt::NeedsCount(item))?).into())
            }
            Expression::Not(inner) => Some((!self.holds(inner)?).into()),
            Expression::Chain(first, others) => {
                let mut left = self.value(first)?;
                for (operator, right) in others {
                    left = Some(self.apply(left, *operator, right)?);
                }
                left
            }
        })
    }

    pub(super) fn holds(&mut self, condition: &Expression) -> Result<bool, Halt> {
        Ok(is_true(&self.value(condition)?))
    }

    /// The name of an item, a scene or the like.
    pub(super) fn name(&mut self, expression: &Expression) -> Result<String, Halt> {
        match expression {
            Expression::Variable(name) => self.required(name).map(|value| value.to_string()),
            _ => Ok(self
                .value(expression)?
                .map(|value| value.to_string())
                .unwrap_or_default()),
        }
    }

    pub(super) fn optional_name(
        &mut self,
        expression: &Option<Expression>,
    ) -> Result<Option<String>, Halt> {
        expression
            .as_ref()
            .map(|expression| self.name(expression))
            .transpose()
    }

    pub(super) fn items(&mut self, Items { count, item }: &Items) -> Result<(String, u32), Halt> {
        let count = number(self.value(count)?)?;
        let bad_count = |_| {
            Halt::Fault(format!(
                "expected a count from 0 to {}, found {count}",
                u32::MAX
            ))
        };
        Ok((self.name(item)?, count.try_into().map_err(bad_count)?))
    }

    /// The options whose conditions hold.
    pub(super) fn offered<'o>(
        &mut self,
        offers: impl Iterator<Item = &'o Offer>,
    ) -> Result<Vec<&'o Offer>, Halt> {
        let mut offered = Vec::new();
        for offer in offers {
            if offer
                .condition
                .as_ref()
                .map_or(Ok(true), |condition| self.holds(condition))?
            {
                offered.push(offer);
            }
        }
        Ok(offered)
    }

    pub(super) fn text(&mut self, line: &str) -> Result<Text, Halt> {
        let Some(translation) = self.strings.translate(line) else {
            return self.fill(line);
        };
        self.fill(translation).map_err(|halt| match halt {
            Halt::Fault(fault) => {
                Halt::Fault(format!("in the translation `{translation}`: {fault}"))
            }
            other => other,
        })
    }

    pub(super) fn optional_text(&mut self, line: Option<&String>) -> Result<Option<Text>, Halt> {
        line.map(|line| self.text(line)).transpose()
    }

    fn fill(&mut self, line: &str) -> Result<Text, Halt> {
        let mut text = Text::default();
        for piece in pieces(line) {
            match piece {
                Piece::Words(words) => text.push_words(words),
                Piece::Variable(name) => text.push_value(self.required(name)?),
                Piece::StrayBrace(_) => return Err(Halt::Fault(STRAY_BRACE.into())),
            }
        }
        Ok(text)
    }

    fn read(&mut self, name: &str) -> Option<Value> {
        self.seen
            .variables
            .entry(name.into())
            .or_insert_with(|| self.variables.get(name).cloned())
            .clone()
    }

    fn required(&mut self, name: &str) -> Result<Value, Halt> {
        self.read(name).ok_or_else(|| {
            let nearest = Nearest::new(name, self.variables.iter().map(|(name, _)| name));
            Halt::Fault(format!("the variable `{name}` is not set{nearest}"))
        })
    }

    fn apply(
        &mut self,
        left: Option<Value>,
        operator: Operator,
        right: &Expression,
    ) -> Result<Value, Halt> {
        let arithmetic = match operator {
            Operator::Or => return Ok((is_true(&left) || self.holds(right)?).into()),
            Operator::And => return Ok((is_true(&left) && self.holds(right)?).into()),
            Operator::Equal => return Ok(are_equal(&left, &self.value(right)?).into()),
            Operator::Unequal => return Ok((!are_equal(&left, &self.value(right)?)).into()),
            Operator::Less => return Ok((number(left)? < number(self.value(right)?)?).into()),
            Operator::AtMost => return Ok((number(left)? <= number(self.value(right)?)?).into()),
            Operator::Greater => return Ok((number(left)? > number(self.value(right)?)?).into()),
            Operator::AtLeast => return Ok((number(left)? >= number(self.value(right)?)?).into()),
            Operator::Add => i64::checked_add,
            Operator::Subtract => i64::checked_sub,
            Operator::Multiply => i64::checked_mul,
            Operator::Divide => i64::checked_div,
            Operator::Remainder => i64::checked_rem,
        };
        let (left, right) = (number(left)?, number(self.value(right)?)?);
        arithmetic(left, right)
            .map(Value::Int)
            .ok_or_else(|| match right {
                0 => Halt::Fault(format!("{left} is divided by zero")),
                _ => Halt::Fault(format!(
                    "the result from {left} and {right} does not fit 64 bits"
                )),
            })
    }
}

fn is_true(value: &Option<Value>) -> bool {
    value.as_ref().is_some_and(Value::is_true)
}

/// An unset variable equals 0, `false` and empty text.
fn are_equal(one: &Option<Value>, other: &Option<Value>) -> bool {
    if one.is_some() && other.is_some() {
        one == other
    } else {
        !is_true(one) && !is_true(other)
    }
}

fn number(value: Option<Value>) -> Result<i64, Halt> {
    match value {
        None => Ok(0),
        Some(Value::Int(number)) => Ok(number),
        Some(Value::Bool(flag)) => Err(Halt::Fault(format!("expected a number, found `{flag}`"))),
        Some(Value::Text(text)) => Err(Halt::Fault(format!(
            "expected a number, found the text \"{text}\""
        ))),
    }
}
