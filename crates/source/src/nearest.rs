//! Suggestions for a name that was not found.

use alloc::{string::String, vec::Vec};
use core::fmt;

const MOST: usize = 3;
/// Only so many characters are compared, which bounds the cost on hostile names.
const COMPARED: usize = 64;

/// The known names that are closest to a missing one.
///
/// It prints as the end of a message, ``; did you mean `buy` or `bag`?``, or as nothing if no name is close.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Nearest(Vec<String>);

impl Nearest {
    /// Picks up to three of `known`, closest first. Letter case counts for nothing.
    pub fn new(missing: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let wanted = letters(missing);
        let tolerance = (wanted.len() / 3).max(1);
        let mut close: Vec<(usize, String)> = Vec::new();
        for name in known {
            let candidate = letters(name.as_ref());
            let is_part = wanted.len() > 2 && candidate.windows(wanted.len()).any(|part| part == wanted);
            let distance = edit_distance(&wanted, &candidate);
            if distance <= tolerance || is_part {
                close.push((distance, name.as_ref().into()));
            }
        }
        close.sort_unstable();
        close.dedup();
        Self(close.into_iter().take(MOST).map(|(_, name)| name).collect())
    }

    /// The names, closest first.
    pub fn names(&self) -> &[String] {
        &self.0
    }
}

impl fmt::Display for Nearest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.0.as_slice() {
            [] => Ok(()),
            [only] => write!(f, "; did you mean `{only}`?"),
            [others @ .., last] => write!(f, "; did you mean `{}` or `{last}`?", others.join("`, `")),
        }
    }
}

fn letters(name: &str) -> Vec<char> {
    name.chars().flat_map(char::to_lowercase).take(COMPARED).collect()
}

/// How many insertions, deletions, replacements and swaps of neighbours turn one into the other.
fn edit_distance(one: &[char], other: &[char]) -> usize {
    let mut above: [usize; COMPARED + 1] = core::array::from_fn(|column| column);
    let mut two_above = above;
    for (row, letter) in one.iter().enumerate() {
        let mut costs = [row + 1; COMPARED + 1];
        for (column, other_letter) in other.iter().enumerate() {
            let replaced = above[column] + usize::from(letter != other_letter);
            let is_swap = row > 0 && column > 0 && *letter == other[column - 1] && one[row - 1] == *other_letter;
            let swapped = if is_swap { two_above[column - 1] + 1 } else { replaced };
            costs[column + 1] = replaced.min(swapped).min(costs[column] + 1).min(above[column + 1] + 1);
        }
        (two_above, above) = (above, costs);
    }
    above[other.len()]
}
