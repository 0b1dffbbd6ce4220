use crate::rig::*;
use kelapa::assets::{Disk, decode_image, write_file};
use kelapa::gui_registry::Value;
use kelapa::render_soft::SoftRenderer;
use kelapa::source::{Cause, Files, MemoryFiles};
use kelapa::*;

#[test]
fn a_layout_of_loose_pictures_runs_unchanged_once_they_are_packed() {
    let mut packed = files();
    let frame = r#"{"frame": {"x": 4, "y": 0, "w": 4, "h": 4}, "trimmed": true, "spriteSourceSize": {"x": 4, "y": 0, "w": 4, "h": 4}, "sourceSize": {"w": 8, "h": 4}}"#;
    packed.insert(
        "sheet.json",
        format!(r#"{{"frames": {{"coin.png": {frame}, "sign.png": {frame}}}, "meta": {{"image": "page.png"}}}}"#)
            .into_bytes(),
    );
    packed.insert("page.png", png());
    let [loose, packed] = [files(), packed].map(|files| {
        let (mut screens, mut assets) = start(files);
        assets.filter = Filter::Nearest;
        _ = assets.load_sheet("sheet.json");
        screens.open("shop", Value::NONE, &mut assets).unwrap();
        (
            render(&mut screens, &mut assets, &mut SoftRenderer::new()),
            assets.texture_count(),
        )
    });
    assert_eq!((loose.1, packed.1), (2, 1));
    assert!(loose.0 == packed.0 && loose.0.get(UVec2::new(50, 2)) == Some(RED));
}

#[test]
fn a_maps_colour_key_is_clear_and_its_missing_picture_is_a_warning() {
    let mut files = files();
    let map = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="1" tileheight="1">
        <tileset firstgid="1" tilewidth="1" tileheight="1"><image source="dot.png" trans="ff0000"/></tileset>
        <tileset firstgid="2" tilewidth="1" tileheight="1"><image source="dot.png"/></tileset>
        <tileset firstgid="3" tilewidth="1" tileheight="1"><image source="gone.png"/></tileset>
        <layer width="2" height="1"><data encoding="csv">1,2</data></layer></map>"#;
    files.insert("map.tmx", map.as_bytes());
    let mut assets = Assets::new(files);
    let (map, mut renderer) = assets.load_map("map.tmx").unwrap();
    renderer.draw(&map, &tiled::Camera::whole(&map), &mut assets.list);
    let mut screen = Bitmap::filled(UVec2::new(2, 1), Color::BLACK).unwrap();
    SoftRenderer::new()
        .render(&assets.list, &mut screen)
        .unwrap();
    assert_eq!(screen.pixels(), [Color::BLACK, RED].map(Color::to_array));
    assert_eq!(
        assets.warnings.kept()[0].to_string(),
        "gone.png: no such file"
    );
}

#[test]
fn a_small_gif_with_a_huge_frame_is_refused() {
    let screen = b"GIF87a\x01\0\x01\0\x80\0\0";
    let palette = b"\0\0\0\xff\xff\xff";
    let frame_of_65535_a_side = b",\0\0\0\0\xff\xff\xff\xff\0";
    let pixels = b"\x02\x02\x44\x01\0;";
    let gif = [&screen[..], palette, frame_of_65535_a_side, pixels].concat();
    let error = decode_image("a.gif", &gif, 8).unwrap_err();
    assert!(error.message().contains("limit"), "{error}");
}

#[test]
fn pictures_and_files_are_held_to_their_limits() {
    assert!(decode_image("a.png", &png(), 8).is_ok());
    assert_eq!(
        decode_image("a.png", &png(), 7).unwrap_err().cause(),
        Cause::Limit
    );
    assert!(
        decode_image("a.png", &png()[..40], 8)
            .unwrap_err()
            .message()
            .starts_with("cannot decode")
    );

    let folder = tempfile::tempdir().unwrap();
    write_file(&folder.path().join("a/b"), b"four").unwrap();
    let mut disk = Disk::new(folder.path());
    disk.limits.bytes = 4;
    assert_eq!(disk.bytes("a/b").unwrap(), b"four");
    disk.limits.bytes = 3;
    assert_eq!(disk.bytes("a/b").unwrap_err().cause(), Cause::Limit);
}

#[test]
fn a_write_that_fails_leaves_nothing_behind() {
    let folder = tempfile::tempdir().unwrap();
    write_file(&folder.path().join("taken/kept"), b"old").unwrap();
    assert!(write_file(&folder.path().join("taken"), b"new").is_err());
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 1);
    assert_eq!(
        std::fs::read(folder.path().join("taken/kept")).unwrap(),
        b"old"
    );
}

#[cfg(feature = "system-fonts")]
#[test]
#[ignore = "needs fontconfig and an installed Chinese font"]
fn an_installed_font_fills_in_for_chinese() {
    let (mut assets, mut layout) = (Assets::new(files()), text::TextLayout::default());
    assets.layout_text(
        "a你好，",
        &text::Format::new(assets.default_font, 20.0),
        &mut layout,
    );
    assert!(layout.missing().is_empty());
    assert!(
        layout.glyphs()[0].font == assets.default_font
            && layout.glyphs()[1].font != assets.default_font
    );
}

