//! Finds the node under a point, in the reverse of the order of drawing.

use crate::{Host, TextBlock, Ui, slicing};
use kelapa_core::{Flip, Rect, Vec2};
use kelapa_layout::{Content, Node, NodeId};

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
        for &(id, reach) in self.targets.iter().rev() {
            let is_near = point.cmpge(reach.min).all() && point.cmple(reach.max).all();
            if !is_near || !self.is_usable(id) {
                continue;
            }
            let is_wanted = self
                .tree
                .node(id)
                .is_some_and(|node| is_wanted(self, id, node));
            if is_wanted && self.is_hit(id, point, host) {
                return Some(id);
            }
        }
        None
    }

    /// Whether the point is on the node, and within every clip above it.
    pub(super) fn is_hit(&self, id: NodeId, point: Vec2, host: &mut dyn Host<Text = T>) -> bool {
        let Some(node) = self.tree.node(id) else {
            return false;
        };
        let size = self.tree.size(id);
        let local = self.local(id, point);
        let centred =
            |center: Vec2, size: Vec2| Rect::at(center - size / 2.0, size).contains(local);
        let is_inside = match &node.content {
            Content::TextField(field) if field.touch_size.is_some() => {
                centred(size / 2.0, field.touch_size.unwrap_or(size))
            }
            Content::Slider(slider) => {
                // The knob may stick out of the bar.
                let knob = slider
                    .knob
                    .as_ref()
                    .and_then(|knob| host.picture(knob, self.tree.sheets()));
                let knob = knob.map_or(Vec2::ZERO, |knob| knob.size);
                centred(size / 2.0, size) || centred(size * Vec2::new(slider.value, 0.5), knob)
            }
            _ => Rect::from_size(size).contains(local),
        };
        let is_cut = |above: NodeId| {
            self.state(above).role.clips
                && !Rect::from_size(self.tree.size(above)).contains(self.local(above, point))
        };
        if !is_inside || self.tree.ancestors(id).skip(1).any(is_cut) {
            return false;
        }
        !self.state(id).options.pixel_exact || self.is_opaque(node, size, local, host)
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
        let Some(picture) = host.picture(reference, self.tree.sheets()) else {
            return false;
        };
        let whole = picture.size;
        let (slice, [x, y]) = match &node.content {
            Content::Image(image) => (image.slice, image.flip),
            Content::Button(button) => (button.slice, [false; 2]),
            Content::Panel(panel) => (panel.slice, [false; 2]),
            _ => (None, [false; 2]),
        };
        // Undo the mirroring and the stretching, to find the point in the picture itself.
        let flip = Flip {
            diagonal: false,
            x,
            y,
        };
        let local = flip.transform(size).transform_point2(local);
        let point = match slicing::center(&picture, slice) {
            Some(center) => {
                let stretched = Rect {
                    min: center.min,
                    max: size - (whole - center.max),
                };
                let within = local.min(stretched.max).max(stretched.min);
                let scale = center.size() / stretched.size().max(Vec2::ONE);
                let in_border = local - within;
                center.min + (within - stretched.min) * scale + in_border
            }
            None if matches!(node.content, Content::Panel(_)) => local - (size - whole) / 2.0,
            None => local * whole / size,
        };
        host.is_opaque(reference, self.tree.sheets(), point)
    }
}
