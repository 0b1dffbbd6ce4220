//! What the player has chosen, apart from any one game.

use kelapa::Assets;
use kelapa::app::Error;
use kelapa::resolution::Policy;
use serde::{Deserialize, Serialize};

const POLICIES: [(&str, Policy); 7] = [
    (
        "Expand",
        Policy::Expand {
            max_width: None,
            max_height: None,
        },
    ),
    ("Show all", Policy::ShowAll),
    ("No border", Policy::NoBorder),
    ("Exact fit", Policy::ExactFit),
    ("Fixed height", Policy::FixedHeight),
    ("Fixed width", Policy::FixedWidth),
    ("Whole pixels", Policy::Integer),
];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
enum Language {
    English,
    Chinese,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(crate) struct Settings {
    /// Counts into `POLICIES`.
    policy: usize,
    language: Language,
    pub(crate) volume: f32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            policy: 0,
            language: Language::English,
            volume: 0.6,
        }
    }
}

impl Settings {
    /// With its name in English.
    pub(crate) fn policy(&self) -> (&'static str, Policy) {
        POLICIES[self.policy % POLICIES.len()]
    }

    pub(crate) fn next_policy(&mut self) {
        self.policy = (self.policy + 1) % POLICIES.len();
    }

    pub(crate) fn next_language(&mut self) {
        self.language = if self.language == Language::English {
            Language::Chinese
        } else {
            Language::English
        };
    }

    pub(crate) fn apply(&mut self, assets: &mut Assets) -> Result<(), Error> {
        assets.set_volume(self.volume);
        match self.language {
            Language::English => assets.set_strings([].into()),
            Language::Chinese => assets.load_strings("strings/zh.json")?,
        }
        Ok(())
    }
}
