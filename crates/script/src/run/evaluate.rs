//! Working out what one line says.

use crate::program::{Expression, Items, Offer, Operator};
use crate::{Text, Translate, Value, Variables};
use alloc::string::{String, ToString};
use alloc::{collections::BTreeMap, format, vec::Vec};
use kelapa_source::Nearest;
use kelapa_source::template::{self, Fault, LANGUAGE_KEY, Part};

/// What the current line has read. The line is worked out anew from this until it is done, so it
/// cannot change.
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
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
                let Some(&count) = self.seen.items.get(&item) else {
                    return Err(Halt::NeedsCount(item));
                };
                Some(count.into())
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
        let value = match expression {
            Expression::Variable(name) => Some(self.required(name)?),
            _ => self.value(expression)?,
        };
        Ok(value.map(|value| value.to_string()).unwrap_or_default())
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
        let item = self.name(item)?;
        let Ok(count) = count.try_into() else {
            let message = format!("expected a count from 0 to {}, found {count}", u32::MAX);
            return Err(Halt::Fault(message));
        };
        Ok((item, count))
    }

    /// The options whose conditions hold.
    pub(super) fn offered<'o>(
        &mut self,
        offers: impl Iterator<Item = &'o Offer>,
    ) -> Result<Vec<&'o Offer>, Halt> {
        let mut offered = Vec::new();
        for offer in offers {
            let is_offered = match &offer.condition {
                Some(condition) => self.holds(condition)?,
                None => true,
            };
            if is_offered {
                offered.push(offer);
            }
        }
        Ok(offered)
    }

    pub(super) fn text(&mut self, line: &str) -> Result<Text, Halt> {
        let Some(translation) = self.strings.translate(line) else {
            return self.fill(line, "en");
        };
        let language = self.strings.translate(LANGUAGE_KEY).unwrap_or("en");
        self.fill(translation, language).map_err(|halt| match halt {
            Halt::Fault(fault) => {
                Halt::Fault(format!("in the translation `{translation}`: {fault}"))
            }
            other => other,
        })
    }

    pub(super) fn optional_text(&mut self, line: Option<&String>) -> Result<Option<Text>, Halt> {
        line.map(|line| self.text(line)).transpose()
    }

    fn fill(&mut self, line: &str, language: &str) -> Result<Text, Halt> {
        let mut text = Text::default();
        let value_of = |name: &str| Some(self.read(name)?.to_string());
        let filled = template::fill(line, language, value_of, |part| match part {
            Part::Words(words) => text.push_words(words),
            Part::Value(value) => text.push_value(value),
        });
        match filled {
            Ok(()) => Ok(text),
            Err(Fault::NoValue(name)) => Err(self.unset(name)),
            Err(fault) => Err(Halt::Fault(fault.to_string())),
        }
    }

    fn read(&mut self, name: &str) -> Option<Value> {
        let seen = self.seen.variables.entry(name.into());
        let value = seen.or_insert_with(|| self.variables.get(name).cloned());
        value.clone()
    }

    fn required(&mut self, name: &str) -> Result<Value, Halt> {
        self.read(name).ok_or_else(|| self.unset(name))
    }

    fn unset(&self, name: &str) -> Halt {
        let nearest = Nearest::new(name, self.variables.iter().map(|(name, _)| name));
        Halt::Fault(format!("{}{nearest}", Fault::NoValue(name)))
    }

    fn apply(
        &mut self,
        left: Option<Value>,
        operator: Operator,
        right: &Expression,
    ) -> Result<Value, Halt> {
        // `or` and `and` leave the right side alone if they can, so the game is not asked to count.
        let holds = match operator {
            Operator::Or => is_true(&left) || self.holds(right)?,
            Operator::And => is_true(&left) && self.holds(right)?,
            Operator::Equal => are_equal(&left, &self.value(right)?),
            Operator::Unequal => !are_equal(&left, &self.value(right)?),
            Operator::Less => number(left)? < self.number(right)?,
            Operator::AtMost => number(left)? <= self.number(right)?,
            Operator::Greater => number(left)? > self.number(right)?,
            Operator::AtLeast => number(left)? >= self.number(right)?,
            Operator::Add => return self.calculate(left, i64::checked_add, right),
            Operator::Subtract => return self.calculate(left, i64::checked_sub, right),
            Operator::Multiply => return self.calculate(left, i64::checked_mul, right),
            Operator::Divide => return self.calculate(left, i64::checked_div, right),
            Operator::Remainder => return self.calculate(left, i64::checked_rem, right),
        };
        Ok(holds.into())
    }

    fn calculate(
        &mut self,
        left: Option<Value>,
        arithmetic: fn(i64, i64) -> Option<i64>,
        right: &Expression,
    ) -> Result<Value, Halt> {
        let left = number(left)?;
        let right = self.number(right)?;
        let message = match arithmetic(left, right) {
            Some(result) => return Ok(Value::Int(result)),
            None if right == 0 => format!("{left} is divided by zero"),
            None => format!("the result from {left} and {right} does not fit 64 bits"),
        };
        Err(Halt::Fault(message))
    }

    fn number(&mut self, expression: &Expression) -> Result<i64, Halt> {
        number(self.value(expression)?)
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
