//! Any bytes as a string table, in UTF-8 or UTF-16. Each of its texts is then filled in.
#![no_main]

use kelapa::assets::{Library, Strings};
use kelapa_source::{MemoryFiles, template};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut files = Library::new(MemoryFiles::from([("pl.json", bytes)]));
    let Ok(strings) = Strings::load("pl.json", &mut files) else {
        return;
    };
    for (key, text) in strings.texts() {
        let names = template::names(text);
        // The key is the one value that the fuzzer can choose.
        for value in ["0", "1", "-22", "1.5", "99999999999999999999", key] {
            let value_of = |name: &str| {
                assert!(names.as_ref().map_or(true, |names| names.contains(name)));
                Some(value)
            };
            let filled = template::fill(text, strings.language(), value_of, |_| {});
            assert!(filled.is_ok() || names.is_err());
        }
    }
});
