//! Cocos Studio's `.csd` files.
#![no_main]

mod layout_common;

use kelapa_layout_json::Dialect;

libfuzzer_sys::fuzz_target!(|input: &str| layout_common::check(input, &[Dialect::Csd]));
