//! A recording that reaches its file however the game ends.
//!
//! A panic may abort, and a signal may come while the game hangs. So a copy of the recording is
//! kept where the panic hook and a thread that waits for signals can write it.

use super::Recording;
use crate::assets::write_file;
use crate::console;
use kelapa_source::Diagnostic;
use std::panic;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, Once, PoisonError};

/// A process has one window, and so one such recording.
static UNWRITTEN: Mutex<Option<(PathBuf, Recording)>> = Mutex::new(None);

fn unwritten() -> MutexGuard<'static, Option<(PathBuf, Recording)>> {
    UNWRITTEN.lock().unwrap_or_else(PoisonError::into_inner)
}

fn write((path, recording): &(PathBuf, Recording)) -> Result<(), Diagnostic> {
    write_file(path, recording.to_json().as_bytes())
}

fn write_and_report(unwritten: Option<&(PathBuf, Recording)>) {
    if let Some(Err(error)) = unwritten.map(write) {
        console::error(&error);
    }
}

/// Makes `path` the file of the recording that is then passed to [`follow`].
pub(super) fn open(path: PathBuf, recording: Recording) {
    static WATCH: Once = Once::new();
    *unwritten() = Some((path, recording));
    WATCH.call_once(|| {
        let next_hook = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            next_hook(panic);
            write_and_report(unwritten().as_ref());
        }));
        #[cfg(not(target_arch = "wasm32"))]
        if let Err(error) = watch_signals() {
            console::warning(&format_args!(
                "the recording will be lost if the game is interrupted: {error}"
            ));
        }
    });
}

/// Copies what has been added to the recording.
pub(super) fn follow(recording: &Recording) {
    if let Some((_, copy)) = &mut *unwritten() {
        copy.steps = recording.steps;
        copy.happenings.extend(
            recording
                .happenings
                .iter()
                .skip(copy.happenings.len())
                .cloned(),
        );
    }
}

/// Writes the file for the last time.
pub(super) fn close() -> Result<(), Diagnostic> {
    // The lock is held while writing, so that a signal waits for the file.
    let mut unwritten = unwritten();
    unwritten.take().as_ref().map_or(Ok(()), write)
}

#[cfg(not(target_arch = "wasm32"))]
fn watch_signals() -> std::io::Result<()> {
    use signal_hook::consts::{SIGINT, SIGTERM};
    use std::sync::Arc;
    use std::sync::atomic::{AtomicUsize, Ordering};

    let caught = Arc::new(AtomicUsize::new(0));
    let seen = caught.clone();
    std::thread::Builder::new().spawn(move || {
        // A handler may do no more than set a flag, and only Unix has a way to wait for one.
        while seen.load(Ordering::SeqCst) == 0 {
            std::thread::sleep(std::time::Duration::from_millis(20));
        }
        let unwritten = unwritten();
        write_and_report(unwritten.as_ref());
        _ = signal_hook::low_level::emulate_default_handler(seen.load(Ordering::SeqCst) as i32);
    })?;
    for signal in [SIGINT, SIGTERM] {
        signal_hook::flag::register_usize(signal, caught.clone(), signal as usize)?;
    }
    Ok(())
}
