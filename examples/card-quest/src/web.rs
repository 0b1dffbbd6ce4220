//! Saves and sound in a browser. The other half is `web/plugin.js`.
#![allow(unsafe_code, reason = "it calls JavaScript")]

use kelapa::assets::Speaker;
use kelapa::saves::Storage;
use kelapa::source::{Diagnostic, Files};
use std::sync::Arc;

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    /// Copies as much as fits, and gives the whole length, or -1 if there is no such entry.
    fn storage_read(key: *const u8, key_length: usize, into: *mut u8, room: usize) -> isize;
    fn storage_write(
        key: *const u8,
        key_length: usize,
        text: *const u8,
        text_length: usize,
    ) -> bool;
    fn sound_play(
        key: *const u8,
        key_length: usize,
        file: *const u8,
        file_length: usize,
        is_music: bool,
    );
    safe fn sound_stop_music();
    safe fn sound_set_volume(volume: f32);
    fn status_show(text: *const u8, length: usize);
}

#[derive(Debug)]
pub(crate) struct Browser;

impl Files for Browser {
    fn bytes(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        // SAFETY: both pointers come with the lengths of their slices.
        let read = |into: &mut [u8]| unsafe {
            storage_read(path.as_ptr(), path.len(), into.as_mut_ptr(), into.len())
        };
        let mut bytes = vec![
            0;
            read(&mut [])
                .try_into()
                .map_err(|_| Diagnostic::not_found(path))?
        ];
        read(&mut bytes);
        Ok(bytes)
    }
}

impl Storage for Browser {
    fn write(&mut self, path: &str, text: &str) -> Result<(), Diagnostic> {
        // SAFETY: as above.
        let is_stored =
            unsafe { storage_write(path.as_ptr(), path.len(), text.as_ptr(), text.len()) };
        is_stored
            .then_some(())
            .ok_or_else(|| Diagnostic::new(path, "the browser's storage is full or turned off"))
    }
}

fn play(path: &str, file: &[u8], is_music: bool) -> Result<(), Diagnostic> {
    // SAFETY: as above.
    unsafe {
        sound_play(
            path.as_ptr(),
            path.len(),
            file.as_ptr(),
            file.len(),
            is_music,
        )
    };
    Ok(())
}

impl Speaker for Browser {
    fn play_effect(&mut self, path: &str, file: &Arc<[u8]>) -> Result<(), Diagnostic> {
        play(path, file, false)
    }

    fn play_music(&mut self, path: &str, file: &Arc<[u8]>) -> Result<(), Diagnostic> {
        play(path, file, true)
    }

    fn stop_music(&mut self) {
        sound_stop_music();
    }

    fn set_volume(&mut self, volume: f32) {
        sound_set_volume(volume);
    }
}

/// Puts the status on the canvas's `data-status`.
pub(crate) fn show_status(status: &str) {
    // SAFETY: as above.
    unsafe { status_show(status.as_ptr(), status.len()) }
}
