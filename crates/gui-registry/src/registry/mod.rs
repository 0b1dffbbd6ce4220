//! The screens of a game.

mod dragging;
mod guard;
mod input;
mod lifecycle;
mod popups;
mod slot;
mod stacking;

use crate::transition::presence;
use crate::{Diagnostic, Entry, Handle, Requests, Scope, Screen, Showing, Table, Value};
use alloc::{
    boxed::Box,
    collections::{BTreeMap, BTreeSet, VecDeque},
    vec::Vec,
};
use core::fmt;
use dragging::Dragged;
use guard::Guard;
use input::Pointers;
use popups::Popups;
use slot::{Place, Slot, Stage};

/// What a loader gives: a screen, or an error. [`Diagnostic::pending`] means "ask again on the next
/// update".
pub type Loaded<C> = Result<Box<dyn Screen<C>>, Diagnostic>;

type Loader<C> = Box<dyn FnMut(&Entry, &mut C) -> Loaded<C> + Send + Sync>;

/// The screens of a game whose context is `C`, one instance a name. Keep it beside the context, not
/// in it.
///
/// Calls that run callbacks then apply the requests that those made. If one fails, the call returns
/// its error, and the later requests wait for the next call.
///
/// ```
/// use kelapa_gui_registry::{Entry, Registry, Screen, Table, Value};
///
/// struct Blank;
///
/// impl Screen<()> for Blank {}
///
/// let table = Table::new([Entry::new("hud", ""), Entry::new("map", "")])?;
/// let mut screens = Registry::new(table, |_entry, _context| Ok(Box::new(Blank)));
/// screens.open("map", Value::NONE, &mut ())?;
/// assert!(screens.open_names().eq(["map"]));
/// # Ok::<(), kelapa_gui_registry::Diagnostic>(())
/// ```
pub struct Registry<C> {
    /// How many requests one call may apply: 10,000. Past that the rest are dropped, with an error.
    pub request_limit: usize,
    requests: Requests,
    slots: Vec<Slot<C>>,
    /// The screens that are open or leaving, from the bottom up.
    order: BTreeMap<Place, usize>,
    /// Those that are open and modal. The last covers all beneath it.
    modals: BTreeSet<Place>,
    /// Those whose leaving may have come to its end.
    gone: VecDeque<usize>,
    /// By layer.
    popups: BTreeMap<i32, Popups>,
    pointers: Pointers,
    guard: Guard,
    dragged: Option<Dragged>,
    loader: Loader<C>,
}

