//! Aseprite's own files, which these tests write by its specification.

use kelapa_atlas::{Direction, Limits, Sheet, aseprite_file};
use kelapa_core::{Rect, UVec2, Vec2};
use kelapa_source::{Cause, MemoryFiles};
use miniz_oxide::deflate::compress_to_vec_zlib;

const RED: [u8; 4] = [255, 0, 0, 255];
const BLUE: [u8; 4] = [0, 0, 255, 255];
const CLEAR: [u8; 4] = [0; 4];

fn words(numbers: &[i32]) -> Vec<u8> {
    numbers
        .iter()
        .flat_map(|&number| (number as u16).to_le_bytes())
        .collect()
}

fn longs(numbers: &[u32]) -> Vec<u8> {
    numbers
        .iter()
        .flat_map(|number| number.to_le_bytes())
        .collect()
}

fn name(text: &str) -> Vec<u8> {
    [words(&[text.len() as i32]), text.into()].concat()
}

/// A frame or a chunk, which starts with its length and its kind.
fn sized(kind: i32, parts: &[Vec<u8>]) -> Vec<u8> {
    let content = parts.concat();
    [longs(&[content.len() as u32 + 6]), words(&[kind]), content].concat()
}

/// Each frame is its chunks, and lasts 50 milliseconds more than the one before.
fn file([width, height, depth]: [i32; 3], frames: &[&[Vec<u8>]]) -> Vec<u8> {
    let mut bytes = words(&[0, 0, 0xa5e0, frames.len() as i32, width, height, depth, 1]);
    bytes.resize(128, 0);
    for (number, chunks) in (1..).zip(frames) {
        bytes.extend(sized(
            0xf1fa,
            &[
                words(&[chunks.len() as i32, 50 * number, 0, 0, 0]),
                chunks.concat(),
            ],
        ));
    }
    bytes
}

fn layer(flags: i32, kind: i32, level: i32, mode: i32, opacity: i32) -> Vec<u8> {
    sized(
        0x2004,
        &[
            words(&[flags, kind, level, 0, 0, mode, opacity, 0]),
            name("a"),
            longs(&[0]),
        ],
    )
}

fn plain_layer() -> Vec<u8> {
    layer(1, 0, 0, 0, 255)
}

fn any_cel([layer, x, z]: [i32; 3], kind: i32, content: Vec<u8>) -> Vec<u8> {
    sized(
        0x2005,
        &[
            words(&[layer, x, 0]),
            vec![255],
            words(&[kind, z]),
            vec![0; 5],
            content,
        ],
    )
}

/// One row of pixels, each of `N` bytes.
fn cel<const N: usize>(place: [i32; 3], pixels: &[[u8; N]]) -> Vec<u8> {
    let packed = compress_to_vec_zlib(pixels.as_flattened(), 6);
    any_cel(
        place,
        2,
        [words(&[pixels.len() as i32, 1]), packed].concat(),
    )
}

fn tags(from: i32, to: i32) -> Vec<u8> {
    sized(
        0x2018,
        &[
            words(&[1, 0, 0, 0, 0, from, to]),
            vec![3],
            words(&[2, 0, 0, 0, 0, 0]),
            name("hop"),
        ],
    )
}

fn pixels(bytes: &[u8]) -> Vec<[u8; 4]> {
    aseprite_file::picture("a", bytes, Limits::default())
        .unwrap()
        .pixels()
        .to_vec()
}

