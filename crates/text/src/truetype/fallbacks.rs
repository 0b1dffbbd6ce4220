//! Fonts for the characters and families that a game has not loaded.

use super::TrueTypeFont;
use crate::FontId;
use alloc::{boxed::Box, string::String, vec::Vec};
use core::fmt::Debug;
use hashbrown::{HashMap, HashSet};

/// After so many characters that nothing has, the search starts afresh, so that their list stays
/// small.
const MOST_SEARCHED: usize = 4096;

/// Finds fonts on demand, such as those installed on the machine. Its answers are remembered.
pub trait FontSource: Debug + Send + Sync {
    /// The font of this family.
    fn family(&mut self, name: &str) -> Option<TrueTypeFont>;

    /// A font that has this character.
    fn covering(&mut self, character: char) -> Option<TrueTypeFont>;
}

#[derive(Debug, Default)]
pub(crate) struct Fallbacks {
    /// Those that the game has added. They come before those that were found.
    pub(crate) added: Vec<FontId>,
    pub(crate) found: Vec<FontId>,
    pub(crate) source: Option<Box<dyn FontSource>>,
    pub(crate) families: HashMap<String, Option<FontId>>,
    searched: HashSet<char>,
}

impl Fallbacks {
    pub(crate) fn ids(&self) -> impl Iterator<Item = FontId> + Clone {
        self.added.iter().chain(&self.found).copied()
    }

    /// Asks the source for fonts that have these characters, unless it has been asked about them
    /// before.
    pub(crate) fn search(&mut self, missing: &[char]) -> Vec<TrueTypeFont> {
        let mut fonts: Vec<TrueTypeFont> = Vec::new();
        let Some(source) = &mut self.source else {
            return fonts;
        };
        if self.searched.len() >= MOST_SEARCHED {
            self.searched.clear();
        }
        for &character in missing {
            let is_covered = fonts.iter().any(|font| font.has(character));
            if !is_covered && self.searched.insert(character) {
                fonts.extend(
                    source
                        .covering(character)
                        .filter(|font| font.has(character)),
                );
            }
        }
        fonts
    }

    /// Forgets what the last source said, and gives the fallbacks that came from it.
    pub(crate) fn set_source(&mut self, source: Box<dyn FontSource>) -> Vec<FontId> {
        self.source = Some(source);
        self.families.clear();
        self.searched.clear();
        core::mem::take(&mut self.found)
    }
}
