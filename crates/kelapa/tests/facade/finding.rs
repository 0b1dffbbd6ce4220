use kelapa::assets::Disk;
use kelapa::source::{Cause, Files};
use std::{env, fs};

#[test]
fn assets_are_found_beside_the_program() {
    let program = env::current_exe().unwrap();
    let beside = tempfile::tempdir_in(program.parent().unwrap()).unwrap();
    fs::write(beside.path().join("a.txt"), "found").unwrap();
    let mut disk = Disk::new(beside.path().file_name().unwrap());
    assert_eq!(disk.text("a.txt").unwrap(), "found");

    let missing = disk.text("b.txt").unwrap_err();
    assert_eq!(
        missing.message(),
        format!("no such file in {}", beside.path().display())
    );
}

#[test]
fn with_no_folder_the_error_names_both_places() {
    let error = Disk::new("no-assets").text("a.txt").unwrap_err();
    let working = env::current_dir().unwrap().join("no-assets");
    let beside = env::current_exe().unwrap().with_file_name("no-assets");
    assert_eq!(error.cause(), Cause::NotFound);
    for place in [working, beside] {
        assert!(error.message().contains(place.to_str().unwrap()), "{error}");
    }
}

#[test]
fn an_embedded_folder_has_the_bytes_of_every_file_below_it() {
    let mut embedded = kelapa::embed!("tests");
    let bytes = embedded.bytes("facade/released/heard.json").unwrap();
    assert_eq!(bytes, include_bytes!("released/heard.json"));
}
