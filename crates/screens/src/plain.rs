//! What a screen does with no code.

use crate::{Behaviour, Controls, Error, Ui};
use alloc::string::String;
use kelapa_gui_registry::{Scope, Value};
use kelapa_source::Diagnostic;
use kelapa_widgets::{Event, EventKind};

/// The behaviour of a screen with no code of its own: a `String` or `&str` argument goes into the
/// node named `text`. If the string table has it as a key, the table's text is shown.
///
/// On every screen, a click on a node whose callback, or else its name, is `open:NAME` opens that
/// screen. `close` closes this one, and `close:WORD` closes it with that `String` as the result.
#[derive(Clone, Copy, Debug)]
pub struct Plain;

impl<C> Behaviour<C> for Plain {
    fn bind(_: &mut Controls<'_>, _: &mut C) -> Result<Self, Diagnostic> {
        Ok(Self)
    }

    fn enter(&mut self, arguments: Value, ui: &mut Ui, _: &mut Scope<'_, C>) -> Result<(), Error> {
        let owned = arguments.get::<String>().map(String::as_str);
        if let Some(text) = owned.or(arguments.get::<&str>().copied())
            && let Some(label) = ui.tree.find("text")
        {
            // With no entry of that key, a node shows its own text.
            ui.set_text(label, text);
            if let Some(shown) = ui
                .tree
                .node_mut(label)
                .and_then(|node| node.content.text_mut())
            {
                shown.key = Some(text.into());
            }
        }
        Ok(())
    }
}

/// Gives an event to the behaviour, then to its callback, and then obeys the node's name.
pub(crate) fn deliver<C: 'static>(
    event: Event,
    behaviour: &mut dyn Behaviour<C>,
    ui: &mut Ui,
    scope: &mut Scope<'_, C>,
) -> Result<(), Error> {
    let callback = ui.callback(&event).map(String::from);
    behaviour.event(event.clone(), ui, scope)?;
    if let Some(name) = callback {
        behaviour.callback(&name, &event, ui, scope)?;
    }
    obey_click(event, ui, scope);
    Ok(())
}

/// Opens or closes a screen, if the event is a click on a node that is named so. The callback's
/// trigger plays no part: Cocos Studio gives most buttons `Touch`, which is due twice for a click.
fn obey_click<C>(event: Event, ui: &Ui, scope: &mut Scope<'_, C>) {
    if event.kind != EventKind::Clicked {
        return;
    }
    let Some(node) = ui.tree.node(event.node) else {
        return;
    };
    let order = node
        .callback
        .as_ref()
        .map_or(&node.name, |callback| &callback.name);
    match order.split_once(':') {
        Some(("open", name)) => {
            scope.open(name, Value::NONE);
        }
        Some(("close", word)) => scope.finish(Value::new(String::from(word))),
        None if order == "close" => scope.finish(Value::NONE),
        _ => {}
    }
}
