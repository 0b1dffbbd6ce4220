//! Finds the node under a point, in the reverse of the order of drawing.

use crate::{Host, TextBlock, Ui};
use kelapa_core::{Flip, Rect, Vec2};
use kelapa_layout_json::{Content, Node, NodeId};

impl<T: TextBlock> Ui<T> {
    /// The frontmost node that would take a touch at this point.
    pub fn pick(&mut self, point: Vec2, host: &mut dyn Host<Text = T>) -> Option<NodeId> {
        self.solve(host);
        self.frontmost(point, host, |ui, id, node| {
            node.touchable || ui.state(id).options.draggable
        })
    }

    pub(super) fn drop_target(
        &self,
        dragged: NodeId,
        point: Vec2,
        host: &mut dyn Host<Text = T>,
    ) -> Option<NodeId> {
        self.frontmost(point, host, |ui, id, _| {
            ui.state(id).options.drop_target && !ui.tree.ancestors(id).any(|above| above == dragged)
        })
    }

    fn frontmost(
        &self,
        point: Vec2,
        host: &mut dyn Host<Text = T>,
        is_wanted: impl Fn(&Self, NodeId, &Node) -> bool,
    ) -> Option<NodeId> {
        let mut near = self
            .targets
            .iter()
            .rev()
            .filter(|(_, reach)| point.cmpge(reach.min).all() && point.cmple(reach.max).all());
        let takes = |id: NodeId| {
            self.is_usable(id)
                && self
                    .tree
                    .node(id)
                    .is_some_and(|node| is_wanted(self, id, node))
        };
        near.find(|(id, _)| takes(*id) && self.is_hit(*id, point, host))
            .map(|(id, _)| *id)
    }

    /// Whether the point is on the node, and within every clip above it.
    pub(super) fn is_hit(&self, id: NodeId, point: Vec2, host: &mut dyn Host<Text = T>) -> bool {
        let Some(node) = self.tree.node(id) else {
            return false;
        };
        let (size, local, sheets) = (
            self.tree.size(id),
            self.local(id, point),
            self.tree.sheets(),
        );
        let centred =
            |center: Vec2, size: Vec2| Rect::at(center - size / 2.0, size).contains(local);
        let is_inside = match &node.content {
            Content::TextField(field) if field.touch_size.is_some() => {
                centred(size / 2.0, field.touch_size.unwrap_or(size))
            }
            Content::Slider(slider) => {
                let knob = slider
                    .knob
                    .as_ref()
                    .and_then(|knob| host.picture(knob, sheets))
                    .map_or(Vec2::ZERO, |knob| knob.size);
                centred(size / 2.0, size) || centred(size * Vec2::new(slider.value, 0.5), knob)
            }
            _ => Rect::from_size(size).contains(local),
        };
        let is_cut = |above: NodeId| {
            self.state(above).role.clips
                && !Rect::from_size(self.tree.size(above)).contains(self.local(above, point))
        };
        is_inside
            && !self.tree.ancestors(id).skip(1).any(is_cut)
            && (!self.state(id).options.pixel_exact || self.is_opaque(node, size, local, host))
    }

    fn is_opaque(
        &self,
        node: &Node,
        size: Vec2,
        local: Vec2,
        host: &mut dyn Host<Text = T>,
    ) -> bool {
        let Some(reference) = node.content.picture() else {
            return true;
        };
        let Some(whole) = host
            .picture(reference, self.tree.sheets())
            .map(|picture| picture.size)
        else {
            return false;
        };
        let (slice, [x, y]) = match &node.content {
            Content::Image(image) => (image.slice, image.flip),
            Content::Button(button) => (button.slice, [false; 2]),
            Content::Panel(panel) => (panel.slice, [false; 2]),
            _ => (None, [false; 2]),
        };
        let local = Flip {
            diagonal: false,
            x,
            y,
        }
        .transform(size)
        .transform_point2(local);
        let point = match slice.map(|slice| slice.center(whole)) {
            Some(center) => {
                let stretched = Rect {
                    min: center.min,
                    max: size - (whole - center.max),
                };
                let within = local.min(stretched.max).max(stretched.min);
                center.min
                    + (within - stretched.min) * center.size() / stretched.size().max(Vec2::ONE)
                    + (local - within)
            }
            None if matches!(node.content, Content::Panel(_)) => local - (size - whole) / 2.0,
            None => local * whole / size,
        };
        host.is_opaque(reference, self.tree.sheets(), point)
    }
}
