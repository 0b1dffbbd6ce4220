//! Paints the nodes that have changed, and replays the rest.

mod canvas;
mod caption;
mod kept;
mod pictures;
mod rounded;
mod shade;

pub use canvas::Canvas;
pub use caption::Caption;
pub use pictures::Fit;
pub use shade::{Mood, Shade};

use crate::order::Step;
use crate::{Host, Revision, TextBlock, Ui};
use alloc::vec::Vec;
use core::mem;
use kelapa_core::{Affine2, Color, Material, Paint, Rect, Shapes, Style, sync::Arc};
use kelapa_layout::{NodeId, Theme};
use kept::{Kept, Need, Placement};
use shade::Fade;

#[derive(Default)]
pub(crate) struct Painting {
    /// By node index.
    pub(crate) nodes: Vec<Kept>,
    /// The nodes that have a need.
    waiting: Vec<NodeId>,
    /// The nodes whose shapes are only being carried along.
    drifting: Vec<NodeId>,
    fades: Vec<Fade>,
    materials: Vec<(NodeId, Material)>,
    theme: Arc<Theme>,
    /// What the kept vertices were made for.
    to_pixels: Affine2,
    tint: Color,
    pub(crate) revision: Revision,
    /// Counts the paints before which time has passed, and the clock at the last of them.
    frame: u64,
    clock: f64,
}

impl Painting {
    fn note(&mut self, id: NodeId, need: Need) {
        let kept = &mut self.nodes[id.index()];
        if kept.need == Need::Nothing {
            self.waiting.push(id);
        }
        kept.need = kept.need.max(need);
    }

    /// The node's place or colour may have changed, and nothing else of it.
    pub(crate) fn note_move(&mut self, id: NodeId) {
        self.note(id, Need::Placing);
    }
}

impl<T: TextBlock> Ui<T> {
    /// The theme. At first it is the default one.
    pub fn theme(&self) -> &Arc<Theme> {
        &self.painting.theme
    }

    /// Switches the theme. Giving it the one that it has costs nothing.
    pub fn set_theme(&mut self, theme: impl Into<Arc<Theme>>) {
        let theme = theme.into();
        if !Arc::ptr_eq(&self.painting.theme, &theme) {
            self.painting.theme = theme;
            self.painting.fades.clear();
            // Borrowing the root's look has every node placed again.
            self.tree.look_mut(self.tree.root());
            self.repaint_all();
        }
    }

    /// Draws a node, and those below it that have none of their own, through a material.
    /// [`Material::PLAIN`] takes it away again.
    pub fn set_material(&mut self, id: NodeId, material: impl Into<Material>) {
        let material = material.into();
        if self.own_material(id).unwrap_or_default() == material {
            return;
        }
        let materials = &mut self.painting.materials;
        materials.retain(|&(other, _)| other != id && self.tree.node(other).is_some());
        if material != Material::PLAIN {
            materials.push((id, material));
        }
        for below in self.tree.descendants(id) {
            if self.is_known(below) {
                self.painting.note(below, Need::Painting);
            }
        }
    }

    fn own_material(&self, id: NodeId) -> Option<Material> {
        let (_, material) = self
            .painting
            .materials
            .iter()
            .find(|(other, _)| *other == id)?;
        Some(*material)
    }

    fn shown_material(&self, id: NodeId) -> Material {
        if self.painting.materials.is_empty() {
            return Material::PLAIN;
        }
        let nearest = self.tree.ancestors(id).find_map(|id| self.own_material(id));
        nearest.unwrap_or_default()
    }

    /// Draws the tree. `transform` goes from design units to pixels, and `tint` multiplies
    /// everything.
    pub fn draw(
        &mut self,
        host: &mut dyn Host<Text = T>,
        transform: Affine2,
        tint: Color,
        list: &mut Shapes,
    ) {
        self.paint(host, transform, tint);
        self.replay(list);
    }

    /// The first half of [`draw`](Self::draw), for a host that holds the draw list: makes the
    /// changed nodes' vertices.
    pub fn paint(&mut self, host: &mut dyn Host<Text = T>, transform: Affine2, tint: Color) {
        self.follow_tree();
        if mem::replace(&mut self.painting.clock, self.clock) != self.clock {
            self.painting.frame += 1;
        }
        if self.painting.to_pixels != transform || self.painting.tint != tint {
            self.painting.to_pixels = transform;
            self.painting.tint = tint;
            self.note_all(Need::Placing);
        }
        // Those that have come to rest are painted exactly again.
        while let Some(id) = self.painting.drifting.pop() {
            if self.is_known(id) {
                self.painting.note_move(id);
            }
        }
        // Painting may itself make the host find that its earlier answers no longer hold. A second
        // round mends them.
        for _ in 0..2 {
            self.solve(host);
            let vertices = host.revision().vertices;
            if mem::replace(&mut self.painting.revision.vertices, vertices) != vertices {
                self.repaint_all();
            }
            self.paint_waiting_nodes(host);
            if self.painting.revision == host.revision() {
                break;
            }
        }
    }

