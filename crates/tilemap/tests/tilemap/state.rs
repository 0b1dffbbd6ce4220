//! What saves, rollback and threads need.

use kelapa_core::{Rect, Vec2};
use kelapa_tilemap::{Camera, Map, MapRenderer};
use std::hash::{BuildHasher, RandomState};

fn moved_camera() -> Camera {
    let mut camera = Camera::new(Rect::new(0.0, 0.0, 320.0, 240.0));
    camera.bounds = Some(Rect::new(0.0, 0.0, 900.0, 900.0));
    camera.lag = 0.3;
    camera.follow(Vec2::splat(500.0), 0.1);
    camera
}

#[test]
fn cameras_hash_alike_only_in_the_same_state() {
    let hasher = RandomState::new();
    let camera = moved_camera();
    let equal = Camera {
        slack: -Vec2::ZERO,
        ..camera
    };
    assert_eq!(hasher.hash_one(camera), hasher.hash_one(equal));
    let other = Camera {
        center: camera.center + 0.001,
        ..camera
    };
    assert_ne!(hasher.hash_one(camera), hasher.hash_one(other));
}

#[cfg(feature = "serde")]
#[test]
fn a_saved_camera_comes_back_the_same() {
    let saved = serde_json::to_string(&moved_camera()).unwrap();
    assert_eq!(
        serde_json::from_str::<Camera>(&saved).unwrap(),
        moved_camera()
    );
}

#[test]
fn maps_and_what_is_made_from_them_can_go_to_other_threads() {
    fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(Map, MapRenderer, Camera)>();
    #[cfg(feature = "collision")]
    is_shareable::<kelapa_tilemap::Obstacles>();
}
