//! String tables.

use alloc::{collections::BTreeMap, string::String};
use core::hash::{BuildHasher, Hash, Hasher};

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

    /// Reads a file that holds a JSON object of texts.
    ///
    /// # Errors
    /// The file cannot be read, or is not such an object.
    #[cfg(feature = "json")]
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
    #[cfg(feature = "json")]
    pub fn load_with(
        path: &str,
        files: &mut dyn kelapa_source::Files,
        limits: kelapa_source::FileLimits,
    ) -> Result<Self, kelapa_source::Diagnostic> {
        let text = files.text(path)?;
        kelapa_source::json::parse_with(path, &text, limits).map(Self::new)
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
