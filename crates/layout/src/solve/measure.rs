//! Natural sizes.

use super::{Pass, along};
use crate::{
    Axis, Content, Custom, FlowKind, Font, Node, NodeId, Overflow, PictureRef, Size, Text,
    tree::Family,
};
use kelapa_core::Vec2;

/// The sizes that only the host knows, in design units. With `None`, a node takes the size that its file stored.
///
/// An answer is kept until the node is edited or the tree is [invalidated](crate::Tree::invalidate).
pub trait Measure {
    /// The size of a picture before any trimming.
    fn picture(&mut self, picture: &PictureRef) -> Option<Vec2>;

    /// The size of a node's text, broken into lines no wider than `width` if there is one.
    fn text(&mut self, node: NodeId, text: &Text, width: Option<f32>) -> Option<Vec2>;

    /// The size of a node of the game's own, at this width if there is one.
    fn custom(&mut self, node: NodeId, custom: &Custom, width: Option<f32>) -> Option<Vec2> {
        let _ = (node, custom, width);
        None
    }
}

impl<M: Measure + ?Sized> Measure for &mut M {
    fn picture(&mut self, picture: &PictureRef) -> Option<Vec2> {
        (**self).picture(picture)
    }

    fn text(&mut self, node: NodeId, text: &Text, width: Option<f32>) -> Option<Vec2> {
        (**self).text(node, text, width)
    }

    fn custom(&mut self, node: NodeId, custom: &Custom, width: Option<f32>) -> Option<Vec2> {
        (**self).custom(node, custom, width)
    }
}

/// Knows no sizes, so every node takes the one that its file stored.
#[derive(Clone, Copy, Debug, Default)]
pub struct Unmeasured;

impl Measure for Unmeasured {
    fn picture(&mut self, _: &PictureRef) -> Option<Vec2> {
        None
    }

    fn text(&mut self, _: NodeId, _: &Text, _: Option<f32>) -> Option<Vec2> {
        None
    }
}

impl<const IS_Y: bool> Pass<'_, IS_Y> {
    /// Measures a node's content once for both axes, unless its width is sure to be given. Says whether it wraps.
    #[inline(never)]
    pub(super) fn measure_unwrapped(
        &self,
        index: usize,
        family: &mut Family,
        measure: &mut dyn Measure,
    ) -> bool {
        let node = &self.nodes[index];
        let [auto_width, auto_height] =
            Axis::BOTH.map(|axis| self.size_of(&node.layout[axis]) == Size::Auto);
        let wraps = auto_height
            && match &node.content {
                Content::Label(label) => label.text.overflow != Overflow::Visible,
                Content::Button(button) => button.title.overflow != Overflow::Visible,
                content => matches!(content, Content::Custom(_)),
            };
        let is_needed = auto_width || (auto_height && !wraps);
        family.unwrapped = is_needed
            .then(|| content_size(self.marks.id(index), node, None, measure))
            .flatten();
        wraps
    }

    /// The length of a node whose size is automatic.
    #[inline(never)]
    pub(super) fn natural_length(
        &mut self,
        index: usize,
        family: &Family,
        measure: &mut dyn Measure,
    ) -> f32 {
        let (axis, node) = (Self::AXIS, &self.nodes[index]);
        if matches!(node.content, Content::Group | Content::Panel(_)) {
            return self.children_length(node, family);
        }
        let width = self
            .widths
            .get(index)
            .filter(|cell| cell.wraps)
            .map(|cell| cell.size);
        let size = match width {
            Some(width) if family.unwrapped.is_none_or(|unwrapped| unwrapped.x > width) => {
                content_size(self.marks.id(index), node, Some(width), measure)
            }
            _ => family.unwrapped,
        };
        let own = size.map_or(node.layout[axis].fallback, |size| size[axis as usize]);
        if node.flow.kind == FlowKind::Free {
            own
        } else {
            own.max(self.children_length(node, family))
        }
    }
}

/// The size of a node's picture, or of its text and padding.
fn content_size(
    id: NodeId,
    node: &Node,
    width: Option<f32>,
    measure: &mut dyn Measure,
) -> Option<Vec2> {
    let padding = Vec2::from(Axis::BOTH.map(|axis| along(node.flow.padding, axis).iter().sum()));
    let text_size = |text: &Text, measure: &mut dyn Measure| {
        let size = match &text.font {
            Font::CharMap(map) if text.key.is_none() => {
                map.cell * Vec2::new(text.string.chars().count() as f32, 1.0)
            }
            _ => measure.text(id, text, width.map(|width| (width - padding.x).max(0.0)))?,
        };
        Some(size + padding)
    };
    match &node.content {
        Content::Label(label) => text_size(&label.text, measure),
        Content::TextField(field) => {
            let string = match field.mask {
                _ if field.text.string.is_empty() => field.placeholder.clone(),
                Some(mask) => field.text.string.chars().map(|_| mask).collect(),
                None => field.text.string.clone(),
            };
            text_size(
                &Text {
                    string,
                    ..field.text.clone()
                },
                measure,
            )
        }
        Content::Button(button)
            if (button.normal.is_none() || button.slice.is_some())
                && (!button.title.string.is_empty() || button.title.key.is_some()) =>
        {
            text_size(&button.title, measure)
        }
        Content::Custom(custom) => measure.custom(id, custom, width),
        content => measure.picture(content.picture()?),
    }
}
