//! A runner's serde form.
//!
//! Formats such as postcard store fields by position, so these structs keep the fields of release 1
//! and can never gain one. An enum can gain a variant, so all that is newer is in [`Waiting`].

use super::Seen;
use crate::Reply;
use crate::program::Mark;
use crate::step::Expected;
use alloc::{string::String, vec::Vec};
use serde::{Deserialize, Serialize};

#[derive(Serialize, Deserialize)]
pub(super) struct Runner {
    frames: Vec<Frame>,
    seen: Seen,
    waiting: Option<Waiting>,
    reply: Option<Reply>,
    commands: usize,
}

#[derive(Serialize, Deserialize)]
struct Frame {
    file: String,
    label: String,
    fingerprint: u32,
    line: usize,
}

/// The variants of [`Expected`] that release 1 wrote, in their order, and the one written now.
#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Waiting {
    Done,
    Choice {
        options: usize,
    },
    Battle,
    Count {
        item: String,
    },
    Result,
    Marked {
        expected: Option<Expected>,
        /// One for each frame.
        notes: Vec<Notes>,
    },
}

/// What a frame knows beyond its place, to find that again in an edited script.
#[derive(Serialize, Deserialize)]
struct Notes {
    marks: Vec<Mark>,
    passed: Vec<usize>,
    has_lost_call: bool,
}

impl From<super::Runner> for Runner {
    fn from(runner: super::Runner) -> Self {
        let mut frames = Vec::new();
        let mut notes = Vec::new();
        for frame in runner.frames {
            frames.push(Frame {
                file: frame.file,
                label: frame.label,
                fingerprint: frame.fingerprint,
                line: frame.line,
            });
            notes.push(Notes {
                marks: frame.marks,
                passed: frame.passed,
                has_lost_call: frame.has_lost_call,
            });
        }
        let expected = runner.waiting;
        Self {
            frames,
            seen: runner.seen,
            waiting: Some(Waiting::Marked { expected, notes }),
            reply: runner.reply,
            commands: runner.commands,
        }
    }
}

impl TryFrom<Runner> for super::Runner {
    type Error = &'static str;

    fn try_from(stored: Runner) -> Result<Self, Self::Error> {
        let mut frames: Vec<_> = stored.frames.into_iter().map(unmarked).collect();
        let waiting = match stored.waiting {
            None => None,
            Some(Waiting::Done) => Some(Expected::Done),
            Some(Waiting::Choice { options }) => Some(Expected::Choice { options }),
            Some(Waiting::Battle) => Some(Expected::Battle),
            Some(Waiting::Count { item }) => Some(Expected::Count { item }),
            Some(Waiting::Result) => Some(Expected::Result),
            Some(Waiting::Marked { expected, notes }) => {
                add_notes(&mut frames, notes)?;
                expected
            }
        };
        Ok(Self {
            frames,
            seen: stored.seen,
            waiting,
            reply: stored.reply,
            commands: stored.commands,
        })
    }
}

fn unmarked(frame: Frame) -> crate::frame::Frame {
    crate::frame::Frame {
        file: frame.file,
        label: frame.label,
        fingerprint: frame.fingerprint,
        line: frame.line,
        marks: Vec::new(),
        passed: Vec::new(),
        has_lost_call: false,
    }
}

fn add_notes(frames: &mut [crate::frame::Frame], notes: Vec<Notes>) -> Result<(), &'static str> {
    if notes.len() != frames.len() {
        return Err("a script's run needs one set of notes for each of its frames");
    }
    for (frame, notes) in frames.iter_mut().zip(notes) {
        if !notes.passed.is_sorted() {
            return Err("the lines that a script's run has passed are out of order");
        }
        frame.marks = notes.marks;
        frame.passed = notes.passed;
        frame.has_lost_call = notes.has_lost_call;
    }
    Ok(())
}
