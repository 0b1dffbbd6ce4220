//! Suggestions for a name that was not found.

use alloc::{collections::BTreeMap, string::String, vec::Vec};
use core::fmt;

const MOST: usize = 3;
/// Only so many characters are compared, as many as a `u64` has bits.
const COMPARED: usize = 64;

/// The known names that are closest to a missing one.
///
/// It prints as the end of a message, ``; did you mean `buy` or `bag`?``, or as nothing if no name is close.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Nearest(Vec<String>);

impl Nearest {
    /// Picks up to three of `known`, closest first. Letter case counts for nothing.
    pub fn new(missing: &str, known: impl IntoIterator<Item = impl AsRef<str>>) -> Self {
        let wanted = Pattern::new(missing);
        let tolerance = (wanted.length / 3).max(1);
        let mut close: Vec<(usize, String)> = Vec::new();
        for name in known {
            let (name, (distance, is_part)) = (name.as_ref(), wanted.compare(name.as_ref()));
            if (distance <= tolerance || (is_part && wanted.length > 2))
                && let Err(place @ ..MOST) = close
                    .binary_search_by(|(far, other)| (*far, other.as_str()).cmp(&(distance, name)))
            {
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
            let places = pattern.ascii.get_mut(letter as usize);
            *places.unwrap_or_else(|| pattern.others.entry(letter).or_default()) |=
                1 << pattern.length;
            pattern.length += 1;
        }
        pattern
    }

    /// How many insertions, deletions, replacements and swaps of neighbours turn it into `name`, and whether it is a
    /// part of `name`.
    ///
    /// This is Hyyrö's bit-vector method: a column of the table of distances is kept as where it rises and falls.
    fn compare(&self, name: &str) -> (usize, bool) {
        let Some(last) = self.length.checked_sub(1) else {
            return (letters(name).count(), true);
        };
        let (mut rises, mut falls, mut level, mut matched_before) = (u64::MAX, 0, 0u64, 0);
        let (mut distance, mut prefixes, mut found) = (self.length, 0, 0);
        for letter in letters(name) {
            let matched = *self
                .ascii
                .get(letter as usize)
                .or_else(|| self.others.get(&letter))
                .unwrap_or(&0);
            let swapped = ((!level & matched) << 1) & matched_before;
            level = ((matched & rises).wrapping_add(rises) ^ rises) | matched | falls | swapped;
            let (grows, shrinks) = (falls | !(level | rises), level & rises);
            distance = distance + (grows >> last & 1) as usize - (shrinks >> last & 1) as usize;
            let (grows, shrinks) = (grows << 1 | 1, shrinks << 1);
            (rises, falls, matched_before) = (shrinks | !(level | grows), grows & level, matched);
            prefixes = (prefixes << 1 | 1) & matched;
            found |= prefixes;
        }
        (distance, found >> last & 1 == 1)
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
