//! Compressed layer data, which base64 would hide from the fuzzer.
#![no_main]

use base64::{Engine, engine::general_purpose::STANDARD};
use kelapa_source::MemoryFiles;
use kelapa_tiled::Map;

libfuzzer_sys::fuzz_target!(|data: &[u8]| {
    for compression in ["zlib", "zstd"] {
        let data = format!(
            r#"<data encoding="base64" compression="{compression}">{}</data>"#,
            STANDARD.encode(data)
        );
        let text = format!(
            r#"<map width="4" height="4" tilewidth="8" tileheight="8"><layer>{data}</layer></map>"#
        );
        if let Ok(map) = Map::read("map", &text, &mut MemoryFiles::new()) {
            assert!(map.counts().nonempty_cells <= 16);
        }
    }
});
