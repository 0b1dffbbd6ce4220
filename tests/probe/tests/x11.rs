//! A real window on X11.

use kelapa_desktop::Desktop;
use std::process::Command;
use std::time::Duration;

/// X11's numbers of the keys that have these letters on a US keyboard.
const Q: u8 = 24;
const W: u8 = 25;
const A: u8 = 38;
const D: u8 = 40;
const C: u8 = 54;
const V: u8 = 55;
const CONTROL: u8 = 37;
const RIGHT_ALT: u8 = 108;

fn probe() -> Command {
    Command::new(env!("CARGO_BIN_EXE_kelapa-probe"))
}

fn start() -> Desktop {
    let desktop = Desktop::start(&mut probe());
    desktop.wait_for("walks");
    desktop
}

/// The keyboard of `xdotool` takes a layout only once it has been used.
fn set_layout(desktop: &Desktop, layout: &str) {
    desktop.xdotool("key Shift_L");
    desktop.run("setxkbmap", &[layout]);
}

fn chord(desktop: &Desktop, held: u8, key: u8) {
    desktop.xdotool(&format!("keydown {held} key {key} keyup {held}"));
}

#[test]
#[ignore = "needs Xvfb, xdotool, setxkbmap and xclip"]
fn keys_steer_by_place_and_shortcuts_go_by_letter() {
    for (layout, on_w, select_all, typed) in [
        ("us", 'w', A, "wd"),
        ("ru", 'w', A, "цв"),
        ("fr", 'z', Q, "zd"),
    ] {
        let desktop = start();
        set_layout(&desktop, layout);
        desktop.xdotool(&format!("keydown {W}"));
        desktop.wait_for(&format!("key Char('{on_w}') at Char('w') Down"));
        desktop.wait_for("walks [0, -1]");
        desktop.xdotool(&format!("keyup {W} key F2 key {W} key {D}"));
        desktop.wait_for(&format!("holds [{typed}]"));
        for key in [select_all, C, V, V] {
            chord(&desktop, CONTROL, key);
        }
        desktop.wait_for(&format!("holds [{typed}{typed}]"));
        assert_eq!(
            desktop.run("xclip", &["-o", "-selection", "clipboard"]),
            typed
        );
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and setxkbmap"]
fn alt_gr_types() {
    let desktop = start();
    set_layout(&desktop, "pl");
    desktop.xdotool("key F2 key P key a key j");
    chord(&desktop, RIGHT_ALT, A);
    desktop.xdotool("key k");
    desktop.wait_for("holds [Pająk]");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn the_sides_the_keypad_and_all_mouse_buttons_arrive() {
    let desktop = start();
    desktop.point([20.0, 30.0]);
    for (action, line) in [
        ("key 62", "key Shift at RightShift Down"),
        ("key 79", "key Char('7') at Keypad('7') Down"),
        ("key 104", "key Enter at KeypadEnter Up"),
        ("click 8", "Mouse Back Down [20, 30]"),
        ("click 9", "Mouse Forward Up"),
        ("click 5", "notches: Vec2(0.0, 1.0)"),
        (
            "mousedown 1 mousemove 900 700 mouseup 1",
            "Mouse Primary Up [900, 700]",
        ),
    ] {
        desktop.xdotool(action);
        desktop.wait_for(line);
    }
}

#[test]
#[ignore = "needs Xvfb, xdotool and xclip"]
fn a_paste_loses_no_key_and_does_not_freeze() {
    let desktop = start();
    let folder = tempfile::tempdir().unwrap();
    let copy = |text: &str| {
        let file = folder.path().join("copied");
        std::fs::write(&file, text).unwrap();
        let owner = desktop.spawn(
            "xclip",
            &["-quiet", "-selection", "clipboard", &file.to_string_lossy()],
        );
        while desktop
            .try_run("xclip", &["-o", "-selection", "clipboard"])
            .as_deref()
            != Some(text)
        {}
        owner
    };
    let owner = copy("żółw");
    desktop.xdotool("key --delay 0 F2 ctrl+v a b c");
    desktop.wait_for("holds [żółwabc]");

    desktop.run("kill", &["-STOP", &owner.id().to_string()]);
    desktop.xdotool("key --delay 0 ctrl+v d");
    desktop.wait_for("holds [żółwabcd]");

    // A text this long comes in pieces. The field drops the control characters.
    let _owner = copy(&format!("e{}f", "\u{1}".repeat(2_000_000)));
    desktop.xdotool("key ctrl+v");
    desktop.wait_for("holds [żółwabcdef]");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_press_counts_after_the_focus_has_been_away() {
    let desktop = start();
    desktop.point([900.0, 700.0]);
    desktop.xdotool("keydown space");
    desktop.wait_for("jumps true");
    let root = desktop.xdotool("search --maxdepth 0 --name ^$");
    desktop.xdotool(&format!("windowfocus {}", root.trim()));
    desktop.wait_for("presence Unfocused");
    desktop.wait_for("jumps false");
    desktop.xdotool("keyup space windowfocus --sync WINDOW key space");
    desktop.wait_for("presence Focused");
    assert_eq!(desktop.wait_for("key Space"), "key Space at Space Down");
}

#[test]
#[ignore = "needs Xvfb, xdotool, xprop and openbox"]
fn the_window_follows_the_game_and_the_game_the_window() {
    let desktop = Desktop::managed(probe().env("FULLSCREEN", "1"));
    desktop.wait_for("fullscreen true size [1280, 800]");
    desktop.xdotool("key F4");
    desktop.wait_for("fullscreen false size [480, 270]");
    desktop.xdotool("key F8 key F4");
    desktop.wait_for("fullscreen true size [1280, 800]");
    assert_eq!(desktop.xdotool("getwindowname WINDOW"), "Pająk\n");
    let icon = desktop.run(
        "xprop",
        &["-id", "WINDOW", "-notype", "32x", "_NET_WM_ICON"],
    );
    let first_size: Vec<&str> = icon.split(", ").skip(2).take(16 * 16).collect();
    assert_eq!(
        first_size,
        [
            ["0x0"; 64],
            ["0xffff0000"; 64],
            ["0xffff0000"; 64],
            ["0x0"; 64]
        ]
        .concat()
    );

    // The key that the window manager has for it.
    desktop.xdotool("key F11");
    desktop.wait_for("fullscreen false size [480, 270]");
    desktop.xdotool("windowminimize WINDOW");
    desktop.wait_for("presence Hidden");
    desktop.xdotool("windowactivate --sync WINDOW");
    desktop.wait_for("presence Focused");

    desktop.xdotool("key F12");
    desktop.wait_for("closing Continue");
    desktop.xdotool("key F12");
    desktop.wait_for("closing Quit");
    assert!(desktop.wait_for_exit().success());
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_game_with_no_reload_starts_afresh_when_a_file_is_saved() {
    let folder = tempfile::tempdir().unwrap();
    let save = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    save("screens.csv", "name,file\nform,form.json");
    save("note.txt", "first");
    let desktop = Desktop::start(probe().arg("--assets").arg(folder.path()));
    desktop.wait_for("note [first]");
    desktop.wait_for("walks");
    // A file that is half edited leaves the old game running.
    save("screens.csv", "name,file\n\"");
    desktop.wait_for("note [first]");
    save("screens.csv", "name,file\nform,form.json");
    save("note.txt", "the second");
    desktop.wait_for("note [the second]");
    desktop.xdotool("keydown d");
    desktop.wait_for("walks [1, 0]");
}

#[test]
#[ignore = "needs Xvfb and xdotool"]
fn a_saved_shader_shows_with_no_restart_and_a_fault_names_its_line() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| std::fs::write(folder.path().join(name), text).unwrap();
    write("screens.csv", "name,file,modal\nform,form.json,yes");
    let field = r#"{"name": "field", "type": "text_field", "size": [480, 40]}"#;
    write(
        "form.json",
        &format!(r#"{{"kelapa_layout": 2, "root": {{"children": [{field}]}}}}"#),
    );
    let save = |color: &str| {
        let shader = format!("vec4 material(vec4 pixel, vec4 numbers) {{\n    return {color};\n}}");
        write("screen.frag", &shader);
    };
    save("vec4(1.0, 0.0, 0.0, 1.0)");
    let log = tempfile::NamedTempFile::new().unwrap();
    let mut command = probe();
    command.arg("--assets").arg(folder.path());
    let desktop = Desktop::start(command.stderr(log.reopen().unwrap()));
    desktop.wait_for_color([255, 0, 0]);
    desktop.xdotool("key F2");
    desktop.wait_for("field Focused(true)");

    save("nonsense");
    let has_complained = |_| {
        std::thread::sleep(Duration::from_millis(100));
        let errors = std::fs::read_to_string(&log).unwrap();
        errors.contains("screen.frag:2:")
    };
    assert!((0..600).any(has_complained));
    desktop.wait_for_color([255, 0, 0]);

    save("vec4(0, 0, 1, 1)");
    desktop.wait_for_color([0, 0, 255]);
    // A game that had started afresh would have lost its form.
    desktop.xdotool("key a");
    desktop.wait_for("holds [a]");
}
