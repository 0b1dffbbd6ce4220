//! What an animation is.

use crate::{Length, NodeId, PictureRef, Size};
use alloc::{string::String, vec::Vec};
use kelapa_action::{Keyframes, Lerp};
use kelapa_core::{Blend, Color, Vec2};

/// Keyed changes to a node and its descendants.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Timeline {
    /// The name to play all of it by. The one timeline of a Cocos Studio 2.x file has an empty
    /// name.
    pub name: String,
    /// With a rate, all its times count frames and only whole frames are shown. Without, they are
    /// seconds.
    pub frame_rate: Option<f32>,
    /// The time of its end.
    pub length: f32,
    /// Whether it and its clips start over at the end, unless the caller says otherwise.
    pub looped: bool,
    /// Whether [`Animator::autoplay`](crate::Animator::autoplay) starts it.
    pub autoplay: bool,
    /// What changes.
    pub tracks: Vec<Track>,
    /// Named parts.
    pub clips: Vec<Clip>,
}

/// A part of a [`Timeline`].
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Clip {
    /// The name to play it by.
    pub name: String,
    /// The time of its start.
    pub start: f32,
    /// The time of its end, which is shown too.
    pub end: f32,
}

/// One property of one node over time.
#[derive(Clone, Debug, PartialEq)]
pub struct Track {
    /// The node.
    pub target: NodeId,
    /// The property and its keys.
    pub channel: Channel,
}

/// A property and its keys. Numbers and colours blend; the rest hold until the next key.
#[derive(Clone, Debug, PartialEq)]
pub enum Channel {
    /// The anchor's place in the parent, on every screen.
    Position(Keyframes<[Length; 2]>),
    /// The size, on every screen. It blends only from one length to another.
    Size(Keyframes<[Size; 2]>),
    /// [`Span::anchor`](crate::Span::anchor).
    Anchor(Keyframes<Vec2>),
    /// [`Look::offset`](crate::Look::offset).
    Offset(Keyframes<Vec2>),
    /// [`Look::scale`](crate::Look::scale).
    Scale(Keyframes<Vec2>),
    /// [`Look::rotation`](crate::Look::rotation).
    Rotation(Keyframes<f32>),
    /// [`Look::skew`](crate::Look::skew).
    Skew(Keyframes<f32>),
    /// [`Look::opacity`](crate::Look::opacity).
    Opacity(Keyframes<f32>),
    /// [`Look::tint`](crate::Look::tint).
    Tint(Keyframes<Color>),
    /// [`Text::color`](crate::Text::color).
    TextColor(Keyframes<Color>),
    /// [`Layout::visible`](crate::Layout::visible).
    Visible(Keyframes<bool>),
    /// [`Layout::z`](crate::Layout::z).
    Z(Keyframes<i32>),
    /// The content's main picture.
    Picture(Keyframes<Option<PictureRef>>),
    /// [`Image::blend`](crate::Image::blend).
    Blend(Keyframes<Blend>),
    /// Names that are reported when their time is reached or passed.
    Event(Keyframes<String>),
    /// Plays the target's own timelines.
    Nested(Keyframes<Nested>),
}

/// What a node's own timelines do, from one key of an outer timeline to the next.
#[derive(Clone, Debug, PartialEq)]
pub enum Nested {
    /// A timeline or clip plays from its start.
    Play {
        /// Its name.
        clip: String,
        /// Whether it starts over at its end.
        looped: bool,
    },
    /// The first timeline stands at this time of its own.
    Hold(f32),
}

impl Timeline {
    /// The pictures that its keys show.
    pub fn pictures(&self) -> impl Iterator<Item = &PictureRef> {
        let keys = self.tracks.iter().flat_map(|track| match &track.channel {
            Channel::Picture(keys) => keys.keys(),
            _ => &[],
        });
        keys.filter_map(|key| key.value.as_ref())
    }
}

impl Lerp for Length {
    fn lerp(&self, other: &Self, t: f32) -> Self {
        Self {
            fraction: self.fraction.lerp(&other.fraction, t),
            units: self.units.lerp(&other.units, t),
        }
    }
}

impl Lerp for Size {
    fn lerp(&self, other: &Self, t: f32) -> Self {
        match (self, other) {
            (Self::Length(from), Self::Length(to)) => Self::Length(from.lerp(to, t)),
            _ => *self,
        }
    }
}
