use crate::support::Folder;
use kelapa::{Color, UVec2};
use serde_json::json;

const RED: Color = Color::rgb(255, 0, 0);

pub(crate) const LAYOUT: &str = r#"{"kelapa_layout": 1, "design": [100, 50], "root": {"children": [
    {"name": "coin", "picture": "coin.png", "right": 10, "top": 5},
    {"name": "gone", "picture": "gone.png", "fallback_size": [3, 4], "visible": false}],
    "animations": [{"name": "out", "tracks": [{"node": "coin", "opacity": [[0, 1], [1, 0]]}]}]}}"#;

pub(crate) const MAP: &str = r#"<map orientation="orthogonal" width="2" height="1" tilewidth="8" tileheight="6">
    <tileset firstgid="1" tilewidth="8" tileheight="6"><image source="coin.png"/></tileset>
    <layer name="ground" width="2" height="1"><data encoding="csv">0,1</data></layer></map>"#;

pub(crate) const SHEET: &str = r#"{"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 4, "h": 6}}}, "meta": {"image": "coin.png"}}"#;
pub(crate) const FONT: &str =
    "common lineHeight=6\npage id=0 file=\"coin.png\"\nchar id=65 width=3 height=6 xadvance=3\n";

pub(crate) fn project() -> Folder {
    let folder = Folder::new();
    folder
        .png("coin.png", [8, 6], RED)
        .write("ui.json", LAYOUT)
        .write("map.data", MAP)
        .write("sheet.json", SHEET)
        .write("a.fnt", FONT);
    folder
}

#[test]
fn inspect_tells_files_apart_by_their_content() {
    let folder = project();
    let layout = folder.inspect(&["ui.json"]);
    assert_eq!(
        layout["nodes"][1],
        json!({"id": "0/0", "name": "coin", "type": "image", "visible": true, "box": [82.0, 5.0, 8.0, 6.0]})
    );
    assert_eq!(
        (&layout["nodes"][2]["box"], &layout["warnings"]),
        (
            &json!([0.0, 0.0, 3.0, 4.0]),
            &json!(["gone.png: no such file"])
        )
    );
    assert_eq!(
        folder.inspect(&["ui.json", "--size", "200x50"])["nodes"][1]["box"][0],
        182.0
    );
    for (file, kind, key) in [
        ("map.data", "map", "nonempty_cells"),
        ("sheet.json", "sheet", "frames"),
        ("a.fnt", "font", "frames"),
    ] {
        let report = folder.inspect(&[file]);
        assert_eq!((&report["kind"], &report[key]), (&json!(kind), &json!(1)));
    }
    assert!(
        folder
            .ok(&["inspect", "ui.json"])
            .contains("  image \"coin\"  8 x 6 at 82, 5\n")
    );
}

#[test]
fn a_file_saved_as_utf_16_reads_the_same() {
    let folder = project();
    let utf_16: Vec<u8> = format!("\u{feff}{}", LAYOUT.replace('\n', "\r\n"))
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_eq!(
        folder.write("wide.json", utf_16).inspect(&["wide.json"]),
        folder.inspect(&["ui.json"])
    );
}

#[test]
fn a_font_whose_name_is_in_another_code_page_reads_the_same() {
    let folder = project();
    folder.write(
        "gbk.fnt",
        [b"info face=\"\xcb\xce\xcc\xe5\"\n", FONT.as_bytes()].concat(),
    );
    assert!(folder.render(&["gbk.fnt"]) == folder.render(&["a.fnt"]));
}

#[test]
fn render_follows_size_policy_and_time() {
    let folder = project();
    let pixel = |arguments: &[&str], x, y| folder.render(arguments).get(UVec2::new(x, y));
    assert_eq!(pixel(&["ui.json"], 85, 7), Some(RED));
    assert_eq!(pixel(&["ui.json", "--size", "300x100"], 285, 7), Some(RED));
    assert_eq!(
        pixel(
            &["ui.json", "--size", "300x100", "--policy", "show-all"],
            220,
            14
        ),
        Some(RED)
    );
    assert_eq!(
        pixel(&["ui.json", "--time", "0.5"], 85, 7),
        Some(Color::rgb(128, 0, 0))
    );
    assert_eq!(
        [7, 8, 16].map(|x| pixel(&["map.data"], x, 0)),
        [Some(Color::TRANSPARENT), Some(RED), None]
    );
    assert_eq!(
        ["sheet.json", "a.fnt"].map(|file| folder
            .render(&[file])
            .pixels()
            .iter()
            .filter(|pixel| pixel[0] == 255)
            .count()),
        [24, 18]
    );
}

