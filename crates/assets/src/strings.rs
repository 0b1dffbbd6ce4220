//! String tables.

use alloc::{collections::BTreeMap, string::String};
use core::hash::{BuildHasher, Hash, Hasher};
use kelapa_source::template::LANGUAGE_KEY;

/// The texts of one language, by key.
///
/// ```
/// use kelapa_assets::Strings;
///
/// let german = Strings::new([("buy".into(), "Kaufen".into())].into());
/// assert_eq!(german.get("buy"), Some("Kaufen"));
/// ```
///
/// Hashing a table costs the same whatever its size, so what shows its texts can tell on each frame
/// if it is another.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct Strings {
    texts: BTreeMap<String, String>,
    digest: u64,
}

impl Strings {
    /// A table of these texts.
    pub fn new(texts: BTreeMap<String, String>) -> Self {
        let digest = if texts.is_empty() {
            0
        } else {
            foldhash::quality::FixedState::default().hash_one(&texts)
        };
        Self { texts, digest }
    }

    /// Reads a file that holds a JSON object of texts. If they have plural forms, the key
    /// `@language` or else the file's name, such as `pt-BR.json`, gives the language.
    ///
    /// # Errors
    /// The file cannot be read, or is not such an object, or has plural forms and no language.
    #[cfg(feature = "string-tables")]
    pub fn load(
        path: &str,
        files: &mut dyn kelapa_source::Files,
    ) -> Result<Self, kelapa_source::Diagnostic> {
        Self::load_with(path, files, kelapa_source::FileLimits::default())
    }

    /// As [`load`](Self::load), with other limits.
    ///
    /// # Errors
    /// Those of [`load`](Self::load).
    #[cfg(feature = "string-tables")]
    pub fn load_with(
        path: &str,
        files: &mut dyn kelapa_source::Files,
        limits: kelapa_source::FileLimits,
    ) -> Result<Self, kelapa_source::Diagnostic> {
        let text = files.text(path)?;
        let mut texts: BTreeMap<String, String> =
            kelapa_source::json::parse_with(path, &text, limits)?;
        let has_plurals = texts
            .values()
            .any(|text| kelapa_source::template::has_plural(text));
        if has_plurals && !texts.contains_key(LANGUAGE_KEY) {
            let message = "plural forms need the table's language: add a key such as \
                           `\"@language\": \"ru\"`, or name the file `ru.json`";
            let language = Self::language_in_name(path);
            let language = language.ok_or_else(|| kelapa_source::Diagnostic::new(path, message))?;
            texts.insert(LANGUAGE_KEY.into(), language.into());
        }
        Ok(Self::new(texts))
    }

    /// The language that a file is named after, as in `ru.json`, `pt_BR.json` or `menus.ru.json`.
    pub fn language_in_name(path: &str) -> Option<&str> {
        let stem = kelapa_source::path::without_extension(kelapa_source::path::file_name(path));
        let tag = stem.rsplit('.').next()?;
        let base = tag.split(['-', '_']).next()?;
        let is_code = base.len() == 2 && base.bytes().all(|byte| byte.is_ascii_alphabetic());
        (is_code && base != "ui").then_some(tag)
    }

    /// The language whose plural rules its texts follow. Unless the table names one, it is `en`.
    pub fn language(&self) -> &str {
        self.get(LANGUAGE_KEY).unwrap_or("en")
    }

    /// The text of a key.
    pub fn get(&self, key: &str) -> Option<&str> {
        self.texts.get(key).map(String::as_str)
    }

    /// Every text, in the form that scripts are translated by.
    pub fn texts(&self) -> &BTreeMap<String, String> {
        &self.texts
    }
}

impl Hash for Strings {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.digest.hash(hasher);
    }
}
