//! The way out of wasm32, which `run.mjs` provides.
#![allow(unsafe_code)]

#[link(wasm_import_module = "node")]
unsafe extern "C" {
    safe fn print(start: *const u8, length: usize);
}

pub(crate) fn print_line(line: &str) {
    print(line.as_ptr(), line.len());
}
