//! Keeps each node's widgets, and calls them.

use super::{Control, Factories, Traits, Widget};
use crate::name::NameHash;
use crate::{Host, TextBlock, Ui, controls};
use alloc::{boxed::Box, vec::Vec};
use core::{any::Any, mem};
use kelapa_core::{InputEvent, Response};
use kelapa_layout::{Content, Custom, Node, NodeId};

/// The place of the widget that a node's content asks for.
const OWN: usize = 0;
/// The place of the one that the game has attached. It paints last, and gets input first.
const ATTACHED: usize = 1;

/// The widgets of one node.
#[derive(Default)]
pub(crate) struct Slot<T: TextBlock> {
    /// One is taken out while it is called, so that it can reach the whole `Ui`.
    widgets: [Option<Box<dyn Widget<T>>>; 2],
    is_awake: [bool; 2],
    /// The kind of content that its own widget was made for.
    kind: Option<NameHash>,
    is_started: bool,
}

#[derive(Default)]
pub(crate) struct Slots<T: TextBlock> {
    /// By node index.
    pub(crate) slots: Vec<Slot<T>>,
    factories: Factories<T>,
    /// The widgets to update, and the same list of the frame before, which is kept for its room.
    awake: [Vec<(NodeId, usize)>; 2],
    /// The nodes whose widgets have yet to learn of a change.
    pub(crate) changed: Vec<NodeId>,
}

impl<T: TextBlock> Slots<T> {
    /// A node's widgets, from the bottom up.
    pub(crate) fn of(&self, id: NodeId) -> impl DoubleEndedIterator<Item = &dyn Widget<T>> {
        let slot = self.slots.get(id.index());
        slot.into_iter()
            .flat_map(|slot| &slot.widgets)
            .filter_map(Option::as_deref)
    }

    pub(crate) fn of_mut(
        &mut self,
        id: NodeId,
    ) -> impl DoubleEndedIterator<Item = &mut Box<dyn Widget<T>>> {
        let slot = self.slots.get_mut(id.index());
        slot.into_iter()
            .flat_map(|slot| &mut slot.widgets)
            .flatten()
    }

    /// Takes all the widgets away from their nodes, to start again at others.
    pub(crate) fn take_all(&mut self) -> Vec<Slot<T>> {
        self.awake[0].clear();
        self.changed.clear();
        let restarted = |slot: &mut Slot<T>| Slot {
            is_awake: [false; 2],
            is_started: false,
            ..mem::take(slot)
        };
        self.slots.iter_mut().map(restarted).collect()
    }
}

fn kind_of(content: &Content) -> NameHash {
    let kind = NameHash::from(content.kind());
    match content {
        Content::Custom(custom) => kind.followed_by(&custom.kind),
        _ => kind,
    }
}

impl<T: TextBlock> Ui<T> {
    /// Gives a node a widget of the game's own, in place of any that was attached before. It goes
    /// over the one that the node's content has.
    pub fn attach(&mut self, id: NodeId, widget: impl Widget<T>) {
        self.follow_tree();
        if self.tree.node_mut(id).is_some() {
            self.note_name(id);
            let slot = &mut self.widgets.slots[id.index()];
            slot.widgets[ATTACHED] = Some(Box::new(widget));
            slot.is_started = false;
        }
    }

    /// Has `make` give a widget to each `custom` node of this kind: those that are there, and those
    /// that come later, as the rows of a list do.
    pub fn register<W: Widget<T>>(
        &mut self,
        kind: &str,
        make: impl Fn(&Custom) -> W + Send + Sync + 'static,
    ) {
        let mut factories = Factories::default();
        factories.register(kind, make);
        self.register_all(&factories);
    }

    /// As [`register`](Self::register), for each of these.
    pub fn register_all(&mut self, factories: &Factories<T>) {
        self.follow_tree();
        self.widgets.factories.extend(factories);
        for (state, slot) in self.states.iter().zip(&mut self.widgets.slots) {
            let Some(id) = state.id else { continue };
            let is_custom = self
                .tree
                .node(id)
                .is_some_and(|node| matches!(node.content, Content::Custom(_)));
            if is_custom && slot.widgets[OWN].is_none() {
                slot.kind = None;
                self.tree.node_mut(id);
            }
        }
    }

    /// A node's widget, if it has a `W`. It will be measured and painted again.
    pub fn widget_mut<W: Widget<T>>(&mut self, id: NodeId) -> Option<&mut W> {
        self.follow_tree();
        self.tree.node_mut(id)?;
        self.make_own_widget(id);
        self.widgets
            .of_mut(id)
            .rev()
            .find_map(|widget| (&mut **widget as &mut dyn Any).downcast_mut())
    }

    /// Calls [`Widget::leave`] on every widget. Call this when you stop showing a `Ui` that you keep.
    pub fn leave(&mut self, host: &mut dyn Host<Text = T>) {
        self.follow_tree();
        for index in 0..self.states.len() {
            if let Some(id) = self.states[index].id {
                self.call_each(id, host, |widget, control| widget.leave(control));
            }
        }
    }

    pub(crate) fn add_part(&mut self, parent: NodeId, mut node: Node) -> Option<NodeId> {
        node.extras_mut().is_part = true;
        self.tree.add(parent, node).ok()
    }

    pub(crate) fn is_part(&self, id: NodeId) -> bool {
        self.tree.node(id).is_some_and(|node| node.extras().is_part)
    }

