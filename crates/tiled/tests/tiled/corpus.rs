//! Real maps, against what Tiled itself counts and draws.

use crate::support::Stage;
use kelapa_core::{Bitmap, Color};
use kelapa_source::{Diagnostic, Files};
use kelapa_tiled::{ImageSource, Map, Shape, is_map};

struct Disk;

impl Files for Disk {
    fn bytes(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        std::fs::read(path).map_err(|_| Diagnostic::not_found(path))
    }
}

fn path(name: &str) -> String {
    format!(
        "{}/maps/{name}",
        std::env::var("KELAPA_CORPUS").expect("KELAPA_CORPUS names the corpus folder")
    )
}

fn load(name: &str) -> Map {
    let text = Disk.text(&path(name)).unwrap();
    assert!(is_map(&text), "{name}");
    Map::read(&path(name), &text, &mut Disk).unwrap()
}

fn decode(path: &str) -> Bitmap {
    let image = image::open(path).unwrap().into_rgba8();
    Bitmap::new(image.dimensions().into(), image.into_raw()).unwrap()
}

fn draw(name: &str) -> Bitmap {
    let map = load(name);
    let bitmaps: Vec<_> = (map.images.iter())
        .map(|image| match &image.source {
            ImageSource::File(path) => decode(path),
            ImageSource::Embedded(_) => panic!("{name} embeds an image"),
        })
        .collect();
    let mut stage = Stage::new(map, bitmaps);
    stage.renderer.marks_shapes = true;
    stage.whole()
}

fn rows() -> Vec<Vec<String>> {
    let table = Disk.text(&path("EXPECTED.tsv")).unwrap();
    table
        .lines()
        .skip(1)
        .map(|row| row.split('\t').map(String::from).collect())
        .collect()
}

/// The share of pixels that differ by more than `tolerance` in some channel.
fn difference(ours: &Bitmap, theirs: &Bitmap, tolerance: u8) -> f64 {
    assert_eq!(ours.size(), theirs.size());
    let seen = |pixel: &[u8; 4]| Color::from(*pixel).premultiplied();
    let differs = |(one, other)| {
        seen(one)
            .iter()
            .zip(seen(other))
            .any(|(one, other)| one.abs_diff(other) > tolerance)
    };
    ours.pixels()
        .iter()
        .zip(theirs.pixels())
        .filter(|&pair| differs(pair))
        .count() as f64
        / ours.pixels().len() as f64
}

#[test]
#[ignore = "needs the corpus: set KELAPA_CORPUS"]
fn every_map_has_the_counts_that_tiled_gives() {
    let rows = rows();
    assert!(rows.len() > 100);
    for row in rows {
        let map = load(&row[0]);
        let (size, counts) = (map.grid.size, map.counts());
        let numbers = [
            size.x as usize,
            size.y as usize,
            counts.tile_layers,
            counts.nonempty_cells,
            counts.objects,
        ];
        assert_eq!(map.grid.orientation.name(), row[1], "{}", row[0]);
        assert_eq!(
            numbers.map(|number| number.to_string()),
            row[2..],
            "{}",
            row[0]
        );
        assert_eq!(map.warnings.kept(), [], "{}", row[0]);
    }
}

#[test]
#[ignore = "needs the corpus: set KELAPA_CORPUS"]
fn json_twins_are_the_same_maps() {
    let rows = rows();
    let twins: Vec<_> = rows
        .iter()
        .filter_map(|row| row[0].strip_suffix(".twin.tmj"))
        .collect();
    assert!(twins.len() > 20);
    for name in twins {
        let (xml, json) = (
            load(&format!("{name}.tmx")),
            load(&format!("{name}.twin.tmj")),
        );
        assert_eq!(
            (xml.grid, &xml.properties, &xml.first_gids),
            (json.grid, &json.properties, &json.first_gids),
            "{name}"
        );
        for (one, other) in xml.tilesets.iter().zip(&json.tilesets) {
            assert_eq!(
                (one.tile_size, one.offset, one.spacing),
                (other.tile_size, other.offset, other.spacing),
                "{name}"
            );
            let said = |tileset: &kelapa_tiled::Tileset| {
                tileset
                    .tiles
                    .clone()
                    .into_iter()
                    .filter(|(_, tile)| *tile != Default::default())
                    .collect::<Vec<_>>()
            };
            assert_eq!(said(one), said(other), "{name}");
        }
        for (one, other) in xml.layers.iter().zip(&json.layers) {
            assert_eq!(
                (&one.name, &one.properties),
                (&other.name, &other.properties)
            );
            // This map has a tint with no `#`, which Tiled 1.8 left out of the twin.
            assert!(
                one.appearance == other.appearance || name.ends_with("tiled_image_layers"),
                "{name}"
            );
            let cells = |layer: &kelapa_tiled::Layer| {
                layer.tiles().map(|tiles| tiles.iter().collect::<Vec<_>>())
            };
            assert_eq!(cells(one), cells(other), "{name}");
            assert_eq!(one.objects(), other.objects(), "{name}");
        }
    }
}

#[test]
#[ignore = "needs the corpus: set KELAPA_CORPUS"]
fn made_maps_equal_tileds_pictures() {
    let rows = rows();
    let made: Vec<_> = rows
        .iter()
        .map(|row| &row[0])
        .filter(|name| name.starts_with("made/"))
        .collect();
    assert_eq!(made.len(), 13);
    for name in made {
        assert_eq!(
            difference(
                &draw(name),
                &decode(&path(&name.replace(".tmx", ".expected.png"))),
                0
            ),
            0.0,
            "{name}"
        );
    }
}

#[test]
#[ignore = "needs the corpus: set KELAPA_CORPUS"]
fn real_maps_look_like_tileds_pictures() {
    let mut compared = 0;
    for row in rows() {
        let Some(stem) = row[0].rsplit('/').next().unwrap().strip_suffix(".tmx") else {
            continue;
        };
        let picture = path(&format!("renders/{stem}.png"));
        if Disk.exists(&picture) {
            // Tiled smooths the edges of its marks for shapes, and we do not.
            let has_marks = load(&row[0])
                .objects()
                .any(|object| !matches!(object.shape, Shape::Tile(_)));
            let share = difference(&draw(&row[0]), &decode(&picture), 2);
            assert!(
                share < if has_marks { 0.015 } else { 1e-5 },
                "{stem}: {share}"
            );
            compared += 1;
        }
    }
    assert_eq!(compared, 11);
}
