//! How a node looks in each of its states.

use crate::{PictureRef, Slice};
use kelapa_core::{Color, Vec2};

/// What one state changes of a node's look. A key that is `None` stays as the states beneath it
/// left it. None of them moves a sibling.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Coat {
    /// The colour behind its content.
    pub fill: Option<Color>,
    /// A picture over that colour, stretched over its box.
    pub picture: Option<PictureRef>,
    /// The nine-slicing of that picture.
    pub slice: Option<Slice>,
    /// The colour of the line along the inside of its box.
    pub border: Option<Color>,
    /// The width of that line: 1, unless a state says otherwise.
    pub border_width: Option<f32>,
    /// The radius of its corners.
    pub radius: Option<f32>,
    /// The colour of its text, tick, knob or arrow.
    pub color: Option<Color>,
    /// The colour of the full part of a bar, and of a selection.
    pub accent: Option<Color>,
    /// Multiplies its colours and those of its descendants.
    pub tint: Option<Color>,
    /// From 0 to 1, also for its descendants.
    pub opacity: Option<f32>,
    /// Scales it about its middle.
    pub scale: Option<f32>,
    /// Moves it.
    pub offset: Option<Vec2>,
}

/// A node's look in each state. The states that hold apply in the order of these fields, so a later
/// one wins.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Style {
    /// Always.
    pub normal: Coat,
    /// While it is ticked or selected.
    pub checked: Coat,
    /// While it has the focus.
    pub focused: Coat,
    /// While the mouse, or something that is dragged, is over it.
    pub hover: Coat,
    /// While it is held.
    pub pressed: Coat,
    /// While it or a node above it is disabled.
    pub disabled: Coat,
    /// The seconds that a change of state takes.
    pub transition: Option<f32>,
}

impl Coat {
    /// Takes the keys that `top` has.
    pub fn cover(&mut self, top: Self) {
        self.fill = top.fill.or(self.fill);
        self.picture = top.picture.or(self.picture.take());
        self.slice = top.slice.or(self.slice);
        self.border = top.border.or(self.border);
        self.border_width = top.border_width.or(self.border_width);
        self.radius = top.radius.or(self.radius);
        self.color = top.color.or(self.color);
        self.accent = top.accent.or(self.accent);
        self.tint = top.tint.or(self.tint);
        self.opacity = top.opacity.or(self.opacity);
        self.scale = top.scale.or(self.scale);
        self.offset = top.offset.or(self.offset);
    }
}

impl Style {
    /// Takes the keys that `top` has, state by state.
    pub fn cover(&mut self, top: Self) {
        self.normal.cover(top.normal);
        self.checked.cover(top.checked);
        self.focused.cover(top.focused);
        self.hover.cover(top.hover);
        self.pressed.cover(top.pressed);
        self.disabled.cover(top.disabled);
        self.transition = top.transition.or(self.transition);
    }

    /// The states, in the order in which they apply.
    pub fn coats(&self) -> [&Coat; 6] {
        [
            &self.normal,
            &self.checked,
            &self.focused,
            &self.hover,
            &self.pressed,
            &self.disabled,
        ]
    }

    /// The pictures of every state.
    pub fn pictures(&self) -> impl Iterator<Item = &PictureRef> {
        self.coats()
            .into_iter()
            .filter_map(|coat| coat.picture.as_ref())
    }
}
