//! `kelapa view`, in a real window.

use crate::corpus::corpus;
use crate::support::Folder;
use kelapa::Color;
use kelapa_desktop::Desktop;

fn view(layout: &str) -> Desktop {
    Desktop::start(
        Folder::new()
            .command(&["view", corpus(layout).to_str().unwrap()])
            .current_dir("/"),
    )
}

#[test]
#[ignore = "needs the corpus, Xvfb, xdotool and Mesa"]
fn the_shop_scrolls_and_its_buttons_press() {
    let shop = view("layouts/quick/DemoShop/DemoShop.ExportJson");
    shop.click([371.0, 90.0]);
    assert_eq!(
        shop.wait_for("Clicked"),
        r#""Panel/ranking_ScrollView/shield_Panel/buy_Button": Clicked"#
    );
    shop.xdotool("click 5 sleep 1.5 click 1");
    assert_eq!(
        shop.wait_for("Clicked"),
        r#""Panel/ranking_ScrollView/sword_Panel/buy_Button": Clicked"#
    );
}

#[test]
#[ignore = "needs the corpus, Xvfb, xdotool and Mesa"]
fn the_login_takes_typing() {
    let login = view("layouts/quick/DemoLogin/DemoLogin.ExportJson");
    login.click([250.0, 85.0]);
    login.xdotool("key shift+k e x BackSpace n Return");
    assert!(
        login
            .wait_for("Submitted")
            .ends_with("name_TextField\": Submitted \"Ken\"")
    );
}

#[test]
#[ignore = "needs Xvfb, xdotool and Mesa"]
fn a_saved_file_is_reloaded_even_after_a_broken_save() {
    let layout = |name: &str| {
        format!(
            r#"{{"kelapa_layout": 1, "design": [300, 300], "root": {{"type": "button", "name": "{name}"}}}}"#
        )
    };
    let folder = Folder::new();
    let window = Desktop::start(
        &mut folder
            .write("a.json", layout("old"))
            .command(&["view", "a.json"]),
    );
    window.click([100.0, 100.0]);
    window.wait_for("\"old\": Clicked");
    folder.write("a.json", "{");
    window.xdotool("sleep 1");
    folder.write("a.json", layout("new"));
    window.wait_for("reloaded");
    window.click([100.0, 100.0]);
    window.wait_for("\"new\": Clicked");
}

#[test]
#[ignore = "needs Xvfb, xdotool and Mesa"]
fn the_levels_of_a_project_are_paged_through() {
    let folder = crate::ldtk::game("lever");
    let window = Desktop::start(&mut folder.command(&["view", "game.ldtk", "--level", "Two"]));
    window.click([100.0, 100.0]);
    window.xdotool("key Page_Down");
    window.wait_for("level \"One\"");
}

#[test]
#[ignore = "needs Xvfb, xdotool and Mesa"]
fn particles_start_at_a_click_and_follow_their_saved_picture() {
    let still = r#"{"kelapa_particles": 1, "bursts": [{"count": 1}], "life": 100, "size": 40,
        "picture": "dot.png", "flight": {"speed": 0}}"#;
    let folder = Folder::new();
    folder.write("fx.json", still);
    folder.png("dot.png", [2, 2], Color::rgb(255, 0, 0));
    let window = Desktop::start(&mut folder.command(&["view", "fx.json"]));
    window.wait_for_color([0, 0, 0]);
    window.click([5.0, 5.0]);
    window.wait_for_color([255, 0, 0]);

    folder.png("dot.png", [2, 2], Color::rgb(0, 255, 0));
    window.wait_for("reloaded");
    window.click([5.0, 5.0]);
    window.wait_for_color([0, 255, 0]);
}
