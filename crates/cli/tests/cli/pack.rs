use crate::support::{Folder, read_png};
use kelapa::assets::Disk;
use kelapa::screens::Ui;
use kelapa::{Affine2, Assets, Bitmap, Color, UVec2, render_soft::SoftRenderer};
use std::collections::{BTreeMap, BTreeSet};
use std::fs;

pub(crate) fn art() -> Folder {
    let folder = Folder::new();
    folder
        .png("art/coin.png", [8, 6], Color::rgb(255, 200, 0))
        .png("art/ui/buy & sell.PNG", [20, 9], Color::rgb(0, 90, 200))
        .png("art/ui/tall.png", [5, 20], Color::rgb(9, 9, 9))
        .write("art/._coin.png", "what macOS leaves in archives");
    folder
}

/// The name and content of everything in a subfolder.
pub(crate) fn snapshot(folder: &Folder, name: &str) -> BTreeMap<String, Option<Vec<u8>>> {
    let entries = fs::read_dir(folder.path(name)).unwrap().map(Result::unwrap);
    entries
        .map(|entry| {
            (
                entry.file_name().into_string().unwrap(),
                fs::read(entry.path()).ok(),
            )
        })
        .collect()
}

#[test]
fn a_folder_becomes_the_same_sheet_each_time() {
    for sheet in ["out/s.json", "out/s.plist"] {
        let folder = art();
        let run = folder
            .write("art/notes.txt", "")
            .run(&["pack", "art", "-o", sheet]);
        assert!(
            run.status == 0 && run.out.contains("3 frames") && run.out.contains("% occupancy"),
            "{}",
            run.err
        );
        assert!(
            run.err.contains("notes.txt: skipped") && run.err.lines().count() == 1,
            "{}",
            run.err
        );
        assert_eq!(folder.inspect(&[sheet])["frames"], 3);
        let first = snapshot(&folder, "out");
        folder.ok(&["pack", "art", "-o", sheet]);
        assert_eq!((first.len(), snapshot(&folder, "out")), (2, first));
    }
}

