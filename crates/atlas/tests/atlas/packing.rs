//! Packing, and writing what was packed.

use crate::support::{Cutter, art};
use kelapa_atlas::Sheet;
use kelapa_atlas::pack::{Arrangement, PackError, PackOptions, Packed, Packer, PageRules, arrange};
use kelapa_core::{Bitmap, Color, Flip, Rect, Rotation, UVec2, glam::Vec2Swizzles};
use kelapa_source::MemoryFiles;
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

const TIGHT: PageRules = PageRules {
    max_side: 16_384,
    power_of_two: false,
    rotate: false,
    padding: 0,
};

fn pack<'a>(
    pictures: impl IntoIterator<Item = (&'a str, &'a Bitmap)>,
    options: PackOptions,
) -> Packed {
    let mut packer = Packer::new(options);
    pictures
        .into_iter()
        .for_each(|(name, bitmap)| packer.add(name, bitmap).unwrap());
    packer.pack("out/s.plist").unwrap()
}

/// The sheet as a reader finds it in each of the written formats.
fn read_back(packed: &Packed) -> [Sheet; 2] {
    let plists = packed.to_plists();
    let from_plists = Sheet::load(
        &plists[0].0,
        &mut plists.iter().cloned().collect::<MemoryFiles>(),
    );
    [
        Sheet::read("out/s.json", &packed.to_json()).unwrap(),
        from_plists.unwrap(),
    ]
}

fn assert_apart(sizes: &[UVec2], rules: PageRules, Arrangement { pages, places }: &Arrangement) {
    let mut boxes: Vec<(usize, Rect)> = Vec::new();
    for (size, place) in sizes.iter().zip(places) {
        let size = if place.is_rotated { size.yx() } else { *size };
        assert!(
            (place.position + size).cmple(pages[place.page]).all()
                && (rules.rotate || !place.is_rotated)
        );
        boxes.push((
            place.page,
            Rect::at(place.position.as_vec2(), (size + rules.padding).as_vec2()),
        ));
    }
    boxes.sort_by_key(|(page, rect)| (*page, rect.min.y as u32));
    for (at, (page, one)) in boxes.iter().enumerate() {
        let mut near = boxes[at + 1..]
            .iter()
            .take_while(|(other_page, other)| other_page == page && other.min.y < one.max.y);
        assert!(near.all(|(_, other)| !one.overlaps(*other)));
    }
    for page in pages {
        assert!(page.max_element() <= rules.max_side);
        assert!(!rules.power_of_two || page.to_array().iter().all(|side| side.is_power_of_two()));
    }
}

fn rules() -> impl Strategy<Value = PageRules> {
    (32..150u32, any::<bool>(), any::<bool>(), 0..4u32).prop_map(
        |(max_side, power_of_two, rotate, padding)| PageRules {
            max_side,
            power_of_two,
            rotate,
            padding,
        },
    )
}

/// Mostly transparent or wholly opaque pixels, so that there are borders to trim and duplicates to
/// merge.
fn bitmap() -> impl Strategy<Value = Bitmap> {
    (
        1..20u32,
        1..20u32,
        vec((any::<(u8, u8)>(), any::<[u8; 3]>()), 0..6),
    )
        .prop_map(|(width, height, dots)| {
            let mut bitmap = Bitmap::filled(UVec2::new(width, height), Color::TRANSPARENT).unwrap();
            for ((x, y), [r, g, b]) in dots {
                bitmap.set(
                    UVec2::new(x.into(), y.into()) % bitmap.size(),
                    Color::rgb(r, g, b),
                );
            }
            bitmap
        })
}

