//! What the widgets report.

use crate::name::NameHash;
use crate::{Host, TextBlock, Ui};
use alloc::{collections::VecDeque, string::String};
use kelapa_layout::{Data, NodeId, Trigger};

/// The most events that the widgets hear in one go. Widgets that answer each other for ever would
/// otherwise hang the game.
const MOST_HEARD: usize = 10_000;

/// Something that happened to a node.
#[derive(Clone, Debug, PartialEq)]
pub struct Event {
    /// The node. It may since have been removed.
    pub node: NodeId,
    /// What happened.
    pub kind: EventKind,
    /// The item whose row holds the node, if it is in a [`List`](crate::List).
    pub item: Option<usize>,
    name: NameHash,
}

impl Event {
    /// What happened, if the node has this name.
    pub fn of(&self, name: &str) -> Option<&EventKind> {
        (!name.is_empty() && self.name == name.into()).then_some(&self.kind)
    }

    /// Whether it is a click on a node of this name.
    pub fn clicked(&self, name: &str) -> bool {
        self.of(name) == Some(&EventKind::Clicked)
    }

    /// The item, if it is a click on a node of this name in a list's row.
    pub fn clicked_item(&self, name: &str) -> Option<usize> {
        self.item.filter(|_| self.clicked(name))
    }
}

/// What happened to a node. Each `Pressed` is followed by exactly one of `Clicked`, `Dropped` and
/// `Cancelled`.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum EventKind {
    /// A press began on it.
    Pressed,
    /// The press has been held for [`Settings::long_press`](crate::Settings::long_press). It will
    /// not be a click.
    LongPressed,
    /// The press ended on it, or it was activated while it had the focus.
    Clicked,
    /// The press ended elsewhere, became a scroll, or was taken away.
    Cancelled,
    /// The press has begun to drag it.
    DragStarted,
    /// A drag ended. The node is back in its own place.
    Dropped {
        /// The drop target under it, if that is in the same tree.
        target: Option<NodeId>,
    },
    /// Follows `Dropped` if a target has received it, on this screen or another.
    Delivered,
    /// Something with this payload has been dragged over it.
    DragEntered(Data),
    /// What was dragged over it has gone, and was not dropped.
    DragLeft,
    /// Something with this payload has been dropped on it.
    Received(Data),
    /// The mouse came over it, or left.
    Hovered(bool),
    /// It got the focus, or lost it.
    Focused(bool),
    /// The player changed a check box.
    Toggled(bool),
    /// The player moved a slider, to a value from 0 to 1.
    Slid(f32),
    /// The player changed a stepper, to this number.
    Stepped(f32),
    /// The player selected this option of a drop-down, tabs or a radio group.
    Selected(usize),
    /// The player chose this item of its context menu.
    Chose(usize),
    /// The player clicked a link in its text, which leads here.
    Linked(String),
    /// The player changed a text field.
    Edited,
    /// The player pressed Enter in a text field, or Control and Enter in one of several lines.
    Submitted,
    /// A page view is heading for another page.
    PageTurned(usize),
    /// One of its actions reached a call.
    Called(&'static str),
    /// A timeline reached one of its event keys.
    Frame(String),
    /// What a widget of the game's own reports: a word, and any value.
    Custom(&'static str, Data),
}

impl EventKind {
    /// Whether a callback with this trigger is due.
    pub fn triggers(&self, trigger: Trigger) -> bool {
        match trigger {
            Trigger::Click => matches!(self, Self::Clicked),
            Trigger::Touch => matches!(
                self,
                Self::Pressed | Self::Clicked | Self::Dropped { .. } | Self::Cancelled
            ),
            Trigger::Event => matches!(
                self,
                Self::Toggled(_)
                    | Self::Slid(_)
                    | Self::Stepped(_)
                    | Self::Selected(_)
                    | Self::Chose(_)
                    | Self::Linked(_)
                    | Self::Edited
                    | Self::Submitted
                    | Self::PageTurned(_)
                    | Self::Custom(..)
            ),
        }
    }
}

#[derive(Default)]
pub(crate) struct Events {
    for_game: VecDeque<Event>,
    for_widgets: VecDeque<Event>,
}

impl<T: TextBlock> Ui<T> {
    /// Takes the oldest event. Take them all on each frame.
    pub fn next_event(&mut self) -> Option<Event> {
        self.events.for_game.pop_front()
    }

    /// How many events have not been taken.
    pub fn waiting_events(&self) -> usize {
        self.events.for_game.len()
    }

    /// Takes all the events, oldest first.
    pub fn events(&mut self) -> impl Iterator<Item = Event> {
        self.events.for_game.drain(..)
    }

    /// The name of the callback that is due for an event, if its node has one.
    pub fn callback(&self, event: &Event) -> Option<&str> {
        let callback = self.tree.node(event.node)?.callback.as_ref()?;
        event.kind.triggers(callback.on).then_some(&callback.name)
    }

    /// Reports that something has happened to a node. Its widgets and those above it hear of it,
    /// and so does the game, unless the node is a widget's part.
    pub fn emit(&mut self, node: NodeId, kind: EventKind) {
        let is_live = self.tree.node(node).is_some();
        let name = if is_live {
            NameHash::of(&self.tree, node)
        } else {
            self.state(node).name
        };
        let item = self
            .tree
            .ancestors(node)
            .find_map(|above| self.state(above).item);
        let event = Event {
            node,
            kind,
            item,
            name,
        };
        if !self.is_part(node) && !self.state(node).is_part {
            self.events.for_game.push_back(event.clone());
        }
        self.events.for_widgets.push_back(event);
    }

    pub(crate) fn deliver_events(&mut self, host: &mut dyn Host<Text = T>) {
        for _ in 0..MOST_HEARD {
            let Some(event) = self.events.for_widgets.pop_front() else {
                return;
            };
            let mut listener = Some(event.node);
            while let Some(id) = listener {
                listener = self.tree.parent(id);
                self.call_each(id, host, |widget, control| widget.hear(&event, control));
            }
        }
        self.events.for_widgets.clear();
    }
}
