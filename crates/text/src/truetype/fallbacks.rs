//! Fonts for the characters and families that a game has not loaded.

use super::TrueTypeFont;
use crate::{Emphasis, FontId};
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

    /// The face of this family that has exactly this emphasis. Without one, the regular face is
    /// thickened or slanted.
    fn face(&mut self, family: &str, emphasis: Emphasis) -> Option<TrueTypeFont> {
        _ = (family, emphasis);
        None
    }

    /// A font that has this character. For an emoji, it should be one with colours.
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
    /// Asks the source for fonts that have the missing characters, and the others in colour, unless
    /// it has been asked about them before.
    pub(crate) fn search(&mut self, missing: &[char], colorless: &[char]) -> Vec<TrueTypeFont> {
        let mut fonts: Vec<TrueTypeFont> = Vec::new();
        let Some(source) = &mut self.source else {
            return fonts;
        };
        if self.searched.len() >= MOST_SEARCHED {
            self.searched.clear();
        }
        for &character in missing.iter().chain(colorless) {
            let helps = |font: &TrueTypeFont| {
                font.has(character) && (font.has_colors || missing.contains(&character))
            };
            if !fonts.iter().any(helps) && self.searched.insert(character) {
                fonts.extend(source.covering(character).filter(helps));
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
