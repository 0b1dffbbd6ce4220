//! A controller whose views are screens.

use crate::Error;
use alloc::{borrow::ToOwned, string::String, vec::Vec};
use kelapa_gui_registry::{Registry, Value};
use kelapa_model::{Controller, Listeners, Plan};
use kelapa_source::Diagnostic;

/// One scene of a game: a controller, and the screens that are open for as long as it runs.
#[derive(Debug)]
#[must_use = "its screens and subscriptions last until `exit` is called"]
pub struct Scene<C> {
    controller: Controller<C>,
    /// The screens that it opened. One that was open already is left to whoever opened it.
    opened: Vec<String>,
}

impl<C: 'static> Scene<C> {
    /// Creates the plan's models, then its views and the screens of these names, then its updaters.
    ///
    /// # Errors
    /// A screen fails to open. All of that is then undone.
    pub fn enter(
        plan: impl Plan<C> + 'static,
        names: &[&str],
        context: &mut C,
        screens: &mut Registry<C>,
        listeners: &mut Listeners<C>,
    ) -> Result<Self, Diagnostic> {
        let mut opened = Vec::new();
        let mut outcome = Ok(());
        let controller = Controller::start_with(plan, context, listeners, |context| {
            outcome = names.iter().try_for_each(|&name| {
                if screens.open_names().all(|open| open != name) {
                    screens.open(name, Value::NONE, context)?;
                    opened.push(name.to_owned());
                }
                Ok(())
            });
        });
        let scene = Self { controller, opened };
        if let Err(error) = outcome {
            // The first error is the cause.
            _ = scene.exit(context, screens, listeners);
            return Err(error);
        }
        Ok(scene)
    }

    /// Runs a frame of the controller, and then updates the registry, whose screens show what has
    /// changed.
    ///
    /// # Errors
    /// A screen fails, or the listeners pass their limit of events.
    pub fn frame(
        &mut self,
        dt: f32,
        context: &mut C,
        screens: &mut Registry<C>,
        listeners: &mut Listeners<C>,
    ) -> Result<(), Error> {
        let flushed = self.controller.frame(dt, context, listeners);
        screens.update(dt, context)?;
        Ok(flushed?)
    }

    /// Deletes the screens that it opened, so that no binding outlives its model, and ends the
    /// controller.
    ///
    /// # Errors
    /// The first error of a screen that closes. The others are deleted even so.
    pub fn exit(
        self,
        context: &mut C,
        screens: &mut Registry<C>,
        listeners: &mut Listeners<C>,
    ) -> Result<(), Diagnostic> {
        let mut outcome = Ok(());
        for name in self.opened.iter().rev() {
            outcome = outcome.and(screens.delete(name, context));
        }
        self.controller.end(context, listeners);
        outcome
    }
}
