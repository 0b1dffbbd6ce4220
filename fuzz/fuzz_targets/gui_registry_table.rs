//! Any text as a screen table.
#![no_main]

use kelapa_gui_registry::Table;

libfuzzer_sys::fuzz_target!(|text: &str| {
    let _ = Table::recognises(text);
    if let Ok(table) = Table::parse("ui/screens", text) {
        for entry in table.entries() {
            assert_eq!(table.get(&entry.name), Ok(entry));
        }
    }
});
