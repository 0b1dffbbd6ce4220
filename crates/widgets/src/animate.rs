//! Timelines and actions, moved on by a frame.

use crate::ui::State;
use crate::{EventKind, TextBlock, Ui};
use kelapa_action::{Pose, Targets};
use kelapa_core::Color;
use kelapa_layout::{NodeId, Tree};

/// The nodes' looks, as the poses that actions move.
struct Looks<'a> {
    tree: &'a mut Tree,
    states: &'a mut [State],
}

impl Targets<NodeId> for Looks<'_> {
    fn pose(&self, id: &NodeId) -> Option<Pose> {
        let look = &self.tree.node(*id)?.look;
        let tint =
            [look.tint.r, look.tint.g, look.tint.b].map(|channel| f32::from(channel) / 255.0);
        Some(Pose {
            position: look.offset.into(),
            scale: look.scale.into(),
            rotation: look.rotation,
            opacity: look.opacity,
            tint,
        })
    }

    fn set_pose(&mut self, id: &NodeId, pose: Pose) {
        let Some(look) = self.tree.look_mut(*id) else {
            return;
        };
        let [r, g, b] = pose.tint.map(|channel| (channel * 255.0 + 0.5) as u8);
        look.offset = pose.position.into();
        look.scale = pose.scale.into();
        look.rotation = pose.rotation;
        look.opacity = pose.opacity;
        look.tint = Color::rgba(r, g, b, look.tint.a);
        if let Some(state) = self.states.get_mut(id.index()) {
            state.has_acted = true;
        }
    }
}

impl<T: TextBlock> Ui<T> {
    pub(crate) fn animate(&mut self, dt: f32) {
        #[cfg(feature = "timelines")]
        {
            let mut reached = alloc::vec::Vec::new();
            self.animator.update(&mut self.tree, dt, |event| {
                reached.push((event.node, event.name.into()))
            });
            for (node, name) in reached {
                self.emit(node, EventKind::Frame(name));
            }
        }
        self.actions.update(
            dt,
            &mut Looks {
                tree: &mut self.tree,
                states: &mut self.states,
            },
        );
        while let Some((node, call)) = self.actions.next_call() {
            self.emit(node, EventKind::Called(call));
        }
    }

    /// Jumps to the end of a node's actions.
    pub fn skip_actions(&mut self, id: NodeId) {
        self.actions.skip_all(
            &id,
            &mut Looks {
                tree: &mut self.tree,
                states: &mut self.states,
            },
        );
    }
}
