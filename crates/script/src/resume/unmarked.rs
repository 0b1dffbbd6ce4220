//! Saves of release 1, which hold no marks: only a line's index, the section's fingerprint and the
//! step that waits.

use super::{Place, choice_start};
use crate::frame::Frame;
use crate::program::{Kind, Mark, Section, hash_back, hash_on};
use alloc::vec::Vec;

/// Each length that is tried is a chance for two hashes to agree by accident.
const LONGEST_ADDITION: usize = 64;

/// What a run's state tells of the line that a frame is at.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Clue<'a> {
    /// No line has run.
    Unstarted,
    /// It is a call that has not returned.
    Calling,
    /// The player was shown it, and it takes `Reply::Done`.
    Shown {
        is_answered: bool,
    },
    /// It changes the bag, the background or the music.
    Unseen,
    Choice {
        is_answered: bool,
    },
    Battle,
    /// It is a screen or a game's command.
    Result,
    /// It counts this item.
    Counting(&'a str),
    /// It failed.
    Unknown,
}

impl Clue<'_> {
    /// Whether other lines may run before this one, with no reply lost and no battle or screen cut
    /// short.
    pub(super) fn can_wait(self) -> bool {
        matches!(
            self,
            Self::Shown { .. } | Self::Choice { is_answered: false }
        )
    }

    pub(super) fn is_answered(self) -> bool {
        matches!(
            self,
            Self::Shown { is_answered: true } | Self::Choice { is_answered: true }
        )
    }

    fn fits(self, kind: Kind, written: &str) -> bool {
        match self {
            Self::Calling => kind == Kind::Call,
            Self::Shown { .. } => matches!(kind, Kind::Say | Kind::Notice),
            Self::Unseen => matches!(
                kind,
                Kind::Give | Kind::Take | Kind::Background | Kind::Music
            ),
            Self::Choice { .. } => kind.is_in_choice(),
            Self::Battle => kind == Kind::Battle,
            Self::Result => matches!(kind, Kind::Open | Kind::Command),
            Self::Counting(item) => kind.steers() && written.contains(item),
            Self::Unstarted | Self::Unknown => false,
        }
    }
}

/// The marks that the section had, if its only edit is that lines were added in one place.
///
/// The hash can be run backwards. Run forwards from the top, and backwards from the saved
/// fingerprint, it has the same value at the two ends of what was added.
pub(super) fn before_addition(frame: &Frame, section: &Section) -> Option<Vec<Mark>> {
    let lines: Vec<&[u8]> = section
        .text
        .split_inclusive('\n')
        .map(str::as_bytes)
        .collect();
    let mut from_end = alloc::vec![frame.fingerprint; lines.len() + 1];
    for (index, line) in lines.iter().enumerate().rev() {
        from_end[index] = hash_back(from_end[index + 1], line);
    }
    let mut from_top = 0;
    for (start, line) in lines.iter().enumerate() {
        let mut ends = (start + 1..=lines.len()).take(LONGEST_ADDITION);
        if let Some(end) = ends.find(|&end| from_end[end] == from_top) {
            let marks = [&section.marks[..start], &section.marks[end..]].concat();
            return (frame.line < marks.len()).then_some(marks);
        }
        from_top = hash_on(from_top, line);
    }
    None
}

/// The line nearest to the saved index that could have given the step that waits.
pub(super) fn guess(saved: usize, clue: Clue<'_>, section: &Section) -> Place {
    let marks = &section.marks;
    let lines = marks.iter().zip(section.text.lines()).enumerate();
    let fitting: Vec<usize> = lines
        .filter(|(_, (mark, text))| clue.fits(mark.kind, text))
        .map(|(at, _)| at)
        .collect();
    let nearest = fitting.iter().min_by_key(|line| line.abs_diff(saved));
    let Some(&nearest) = nearest else {
        // No line fits, so go on from the saved index, past any command that may have run.
        let line = (saved..marks.len())
            .find(|&line| !marks[line].kind.is_command())
            .unwrap_or(marks.len());
        let line = line.checked_sub(1).map_or(0, |above| section.after(above));
        return Place::elsewhere(choice_start(marks, line));
    };

    if saved == 0 && nearest > 0 && matches!(clue, Clue::Shown { .. }) {
        // No command of the section has run, so none needs to be skipped.
        return Place::elsewhere(0);
    }

    // Dialogue is common, so the saved line may as well be the next one. The commands up to there
    // may have run.
    let mut passed = Vec::new();
    if matches!(clue, Clue::Shown { .. }) && nearest < saved {
        let next = fitting
            .iter()
            .copied()
            .find(|&line| line > saved)
            .unwrap_or(saved.min(marks.len()));
        passed.extend((nearest + 1..next).filter(|&line| marks[line].kind.is_command()));
    }
    Place {
        line: choice_start(marks, nearest),
        passed,
        is_same_line: !matches!(clue, Clue::Choice { .. }),
    }
}
