//! The shapes between two moments of a frame, so that they can be put into another order.

use super::{Command, Shapes};
use core::ops::Range;

/// How much a [`Shapes`] held at one moment.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(crate) struct Mark {
    commands: usize,
    quads: usize,
    triangles: usize,
}

impl Shapes {
    #[inline]
    pub(crate) fn mark(&self) -> Mark {
        Mark {
            commands: self.commands.len(),
            quads: self.quads.len(),
            triangles: self.triangles.len(),
        }
    }

    /// Repeats what `other` was given between two marks.
    pub(crate) fn append_span(&mut self, other: &Self, Range { start, end }: Range<Mark>) {
        let within = |run: &Range<usize>, span: Range<usize>| {
            let first = run.start.max(span.start);
            first..run.end.min(span.end).max(first)
        };
        // The span's first shapes may have joined the command before it.
        for at in start.commands.saturating_sub(1)..end.commands {
            match &other.commands[at] {
                Command::Quads { range, style } => {
                    let quads = &other.quads[within(range, start.quads..end.quads)];
                    self.add_quads(quads.iter().copied(), *style);
                }
                Command::Triangles { range, style } => {
                    let triangles = &other.triangles[within(range, start.triangles..end.triangles)];
                    self.add_triangles(triangles.iter().copied(), *style);
                }
                command if at >= start.commands => self.commands.push(command.clone()),
                _ => {}
            }
        }
    }

    /// Forgets what came after a mark of the present pass.
    pub(crate) fn rewind(&mut self, mark: Mark) {
        self.commands.truncate(mark.commands);
        self.quads.truncate(mark.quads);
        self.triangles.truncate(mark.triangles);
        match self.commands.last_mut() {
            Some(Command::Quads { range, .. }) => range.end = mark.quads,
            Some(Command::Triangles { range, .. }) => range.end = mark.triangles,
            _ => {}
        }
    }
}
