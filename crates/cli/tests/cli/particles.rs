//! Every command takes particles.

use crate::support::Folder;
use kelapa::{Color, UVec2};
use std::path::PathBuf;

const RISING: &str = r#"{"kelapa_particles": 1, "bursts": [{"count": 1}], "life": 2, "size": 9,
    "picture": "dot.png", "flight": {"direction": -90, "speed": 100}}"#;

#[test]
fn particles_are_inspected_checked_and_drawn_at_a_time() {
    let folder = Folder::new();
    folder.write("fx.json", RISING);
    assert_eq!(folder.inspect(&["fx.json"])["kind"], "particles");
    assert!(
        folder
            .run(&["check", "--strict", "."])
            .err
            .contains("dot.png")
    );

    let red = Color::rgb(255, 0, 0);
    folder
        .png("dot.png", [2, 2], red)
        .ok(&["check", "--strict", "."]);
    let picture = folder.render(&["fx.json", "--time", "1"]);
    let at = |y: u32| picture.get(UVec2::new(256, y)).unwrap();
    assert_eq!([at(156), at(256)], [red, Color::BLACK]);

    let long = folder.run(&["render", "fx.json", "-o", "a.png", "--time", "1e9"]);
    assert!(
        long.status == 1 && long.err.contains("past the limit"),
        "{}",
        long.err
    );
}

#[test]
#[ignore = "needs the corpus"]
fn every_real_file_draws_something() {
    let corpus = PathBuf::from(std::env::var("KELAPA_CORPUS").unwrap()).join("particles");
    let entries = walkdir::WalkDir::new(corpus).into_iter().flatten();
    let files: Vec<_> = entries
        .filter(|it| it.path().extension() == Some("plist".as_ref()))
        .collect();
    assert!(files.len() >= 16);
    for file in files {
        let path = file.path().to_str().unwrap();
        let folder = Folder::new();
        let warnings = folder.inspect(&[path])["warnings"].to_string();
        assert!(
            warnings == "[]" || warnings.contains("blend function"),
            "{warnings}"
        );
        let picture = folder.render(&[path]);
        assert!(
            picture.bytes().chunks(4).any(|pixel| pixel[..3] != [0; 3]),
            "{path}"
        );
    }
}

#[test]
fn a_layout_draws_its_particles_and_maps_and_check_follows_them() {
    let folder = Folder::new();
    let red = Color::rgb(255, 0, 0);
    let layout = r#"{"kelapa_layout": 1, "design": [200, 200], "root": {"children": [
        {"type": "particles", "file": "fx.json", "x": 100, "y": 150}, {"type": "map", "file": "m.tmx"}]}}"#;
    let map = r#"<map orientation="orthogonal" width="1" height="1" tilewidth="8" tileheight="8">
        <tileset firstgid="1" tilewidth="8" tileheight="8"><image source="dot.png"/></tileset>
        <layer width="1" height="1"><data encoding="csv">1</data></layer></map>"#;
    folder
        .write("title.json", layout)
        .write("fx.json", RISING)
        .write("m.tmx", map);
    folder
        .png("dot.png", [8, 8], red)
        .ok(&["check", "--strict", "title.json"]);
    let picture = folder.render(&["title.json", "--time", "1"]);
    let at = |x: u32, y: u32| picture.get(UVec2::new(x, y)).unwrap();
    assert_eq!([at(100, 50), at(100, 150)], [red, Color::BLACK]);
    assert_eq!([at(7, 7), at(8, 8)], [red, Color::BLACK]);

    folder.write("hd/m.tmx", map).png("hd/dot.png", [8, 8], red);
    let nodes = &folder.inspect(&["title.json", "--hd", "hd"])["nodes"];
    assert_eq!(nodes[2]["box"][2], 4.0);

    folder.write("fx.json", RISING.replace("life", "lief"));
    let run = folder.run(&["check", "title.json"]);
    assert!(run.status == 1 && run.err.contains("lief"), "{}", run.err);
}
