//! The models, views and updaters of one scene.

use crate::{Fields, Listeners, Model, Requests, Runaway, Subscription, Tracked};
use alloc::{boxed::Box, collections::BTreeSet, vec::Vec};
use core::fmt;

/// What a controller is made of. The first three methods run once, in this order.
#[allow(unused_variables)]
pub trait Plan<C>: Send + Sync {
    /// Puts models into the context, and names them with [`Setup::model`].
    fn models(&mut self, setup: &mut Setup<'_, C>) {}

    /// Adds the views.
    fn views(&mut self, setup: &mut Setup<'_, C>) {}

    /// Adds the updaters.
    fn updaters(&mut self, setup: &mut Setup<'_, C>) {}

    /// Takes out of the context what it put in. Its subscriptions have ended.
    fn end(&mut self, context: &mut C) {}
}

/// Logic that runs on each frame: an object, or a closure `|dt: f32, context: &mut C|`.
pub trait Updater<C>: Send + Sync {
    /// `dt` seconds have passed.
    fn update(&mut self, dt: f32, context: &mut C);
}

impl<C, F: FnMut(f32, &mut C) + Send + Sync> Updater<C> for F {
    fn update(&mut self, dt: f32, context: &mut C) {
        self(dt, context);
    }
}

type View<C> = Box<dyn FnMut(&mut C) + Send + Sync>;

struct Parts<C> {
    tracked: Vec<u64>,
    /// Those of `tracked` that get `update`.
    updated: Vec<u64>,
    subscriptions: Vec<Subscription>,
    views: Vec<View<C>>,
    updaters: Vec<Box<dyn Updater<C>>>,
}

/// What a [`Plan`] builds with. All that it adds ends with the controller.
pub struct Setup<'a, C> {
    /// The game's context.
    pub context: &'a mut C,
    listeners: &'a mut Listeners<C>,
    parts: &'a mut Parts<C>,
}

impl<C: 'static> Setup<'_, C> {
    /// Tracks a model, and calls its `update` on each frame.
    pub fn model<M: Model>(
        &mut self,
        find: impl Fn(&mut C) -> &mut M + Send + Sync + 'static,
    ) -> Tracked<M> {
        self.optional_model(move |context| Some(find(context)))
    }

    /// Does the same for a model that may be absent.
    pub fn optional_model<M: Model>(
        &mut self,
        find: impl Fn(&mut C) -> Option<&mut M> + Send + Sync + 'static,
    ) -> Tracked<M> {
        let model = self.listeners.track_optional(self.context, find);
        self.parts.tracked.push(model.id);
        self.parts.updated.push(model.id);
        model
    }

    /// Tracks a model without updating it, to listen to one that is another controller's.
    pub fn observe<M: Model>(
        &mut self,
        find: impl Fn(&mut C) -> &mut M + Send + Sync + 'static,
    ) -> Tracked<M> {
        let model = self.listeners.track(self.context, find);
        self.parts.tracked.push(model.id);
        model
    }

    /// Subscribes as [`Listeners::on`] does, until the controller ends.
    pub fn on<M: Model>(
        &mut self,
        model: Tracked<M>,
        fields: impl Into<Fields<M>>,
        listener: impl FnMut(&mut C, Fields<M>, &mut Requests<C>) + Send + Sync + 'static,
    ) -> Subscription {
        let subscription = self.listeners.on(model, fields, listener);
        self.parts.subscriptions.push(subscription);
        subscription
    }

    /// Subscribes as [`Listeners::on_event`] does, until the controller ends.
    pub fn on_event<M: Model>(
        &mut self,
        model: Tracked<M>,
        listener: impl FnMut(&mut C, &M::Event, &mut Requests<C>) + Send + Sync + 'static,
    ) -> Subscription {
        let subscription = self.listeners.on_event(model, listener);
        self.parts.subscriptions.push(subscription);
        subscription
    }

    /// Adds a view, which is refreshed at the end of each frame. With a [`Watch`](crate::Watch) it
    /// knows what changed.
    pub fn view(&mut self, refresh: impl FnMut(&mut C) + Send + Sync + 'static) {
        self.parts.views.push(Box::new(refresh));
    }

    /// Adds an updater, which runs after those that were added before it.
    pub fn updater(&mut self, updater: impl Updater<C> + 'static) {
        self.parts.updaters.push(Box::new(updater));
    }
}

/// Runs the models, updaters and views of a [`Plan`].
///
/// ```
/// use kelapa_model::{Controller, Listeners, Plan, Setup};
///
/// struct Countdown;
///
/// impl Plan<f32> for Countdown {
///     fn updaters(&mut self, setup: &mut Setup<'_, f32>) {
///         setup.updater(|dt: f32, left: &mut f32| *left -= dt);
///     }
/// }
///
/// let mut left = 3.0;
/// let mut listeners = Listeners::new();
/// let mut scene = Controller::start(Countdown, &mut left, &mut listeners);
/// scene.frame(0.5, &mut left, &mut listeners)?;
/// scene.end(&mut left, &mut listeners);
/// assert_eq!(left, 2.5);
/// # Ok::<(), kelapa_model::Runaway>(())
/// ```
#[must_use = "its subscriptions last until `end` is called"]
pub struct Controller<C> {
    plan: Box<dyn Plan<C>>,
    parts: Parts<C>,
}

impl<C: 'static> Controller<C> {
    /// Creates the plan's models, then its views, then its updaters.
    pub fn start(
        plan: impl Plan<C> + 'static,
        context: &mut C,
        listeners: &mut Listeners<C>,
    ) -> Self {
        Self::start_with(plan, context, listeners, |_| {})
    }

    /// Starts with views of the caller's own too: `open_views` runs after the plan's views and
    /// before its updaters.
    pub fn start_with(
        mut plan: impl Plan<C> + 'static,
        context: &mut C,
        listeners: &mut Listeners<C>,
        open_views: impl FnOnce(&mut C),
    ) -> Self {
        let mut parts = Parts {
            tracked: Vec::new(),
            updated: Vec::new(),
            subscriptions: Vec::new(),
            views: Vec::new(),
            updaters: Vec::new(),
        };
        let mut setup = Setup {
            context,
            listeners,
            parts: &mut parts,
        };
        plan.models(&mut setup);
        plan.views(&mut setup);
        open_views(setup.context);
        plan.updaters(&mut setup);
        // A model that is named twice is updated once.
        let mut seen = BTreeSet::new();
        parts.updated.retain(|&model| seen.insert(model));
        Self {
            plan: Box::new(plan),
            parts,
        }
    }

    /// Updates the models, runs the updaters, flushes, and refreshes the views, even if the flush
    /// gave up.
    ///
    /// # Errors
    /// Fails if the [flush](Listeners::flush) does.
    pub fn frame(
        &mut self,
        dt: f32,
        context: &mut C,
        listeners: &mut Listeners<C>,
    ) -> Result<(), Runaway> {
        for &model in &self.parts.updated {
            listeners.update(model, dt, context);
        }
        for updater in &mut self.parts.updaters {
            updater.update(dt, context);
        }
        let flushed = listeners.flush(context);
        for refresh in &mut self.parts.views {
            refresh(context);
        }
        flushed
    }

    /// Ends its subscriptions, untracks its models, and calls the plan's [`end`](Plan::end).
    pub fn end(mut self, context: &mut C, listeners: &mut Listeners<C>) {
        for subscription in self.parts.subscriptions {
            listeners.off(subscription);
        }
        for model in self.parts.tracked {
            listeners.release(model);
        }
        self.plan.end(context);
    }
}

impl<C> fmt::Debug for Controller<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Controller")
            .field("subscriptions", &self.parts.subscriptions)
            .finish_non_exhaustive()
    }
}

impl<C> fmt::Debug for Setup<'_, C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Setup").finish_non_exhaustive()
    }
}