#[test]
fn a_frame_that_names_no_sheet_is_in_the_first_of_its_layouts_sheets_that_has_it() {
    let mut files = files();
    for (width, names) in [(1, ["a", "b"]), (2, ["b", "c"])] {
        let frames = names.map(|name| {
            format!(r#""{name}": {{"frame": {{"x": 0, "y": 0, "w": {width}, "h": 1}}}}"#)
        });
        let sheet = format!(
            r#"{{"frames": {{{}}}, "meta": {{"image": "coin.png"}}}}"#,
            frames.join(",")
        );
        files.insert(&format!("{width}.json"), sheet.into_bytes());
    }
    let (mut assets, mut tree) = (
        Assets::new(files),
        layout_json::Tree::new(Default::default(), Vec2::ZERO),
    );
    for (sheets, widths) in [
        (["1", "gone", "2"], [2, 1, 1]),
        (["gone", "2", "1"], [2, 2, 1]),
    ] {
        tree.set_sheets(sheets.map(|sheet| format!("{sheet}.json")));
        for _ in 0..2 {
            let found = ["c", "b", "a", "d"].map(|name| {
                let frame = layout_json::PictureRef::Frame {
                    name: name.into(),
                    sheet: None,
                };
                widgets::Host::picture(&mut assets, &frame, tree.sheets())
                    .map(|picture| picture.size.x as i32)
            });
            assert_eq!((&found[..3], found[3]), (&widths.map(Some)[..], None));
            assets.release_all();
        }
    }
    assert_eq!(
        assets
            .warnings
            .kept()
            .iter()
            .filter(|said| said.message().contains("the frame `d`"))
            .count(),
        2
    );
}

#[test]
fn webp_and_tga_pictures_are_decoded() {
    let original = decode_image("a.png", &png(), 8).unwrap();
    for (name, format) in [
        ("a.webp", image::ImageFormat::WebP),
        ("a.TGA", image::ImageFormat::Tga),
    ] {
        let mut bytes = std::io::Cursor::new(Vec::new());
        image::load_from_memory(&png())
            .unwrap()
            .write_to(&mut bytes, format)
            .unwrap();
        assert_eq!(decode_image(name, bytes.get_ref(), 8).unwrap(), original);
    }
}

#[test]
fn a_path_in_the_wrong_letter_case_names_the_file_that_is_there() {
    let error = MemoryFiles::from([("Art/Ärger.png", png())])
        .bytes("art/ärger.PNG")
        .unwrap_err();
    assert_eq!(
        error.to_string(),
        "art/ärger.PNG: no such file; there is `Art/Ärger.png`, and letter case has to match"
    );

    let folder = tempfile::tempdir().unwrap();
    write_file(&folder.path().join("Art/Ärger.png"), &png()).unwrap();
    // A disk that ignores letter case simply reads the file.
    if !folder.path().join("art").exists() {
        assert_eq!(Disk::new(folder.path()).bytes("art/ärger.PNG"), Err(error));
    }
    assert_eq!(
        Disk::new(folder.path())
            .bytes("art/other.png")
            .unwrap_err()
            .message(),
        format!("no such file in {}", folder.path().display())
    );
}

#[test]
fn the_grey_of_an_opaque_font_page_is_coverage() {
    let font = "info size=2\ncommon lineHeight=1 base=1 alphaChnl=0\npage id=0 file=page.png\nchar id=65 width=2 height=1 xadvance=2";
    let page = Bitmap::new(UVec2::new(2, 1), vec![0, 0, 0, 255, 255, 255, 255, 255]).unwrap();
    let page = assets::encode_png("", &page).unwrap();
    let mut assets = Assets::new(MemoryFiles::from([
        ("a.fnt", font.into()),
        ("page.png", page),
    ]));
    let (font, mut layout) = (
        assets.bitmap_font("a.fnt").unwrap(),
        text::TextLayout::default(),
    );
    assets.layout_text("A", &text::Format::new(font, 2.0), &mut layout);
    assets.draw_text(&layout, &Color::WHITE.into(), Affine2::IDENTITY);
    let mut screen = Bitmap::filled(UVec2::new(2, 1), RED).unwrap();
    SoftRenderer::new()
        .render(&assets.list, &mut screen)
        .unwrap();
    assert_eq!(screen.pixels(), [RED, Color::WHITE].map(Color::to_array));
}

#[test]
fn a_nine_patch_is_sliced_by_its_guide_lines_whether_loose_or_packed() {
    let rows = ["..#..", "#rwr.", "....."];
    let color = |mark| match mark {
        '#' => Color::BLACK,
        'r' => RED,
        'w' => Color::WHITE,
        _ => Color::TRANSPARENT,
    };
    let bytes = rows
        .concat()
        .chars()
        .flat_map(|mark| color(mark).to_array())
        .collect();
    let picture = assets::encode_png("", &Bitmap::new(UVec2::new(5, 3), bytes).unwrap()).unwrap();
    let sheet = r#"{"frames": {"box.9.png": {"frame": {"x": 0, "y": 0, "w": 5, "h": 3}}}, "meta": {"image": "page.png"}}"#;
    for (kind, file) in [
        ("image", "box.9.png"),
        ("panel", "box.9.png"),
        ("button", "page.png"),
    ] {
        let mut files = files();
        files.insert(file, picture.clone());
        files.insert("sheet.json", sheet.as_bytes());
        files.insert(
            "bare.json",
            layout(&format!(
                r#"{{"type": "{kind}", "picture": "box.9.png", "size": [10, 2]}}"#
            )),
        );
        let (mut screens, mut assets) = start(files);
        assets.filter = Filter::Nearest;
        if file == "page.png" {
            assets.load_sheet("sheet.json").unwrap();
        }
        screens.open("bare", Value::NONE, &mut assets).unwrap();
        let screen = render(&mut screens, &mut assets, &mut SoftRenderer::new());
        let expected: Vec<_> = "rrwwwwwwwwwwwwwwwwrr#"
            .chars()
            .map(|mark| color(mark).to_array())
            .collect();
        assert!(
            screen.rows().take(4).all(|row| row[..21] == expected),
            "{kind}"
        );
        assert_eq!(assets.warnings.kept(), []);
    }
}
