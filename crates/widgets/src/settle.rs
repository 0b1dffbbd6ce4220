//! Solves the tree, and follows its changes into world transforms and the order of drawing.

use crate::ui::{Role, Step};
use crate::{Host, TextBlock, TextRequest, Ui, Widget};
use alloc::{boxed::Box, collections::BTreeMap};
use core::mem;
use kelapa_core::{Affine2, Color, Rect, Vec2};
use kelapa_layout_json::{Change, Content, Custom, Measure, NodeId, PictureRef, Sheets, Text};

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
        if mem::replace(&mut self.revision.sizes, host.revision().sizes) != host.revision().sizes {
            self.tree.invalidate();
            self.states
                .iter_mut()
                .for_each(|state| state.has_text = false);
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
            if change != Change::CHILDREN && !mem::replace(&mut state.has_moved, true) {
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
            self.states.iter_mut().for_each(|state| state.target = None);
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
        let parent = self
            .tree
            .parent(id)
            .and_then(|parent| Some((&self.states[parent.index()], self.tree.node(parent)?)));
        let (above, inherited, is_shown, is_disabled) = parent.map_or(
            (Affine2::IDENTITY, Color::WHITE, true, false),
            |(state, node)| {
                (
                    state.world,
                    node.look.passed_on(state.inherited),
                    state.is_shown,
                    state.is_disabled,
                )
            },
        );
        let Some(node) = self.tree.node(id) else {
            return;
        };
        let (is_visible, clips, is_touchable, is_off) = (
            node.layout.visible,
            node.look.clip,
            node.touchable,
            node.disabled,
        );
        let world = above * self.tree.local_transform(id);

        let state = self.state_mut(id);
        let role = Role {
            is_visible,
            clips,
            is_target: is_touchable || state.options.draggable || state.options.drop_target,
        };
        (state.world, state.inherited) = (
            Affine2 {
                translation: world.translation + state.carried,
                ..world
            },
            inherited,
        );
        (state.is_shown, state.is_disabled, state.has_moved) =
            (is_shown && is_visible, is_disabled || is_off, false);
        let target = state.target;
        self.is_order_stale |= mem::replace(&mut state.role, role) != role;
        if let Some(target) = target {
            self.targets[target as usize].1 = self.reach(id);
        }
        self.repaint(id);
        for at in 0..self.tree.children(id).len() {
            self.place(self.tree.children(id)[at]);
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
        self.steps.extend(clips.then_some(Step::PushClip(id)));
        for at in 0..count {
            self.list_steps(<[_; 2]>::from(self.tree.drawn_children(id))[side][at]);
        }
        self.steps.extend(clips.then_some(Step::PopClip));
    }
}
