//! The second connection to the server, with safe wrappers of the calls that are made on it.
//!
//! Every call relies on this: the display is open until the program ends, and only this thread uses
//! it. A wrong id is an error of the protocol, which [`on_error`] drops.

use std::ffi::{CStr, c_int, c_long, c_ulong};
use std::sync::OnceLock;
use std::{mem, ptr, slice};
use x11_dl::xlib::{self, Atom, Display, Window, XErrorEvent, XEvent, Xlib};

const INPUT: c_long = xlib::KeyPressMask
    | xlib::KeyReleaseMask
    | xlib::ButtonPressMask
    | xlib::ButtonReleaseMask
    | xlib::PointerMotionMask
    | xlib::FocusChangeMask;

/// How many ids miniquad and OpenGL may take between the window's and its GLX drawable's.
const MOST_IDS_BETWEEN: c_ulong = 64;

type ErrorHandler = unsafe extern "C" fn(*mut Display, *mut XErrorEvent) -> c_int;

/// The address of our display, and the handler for the errors of all others.
static ERRORS: OnceLock<(usize, Option<ErrorHandler>)> = OnceLock::new();

/// Xlib ends the program on any error, even if only another program's window has gone.
unsafe extern "C" fn on_error(display: *mut Display, error: *mut XErrorEvent) -> c_int {
    match ERRORS.get() {
        // SAFETY: the arguments are Xlib's own.
        Some(&(ours, Some(others))) if ours != display.addr() => unsafe { others(display, error) },
        _ => 0,
    }
}

pub(super) struct Connection {
    xlib: Xlib,
    display: *mut Display,
    /// miniquad's window.
    pub(super) window: Window,
}

impl Connection {
    /// Finds the window that OpenGL draws in, and has its input come here and not to miniquad.
    pub(super) fn take_over() -> Option<Self> {
        let xlib = Xlib::open().ok()?;
        let glx = x11_dl::glx::Glx::open().ok()?;
        // SAFETY: these take nothing, and give null or 0 if there is no context.
        let theirs = unsafe { (glx.glXGetCurrentDisplay)() };
        // SAFETY: as above.
        let drawable = unsafe { (glx.glXGetCurrentDrawable)() };
        if theirs.is_null() {
            return None;
        }
        // SAFETY: miniquad's display is open, and belongs to this thread.
        let display = unsafe {
            (xlib.XSync)(theirs, xlib::False);
            (xlib.XOpenDisplay)((xlib.XDisplayString)(theirs))
        };
        if display.is_null() {
            return None;
        }
        // SAFETY: the handler may be called at any time.
        ERRORS.get_or_init(|| (display.addr(), unsafe { (xlib.XSetErrorHandler)(Some(on_error)) }));
        let mut connection = Self {
            xlib,
            display,
            window: 0,
        };
        // A program's ids count up, and miniquad makes the window just before its drawable.
        let mut earlier = (drawable.saturating_sub(MOST_IDS_BETWEEN)..drawable).rev();
        connection.window = earlier.find(|&id| connection.events_of(display, id).is_some())?;
        let others = connection.events_of(theirs, connection.window)? & !INPUT;
        let ours = INPUT | xlib::StructureNotifyMask | xlib::PropertyChangeMask;
        let Self { xlib, window, .. } = &connection;
        // SAFETY: both displays are open. Only one of them can have the buttons, so miniquad's has
        // to let go first.
        unsafe {
            (xlib.XSelectInput)(theirs, *window, others);
            (xlib.XSync)(theirs, xlib::False);
            (xlib.XSelectInput)(display, *window, ours);
            (xlib.XkbSetDetectableAutoRepeat)(display, xlib::True, ptr::null_mut());
        }
        Some(connection)
    }

    /// The events that a display gets from `id`, if that is a window.
    fn events_of(&self, display: *mut Display, id: Window) -> Option<c_long> {
        // SAFETY: the attributes are numbers and pointers, for which zero is valid.
        let mut attributes = unsafe { mem::zeroed() };
        // SAFETY: the display is open.
        let status = unsafe { (self.xlib.XGetWindowAttributes)(display, id, &mut attributes) };
        (status != 0).then_some(attributes.your_event_mask)
    }

    pub(super) fn atom(&self, name: &CStr) -> Atom {
        // SAFETY: see the module.
        unsafe { (self.xlib.XInternAtom)(self.display, name.as_ptr(), xlib::False) }
    }

    pub(super) fn next_event(&self) -> Option<XEvent> {
        let mut event = XEvent { pad: [0; 24] };
        // SAFETY: see the module.
        unsafe {
            if (self.xlib.XPending)(self.display) == 0 {
                return None;
            }
            (self.xlib.XNextEvent)(self.display, &mut event);
        }
        Some(event)
    }

    /// Takes the first event of one kind for one window, and leaves all others waiting.
    pub(super) fn take_event(&self, window: Window, kind: c_int) -> Option<XEvent> {
        let mut event = XEvent { pad: [0; 24] };
        // SAFETY: see the module.
        let found = unsafe { (self.xlib.XCheckTypedWindowEvent)(self.display, window, kind, &mut event) };
        (found != 0).then_some(event)
    }

