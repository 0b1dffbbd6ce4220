//! All that a game was given, step by step.

use kelapa_core::{InputEvent, Presence};
use kelapa_resolution::Surface;
use kelapa_source::{Diagnostic, FileLimits, json};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 2;

/// Something from outside the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Happening {
    /// In pixels.
    Input(InputEvent),
    Resize(Surface),
    /// A picture was taken under this name.
    Shot(String),
    Presence(Presence),
    /// The window began or ceased to fill the screen.
    Fullscreen(bool),
    /// The player asked to close the window.
    Closing,
}

/// A game's input, with the number of updates that came before each event. Played back into the
/// same game, it gives the same updates at any frame rate.
#[derive(Clone, Debug, PartialEq, Deserialize)]
pub struct Recording {
    #[serde(rename = "kelapa_recording")]
    version: u32,
    pub(super) steps: u64,
    pub(super) happenings: Vec<(u64, Happening)>,
}

impl Recording {
    pub(super) fn new(surface: Surface) -> Self {
        Self {
            version: VERSION,
            steps: 0,
            happenings: vec![(0, Happening::Resize(surface))],
        }
    }

    /// Reads the text of `file`.
    ///
    /// # Errors
    /// It is not a recording, is of a later version, or has its events out of order.
    pub fn parse(file: &str, text: &str) -> Result<Self, Diagnostic> {
        Self::parse_with(file, text, FileLimits::default())
    }

    /// As [`parse`](Self::parse), with other limits.
    ///
    /// # Errors
    /// The text is not a recording of a known version, or is past a limit.
    pub fn parse_with(file: &str, text: &str, limits: FileLimits) -> Result<Self, Diagnostic> {
        #[derive(Deserialize)]
        struct Header {
            kelapa_recording: u32,
        }
        // Another version may have another shape.
        let Header {
            kelapa_recording: version,
        } = json::parse_with(file, text, limits)?;
        if !(1..=VERSION).contains(&version) {
            let message = format_args!(
                "the recording has version {version}; this release reads versions 1 to {VERSION}"
            );
            return Err(Diagnostic::new(file, message));
        }
        let recording: Self = json::parse_with(file, text, limits)?;
        recording
            .check()
            .map_err(|message| Diagnostic::new(file, message))?;
        Ok(recording)
    }

    /// Screens took input by other rules when version 1 was written.
    #[cfg(feature = "layouts")]
    pub(super) fn expects_first_input_rules(&self) -> bool {
        self.version == 1
    }

    fn check(&self) -> Result<(), String> {
        let steps = self.steps;
        let mut earliest = 0;
        for ((step, happening), number) in self.happenings.iter().zip(1u64..) {
            if !(earliest..=steps).contains(step) {
                return Err(format!(
                    "happening {number}: expected a step from {earliest} to {steps}, found {step}"
                ));
            } else if let Happening::Shot(name) = happening
                && name.contains(['/', '\\', ':'])
            {
                return Err(format!(
                    "happening {number}: the name of a shot may not be a path, found `{name}`"
                ));
            }
            earliest = *step;
        }
        Ok(())
    }

    /// As JSON, with one event a line.
    pub fn to_json(&self) -> String {
        let lines: Vec<String> = self
            .happenings
            .iter()
            .filter_map(|happening| serde_json::to_string(happening).ok())
            .collect();
        format!(
            "{{\"kelapa_recording\": {}, \"steps\": {}, \"happenings\": [\n{}\n]}}\n",
            self.version,
            self.steps,
            lines.join(",\n")
        )
    }
}
