//! What each line does.

use super::evaluate::{Evaluator, Halt};
use crate::program::{Op, Section, Speech, Target};
use crate::{Reply, Step, Value};

/// Where a run goes from a line.
pub(super) enum Flow<'a> {
    /// Nowhere, until the game replies to this.
    Ask(Step),
    Line(usize),
    Jump(&'a Target),
    Call(&'a Target),
    Return,
    Stop,
}

impl Evaluator<'_> {
    /// Does a line that has had no reply.
    pub(super) fn execute<'a>(
        &mut self,
        section: &'a Section,
        index: usize,
    ) -> Result<Flow<'a>, Halt> {
        let onwards = Flow::Line(section.after(index));
        let op = &section.lines[index].op;
        Ok(Flow::Ask(match op {
            Op::Say(speech) => Step::Say {
                speaker: self.optional_text(speech.speaker.as_ref())?,
                text: self.text(&speech.text)?,
            },
            Op::Prompt(speech) => return self.choice(section, index, Some(speech)),
            Op::Offer(_) => return self.choice(section, index, None),
            Op::Notice(text) => Step::Notice {
                text: self.text(text)?,
            },
            Op::Battle(enemy) => Step::Battle {
                enemy: self.name(enemy)?,
            },
            Op::Give(items) => {
                let (item, count) = self.items(items)?;
                Step::Give { item, count }
            }
            Op::Take(items) => {
                let (item, count) = self.items(items)?;
                Step::Take { item, count }
            }
            Op::Background(picture) => Step::Background {
                picture: self.optional_name(picture)?,
            },
            Op::Music(track) => Step::Music {
                track: self.optional_name(track)?,
            },
            Op::Scene(name, arrival) => Step::Scene {
                name: self.name(name)?,
                arrival: self.optional_name(arrival)?,
            },
            Op::Open(screen) => Step::Open {
                screen: self.name(screen)?,
            },
            Op::Command(name, arguments) => {
                let values = arguments
                    .iter()
                    .map(|argument| Ok(self.value(argument)?.unwrap_or(Value::Int(0))));
                Step::Command {
                    name: name.clone(),
                    arguments: values.collect::<Result<_, _>>()?,
                }
            }
            Op::Set(name, expression) => {
                let value = self.value(expression)?;
                self.assign(name, value);
                return Ok(onwards);
            }
            Op::Branch {
                condition,
                otherwise,
                ..
            } if !self.holds(condition)? => return Ok(Flow::Line(*otherwise)),
            Op::Jump(Some(condition), _) if !self.holds(condition)? => return Ok(onwards),
            Op::Branch { .. } | Op::EndIf => return Ok(onwards),
            Op::Jump(_, target) => return Ok(Flow::Jump(target)),
            Op::Call(target) => return Ok(Flow::Call(target)),
            Op::Return => return Ok(Flow::Return),
            Op::Stop => return Ok(Flow::Stop),
        }))
    }

    /// Asks the choice that starts at `index`, or skips it if it has nothing to offer.
    fn choice<'a>(
        &mut self,
        section: &'a Section,
        index: usize,
        prompt: Option<&Speech>,
    ) -> Result<Flow<'a>, Halt> {
        let (offers, after) = section.choice(index);
        let offered = self.offered(offers)?;
        if offered.is_empty() {
            return Ok(Flow::Line(after));
        }
        let speaker = self.optional_text(prompt.and_then(|speech| speech.speaker.as_ref()))?;
        let prompt = self.optional_text(prompt.map(|speech| &speech.text))?;
        let texts = offered.iter().map(|offer| self.text(&offer.text));
        let options = texts.collect::<Result<_, _>>()?;
        Ok(Flow::Ask(Step::Choice {
            speaker,
            prompt,
            options,
        }))
    }
    /// Finishes a line with the game's reply.
    pub(super) fn finish<'a>(
        &mut self,
        section: &'a Section,
        index: usize,
        reply: Reply,
    ) -> Result<Flow<'a>, Halt> {
        match (&section.lines[index].op, reply) {
            (Op::Prompt(_) | Op::Offer(_), Reply::Chose(chosen)) => {
                let (offers, after) = section.choice(index);
                let offered = self.offered(offers)?;
                let target = offered.get(chosen).and_then(|offer| offer.target.as_ref());
                return Ok(target.map_or(Flow::Line(after), Flow::Jump));
            }
            (Op::Battle(_), reply) => {
                self.variables.set("won", reply == Reply::Won);
                self.variables.set("lost", reply == Reply::Lost);
            }
            (Op::Open(_) | Op::Command(..), Reply::Value(value)) => {
                self.assign("result", Some(value))
            }
            (Op::Open(_) | Op::Command(..), _) => self.assign("result", None),
            _ => {}
        }
        Ok(Flow::Line(section.after(index)))
    }

    fn assign(&mut self, name: &str, value: Option<Value>) {
        match value {
            Some(value) => self.variables.set(name, value),
            None => {
                self.variables.remove(name);
            }
        }
    }
}
