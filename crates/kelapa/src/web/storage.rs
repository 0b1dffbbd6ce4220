//! Saves in the browser's `localStorage`.

use super::{give, outcome};
use crate::saves::Storage;
use kelapa_source::{Diagnostic, Files, path};
use std::time::{Duration, SystemTime};

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    safe fn kelapa_storage_read() -> u32;
    safe fn kelapa_storage_write() -> u32;
    safe fn kelapa_storage_remove() -> u32;
    safe fn kelapa_storage_list() -> u32;
    safe fn kelapa_milliseconds() -> f64;
}

/// The time. `SystemTime::now` panics in a browser.
pub(crate) fn now() -> SystemTime {
    SystemTime::UNIX_EPOCH + Duration::from_millis(kelapa_milliseconds() as u64)
}

/// The browser's `localStorage`, with one entry for each file.
#[derive(Clone, Debug)]
pub struct LocalStorage {
    folder: String,
}

impl LocalStorage {
    /// Each key starts with the game's name, because the games of one site share their storage.
    pub fn new(game: &str) -> Self {
        Self {
            folder: game.into(),
        }
    }

    fn give_key(&self, file: &str) {
        give(path::join(&self.folder, file));
    }
}

impl Files for LocalStorage {
    fn bytes(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        self.give_key(path);
        outcome(kelapa_storage_read(), path)
    }
}

impl Storage for LocalStorage {
    fn write(&mut self, path: &str, text: &str) -> Result<(), Diagnostic> {
        self.give_key(path);
        give(text);
        outcome(kelapa_storage_write(), path).map(drop)
    }

    fn remove(&mut self, path: &str) -> Result<(), Diagnostic> {
        self.give_key(path);
        outcome(kelapa_storage_remove(), path).map(drop)
    }

    fn list(&mut self, folder: &str) -> Result<Vec<String>, Diagnostic> {
        self.give_key(folder);
        let reply = outcome(kelapa_storage_list(), folder)?;
        // No name holds a slash, so slashes part them.
        let names = String::from_utf8_lossy(&reply);
        Ok(names.split_terminator('/').map(String::from).collect())
    }
}
