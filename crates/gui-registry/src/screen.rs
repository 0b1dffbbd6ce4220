//! What the registry asks of a screen.

use crate::{Diagnostic, Drag, Entry, Pose, Scope, Value};
use core::any::Any;
use kelapa_core::{InputEvent, Response};

/// How a screen is to be drawn on this frame.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Showing {
    /// Where its actions have put it. The position is in widths and heights of the display, and it
    /// scales and turns about the display's centre.
    pub pose: Pose,
    /// The opacity, from 0 to 1, of the black to draw over everything beneath it first.
    pub dim: f32,
}

/// What the player has turned to on another screen, or in the game.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Elsewhere {
    /// The mouse is over a screen above.
    Hover,
    /// A press has begun, or another screen has claimed the keyboard. Editing ends, and menus
    /// close.
    Attention,
}

/// A screen of a game whose context is `C`. Every method is optional; the crate's page gives their
/// order.
#[allow(unused_variables)]
pub trait Screen<C>: Any + Send + Sync {
    /// Finds its controls and subscribes to models.
    ///
    /// # Errors
    /// After [`Diagnostic::pending`] the screen stays as it is, and this is called again on the
    /// next update. After any other error it is unloaded, with no `unbind`.
    fn bind(&mut self, context: &mut C) -> Result<(), Diagnostic> {
        Ok(())
    }

    /// It has opened.
    fn enter(&mut self, arguments: Value, scope: &mut Scope<'_, C>) {}

    /// It was opened while open, and is now on top of its layer.
    fn raise(&mut self, arguments: Value, scope: &mut Scope<'_, C>) {}

    /// A modal screen now lies above it.
    fn cover(&mut self, scope: &mut Scope<'_, C>) {}

    /// No modal screen lies above it any more.
    fn reveal(&mut self, scope: &mut Scope<'_, C>) {}

    /// A screen that it opened has closed.
    fn result(&mut self, from: &Entry, result: Value, scope: &mut Scope<'_, C>) {}

    /// One of its actions has reached an [`Action::call`](crate::Action::call).
    fn called(&mut self, call: &'static str, scope: &mut Scope<'_, C>) {}

    /// Offers it an event. Once it takes a pointer's `Down`, it gets that press to its `Up` or
    /// `Cancel`. When it is covered or closed it gets [`InputEvent::FocusLost`].
    fn input(&mut self, event: InputEvent, scope: &mut Scope<'_, C>) -> Response {
        Response::Passed
    }

    /// The player has turned to something that it did not get an event for.
    fn elsewhere(&mut self, what: Elsewhere, scope: &mut Scope<'_, C>) {}

    /// Offers it what a screen, perhaps itself, is dragging.
    fn drag(&mut self, drag: Drag, payload: &Value, scope: &mut Scope<'_, C>) -> Response {
        Response::Passed
    }

    /// A frame has passed while it is open, covered or not.
    fn update(&mut self, dt: f32, scope: &mut Scope<'_, C>) {}

    /// Draws it.
    fn draw(&mut self, showing: Showing, context: &mut C) {}

    /// Draws what it is dragging, after all the screens have drawn.
    fn draw_dragged(&mut self, context: &mut C) {}

    /// It has closed. It stays on the display until its actions end.
    fn exit(&mut self, scope: &mut Scope<'_, C>) {}

    /// Undoes `bind`.
    fn unbind(&mut self, context: &mut C) {}

    /// Gives back what its loader took. It is dropped next.
    fn unload(&mut self, context: &mut C) {}
}

impl<C: 'static> dyn Screen<C> {
    /// The screen as its own type, if that is `S`.
    pub fn downcast<S: Screen<C>>(&mut self) -> Option<&mut S> {
        (self as &mut dyn Any).downcast_mut()
    }
}