#[test]
fn a_converted_layout_has_the_same_boxes() {
    let folder = project();
    folder.ok(&["convert", "ui.json", "-o", "deep/er/copy.json"]);
    assert_eq!(
        folder.inspect(&["deep/er/copy.json"]),
        folder.inspect(&["ui.json"])
    );
}

#[test]
fn no_command_overwrites_its_input() {
    let folder = project();
    for arguments in [
        ["render", "map.data", "-o", "./coin.png"],
        ["convert", "ui.json", "-o", "ui.json"],
    ] {
        let run = folder.run(&arguments);
        assert!(
            run.status == 1 && run.err.contains("would overwrite"),
            "{}",
            run.err
        );
    }
}

#[test]
fn bad_input_is_status_1_with_its_cause_and_bad_usage_is_2() {
    let folder = project();
    folder
        .write("empty", "")
        .write("gbk.json", b"{\"a\":\n\"\xc4\xe3\"}")
        .write("cut.json", "{\"a\": [1,\n  2 3]}");
    for (file, cause) in [
        ("none", "none: no such file"),
        (".", "found a folder"),
        ("empty", "the file is empty"),
        ("coin.png", "binary file"),
        ("gbk.json", "gbk.json:2:2: the file is not valid UTF-8"),
        (
            "cut.json",
            "cut.json:2:5: expected `,` or `]`\n     2 |   2 3]}\n       |     ^",
        ),
    ] {
        let run = folder.run(&["inspect", file]);
        assert!(
            run.status == 1 && run.out.is_empty() && run.err.contains(cause),
            "{}",
            run.err
        );
    }
    assert_eq!(
        folder.run(&["inspect", "ui.json", "--size", "0x5"]).status,
        2
    );
    assert_eq!(folder.run(&["render", "ui.json"]).status, 2);
    assert_eq!(folder.run(&["render", "ui.json", "-o", "a.jpg"]).status, 2);
    assert_eq!(folder.run(&["convert", "ui.json", "-o", "a.csd"]).status, 2);
}

#[cfg(target_os = "linux")]
#[test]
fn view_with_no_display_says_so() {
    let run = project().run(&["view", "ui.json"]);
    assert!(
        run.status == 1 && run.err.contains("no display") && !run.err.contains("panicked"),
        "{}",
        run.err
    );
}

#[test]
fn check_walks_folders_and_fails_on_errors() {
    let folder = project();
    folder
        .write("package.json", "{}")
        .write("screens.csv", "name,file\nhud,ui.json");
    assert_eq!(
        folder.ok(&["check", "."]),
        "files: 4, errors: 0, warnings: 1\n"
    );
    assert_eq!(folder.run(&["check", ".", "--strict"]).status, 1);
    let run = folder
        .write("sub/screens.csv", "name,file\nhud,ui.json")
        .write("sub/bad.json", LAYOUT.replace("right", "rihgt"))
        .run(&["check", "sub"]);
    assert!(
        run.status == 1
            && run.err.contains("did you mean `right`")
            && run.err.contains("sub/ui.json"),
        "{}",
        run.err
    );
}

#[test]
fn check_finds_a_missing_frame_in_a_timeline() {
    let layout = r##"{"kelapa_layout": 1, "sheets": ["sheet.json"], "root": {"picture": "#a",
        "animations": [{"tracks": [{"picture": [[0, "#a"], [1, "#gone"]]}]}]}}"##;
    assert!(
        project()
            .write("b.json", layout)
            .run(&["check", "b.json"])
            .err
            .contains("no sheet has the frame `gone`")
    );
}

