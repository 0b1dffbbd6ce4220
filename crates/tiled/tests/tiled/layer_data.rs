//! Encodings, infinite maps, edits and limits.

use crate::support::{config, layer, read, tileset, tmx, try_read};
use base64::{Engine, engine::general_purpose::STANDARD};
use kelapa_core::{IVec2, UVec2};
use kelapa_source::{Cause, MemoryFiles};
use kelapa_tiled::{Area, EditError, Gid, LayerId, Limits, Map, ReadOptions, TileLayer};
use miniz_oxide::deflate::{compress_to_vec, compress_to_vec_zlib};
use proptest::{collection::vec, prelude::*};
use ruzstd::encoding::CompressionLevel;
use std::collections::BTreeMap;

fn compressed(compression: &str, bytes: &[u8]) -> String {
    STANDARD.encode(match compression {
        "zlib" => compress_to_vec_zlib(bytes, 1),
        "gzip" => {
            let trailer = [crc32fast::hash(bytes), bytes.len() as u32]
                .map(u32::to_le_bytes)
                .concat();
            [
                b"\x1f\x8b\x08\x08\0\0\0\0\0\x03name\0",
                &compress_to_vec(bytes, 1)[..],
                &trailer,
            ]
            .concat()
        }
        "zstd" => ruzstd::encoding::compress_to_vec(bytes, CompressionLevel::Fastest),
        _ => bytes.into(),
    })
}

fn base64_map(size: [u32; 3], compression: &str, data: &str) -> String {
    tmx(
        size,
        "",
        &format!(
            "<layer><data encoding=\"base64\" compression=\"{compression}\">\r\n  {data}\r\n</data></layer>"
        ),
    )
}