fn config() -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(48, |cases| cases.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config())]

    #[test]
    fn rectangles_never_overlap_and_keep_to_the_rules(sides in vec((1..=32u32, 1..=32u32), 0..60), rules in rules()) {
        let sizes: Vec<_> = sides.into_iter().map(UVec2::from).collect();
        assert_apart(&sizes, rules, &arrange(&sizes, rules).unwrap());
    }

    #[test]
    fn frames_cut_from_a_written_sheet_are_the_originals(
        bitmaps in vec(bitmap(), 1..14),
        pages in rules(),
        extrude in 0..3u32,
        [trim, bleed, merge] in any::<[bool; 3]>(),
    ) {
        let names: Vec<_> = (0..bitmaps.len()).map(|index| format!("{index} <&\"é\\\">.png")).collect();
        let pictures = || names.iter().map(String::as_str).zip(&bitmaps);
        let options = PackOptions { pages, trim, extrude, bleed, merge };
        let packed = pack(pictures(), options);
        prop_assert_eq!(&packed, &pack(pictures().rev(), options));

        let mut cutter = Cutter::new(packed.pages().to_vec());
        for sheet in read_back(&packed) {
            prop_assert_eq!((&sheet.pages, sheet.frames.len()), (&packed.sheet().pages, bitmaps.len()));
            for (name, bitmap) in pictures() {
                let cut = cutter.cut(sheet.frames.iter().find(|frame| frame.name == name).unwrap(), Flip::NONE);
                prop_assert_eq!((cut.size(), cut.pixels()), (bitmap.size(), bitmap.pixels()));
            }
        }
    }
}

#[test]
fn a_picture_that_is_packed_rotated_comes_out_as_it_went_in() {
    let pictures = [
        ("wide", &art(&["abcd", "efgh"])),
        ("tall", &art(&["ij", "kl", "mn", "op"])),
    ];
    let packed = pack(
        pictures,
        PackOptions {
            pages: PageRules {
                max_side: 4,
                rotate: true,
                ..TIGHT
            },
            ..Default::default()
        },
    );
    assert_eq!(packed.occupancy(), 1.0);
    let mut cutter = Cutter::new(packed.pages().to_vec());
    for sheet in read_back(&packed) {
        assert_eq!(
            sheet
                .frames
                .iter()
                .filter(|frame| frame.rotation == Rotation::Clockwise)
                .count(),
            1
        );
        assert_eq!(cutter.cut(&sheet.frames[0], Flip::NONE), *pictures[1].1);
        assert_eq!(cutter.cut(&sheet.frames[1], Flip::NONE), *pictures[0].1);
    }
}

#[test]
fn duplicates_share_their_pixels_and_keep_their_own_trim() {
    let pictures = [("a", &art(&["ab.", "..."])), ("b", &art(&["...", ".ab"]))];
    let [one, other] = &pack(pictures, PackOptions::default())
        .sheet()
        .frames
        .clone()[..]
    else {
        panic!()
    };
    assert!(one.region == other.region && one.trim != other.trim);
    let apart = pack(
        pictures,
        PackOptions {
            merge: false,
            ..Default::default()
        },
    );
    assert_ne!(
        apart.sheet().frames[0].region,
        apart.sheet().frames[1].region
    );
}

#[test]
fn extrusion_repeats_the_edge_and_bleed_colours_the_invisible() {
    let options = PackOptions {
        pages: TIGHT,
        extrude: 1,
        ..Default::default()
    };
    assert_eq!(
        pack([("a", &art(&["ab", "cd"]))], options).pages(),
        [art(&["aabb", "aabb", "ccdd", "ccdd"])]
    );

    let dot = art(&["...", ".a.", "..."]);
    let [r, g, b, _] = dot.pixels()[4];
    let page = |bleed| {
        pack(
            [("a", &dot)],
            PackOptions {
                trim: false,
                bleed,
                ..Default::default()
            },
        )
        .pages()[0]
            .clone()
    };
    assert_eq!(
        page(true)
            .pixels()
            .iter()
            .filter(|&&pixel| pixel == [r, g, b, 0])
            .count(),
        8
    );
    assert_eq!(page(false), dot);
}

