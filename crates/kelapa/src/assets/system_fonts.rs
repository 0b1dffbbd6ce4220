//! The fonts that are installed on the machine.

use super::Assets;
use fontique::{
    Attributes, Collection, CollectionOptions, FontStyle, FontWeight, FontWidth, GenericFamily,
    Query, QueryFont, QueryStatus, Script, SourceCache,
};
use kelapa_text::{Emphasis, FontId, FontSource, TrueTypeFont};
use std::fmt;
use unicode_script::UnicodeScript;

/// Where the miscellaneous symbols begin.
const FIRST_PICTOGRAPH: char = '\u{2600}';

/// The installed fonts, for [`Fonts::set_source`](kelapa_text::Fonts::set_source).
#[derive(Default)]
pub struct SystemFonts {
    /// Listing the fonts is slow, so it waits until one is needed.
    installed: Option<(Collection, SourceCache)>,
    locale: Option<String>,
}

impl SystemFonts {
    /// For text in a language, such as `ja`. Chinese and Japanese fonts draw the same characters
    /// differently, and the default chooses a simplified Chinese one.
    pub fn for_locale(locale: &str) -> Self {
        Self {
            installed: None,
            locale: Some(locale.into()),
        }
    }

    fn query(&mut self) -> Query<'_> {
        let list = || {
            (
                Collection::new(CollectionOptions::default()),
                SourceCache::default(),
            )
        };
        let (collection, sources) = self.installed.get_or_insert_with(list);
        collection.query(sources)
    }
}

impl FontSource for SystemFonts {
    fn family(&mut self, name: &str) -> Option<TrueTypeFont> {
        let mut query = self.query();
        query.set_families([name]);
        first(&mut query, |_| true)
    }

    fn face(&mut self, family: &str, emphasis: Emphasis) -> Option<TrueTypeFont> {
        let style = if emphasis.italic {
            FontStyle::Italic
        } else {
            FontStyle::Normal
        };
        let weight = if emphasis.bold {
            FontWeight::BOLD
        } else {
            FontWeight::NORMAL
        };
        let mut query = self.query();
        query.set_families([family]);
        query.set_attributes(Attributes::new(FontWidth::NORMAL, style, weight));
        // The nearest face is offered even if it would have to be thickened or slanted.
        first(&mut query, |font| !font.synthesis.any())
    }

    fn covering(&mut self, character: char) -> Option<TrueTypeFont> {
        // Wide punctuation belongs to no script, and lives in the Chinese fonts.
        let tag = match character.script() {
            unicode_script::Script::Common | unicode_script::Script::Inherited => "Hani",
            script => script.short_name(),
        };
        let script = Script::from_bytes(tag.as_bytes().try_into().ok()?);
        let usual_locale = if tag == "Hani" { "zh-CN" } else { "" };
        let locale = self.locale.clone().unwrap_or_else(|| usual_locale.into());
        let mut query = self.query();
        // Many text fonts have emoji too, but only in one colour.
        let is_symbol = character.script() == unicode_script::Script::Common;
        let mut families = [GenericFamily::SansSerif, GenericFamily::Emoji];
        if is_symbol && character >= FIRST_PICTOGRAPH {
            families.reverse();
        }
        query.set_families(families);
        query.set_fallbacks((script, locale.as_str()));
        first(&mut query, |font| {
            let glyph = font.charmap().and_then(|charmap| charmap.map(character));
            glyph.is_some_and(|glyph| glyph != 0)
        })
    }
}

fn first(query: &mut Query<'_>, is_wanted: impl Fn(&QueryFont) -> bool) -> Option<TrueTypeFont> {
    let mut found = None;
    query.matches_with(|font| {
        if is_wanted(font) {
            found = TrueTypeFont::new(
                "a system font",
                font.blob.data().to_vec(),
                font.index as usize,
            )
            .ok();
        }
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
        self.fonts.family(family)
    }

    /// Says which language the game's text is in. See [`SystemFonts::for_locale`].
    pub fn set_locale(&mut self, locale: &str) {
        self.fonts.set_source(SystemFonts::for_locale(locale));
    }
}

impl fmt::Debug for SystemFonts {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("SystemFonts")
            .field("locale", &self.locale)
            .finish_non_exhaustive()
    }
}
