//! The section that a saved place is in, after sections have been renamed, split or moved to
//! another file.

use crate::Scripts;
use crate::frame::Frame;
use crate::program::{Op, Section};
use alloc::collections::BTreeSet;

#[derive(Clone, Copy)]
pub(super) struct Home<'a> {
    pub(super) file: &'a str,
    pub(super) label: &'a str,
    pub(super) section: &'a Section,
}

fn labelled<'a>(frame: &'a Frame, scripts: &'a Scripts) -> Option<Home<'a>> {
    Some(Home {
        file: &frame.file,
        label: &frame.label,
        section: frame.labelled(scripts)?,
    })
}

fn hashes(section: &Section) -> BTreeSet<u32> {
    section.marks.iter().map(|mark| mark.hash).collect()
}

/// The section with the frame's label, unless another has its saved line or most of its lines.
pub(super) fn home_of<'a>(frame: &'a Frame, scripts: &'a Scripts) -> Option<Home<'a>> {
    let labelled = labelled(frame, scripts);
    let kept = labelled
        .map(|home| hashes(home.section))
        .unwrap_or_default();
    let own_line = frame.marks.get(frame.line).map(|mark| mark.hash);
    if labelled.is_some() && own_line.is_none_or(|hash| kept.contains(&hash)) {
        return labelled;
    }

    // `@end` and the like are in every section, so they tell nothing.
    let telling = frame
        .marks
        .iter()
        .filter(|mark| mark.kind.is_in_choice() || !mark.kind.steers());
    let missing: BTreeSet<u32> = telling
        .map(|mark| mark.hash)
        .filter(|hash| !kept.contains(hash))
        .collect();
    let rank = |home: Home<'_>| {
        let held = hashes(home.section);
        let shared = held.intersection(&missing).count();
        let has_own_line = shared > 1 && own_line.is_some_and(|hash| held.contains(&hash));
        let is_same = frame.is_in(home.section) && !home.section.lines.is_empty();
        let is_renamed = labelled.is_none() && (is_same || 2 * shared > missing.len());
        let has_label = home.label == frame.label;
        let is_in_file = home.file == frame.file;
        (has_own_line || is_renamed).then_some((is_same, shared, has_label, is_in_file))
    };
    let homes = scripts.files.iter().flat_map(|(file, parsed)| {
        parsed.sections.iter().map(move |(label, section)| Home {
            file,
            label,
            section,
        })
    });
    let best = homes
        .filter_map(|home| Some((rank(home)?, home)))
        .max_by_key(|(rank, _)| *rank);
    best.map(|(_, home)| home).or(labelled)
}

/// The frame's old section and a line of it, if that line calls the section to which the frame has
/// moved.
pub(super) fn caller_of<'a>(
    home: Home<'_>,
    frame: &'a Frame,
    scripts: &'a Scripts,
) -> Option<(Home<'a>, usize)> {
    let old = labelled(frame, scripts)?;
    if old.file == home.file && old.label == home.label {
        return None;
    }
    let calls_home = |op: &Op| {
        let Op::Call(target) = op else { return false };
        let landing = scripts
            .files
            .get(&target.file)
            .and_then(|file| file.section(target.label.as_deref()));
        target.file == home.file && landing.is_some_and(|(label, _)| label == home.label)
    };
    let lines = &old.section.lines;
    let call = lines.iter().position(|line| calls_home(&line.op))?;
    Some((old, call))
}