    /// The second half of [`draw`](Self::draw): adds the kept vertices to a list.
    pub fn replay(&self, list: &mut Shapes) {
        self.replay_steps(&self.order.steps, list);
    }

    /// As [`replay`](Self::replay), without what is dragged.
    pub fn replay_resting(&self, list: &mut Shapes) {
        self.replay_steps(&self.order.steps[..self.order.resting_steps], list);
    }

    /// As [`replay`](Self::replay), for what is dragged alone. So that can go over other screens.
    pub fn replay_dragged(&self, list: &mut Shapes) {
        self.replay_steps(&self.order.steps[self.order.resting_steps..], list);
    }

    fn replay_steps(&self, steps: &[Step], list: &mut Shapes) {
        for step in steps {
            match *step {
                Step::Paint(id) => self.painting.nodes[id.index()].replay(list),
                Step::PushClip(id) => {
                    let to_pixels = self.painting.to_pixels * self.states[id.index()].world;
                    list.push_clip(Rect::from_size(self.tree.size(id)).transformed(to_pixels));
                }
                Step::PopClip => list.pop_clip(),
            }
        }
    }

    pub(crate) fn repaint(&mut self, id: NodeId) {
        if self.tree.node(id).is_some() {
            self.state_mut(id);
            self.painting.note(id, Need::Painting);
        }
    }

    pub(crate) fn repaint_all(&mut self) {
        self.note_all(Need::Painting);
    }

    fn note_all(&mut self, need: Need) {
        for id in self.states.iter().filter_map(|state| state.id) {
            self.painting.note(id, need);
        }
    }

    fn paint_waiting_nodes(&mut self, host: &mut dyn Host<Text = T>) {
        while let Some(id) = self.painting.waiting.pop() {
            let state = &self.states[id.index()];
            if state.id != Some(id) {
                continue;
            }
            let kept = &mut self.painting.nodes[id.index()];
            let need = mem::take(&mut kept.need);
            if need == Need::Nothing || !state.is_shown {
                continue;
            }
            let placement = Placement {
                transform: self.painting.to_pixels * state.world,
                color: state.color * self.painting.tint,
            };
            let may_drift = self.settings.drifts && need == Need::Placing;
            let wanted = kept.follow(placement, need, may_drift, self.painting.frame);
            if kept.is_drifting() {
                self.painting.drifting.push(id);
            }
            if let Some(placement) = wanted {
                let mut shapes = mem::take(&mut kept.shapes);
                shapes.clear();
                self.paint_node(id, placement, host, &mut shapes);
                self.painting.nodes[id.index()].shapes = shapes;
            }
        }
    }

    fn paint_node(
        &mut self,
        id: NodeId,
        placement: Placement,
        host: &mut dyn Host<Text = T>,
        list: &mut Shapes,
    ) {
        let Some(node) = self.tree.node(id) else {
            return;
        };
        let mood = self.mood(id);
        let has_ring = self.shows_focus(id);
        let shade = self.shade(id, node, mood);
        let size = self.tree.size(id);
        let material = self.shown_material(id);
        let theme = &*self.painting.theme;
        let mut canvas = Canvas {
            size,
            transform: placement.transform,
            paint: Paint {
                color: placement.color,
                style: Style {
                    material,
                    ..host.filter().into()
                },
            },
            backdrop: Rect::from_size(size),
            node,
            mood,
            shade,
            theme,
            options: self.states[id.index()].options,
            is_mirrored: node
                .flow
                .direction
                .is_mirrored(self.tree.is_right_to_left()),
            sheets: self.tree.sheets(),
            host,
            list,
        };
        for widget in self.widgets.of_mut(id) {
            widget.prepare(&mut canvas);
        }
        canvas.paint_backdrop();
        for widget in self.widgets.of_mut(id) {
            widget.paint(&mut canvas);
        }
        if has_ring {
            // The node's own tint must not hide the ring.
            let is_drifting = self.painting.nodes[id.index()].is_drifting();
            canvas.paint.color = if is_drifting {
                Color::WHITE
            } else {
                self.painting.tint
            };
            canvas.ring(theme.focus_backing);
            canvas.ring(theme.focus_ring);
        }
    }
}