#[cfg(unix)]
#[test]
fn links_are_followed_and_hidden_files_are_not_checked() {
    let folder = project();
    folder
        .write("game/.git/bad.json", "{")
        .write("shared/t.csv", "name,layer\na,1")
        .write("real.png", "");
    for (target, link) in [
        ("../shared", "game/shared"),
        (".", "game/again"),
        ("no", "game/no"),
        ("real.png", "link.png"),
    ] {
        std::os::unix::fs::symlink(target, folder.path(link)).unwrap();
    }
    assert_eq!(
        folder.ok(&["check", "game"]),
        "files: 1, errors: 0, warnings: 0\n"
    );
    folder.ok(&["render", "map.data", "-o", "link.png"]);
    assert!(
        folder.path("link.png").is_symlink()
            && folder.path("real.png").metadata().unwrap().len() > 0
    );
}

#[test]
fn help_has_examples_and_shells_have_completions() {
    let folder = Folder::new();
    for command in [
        "view",
        "render",
        "inspect",
        "check",
        "pack",
        "convert",
        "completions",
    ] {
        assert!(
            folder
                .ok(&[command, "--help"])
                .contains(&format!(":\n  kelapa {command} ")),
            "{command}"
        );
    }
    for shell in ["bash", "zsh", "fish", "powershell"] {
        assert!(
            folder.ok(&["completions", shell]).contains("power-of-two"),
            "{shell}"
        );
    }
}

#[test]
fn an_error_shows_its_line_in_every_format() {
    let json_map = "{\"tilewidth\": 8, \"tileheight\": 8, \"layers\": [], \"height\": 1,\n\"width\": \"wide\"}";
    for (text, excerpt) in [
        (json_map, "2 | \"width\": \"wide\"}\n       |  ^"),
        (
            "\n\n<?xml version=\"1.0\"?>\n<map a=1/>",
            "4 | <map a=1/>\n       |        ^",
        ),
        (
            "name,file\nshop\0,shop.json",
            "2 | shop ,shop.json\n       |     ^",
        ),
        ("<map>\n<layer>\n", "2 | <layer>\n       |        ^"),
        ("name,modal\ra,maybe", "2 | a,maybe\n       | ^"),
        ("== a\n村长: {金", "2 | 村长: {金\n       |       ^"),
    ] {
        let run = Folder::new().write("a", text).run(&["inspect", "a"]);
        assert!(run.status == 1 && run.err.contains(excerpt), "{}", run.err);
    }
}

#[test]
fn check_gives_the_line_of_what_is_wrong_between_files() {
    let deep = r#"{"children": ["#.repeat(59)
        + "\n{\"name\": \"leaf\", \"children\": [\n{\"z\": 1}"
        + &"]}".repeat(60);
    for text in [
        "{\"kelapa_layout\": 1,\n\n\"root\": {\"include\": \"a\"}}",
        "{\"kelapa_layout\": 1,\n\n\"root\": {\"include\": \"\\u5e97\"}}",
        "{\n\n\"kelapa_layout\": 1}",
        &format!("{{\"kelapa_layout\": 1, \"root\": {deep}}}"),
        "name,file\n\nhud,gone.json",
        "{\"screens\": [\n\n{\"name\": \"hud\", \"file\": \"gone.json\"}]}",
        "\n<?xml version='1.0'?>\n<GameFile/>",
        "info size=9\n\ncommon lineHeight=0",
    ] {
        let run = Folder::new().write("a", text).run(&["check", "a"]);
        assert!(
            run.err.starts_with("error: a:3:") && run.err.contains("\n     3 | "),
            "{}",
            run.err
        );
    }
}

#[test]
fn inspect_lists_tables_and_scripts() {
    let folder = Folder::new();
    folder
        .write("t", "name;file;dim\nhud;ui/hud.json;0,5")
        .write("s", "```\n== elder\nElder: Hi\n* Bye\n```\n");
    let screen = &folder.inspect(&["t"])["screens"][0];
    assert_eq!(
        (&screen["file"], &screen["dim"]),
        (&json!("ui/hud.json"), &json!(0.5))
    );
    assert_eq!(
        folder.inspect(&["s"]),
        json!({"kind": "script", "labels": ["elder"], "texts": ["Bye", "Elder", "Hi"], "warnings": []})
    );
}

