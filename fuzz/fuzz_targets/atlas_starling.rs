//! The reader of Starling XML.
#![no_main]

mod atlas_checks;

libfuzzer_sys::fuzz_target!(|text: &str| atlas_checks::check(text, kelapa_atlas::Format::Starling));
