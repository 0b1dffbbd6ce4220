//! Finding the lines that can never run.

use crate::program::{Expression, File, Offer, Op, Section};
use alloc::{vec, vec::Vec};
use kelapa_source::{Diagnostic, Warnings};

/// Warns at the start of each stretch of lines that nothing leads to. The game may start at any
/// label.
pub(crate) fn warn_of_unreachable_lines(path: &str, file: &File, warnings: &mut Warnings) {
    let mut starts = Vec::new();
    for section in file.sections.values() {
        let mut follows_reached = true;
        for (line, is_reached) in section.lines.iter().zip(reached(section)) {
            // An `@end` does nothing, so it is not worth a warning.
            if matches!(line.op, Op::EndIf) {
                continue;
            }
            if follows_reached && !is_reached {
                starts.push((line.number, line.column));
            }
            follows_reached = is_reached;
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
                // The run goes on below if an option has no target, or if none may be offered.
                let may_be_hidden = |offer: &&Offer| may_be(false, offer.condition.as_ref());
                reached[after] |= offers.iter().any(|offer| offer.target.is_none());
                reached[after] |= offers.iter().all(may_be_hidden);
            }
            _ => reached[section.after(index)] = true,
        }
    }
    reached
}
