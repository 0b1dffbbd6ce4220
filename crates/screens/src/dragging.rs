//! Drag and drop between a layout and the other screens.

use crate::{Host, Ui};
use kelapa_core::{Affine2, InputEvent, Navigation, Phase};
use kelapa_gui_registry::{Drag, Requests, Value};
use kelapa_layout::{Data, NodeId};
use kelapa_widgets::{Event, EventKind};

/// The node that a screen has offered to the others, or offered last.
#[derive(Debug, Default)]
pub(crate) struct Source {
    node: Option<NodeId>,
    is_dragging: bool,
    /// The move that the last input asked for, which waits until the drag is known to have started.
    next: Option<Drag>,
}

impl Source {
    /// Notes where an event, in design units, takes what the layout may be dragging.
    pub(crate) fn follow(&mut self, event: InputEvent, ui: &Ui) {
        self.next = match (event, event.navigation()) {
            (InputEvent::Pointer(pointer), _)
                if !ui.is_steering() && matches!(pointer.phase, Phase::Move | Phase::Up) =>
            {
                Some(Drag::Over(pointer.position))
            }
            (_, Some(Navigation::Activate | Navigation::Back | Navigation::Menu)) => None,
            (_, Some(step)) if ui.is_steering() => Some(Drag::Step(step)),
            _ => None,
        };
    }

    /// Tells the registry of a drag that starts or ends with this event.
    pub(crate) fn hear(&mut self, event: &Event, ui: &Ui, requests: &mut Requests) {
        let is_dragged = self.is_dragging && self.node == Some(event.node);
        match (&event.kind, ui.payload(event.node)) {
            (EventKind::DragStarted, Some(payload)) => {
                self.node = Some(event.node);
                self.is_dragging = true;
                requests.start_drag(Value::new(payload.clone()));
            }
            (EventKind::Dropped { .. }, _) if is_dragged => {
                self.send_move(requests);
                self.is_dragging = false;
                requests.drag(Drag::Drop);
            }
            (EventKind::Cancelled, _) if is_dragged => {
                self.is_dragging = false;
                requests.drag(Drag::Leave);
            }
            _ => {}
        }
    }

    pub(crate) fn send_move(&mut self, requests: &mut Requests) {
        if let Some(drag) = self.next.take().filter(|_| self.is_dragging) {
            requests.drag(drag);
        }
    }

    pub(crate) fn is_dragging(&self) -> bool {
        self.is_dragging
    }

    pub(crate) fn node(&self) -> Option<NodeId> {
        self.node
    }
}

/// Passes a step of a drag on to a layout's targets, and says whether they took it. `to_layout`
/// goes from design units to the layout's.
pub(crate) fn receive(
    drag: Drag,
    payload: &Data,
    to_layout: Affine2,
    ui: &mut Ui,
    host: &mut Host<'_>,
) -> bool {
    match drag {
        Drag::Over(position) => ui.drag_over(payload, to_layout.transform_point2(position), host),
        Drag::Step(step) => ui.drag_step(payload, step),
        Drag::Drop => ui.drag_drop(payload),
        Drag::Leave | Drag::Delivered => {
            ui.drag_leave();
            false
        }
    }
}
