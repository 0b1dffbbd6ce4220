//! What the player has chosen, apart from any one game.

use kelapa::Assets;
use kelapa::app::Error;
use kelapa::resolution::Policy;
use kelapa::text::{Format, TextLayout};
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

/// The game brings no Chinese font of its own.
fn can_show_chinese(assets: &mut Assets) -> bool {
    let mut layout = TextLayout::default();
    assets.layout_text("中文", &Format::new(assets.default_font, 12.0), &mut layout);
    layout.missing().is_empty()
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
            Language::Chinese if can_show_chinese(assets) => {
                assets.load_strings("strings/zh.json")?
            }
            Language::Chinese => {
                self.language = Language::English;
                return Err("No Chinese font is installed.".into());
            }
        }
        Ok(())
    }
}
