//! Cocos Studio 1.x JSON, in its three forms.
#![no_main]

mod layout_common;

use kelapa_layout_json::Dialect;

libfuzzer_sys::fuzz_target!(|input: &str| layout_common::check(
    input,
    &[Dialect::CocosOld, Dialect::Cocos1, Dialect::CocosNodeTree]
));
