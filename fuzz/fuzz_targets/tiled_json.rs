//! Maps in JSON, with their tilesets and templates.
#![no_main]

mod tiled_checks;

libfuzzer_sys::fuzz_target!(|text: &str| {
    if text.starts_with('{') {
        tiled_checks::check(text);
    }
});
