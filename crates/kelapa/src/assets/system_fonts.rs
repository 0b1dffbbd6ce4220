//! The fonts that are installed on the machine.

use super::Assets;
use fontique::{
    Collection, CollectionOptions, GenericFamily, Query, QueryFont, QueryStatus, Script,
    SourceCache,
};
use kelapa_text::{Font, FontId, Fonts, TrueTypeFont};
use std::collections::{HashMap, HashSet};
use std::fmt;
use unicode_script::UnicodeScript;

/// After so many characters that nothing has, the search starts afresh, so that their list stays small.
const MOST_UNKNOWN: usize = 4096;

#[derive(Default)]
pub(super) struct SystemFonts {
    /// Listing the fonts is slow, so it waits until one is needed.
    installed: Option<(Collection, SourceCache)>,
    locale: Option<String>,
    families: HashMap<String, Option<FontId>>,
    searched: HashSet<char>,
}

impl SystemFonts {
    /// Adds fallbacks for these characters, and says whether it found any.
    pub(super) fn cover(&mut self, missing: &[char], fonts: &mut Fonts) -> bool {
        let mut added: Vec<FontId> = Vec::new();
        for &character in missing {
            let is_covered = added.iter().any(
                |id| matches!(fonts.get(*id), Some(Font::TrueType(font)) if font.has(character)),
            );
            if self.searched.len() >= MOST_UNKNOWN {
                self.searched.clear();
            }
            if !is_covered && self.searched.insert(character) {
                added.extend(
                    self.find_character(character)
                        .map(|font| fonts.add_fallback(font)),
                );
            }
        }
        !added.is_empty()
    }

    fn find_character(&mut self, character: char) -> Option<TrueTypeFont> {
        // Wide punctuation belongs to no script, and lives in the Chinese fonts.
        let tag = match character.script() {
            unicode_script::Script::Common | unicode_script::Script::Inherited => "Hani",
            script => script.short_name(),
        };
        let script = Script::from_bytes(tag.as_bytes().try_into().ok()?);
        let locale = self
            .locale
            .clone()
            .unwrap_or_else(|| if tag == "Hani" { "zh-CN" } else { "" }.into());
        let mut query = self.query();
        query.set_families([GenericFamily::SansSerif, GenericFamily::Emoji]);
        query.set_fallbacks((script, locale.as_str()));
        first(&mut query, |font| {
            font.charmap()
                .and_then(|charmap| charmap.map(character))
                .is_some_and(|glyph| glyph != 0)
        })
    }

    fn query(&mut self) -> Query<'_> {
        let (collection, sources) = self.installed.get_or_insert_with(|| {
            (
                Collection::new(CollectionOptions::default()),
                SourceCache::default(),
            )
        });
        collection.query(sources)
    }
}

fn first(query: &mut Query<'_>, is_wanted: impl Fn(&QueryFont) -> bool) -> Option<TrueTypeFont> {
    let mut found = None;
    query.matches_with(|font| {
        found = is_wanted(font)
            .then(|| {
                TrueTypeFont::new(
                    "a system font",
                    font.blob.data().to_vec(),
                    font.index as usize,
                )
                .ok()
            })
            .flatten();
        if found.is_some() {
            QueryStatus::Stop
        } else {
            QueryStatus::Continue
        }
    });
    found
}

impl Assets {
    /// An installed font family, by name.
    pub fn system_font(&mut self, family: &str) -> Option<FontId> {
        if let Some(known) = self.system_fonts.families.get(family) {
            return *known;
        }
        let mut query = self.system_fonts.query();
        query.set_families([family]);
        let found = first(&mut query, |_| true).map(|font| self.fonts.add(font));
        drop(query);
        *self
            .system_fonts
            .families
            .entry(family.into())
            .or_insert(found)
    }

    /// Says which language the game's text is in, such as `ja`, before any is shown. Chinese and Japanese fonts draw
    /// the same characters differently; unless this is set, a simplified Chinese one is chosen.
    pub fn set_locale(&mut self, locale: &str) {
        self.system_fonts.locale = Some(locale.into());
    }
}

impl fmt::Debug for SystemFonts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SystemFonts")
            .field("families", &self.families)
            .finish_non_exhaustive()
    }
}
