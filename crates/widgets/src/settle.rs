//! Solves the tree, and follows its changes into world transforms and the order of drawing.

use crate::ui::{Role, Step};
use crate::{Host, TextBlock, TextRequest, Ui, Widget};
use alloc::{boxed::Box, collections::BTreeMap};
use core::mem;
use kelapa_core::{Affine2, Color, Rect, Vec2};
use kelapa_layout::{Change, Content, Custom, Measure, NodeId, PictureRef, Sheets, Text};

/// What a node gets from its parent.
struct Inheritance {
    world: Affine2,
    color: Color,
    is_shown: bool,
    is_disabled: bool,
}

/// Answers the solver's questions about sizes.
struct Ruler<'a, T: TextBlock> {
    host: &'a mut dyn Host<Text = T>,
    sheets: &'a Sheets,
    block: &'a mut T,
    widgets: &'a mut BTreeMap<NodeId, Box<dyn Widget<T>>>,
}

impl<T: TextBlock> Measure for Ruler<'_, T> {
    fn picture(&mut self, picture: &PictureRef) -> Option<Vec2> {
        self.host
            .picture(picture, self.sheets)
            .map(|picture| picture.size)
    }

    fn text(&mut self, _: NodeId, text: &Text, width: Option<f32>) -> Option<Vec2> {
        self.host.set_text(
            self.block,
            TextRequest {
                text,
                sheets: self.sheets,
                literal: None,
                width,
                height: None,
            },
        );
        self.block.size()
    }

    fn custom(&mut self, id: NodeId, _: &Custom, width: Option<f32>) -> Option<Vec2> {
        self.widgets.get_mut(&id)?.measure(width, self.host)
    }
}

impl<T: TextBlock> Ui<T> {
    /// How many nodes have been solved since it was made. Idle frames add none.
    pub fn nodes_solved(&self) -> u64 {
        self.nodes_solved
    }

    /// Brings every box up to date. Input, updates and drawing call it themselves.
    pub fn solve(&mut self, host: &mut dyn Host<Text = T>) {
        self.follow_tree();
        let sizes = host.revision().sizes;
        if self.revision.sizes != sizes {
            self.revision.sizes = sizes;
            self.tree.invalidate();
            for state in &mut self.states {
                state.has_text = false;
            }
            // Borrowing the root's look has every node placed and painted again.
            self.tree.look_mut(self.tree.root());
        }
        let sheets = self.tree.sheets().clone();
        let solved = self.tree.solve(&mut Ruler {
            host,
            sheets: &sheets,
            block: &mut self.measured,
            widgets: &mut self.widgets,
        });
        self.nodes_solved += solved as u64;

        while let Some((id, change)) = { self.tree.take_changes().next() } {
            self.is_order_stale |= change.intersects(Change::CHILDREN);
            let state = self.state_mut(id);
            state.has_text &= !change.intersects(Change::CONTENT | Change::RESIZED);
            if change != Change::CHILDREN && !state.has_moved {
                state.has_moved = true;
                self.moved.push(id);
            }
            if change.intersects(Change::CONTENT) {
                self.note_name(id);
            }
            if change.intersects(Change::RESIZED) {
                self.keep_scroll_in_range(id);
            }
        }
        if !self.moved.is_empty() || self.is_order_stale {
            self.follow_moves();
            self.drop_unusable_input();
        }
    }

    fn follow_moves(&mut self) {
        while let Some(id) = self.moved.pop() {
            let has_moved = |id: NodeId| {
                self.states
                    .get(id.index())
                    .is_some_and(|state| state.has_moved)
            };
            // A node whose ancestor has moved too is placed with it.
            if has_moved(id)
                && self.tree.node(id).is_some()
                && !self.tree.ancestors(id).skip(1).any(has_moved)
            {
                self.place(id);
            }
        }
        if mem::take(&mut self.is_order_stale) {
            self.steps.clear();
            self.targets.clear();
            for state in &mut self.states {
                state.target = None;
            }
            self.list_steps(self.tree.root());
            // What is dragged goes over everything, and outside every clip.
            for at in 0..self.presses.len() {
                if let Some(id) = self.presses[at].dragged() {
                    self.list_shown(id);
                }
            }
        }
    }

    /// Works out a subtree's transforms and colours from its parent's.
    fn place(&mut self, id: NodeId) {
        let above = self.passed_down_to(id);
        let Some(node) = self.tree.node(id) else {
            return;
        };
        let is_visible = node.layout.visible;
        let clips = node.look.clip;
        let is_touchable = node.touchable;
        let is_disabled = node.disabled;
        let world = above.world * self.tree.local_transform(id);

        let state = self.state_mut(id);
        state.world = world;
        state.world.translation += state.carried;
        state.inherited = above.color;
        state.is_shown = above.is_shown && is_visible;
        state.is_disabled = above.is_disabled || is_disabled;
        state.has_moved = false;
        let is_target = is_touchable || state.options.draggable || state.options.drop_target;
        let role = Role {
            is_visible,
            clips,
            is_target,
        };
        let has_new_role = state.role != role;
        state.role = role;
        if let Some(target) = state.target {
            self.targets[target as usize].1 = self.reach(id);
        }
        self.is_order_stale |= has_new_role;
        self.repaint(id);
        for at in 0..self.tree.children(id).len() {
            self.place(self.tree.children(id)[at]);
        }
    }

    fn passed_down_to(&self, id: NodeId) -> Inheritance {
        let parent = self.tree.parent(id);
        let Some((parent, node)) = parent.zip(parent.and_then(|parent| self.tree.node(parent)))
        else {
            return Inheritance {
                world: Affine2::IDENTITY,
                color: Color::WHITE,
                is_shown: true,
                is_disabled: false,
            };
        };
        let state = &self.states[parent.index()];
        Inheritance {
            world: state.world,
            color: node.look.passed_on(state.inherited),
            is_shown: state.is_shown,
            is_disabled: state.is_disabled,
        }
    }

    /// A box outside which the node takes no touch.
    fn reach(&self, id: NodeId) -> Rect {
        match self.tree.node(id).map(|node| &node.content) {
            Some(Content::Slider(_) | Content::TextField(_)) => Rect {
                min: Vec2::MIN,
                max: Vec2::MAX,
            },
            _ => Rect::from_size(self.tree.size(id)).bounds(self.states[id.index()].world),
        }
    }

    fn list_steps(&mut self, id: NodeId) {
        if !self.presses.iter().any(|press| press.dragged() == Some(id)) {
            self.list_shown(id);
        }
    }

    fn list_shown(&mut self, id: NodeId) {
        let state = self.state(id);
        if !state.is_shown || self.tree.node(id).is_none() {
            return;
        }
        self.list_children(id, state.role, 0);
        self.steps.push(Step::Paint(id));
        if state.role.is_target {
            self.states[id.index()].target = Some(self.targets.len() as u32);
            self.targets.push((id, self.reach(id)));
        }
        self.list_children(id, state.role, 1);
    }

    /// Side 0 is behind the node's own content, and side 1 is in front.
    fn list_children(&mut self, id: NodeId, role: Role, side: usize) {
        let count = <[_; 2]>::from(self.tree.drawn_children(id))[side].len();
        let clips = role.clips && count > 0;
        if clips {
            self.steps.push(Step::PushClip(id));
        }
        for at in 0..count {
            self.list_steps(<[_; 2]>::from(self.tree.drawn_children(id))[side][at]);
        }
        if clips {
            self.steps.push(Step::PopClip);
        }
    }
}
