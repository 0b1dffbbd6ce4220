//! Each format, as it would describe the same picture.

use crate::support::{Cutter, art};
use kelapa_atlas::{Format, Limits, Sheet};
use kelapa_core::{Bitmap, Color, Flip, Rect, UVec2, Vec2};
use kelapa_source::{Cause, MemoryFiles, Place};

/// 3 x 2 pixels within 6 x 5: one trimmed from the left, two from the right, one from the top and
/// two from the bottom.
fn original() -> Bitmap {
    art(&["......", ".abc..", ".def..", "......", "......"])
}

/// The picture upright at (0, 0), turned clockwise at (3, 0), anticlockwise at (5, 0) and half
/// round at (7, 0).
fn page() -> Bitmap {
    art(&["abcdacffed", "defebbecba", "xxxfcadxxx"])
}

fn plist(frame: &str, metadata: &str) -> String {
    format!(
        r#"<?xml version="1.0"?><!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">
<plist version="1.0"><dict><key>frames</key><dict><key>a.png</key><dict>{}</dict></dict>
<key>metadata</key><dict>{}</dict></dict></plist>"#,
        entries(frame),
        entries(metadata)
    )
}

/// `key=value;key=value` as the entries of a dictionary.
fn entries(list: &str) -> String {
    let entry = |(key, value): (&str, &str)| match value {
        "true" | "false" => format!("<key>{key}</key><{value}/>"),
        _ if value.starts_with('<') => format!("<key>{key}</key>{value}"),
        _ => format!("<key>{key}</key><string>{value}</string>"),
    };
    list.split(';')
        .filter_map(|entry| entry.split_once('='))
        .map(entry)
        .collect()
}

