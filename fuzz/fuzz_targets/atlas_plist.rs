//! The reader of cocos property lists.
#![no_main]

mod atlas_checks;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let xml = kelapa_atlas::binary_plist_to_xml("sheet", bytes).and_then(Result::ok);
    atlas_checks::check(
        &xml.unwrap_or_else(|| String::from_utf8_lossy(bytes).into()),
        kelapa_atlas::Format::Plist,
    );
});
