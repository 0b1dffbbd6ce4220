//! What a game needs in a browser beyond miniquad. The other half is in the `web` folder.
#![allow(unsafe_code, reason = "it calls JavaScript, and is called by it")]

use kelapa_core::{Insets, Rect};
use std::cell::Cell;
use std::ffi::{CString, c_char};
use std::fmt::Display;
use std::panic;
use std::sync::Once;
use std::sync::atomic::{AtomicBool, Ordering};

// miniquad's gl.js writes these to the console, and kelapa.js shows them on the page too.
#[link(wasm_import_module = "env")]
unsafe extern "C" {
    fn console_error(message: *const c_char);
    fn console_log(message: *const c_char);
    fn console_warn(message: *const c_char);
}

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    fn kelapa_set_icon(file: *const u8, length: usize);
}

/// A page has one canvas, and JavaScript has no other way to reach the game in it.
static HAS_NEW_CONTEXT: AtomicBool = AtomicBool::new(false);

thread_local! {
    static INSETS: Cell<Insets> = const { Cell::new(Insets::all(0.0)) };
    static CARET: Cell<Option<Rect>> = const { Cell::new(None) };
}

pub(crate) fn error(message: &dyn Display) {
    // SAFETY: the text ends in a zero, and outlives the call.
    unsafe { console_error(c_string("error: ", message).as_ptr()) }
}

pub(crate) fn warning(message: &dyn Display) {
    // SAFETY: as above.
    unsafe { console_warn(c_string("warning: ", message).as_ptr()) }
}

pub(crate) fn print(message: &dyn Display) {
    // SAFETY: as above.
    unsafe { console_log(c_string("", message).as_ptr()) }
}

fn c_string(level: &str, message: &dyn Display) -> CString {
    let text = format!("{level}{message}").replace('\0', "\\0");
    CString::new(text).unwrap_or_default()
}

/// Reports panics as errors. The standard hook writes to standard error, which a browser does not
/// have.
pub(super) fn report_panics() {
    static INSTALLED: Once = Once::new();
    INSTALLED.call_once(|| {
        let games_own = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            error(panic);
            games_own(panic);
        }));
    });
}

/// Whether the browser has replaced a lost WebGL context since the last call.
pub(super) fn has_new_context() -> bool {
    HAS_NEW_CONTEXT.swap(false, Ordering::Relaxed)
}

#[unsafe(no_mangle)]
extern "C" fn kelapa_context_restored() {
    HAS_NEW_CONTEXT.store(true, Ordering::Relaxed);
}

#[cfg(feature = "layouts")]
pub(super) fn set_caret(caret: Option<Rect>) {
    CARET.set(caret);
}

/// The caret's top left corner in pixels, on x for 0 and otherwise on y. It is NaN while nothing is
/// being edited.
#[unsafe(no_mangle)]
extern "C" fn kelapa_caret(axis: u32) -> f32 {
    CARET.get().map_or(
        f32::NAN,
        |caret| if axis == 0 { caret.min.x } else { caret.min.y },
    )
}

pub(super) fn set_icon(file: &[u8]) {
    // SAFETY: the page copies exactly these bytes before it returns.
    unsafe { kelapa_set_icon(file.as_ptr(), file.len()) }
}

/// The edges of the canvas that a notch or a phone's own bars cover, in pixels.
pub(super) fn insets() -> Insets {
    INSETS.get()
}

#[unsafe(no_mangle)]
extern "C" fn kelapa_insets(left: f32, top: f32, right: f32, bottom: f32) {
    INSETS.set(Insets {
        left,
        top,
        right,
        bottom,
    });
}
