//! The saved state of actions, a camera, a clip's player and the cells that were seen, with any
//! damage. What is not refused goes on working.
#![no_main]

mod damage;

use damage::{Damage, damaged};
use kelapa::navigation::Seen;
use kelapa_action::{Action, Actions, Curve, Easing, Pose};
use kelapa_atlas::{Atlas, Player, Sheet};
use kelapa_core::{Rect, TextureId, Vec2};
use kelapa_source::MemoryFiles;
use kelapa_tiled::Camera;

fn actions(damage: &[Damage]) -> Option<()> {
    let poses = &mut [Pose::default(); 2][..];
    let hop = Action::move_by(0.2, [1.0, 2.0]).eased(Easing::Out(Curve::Elastic { period: 0.3 }));
    let blink = Action::sequence([Action::fade_to(0.1, 0.0), Action::call(1u8)]).forever();
    let mut actions = Actions::new();
    let id = actions.run(0usize, Action::parallel([hop.repeat(3), blink]));
    actions.enqueue(1, Action::wait(0.5));
    actions.enqueue(1, Action::rotate_to(0.5, 1.0));
    actions.update(0.3, poses);

    let mut actions = damaged(&actions, damage)?;
    actions.lap_limit = 20;
    actions.enqueue(1, Action::wait(0.1));
    for dt in [0.05, 1.0, 5.0] {
        actions.update(dt, poses);
        while actions.next_call().is_some() {}
    }
    actions.skip(&0, id, poses);
    actions.skip_all(&1, poses);
    Some(())
}

fn camera(damage: &[Damage]) -> Option<()> {
    let mut camera = Camera::new(Rect::new(0.0, 0.0, 160.0, 90.0));
    camera.bounds = Some(Rect::new(0.0, 0.0, 500.0, 500.0));
    camera.shake(4.0, 1.0);
    camera.follow(Vec2::splat(200.0), 0.1);

    let mut camera = damaged(&camera, damage)?;
    camera.follow(Vec2::splat(300.0), 0.1);
    _ = camera.blended(0.5).to_map(Vec2::ZERO);
    Some(())
}

fn clip_player(damage: &[Damage]) -> Option<()> {
    let text = "a.png\nsize: 8, 8\nrun_0\nbounds: 0, 0, 2, 2\nrun_1\nbounds: 2, 0, 2, 2";
    let sheet = Sheet::load("sheet", &mut MemoryFiles::from([("sheet", text)])).unwrap();
    let mut atlas = Atlas::new();
    atlas.add_sheet(&sheet, &[Some(TextureId::WHITE)]);
    let player = Player::new(atlas.clip("run", 0.1).unwrap().once());

    let mut player = damaged(&player, damage)?;
    for dt in [0.0, 0.15, 100.0] {
        player.advance(dt);
        _ = player.is_finished();
        _ = atlas.picture(player.frame());
    }
    Some(())
}

fn seen(damage: &[Damage]) -> Option<()> {
    let seen: Seen = serde_json::from_str("[[[0, 0], 5, 1], [[-64, 3], 0, 9]]").unwrap();
    let seen = damaged(&seen, damage)?;
    assert!(seen.cells().all(|cell| seen.contains(cell)));
    Some(())
}

libfuzzer_sys::fuzz_target!(|input: (u8, Vec<Damage>)| {
    let (kind, damage) = input;
    let checks = [actions, camera, clip_player, seen];
    let was_read = checks[usize::from(kind) % checks.len()](&damage).is_some();
    assert!(was_read || !damage.is_empty());
});