#[test]
fn a_picture_that_cannot_be_packed_is_named() {
    let mut packer = Packer::new(PackOptions {
        pages: PageRules {
            max_side: 3,
            ..TIGHT
        },
        ..Default::default()
    });
    packer.add("fits once trimmed", &art(&[".abc."])).unwrap();
    let error = packer.add("ui/banner.png", &art(&["abcd"])).unwrap_err();
    assert_eq!(
        error.to_string(),
        "`ui/banner.png` needs 4 x 1 pixels, but a page is at most 3 x 3"
    );
    assert!(matches!(
        packer.add("fits once trimmed", &art(&["a"])),
        Err(PackError::SameName { .. })
    ));
    assert!(matches!(
        packer.add("a\u{1}", &art(&["a"])),
        Err(PackError::BadName { .. })
    ));
}

#[test]
fn many_pages_are_each_well_filled() {
    let sizes: Vec<_> = (0..1500u32)
        .map(|index| UVec2::new(8 + index * 37 % 53, 8 + index * 91 % 47))
        .collect();
    let rules = PageRules {
        max_side: 256,
        rotate: true,
        ..TIGHT
    };
    let arrangement = arrange(&sizes, rules).unwrap();
    assert_apart(&sizes, rules, &arrangement);
    let least = sizes
        .iter()
        .map(|size| size.element_product())
        .sum::<u32>()
        .div_ceil(256 * 256) as usize;
    assert!(
        arrangement.pages.len() <= least + 2,
        "{} pages for {least}",
        arrangement.pages.len()
    );
}

#[test]
#[ignore = "needs the corpus: set KELAPA_CORPUS"]
fn occupancy_is_at_least_that_of_the_best_of_ten_packers() {
    // The list, the best that any of ten other packers reached, and what crunch did.
    let real = [
        ("starling", 90.0, 88.0),
        ("spineboy", 95.7, 94.8),
        ("explosion", 93.9, 93.0),
        ("cocos-ui", 97.1, 97.0),
        ("glyphs-arial", 97.4, 95.0),
        ("gdx-skin", 98.0, 98.0),
        ("paladin", 91.4, 89.3),
    ];
    let occupancy = |name: &str, best: f64| {
        let text =
            std::fs::read_to_string(crate::corpus::corpus(&format!("rects/{name}.txt"))).unwrap();
        let sides: Vec<u32> = text
            .split_whitespace()
            .map(|side| side.parse().unwrap())
            .collect();
        let sizes: Vec<_> = sides.chunks(2).map(UVec2::from_slice).collect();
        let arrangement = arrange(&sizes, TIGHT).unwrap();
        assert_apart(&sizes, TIGHT, &arrangement);
        let area = |sizes: &[UVec2]| {
            sizes
                .iter()
                .map(|size| f64::from(size.element_product()))
                .sum::<f64>()
        };
        let occupancy = 100.0 * area(&sizes) / area(&arrangement.pages);
        assert!(occupancy >= best, "{name}: {occupancy}");
        occupancy
    };
    let waste: f64 = real
        .iter()
        .map(|&(name, best, _)| 100.0 - occupancy(name, best))
        .sum();
    assert!(
        waste
            <= 0.7
                * real
                    .iter()
                    .map(|(_, _, crunch)| 100.0 - crunch)
                    .sum::<f64>()
    );
    occupancy("random-1000", 98.8);
    occupancy("random-10000", 99.9);
}

#[test]
fn names_that_look_like_the_format_stay_names() {
    let names = [
        " ",
        "\"},\\",
        "&amp;",
        "</key>]]><!--",
        "animations",
        "frames",
        "meta",
        "店\u{2028}🥥",
    ];
    let pixel = Bitmap::filled(UVec2::ONE, Color::WHITE).unwrap();
    let mut packer = Packer::new(PackOptions::default());
    names
        .iter()
        .for_each(|name| packer.add(name, &pixel).unwrap());
    let packed = packer.pack("a&<\"b.plist").unwrap();
    for text in [packed.to_json(), packed.to_plists().remove(0).1] {
        let sheet = Sheet::read("", &text).unwrap();
        assert_eq!(
            sheet
                .frames
                .iter()
                .map(|frame| &frame.name)
                .collect::<Vec<_>>(),
            names
        );
        assert_eq!(sheet.pages[0].image, "a&<\"b.png");
    }
}
