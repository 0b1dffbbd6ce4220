//! Finds the node under a point, in the reverse of the order of drawing.

use crate::{Host, TextBlock, Ui, slicing};
use kelapa_core::{Flip, Rect, Vec2};
use kelapa_layout::{Content, Data, Node, NodeId};

impl<T: TextBlock> Ui<T> {
    /// The frontmost node that would take a touch at this point.
    pub fn pick(&mut self, point: Vec2, host: &mut dyn Host<Text = T>) -> Option<NodeId> {
        self.solve(host);
        self.touched(point, host)
    }

    /// Where a click would reach the node, if anywhere: the middle of the part that is in view.
    pub fn reachable_point(&mut self, id: NodeId, host: &mut dyn Host<Text = T>) -> Option<Vec2> {
        self.solve(host);
        let mut clips = self
            .layer_ancestors(id)
            .skip(1)
            .filter(|&above| self.state(above).role.clips);
        let point = clips
            .try_fold(self.area(id), |area, clip| {
                area.intersection(self.area(clip))
            })?
            .center();
        // A label is clicked through the button that it is in, and a stepper through its parts.
        let is_related = |hit: NodeId| self.is_within(hit, id) || self.is_within(id, hit);
        let is_reached = self.touched(point, host).is_some_and(is_related);
        (self.is_usable(id) && is_reached).then_some(point)
    }

    pub(crate) fn takes_touches(&self, id: NodeId, node: &Node) -> bool {
        let has_use = node.extras.as_ref().is_some_and(|extras| {
            extras.tooltip.is_some() || !extras.menu.is_empty() || extras.payload != Data::Null
        });
        node.touchable || has_use || self.state(id).options.draggable
    }

    pub(crate) fn takes_drops(&self, id: NodeId, node: &Node) -> bool {
        node.extras().drop_target || self.state(id).options.drop_target
    }

    pub(super) fn is_draggable(&self, id: NodeId) -> bool {
        self.state(id).options.draggable || self.payload(id).is_some()
    }

    pub(super) fn touched(&self, point: Vec2, host: &mut dyn Host<Text = T>) -> Option<NodeId> {
        self.frontmost(point, host, Self::takes_touches)
    }

    pub(super) fn target_at(&self, point: Vec2, host: &mut dyn Host<Text = T>) -> Option<NodeId> {
        self.frontmost(point, host, Self::takes_drops)
    }

    /// What is being dragged hides nothing.
    fn frontmost(
        &self,
        point: Vec2,
        host: &mut dyn Host<Text = T>,
        is_wanted: impl Fn(&Self, NodeId, &Node) -> bool,
    ) -> Option<NodeId> {
        for &(id, reach) in self.order.targets.iter().rev() {
            let is_near = point.cmpge(reach.min).all() && point.cmple(reach.max).all();
            if !is_near || !self.is_usable(id) || self.is_carried(id) {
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
        let own_answer = self
            .widgets
            .of(id)
            .rev()
            .find_map(|widget| widget.contains(local, size));
        let is_inside = own_answer.unwrap_or_else(|| Rect::from_size(size).contains(local));
        let is_cut = |above: NodeId| {
            self.state(above).role.clips
                && !Rect::from_size(self.tree.size(above)).contains(self.local(above, point))
        };
        if !is_inside || self.layer_ancestors(id).skip(1).any(is_cut) {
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
