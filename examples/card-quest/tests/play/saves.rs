//! The saves in `released` are of release 1, and must never change.

use crate::bot::{Bot, Device};
use kelapa::app::Game;
use kelapa::assets::{Disk, Library};
use kelapa::saves::Saves;
use kelapa::source::Files;
use kelapa::{Key, Vec2};
use serde_json::{Value, json};
use std::path::Path;

const FOLDER: &str = env!("CARGO_MANIFEST_DIR");

fn released(name: &str) -> Value {
    Saves::new(Disk::new(format!("{FOLDER}/tests/play/released")))
        .load(name)
        .unwrap()
        .unwrap()
        .data
}

/// Loads a save into a game whose script has had one text replaced by another.
fn loaded(save: &Value, [old, new]: [&str; 2]) -> Bot {
    #[derive(Debug)]
    struct Patched(Disk, [String; 2]);

    impl Files for Patched {
        fn bytes(&mut self, path: &str) -> Result<Vec<u8>, kelapa::source::Diagnostic> {
            let Self(disk, [old, new]) = self;
            if path.ends_with(".script") {
                Ok(disk.text(path)?.replace(&*old, new).into())
            } else {
                disk.bytes(path)
            }
        }
    }

    let mut bot = Bot::new(Device::Keyboard);
    let game = bot.run.game();
    game.assets().files = Library::new(Patched(
        Disk::new(Path::new(FOLDER).join("assets")),
        [old.into(), new.into()],
    ));
    game.reload().unwrap();
    game.saves().save("game", save).unwrap();
    bot.key(Key::Function(9));
    bot.wait(0.4);
    assert_eq!(bot.run.game().assets().warnings.kept(), []);
    bot
}

#[test]
fn released_saves_open() {
    for (name, status) in [
        ("line", "story/dialogue: island 519,357, health 30, gold 0"),
        ("walk", "walk/none: island 519,357, health 30, gold 20"),
        (
            "choice",
            "story/dialogue: island 519,555, health 30, gold 20",
        ),
        (
            "battle",
            "battle/battle: island 519,555, health 30, gold 20, foe 34",
        ),
    ] {
        assert_eq!(loaded(&released(name), ["", ""]).status(), status);
    }
}

#[test]
fn a_save_outlives_a_patch_of_the_script() {
    let mut bot = loaded(&released("line"), ["== elder", "== elder\nElder: Hello."]);
    bot.read();
    assert_eq!(
        bot.status(),
        "walk/none: island 519,357, health 30, gold 20"
    );

    let mut bot = loaded(
        &released("battle"),
        ["@battle pincher", "Fisher: It has left."],
    );
    assert!(!bot.status().contains("foe"), "{}", bot.status());
}

#[test]
fn a_hero_who_is_saved_where_a_hut_now_stands_is_put_beside_it() {
    let mut save = released("walk");
    let in_hut = Vec2::new(504.0, 312.0);
    save["feet"] = json!(in_hut);
    let mut bot = loaded(&save, ["", ""]);
    let game = bot.run.game();
    assert!(
        game.is_solid(in_hut) && !game.is_solid(game.feet()) && game.feet().distance(in_hut) < 16.0
    );
}