#[test]
fn a_layout_of_loose_pictures_draws_the_same_from_one_texture_once_packed() {
    let folder = art();
    let nodes = r#"{"picture": "art/coin.png"}, {"picture": "art/ui/buy & sell.PNG", "top": 8}, {"picture": "art/ui/tall.png", "right": 0}"#;
    folder.write(
        "ui.json",
        format!(r#"{{"kelapa_layout": 1, "design": [30, 20], "root": {{"children": [{nodes}]}}}}"#),
    );
    let draw = |sheet: Option<&str>| {
        let mut assets = Assets::new(Disk::new(folder.path("")));
        sheet
            .into_iter()
            .for_each(|sheet| assets.load_sheet(sheet).unwrap());
        let mut ui = Ui::new(assets.load_layout("ui.json", &Default::default()).unwrap());
        let mut screen = Bitmap::filled(UVec2::new(30, 20), Color::WHITE).unwrap();
        ui.solve(&mut assets);
        ui.paint(&mut assets, Affine2::IDENTITY, Color::WHITE);
        ui.replay(&mut assets.list);
        SoftRenderer::new()
            .render(&assets.list, &mut screen)
            .unwrap();
        assert!(assets.warnings.is_empty() && screen.get(UVec2::ZERO) != Some(Color::WHITE));
        (
            screen,
            assets
                .list
                .quads()
                .iter()
                .map(|quad| quad.texture)
                .collect::<BTreeSet<_>>()
                .len(),
        )
    };
    let (loose, textures) = draw(None);
    assert_eq!(textures, 3);
    folder.ok(&["pack", "art", "-o", "all.plist", "--prefix", "art/"]);
    folder.ok(&["pack", "art", "-o", "art/all.json"]);
    fs::remove_file(folder.path("art/coin.png")).unwrap();
    fs::remove_dir_all(folder.path("art/ui")).unwrap();
    assert_eq!(
        [draw(Some("all.plist")), draw(Some("art/all.json"))],
        [(loose.clone(), 1), (loose, 1)]
    );
}

#[test]
fn what_does_not_fit_goes_on_more_pages() {
    let folder = art();
    folder.png("art/more.png", [30, 30], Color::WHITE);
    folder.ok(&[
        "pack",
        "art",
        "-o",
        "out/s.plist",
        "--max-size",
        "40",
        "--power-of-two",
    ]);
    assert!(
        snapshot(&folder, "out")
            .keys()
            .eq(["s-1.plist", "s-1.png", "s.plist", "s.png"])
    );
    assert_eq!(read_png(&folder.path("out/s.png")).size(), UVec2::splat(32));
    assert_eq!(
        folder.inspect(&["out/s.plist"])["related"][0],
        "out/s-1.plist"
    );
    let shown = folder.render(&["out/s.plist"]);
    assert!(
        [[255; 4], [255, 200, 0, 255], [0, 90, 200, 255]]
            .iter()
            .all(|color| shown.pixels().contains(color))
    );
    assert!(
        folder
            .ok(&["pack", "art", "-o", "out/s.plist"])
            .contains("out/s-1.png: deleted")
    );
    assert!(snapshot(&folder, "out").keys().eq(["s.plist", "s.png"]));
}

#[test]
fn it_never_overwrites_a_picture_and_never_packs_its_own_pages() {
    let folder = art();
    // Another tool's sheet does not make its image ours to replace.
    folder.write(
        "art/coin.json",
        r#"{"frames": {}, "meta": {"image": "coin.png"}}"#,
    );
    let before = snapshot(&folder, "art");
    let run = folder.run(&["pack", "art", "-o", "art/ui/../coin.json"]);
    assert!(
        run.status == 1 && run.err.contains("would overwrite"),
        "{}",
        run.err
    );
    assert_eq!(snapshot(&folder, "art"), before);
    for _ in 0..2 {
        assert!(
            folder
                .ok(&["pack", "art", "-o", "art/all.plist"])
                .contains("3 frames")
        );
    }
}

#[test]
fn a_failed_run_names_the_cause_and_leaves_the_earlier_sheet_whole() {
    let folder = art();
    folder.ok(&["pack", "art", "-o", "out/s.json"]);
    fs::create_dir(folder.path("out/s-1.png")).unwrap();
    let before = snapshot(&folder, "out");
    let fails = |options: &[&str], cause: &str| {
        let run = folder.run(&[&["pack", "art", "-o", "out/s.json"], options].concat());
        assert!(run.status == 1 && run.err.contains(cause), "{}", run.err);
        assert_eq!(snapshot(&folder, "out"), before);
    };
    fails(
        &["--max-size", "19"],
        "`ui/buy & sell.PNG` needs 20 x 9 pixels",
    );
    fails(
        &["--max-size", "20", "--padding", "9"],
        "s-1.png: cannot write",
    );
    folder.write("art/broken.png", "not a picture");
    fails(&[], "broken.png: cannot decode");
    assert_eq!(folder.run(&["pack", "art", "-o", "s.png"]).status, 2);
    assert_eq!(folder.run(&["pack", "nowhere", "-o", "s.json"]).status, 1);
}

#[test]
fn guide_lines_become_the_frames_middle_and_are_not_packed() {
    let mut picture = Bitmap::filled(UVec2::new(7, 6), Color::TRANSPARENT).unwrap();
    picture.paste(
        UVec2::ONE,
        &Bitmap::filled(UVec2::new(5, 4), Color::WHITE).unwrap(),
    );
    [[2, 0], [3, 0], [0, 3]]
        .into_iter()
        .for_each(|mark| picture.set(mark.into(), Color::BLACK));
    for name in ["a.json", "b.plist"] {
        let folder = Folder::new();
        kelapa::assets::save_png(&folder.path("art/box.9.png"), &picture).unwrap();
        folder.ok(&["pack", "art", "-o", name]);
        let sheet = kelapa::atlas::Sheet::load(name, &mut Disk::new(folder.path(""))).unwrap();
        let frame = &sheet.frames[0];
        assert_eq!(
            (frame.size, frame.center),
            (
                [5.0, 4.0].into(),
                Some(kelapa::Rect::new(1.0, 2.0, 2.0, 1.0))
            )
        );
        assert!(
            !read_png(&folder.path(&sheet.pages[0].image))
                .pixels()
                .contains(&Color::BLACK.to_array())
        );
    }
}

#[test]
fn webp_and_tga_pictures_are_packed() {
    let folder = Folder::new();
    fs::create_dir(folder.path("art")).unwrap();
    for name in ["art/a.webp", "art/b.tga"] {
        image::RgbaImage::from_pixel(3, 2, image::Rgba([9, 8, name.len() as u8, 255]))
            .save(folder.path(name))
            .unwrap();
    }
    folder.ok(&["pack", "art", "-o", "s.json"]);
    let page = read_png(&folder.path("s.png"));
    let count = |blue| {
        page.pixels()
            .iter()
            .filter(|pixel| **pixel == [9, 8, blue, 255])
            .count()
    };
    assert_eq!([count(10), count(9)], [6, 6]);
}
