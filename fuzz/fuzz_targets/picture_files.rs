//! Any bytes as a picture. With no signature they are read as a TGA file.
#![no_main]

use kelapa::assets::decode_image;

const SIDE_LIMIT: u32 = 256;

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Ok(bitmap) = decode_image("picture.tga", bytes, SIDE_LIMIT) {
        assert!(bitmap.size().max_element() <= SIDE_LIMIT);
    }
});
