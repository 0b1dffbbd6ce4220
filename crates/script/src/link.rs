//! Finding faults without running anything.

use crate::Scripts;
use crate::program::{Expression, File, Op, Section};
use alloc::{vec, vec::Vec};
use kelapa_source::{Diagnostic, Files, Warnings};

/// All that is wrong with a script and the files that it names.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Report {
    /// What stops it from loading, such as bad jumps and unknown commands.
    pub errors: Warnings,
    /// Lines that can never run.
    pub warnings: Warnings,
}

/// Reads a script and the files that it names, and reports every fault where [`Scripts::load`] stops at the first.
pub fn check(path: &str, files: &mut (impl Files + ?Sized)) -> Report {
    Scripts::new().read(path, |path| files.text(path)).1
}

/// Warns at the start of each stretch of lines that nothing leads to. The game may start at any label.
pub(crate) fn warn_of_unreachable_lines(path: &str, file: &File, warnings: &mut Warnings) {
    let mut starts = Vec::new();
    for section in file.sections.values() {
        let mut follows_reached = true;
        for (line, is_reached) in section.lines.iter().zip(reached(section)) {
            if !matches!(line.op, Op::EndIf) {
                starts
                    .extend((follows_reached && !is_reached).then_some((line.number, line.column)));
                follows_reached = is_reached;
            }
        }
    }
    starts.sort_unstable();
    for (line, column) in starts {
        warnings.add(|| {
            Diagnostic::new(path, "this line is unreachable: nothing leads to it")
                .at_line(line, column)
        });
    }
}

/// Within a section the flow only goes forwards, so one pass finds every line that can run.
fn reached(section: &Section) -> Vec<bool> {
    let may_be = |wanted: bool, condition: Option<&Expression>| match condition {
        None => wanted,
        Some(Expression::Literal(value)) => value.is_true() == wanted,
        Some(_) => true,
    };
    let mut reached = vec![false; section.lines.len() + 1];
    reached[0] = true;
    let mut choice_end = 0;
    for (index, line) in section.lines.iter().enumerate() {
        if !reached[index] || index < choice_end {
            continue;
        }
        match &line.op {
            Op::Return | Op::Stop => {}
            Op::Jump(condition, _) => {
                reached[section.after(index)] |= may_be(false, condition.as_ref())
            }
            Op::Branch {
                condition,
                otherwise,
                ..
            } => {
                reached[section.after(index)] |= may_be(true, Some(condition));
                reached[*otherwise] |= may_be(false, Some(condition));
            }
            Op::Prompt(_) | Op::Offer(_) => {
                let (offers, after) = section.choice(index);
                let offers: Vec<_> = offers.collect();
                choice_end = index + offers.len() + usize::from(matches!(line.op, Op::Prompt(_)));
                reached[index..choice_end].fill(true);
                reached[after] |= offers.iter().any(|offer| offer.target.is_none())
                    || offers
                        .iter()
                        .all(|offer| may_be(false, offer.condition.as_ref()));
            }
            _ => reached[section.after(index)] = true,
        }
    }
    reached
}
