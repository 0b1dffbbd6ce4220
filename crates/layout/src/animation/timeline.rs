//! What an animation is, and what it does to a node at one moment.

use crate::{Axis, Content, Length, NodeId, PictureRef, Position, Size, Tree};
use alloc::{string::String, vec::Vec};
use kelapa_action::{Keyframes, Lerp};
use kelapa_core::{Blend, Color, Vec2};

/// Keyed changes to a node and its descendants.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Timeline {
    /// The name to play all of it by. The one timeline of a Cocos Studio 2.x file has an empty name.
    pub name: String,
    /// With a rate, all its times count frames and only whole frames are shown. Without, they are seconds.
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
        let [fraction, units] = [self.fraction, self.units].lerp(&[other.fraction, other.units], t);
        Self { fraction, units }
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

impl Track {
    /// Gives the target this track's value at `time`. A value that it has already is no change to the tree.
    pub(crate) fn apply(&self, tree: &mut Tree, time: f32) -> Option<()> {
        let (id, node) = (self.target, tree.node(self.target)?);
        let (mut layout, mut look) = (node.layout, node.look);
        let vector =
            |keys: &Keyframes<Vec2>| keys.sample_with(time, |from, to, t| from.lerp(*to, t));
        let color =
            |keys: &Keyframes<Color>| keys.sample_with(time, |from, to, t| from.lerp(*to, t));
        match &self.channel {
            Channel::Position(keys) => {
                let at = keys.sample(time)?;
                Axis::BOTH
                    .into_iter()
                    .for_each(|axis| layout[axis].set_position(Position::at(at[axis as usize])));
            }
            Channel::Size(keys) => {
                let size = keys.sample(time)?;
                Axis::BOTH
                    .into_iter()
                    .for_each(|axis| layout[axis].set_size(size[axis as usize]));
            }
            Channel::Anchor(keys) => [layout.x.anchor, layout.y.anchor] = vector(keys)?.into(),
            Channel::Visible(keys) => layout.visible = *keys.held(time)?,
            Channel::Z(keys) => layout.z = *keys.held(time)?,
            Channel::Offset(keys) => look.offset = vector(keys)?,
            Channel::Scale(keys) => look.scale = vector(keys)?,
            Channel::Rotation(keys) => look.rotation = keys.sample(time)?,
            Channel::Skew(keys) => look.skew = keys.sample(time)?,
            Channel::Opacity(keys) => look.opacity = keys.sample(time)?,
            Channel::Tint(keys) => look.tint = color(keys)?,
            Channel::TextColor(keys) => {
                let color = color(keys)
                    .filter(|color| node.content.text().is_some_and(|text| text.color != *color))?;
                tree.node_mut(id)?.content.text_mut()?.color = color;
                return Some(());
            }
            Channel::Picture(keys) => {
                let picture = keys
                    .held(time)
                    .filter(|picture| picture.as_ref() != node.content.picture())?;
                tree.node_mut(id)?
                    .content
                    .picture_mut()?
                    .clone_from(picture);
                return Some(());
            }
            Channel::Blend(keys) => {
                let blend = *keys.held(time)?;
                if matches!(&node.content, Content::Image(image) if image.blend != blend)
                    && let Content::Image(image) = &mut tree.node_mut(id)?.content
                {
                    image.blend = blend;
                }
                return Some(());
            }
            Channel::Event(_) | Channel::Nested(_) => {}
        }
        let has_new_look = look != node.look;
        if layout != node.layout {
            *tree.layout_mut(id)? = layout;
        }
        if has_new_look {
            *tree.look_mut(id)? = look;
        }
        Some(())
    }
}
