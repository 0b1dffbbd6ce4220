#![no_main]

mod layout_common;

use kelapa_layout_json::Dialect;
use kelapa_source::MemoryFiles;

libfuzzer_sys::fuzz_target!(|input: &[u8]| {
    layout_common::check_files(MemoryFiles::from([("0", input)]), &[Dialect::Csb]);
});
