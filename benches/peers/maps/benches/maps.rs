//! Loading a map from memory, against the `tiled` crate.

use base64::{Engine, engine::general_purpose::STANDARD};
use criterion::{BenchmarkId, Criterion};
use kelapa_benches::{Rng, is_selected};
use kelapa_source::MemoryFiles;
use std::{fmt::Write, io::Cursor, path::Path};

const TILES: u32 = 256;

#[derive(Clone, Copy)]
enum Encoding {
    Csv,
    Zlib,
}

/// How the cells of a layer are filled.
#[derive(Clone, Copy)]
enum Fill {
    /// Runs of one tile. The first layer is full, and the others are mostly empty.
    Terrain,
    /// Any tile in every cell, which compresses worst.
    Noise,
}

struct Case {
    name: &'static str,
    side: u32,
    layers: u32,
    objects: u32,
    fill: Fill,
}

impl Case {
    fn gids(&self, rng: &mut Rng, layer: u32) -> Vec<u32> {
        let mut gid = 1;
        let mut next = || {
            match self.fill {
                Fill::Noise => gid = 1 + rng.below(TILES),
                Fill::Terrain if rng.below(6) > 0 => {}
                Fill::Terrain if layer > 0 && rng.below(4) > 0 => gid = 0,
                Fill::Terrain => gid = (1 + rng.below(TILES)) | u32::from(rng.below(16) == 0) << 31,
            }
            gid
        };
        (0..self.side * self.side).map(|_| next()).collect()
    }

    fn tmx(&self, encoding: Encoding) -> Result<String, std::fmt::Error> {
        let (mut rng, side) = (Rng::seeded(u64::from(self.side)), self.side);
        let mut text = String::from("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n");
        let size = format!(r#"width="{side}" height="{side}""#);
        writeln!(
            text,
            r#"<map version="1.10" orientation="orthogonal" {size} tilewidth="16" tileheight="16">"#
        )?;
        writeln!(
            text,
            r#" <tileset firstgid="1" name="t" tilewidth="16" tileheight="16" tilecount="256" columns="16">"#
        )?;
        writeln!(
            text,
            "  <image source=\"t.png\" width=\"256\" height=\"256\"/>\n </tileset>"
        )?;
        for layer in 0..self.layers {
            let gids = self.gids(&mut rng, layer);
            let (attributes, data) = match encoding {
                Encoding::Csv => {
                    let row =
                        |row: &[u32]| row.iter().map(u32::to_string).collect::<Vec<_>>().join(",");
                    (
                        r#"encoding="csv""#,
                        gids.chunks(side as usize)
                            .map(row)
                            .collect::<Vec<_>>()
                            .join(",\n"),
                    )
                }
                Encoding::Zlib => {
                    let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
                    let packed = miniz_oxide::deflate::compress_to_vec_zlib(&bytes, 6);
                    (
                        r#"encoding="base64" compression="zlib""#,
                        STANDARD.encode(packed),
                    )
                }
            };
            writeln!(
                text,
                " <layer id=\"{layer}\" name=\"l{layer}\" {size}>\n  <data {attributes}>\n{data}\n</data>\n </layer>"
            )?;
        }
        writeln!(text, r#" <objectgroup id="9" name="things">"#)?;
        for id in 1..=self.objects {
            let [x, y] = [(); 2].map(|()| rng.below(side * 16));
            writeln!(
                text,
                r#"  <object id="{id}" name="chest{id}" type="chest" x="{x}" y="{y}" width="16" height="16">"#
            )?;
            writeln!(
                text,
                "   <properties>\n    <property name=\"gold\" type=\"int\" value=\"{x}\"/>\n   </properties>\n  </object>"
            )?;
        }
        Ok(text + " </objectgroup>\n</map>\n")
    }
}

fn ours(text: &str) -> kelapa_tiled::Map {
    kelapa_tiled::Map::read("map.tmx", text, &mut MemoryFiles::new()).expect("a valid map")
}

fn theirs(text: &'static str) -> tiled::Map {
    let reader = move |_: &Path| std::io::Result::Ok(Cursor::new(text.as_bytes()));
    tiled::Loader::with_reader(reader)
        .load_tmx_map("map.tmx")
        .expect("a valid map")
}

fn assert_same(ours: &kelapa_tiled::Map, theirs: &tiled::Map) {
    assert_eq!(ours.layers.len(), theirs.layers().len());
    for (id, rival) in ours.layer_ids().zip(theirs.layers()) {
        let objects = rival
            .as_object_layer()
            .map_or(0, |layer| layer.objects().len());
        assert_eq!(ours.layers[id.0].objects().len(), objects);
        let Some(rival) = rival.as_tile_layer() else {
            continue;
        };
        for cell in ours.area().cells() {
            let tile = ours.tile_at(id, cell).map(|tile| (tile.id, tile.flip.x));
            assert_eq!(
                tile,
                rival
                    .get_tile(cell.x, cell.y)
                    .map(|tile| (tile.id(), tile.flip_h))
            );
        }
    }
}

fn race(criterion: &mut Criterion, name: &str, encoding: Encoding, cases: &[Case]) {
    if !is_selected(name) {
        return;
    }
    let mut group = criterion.benchmark_group(name);
    for case in cases {
        let text: &'static str = case.tmx(encoding).expect("text").leak();
        assert_same(&ours(text), &theirs(text));
        println!("{name}/{}: {} bytes", case.name, text.len());
        group.bench_function(BenchmarkId::new("kelapa", case.name), |bencher| {
            bencher.iter(|| ours(text))
        });
        group.bench_function(BenchmarkId::new("tiled", case.name), |bencher| {
            bencher.iter(|| theirs(text))
        });
    }
    group.finish();
}

fn main() {
    let mut criterion = kelapa_benches::criterion();
    let small = [
        Case {
            name: "tiles",
            side: 56,
            layers: 2,
            objects: 4,
            fill: Fill::Terrain,
        },
        Case {
            name: "tiles-and-objects",
            side: 40,
            layers: 2,
            objects: 54,
            fill: Fill::Terrain,
        },
    ];
    let large = [("terrain", Fill::Terrain), ("noise", Fill::Noise)];
    let large = large.map(|(name, fill)| Case {
        name,
        side: 1024,
        layers: 4,
        objects: 0,
        fill,
    });
    race(&mut criterion, "map-load-small", Encoding::Csv, &small);
    race(&mut criterion, "map-load-csv", Encoding::Csv, &large);
    race(&mut criterion, "map-load-zlib", Encoding::Zlib, &large);
    criterion.final_summary();
}
