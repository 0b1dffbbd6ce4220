//! Real sheets.

use crate::support::Cutter;
use kelapa_atlas::{Format, Sheet};
use kelapa_core::{Bitmap, Color, Flip, Rect, Rotation};
use kelapa_source::path;

pub(crate) fn corpus(name: &str) -> String {
    format!(
        "{}/sheets/{name}",
        std::env::var("KELAPA_CORPUS").expect("KELAPA_CORPUS names the corpus folder")
    )
}

fn load(name: &str) -> Sheet {
    Sheet::read(
        &corpus(name),
        &std::fs::read_to_string(corpus(name)).unwrap(),
    )
    .unwrap()
}

fn cutter(sheet: &Sheet) -> Cutter {
    Cutter::new(sheet.pages.iter().map(|page| {
        let image = image::open(&page.image).unwrap().into_rgba8();
        Bitmap::new(image.dimensions().into(), image.into_raw()).unwrap()
    }))
}

#[test]
#[ignore = "needs the corpus: set KELAPA_CORPUS"]
fn every_sheet_has_its_frames_features_and_images() {
    let table = std::fs::read_to_string(corpus("EXPECTED.tsv")).unwrap();
    let mut sheets = 0;
    for row in table.lines().skip(1) {
        let [name, format, frames, features, images] = row.split('\t').collect::<Vec<_>>()[..]
        else {
            panic!("{row}")
        };
        let is_sheet = Format::of(&String::from_utf8_lossy(
            &std::fs::read(corpus(name)).unwrap(),
        ))
        .is_some();
        assert_eq!(is_sheet, !format.starts_with("bmfont"), "{name}");
        if !is_sheet {
            continue;
        }
        let sheet = load(name);
        assert_eq!(sheet.warnings.kept(), [], "{name}");
        assert_eq!(sheet.frames.len().to_string(), frames, "{name}");
        assert_eq!(
            sheet
                .pages
                .iter()
                .map(|page| path::file_name(&page.image))
                .collect::<Vec<_>>()
                .join(","),
            images
        );
        let any = |has: fn(&kelapa_atlas::Frame) -> bool| sheet.frames.iter().any(has);
        assert_eq!(
            any(|frame| frame.rotation != Rotation::None),
            features.contains("rotated"),
            "{name}"
        );
        assert_eq!(
            any(|frame| frame.outline.is_some()),
            features.contains("polygon"),
            "{name}"
        );
        assert_eq!(
            any(|frame| frame.center.is_some()),
            features.contains("ninepatch"),
            "{name}"
        );
        assert_eq!(
            !sheet.related.is_empty(),
            features.contains("multipack"),
            "{name}"
        );
        assert_eq!(
            !sheet.tags.is_empty(),
            features.contains("tags") || features.contains("animations"),
            "{name}"
        );
        assert!(
            !features.contains("pivot") || any(|frame| frame.pivot.is_some()),
            "{name}"
        );
        assert!(
            !features.contains("aliases") || any(|frame| !frame.aliases.is_empty()),
            "{name}"
        );
        for frame in &sheet.frames {
            let room = Rect {
                min: [-1.0; 2].into(),
                max: frame.size + 1.0,
            };
            assert_eq!(room.union(frame.stored()), room, "{name}: {}", frame.name);
        }
        sheets += 1;
    }
    assert_eq!(sheets, 33);
}

#[test]
#[ignore = "needs the corpus: set KELAPA_CORPUS"]
fn one_picture_comes_out_of_three_formats_the_same() {
    let gdx = load("CodeAndWeb__libgdx-sprite-sheet-example/assets/spritesheet.atlas");
    let others = [
        load("CodeAndWeb__phaser-sprite-sheet-example/public/assets/spritesheets/cityscene.json"),
        load("melonjs__examples/texturepacker/data/img/cityscene.json"),
    ];
    let mut from_gdx = cutter(&gdx);
    for other in &others {
        let mut from_other = cutter(other);
        for step in 1..=8 {
            let one = gdx
                .frames
                .iter()
                .find(|frame| frame.name == format!("capguy_{step}"))
                .unwrap();
            let same = other
                .frames
                .iter()
                .find(|frame| frame.name.contains(&format!("000{step}")))
                .unwrap();
            let (one, same) = (
                from_gdx.cut(one, Flip::NONE),
                from_other.cut(same, Flip::NONE),
            );
            assert_eq!(one.size(), same.size());
            // The sheets were reduced to palettes of their own, so only the silhouettes agree.
            let is_far =
                |(one, same): &(&[u8; 4], &[u8; 4])| Color::from(**one).a.abs_diff(same[3]) > 128;
            assert_eq!(
                one.pixels()
                    .iter()
                    .zip(same.pixels())
                    .filter(is_far)
                    .count(),
                0,
                "step {step}"
            );
        }
    }
}