#[test]
fn frames_tags_and_slices_make_a_sheet() {
    let slice = sized(
        0x2022,
        &[
            longs(&[1, 2, 0]),
            name("hand"),
            longs(&[1, 0, 0, 1, 1, 3, 4]),
        ],
    );
    let first = [plain_layer(), tags(1, 2), slice, cel([0, 0, 0], &[RED])];
    let bytes = file(
        [1, 1, 32],
        &[
            &first,
            &[cel([0, 0, 0], &[BLUE])],
            &[any_cel([0; 3], 1, words(&[0]))],
        ],
    );
    let sheet = Sheet::load(
        "art/hero.ase",
        &mut MemoryFiles::from([("art/hero.ase", &bytes)]),
    )
    .unwrap();
    assert_eq!(sheet.pages[0].image, "art/hero.ase");
    assert_eq!(sheet.pages[0].size, Some(UVec2::splat(2)));
    assert_eq!(pixels(&bytes), [RED, BLUE, RED, CLEAR]);

    let last = &sheet.frames[2];
    assert_eq!(
        (last.name.as_str(), last.seconds),
        ("hero 2.ase", Some(0.15))
    );
    assert_eq!(last.region, Rect::new(0.0, 1.0, 1.0, 1.0));
    let tag = &sheet.tags[0];
    assert_eq!((tag.name.as_str(), &tag.frames[..]), ("hop", &[1, 2][..]));
    assert_eq!(
        (tag.direction, tag.passes),
        (Direction::PingPongReverse, 2.try_into().ok())
    );
    assert_eq!(
        sheet.slices[0].at(2).unwrap().pivot,
        Some(Vec2::new(3.0, 4.0))
    );
}

#[test]
fn only_visible_layers_are_blended_in_their_order() {
    let layers = [
        plain_layer(),
        layer(1, 0, 0, 0, 128),
        // A hidden group with a visible layer, a reference layer, and one that multiplies.
        layer(0, 1, 0, 0, 0),
        layer(1, 0, 1, 0, 255),
        layer(65, 0, 0, 0, 255),
        layer(1, 0, 0, 1, 255),
        plain_layer(),
    ];
    let cels = [
        cel([0, -1, 0], &[BLUE, RED, RED, RED]),
        cel([1, 0, 0], &[BLUE]),
        cel([3, 0, 0], &[BLUE; 4]),
        cel([4, 0, 0], &[BLUE; 4]),
        cel([5, 1, 0], &[[100, 100, 100, 255]]),
        cel([6, 2, -6], &[BLUE; 9]),
    ];
    let bytes = file([4, 1, 32], &[&[&layers[..], &cels].concat()]);
    assert_eq!(
        pixels(&bytes),
        [[127, 0, 128, 255], [100, 0, 0, 255], RED, BLUE]
    );
}

#[test]
fn palettes_greys_and_tilemaps_are_decoded() {
    let entries = (0..300).map(|index| [&[0, 0][..], &[BLUE, RED][index % 2]].concat());
    let palette = sized(
        0x2019,
        &[longs(&[300, 0, 299, 0, 0]), entries.flatten().collect()],
    );
    let indexed = |flags| {
        file(
            [2, 1, 8],
            &[&[
                palette.clone(),
                layer(flags, 0, 0, 0, 255),
                cel([0; 3], &[[0], [1]]),
            ]],
        )
    };
    assert_eq!(pixels(&indexed(1)), [CLEAR, RED]);
    // A background has no transparent colour.
    assert_eq!(pixels(&indexed(9)), [BLUE, RED]);
    assert_eq!(
        pixels(&file(
            [1, 1, 16],
            &[&[plain_layer(), cel([0; 3], &[[7, 9]])]]
        )),
        [[7, 7, 7, 9]]
    );

    let tiles = compress_to_vec_zlib([CLEAR, CLEAR, RED, BLUE].as_flattened(), 6);
    let tileset = sized(
        0x2023,
        &[
            longs(&[0, 2, 2]),
            words(&[2, 1, 1]),
            vec![0; 14],
            name(""),
            longs(&[tiles.len() as u32]),
            tiles,
        ],
    );
    let masks = longs(&[0x1fff_ffff, 1 << 31, 1 << 30, 1 << 29]);
    let cells = compress_to_vec_zlib(&longs(&[1, 0, 1 << 31 | 1]), 6);
    let map = any_cel(
        [0; 3],
        3,
        [words(&[3, 1, 32]), masks, vec![0; 10], cells].concat(),
    );
    let bytes = file([6, 1, 32], &[&[tileset, layer(1, 2, 0, 0, 255), map]]);
    assert_eq!(pixels(&bytes), [RED, BLUE, CLEAR, CLEAR, BLUE, RED]);
}

