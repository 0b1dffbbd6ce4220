//! Transitions as a Mermaid state diagram.

use super::nesting::outwards;
use super::{Chart, Full, Transition};
use core::fmt::{self, Debug, Display, Write};

/// Up to `ROOM` different transitions. It displays as Mermaid, with states and events named by their `Debug`.
#[derive(Clone, Debug)]
pub struct Diagram<S, E, const ROOM: usize = 64>(heapless::Vec<Transition<S, E>, ROOM>);

impl<S, E, const ROOM: usize> Default for Diagram<S, E, ROOM> {
    fn default() -> Self {
        Self(heapless::Vec::new())
    }
}

impl<S: Chart, E: Clone + PartialEq, const ROOM: usize> Diagram<S, E, ROOM> {
    /// Adds what [`Chart::trace`] was told, unless it is there already.
    pub fn add(
        &mut self,
        Transition { from, event, to }: Transition<S, &E>,
    ) -> Result<(), Full<Transition<S, E>>> {
        let transition = Transition {
            from,
            event: event.clone(),
            to,
        };
        if self.0.contains(&transition) {
            Ok(())
        } else {
            self.0.push(transition).map_err(|refused| Full {
                refused,
                room: ROOM,
            })
        }
    }
}

impl<S: Chart + Debug, E, const ROOM: usize> Diagram<S, E, ROOM> {
    /// With repeats.
    fn states(&self) -> impl Iterator<Item = S> {
        self.0
            .iter()
            .flat_map(|transition| outwards(transition.from).chain(outwards(transition.to)))
    }

    fn number(&self, state: S) -> usize {
        self.states().take_while(|other| *other != state).count()
    }

    fn declare(&self, parent: Option<S>, indent: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let children = self
            .states()
            .enumerate()
            .filter(|(_, state)| state.parent() == parent);
        for (number, state) in children.filter(|(number, state)| self.number(*state) == *number) {
            write!(f, "{:indent$}state \"", "")?;
            write!(Escaped(f), "{state:?}")?;
            write!(f, "\" as s{number}")?;
            if self.states().any(|other| other.parent() == Some(state)) {
                writeln!(f, " {{")?;
                self.declare(Some(state), indent + 4, f)?;
                write!(f, "{:indent$}}}", "")?;
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

impl<S: Chart + Debug, E: Debug, const ROOM: usize> Display for Diagram<S, E, ROOM> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "stateDiagram-v2")?;
        self.declare(None, 4, f)?;
        self.0
            .iter()
            .try_for_each(|Transition { from, event, to }| {
                write!(
                    f,
                    "    s{} --> s{} : ",
                    self.number(*from),
                    self.number(*to)
                )?;
                write!(Escaped(f), "{event:?}")?;
                writeln!(f)
            })
    }
}

/// Writes all but letters and digits as Mermaid's entity codes. Spaces too, or `direction LR` would be an order.
struct Escaped<'a, W>(&'a mut W);

impl<W: Write> Write for Escaped<'_, W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        text.chars().try_for_each(|letter| {
            if letter.is_alphanumeric() {
                self.0.write_char(letter)
            } else {
                write!(self.0, "#{};", u32::from(letter))
            }
        })
    }
}
