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