    pub(super) fn send(&self, window: Window, mask: c_long, mut event: XEvent) {
        // SAFETY: see the module.
        unsafe {
            (self.xlib.XSendEvent)(self.display, window, xlib::False, mask, &mut event);
            (self.xlib.XFlush)(self.display);
        }
    }

    pub(super) fn ask_window_manager(&self, message_type: Atom, words: [c_long; 2]) {
        let message = xlib::XClientMessageEvent {
            type_: xlib::ClientMessage,
            serial: 0,
            send_event: xlib::True,
            display: self.display,
            window: self.window,
            message_type,
            format: 32,
            data: [words[0], words[1], 0, 0, 0].into(),
        };
        // SAFETY: see the module.
        let root = unsafe { (self.xlib.XDefaultRootWindow)(self.display) };
        let mask = xlib::SubstructureRedirectMask | xlib::SubstructureNotifyMask;
        self.send(root, mask, message.into());
    }

    /// The symbol that the layout gives a key with the event's modifiers.
    pub(super) fn symbol(&self, mut event: xlib::XKeyEvent) -> u32 {
        let mut symbol = 0;
        // SAFETY: the event is of this display, and no text is asked for.
        unsafe { (self.xlib.XLookupString)(&mut event, ptr::null_mut(), 0, &mut symbol, ptr::null_mut()) };
        symbol as u32
    }

    pub(super) fn refresh_keyboard(&self, mut event: xlib::XMappingEvent) {
        // SAFETY: the event is of this display.
        unsafe { (self.xlib.XRefreshKeyboardMapping)(&mut event) };
    }

    /// Makes a window that is never shown, and that reports changes to its properties.
    pub(super) fn unseen_window(&self) -> Window {
        // SAFETY: see the module.
        unsafe {
            let root = (self.xlib.XDefaultRootWindow)(self.display);
            let window = (self.xlib.XCreateSimpleWindow)(self.display, root, 0, 0, 1, 1, 0, 0, 0);
            (self.xlib.XSelectInput)(self.display, window, xlib::PropertyChangeMask);
            window
        }
    }

    pub(super) fn selection_owner(&self, selection: Atom) -> Window {
        // SAFETY: see the module.
        unsafe { (self.xlib.XGetSelectionOwner)(self.display, selection) }
    }

    pub(super) fn own_selection(&self, selection: Atom, owner: Window) {
        // SAFETY: see the module.
        unsafe { (self.xlib.XSetSelectionOwner)(self.display, selection, owner, xlib::CurrentTime) };
    }

    /// Asks for a selection as `kind`, in the window's property of the selection's name.
    pub(super) fn ask_for_selection(&self, selection: Atom, kind: Atom, window: Window) {
        let now = xlib::CurrentTime;
        // SAFETY: see the module.
        unsafe { (self.xlib.XConvertSelection)(self.display, selection, kind, selection, window, now) };
    }

    pub(super) fn set_bytes(&self, window: Window, property: Atom, kind: Atom, bytes: &[u8]) {
        self.set_property(window, property, kind, 8, bytes);
    }

    pub(super) fn set_atoms(&self, window: Window, property: Atom, atoms: &[Atom]) {
        self.set_property(window, property, xlib::XA_ATOM, 32, atoms);
    }

    /// Xlib keeps items of 8 bits as bytes, and those of 32 as longs.
    fn set_property<T>(&self, window: Window, property: Atom, kind: Atom, bits: c_int, items: &[T]) {
        let Ok(count) = items.len().try_into() else {
            return;
        };
        let start = items.as_ptr().cast();
        let replace = xlib::PropModeReplace;
        // SAFETY: the two callers give the type of item that goes with the bits.
        unsafe { (self.xlib.XChangeProperty)(self.display, window, property, kind, bits, replace, start, count) };
    }

    /// Reads and deletes a property, and gives its kind and its bytes. There are none if its items
    /// are not bytes.
    pub(super) fn take_bytes(&self, window: Window, property: Atom) -> (Atom, Vec<u8>) {
        self.property(window, property, 8, xlib::True)
    }

    pub(super) fn atoms_of_window(&self, property: Atom) -> Vec<Atom> {
        self.property(self.window, property, 32, xlib::False).1
    }

    fn property<T: Copy>(&self, window: Window, property: Atom, bits: c_int, deletes: xlib::Bool) -> (Atom, Vec<T>) {
        let mut kind = 0;
        let mut found_bits = 0;
        let mut count = 0;
        let mut rest = 0;
        let mut start = ptr::null_mut();
        let mut items = Vec::new();
        // SAFETY: Xlib gives null, or `count` items that we free. The two callers ask for the type
        // of item that goes with the bits.
        unsafe {
            (self.xlib.XGetWindowProperty)(
                self.display, window, property, 0, c_long::from(i32::MAX / 4), deletes,
                xlib::AnyPropertyType as Atom, &mut kind, &mut found_bits, &mut count, &mut rest, &mut start,
            );
            if !start.is_null() {
                if found_bits == bits {
                    items.extend_from_slice(slice::from_raw_parts(start.cast(), count as usize));
                }
                (self.xlib.XFree)(start.cast());
            }
        }
        (kind, items)
    }
}