    /// What the node's widgets ask for together.
    pub(crate) fn traits(&self, id: NodeId) -> Traits {
        let mut all = Traits::default();
        for traits in self.widgets.of(id).map(Widget::traits) {
            all.is_focusable |= traits.is_focusable;
            all.is_editor |= traits.is_editor;
            all.overhangs |= traits.overhangs;
            all.follows = [0, 1].map(|axis| all.follows[axis] && traits.follows[axis]);
        }
        all
    }

    /// Gives a node the widget that its content asks for, unless it has that.
    fn make_own_widget(&mut self, id: NodeId) {
        self.state_mut(id);
        let Some(node) = self.tree.node(id) else {
            return;
        };
        let kind = Some(kind_of(&node.content));
        let slot = &mut self.widgets.slots[id.index()];
        if slot.kind != kind {
            slot.kind = kind;
            slot.is_started = false;
            slot.widgets[OWN] = match &node.content {
                Content::Custom(custom) => self.widgets.factories.make(custom),
                content => controls::built_in(content),
            };
        }
    }

    /// Drops the widgets whose nodes have been removed, and so what they hold, such as a sound.
    pub(crate) fn drop_removed_widgets(&mut self) {
        for (state, slot) in self.states.iter().zip(&mut self.widgets.slots) {
            if state.id.is_some_and(|id| self.tree.node(id).is_none()) {
                *slot = Slot::default();
            }
        }
    }

    /// Starts and refreshes the widgets of the nodes that have changed.
    pub(crate) fn refresh_widgets(&mut self, host: &mut dyn Host<Text = T>) {
        while let Some(id) = self.widgets.changed.pop() {
            if self.tree.node(id).is_none() {
                continue;
            }
            self.make_own_widget(id);
            if !mem::replace(&mut self.widgets.slots[id.index()].is_started, true) {
                self.start_widgets(id, host);
            }
            self.call_each(id, host, |widget, control| widget.refresh(control));
        }
    }

    fn start_widgets(&mut self, id: NodeId, host: &mut dyn Host<Text = T>) {
        // A copy of a node has copies of its parts, which its new widget knows nothing of.
        if !self.is_part(id) {
            self.remove_parts(id);
        }
        self.call_each(id, host, |widget, control| {
            control.wake();
            widget.start(control);
        });
        // The solver could not ask a widget that was not there yet.
        if self
            .tree
            .node(id)
            .is_some_and(|node| matches!(node.content, Content::Custom(_)))
        {
            self.tree.node_mut(id);
        }
    }

    fn remove_parts(&mut self, id: NodeId) {
        let parts: Vec<NodeId> = self
            .tree
            .children(id)
            .iter()
            .copied()
            .filter(|&child| self.is_part(child))
            .collect();
        for part in parts {
            _ = self.tree.remove(part);
        }
    }

    pub(crate) fn update_widgets(&mut self, dt: f32, host: &mut dyn Host<Text = T>) {
        // A widget that is woken on the way joins the list of the next frame.
        self.widgets.awake.swap(0, 1);
        let mut awake = mem::take(&mut self.widgets.awake[1]);
        awake.sort_unstable();
        awake.dedup();
        for (id, place) in awake.drain(..) {
            let is_due =
                |ui: &Self| ui.is_known(id) && ui.widgets.slots[id.index()].is_awake[place];
            if is_due(self) {
                self.call(id, place, host, |widget, control| {
                    widget.update(dt, control)
                });
            }
            if is_due(self) {
                self.widgets.awake[0].push((id, place));
            }
        }
        self.widgets.awake[1] = awake;
    }

    /// Gives an event to the node's widgets, and says whether one of them used it.
    pub(crate) fn offer(
        &mut self,
        id: NodeId,
        event: InputEvent,
        host: &mut dyn Host<Text = T>,
    ) -> bool {
        let event = event.transformed(self.state(id).world.inverse());
        for place in [ATTACHED, OWN] {
            let response = self.call(id, place, host, |widget, control| {
                widget.input(event, control)
            });
            if response == Some(Response::Taken) {
                self.repaint(id);
                return true;
            }
        }
        false
    }

    pub(crate) fn call_each(
        &mut self,
        id: NodeId,
        host: &mut dyn Host<Text = T>,
        mut hook: impl FnMut(&mut dyn Widget<T>, &mut Control<'_, T>),
    ) {
        for place in [OWN, ATTACHED] {
            self.call(id, place, host, &mut hook);
        }
    }

    fn call<R>(
        &mut self,
        id: NodeId,
        place: usize,
        host: &mut dyn Host<Text = T>,
        hook: impl FnOnce(&mut dyn Widget<T>, &mut Control<'_, T>) -> R,
    ) -> Option<R> {
        if !self.is_known(id) {
            return None;
        }
        let slot = &mut self.widgets.slots[id.index()];
        let mut widget = slot.widgets[place].take()?;
        let was_awake = slot.is_awake[place];
        let mut control = Control {
            ui: self,
            host,
            id,
            is_awake: was_awake,
        };
        let outcome = hook(&mut *widget, &mut control);
        let is_awake = control.is_awake;
        // The widget may have removed its node, or attached another in its own place.
        if self.is_known(id) {
            let slot = &mut self.widgets.slots[id.index()];
            slot.widgets[place].get_or_insert(widget);
            slot.is_awake[place] = is_awake;
            if is_awake && !was_awake {
                self.widgets.awake[0].push((id, place));
            }
        }
        Some(outcome)
    }
}