fn descriptions() -> Vec<(&'static str, String)> {
    let trim =
        r#""trimmed":true,"spriteSourceSize":{"x":1,"y":1,"w":3,"h":2},"sourceSize":{"w":6,"h":5}"#;
    let turned = format!(r#""frame":{{"x":3,"y":0,"w":3,"h":2}},"rotated":true,{trim}"#);
    let three = "spriteOffset={-0.5,0.5};spriteSize={3,2};spriteSourceSize={6,5}";
    let polygon = "vertices=1 1 4 1 4 3 1 3;verticesUV=5 0 5 3 3 3 3 0;triangles=0 1 2 0 2 3";
    let frame = r#"frameX="-1" frameY="-1" frameWidth="6" frameHeight="5""#;
    vec![
        ("plist 0", plist("x=0;y=0;width=3;height=2;offsetX=-0.5;offsetY=0.5;originalWidth=6;originalHeight=-5", "")),
        ("plist 1", plist("frame={{0, 0}, {3, 2}};offset={-0.5, 0.5};sourceSize={6, 5}", "format=1")),
        ("plist 2", plist("frame={{3,0},{3,2}};rotated=true;offset={-0.5,0.5};sourceSize={6,5}", "format=2")),
        ("plist 3", plist(&format!("textureRect={{{{3,0}},{{3,2}}}};textureRotated=true;{three}"), "format=3")),
        ("plist 3, swapped", plist(&format!("textureRect={{{{3,0}},{{2,3}}}};textureRotated=true;{three}"), "format=3")),
        ("plist polygon", plist(&format!("textureRect={{{{3,0}},{{3,2}}}};textureRotated=true;{three};{polygon}"), "")),
        ("hash", format!(r#"{{"frames":{{"a.png":{{{turned}}}}},"meta":{{"image":"s.png"}}}}"#)),
        ("array", format!(r#"{{"meta":{{"image":"s.png"}},"frames":[{{"filename":"a.png",{turned}}}]}}"#)),
        ("strings", format!(r#"{{"frames":[{{"frame":{{"x":"3","y":"0","width":3,"height":2}},"rotated":"true",{trim}}}]}}"#)),
        ("multipack", format!(r#"{{"textures":[{{"image":"s.png","frames":[{{"filename":"a.png",{turned}}}]}}]}}"#)),
        ("old libGDX", "\ns.png\nformat: RGBA8888\na\n  rotate: true\n  xy: 5, 0\n  size: 3, 2\n  orig: 6, 5\n  offset: 1, 2\n  index: -1\n".into()),
        ("new libGDX", "s.png\nsize:10,3\na\nbounds:5,0,3,2\noffsets:1,2,6,5\nrotate:90\n".into()),
        ("Spine 270", "s.png\na\nbounds:3,0,3,2\noffsets:1,2,6,5\nrotate:270\n".into()),
        ("Spine 180", "s.png\na\nbounds:7,0,3,2\noffsets:1,2,6,5\nrotate:180\n".into()),
        ("Starling", format!(r#"<TextureAtlas imagePath="s.png"><SubTexture name="a" x="3" y="0" width="2" height="3" rotated="true" {frame}/></TextureAtlas>"#)),
        ("XML polygon", r#"<TextureAtlas imagePath="s.png"><sprite n="a" x="0" y="0" w="10" h="3" oW="6" oH="5"><vertices>1 1 4 1 4 3 1 3</vertices><verticesUV>5 0 5 3 3 3 3 0</verticesUV><triangles>0 1 2 0 2 3</triangles></sprite></TextureAtlas>"#.into()),
        ("generic XML", r#"<TextureAtlas imagePath="s.png"><sprite n="a.png" x="3" y="0" w="2" h="3" r="y" oX="1" oY="1" oW="6" oH="5"/></TextureAtlas>"#.into()),
    ]
}

#[test]
fn every_format_gives_the_original_picture_however_the_file_is_saved() {
    let mut cutter = Cutter::new([page()]);
    for (name, text) in descriptions() {
        for text in [
            text.clone(),
            format!("\u{feff}{}\r\n\r\n", text.replace('\n', "\r\n\r\n")),
        ] {
            let sheet =
                Sheet::read("art/s.any", &text).unwrap_or_else(|error| panic!("{name}: {error}"));
            assert_eq!(
                (sheet.frames.len(), sheet.pages[0].image.as_str()),
                (1, "art/s.png"),
                "{name}"
            );
            assert!(sheet.warnings.is_empty(), "{name}");
            assert_eq!(
                cutter.cut(&sheet.frames[0], Flip::NONE).pixels(),
                original().pixels(),
                "{name}"
            );
        }
    }
}

#[test]
fn a_mirrored_trimmed_frame_lands_where_the_mirrored_original_would() {
    let mut cutter = Cutter::new([page()]);
    for (name, text) in descriptions() {
        let frame = &Sheet::read("s", &text).unwrap().frames[0];
        assert_eq!(
            cutter.cut(frame, Flip::X),
            art(&["......", "..cba.", "..fed.", "......", "......"]),
            "{name}"
        );
        assert_eq!(
            cutter.cut(frame, Flip::Y),
            art(&["......", "......", ".def..", ".abc..", "......"]),
            "{name}"
        );
    }
}

#[test]
fn pivots_and_nine_slices_are_in_the_frames_own_pixels() {
    let json = |more: &str| {
        format!(r#"{{"frames":{{"a":{{"frame":{{"x":0,"y":0,"w":20,"h":10}},{more}}}}}}}"#)
    };
    let first = |text: &str| Sheet::read("s", text).unwrap().frames.remove(0);
    for text in [
        json(r#""pivot":{"x":0.25,"y":0.2}"#),
        json(r#""anchor":{"x":0.25,"y":0.2}"#),
        plist("textureRect={{0,0},{20,10}};anchor={0.25,0.8}", ""),
        r#"<TextureAtlas><SubTexture name="a" width="20" height="10" pivotX="5" pivotY="2"/></TextureAtlas>"#.into(),
    ] {
        assert!(first(&text).pivot.unwrap().abs_diff_eq(Vec2::new(5.0, 2.0), 1e-5), "{text}");
    }
    for text in [
        json(r#""scale9Borders":{"x":1,"y":3,"w":17,"h":3}"#),
        json(r#""borders":{"left":1,"right":2,"top":3,"bottom":4}"#),
        "s.png\na\nbounds:0,0,20,10\nsplit:1,2,3,4".into(),
    ] {
        assert_eq!(
            first(&text).center,
            Some(Rect::new(1.0, 3.0, 17.0, 3.0)),
            "{text}"
        );
    }
}

#[test]
fn a_starling_frame_may_be_mirrored() {
    let mut cutter = Cutter::new([page()]);
    for stored in [
        r#"width="3" height="2""#,
        r#"x="3" width="2" height="3" rotated="true""#,
    ] {
        let mut cut = |flips: &str| {
            let trim = r#"frameX="-1" frameY="-1" frameWidth="6" frameHeight="5""#;
            let text = format!(
                r#"<TextureAtlas><SubTexture name="a" {stored} {trim} {flips}/></TextureAtlas>"#
            );
            cutter.cut(&Sheet::read("s", &text).unwrap().frames[0], Flip::NONE)
        };
        assert_eq!(
            cut(r#"flipX="true""#),
            art(&["......", "..cba.", "..fed.", "......", "......"])
        );
        assert_eq!(
            cut(r#"flipY="true""#),
            art(&["......", "......", ".def..", ".abc..", "......"])
        );
        assert_eq!(
            cut(r#"flipX="true" flipY="true""#),
            art(&["......", "......", "..fed.", "..cba.", "......"])
        );
        assert_eq!(cut(r#"flipX="false""#), original());
    }
}

#[test]
fn a_starling_series_shares_the_pivot_of_its_first_frame() {
    let frames = [
        ("walk0000", r#"pivotX="5" pivotY="2""#),
        ("jump0000", ""),
        ("walk0001", ""),
        ("walker", ""),
    ];
    let frames = frames.map(|(name, pivot)| {
        format!(r#"<SubTexture name="{name}" width="9" height="9" {pivot}/>"#)
    });
    let sheet = Sheet::read(
        "s",
        &format!("<TextureAtlas>{}</TextureAtlas>", frames.concat()),
    )
    .unwrap();
    let pivot = Some(Vec2::new(5.0, 2.0));
    assert_eq!(
        sheet
            .frames
            .iter()
            .map(|frame| frame.pivot)
            .collect::<Vec<_>>(),
        [pivot, None, pivot, None]
    );
}

#[test]
fn frames_are_held_against_the_real_page() {
    let warnings = |text: &str| {
        let mut sheet = Sheet::read("s", text).unwrap();
        sheet.fit_page(0, &page());
        sheet
            .warnings
            .kept()
            .iter()
            .map(|warning| warning.message().to_owned())
            .collect::<Vec<_>>()
    };
    assert!(warnings("s.png\nsize:10,16\na\nbounds:7,0,3,3").is_empty());
    assert!(warnings("s.png\na\nbounds:7,0,3,3").is_empty());
    assert_eq!(
        warnings("s.png\na\nbounds:8,0,3,3"),
        ["the frame `a` sticks out of `s.png`, which is 10 x 3"]
    );
    assert_eq!(
        warnings("s.png\nsize:20,6\na\nbounds:0,0,3,3"),
        ["`s.png` is 10 x 3, but the sheet says 20 x 6"]
    );
}

#[test]
fn the_files_of_a_multipack_become_one_sheet() {
    let file = |frame: &str, other: &str| {
        format!(
            r#"{{"frames":{{"{frame}":{{"frame":{{"x":0,"y":0,"w":1,"h":1}}}}}},"animations":{{"{frame}s":["b","a"]}},
            "meta":{{"image":"{frame}.png","related_multi_packs":["{other}.json"]}}}}"#
        )
    };
    let mut files = MemoryFiles::from([
        ("art/a.json", file("a", "b")),
        ("art/b.json", file("b", "a")),
    ]);
    assert_eq!(
        Sheet::read("art/a.json", &file("a", "b")).unwrap().related,
        ["art/b.json"]
    );
    let sheet = Sheet::read_with(
        "art/a.json",
        &file("a", "b"),
        Some(&mut files),
        Limits::default(),
    )
    .unwrap();
    assert_eq!(
        sheet
            .frames
            .iter()
            .map(|frame| &*sheet.pages[frame.page].image)
            .collect::<Vec<_>>(),
        ["art/a.png", "art/b.png"]
    );
    assert_eq!(sheet.tags[0].frames, [1, 0]);
    let missing = Sheet::read_with(
        "art/a.json",
        &file("a", "c"),
        Some(&mut files),
        Limits::default(),
    )
    .unwrap_err();
    assert_eq!(
        (missing.file(), missing.cause()),
        ("art/c.json", Cause::NotFound)
    );
}

#[test]
fn a_libgdx_atlas_has_pages_and_indexes() {
    let text = "one.png\nfilter: Linear, Nearest\npma: true\nrun\nbounds:0,0,1,1\nindex:10\n\ntwo.png\nrun\nbounds:0,0,1,1\nindex:2\n";
    let sheet = Sheet::read("s.atlas", text).unwrap();
    let frames: Vec<_> = sheet
        .frames
        .iter()
        .map(|frame| (&*frame.name, frame.page, frame.aliases.join("")))
        .collect();
    assert_eq!(
        frames,
        [("run_10", 0, String::new()), ("run_2", 1, "run".into())]
    );
    assert_eq!(
        [sheet.pages[0].filter, sheet.pages[1].filter],
        [Some(kelapa_core::Filter::Nearest), None]
    );
    let mut bitmap = Bitmap::filled(UVec2::ONE, Color::rgba(64, 0, 0, 128)).unwrap();
    sheet.pages[0].prepare(&mut bitmap);
    assert_eq!(bitmap.pixels(), [[128, 0, 0, 128]]);
}

#[test]
fn an_image_path_from_the_artists_machine_is_looked_for_beside_the_sheet() {
    let sheet = Sheet::read(
        "art/s.json",
        r#"{"frames":[],"meta":{"image":"C:\\Users\\me\\hero.png"}}"#,
    )
    .unwrap();
    assert_eq!(sheet.pages[0].image, "art/hero.png");
}

#[test]
fn a_source_size_of_nothing_is_no_source_size() {
    let text = r#"{"frames":[{"frame":{"x":0,"y":0,"w":3,"h":2},"sourceSize":{"w":0,"h":0}}]}"#;
    assert_eq!(
        Sheet::read("s", text).unwrap().frames[0].size,
        Vec2::new(3.0, 2.0)
    );
}

#[test]
fn other_files_are_not_sheets() {
    let particles = "<plist><dict><key>maxParticles</key><real>9</real></dict></plist>";
    let armature = r#"{"animation_data":[{"frames":[{"frame":1,"w":2}]}]}"#;
    for text in [
        "",
        "<map/>",
        r#"{"layers":[]}"#,
        "info face=\"a\" size=1\nchar id=1",
        particles,
        armature,
    ] {
        assert_eq!(Format::of(text), None, "{text}");
    }
    assert!(
        Sheet::read("s", particles)
            .unwrap_err()
            .message()
            .contains("particle")
    );
}

#[test]
fn errors_say_where_and_what() {
    let error = |text: &str| Sheet::read("s", text).unwrap_err();
    let gdx = error("s.png\na\n  bounds: 1, 2, x, 4");
    assert_eq!(
        gdx.to_string(),
        "s:3:11: `bounds` is `1, 2, x, 4`; expected numbers, 4 in all"
    );
    assert!(
        error(&plist("frame={{1,2},{3}}", ""))
            .message()
            .ends_with("{{1,2},{3}}; expected 4 numbers")
    );
    assert!(
        error(&plist("frame={{1,2},{3,NaN}}", ""))
            .message()
            .contains("not a finite number")
    );
    assert!(
        error(&plist(
            "frame={{1,2},{3,4}};vertices=0 0;verticesUV=0 0;triangles=0 0 1",
            ""
        ))
        .message()
        .contains("indexes")
    );
    let json = error("{\"frames\":{\"a\":\n{\"frame\":{\"x\":0,\"y\":0,\"w\":1}}}}");
    assert!(
        matches!(json.place(), Place::Line { line: 2, .. }) && json.message().contains("`h`"),
        "{json}"
    );
    let outside = Sheet::read("s", "s.png\nsize:4,4\na\nbounds:2,2,3,3").unwrap();
    assert_eq!(
        outside.warnings.kept()[0].to_string(),
        "s:3:1: the frame `a` sticks out of its 4 x 4 image"
    );
    for text in [
        "{\"frames\": {\n\n\"\\u0061\": {\"frame\": {\"x\": 0, \"y\": 0, \"w\": -1, \"h\": 1}}}}",
        "\u{feff}{\"frames\": [\n\n{\"filename\": \"a\", \"frame\": {\"x\": 0, \"y\": 0, \"w\": -1, \"h\": 1}}]}",
        &format!(
            "\n{}",
            plist("frame={{0,0},{-1,1}}", "").replace("a.png", "a")
        ),
        "\n<?xml version='1.0'?><TextureAtlas>\n<SubTexture name='a' width='-1' height='1'/></TextureAtlas>",
        "s.png\n\na\nbounds:0,0,-1,1",
    ] {
        assert_eq!(
            error(text).message(),
            "the frame `a` is -1 x 1; expected no negative side"
        );
        assert!(
            matches!(error(text).place(), Place::Line { line: 3, .. }),
            "{}",
            error(text)
        );
    }
}

#[test]
fn limits_are_enforced_and_can_be_changed() {
    let huge = "s.png\na\nbounds:0,0,16385,1";
    assert_eq!(Sheet::read("s", huge).unwrap_err().cause(), Cause::Limit);
    assert!(
        Sheet::read_with(
            "s",
            huge,
            None,
            Limits {
                side: 20_000,
                ..Limits::default()
            }
        )
        .is_ok()
    );
    let fields = |count: usize| {
        Sheet::read(
            "s",
            &format!("s.png\na\n{}", "bounds:0,0,1,1\n".repeat(count)),
        )
    };
    assert_eq!(
        (fields(1024).is_ok(), fields(1025).unwrap_err().cause()),
        (true, Cause::Limit)
    );
    let (frame, tag) = (
        r#"{"frame":{"x":0,"y":0,"w":1,"h":1}}"#,
        r#"{"name":"a","from":0,"to":1000}"#,
    );
    let tags = format!(
        r#"{{"frames":[{}],"meta":{{"frameTags":[{}]}}}}"#,
        [frame; 1001].join(","),
        [tag; 1001].join(",")
    );
    assert_eq!(Sheet::read("s", &tags).unwrap_err().cause(), Cause::Limit);
}

#[test]
fn a_file_that_is_cut_short_never_panics() {
    let texts = descriptions();
    let cuts = texts
        .iter()
        .flat_map(|(_, text)| (0..text.len()).map(|end| &text[..end]));
    let (read, refused): (Vec<_>, Vec<_>) = cuts
        .map(|text| Sheet::read("s", text))
        .partition(Result::is_ok);
    assert!(refused.len() > 10 * read.len());
}

#[test]
fn a_binary_property_list_is_read_and_a_damaged_one_is_refused() {
    // Written by Python's plistlib.
    let bytes = include_bytes!("binary.plist");
    let load = |bytes: &[u8]| Sheet::load("a.plist", &mut MemoryFiles::from([("a.plist", bytes)]));
    let [one, other] = &load(bytes).unwrap().frames[..] else {
        panic!()
    };
    assert_eq!(
        (&*one.name, one.region),
        ("a&b.png", Rect::new(1.0, 2.0, 4.0, 3.0))
    );
    assert_eq!(
        (&*other.name, other.region, other.trim.x),
        ("é", Rect::new(300.0, 0.0, 2.5, 6.0), -1.0)
    );
    assert_eq!(other.aliases, ["a name of over fifteen letters"]);
    assert!((0..bytes.len()).all(|end| load(&bytes[..end]).is_err()));

    // Arrays that each hold the next one twice, or themselves.
    for (step, message) in [
        (1, "past the limit of 38800 bytes"),
        (0, "past the limit of 60 levels"),
    ] {
        let values = (0..40u8).flat_map(|at| {
            if at < 39 {
                [0xa2, at + step, at + step]
            } else {
                [9; 3]
            }
        });
        let mut bomb: Vec<u8> = b"bplist00"
            .iter()
            .copied()
            .chain(values)
            .chain((8..128).step_by(3))
            .collect();
        bomb.extend([0x101, 40, 0, 128].map(u64::to_be_bytes).as_flattened());
        assert!(
            load(&bomb).unwrap_err().message().contains(message),
            "{:?}",
            load(&bomb)
        );
    }
}
