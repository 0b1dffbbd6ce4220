//! One of a save's two files.
//!
//! It is a line `kelapa-save 2 SEQUENCE CRC32`, a line of JSON with the time and the summary, and
//! then the game's data as JSON. Version 1 lacks the second line. The checksum covers the sequence
//! number and all that follows the first line.

use kelapa_source::{Diagnostic, without_bom};
use serde::{Deserialize, Serialize};

const MAGIC: &str = "kelapa-save";
const VERSION: u32 = 2;

pub(super) enum SaveFile {
    Missing,
    Damaged(Diagnostic),
    Whole(Contents),
}

pub(super) struct Contents {
    pub(super) sequence: u64,
    pub(super) label: Label,
    pub(super) data: String,
}

#[derive(Default, Serialize, Deserialize)]
pub(super) struct Label {
    /// Milliseconds since 1970.
    pub(super) time: Option<u64>,
    pub(super) summary: String,
}

impl SaveFile {
    /// A file of a later version is an error, so that it is never written over.
    pub(super) fn parse(path: &str, text: &str) -> Result<Self, Diagnostic> {
        let text = without_bom(text);
        let (header, body) = text.split_once('\n').unwrap_or((text, ""));
        let words: Vec<_> = header.split_whitespace().collect();
        let version = match words[..] {
            [MAGIC, version, ..] => version.parse::<u32>().unwrap_or(0),
            _ => 0,
        };
        if version > VERSION {
            let message = format_args!(
                "the save has version {version}; this release reads up to version {VERSION}"
            );
            return Err(Diagnostic::new(path, message));
        }
        // JSON has no raw carriage return, so any that is here came from a copy as text.
        let body = body.trim_end().replace('\r', "");
        let contents = match words[..] {
            [_, _, sequence, sum] if sum == checksum(sequence, &body) => {
                Contents::parse(version, sequence, &body)
            }
            _ => None,
        };
        Ok(match contents {
            Some(contents) => Self::Whole(contents),
            None => Self::Damaged(Diagnostic::new(path, "the save is damaged")),
        })
    }

    pub(super) fn sequence(&self) -> Option<u64> {
        match self {
            Self::Whole(contents) => Some(contents.sequence),
            Self::Missing | Self::Damaged(_) => None,
        }
    }

    pub(super) fn damage(self) -> Option<Diagnostic> {
        match self {
            Self::Damaged(damage) => Some(damage),
            Self::Missing | Self::Whole(_) => None,
        }
    }
}

impl Contents {
    fn parse(version: u32, sequence: &str, body: &str) -> Option<Self> {
        // The checksum does not cover the version, so the lines have to agree with it.
        let (label, data) = match (version, body.split_once('\n')) {
            (1, None) => (Label::default(), body),
            (2, Some((label, data))) => (kelapa_source::json::parse("", label).ok()?, data),
            _ => return None,
        };
        Some(Self {
            sequence: sequence.parse().ok()?,
            label,
            data: data.into(),
        })
    }

    pub(super) fn to_text(&self) -> serde_json::Result<String> {
        let sequence = self.sequence.to_string();
        let label = serde_json::to_string(&self.label)?;
        let body = format!("{label}\n{}", self.data);
        let sum = checksum(&sequence, &body);
        Ok(format!("{MAGIC} {VERSION} {sequence} {sum}\n{body}\n"))
    }
}

fn checksum(sequence: &str, body: &str) -> String {
    let sum = crc32fast::hash([sequence, body].join(" ").as_bytes());
    format!("{sum:08x}")
}
