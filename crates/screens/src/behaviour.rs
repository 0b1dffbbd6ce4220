//! The code behind a layout.

use crate::{Controls, Ui};
use alloc::boxed::Box;
use core::any::Any;
use kelapa_core::{Affine2, InputEvent};
use kelapa_gui_registry::{Entry, Response, Scope, Showing, Value};
use kelapa_source::Diagnostic;
use kelapa_widgets::Event;

/// Whatever goes wrong in a hook.
pub type Error = Box<dyn core::error::Error>;

/// The code behind a layout, in a game whose context is `C`. Its hooks are those of the registry's
/// `Screen`.
///
/// ```
/// use kelapa_screens::kelapa_gui_registry::Scope;
/// use kelapa_screens::kelapa_source::Diagnostic;
/// use kelapa_screens::kelapa_widgets::Event;
/// use kelapa_screens::{Behaviour, Controls, Error, Ui};
///
/// struct World {
///     gold: u32,
/// }
///
/// struct Shop;
///
/// impl Behaviour<World> for Shop {
///     fn bind(controls: &mut Controls<'_>, _: &mut World) -> Result<Self, Diagnostic> {
///         controls.button("buy")?;
///         Ok(Self)
///     }
///
///     fn event(&mut self, event: Event, _: &mut Ui, scope: &mut Scope<'_, World>) -> Result<(), Error> {
///         if event.clicked("buy") {
///             scope.context.gold = scope.context.gold.checked_sub(10).ok_or("there is not enough gold")?;
///         }
///         Ok(())
///     }
/// }
/// ```
///
/// A hook's error comes back from the registry call that ran the hook, and names the screen's file.
/// Buttons named `open:NAME`, `close` and `close:WORD` work whatever the behaviour, as
/// [`Plain`](crate::Plain) describes.
#[allow(
    unused_variables,
    clippy::missing_errors_doc,
    reason = "the hooks are optional, and their errors are the game's"
)]
pub trait Behaviour<C>: Any + Send + Sync {
    /// Finds its controls. A wrong name or type fails the load, and [`Diagnostic::pending`] has it
    /// tried again later.
    fn bind(controls: &mut Controls<'_>, context: &mut C) -> Result<Self, Diagnostic>
    where
        Self: Sized;

    /// The screen has opened.
    fn enter(
        &mut self,
        arguments: Value,
        ui: &mut Ui,
        scope: &mut Scope<'_, C>,
    ) -> Result<(), Error> {
        Ok(())
    }

    /// The screen was opened again while open. Unless this is written, it is entered again.
    fn raise(
        &mut self,
        arguments: Value,
        ui: &mut Ui,
        scope: &mut Scope<'_, C>,
    ) -> Result<(), Error> {
        self.enter(arguments, ui, scope)
    }

    /// A modal screen now lies above it.
    fn cover(&mut self, ui: &mut Ui, scope: &mut Scope<'_, C>) -> Result<(), Error> {
        Ok(())
    }

    /// No modal screen lies above it any more.
    fn reveal(&mut self, ui: &mut Ui, scope: &mut Scope<'_, C>) -> Result<(), Error> {
        Ok(())
    }

    /// Something happened to a control. After an error, a button does not open or close anything by
    /// its name.
    fn event(&mut self, event: Event, ui: &mut Ui, scope: &mut Scope<'_, C>) -> Result<(), Error> {
        Ok(())
    }

    /// A node's callback is due: the event is one of those that its `on` asks for. This follows
    /// [`event`](Self::event).
    fn callback(
        &mut self,
        name: &str,
        event: &Event,
        ui: &mut Ui,
        scope: &mut Scope<'_, C>,
    ) -> Result<(), Error> {
        Ok(())
    }

    /// An event before the controls see it, as a "press a key" screen needs. They do not get one
    /// that it takes, unless that ends a pointer's press. Positions are the layout's.
    fn intercept(
        &mut self,
        event: InputEvent,
        ui: &mut Ui,
        scope: &mut Scope<'_, C>,
    ) -> Result<Response, Error> {
        Ok(Response::Passed)
    }

    /// An event that no control used. Positions are the layout's.
    fn input(
        &mut self,
        event: InputEvent,
        ui: &mut Ui,
        scope: &mut Scope<'_, C>,
    ) -> Result<Response, Error> {
        Ok(Response::Passed)
    }

    /// A frame has passed: the time to show the game's state.
    fn update(&mut self, dt: f32, ui: &mut Ui, scope: &mut Scope<'_, C>) -> Result<(), Error> {
        Ok(())
    }

    /// One of the screen's own actions, in `scope.actions`, has reached a call.
    fn called(
        &mut self,
        call: &'static str,
        ui: &mut Ui,
        scope: &mut Scope<'_, C>,
    ) -> Result<(), Error> {
        Ok(())
    }

    /// A screen that it opened has closed.
    fn result(
        &mut self,
        from: &Entry,
        result: Value,
        ui: &mut Ui,
        scope: &mut Scope<'_, C>,
    ) -> Result<(), Error> {
        Ok(())
    }

    /// Draws over the layout. `to_pixels` goes from the layout's units to the screen.
    fn draw(&mut self, showing: Showing, to_pixels: Affine2, ui: &Ui, context: &mut C) {}

    /// The screen has closed.
    fn exit(&mut self, ui: &mut Ui, scope: &mut Scope<'_, C>) -> Result<(), Error> {
        Ok(())
    }

    /// Undoes what `bind` did to the context.
    fn unbind(&mut self, context: &mut C) {}

    /// The screen's pictures and fonts are about to be released, and the behaviour to be dropped.
    fn unload(&mut self, context: &mut C) {}
}
