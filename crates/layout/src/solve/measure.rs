//! Natural sizes.

use super::{Pass, along};
use crate::{
    Axis, Button, Content, Custom, FlowKind, Font, Node, NodeId, Overflow, PictureRef, Size, Text,
    TextField, family::Family,
};
use kelapa_core::Vec2;

/// The sizes that only the host knows, in design units. With `None`, a node takes the size that its
/// file stored.
///
/// An answer is kept until the node is edited or the tree is
/// [invalidated](crate::Tree::invalidate).
///
/// ```
/// use kelapa_layout::{Label, Measure, Node, NodeId, PictureRef, Text, Tree, kelapa_core::Vec2};
///
/// struct Monospace;
///
/// impl Measure for Monospace {
///     fn picture(&mut self, _: &PictureRef) -> Option<Vec2> {
///         None
///     }
///
///     fn text(&mut self, _: NodeId, text: &Text, _: Option<f32>) -> Option<Vec2> {
///         Some(Vec2::new(8.0 * text.string.chars().count() as f32, 16.0))
///     }
/// }
///
/// let label = Label { text: "Gold".into(), ..Label::default() };
/// let mut tree = Tree::new(Node::new("gold", label), Vec2::ZERO);
/// tree.solve(&mut Monospace);
/// assert_eq!(tree.size(tree.root()), Vec2::new(32.0, 16.0));
/// ```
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
    /// Measures a node's content once for both axes, unless its width is sure to be given. Says
    /// whether it wraps.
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
        family.unwrapped = if is_needed {
            content_size(self.marks.id(index), node, None, measure)
        } else {
            None
        };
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
        let axis = Self::AXIS;
        let node = &self.nodes[index];
        if matches!(node.content, Content::Group | Content::Panel(_)) {
            return self.children_length(node, family);
        }
        // While x is solved there are no widths yet. Later, only content that does not fit is
        // measured again.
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
        Content::TextField(field) => text_size(&shown_text(field), measure),
        Content::Button(button) if is_sized_by_title(button) => text_size(&button.title, measure),
        Content::Custom(custom) => measure.custom(id, custom, width),
        content => measure.picture(content.picture()?),
    }
}

/// What a text field shows: its placeholder, its mask or what has been typed.
fn shown_text(field: &TextField) -> Text {
    let typed = &field.text.string;
    let string = match field.mask {
        _ if typed.is_empty() => field.placeholder.clone(),
        Some(mask) => typed.chars().map(|_| mask).collect(),
        None => typed.clone(),
    };
    Text {
        string,
        ..field.text.clone()
    }
}

/// A picture that cannot stretch gives the button its size, whatever the title is.
fn is_sized_by_title(button: &Button) -> bool {
    let has_fixed_picture = button.normal.is_some() && button.slice.is_none();
    let has_title = !button.title.string.is_empty() || button.title.key.is_some();
    has_title && !has_fixed_picture
}
