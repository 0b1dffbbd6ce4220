//! Runners, and the tracks of lifts.

use kelapa_tilemap_collision::*;

const DT: f32 = 1.0 / 60.0;

/// Ground at a height of 0, which ends at x = 0.
fn cliff() -> impl TileSource {
    let is_solid = |cell: IVec2| cell.y >= 0 && cell.x < 0;
    SolidFn::new(TileSize::new(16, 16).unwrap(), is_solid)
}

fn standing() -> Runner {
    let mut runner = Runner::new(Body::standing(Vec2::new(-30.0, 0.0), Vec2::new(10.0, 14.0)));
    runner.step(&cliff(), &[], 0.0, false, DT);
    assert_eq!(runner.feet(), Vec2::new(-30.0, 0.0));
    runner
}

#[test]
fn a_runner_can_jump_for_its_coyote_time_after_a_ledge() {
    for (coyote_time, steps) in [(0.0, 0), (0.09, 5), (0.21, 12)] {
        let mut runner = standing();
        runner.settings.coyote_time = coyote_time;
        let mut late_chances = 0;
        for _ in 0..60 {
            let state = runner.step(&cliff(), &[], 1.0, false, DT);
            late_chances += i32::from(!state.is_grounded() && runner.can_jump());
        }
        assert_eq!(late_chances, steps);
    }
}

#[test]
fn a_held_jump_clears_three_tiles_and_a_tap_hops() {
    for (holds_jump, heights) in [(true, 48.0..64.0), (false, 16.0..24.0)] {
        let mut runner = standing();
        runner.jump();
        let mut height = 0.0f32;
        while !runner
            .step(&cliff(), &[], 0.0, holds_jump, DT)
            .is_grounded()
        {
            assert!(!runner.can_jump());
            height = height.max(-runner.feet().y);
        }
        assert!(heights.contains(&height), "{height}");
    }
}

#[test]
fn a_runner_reaches_its_speed_and_a_bad_number_does_not_spoil_it() {
    let mut runner = standing();
    runner.step(&cliff(), &[], f32::NAN, false, DT);
    runner.step(&cliff(), &[], 1.0, false, f32::NAN);
    for _ in 0..10 {
        let before = runner.feet();
        runner.step(&cliff(), &[], -3.0, false, DT);
        assert_eq!(runner.blended_feet(0.0), before);
    }
    assert_eq!(runner.velocity, Vec2::new(-110.0, 0.0));
    assert!(runner.faces_left);
}

#[test]
fn a_track_rests_turns_its_corners_and_comes_back() {
    let points = [[0.0, 0.0], [20.0, 0.0], [20.0, 0.0], [20.0, 20.0]];
    let mut track = Track {
        points: points.map(Vec2::from).into(),
        speed: 10.0,
        rest: 1.0,
    };
    let expected = [
        (0.5, [0.0, 0.0]),
        (2.0, [10.0, 0.0]),
        (4.0, [20.0, 10.0]),
        (5.5, [20.0, 20.0]),
        (7.0, [20.0, 10.0]),
        (12.0, [10.0, 0.0]),
        (f64::NAN, [0.0, 0.0]),
    ];
    for (seconds, place) in expected {
        assert_eq!(track.at(seconds), Vec2::from(place), "at {seconds}");
    }
    track.speed = 0.0;
    assert_eq!(track.at(3.0), Vec2::ZERO);
    track.points.clear();
    assert_eq!(track.at(3.0), Vec2::ZERO);
}
