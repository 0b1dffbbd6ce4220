//! Transitions as a Mermaid state diagram.

use super::nesting::outwards;
use super::{Chart, Full, Transition};
use core::fmt::{self, Debug, Display, Write};

/// Up to `ROOM` different transitions. It displays as Mermaid, with states and events named by
/// their `Debug`.
#[derive(Clone, Debug)]
pub struct Diagram<S, E, const ROOM: usize = 64>(heapless::Vec<Transition<S, E>, ROOM>);

impl<S, E, const ROOM: usize> Default for Diagram<S, E, ROOM> {
    fn default() -> Self {
        Self(heapless::Vec::new())
    }
}

impl<S: Chart, E: Clone + PartialEq, const ROOM: usize> Diagram<S, E, ROOM> {
    /// Adds what [`Chart::trace`] was told, unless it is there already.
    ///
    /// # Errors
    /// A full diagram hands the transition back.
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
    /// Every state that a transition names, and those around it, with repeats.
    fn states(&self) -> impl Iterator<Item = S> {
        self.0
            .iter()
            .flat_map(|transition| outwards(transition.from).chain(outwards(transition.to)))
    }

    /// Where a state first comes in [`states`](Self::states), which gives it a name without a heap.
    fn number(&self, state: S) -> usize {
        self.states().take_while(|other| *other != state).count()
    }

    fn declare(&self, parent: Option<S>, indent: usize, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (number, state) in self.states().enumerate() {
            let is_new_child = state.parent() == parent && self.number(state) == number;
            if !is_new_child {
                continue;
            }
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
        for transition in &self.0 {
            let from = self.number(transition.from);
            let to = self.number(transition.to);
            write!(f, "    s{from} --> s{to} : ")?;
            write!(Escaped(f), "{:?}", transition.event)?;
            writeln!(f)?;
        }
        Ok(())
    }
}

/// Writes all but letters and digits as Mermaid's entity codes. Spaces too, or `direction LR` would
/// be an order.
struct Escaped<'a, W>(&'a mut W);

impl<W: Write> Write for Escaped<'_, W> {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        for letter in text.chars() {
            if letter.is_alphanumeric() {
                self.0.write_char(letter)?;
            } else {
                write!(self.0, "#{};", u32::from(letter))?;
            }
        }
        Ok(())
    }
}
