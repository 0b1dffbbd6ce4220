//! Any rectangles under any rules: they stay on their pages and apart.
#![no_main]

use kelapa_atlas::pack::{PageRules, arrange};
use kelapa_core::{Rect, UVec2};

libfuzzer_sys::fuzz_target!(|input: (u16, u16, [bool; 2], u8, Vec<(u8, u8)>)| {
    let (max_side, padding, [power_of_two, rotate], scale, sides) = input;
    let rules = PageRules {
        max_side: max_side.into(),
        padding: u32::from(padding).min(16_384),
        power_of_two,
        rotate,
    };
    let scaled = |&(width, height): &(u8, u8)| {
        UVec2::new(width.into(), height.into()) * u32::from(scale % 65)
    };
    let sizes: Vec<_> = sides.iter().take(100).map(scaled).collect();
    let Ok(arrangement) = arrange(&sizes, rules) else {
        return assert!(
            sizes
                .iter()
                .any(|size| size.max_element().max(1) > rules.largest_side())
        );
    };
    let mut taken: Vec<(usize, Rect)> = Vec::new();
    for (size, place) in sizes.iter().zip(&arrangement.places) {
        let size = if place.is_rotated {
            UVec2::new(size.y, size.x)
        } else {
            *size
        };
        let page = arrangement.pages[place.page];
        assert!((place.position + size).cmple(page).all() && page.max_element() <= rules.max_side);
        let padded = Rect::at(place.position.as_vec2(), (size + rules.padding).as_vec2());
        assert!(
            taken
                .iter()
                .all(|&(page, other)| page != place.page || !other.overlaps(padded))
        );
        taken.push((place.page, padded));
    }
});
