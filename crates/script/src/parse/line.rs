//! What one line means by itself.

use super::cursor::{Cursor, Parsed};
use crate::Value;
use crate::program::{Expression, Items, Offer, Op, Operator, Speech};
use alloc::{collections::BTreeMap, format, string::String, vec::Vec};
use kelapa_source::Nearest;
use kelapa_source::template::{self, Fault};

pub(super) const COMMANDS: [&str; 19] = [
    "background",
    "battle",
    "call",
    "command",
    "elif",
    "else",
    "end",
    "give",
    "if",
    "jump",
    "music",
    "notice",
    "open",
    "return",
    "scene",
    "script",
    "set",
    "stop",
    "take",
];

/// The game's commands as declared, by their lower-case names.
pub(super) type Declared = BTreeMap<String, String>;

impl Cursor<'_> {
    /// A line of dialogue, a prompt or an option.
    pub(super) fn dialogue(&mut self) -> Parsed<Op> {
        // `???: Who is there?` and `*sigh*` are dialogue.
        let is_doubled = |mark| {
            self.rest.strip_prefix(mark).is_some_and(|after| {
                !after.starts_with(char::is_whitespace) && after.contains(mark)
            })
        };
        if is_doubled('?') || is_doubled('*') {
            self.speech().map(Op::Say)
        } else if self.eat("?") {
            self.speech().map(Op::Prompt)
        } else if self.eat("*") {
            self.offer().map(Op::Offer)
        } else {
            self.speech().map(Op::Say)
        }
    }

    /// What follows the name of a command that is one line long. `name` is in lower case, and
    /// stands at `start`.
    pub(super) fn command(&mut self, name: &str, start: Self, declared: &Declared) -> Parsed<Op> {
        Ok(match name {
            "background" => Op::Background(self.optional("a picture")?),
            "battle" => Op::Battle(self.text_argument("an enemy")?),
            "call" => Op::Call(self.target()?),
            "give" => Op::Give(self.items()?),
            "jump" => Op::Jump(None, self.target()?),
            "music" => Op::Music(self.optional("a track")?),
            "notice" => Op::Notice(self.text(self.rest.len())?),
            "open" => Op::Open(self.text_argument("a screen")?),
            "return" => Op::Return,
            "scene" => Op::Scene(self.text_argument("a scene")?, self.optional("an arrival")?),
            "set" => self.assignment()?,
            "stop" => Op::Stop,
            "take" => Op::Take(self.items()?),
            _ => {
                let name = declared
                    .get(name)
                    .ok_or_else(|| unknown_command(name, start, declared))?;
                let mut arguments = Vec::new();
                while !self.is_at_end() {
                    arguments.push(self.argument()?);
                }
                Op::Command(name.clone(), arguments)
            }
        })
    }

    fn optional(&mut self, what: &str) -> Parsed<Option<Expression>> {
        if self.is_at_end() {
            return Ok(None);
        }
        self.text_argument(what).map(Some)
    }

    fn items(&mut self) -> Parsed<Items> {
        let start = *self;
        let item = self.text_argument("an item")?;
        if self.is_at_end() {
            return Ok(Items {
                count: Expression::Literal(Value::Int(1)),
                item,
            });
        }
        // More follows, so what was read is the count.
        *self = start;
        match self.argument()? {
            Expression::Literal(value) if !matches!(value, Value::Int(0..=0xffff_ffff)) => {
                Err(start.expected("a count before the item, or quotes around an item with spaces"))
            }
            count => Ok(Items {
                count,
                item: self.text_argument("an item")?,
            }),
        }
    }

    fn assignment(&mut self) -> Parsed<Op> {
        let name = self.variable("a variable")?;
        let changes = [
            ("+=", Operator::Add),
            ("-=", Operator::Subtract),
            ("*=", Operator::Multiply),
        ];
        let value = match changes.into_iter().find(|(token, _)| self.eat(token)) {
            Some((_, operator)) => {
                Expression::Variable(name.into()).with(operator, self.expression()?)
            }
            None if self.eat("=") => self.expression()?,
            None => return Err(self.expected("`=`, `+=`, `-=` or `*=`")),
        };
        Ok(Op::Set(name.into(), value))
    }

    fn speech(&mut self) -> Parsed<Speech> {
        // A line that starts with a colon has no speaker.
        let speaker = match speaker_length(self.rest) {
            Some(length) if !self.rest.starts_with(':') => Some(self.text(length)?),
            _ => None,
        };
        if !self.eat(":") {
            self.eat("：");
        }
        Ok(Speech {
            speaker,
            text: self.text(self.rest.len())?,
        })
    }

    fn offer(&mut self) -> Parsed<Offer> {
        let mut inside = *self;
        let mut condition = None;
        if inside.eat("[") && inside.eat("if") {
            condition = Some(inside.expression()?);
            inside.expect("]")?;
            *self = inside;
        }
        let text = self.text(self.rest.rfind("->").unwrap_or(self.rest.len()))?;
        let has_target = self.eat("->");
        let target = if has_target {
            Some(self.target()?)
        } else {
            None
        };
        Ok(Offer {
            condition,
            text,
            target,
        })
    }

    /// The next `length` bytes, as text for the player.
    fn text(&mut self, length: usize) -> Parsed<String> {
        let text = &self.rest[..length];
        if text.is_empty() {
            return Err(self.expected("text"));
        }
        if let Err(fault @ (Fault::StrayBrace(from_brace) | Fault::BadPlural(from_brace))) =
            template::names(text)
        {
            self.take(length - from_brace.len());
            return Err(self.error(fault));
        }
        Ok(self.take(length).trim_end().into())
    }
}

/// A speaker ends at the first colon, if a space follows it (so `10:30` names nobody) or it is the
/// wide one.
pub(super) fn speaker_length(line: &str) -> Option<usize> {
    let length = line.find([':', '：'])?;
    match line[length..].strip_prefix(':') {
        Some(after) if !after.starts_with(char::is_whitespace) => None,
        _ => Some(length),
    }
}

fn unknown_command(
    name: &str,
    start: Cursor<'_>,
    declared: &Declared,
) -> kelapa_source::Diagnostic {
    let own = declared.values().map(String::as_str);
    let nearest = Nearest::new(name, COMMANDS.into_iter().chain(own));
    start.error(match nearest.names() {
        [] => format!(
            "unknown command `{name}`; if it is the game's own, declare it with `@command {name}`"
        ),
        _ => format!("unknown command `{name}`{nearest}"),
    })
}
