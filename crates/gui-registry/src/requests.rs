//! What callbacks ask of the registry.

use crate::{Actions, Diagnostic, Drag, Pose, Table, Value};
use alloc::collections::VecDeque;
use core::ops::{Deref, DerefMut};

/// Names one opening of a screen. Once that has closed it finds nothing, even if the screen opens
/// again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Handle {
    pub(crate) index: usize,
    pub(crate) serial: u64,
}

#[derive(Debug)]
pub(crate) struct Opening {
    pub(crate) index: usize,
    pub(crate) arguments: Value,
    pub(crate) opener: Option<Handle>,
}

#[derive(Debug)]
pub(crate) enum Request {
    Open { opening: Opening, serial: u64 },
    Enqueue(Opening),
    Close { handle: Handle, result: Value },
    CloseNamed(usize),
    Delete(usize),
    Back,
    ClaimKeyboard(usize),
    StartDrag(usize, Value),
    Drag(usize, Drag),
    Fail(Diagnostic),
}

/// Requests that wait for the running callback to return. A name that is not in the table, or a
/// load that fails, is reported by the registry call that applies the request.
#[derive(Debug)]
pub struct Requests {
    pub(crate) table: Table,
    pub(crate) queue: VecDeque<Request>,
    /// The screen whose callback is running.
    pub(crate) caller: Option<Handle>,
    /// `None` until the player has pressed something.
    pub(crate) is_navigating: Option<bool>,
    pub(crate) is_guarded: bool,
    last_serial: u64,
}

impl Requests {
    pub(crate) fn new(table: Table) -> Self {
        Self {
            table,
            queue: VecDeque::new(),
            caller: None,
            is_navigating: None,
            is_guarded: true,
            last_serial: 0,
        }
    }

    /// Opens a screen on top of its layer. The handle is reserved now, and can be used in later
    /// requests.
    pub fn open(&mut self, name: &str, arguments: Value) -> Handle {
        let serial = self.next_serial();
        let opener = self.caller;
        let index = self.named(name, |index| Request::Open {
            opening: Opening {
                index,
                arguments,
                opener,
            },
            serial,
        });
        Handle {
            index: index.unwrap_or(usize::MAX),
            serial,
        }
    }

    /// Opens a popup or a toast once those enqueued before it on its layer have gone.
    ///
    /// If a toast has the same `String` as the last one enqueued, that one is renewed instead.
    pub fn enqueue(&mut self, name: &str, arguments: Value) {
        let opener = self.caller;
        self.named(name, |index| {
            Request::Enqueue(Opening {
                index,
                arguments,
                opener,
            })
        });
    }

    /// Closes a screen with a result for whoever opened it. A stale handle does nothing.
    pub fn close(&mut self, handle: Handle, result: Value) {
        self.queue.push_back(Request::Close { handle, result });
    }

    /// Closes a screen by name, if it is open.
    pub fn close_named(&mut self, name: &str) {
        self.named(name, Request::CloseNamed);
    }

    /// Closes a screen with no transition and unloads it, even if it is one that is kept.
    pub fn delete(&mut self, name: &str) {
        self.named(name, Request::Delete);
    }

    /// Closes the top screen of the back stack, unless a modal screen that is not on it lies above.
    pub fn back(&mut self) {
        self.queue.push_back(Request::Back);
    }

    /// Whether the player last used keys or a gamepad, and not a pointer.
    pub fn is_navigating(&self) -> bool {
        self.is_navigating == Some(true)
    }

    /// Whether the player has pressed any key, button or place yet.
    pub fn has_had_a_press(&self) -> bool {
        self.is_navigating.is_some()
    }

    /// Sets whether screens are kept from input that was not meant for them: the second half of a
    /// double click, and keys that were already down. At first they are.
    pub fn set_guarded(&mut self, is_guarded: bool) {
        self.is_guarded = is_guarded;
    }

    /// Has the other screens end their editing, because the calling screen has begun to edit.
    pub fn claim_keyboard(&mut self) {
        self.of_caller(Request::ClaimKeyboard);
    }

    /// Makes the calling screen the source of a drag. It gets all keys until that ends.
    pub fn start_drag(&mut self, payload: Value) {
        self.of_caller(|source| Request::StartDrag(source, payload));
    }

    /// Moves or ends the drag that the calling screen has started.
    pub fn drag(&mut self, drag: Drag) {
        self.of_caller(|source| Request::Drag(source, drag));
    }

    fn of_caller(&mut self, request: impl FnOnce(usize) -> Request) {
        if let Some(caller) = self.caller {
            self.queue.push_back(request(caller.index));
        }
    }

    /// Reports an error from the registry call that is running.
    pub fn fail(&mut self, error: Diagnostic) {
        self.queue.push_back(Request::Fail(error));
    }

    pub(crate) fn next_serial(&mut self) -> u64 {
        self.last_serial += 1;
        self.last_serial
    }

    fn named(&mut self, name: &str, request: impl FnOnce(usize) -> Request) -> Option<usize> {
        let found = self.table.index(name);
        let index = found.as_ref().ok().copied();
        self.queue
            .push_back(found.map_or_else(Request::Fail, request));
        index
    }
}

/// What a screen's callback can reach. It derefs to [`Requests`].
#[derive(Debug)]
pub struct Scope<'a, C> {
    /// The game's context.
    pub context: &'a mut C,
    /// The screen's own pose, which [`Showing`](crate::Showing) describes.
    pub pose: &'a mut Pose,
    /// The actions on that pose. The key is `()`.
    pub actions: &'a mut Actions<(), &'static str>,
    pub(crate) handle: Handle,
    pub(crate) requests: &'a mut Requests,
}

impl<C> Scope<'_, C> {
    /// This opening of the screen.
    pub fn handle(&self) -> Handle {
        self.handle
    }

    /// Closes this screen with a result.
    pub fn finish(&mut self, result: Value) {
        self.requests.close(self.handle, result);
    }
}

impl<C> Deref for Scope<'_, C> {
    type Target = Requests;

    fn deref(&self) -> &Requests {
        self.requests
    }
}

impl<C> DerefMut for Scope<'_, C> {
    fn deref_mut(&mut self) -> &mut Requests {
        self.requests
    }
}