proptest! {
    #![proptest_config(config(64))]

    #[test]
    fn every_encoding_gives_the_same_cells(gids in vec((any::<u32>(), 0..33u32).prop_map(|(gid, shift)| gid.unbounded_shr(shift)), 1..90)) {
        let size = [gids.len() as u32, 1, 8];
        let json = |data: String| format!(r#"{{"layers":[{{"data":{data},"type":"tilelayer"}}],"width":{},"height":1,"tilewidth":8,"tileheight":8}}"#, size[0]);
        let numbers: Vec<_> = gids.iter().map(u32::to_string).collect();
        let elements: String = gids.iter().map(|gid| if *gid == 0 { "<tile/>".into() } else { format!(r#"<tile gid="{gid}"/>"#) }).collect();
        let mut texts = vec![json(format!("{gids:?}")), tmx(size, "", &format!("<layer><data>{elements}</data></layer>"))];
        texts.extend([",", ",\r\n", " , ", ",<!-- -->"].map(|gap| tmx(size, "", &layer("", &numbers.join(gap)))));
        let bytes: Vec<u8> = gids.iter().flat_map(|gid| gid.to_le_bytes()).collect();
        for compression in ["", "zlib", "gzip", "zstd"] {
            let mut data = compressed(compression, &bytes);
            texts.push(json(format!(r#""{}","compression":"{compression}","encoding":"base64""#, data.replace('/', "\\/"))));
            data.insert(3, '\n');
            texts.push(base64_map(size, compression, &data));
        }
        for text in texts {
            let map = try_read(&text).unwrap();
            let cells = map.area().cells().map(|cell| map.layers[0].tiles().unwrap().get(cell).0);
            prop_assert_eq!(&cells.collect::<Vec<_>>(), &gids, "{}", text);
        }
    }

    #[test]
    fn a_sparse_layer_is_a_map_of_cells(edits in vec((-50..50, -50..50, 0..3u32), 0..80), min in (-60..40, -60..40), size in (0..70u32, 0..70u32)) {
        let (mut tiles, mut expected) = (TileLayer::new(Area::ALL), BTreeMap::new());
        for (x, y, gid) in edits {
            prop_assert_eq!(tiles.set(IVec2::new(x, y), Gid(gid)), Ok(expected.insert([x, y], Gid(gid)).unwrap_or_default()));
        }
        let area = Area::at(min.into(), size.into());
        expected.retain(|&cell, gid| !gid.is_empty() && area.contains(cell.into()));
        let mut found: Vec<_> = tiles.within(area).map(|(cell, gid)| (cell.to_array(), gid)).collect();
        found.sort();
        prop_assert_eq!(found, Vec::from_iter(expected));
    }
}

#[test]
fn an_infinite_map_has_chunks_anywhere_and_of_any_size() {
    let chunks = r#"<chunk x="-17" y="-1" width="2" height="1">1,2</chunk><chunk x="200000000" y="200000000" width="1" height="1">3</chunk>"#;
    let mut map = read(
        [1, 1, 8],
        r#"infinite="1""#,
        &(tileset([8, 8], "") + &layer("", chunks)),
    );
    map.set_cell(LayerId(0), IVec2::new(-9000, 5), Gid(4))
        .unwrap();
    let cells: Vec<_> = map.layers[0]
        .tiles()
        .unwrap()
        .iter()
        .map(|(cell, gid)| (cell.x, cell.y, gid.0))
        .collect();
    assert_eq!(
        cells,
        [
            (-17, -1, 1),
            (-16, -1, 2),
            (-9000, 5, 4),
            (200_000_000, 200_000_000, 3)
        ]
    );
}

#[test]
fn a_finite_layer_refuses_an_edit_outside_it() {
    let mut map = read([2, 1, 8], "", &(layer("", "0,0") + "<objectgroup/>"));
    let (cell, extent) = (IVec2::new(2, 0), Area::at(IVec2::ZERO, UVec2::new(2, 1)));
    assert_eq!(
        map.set_cell(LayerId(0), cell, Gid(1)),
        Err(EditError::Outside { cell, extent })
    );
    assert_eq!(
        map.set_cell(LayerId(1), IVec2::ZERO, Gid(1)),
        Err(EditError::NotTiles)
    );
}

#[test]
fn wrong_data_is_an_error_that_says_what_is_wrong() {
    let error = |csv: &str| {
        try_read(&tmx([2, 2, 8], "", &format!("\n{}", layer("", csv))))
            .unwrap_err()
            .to_string()
    };
    assert_eq!(
        error("1,2,3"),
        "m:2:9: <data>: expected 2 x 2 = 4 cells, found 3"
    );
    assert!(error("1,2,3,4,5").ends_with("found more"));
    for wrong in ["-1", "4294967296", "1.5", "é"] {
        assert!(
            error(&format!("1,2,{wrong},4")).contains(&format!("cell 2 is `{wrong}`")),
            "{wrong}"
        );
    }
    for compression in ["zlib", "gzip"] {
        let mut bytes = STANDARD.decode(compressed(compression, &[7; 4])).unwrap();
        *bytes
            .iter_mut()
            .nth_back(if compression == "gzip" { 5 } else { 1 })
            .unwrap() ^= 1;
        let error =
            try_read(&base64_map([1, 1, 8], compression, &STANDARD.encode(bytes))).unwrap_err();
        assert!(error.message().contains("damaged"), "{error}");
    }
    let json = r#"{"width":2,"height":1,"tilewidth":8,"tileheight":8,"layers":[{"type":"tilelayer","data":[1,-2]}]}"#;
    assert!(
        try_read(json)
            .unwrap_err()
            .to_string()
            .starts_with(&format!(
                "m:1:{}: cell 1 is wrong",
                json.find("data").unwrap() + 1
            ))
    );
}

#[test]
fn absurd_sizes_and_deep_groups_are_past_limits() {
    let groups = |depth: usize| {
        tmx(
            [1, 1, 8],
            "",
            &("<group>".repeat(depth) + &"</group>".repeat(depth)),
        )
    };
    assert_eq!(try_read(&groups(60)).unwrap().layers.len(), 60);
    let chunk = |fields: &str| {
        tmx(
            [1, 1, 8],
            r#"infinite="1""#,
            &layer("", &format!("<chunk {fields}>1</chunk>")),
        )
    };
    for text in [
        groups(61),
        tmx([100_000, 100_000, 8], "", ""),
        tmx(
            [1, 1, 8],
            "",
            &layer(r#"width="4000000000" height="4000000000""#, "1"),
        ),
        chunk(r#"x="2147483647" y="0" width="1" height="1""#),
        chunk(r#"x="0" y="0" width="1" height="100000000""#),
    ] {
        assert_eq!(try_read(&text).unwrap_err().cause(), Cause::Limit, "{text}");
    }
    let options = ReadOptions {
        limits: Limits {
            cells: 3,
            ..Limits::default()
        },
        ..ReadOptions::default()
    };
    let two_layers = tmx([2, 1, 8], "", &layer("", "1,1").repeat(2));
    let error = Map::read_with("m", &two_layers, &mut MemoryFiles::new(), &options).unwrap_err();
    assert!(error.message().ends_with("past the limit of 3 cells"));
}

#[test]
fn data_inflates_to_its_declared_size_and_no_further() {
    for compression in ["zlib", "gzip", "zstd"] {
        let data = compressed(compression, &vec![0; 3 << 20]);
        assert!(try_read(&base64_map([1024, 768, 8], compression, &data)).is_ok());
        assert!(
            try_read(&base64_map([2, 2, 8], compression, &data))
                .unwrap_err()
                .message()
                .ends_with("found more")
        );
        assert!(
            try_read(&base64_map([16_384, 16_384, 8], compression, &data))
                .unwrap_err()
                .message()
                .ends_with("found 786432")
        );
    }
}

#[test]
fn bombs_and_lies_are_refused_before_much_is_allocated() {
    let mut texts = vec![tmx([16_384, 16_384, 8], "", &layer("", "1,2,3"))];
    for compression in ["zlib", "gzip", "zstd"] {
        texts.push(base64_map(
            [2, 2, 8],
            compression,
            &compressed(compression, &vec![0; 16 << 20]),
        ));
        texts.push(base64_map(
            [16_384, 16_384, 8],
            compression,
            &compressed(compression, &[0; 64]),
        ));
    }
    for text in texts {
        let memory = allocation_counter::measure(|| assert!(try_read(&text).is_err()));
        assert!(
            memory.bytes_max < 2 << 20,
            "{} bytes for {text:.150}",
            memory.bytes_max
        );
    }
}