#[test]
fn a_file_that_is_cut_short_or_changed_never_panics() {
    let bytes = file(
        [2, 1, 32],
        &[&[plain_layer(), tags(0, 0), cel([0; 3], &[RED, BLUE])]],
    );
    let limits = Limits {
        side: 64,
        ..Limits::default()
    };
    for at in 0..bytes.len() {
        assert!(aseprite_file::picture("a", &bytes[..at], limits).is_err());
        let mut changed = bytes.clone();
        changed[at] = 0xff;
        _ = aseprite_file::picture("a", &changed, limits);
    }
    let error = aseprite_file::sheet("a", &bytes[..150], limits).unwrap_err();
    assert_eq!(error.to_string(), "a: frame 0 is damaged or cut short");
}

#[test]
fn each_limit_holds_from_both_sides() {
    let limits = Limits {
        side: 4,
        tag_frames: 3,
        ..Limits::default()
    };
    let holds_at = |most: usize, make: &dyn Fn(usize) -> Vec<u8>| {
        let read = |count| {
            aseprite_file::sheet("a", &make(count), limits)
                .and_then(|_| aseprite_file::picture("a", &make(count), limits))
        };
        read(most).unwrap();
        assert_eq!(read(most + 1).unwrap_err().cause(), Cause::Limit);
    };
    holds_at(4, &|width| file([width as i32, 1, 32], &[&[]]));
    holds_at(4, &|count| file([2, 2, 32], &vec![&[][..]; count]));
    holds_at(3, &|count| file([1, 1, 32], &[&vec![tags(0, 0); count]]));
    holds_at(64, &|count| {
        file(
            [1, 1, 32],
            &[&[plain_layer(), cel([0; 3], &vec![RED; count])]],
        )
    });
}

#[test]
fn each_blend_mode_agrees_with_the_librarys_own_drawing() {
    use aseprite_loader::loader::{AsepriteFile, LayerSelection};
    let colors = |step: usize| {
        let color =
            |at: usize| [at * step, at * 91 + step, at * at + 40, 255].map(|channel| channel as u8);
        Vec::from_iter((0..64).map(color))
    };
    // The library panics in the four modes of hue and light, which the next test has.
    for mode in (0..12).chain(16..19) {
        let chunks = [
            plain_layer(),
            layer(1, 0, 0, mode, 200),
            cel([0; 3], &colors(37)),
            cel([1, 0, 0], &colors(59)),
        ];
        let bytes = file([64, 1, 32], &[&chunks]);
        let mut expected = [0; 256];
        let sprite = AsepriteFile::load(&bytes).unwrap();
        sprite
            .render_frame(0, &mut expected, &LayerSelection::Visible)
            .unwrap();
        let found = pixels(&bytes).into_flattened();
        let errors = found
            .iter()
            .zip(expected)
            .map(|(found, expected)| found.abs_diff(expected));
        let worst = errors.max().unwrap();
        assert!(worst <= 2, "mode {mode} is off by {worst}");
    }
}

#[test]
fn the_modes_of_hue_and_light_follow_their_formulas() {
    const GREY: [u8; 4] = [128, 128, 128, 255];
    let cases = [
        (12, RED, BLUE, [54, 54, 255, 255]),
        (13, BLUE, GREY, [28, 28, 28, 255]),
        (14, GREY, RED, [255, 74, 74, 255]),
        (15, GREY, BLUE, [28, 28, 28, 255]),
    ];
    for (mode, under, over, expected) in cases {
        let chunks = [
            plain_layer(),
            layer(1, 0, 0, mode, 255),
            cel([0; 3], &[under]),
            cel([1, 0, 0], &[over]),
        ];
        assert_eq!(
            pixels(&file([1, 1, 32], &[&chunks])),
            [expected],
            "mode {mode}"
        );
    }
}
