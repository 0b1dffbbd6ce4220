//! What a track does to its node at one moment.

use crate::{Axis, Channel, Content, Layout, Look, NodeId, PictureRef, Position, Track, Tree};
use kelapa_action::Keyframes;
use kelapa_core::{Blend, Color, Vec2};

/// Gives the target the track's value at `time`. A value that it has already is no change to the
/// tree.
///
/// It stops with `None` if the target is gone, the track has no keys, or the content has no such
/// property.
pub(super) fn apply(track: &Track, tree: &mut Tree, time: f32) -> Option<()> {
    let id = track.target;
    let vector = |keys: &Keyframes<Vec2>| keys.sample_with(time, |from, to, t| from.lerp(*to, t));
    let color = |keys: &Keyframes<Color>| keys.sample_with(time, |from, to, t| from.lerp(*to, t));
    let node = tree.node(id)?;
    // These are copies, since asking the tree for its own would count as a change.
    let mut layout: Layout = node.layout;
    let mut look: Look = node.look;
    match &track.channel {
        Channel::Position(keys) => {
            let at = keys.sample(time)?;
            for axis in Axis::BOTH {
                layout[axis].set_position(Position::at(at[axis as usize]));
            }
        }
        Channel::Size(keys) => {
            let [width, height] = keys.sample(time)?;
            layout.x.set_size(width);
            layout.y.set_size(height);
        }
        Channel::Anchor(keys) => {
            let anchor = vector(keys)?;
            layout.x.anchor = anchor.x;
            layout.y.anchor = anchor.y;
        }
        Channel::Visible(keys) => layout.visible = *keys.held(time)?,
        Channel::Z(keys) => layout.z = *keys.held(time)?,
        Channel::Offset(keys) => look.offset = vector(keys)?,
        Channel::Scale(keys) => look.scale = vector(keys)?,
        Channel::Rotation(keys) => look.rotation = keys.sample(time)?,
        Channel::Skew(keys) => look.skew = keys.sample(time)?,
        Channel::Opacity(keys) => look.opacity = keys.sample(time)?,
        Channel::Tint(keys) => look.tint = color(keys)?,
        Channel::TextColor(keys) => return set_text_color(tree, id, color(keys)?),
        Channel::Picture(keys) => return set_picture(tree, id, keys.held(time)?),
        Channel::Blend(keys) => return set_blend(tree, id, *keys.held(time)?),
        Channel::Event(_) | Channel::Nested(_) => {}
    }
    let has_new_layout = layout != node.layout;
    let has_new_look = look != node.look;
    if has_new_layout {
        *tree.layout_mut(id)? = layout;
    }
    if has_new_look {
        *tree.look_mut(id)? = look;
    }
    Some(())
}

fn set_text_color(tree: &mut Tree, id: NodeId, color: Color) -> Option<()> {
    if tree.node(id)?.content.text()?.color != color {
        tree.node_mut(id)?.content.text_mut()?.color = color;
    }
    Some(())
}

fn set_picture(tree: &mut Tree, id: NodeId, picture: &Option<PictureRef>) -> Option<()> {
    if tree.node(id)?.content.picture() != picture.as_ref() {
        tree.node_mut(id)?
            .content
            .picture_mut()?
            .clone_from(picture);
    }
    Some(())
}

fn set_blend(tree: &mut Tree, id: NodeId, blend: Blend) -> Option<()> {
    let differs = matches!(&tree.node(id)?.content, Content::Image(image) if image.blend != blend);
    if differs && let Content::Image(image) = &mut tree.node_mut(id)?.content {
        image.blend = blend;
    }
    Some(())
}
