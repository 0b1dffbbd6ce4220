//! Aseprite's own files, as sheets and as pictures.
#![no_main]

use kelapa_atlas::{Atlas, Limits, aseprite_file};
use kelapa_core::TextureId;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let limits = Limits {
        side: 256,
        ..Limits::default()
    };
    let picture = aseprite_file::picture("a.ase", bytes, limits);
    let Ok(sheet) = aseprite_file::sheet("a.ase", bytes, limits) else {
        return;
    };
    if let Ok(picture) = picture {
        assert_eq!(sheet.pages[0].size, Some(picture.size()));
    }
    let mut atlas = Atlas::new();
    atlas.add_sheet(&sheet, &[Some(TextureId::WHITE)]);
    for tag in &sheet.tags {
        if let Ok(clip) = atlas.clip(&tag.name, 0.1) {
            assert!(atlas.picture(clip.frame_at(1.7)).is_some());
        }
    }
});
