//! All that a game was given, step by step.

use kelapa_core::InputEvent;
use kelapa_resolution::Surface;
use kelapa_source::{Diagnostic, json};
use serde::{Deserialize, Serialize};

const VERSION: u32 = 1;

/// Something from outside the game.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(super) enum Happening {
    /// In pixels.
    Input(InputEvent),
    Resize(Surface),
    /// A picture was taken under this name.
    Shot(String),
}

/// A game's input, with the number of updates that came before each event. Played back into the same game, it gives
/// the same updates at any frame rate.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Recording {
    kelapa_recording: u32,
    pub(super) steps: u64,
    pub(super) happenings: Vec<(u64, Happening)>,
}

impl Recording {
    pub(super) fn new(surface: Surface) -> Self {
        Self { kelapa_recording: VERSION, steps: 0, happenings: vec![(0, Happening::Resize(surface))] }
    }

    /// Reads the text of `file`.
    pub fn parse(file: &str, text: &str) -> Result<Self, Diagnostic> {
        let recording: Self = json::parse(file, text)?;
        let is_unsafe = |name: &String| name.contains(['/', '\\', ':']);
        match recording.kelapa_recording {
            VERSION
                if recording
                    .happenings
                    .iter()
                    .any(|(_, what)| matches!(what, Happening::Shot(name) if is_unsafe(name))) =>
            {
                Err(Diagnostic::new(file, "the name of a shot may not be a path"))
            }
            VERSION => Ok(recording),
            version => Err(Diagnostic::new(
                file,
                format_args!("the recording has version {version}; this release reads version {VERSION}"),
            )),
        }
    }

    /// As JSON, with one event a line.
    pub fn to_json(&self) -> String {
        let lines: Vec<String> =
            self.happenings.iter().filter_map(|happening| serde_json::to_string(happening).ok()).collect();
        format!(
            "{{\"kelapa_recording\": {VERSION}, \"steps\": {}, \"happenings\": [\n{}\n]}}\n",
            self.steps,
            lines.join(",\n")
        )
    }
}
