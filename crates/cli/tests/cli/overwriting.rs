//! No command writes over what is not its own.

use crate::commands::project;
use crate::pack::{art, snapshot};
use crate::support::Folder;
use kelapa::Color;
use std::fs;

const THREE_PAGES: [&str; 4] = ["--max-size", "20", "--padding", "19"];

/// The command is refused, names the file, and changes nothing in `res`.
#[track_caller]
fn refused(folder: &Folder, arguments: &[&str], file: &str) {
    let before = snapshot(folder, "res");
    let run = folder.run(arguments);
    assert!(
        run.status == 1 && run.err.contains(&format!("error: {file}: ")),
        "{}",
        run.err
    );
    assert_eq!(snapshot(folder, "res"), before);
}

fn pack_large(sheet: &str) -> Vec<&str> {
    [&["pack", "art", "-o", sheet][..], &THREE_PAGES].concat()
}

#[test]
fn pack_replaces_only_its_own_sheet_and_pages() {
    let folder = art();
    folder
        .png("res/title.png", [3, 3], Color::WHITE)
        .write("res/zh.json", r#"{"Yes": "是"}"#);
    refused(
        &folder,
        &["pack", "art", "-o", "res/title.json"],
        "res/title.png",
    );
    refused(
        &folder,
        &["pack", "art", "-o", "res/zh.json"],
        "res/zh.json",
    );

    folder.ok(&["pack", "art", "-o", "res/level-1.json"]);
    folder.ok(&["pack", "art", "-o", "res/level.json"]);
    refused(&folder, &pack_large("res/level.json"), "res/level-1.png");
    refused(
        &folder,
        &["pack", "art", "-o", "res/level.plist"],
        "res/level.png",
    );

    // Once two sheets share a page, neither may change it under the other.
    folder.ok(&["pack", "art", "-o", "res/level.plist", "--force"]);
    refused(
        &folder,
        &["pack", "art", "-o", "res/level.json"],
        "res/level.png",
    );

    folder.write("res/ui-1.plist", "<plist><dict/></plist>");
    refused(&folder, &pack_large("res/ui.plist"), "res/ui-1.plist");
}

#[test]
fn a_smaller_pack_deletes_only_the_pages_that_it_wrote() {
    let folder = art();
    folder.ok(&pack_large("res/a.json"));
    // A copy of a sheet lists pages that are not its own.
    fs::copy(folder.path("res/a.json"), folder.path("res/b.json")).unwrap();
    folder.ok(&["pack", "art", "-o", "res/b.json"]);
    assert!(
        snapshot(&folder, "res")
            .keys()
            .eq(["a-1.png", "a-2.png", "a.json", "a.png", "b.json", "b.png"])
    );

    let run =
        folder
            .png("res/a-2.png", [99, 1], Color::WHITE)
            .run(&["pack", "art", "-o", "res/a.json"]);
    assert!(
        run.status == 0 && run.err.contains("a-2.png: the sheet no longer uses"),
        "{}",
        run.err
    );
    assert!(
        snapshot(&folder, "res")
            .keys()
            .eq(["a-2.png", "a.json", "a.png", "b.json", "b.png"])
    );
}

#[test]
fn render_and_convert_replace_only_their_own_kind() {
    let folder = project();
    folder
        .write("res/island.tmx", "<map/>")
        .write("res/zh.json", "{}");
    folder.write("res/theme.json", r#"{"kelapa_layout": 1, "styles": {}}"#);
    for [command, input, output] in [
        ["render", "map.data", "res/island.tmx"],
        ["convert", "ui.json", "res/zh.json"],
        ["convert", "ui.json", "res/theme.json"],
    ] {
        refused(&folder, &[command, input, "-o", output], output);
        folder.ok(&[command, input, "-o", output, "--force"]);
        folder.ok(&[command, input, "-o", output]);
    }
    assert_eq!(
        folder
            .run(&["render", "map.data", "-o", "coin.png", "--force"])
            .status,
        1
    );
}

#[cfg(unix)]
#[test]
fn links_stay_links_and_permissions_stay() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = art();
    fs::create_dir(folder.path("res")).unwrap();
    // They lead nowhere at first, and then to the earlier sheet.
    let links = ["s.json", "s.png"];
    links.iter().for_each(|name| {
        symlink(format!("../real/{name}"), folder.path("res").join(name)).unwrap()
    });
    folder.ok(&["pack", "art", "-o", "res/s.json"]);
    let set_mode = |mode| {
        fs::set_permissions(folder.path("real/s.png"), fs::Permissions::from_mode(mode)).unwrap()
    };
    set_mode(0o640);
    folder
        .png("art/more.png", [2, 2], Color::WHITE)
        .ok(&["pack", "art", "-o", "res/s.json"]);
    assert!(
        links
            .iter()
            .all(|name| folder.path("res").join(name).is_symlink())
    );
    assert_eq!(folder.inspect(&["real/s.json"])["frames"], 4);
    assert_eq!(
        folder
            .path("real/s.png")
            .metadata()
            .unwrap()
            .permissions()
            .mode()
            & 0o777,
        0o640
    );
    set_mode(0o440);
    refused(&folder, &["pack", "art", "-o", "res/s.json"], "res/s.png");

    // The folder that the first page needed is taken back when the sheet cannot be written.
    symlink("../new/t.png", folder.path("res/t.png")).unwrap();
    symlink("t.json", folder.path("res/t.json")).unwrap();
    refused(&folder, &["pack", "art", "-o", "res/t.json"], "res/t.json");
    assert!(!folder.path("new").exists());
}
