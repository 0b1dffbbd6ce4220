//! Carrying a run over into edited scripts.

use super::{Runner, Seen};
use crate::program::TOP;
use crate::resume::{Clue, resume};
use crate::step::Expected;
use crate::{Reply, Scripts};
use alloc::{format, vec::Vec};
use kelapa_source::Diagnostic;

impl Runner {
    /// Moves each frame to its place in these scripts. After an error nothing has changed.
    pub(super) fn catch_up(&mut self, scripts: &Scripts) -> Result<(), Diagnostic> {
        if self.frames.iter().all(|frame| {
            frame
                .labelled(scripts)
                .is_some_and(|section| frame.is_in(section))
        }) {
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
                let place = if frame.label == TOP {
                    "the top".into()
                } else {
                    format!("`{}`", frame.label)
                };
                let message =
                    format!("cannot resume the script at {place}: the file is not loaded");
                return Err(Diagnostic::new(&frame.file, message));
            }
            innermost = resumed.as_ref().map(|resumed| resumed.is_at_same_line);
            frames.extend(resumed.into_iter().flat_map(|resumed| resumed.frames));
        }
        if let (None, Some(caller)) = (innermost, frames.last_mut()) {
            caller.come_back(scripts);
        }
        if innermost != Some(true) {
            (self.seen, self.waiting, self.reply) = (Seen::default(), None, None);
        }
        self.frames = frames;
        Ok(())
    }

    /// Notes the lines of each section that the run is in, so that a save can find its place among edited ones.
    pub(super) fn mark_frames(&mut self, scripts: &Scripts) {
        for frame in self
            .frames
            .iter_mut()
            .filter(|frame| frame.marks.is_empty())
        {
            if let Some(section) = frame.labelled(scripts) {
                frame.marks.clone_from(&section.marks);
            }
        }
    }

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
