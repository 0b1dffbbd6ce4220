//! The reader of cocos property lists.
#![no_main]

mod atlas_checks;

libfuzzer_sys::fuzz_target!(|text: &str| atlas_checks::check(text, kelapa_atlas::Format::Plist));
