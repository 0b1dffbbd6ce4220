//! Real files, beside what Tiled and the cocos2d engine make of them.

use crate::support::{Folder, read_png};
use kelapa::{Bitmap, UVec2};
use serde_json::Value;
use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

pub(crate) fn corpus(part: &str) -> PathBuf {
    Path::new(&std::env::var("KELAPA_CORPUS").expect("KELAPA_CORPUS names the corpus")).join(part)
}

pub(crate) fn rows(table: &str) -> Vec<BTreeMap<String, String>> {
    let text = std::fs::read_to_string(corpus(table)).unwrap();
    let titles = || text.lines().next().unwrap().split('\t').map(String::from);
    text.lines()
        .skip(1)
        .map(|row| titles().zip(row.split('\t').map(String::from)).collect())
        .collect()
}

#[test]
#[ignore = "needs the corpus: set KELAPA_CORPUS"]
fn maps_and_sheets_have_their_counts() {
    let map_keys = [
        "orientation",
        "width",
        "height",
        "tile_layers",
        "nonempty_cells",
        "objects",
    ];
    for (part, keys) in [("maps", &map_keys[..]), ("sheets", &["frames"])] {
        let rows = rows(&format!("{part}/EXPECTED.tsv"));
        assert!(rows.len() > 30);
        for row in rows {
            let report =
                Folder::new().inspect(&[corpus(part).join(&row["path"]).to_str().unwrap()]);
            keys.iter().for_each(|key| {
                assert_eq!(
                    report[key].to_string().trim_matches('"'),
                    row[*key],
                    "{key} of {}",
                    row["path"]
                )
            });
        }
    }
}

#[test]
#[ignore = "needs the corpus: set KELAPA_CORPUS"]
fn the_desert_is_tileds_own_picture() {
    let drawn = Folder::new().render(&[corpus("maps/mapeditor__tiled/examples/desert.tmx")
        .to_str()
        .unwrap()]);
    assert!(drawn == read_png(&corpus("maps/renders/desert.png")));
}

/// Each layout that the engine has measured, with its dump.
fn dumps() -> Vec<(String, Value)> {
    let dump = |row: BTreeMap<String, String>| {
        let text = std::fs::read_to_string(corpus(&format!(
            "layouts-expected/{}.expected.json",
            row["path"]
        )))
        .ok()?;
        Some((row["path"].clone(), serde_json::from_str(&text).unwrap()))
    };
    let dumps: Vec<_> = rows("layouts/INDEX.tsv")
        .into_iter()
        .filter_map(dump)
        .collect();
    assert_eq!(dumps.len(), 124);
    dumps
}

#[test]
#[ignore = "needs the corpus: set KELAPA_CORPUS"]
fn inspect_gives_the_engines_boxes() {
    let (mut compared, mut wrong) = (0, Vec::new());
    for (path, dump) in dumps()
        .into_iter()
        .filter(|(_, dump)| dump["missing_assets"] == serde_json::json!([]))
    {
        for screen in dump["screens"].as_array().unwrap() {
            let (file, size) = (
                corpus("layouts").join(&path),
                format!("{}x{}", screen["size"][0], screen["size"][1]),
            );
            let resized = if screen["name"] == "design" {
                &[][..]
            } else {
                &["--size", &size]
            };
            if size.starts_with("0x") && !resized.is_empty() {
                continue;
            }
            let report = Folder::new().inspect(&[&[file.to_str().unwrap()], resized].concat());
            let ours: BTreeMap<_, _> = report["nodes"]
                .as_array()
                .unwrap()
                .iter()
                .map(|node| (node["id"].as_str(), &node["box"]))
                .collect();
            let widgets = screen["widgets"].as_array().unwrap();
            // Fonts differ, so a measured text moves its children, and whatever its parent arranges
            // beside it.
            let measured: Vec<_> = widgets
                .iter()
                .filter(|widget| widget["measured"] == true)
                .map(|widget| widget["id"].as_str().unwrap())
                .collect();
            for widget in widgets
                .iter()
                .filter(|widget| widget["suspect"] != true && widget["built"] != false)
            {
                let id = widget["id"].as_str().unwrap();
                if measured
                    .iter()
                    .any(|text| format!("{id}/").starts_with(&format!("{text}/")))
                {
                    continue;
                }
                let [left, bottom, width, height]: [f64; 4] =
                    serde_json::from_value(widget["box"].clone()).unwrap();
                let expected = [
                    left,
                    screen["size"][1].as_f64().unwrap() - bottom - height,
                    width,
                    height,
                ];
                let found: [f64; 4] = serde_json::from_value(ours[&Some(id)].clone()).unwrap();
                compared += 1;
                if expected
                    .iter()
                    .zip(found)
                    .any(|(expected, found)| (expected - found).abs() > 0.05)
                {
                    wrong.push(format!(
                        "{path} {} {id}: {found:?}, not {expected:?}",
                        screen["name"]
                    ));
                }
            }
        }
    }
    assert!(
        compared > 1500 && wrong.is_empty(),
        "{} of {compared}:\n{}",
        wrong.len(),
        wrong.join("\n")
    );
}

/// The part of the 16-pixel blocks whose mean colours differ clearly.
fn difference(one: &Bitmap, other: &Bitmap) -> f32 {
    let blocks = (one.size() / 16).max(UVec2::ONE);
    let sums = |bitmap: &Bitmap| {
        let mut sums = vec![[0i32; 3]; blocks.element_product() as usize];
        for (y, row) in bitmap.rows().take(blocks.y as usize * 16).enumerate() {
            for (x, pixel) in row.iter().take(blocks.x as usize * 16).enumerate() {
                (0..3).for_each(|channel| {
                    sums[y / 16 * blocks.x as usize + x / 16][channel] += i32::from(pixel[channel])
                });
            }
        }
        sums
    };
    let differs = |(one, other): &([i32; 3], [i32; 3])| {
        one.iter()
            .zip(other)
            .any(|(one, other)| (one - other).abs() > 32 * 256)
    };
    sums(one)
        .into_iter()
        .zip(sums(other))
        .filter(differs)
        .count() as f32
        / blocks.element_product() as f32
}

#[test]
#[ignore = "needs the corpus: set KELAPA_CORPUS"]
fn layouts_look_like_the_engines_pictures() {
    let mut unlike = Vec::new();
    for (path, _) in dumps()
        .into_iter()
        .filter(|(_, dump)| dump["screens"][0]["size"][0] != 0)
    {
        let drawn = Folder::new().render(&[corpus("layouts").join(&path).to_str().unwrap()]);
        let expected = read_png(&corpus(&format!("layouts-expected/{path}.png")));
        assert_eq!(drawn.size(), expected.size(), "{path}");
        let difference = difference(&drawn, &expected);
        unlike.extend((difference > 0.05).then(|| format!("{path}: {difference}")));
    }
    assert!(unlike.is_empty(), "{}", unlike.join("\n"));
}
