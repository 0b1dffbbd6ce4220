//! The files of the site, which `Disk` reads in a browser.

use super::{give, outcome};
use crate::assets::Disk;
use kelapa_source::{Diagnostic, Files, path};

#[link(wasm_import_module = "env")]
unsafe extern "C" {
    safe fn kelapa_file_read() -> u32;
    safe fn kelapa_file_exists() -> bool;
}

impl Disk {
    fn path_on_site(&self, file: &str) -> String {
        path::join(&self.folder.to_string_lossy(), file)
    }
}

impl Files for Disk {
    fn bytes(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        give(self.path_on_site(path));
        let bytes = outcome(kelapa_file_read(), path)?;
        self.limits.check_size(path, bytes.len())?;
        Ok(bytes)
    }

    fn exists(&mut self, path: &str) -> bool {
        give(self.path_on_site(path));
        kelapa_file_exists()
    }
}
