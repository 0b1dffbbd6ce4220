//! A player in a save, and in another run.

use crate::look_up::add;
use kelapa_atlas::{Atlas, Player};
use std::hash::{BuildHasher, RandomState};

/// The hero, on the second frame of `walk`. Saves hold this form, so it must always open.
const SAVED: &str = r#"{"speed":1.0,"clip":{"steps":[[{"index":0,"fingerprint":10684648053862155689},0.25],[{"index":1,"fingerprint":10687462803629808174},0.5]],"is_ping_pong":false,"passes":null},"time":0.375}"#;

fn walking_hero() -> Player {
    let mut atlas = Atlas::new();
    add(&mut atlas, "hero.json", &["walk1", "walk2"], "");
    let mut player = Player::new(atlas.clip("walk", 1.0).unwrap());
    player.advance(0.375);
    player
}

#[test]
fn the_saved_form_stays_as_it_is() {
    assert_eq!(serde_json::to_string(&walking_hero()).unwrap(), SAVED);
}

#[test]
fn a_saved_player_finds_its_frames_in_sheets_that_are_loaded_and_packed_otherwise() {
    let mut player: Player = serde_json::from_str(SAVED).unwrap();
    let mut atlas = Atlas::new();
    add(&mut atlas, "crab.json", &["walk1", "walk2"], "");
    assert_eq!(atlas.picture(player.frame()), None);

    let hero = add(&mut atlas, "./hero.json", &["jump", "walk1", "walk2"], "");
    assert_eq!(atlas.picture(player.frame()).unwrap().region.min.x, 16.0);
    assert_eq!(player.frame(), atlas.get("walk2").unwrap());

    // Playing the same clip does not start it again.
    player.play(&atlas.clip("walk", 1.0).unwrap());
    assert_eq!((player.frame().sheet(), player.frame().index()), (hero, 2));
    let hasher = RandomState::new();
    assert_eq!(hasher.hash_one(&player), hasher.hash_one(walking_hero()));
    player.advance(0.01);
    assert_ne!(hasher.hash_one(&player), hasher.hash_one(walking_hero()));
}

#[test]
fn a_saved_clip_needs_a_frame() {
    let empty = r#"{"steps":[],"is_ping_pong":false,"passes":null}"#;
    let error = serde_json::from_str::<kelapa_atlas::Clip>(empty).unwrap_err();
    assert!(error.to_string().contains("one or more frames"), "{error}");
}
