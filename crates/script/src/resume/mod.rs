//! Finding a saved place again in a script that has been edited.

mod edits;

mod sections;
mod unmarked;

pub(crate) use unmarked::Clue;

use crate::Scripts;
use crate::frame::Frame;
use crate::program::{Kind, Mark, Section};
use alloc::vec::Vec;
use edits::Edits;

/// Where a saved frame goes on.
pub(crate) struct Resumed {
    /// One frame, or two if its lines have moved into a section that the old one calls.
    pub(crate) frames: Vec<Frame>,
    /// Whether it is at the line that it was saved at, so that a reply to that line still holds.
    pub(crate) is_at_same_line: bool,
}

/// A place in an edited section.
struct Place {
    line: usize,
    passed: Vec<usize>,
    is_same_line: bool,
}

impl Place {
    /// A line other than the saved one, with nothing ahead of it to skip.
    fn elsewhere(line: usize) -> Self {
        Self {
            line,
            passed: Vec::new(),
            is_same_line: false,
        }
    }
}

/// Finds where a frame goes on, or gives `None` if nothing is left of its section.
pub(crate) fn resume(frame: &Frame, clue: Clue<'_>, scripts: &Scripts) -> Option<Resumed> {
    let home = sections::home_of(frame, scripts)?;
    let place = place_in(home.section, frame, clue);

    let mut frames = Vec::new();
    if let Some((caller, line)) = sections::caller_of(home, frame, scripts) {
        let start = Frame::at_start(caller.file, caller.label, caller.section);
        frames.push(Frame { line, ..start });
    }
    let has_lost_call = clue == Clue::Calling && (frame.has_lost_call || !place.is_same_line);
    frames.push(Frame {
        line: place.line,
        passed: place.passed,
        has_lost_call,
        ..Frame::at_start(home.file, home.label, home.section)
    });
    Some(Resumed {
        frames,
        is_at_same_line: place.is_same_line,
    })
}

/// Tries the ways to find a frame's place, from the surest to a guess.
fn place_in(section: &Section, frame: &Frame, clue: Clue<'_>) -> Place {
    if frame.is_in(section) {
        Place {
            line: frame.line,
            passed: frame.passed.clone(),
            is_same_line: true,
        }
    } else if frame.line < frame.marks.len() {
        follow_edits(frame, &frame.marks, clue, section)
    } else if !frame.marks.is_empty() {
        // It was past the last line.
        Place::elsewhere(section.lines.len())
    } else if clue == Clue::Unstarted {
        Place::elsewhere(0)
    } else if let Some(marks) = unmarked::before_addition(frame, section) {
        follow_edits(frame, &marks, clue, section)
    } else {
        unmarked::guess(frame.line, clue, section)
    }
}

/// Follows the saved line from the `old` lines to the section's, so that no command is lost or
/// runs twice.
fn follow_edits(frame: &Frame, old: &[Mark], clue: Clue<'_>, section: &Section) -> Place {
    let new = &section.marks;
    let saved = frame.line;
    let edits = Edits::between(old, new);
    let is_behind = |line: usize| line < saved || frame.passed.binary_search(&line).is_ok();

    // A choice stands as long as any line of it does.
    let own_lines = saved..choice_end(old, saved);
    let standing = own_lines.clone().find_map(|line| edits.places[line]);
    let nearest = standing.unwrap_or_else(|| nearest_standing(&edits, old, saved, section));
    let target = choice_start(new, nearest);

    // A command that has yet to run, and now lies just above, is not lost: the run goes back for
    // it.
    let mut line = target;
    let is_below_a_branch = new
        .get(target)
        .is_some_and(|mark| matches!(mark.kind, Kind::Branch | Kind::End));
    if clue.can_wait() && !is_below_a_branch {
        let last_steering = new[..target].iter().rposition(|mark| mark.kind.steers());
        let stretch = last_steering.map_or(0, |steering| steering + 1);
        let to_come =
            (own_lines.end..old.len()).filter(|&it| old[it].kind.is_command() && !is_behind(it));
        let owed = to_come
            .filter_map(|it| edits.places[it])
            .filter(|it| (stretch..target).contains(it));
        line = owed.min().unwrap_or(target);
    }

    // Lines that have run, and now lie ahead, are skipped. Past the target, only commands are.
    let behind = (0..old.len())
        .filter(|&it| is_behind(it))
        .filter_map(|it| edits.places[it]);
    let mut passed: Vec<usize> = behind
        .filter(|&it| it >= line && (it < target || new[it].kind.is_command()))
        .collect();
    let has_gone_back = line < target;
    if has_gone_back && standing.is_some() && clue.is_answered() {
        passed.push(target);
    }
    passed.sort_unstable();

    // An option's number means something only among the same options.
    let is_choice_edited = old[saved].kind.is_in_choice()
        && new.get(target..choice_end(new, target)) != old.get(own_lines);
    Place {
        line,
        passed,
        is_same_line: standing.is_some() && !has_gone_back && !is_choice_edited,
    }
}

/// Where to go on from a line that has been removed.
fn nearest_standing(edits: &Edits, old: &[Mark], removed: usize, section: &Section) -> usize {
    let [old_gap, new_gap] = edits.gap_round(removed);
    if old[removed].kind == Kind::Branch {
        // Its condition was still open, so the next branch has its turn.
        return new_gap.end;
    }
    // What was written in its place runs, unless that may be a command that has run, in other
    // words.
    let above = old_gap.start..removed;
    let has_lost_command = above
        .clone()
        .any(|line| old[line].kind.is_command() && edits.places[line].is_none());
    let reworded = above
        .filter_map(|line| edits.places[line])
        .filter(|line| new_gap.contains(line));
    let first = reworded.max().map_or(new_gap.start, |last| last + 1);
    let is_safe = |&line: &usize| !has_lost_command || !section.marks[line].kind.is_command();
    let line = (first..new_gap.end).find(is_safe).unwrap_or(new_gap.end);
    line.checked_sub(1).map_or(0, |above| section.after(above))
}

/// The first line of the choice that `line` is in, or else `line`.
fn choice_start(marks: &[Mark], mut line: usize) -> usize {
    while line > 0
        && marks.get(line).is_some_and(|it| it.kind == Kind::Offer)
        && marks[line - 1].kind.is_in_choice()
    {
        line -= 1;
    }
    line
}

/// The index past the choice that starts at `line`, or else past that line.
fn choice_end(marks: &[Mark], line: usize) -> usize {
    let is_choice = marks.get(line).is_some_and(|mark| mark.kind.is_in_choice());
    let offers = marks
        .iter()
        .skip(line + 1)
        .take_while(|mark| is_choice && mark.kind == Kind::Offer);
    line + 1 + offers.count()
}
