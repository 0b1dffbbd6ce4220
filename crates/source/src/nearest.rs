//! Suggestions for a name that was not found.

use alloc::{collections::BTreeMap, string::String, vec::Vec};
use core::fmt;

const MOST: usize = 3;
/// Only so many characters are compared, as many as a `u64` has bits.
const COMPARED: usize = 64;

/// The known names that are closest to a missing one.
///
/// It prints as the end of a message, ``; did you mean `buy` or `bag`?``, or as nothing if no name
/// is close.
///
/// ```
/// let hint = kelapa_source::Nearest::new("clsoe", ["open", "close"]);
/// assert_eq!(hint.to_string(), "; did you mean `close`?");
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Nearest(Vec<String>);

impl Nearest {
    /// Picks up to three of `known`, closest first. Letter case counts for nothing.
    pub fn new(missing: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let wanted = Pattern::new(missing);
        let tolerance = (wanted.length / 3).max(1);
        let mut close: Vec<(usize, String)> = Vec::new();
        for name in known {
            let name = name.as_ref();
            let (distance, is_part) = wanted.compare(name);
            // One or two letters are a part of too many names to be a hint.
            let is_close = distance <= tolerance || (is_part && wanted.length > 2);
            if !is_close {
                continue;
            }
            // The list stays sorted, and a name that is found is in it already.
            let search = close
                .binary_search_by(|(far, other)| (*far, other.as_str()).cmp(&(distance, name)));
            if let Err(place @ ..MOST) = search {
                close.insert(place, (distance, name.into()));
                close.truncate(MOST);
            }
        }
        Self(close.into_iter().map(|(_, name)| name).collect())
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
            [others @ .., last] => {
                write!(f, "; did you mean `{}` or `{last}`?", others.join("`, `"))
            }
        }
    }
}

/// The first letters of a name, in lower case.
fn letters(name: &str) -> impl Iterator<Item = char> {
    let lower = |letter: char| {
        if letter.is_ascii() {
            letter.to_ascii_lowercase()
        } else {
            letter.to_lowercase().next().unwrap_or(letter)
        }
    };
    name.chars().map(lower).take(COMPARED)
}

/// A name as the places of each of its letters, one bit a place.
struct Pattern {
    length: usize,
    ascii: [u64; 128],
    others: BTreeMap<char, u64>,
}

impl Pattern {
    fn new(name: &str) -> Self {
        let mut pattern = Self {
            length: 0,
            ascii: [0; 128],
            others: BTreeMap::new(),
        };
        for letter in letters(name) {
            let places = match pattern.ascii.get_mut(letter as usize) {
                Some(places) => places,
                None => pattern.others.entry(letter).or_default(),
            };
            *places |= 1 << pattern.length;
            pattern.length += 1;
        }
        pattern
    }

    /// The places at which the name has this letter.
    fn places(&self, letter: char) -> u64 {
        match self.ascii.get(letter as usize) {
            Some(&places) => places,
            None => self.others.get(&letter).copied().unwrap_or(0),
        }
    }

    /// How many insertions, deletions, replacements and swaps of neighbours turn it into `name`,
    /// and whether it is a part of `name`.
    ///
    /// This is Hyyrö's bit-vector method: a column of the table of distances is kept as where it
    /// rises and falls. The table has a row for each letter of the pattern, which is one bit, and a
    /// column for each letter of `name`. Neighbours in it differ by at most 1, and the answer is
    /// its bottom right corner.
    fn compare(&self, name: &str) -> (usize, bool) {
        let Some(last) = self.length.checked_sub(1) else {
            return (letters(name).count(), true);
        };
        let in_last_row = |rows: u64| (rows >> last & 1) as usize;
        // The rows that are 1 more, and 1 less, than the row above. The first column counts 1, 2, 3
        // and so on.
        let mut rises = u64::MAX;
        let mut falls = 0;
        // The rows that equal their neighbour above and to the left.
        let mut level = 0u64;
        let mut matched_before = 0;
        let mut distance = self.length;
        // Bit `n` says that the pattern's first `n + 1` letters end at this letter of `name`.
        let mut prefixes = 0;
        let mut prefixes_seen = 0;
        for letter in letters(name) {
            let matched = self.places(letter);
            let swapped = ((!level & matched) << 1) & matched_before;
            // The addition carries a match down a run of rising rows.
            let carried = (matched & rises).wrapping_add(rises) ^ rises;
            level = carried | matched | falls | swapped;

            // The rows that are 1 more, and 1 less, than in the column before.
            let grows = falls | !(level | rises);
            let shrinks = level & rises;
            distance = distance + in_last_row(grows) - in_last_row(shrinks);

            // Above the first row, the table counts the letters of `name`, and so always grows.
            let grows_above = grows << 1 | 1;
            let shrinks_above = shrinks << 1;
            rises = shrinks_above | !(level | grows_above);
            falls = grows_above & level;
            matched_before = matched;

            prefixes = (prefixes << 1 | 1) & matched;
            prefixes_seen |= prefixes;
        }
        (distance, in_last_row(prefixes_seen) == 1)
    }
}

#[cfg(test)]
mod tests {
    /// The definition, with no table.
    fn distance(one: &[char], other: &[char]) -> usize {
        let ([a, rest @ ..], [b, others @ ..]) = (one, other) else {
            return one.len() + other.len();
        };
        let is_swap = rest.first() == Some(b) && others.first() == Some(a);
        let swapped = if is_swap {
            1 + distance(&rest[1..], &others[1..])
        } else {
            usize::MAX
        };
        let replaced = distance(rest, others) + usize::from(a != b);
        swapped
            .min(replaced)
            .min(1 + distance(rest, other))
            .min(1 + distance(one, others))
    }

    #[test]
    fn every_pair_of_short_names_has_the_distance_of_the_definition() {
        let name = |length: u32, number: usize| {
            (0..length)
                .map(|at| ['a', 'b', 'é'][number / 3usize.pow(at) % 3])
                .collect()
        };
        let names: super::Vec<super::Vec<char>> = (0..5)
            .flat_map(|length| (0..3usize.pow(length)).map(move |number| name(length, number)))
            .collect();
        for (one, other) in names
            .iter()
            .flat_map(|one| names.iter().map(move |other| (one, other)))
        {
            let [wanted, known] = [one, other].map(super::String::from_iter);
            assert_eq!(
                super::Pattern::new(&wanted).compare(&known.to_uppercase()),
                (distance(one, other), known.contains(&wanted))
            );
        }
        assert_eq!(
            super::Pattern::new(&"a".repeat(99)).compare(&"a".repeat(62)),
            (2, false)
        );
    }
}
