//! A parsed file: sections of lines, each line one operation.

mod mark;

pub(crate) use mark::{Kind, Mark, hash_back, hash_on};

use crate::Value;
use alloc::{boxed::Box, collections::BTreeMap, string::String, vec::Vec};

/// The label of the lines above a file's first label.
pub(crate) const TOP: &str = "";

#[derive(Clone, Debug, Default)]
pub(crate) struct File {
    pub(crate) sections: BTreeMap<String, Section>,
    /// The label at which the file as a whole starts.
    pub(crate) first_label: String,
}

impl File {
    pub(crate) fn labels(&self) -> impl Iterator<Item = &str> {
        self.sections
            .keys()
            .map(String::as_str)
            .filter(|label| *label != TOP)
    }

    /// The section with this label, or the first one.
    pub(crate) fn section(&self, label: Option<&str>) -> Option<(&String, &Section)> {
        self.sections
            .get_key_value(label.unwrap_or(&self.first_label))
    }

    /// Every target that the file names, in the order of its lines.
    pub(crate) fn targets(&self) -> Vec<(usize, &Target)> {
        let lines = self.sections.values().flat_map(|section| &section.lines);
        let mut targets: Vec<_> = lines
            .filter_map(|line| Some((line.number, line.op.target()?)))
            .collect();
        targets.sort_by_key(|(number, _)| *number);
        targets
    }
}

/// The lines from one label to the next. A save holds an index into them, and so into the text
/// itself.
#[derive(Clone, Debug, Default)]
pub(crate) struct Section {
    pub(crate) lines: Vec<Line>,
    /// A hash of the lines as written, which tells a save whether its index still means the same.
    pub(crate) fingerprint: u32,
    /// One for each line.
    pub(crate) marks: Vec<Mark>,
    /// What the fingerprint is the hash of.
    pub(crate) text: String,
}

impl Section {
    pub(crate) fn push(&mut self, line: Line, written: &str) {
        let start = self.text.len();
        self.text.extend([written, "\n"]);
        self.fingerprint = hash_on(self.fingerprint, &self.text.as_bytes()[start..]);
        self.marks.push(Mark::of(&line.op, written));
        self.lines.push(line);
    }

    /// The line that runs after the one at `index`: the next, unless that starts another branch of
    /// an `@if`.
    pub(crate) fn after(&self, index: usize) -> usize {
        match self.lines.get(index + 1).map(|line| &line.op) {
            Some(Op::Branch { end: Some(end), .. }) => *end,
            _ => index + 1,
        }
    }

    /// The options of the choice that starts at `index`, and the line that runs after it.
    pub(crate) fn choice(&self, index: usize) -> (impl Iterator<Item = &Offer>, usize) {
        let first = index + usize::from(matches!(self.lines[index].op, Op::Prompt(_)));
        let offers = self.lines[first..].iter().map_while(|line| match &line.op {
            Op::Offer(offer) => Some(offer),
            _ => None,
        });
        let last = first + offers.clone().count() - 1;
        (offers, self.after(last))
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Line {
    pub(crate) number: usize,
    pub(crate) column: usize,
    pub(crate) op: Op,
}

#[derive(Clone, Debug)]
pub(crate) enum Op {
    Say(Speech),
    Prompt(Speech),
    Offer(Offer),
    Notice(String),
    Battle(Expression),
    Give(Items),
    Take(Items),
    Background(Option<Expression>),
    Music(Option<Expression>),
    Scene(Expression, Option<Expression>),
    Open(Expression),
    Command(String, Vec<Expression>),
    Set(String, Expression),
    /// `@if`, `@elif` or `@else`. It goes to `otherwise` when the condition fails. All but `@if`
    /// know their `@end`.
    Branch {
        condition: Expression,
        otherwise: usize,
        end: Option<usize>,
    },
    EndIf,
    Jump(Option<Expression>, Target),
    Call(Target),
    Return,
    Stop,
}

impl Op {
    /// What the player reads of it.
    pub(crate) fn texts(&self) -> impl Iterator<Item = &String> {
        let (speaker, text) = match self {
            Self::Say(speech) | Self::Prompt(speech) => {
                (speech.speaker.as_ref(), Some(&speech.text))
            }
            Self::Offer(Offer { text, .. }) | Self::Notice(text) => (None, Some(text)),
            _ => (None, None),
        };
        speaker.into_iter().chain(text)
    }

    fn target(&self) -> Option<&Target> {
        match self {
            Self::Jump(_, target) | Self::Call(target) => Some(target),
            Self::Offer(offer) => offer.target.as_ref(),
            _ => None,
        }
    }
}

#[derive(Clone, Debug)]
pub(crate) struct Speech {
    pub(crate) speaker: Option<String>,
    pub(crate) text: String,
}

/// One option of a choice.
#[derive(Clone, Debug)]
pub(crate) struct Offer {
    pub(crate) condition: Option<Expression>,
    pub(crate) text: String,
    pub(crate) target: Option<Target>,
}

#[derive(Clone, Debug)]
pub(crate) struct Items {
    pub(crate) count: Expression,
    pub(crate) item: Expression,
}

#[derive(Clone, Debug)]
pub(crate) struct Target {
    /// A folded path.
    pub(crate) file: String,
    pub(crate) label: Option<String>,
    pub(crate) column: usize,
}

#[derive(Clone, Debug)]
pub(crate) enum Expression {
    Literal(Value),
    Variable(String),
    /// How many of an item the bag holds.
    Count(Box<Self>),
    Not(Box<Self>),
    /// Operators of one precedence, applied from the left. It is flat so that a long sum needs no
    /// deep stack.
    Chain(Box<Self>, Vec<(Operator, Self)>),
}

impl Expression {
    pub(crate) fn with(self, operator: Operator, right: Self) -> Self {
        Self::Chain(Box::new(self), alloc::vec![(operator, right)])
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Operator {
    Or,
    And,
    Equal,
    Unequal,
    Less,
    AtMost,
    Greater,
    AtLeast,
    Add,
    Subtract,
    Multiply,
    Divide,
    Remainder,
}
