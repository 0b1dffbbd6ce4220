//! Nodes whose widgets come from a factory.

use crate::Data;
use alloc::string::String;
use kelapa_core::Blend;

/// A node whose widget is chosen by its kind: particles, a map, a sound, or one of the game's own.
#[derive(Clone, Debug, PartialEq)]
pub struct Custom {
    /// The class, such as [`PARTICLES`](Self::PARTICLES).
    pub kind: String,
    /// The file that it shows or plays.
    pub file: Option<String>,
    /// Its settings. From Cocos Studio, these are all of its keys as they were saved.
    pub properties: Data,
    /// A blend mode that replaces the one in its file.
    pub blend: Option<Blend>,
    /// How loud it is. The file's own loudness is 1.
    pub volume: f32,
    /// Whether its sound repeats.
    pub is_looped: bool,
    /// Whether its sound starts when the node is shown.
    pub autoplay: bool,
}

// The kinds have Cocos Studio's names, so that one widget serves every dialect.
impl Custom {
    /// The kind that plays a particle file.
    pub const PARTICLES: &str = "Particle";
    /// The kind that shows a Tiled map.
    pub const MAP: &str = "GameMap";
    /// The kind that plays a sound file.
    pub const SOUND: &str = "SimpleAudio";

    /// A node of this kind, with no file.
    pub fn new(kind: &str) -> Self {
        Self {
            kind: kind.into(),
            file: None,
            properties: Data::Null,
            blend: None,
            volume: 1.0,
            is_looped: false,
            autoplay: false,
        }
    }
}

impl Default for Custom {
    fn default() -> Self {
        Self::new("")
    }
}
