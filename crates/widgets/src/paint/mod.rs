//! Paints the nodes that have changed, and replays the rest.

mod content;
mod text;

use crate::ui::Step;
use crate::{Canvas, Host, TextBlock, Ui};
use core::mem;
use kelapa_core::{Affine2, Color, Insets, Material, Paint, Quad, Rect, Shapes, Triangle, Vec2};
use kelapa_layout::{Content, Fill, NodeId};

/// The ring round the focus lies between these distances from the control, in design units.
const RING: [f32; 2] = [0.75, 2.25];
/// A wider, dark band under the ring lets it show on a light background too.
const RING_BACKING: ([f32; 2], Color) = ([0.0, 3.0], Color::rgba(0, 0, 0, 200));

/// What a control shows of the player's doings.
#[derive(Clone, Copy, PartialEq)]
enum Mood {
    Resting,
    Held,
    Disabled,
}

impl<T: TextBlock> Ui<T> {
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
        // Painting may itself make the host find that its earlier answers no longer hold. A second
        // round mends them.
        for _ in 0..2 {
            self.solve(host);
            let vertices = host.revision().vertices;
            let is_current = self.revision.vertices == vertices
                && self.to_pixels == transform
                && self.tint == tint;
            if !is_current {
                self.revision.vertices = vertices;
                self.to_pixels = transform;
                self.tint = tint;
                self.repaint_all();
            }
            self.paint_waiting_nodes(host);
            if self.revision == host.revision() {
                break;
            }
        }
    }

    fn repaint_all(&mut self) {
        for index in 0..self.states.len() {
            if let Some(id) = self.states[index].id {
                self.repaint(id);
            }
        }
    }

    fn paint_waiting_nodes(&mut self, host: &mut dyn Host<Text = T>) {
        while let Some(id) = self.unpainted.pop() {
            let state = &mut self.states[id.index()];
            if state.id != Some(id) || !state.is_unpainted {
                continue;
            }
            state.is_unpainted = false;
            if state.is_shown {
                let mut shapes = mem::take(&mut self.painted[id.index()]);
                shapes.clear();
                self.paint_node(id, host, &mut shapes);
                self.painted[id.index()] = shapes;
            }
        }
    }

    /// The second half of [`draw`](Self::draw): adds the kept vertices to a list.
    pub fn replay(&self, list: &mut Shapes) {
        for step in &self.steps {
            match *step {
                Step::Paint(id) => list.append(&self.painted[id.index()]),
                Step::PushClip(id) => {
                    list.push_clip(
                        Rect::from_size(self.tree.size(id))
                            .transformed(self.to_pixels * self.states[id.index()].world),
                    );
                }
                Step::PopClip => list.pop_clip(),
            }
        }
    }

    fn paint_node(&mut self, id: NodeId, host: &mut dyn Host<Text = T>, list: &mut Shapes) {
        self.prepare_text(id, host);
        let Some(node) = self.tree.node(id) else {
            return;
        };
        let state = &self.states[id.index()];
        let mood = if node.disabled {
            Mood::Disabled
        } else if self.presses.iter().any(|press| press.highlights(id)) {
            Mood::Held
        } else {
            Mood::Resting
        };
        let size = self.tree.size(id);
        let mut transform = self.to_pixels * state.world;
        let mut paint = Paint {
            color: state.inherited * node.look.color() * self.tint,
            style: host.filter().into(),
        };
        // A control with no picture for its mood shows it by growing or turning grey, as in
        // cocos2d-x.
        let growth = match (&node.content, mood) {
            (Content::Button(button), Mood::Held) if button.pressed.is_none() => 0.1,
            (Content::Label(label), Mood::Held) if label.grows_on_touch => 0.5,
            (Content::Button(button), Mood::Disabled) if button.disabled.is_none() => {
                paint.style.material = Material::GREY;
                0.0
            }
            _ => 0.0,
        };
        if growth > 0.0 {
            transform *= Affine2::from_translation(-size * growth / 2.0)
                * Affine2::from_scale(Vec2::splat(1.0 + growth));
        }

        let mut canvas = Canvas {
            size,
            transform,
            paint,
            host,
            list,
        };
        canvas.fill(node.look.fill);
        canvas.pictures(&node.content, mood, self.tree.sheets());
        self.paint_text(id, &mut canvas);
        if self.focus == Some(id) && !matches!(node.content, Content::TextField(_)) {
            canvas.ring(RING_BACKING.0, RING_BACKING.1 * self.tint);
            canvas.ring(RING, self.settings.highlight * self.tint);
        }
        if let Some(widget) = self.widgets.get_mut(&id) {
            widget.paint(canvas);
        }
    }
}

impl<T: TextBlock> Canvas<'_, T> {
    fn fill(&mut self, fill: Fill) {
        let area = Rect::from_size(self.size);
        match fill {
            Fill::None => {}
            Fill::Solid(color) => self.rect(area, color),
            Fill::Gradient {
                from,
                to,
                direction,
            } => {
                // The colours reach their ends in the corners that the direction points from and
                // to.
                let weights = direction / direction.abs().element_sum().max(f32::MIN_POSITIVE);
                let mut vertices =
                    Quad::solid(area.transformed(self.transform), Color::WHITE).vertices();
                for (vertex, corner) in vertices
                    .iter_mut()
                    .zip(Rect::new(-0.5, -0.5, 1.0, 1.0).corners())
                {
                    vertex.color = from.lerp(to, 0.5 + corner.dot(weights)) * self.paint.color;
                }
                let white = Quad::solid(area.corners(), Color::WHITE);
                self.list.add_triangles(
                    Triangle::fan(&vertices, white.source, white.texture),
                    self.paint.style,
                );
            }
        }
    }

    fn rect(&mut self, rect: Rect, color: Color) {
        self.list.add_rect(
            rect,
            self.transform,
            Paint {
                color: color * self.paint.color,
                ..self.paint
            },
        );
    }

    fn ring(&mut self, distances: [f32; 2], color: Color) {
        let [inside, outside] = distances.map(|far| {
            Rect::from_size(self.size)
                .inset(Insets::all(-far))
                .transformed(self.transform)
        });
        let side = |at: usize| {
            Quad::solid(
                [
                    outside[at],
                    outside[(at + 1) % 4],
                    inside[(at + 1) % 4],
                    inside[at],
                ],
                color,
            )
        };
        self.list.add_quads((0..4).map(side), self.paint.style);
    }
}
