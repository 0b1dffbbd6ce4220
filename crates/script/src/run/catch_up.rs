//! Carrying a run over into edited scripts.

use super::{Runner, Seen};
use crate::frame::Frame;
use crate::program::TOP;
use crate::resume::{Clue, resume};
use crate::step::Expected;
use crate::{Reply, Scripts};
use alloc::{format, vec::Vec};
use kelapa_source::Diagnostic;

impl Runner {
    /// Moves each frame to its place in these scripts. After an error nothing has changed.
    pub(super) fn catch_up(&mut self, scripts: &Scripts) -> Result<(), Diagnostic> {
        let is_unedited = |frame: &Frame| {
            let section = frame.labelled(scripts);
            section.is_some_and(|section| frame.is_in(section))
        };
        if self.frames.iter().all(is_unedited) {
            return Ok(());
        }
        let mut frames = Vec::new();
        // Of the innermost frame: whether it is at the same line, if its section is left at all.
        let mut innermost = None;
        for (depth, frame) in self.frames.iter().enumerate() {
            let clue = if depth + 1 == self.frames.len() {
                self.clue(frame.line)
            } else {
                Clue::Calling
            };
            let resumed = resume(frame, clue, scripts);
            if resumed.is_none() && depth == 0 && !scripts.files.contains_key(&frame.file) {
                return Err(not_loaded(frame));
            }
            innermost = resumed.as_ref().map(|resumed| resumed.is_at_same_line);
            if let Some(resumed) = resumed {
                frames.extend(resumed.frames);
            }
        }
        // If the innermost section is gone, the run returns to its caller.
        if innermost.is_none()
            && let Some(caller) = frames.last_mut()
        {
            caller.come_back(scripts);
        }
        if innermost != Some(true) {
            self.seen = Seen::default();
            self.waiting = None;
            self.reply = None;
        }
        self.frames = frames;
        Ok(())
    }

    /// Notes the lines of each section that the run is in, so that a save can find its place among
    /// edited ones.
    pub(super) fn mark_frames(&mut self, scripts: &Scripts) {
        for frame in &mut self.frames {
            if frame.marks.is_empty()
                && let Some(section) = frame.labelled(scripts)
            {
                frame.marks.clone_from(&section.marks);
            }
        }
    }

    /// What the run's state tells of the innermost frame's line.
    fn clue(&self, line: usize) -> Clue<'_> {
        let is_answered = self.reply.is_some();
        match (&self.waiting, &self.reply) {
            (Some(Expected::Choice { .. }), _) | (_, Some(Reply::Chose(_))) => {
                Clue::Choice { is_answered }
            }
            (Some(Expected::Battle), _) | (_, Some(Reply::Won | Reply::Lost)) => Clue::Battle,
            (Some(Expected::Result), _) | (_, Some(Reply::Value(_))) => Clue::Result,
            (Some(Expected::Count { item }), _) => Clue::Counting(item),
            // A step that the player sees sets the count of commands to 0.
            (Some(Expected::Done), _) | (_, Some(_)) if self.commands == 0 => {
                Clue::Shown { is_answered }
            }
            (Some(Expected::Done), _) | (_, Some(_)) => Clue::Unseen,
            (None, None) => match self.seen.items.keys().next() {
                Some(item) => Clue::Counting(item),
                None if line == 0 => Clue::Unstarted,
                None => Clue::Unknown,
            },
        }
    }
}

fn not_loaded(frame: &Frame) -> Diagnostic {
    let place = if frame.label == TOP {
        "the top".into()
    } else {
        format!("`{}`", frame.label)
    };
    let message = format!("cannot resume the script at {place}: the file is not loaded");
    Diagnostic::new(&frame.file, message)
}
