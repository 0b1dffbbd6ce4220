//! What drop-downs, tabs and radio groups share.

use crate::{Control, Event, EventKind, TextBlock, Traits, Widget};
use alloc::{format, vec::Vec};
use kelapa_core::{InputEvent, Navigation, Response};
use kelapa_layout::{Choice, Content, FlowKind, Node, NodeId, Phrase, Text};

pub(super) fn choice_of<'a, T: TextBlock>(control: &'a Control<'_, T>) -> Option<&'a Choice> {
    if let Content::Choice(choice) = control.content()? {
        Some(choice)
    } else {
        None
    }
}

/// Shows the selected option's child of the target, and hides the others.
pub(super) fn show_page<T: TextBlock>(control: &mut Control<'_, T>) {
    let Some(choice) = choice_of(control) else {
        return;
    };
    let selected = choice.selected as usize;
    let tree = &control.ui.tree;
    let Some(pages) = choice
        .target
        .as_ref()
        .and_then(|name| tree.find_near(control.id, name))
    else {
        return;
    };
    if tree
        .node(pages)
        .is_some_and(|node| node.flow.kind == FlowKind::Pages)
    {
        control.ui.turn_to_page(pages, selected);
        return;
    }
    for (place, page) in tree.children(pages).to_vec().into_iter().enumerate() {
        control.ui.set_visible(page, place == selected);
    }
}

/// A touchable part that is named for the place of its option.
pub(super) fn option_node(place: usize, content: impl Into<Content>) -> Node {
    Node {
        touchable: true,
        ..Node::new(format!("{place}"), content)
    }
}

/// Adds the parts of one option. It gives the one that is clicked, and the one that is checked.
pub(super) type AddOption<T> = fn(usize, Text, &mut Control<'_, T>) -> Option<[NodeId; 2]>;

/// A choice that shows all its options. It has the focus as a whole, and the arrows along it change
/// the selection.
pub(super) struct Strip<T: TextBlock> {
    add_option: AddOption<T>,
    parts: Vec<[NodeId; 2]>,
    /// What the parts were made from.
    shown: (Vec<Phrase>, Text),
}

impl<T: TextBlock> Strip<T> {
    pub(super) fn new(add_option: AddOption<T>) -> Self {
        Self {
            add_option,
            parts: Vec::new(),
            shown: Default::default(),
        }
    }

    fn rebuild(&mut self, control: &mut Control<'_, T>) {
        for [option, _] in self.parts.drain(..) {
            _ = control.ui.tree.remove(option);
        }
        let (options, style) = &self.shown;
        for (place, option) in options.iter().enumerate() {
            let Some(parts) = (self.add_option)(place, option.set_like(style), control) else {
                break;
            };
            self.parts.push(parts);
        }
    }

    fn select(&self, place: usize, control: &mut Control<'_, T>) {
        if control.ui.selected(control.id) != Some(place) {
            control.ui.set_selected(control.id, place);
            control.emit(EventKind::Selected(place));
        }
    }
}

impl<T: TextBlock> Widget<T> for Strip<T> {
    fn traits(&self) -> Traits {
        Traits::FOCUSABLE
    }

    fn start(&mut self, _: &mut Control<'_, T>) {
        *self = Self::new(self.add_option);
    }

    fn refresh(&mut self, control: &mut Control<'_, T>) {
        let Some(choice) = choice_of(control) else {
            return;
        };
        let selected = choice.selected as usize;
        if self.shown.0 != choice.options || self.shown.1 != choice.text {
            self.shown = (choice.options.clone(), choice.text.clone());
            self.rebuild(control);
        }
        for (place, &[_, checked]) in self.parts.iter().enumerate() {
            if let Some(options) = control.ui.options_mut(checked) {
                options.checked = place == selected;
            }
        }
        show_page(control);
    }

    fn input(&mut self, event: InputEvent, control: &mut Control<'_, T>) -> Response {
        let selected = control.ui.selected(control.id).unwrap_or(0);
        let is_upright = control
            .node()
            .is_some_and(|node| node.flow.kind == FlowKind::Column);
        let is_mirrored = control.ui.tree.is_mirrored(control.id);
        let is_forward = match (event.navigation(), is_upright) {
            (Some(Navigation::Up), true) => false,
            (Some(Navigation::Down), true) => true,
            (Some(Navigation::Left), false) => is_mirrored,
            (Some(Navigation::Right), false) => !is_mirrored,
            _ => return Response::Passed,
        };
        let next = if is_forward {
            selected.checked_add(1)
        } else {
            selected.min(self.parts.len()).checked_sub(1)
        };
        // Past either end the focus moves on, so that a gamepad can leave.
        let Some(next) = next.filter(|&next| next < self.parts.len()) else {
            return Response::Passed;
        };
        self.select(next, control);
        Response::Taken
    }

    fn hear(&mut self, event: &Event, control: &mut Control<'_, T>) {
        if event.kind == EventKind::Clicked
            && let Some(place) = self
                .parts
                .iter()
                .position(|&[option, _]| option == event.node)
        {
            self.select(place, control);
        }
    }
}
