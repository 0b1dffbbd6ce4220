//! What a layout-backed screen does.

use super::{Controls, Ui};
use kelapa_core::InputEvent;
use kelapa_gui_registry::{Entry, Response, Scope, Value};
use kelapa_source::Diagnostic;
use kelapa_widgets::{Event, EventKind};
use std::any::Any;

/// The code behind a layout, in a game whose context is `C`. Its hooks are those of the registry's `Screen`.
#[allow(unused_variables)]
pub trait Behaviour<C>: Any {
    /// Finds its controls. A wrong name or type fails the load.
    fn bind(controls: &mut Controls<'_>, context: &mut C) -> Result<Self, Diagnostic>
    where
        Self: Sized;

    /// The screen has opened, or was opened again while open.
    fn enter(&mut self, arguments: Value, ui: &mut Ui, scope: &mut Scope<'_, C>) {}

    /// Something happened to a control.
    fn event(&mut self, event: Event, ui: &mut Ui, scope: &mut Scope<'_, C>) {}

    /// An event that no control used. Positions are the layout's.
    fn input(&mut self, event: InputEvent, ui: &mut Ui, scope: &mut Scope<'_, C>) -> Response {
        Response::Passed
    }

    /// A frame has passed: the time to show the game's state.
    fn update(&mut self, dt: f32, ui: &mut Ui, scope: &mut Scope<'_, C>) {}

    /// A screen that it opened has closed.
    fn result(&mut self, from: &Entry, result: Value, ui: &mut Ui, scope: &mut Scope<'_, C>) {}

    /// The screen has closed.
    fn exit(&mut self, ui: &mut Ui, scope: &mut Scope<'_, C>) {}

    /// Undoes what `bind` did to the context.
    fn unbind(&mut self, context: &mut C) {}
}

/// The behaviour of a screen with no code of its own.
///
/// A `String` or `&str` argument goes into the node named `text`. A click on a node whose callback, or else its name,
/// is `open:NAME` opens that screen; `close` closes this one; `close:WORD` closes it with that `String` as the result.
#[derive(Clone, Copy, Debug)]
pub struct Plain;

impl<C> Behaviour<C> for Plain {
    fn bind(_: &mut Controls<'_>, _: &mut C) -> Result<Self, Diagnostic> {
        Ok(Self)
    }

    fn enter(&mut self, arguments: Value, ui: &mut Ui, _: &mut Scope<'_, C>) {
        let text = arguments
            .get::<String>()
            .map(String::as_str)
            .or(arguments.get::<&str>().copied());
        if let Some((label, text)) = ui.tree.find("text").zip(text) {
            ui.set_text(label, text);
        }
    }

    fn event(&mut self, event: Event, ui: &mut Ui, scope: &mut Scope<'_, C>) {
        let Some(node) = ui
            .tree
            .node(event.node)
            .filter(|_| event.kind == EventKind::Clicked)
        else {
            return;
        };
        let order = node
            .callback
            .as_ref()
            .map_or(&node.name, |callback| &callback.name);
        match order.split_once(':') {
            Some(("open", name)) => _ = scope.open(name, Value::NONE),
            Some(("close", word)) => scope.finish(Value::new(word.to_owned())),
            None if order == "close" => scope.finish(Value::NONE),
            _ => {}
        }
    }
}
