//! Any text as the two files of a save, which a form feed parts. What is saved over them loads
//! again.
#![no_main]

use kelapa::saves::Saves;
use kelapa_source::MemoryFiles;
use serde_json::Value;

/// Puts the right checksum in the place of `SUM`, since the fuzzer would never find it.
fn with_checksum(text: &str) -> String {
    let (header, body) = text.split_once('\n').unwrap_or_default();
    let sequence = header.split(' ').nth(2).unwrap_or_default();
    let sum = crc32fast::hash(format!("{sequence} {}", body.trim_end()).as_bytes());
    text.replacen("SUM", &format!("{sum:08x}"), 1)
}

libfuzzer_sys::fuzz_target!(|text: &str| {
    let contents = text.split('\x0c').map(with_checksum);
    let files = ["game.a.save", "game.b.save"].into_iter().zip(contents);
    let mut saves = Saves::new(MemoryFiles::from_iter(files));

    _ = saves.load::<Value>("game");
    let slots = saves.list("").unwrap();
    assert_eq!(slots.len(), 1);
    _ = slots[0].age();

    // A file of a later version refuses this.
    if saves.save_with_summary("game", text, &7).is_ok() {
        assert_eq!(saves.load::<u8>("game").unwrap().unwrap().data, 7);
        assert_eq!(saves.list("").unwrap()[0].summary, text);
    }
    saves.delete("game").unwrap();
    assert!(saves.list("").unwrap().is_empty());
});
