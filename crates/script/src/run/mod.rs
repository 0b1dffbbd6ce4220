//! A running script.

mod catch_up;
mod evaluate;
mod execute;
mod start;
#[cfg(feature = "serde")]
mod stored;

use crate::frame::Frame;

use crate::step::Expected;
use crate::{Reply, Scripts, Step, Translate, Variables, WrongReply};
use alloc::{format, vec, vec::Vec};
use evaluate::{Evaluator, Halt, Seen};
use execute::Flow;
use kelapa_source::{Cause, Diagnostic};

/// One run of a script, from [`Scripts::start`]. It is plain data, and can be saved between any two
/// calls.
///
/// ```
/// use kelapa_script::{Reply, Scripts, Step, Variables};
///
/// let scripts = Scripts::parse("inn.script", "== welcome\nGood evening.")?;
/// let mut variables = Variables::new();
/// let mut runner = scripts.start("welcome")?;
/// assert!(matches!(runner.step(&scripts, &mut variables, &())?, Step::Say { .. }));
/// runner.reply(Reply::Done)?;
/// assert_eq!(runner.step(&scripts, &mut variables, &())?, Step::End);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(try_from = "stored::Runner", into = "stored::Runner")
)]
pub struct Runner {
    /// The current line, after the calls that led to it.
    frames: Vec<Frame>,
    seen: Seen,
    waiting: Option<Expected>,
    /// A reply that the next step has yet to act on.
    reply: Option<Reply>,
    /// The commands since the player last saw a step.
    commands: usize,
}

impl Runner {
    fn at(frame: Frame) -> Self {
        Self {
            frames: vec![frame],
            seen: Seen::default(),
            waiting: None,
            reply: None,
            commands: 0,
        }
    }

    /// Runs to the next thing that the game has to do.
    ///
    /// Until the game [replies](Self::reply), this gives the same step again, with the same values,
    /// in the language of `strings`.
    ///
    /// If the scripts have been edited, it goes on at the same line or the nearest that still
    /// stands, and repeats no command.
    ///
    /// # Errors
    /// Fails if the run does not [fit](Self::fits) the scripts, passes a limit, or meets a line
    /// that cannot be worked out, such as one with a variable that is not set. The run stays at
    /// that line.
    pub fn step(
        &mut self,
        scripts: &Scripts,
        variables: &mut Variables,
        strings: &impl Translate,
    ) -> Result<Step, Diagnostic> {
        self.catch_up(scripts)?;
        let step = self.run(scripts, variables, strings);
        self.mark_frames(scripts);
        step
    }

    fn run(
        &mut self,
        scripts: &Scripts,
        variables: &mut Variables,
        strings: &dyn Translate,
    ) -> Result<Step, Diagnostic> {
        while let Some(frame) = self.frames.last()
            && let Some(section) = frame.labelled(scripts)
        {
            let index = frame.line;
            let Some(line) = section.lines.get(index) else {
                self.follow(Flow::Return, scripts)?;
                continue;
            };
            let error =
                |message| Diagnostic::new(&frame.file, message).at_line(line.number, line.column);
            let limits = scripts.limits;
            if self.commands > limits.commands {
                let limit = limits.commands;
                let message = format!(
                    "ran past the limit of {limit} commands with nothing shown; is this loop endless?"
                );
                return Err(error(message).because(Cause::Limit));
            }
            let mut evaluator = Evaluator {
                seen: &mut self.seen,
                variables,
                strings,
            };
            let flow = match self.reply.take() {
                Some(reply) => evaluator.finish(section, index, reply),
                None if frame.passed.binary_search(&index).is_ok() => {
                    Ok(Flow::Line(section.after(index)))
                }
                None => evaluator.execute(section, index),
            };
            match flow {
                Ok(Flow::Ask(step)) => return Ok(self.ask(step)),
                Ok(Flow::Call(_)) if self.frames.len() > limits.calls => {
                    let message = format!("calls nest past the limit of {} calls", limits.calls);
                    return Err(error(message).because(Cause::Limit));
                }
                Ok(flow) => self.follow(flow, scripts)?,
                Err(Halt::NeedsCount(item)) => return Ok(self.ask(Step::CheckItem { item })),
                Err(Halt::Fault(message)) => {
                    // The game may mend a variable and try again.
                    self.seen = Seen::default();
                    self.waiting = None;
                    return Err(error(message));
                }
            }
        }
        Ok(Step::End)
    }

    /// Answers the step that waits. Nothing more runs until the next [`step`](Self::step).
    ///
    /// # Errors
    /// Fails if no step waits, or the one that waits does not take this reply.
    pub fn reply(&mut self, reply: Reply) -> Result<(), WrongReply> {
        let Some(expected) = self.waiting.take_if(|expected| expected.takes(&reply)) else {
            let expected = self.waiting.clone();
            return Err(WrongReply { reply, expected });
        };
        match (expected, reply) {
            // A count does not finish its line, which is worked out again with it.
            (Expected::Count { item }, Reply::Count(count)) => {
                self.seen.items.insert(item, count);
            }
            (_, reply) => self.reply = Some(reply),
        }
        Ok(())
    }

    /// Whether a step waits for its reply.
    pub fn is_waiting(&self) -> bool {
        self.waiting.is_some()
    }

    /// Whether the run has reached [`Step::End`].
    pub fn has_ended(&self) -> bool {
        self.frames.is_empty()
    }

    /// Checks that a saved run can resume in these scripts, however they were edited.
    ///
    /// # Errors
    /// Fails only if the run's file is not loaded, and no loaded file has its lines.
    pub fn fits(&self, scripts: &Scripts) -> Result<(), Diagnostic> {
        self.clone().catch_up(scripts)
    }

    fn ask(&mut self, step: Step) -> Step {
        // A game answers these at once, so a loop of them would hang it as surely as a loop of
        // jumps.
        let is_unseen = matches!(
            step,
            Step::CheckItem { .. }
                | Step::Give { .. }
                | Step::Take { .. }
                | Step::Background { .. }
                | Step::Music { .. }
        );
        if !is_unseen {
            self.commands = 0;
        }
        self.waiting = Some(Expected::after(&step));
        step
    }

    fn follow(&mut self, flow: Flow<'_>, scripts: &Scripts) -> Result<(), Diagnostic> {
        match flow {
            Flow::Ask(_) => {}
            Flow::Line(line) => {
                if let Some(frame) = self.frames.last_mut() {
                    frame.line = line;
                }
            }
            Flow::Jump(target) | Flow::Call(target) => {
                let frame = scripts.frame(&target.file, target.label.as_deref())?;
                if matches!(flow, Flow::Jump(_)) {
                    self.frames.pop();
                }
                self.frames.push(frame);
            }
            Flow::Return => {
                self.frames.pop();
                if let Some(caller) = self.frames.last_mut() {
                    caller.come_back(scripts);
                }
            }
            Flow::Stop => self.frames.clear(),
        }
        self.seen = Seen::default();
        self.waiting = None;
        self.commands = self.commands.saturating_add(1);
        Ok(())
    }
}
