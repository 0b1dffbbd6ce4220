//! Files, storage and sound in a browser. Each module has its other half in the `web` folder.
#![allow(unsafe_code, reason = "it calls JavaScript")]

mod disk;
mod speaker;
#[cfg(feature = "saves")]
mod storage;

pub use speaker::WebAudio;
#[cfg(feature = "saves")]
pub use storage::LocalStorage;
#[cfg(feature = "saves")]
pub(crate) use storage::now;

use kelapa_source::Diagnostic;

/// How a call to JavaScript went. The numbers are those of `web/bridge.js`.
#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Done,
    Missing,
    Pending,
    Failed,
}

impl From<u32> for Answer {
    fn from(number: u32) -> Self {
        match number {
            0 => Self::Done,
            1 => Self::Missing,
            2 => Self::Pending,
            _ => Self::Failed,
        }
    }
}

// JavaScript can take and give only numbers. So a call's texts and bytes are handed over before it,
// one at a time, and the bytes of its reply are taken after it.
#[link(wasm_import_module = "env")]
unsafe extern "C" {
    fn kelapa_give(start: *const u8, length: usize);
    safe fn kelapa_reply_length() -> usize;
    fn kelapa_take_reply(into: *mut u8, room: usize);
}

/// Hands over an argument of the next call.
fn give(argument: impl AsRef<[u8]>) {
    let bytes = argument.as_ref();
    // SAFETY: JavaScript copies exactly this slice before it returns.
    unsafe { kelapa_give(bytes.as_ptr(), bytes.len()) }
}

/// The bytes that the last call left: its result, or the reason why it failed.
fn take_reply() -> Vec<u8> {
    let mut reply = vec![0; kelapa_reply_length()];
    // SAFETY: JavaScript writes no more than the room that it is given.
    unsafe { kelapa_take_reply(reply.as_mut_ptr(), reply.len()) }
    reply
}

fn take_text() -> String {
    String::from_utf8_lossy(&take_reply()).into_owned()
}

/// The reply of a call about the file at `path`.
fn outcome(answer: u32, path: &str) -> Result<Vec<u8>, Diagnostic> {
    match answer.into() {
        Answer::Done => Ok(take_reply()),
        Answer::Missing => Err(Diagnostic::not_found(path)),
        Answer::Pending => Err(Diagnostic::pending(path)),
        Answer::Failed => Err(Diagnostic::new(path, take_text())),
    }
}
