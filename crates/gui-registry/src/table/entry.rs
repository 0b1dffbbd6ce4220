//! One row of the table.

use crate::Transition;
use alloc::string::String;

/// How a screen's layout meets a display of another shape.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Adapt {
    /// Its root takes the size of the visible area, and is solved again.
    #[default]
    Resize,
    /// The same with the safe area.
    SafeArea,
    /// The same again, but scaled down where the safe area is smaller than the game's design size.
    /// All that fits the design is then in view under every policy.
    Shrink,
    /// It keeps its size, in the middle.
    Center,
    /// It keeps its shape, and is scaled to fit the visible area.
    Fit,
    /// It stays as it was saved.
    None,
}

/// A screen, as its designer describes it.
#[derive(Clone, Debug, PartialEq)]
pub struct Entry {
    /// What the game and its scripts call it.
    pub name: String,
    /// Its layout file, or empty if its loader needs none.
    pub file: String,
    /// Higher layers lie above lower ones. Within a layer, the last one opened is on top.
    pub layer: i32,
    /// Whether it dims and blocks everything beneath it.
    pub modal: bool,
    /// How far a modal screen dims, from 0 to 1.
    pub dim: f32,
    /// Whether it stays loaded after it closes.
    pub keep: bool,
    /// Whether [`Registry::preload`](crate::Registry::preload) loads it.
    pub preload: bool,
    /// Whether a step back closes it. Unless this is set, modal screens close and others do not.
    pub back: Option<bool>,
    /// For a toast: how long it stays open.
    pub seconds: Option<f32>,
    /// How it meets the display.
    pub adapt: Adapt,
    /// How it comes and goes.
    pub transition: Transition,
}

impl Entry {
    /// A screen on layer 0 that is not modal, and is released when it closes.
    pub fn new(name: impl Into<String>, file: impl Into<String>) -> Self {
        Self {
            name: name.into(),
            file: file.into(),
            layer: 0,
            modal: false,
            dim: 0.6,
            keep: false,
            preload: false,
            back: None,
            seconds: None,
            adapt: Adapt::default(),
            transition: Transition::default(),
        }
    }

    pub(crate) fn closes_on_back(&self) -> bool {
        self.back.unwrap_or(self.modal)
    }
}