#[test]
fn names_stay_text_in_reports_messages_and_converted_layouts() {
    let name = "\"},\\ <b>&amp;]]> /* // \n\t\u{1b}[2J\u{0}\u{2028} 店🥥";
    let node = json!({"name": name, "text": name, "class": name, "data": {name: name}});
    let layout = |node| json!({"kelapa_layout": 1, "root": {"children": [node]}}).to_string();
    let folder = Folder::new();
    folder
        .write("a.json", layout(node))
        .write("bad.json", layout(json!({name: 1})))
        .ok(&["convert", "a.json", "-o", "b.json"]);
    let read_back = &folder.inspect(&["b.json"])["nodes"][1];
    assert_eq!(
        (&read_back["name"], &read_back["text"]),
        (&json!(name), &json!(name))
    );
    for (shown, lines) in [
        (folder.ok(&["inspect", "a.json"]), 3),
        (folder.run(&["inspect", "bad.json"]).err, 3),
    ] {
        assert!(
            !shown.contains('\u{1b}') && shown.contains("店🥥") && shown.lines().count() == lines,
            "{shown}"
        );
    }
}

#[test]
fn a_picture_may_be_as_wide_as_the_limit_and_no_wider() {
    let folder = project();
    assert_eq!(
        folder
            .png("coin.png", [16_384, 1], RED)
            .inspect(&["ui.json"])["nodes"][1]["box"][2],
        16_384.0
    );
    let report = folder
        .png("coin.png", [16_385, 1], RED)
        .inspect(&["ui.json"]);
    assert!(
        report["warnings"][0]
            .as_str()
            .unwrap()
            .contains("past the limit of 16384 pixels"),
        "{report}"
    );
}

#[test]
fn a_tall_map_has_no_seam_between_its_bands_and_shows_its_text() {
    let folder = project();
    let tall = MAP
        .replace("height=\"1\"", "height=\"300\"")
        .replace("0,1", &"1,1,".repeat(300));
    folder.write("tall.tmx", &tall);
    for size in ["16x1800", "7x1001"] {
        let picture = folder.render(&["tall.tmx", "--size", size, "--policy", "exact-fit"]);
        assert!(
            picture
                .pixels()
                .iter()
                .all(|pixel| *pixel == RED.to_array()),
            "{size}"
        );
    }
    let text = r#"<objectgroup><object y="900" width="16" height="40"><text pixelsize="32">HH</text></object></objectgroup></map>"#;
    let picture = folder
        .write("tall.tmx", tall.replace("</map>", text))
        .render(&["tall.tmx"]);
    let inked: Vec<_> = (0..)
        .zip(picture.rows())
        .filter(|(_, row)| row.iter().any(|pixel| pixel[0] < 128))
        .map(|(y, _)| y)
        .collect();
    assert!(
        inked.len() > 15 && inked.iter().all(|y| (900..940).contains(y)),
        "{inked:?}"
    );
}

#[cfg(unix)]
#[test]
fn an_input_behind_a_link_is_not_overwritten_and_a_pipe_stays_a_pipe() {
    let folder = project();
    std::os::unix::fs::symlink("ui.json", folder.path("link.json")).unwrap();
    assert!(
        folder
            .run(&["convert", "link.json", "-o", "ui.json"])
            .err
            .contains("would overwrite")
    );

    let pipe = folder.path("pipe");
    assert!(
        std::process::Command::new("mkfifo")
            .arg(&pipe)
            .status()
            .unwrap()
            .success()
    );
    let reader = std::thread::spawn(move || std::fs::read(pipe).unwrap());
    folder.ok(&["render", "map.data", "-o", "pipe"]);
    assert!(!folder.path("pipe").is_file() && reader.join().unwrap().starts_with(b"\x89PNG"));
}