impl<C: 'static> Registry<C> {
    /// `loader` makes the screen of any name that is not [registered](Self::register).
    pub fn new(
        table: Table,
        loader: impl FnMut(&Entry, &mut C) -> Loaded<C> + Send + Sync + 'static,
    ) -> Self {
        Self {
            slots: (0..table.entries().len()).map(Slot::new).collect(),
            requests: Requests::new(table),
            order: BTreeMap::new(),
            modals: BTreeSet::new(),
            gone: VecDeque::new(),
            popups: BTreeMap::new(),
            pointers: Pointers::default(),
            guard: Guard::default(),
            dragged: None,
            loader: Box::new(loader),
            request_limit: 10_000,
        }
    }

    /// Gives one name a loader of its own.
    ///
    /// # Errors
    /// The name is not in the table.
    pub fn register(
        &mut self,
        name: &str,
        loader: impl FnMut(&Entry, &mut C) -> Loaded<C> + Send + Sync + 'static,
    ) -> Result<(), Diagnostic> {
        let index = self.table().index(name)?;
        self.slots[index].loader = Some(Box::new(loader));
        Ok(())
    }

    /// The table.
    pub fn table(&self) -> &Table {
        &self.requests.table
    }

    /// Loads the screens that the table marks for it. Those that are pending go on loading with
    /// each update.
    ///
    /// # Errors
    /// A screen cannot be loaded.
    pub fn preload(&mut self, context: &mut C) -> Result<(), Diagnostic> {
        for (slot, entry) in self.slots.iter_mut().zip(self.requests.table.entries()) {
            slot.is_preloading = entry.preload;
        }
        self.resume_loads(context);
        self.flush(context)
    }

    /// A screen, which is loaded and bound, though not opened, if this is its first use.
    ///
    /// # Errors
    /// The name is not in the table, or the screen cannot be loaded or is still waiting for files.
    pub fn get(&mut self, name: &str, context: &mut C) -> Result<&mut dyn Screen<C>, Diagnostic> {
        self.load(self.table().index(name)?, context)
    }

    /// A screen, if it is loaded.
    pub fn find(&mut self, name: &str) -> Option<&mut dyn Screen<C>> {
        let index = self.table().position(name)?;
        self.slots[index].screen.as_deref_mut()
    }

    /// Makes any requests, and applies them.
    ///
    /// # Errors
    /// A request has failed: its name is not in the table, its screen cannot be loaded, or a hook
    /// has reported an error.
    pub fn request<T>(
        &mut self,
        context: &mut C,
        make: impl FnOnce(&mut Requests) -> T,
    ) -> Result<T, Diagnostic> {
        let made = make(&mut self.requests);
        self.flush(context)?;
        Ok(made)
    }

    /// [`Requests::open`], applied at once.
    ///
    /// # Errors
    /// Those of [`request`](Self::request).
    pub fn open(
        &mut self,
        name: &str,
        arguments: Value,
        context: &mut C,
    ) -> Result<Handle, Diagnostic> {
        self.request(context, |requests| requests.open(name, arguments))
    }

    /// [`Requests::close_named`], applied at once.
    ///
    /// # Errors
    /// Those of [`request`](Self::request).
    pub fn close(&mut self, name: &str, context: &mut C) -> Result<(), Diagnostic> {
        self.request(context, |requests| requests.close_named(name))
    }

    /// [`Requests::delete`], applied at once.
    ///
    /// # Errors
    /// Those of [`request`](Self::request).
    pub fn delete(&mut self, name: &str, context: &mut C) -> Result<(), Diagnostic> {
        self.request(context, |requests| requests.delete(name))
    }

    /// Deletes every screen from the top down, and drops the popups that wait and the requests made
    /// meanwhile.
    pub fn delete_all(&mut self, context: &mut C) {
        while let Some(&top) = self.order.values().next_back() {
            self.remove(top, context);
        }
        for index in 0..self.slots.len() {
            self.remove(index, context);
        }
        self.popups.clear();
        self.requests.queue.clear();
    }

    /// Whether this opening has not closed yet. One that waits for its files counts.
    pub fn is_open(&self, handle: Handle) -> bool {
        self.slots
            .get(handle.index)
            .is_some_and(|slot| slot.is_open_or_loading() && slot.serials.contains(&handle.serial))
    }

    /// The name of the screen that a handle is for, also once it has closed.
    pub fn name_of(&self, handle: Handle) -> Option<&str> {
        Some(&self.table().entries().get(handle.index)?.name)
    }

    /// Whether a modal screen is open, so that the game beneath gets no input and may want to
    /// pause.
    pub fn is_blocking(&self) -> bool {
        !self.modals.is_empty()
    }

    /// The names of the open screens, from the bottom up.
    pub fn open_names(&self) -> impl DoubleEndedIterator<Item = &str> {
        self.order
            .values()
            .filter(|index| self.slots[**index].is_open())
            .map(|index| self.entry(*index).name.as_str())
    }

    /// Takes what a screen that the game opened has closed with. It waits until that screen next
    /// closes.
    pub fn take_result(&mut self, handle: Handle) -> Value {
        let result = self
            .slots
            .get_mut(handle.index)
            .map(|slot| &mut slot.result);
        let taken = result
            .and_then(|result| result.take_if(|(serials, _)| serials.contains(&handle.serial)));
        taken.map_or(Value::NONE, |(_, value)| value)
    }

    /// Lets `dt` seconds pass: each open screen updates once, from the bottom up, and its actions
    /// run.
    ///
    /// # Errors
    /// A screen that was waiting cannot be loaded, or a request has failed.
    pub fn update(&mut self, dt: f32, context: &mut C) -> Result<(), Diagnostic> {
        let dt = if dt.is_finite() { dt.max(0.0) } else { 0.0 };
        self.guard.update(dt);
        self.resume_loads(context);
        for &index in self.order.values() {
            let slot = &mut self.slots[index];
            let requests = &mut self.requests;
            if slot.is_open() {
                slot.call(requests, context, |screen, scope| screen.update(dt, scope));
                slot.seconds_left -= dt;
                if slot.seconds_left <= 0.0 {
                    requests.close(slot.handle(), Value::NONE);
                }
            }
            slot.actions.update(dt, &mut slot.pose);
            while let Some(((), call)) = slot.actions.next_call() {
                slot.call(requests, context, |screen, scope| {
                    screen.called(call, scope)
                });
            }
            if slot.has_left() {
                self.gone.push_back(index);
            }
        }
        self.renew_hover(context);
        self.flush(context)
    }

    /// Draws the screens that are open or leaving, from the bottom up.
    pub fn draw(&mut self, context: &mut C) {
        for &index in self.order.values() {
            let slot = &mut self.slots[index];
            let entry = &self.requests.table.entries()[index];
            let dim = if entry.modal {
                entry.dim * presence(slot.pose)
            } else {
                0.0
            };
            if let Some(screen) = &mut slot.screen {
                screen.draw(
                    Showing {
                        pose: slot.pose,
                        dim,
                    },
                    context,
                );
            }
        }
        if let Some(dragged) = &self.dragged
            && let Some(source) = &mut self.slots[dragged.source].screen
        {
            source.draw_dragged(context);
        }
    }

    fn entry(&self, index: usize) -> &Entry {
        &self.table().entries()[index]
    }

    fn call<T>(
        &mut self,
        index: usize,
        context: &mut C,
        hook: impl FnOnce(&mut dyn Screen<C>, &mut Scope<'_, C>) -> T,
    ) -> Option<T> {
        self.slots[index].call(&mut self.requests, context, hook)
    }
}

impl<C: 'static> fmt::Debug for Registry<C> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Registry")
            .field("open", &self.open_names().collect::<Vec<_>>())
            .finish_non_exhaustive()
    }
}
