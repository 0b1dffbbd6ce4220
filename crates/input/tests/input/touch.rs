use crate::rig::*;

/// A stick at (50, 140), and buttons at (290, 150) and (240, 150).
fn phone() -> Controls<&'static str> {
    let mut controls = after(&[]);
    controls.touch.area = Rect::new(10.0, 0.0, 310.0, 180.0);
    controls.touch.controls = vec![
        TouchControl::stick(RUN, CLIMB, Vec2::new(40.0, -40.0), 30.0),
        TouchControl::button("jump", Vec2::new(-30.0, -30.0), 20.0),
        TouchControl::button("wave", Vec2::new(-80.0, -30.0), 20.0),
    ];
    controls
}

fn finger(controls: &mut Controls<&str>, id: u64, phase: Phase, x: f32) {
    controls.end_step(STEP);
    controls.input(InputEvent::touch(id, phase, Vec2::new(x, 140.0)));
}

#[test]
fn one_thumb_steers_while_the_other_slides_from_button_to_button() {
    let controls = &mut phone();
    finger(controls, 1, Phase::Down, 32.0);
    assert!((controls.axis(RUN) + 0.5).abs() < 1e-5);
    finger(controls, 2, Phase::Down, 290.0);
    assert!(controls.was_pressed("jump"));
    finger(controls, 2, Phase::Move, 250.0);
    assert!(controls.was_released("jump") && controls.was_pressed("wave"));
    finger(controls, 2, Phase::Up, 250.0);
    assert!(controls.was_released("wave") && controls.axis(RUN) < 0.0);
    // The stick keeps its finger, even over a button.
    finger(controls, 1, Phase::Move, 290.0);
    assert!(controls.axis(RUN) == 1.0 && !controls.is_held("jump"));
    finger(controls, 1, Phase::Cancel, 290.0);
    assert_eq!(controls.axis(RUN), 0.0);
}

#[test]
fn they_are_drawn_only_for_a_player_who_touches() {
    let controls = &mut phone();
    let drawn = |controls: &Controls<&str>| {
        let mut list = DrawList::new();
        controls.touch.draw(&mut list, Affine2::IDENTITY);
        Vec::from_iter(
            list.triangles()
                .iter()
                .flat_map(|triangle| triangle.vertices)
                .map(|vertex| vertex.position),
        )
    };
    controls.input(InputEvent::mouse(Phase::Down, Vec2::new(290.0, 150.0)));
    assert!(drawn(controls).is_empty() && !controls.is_held("jump"));
    finger(controls, 0, Phase::Down, 150.0);
    let bounds = Rect::around(drawn(controls));
    assert!(
        bounds.min.abs_diff_eq(Vec2::new(20.0, 110.0), 3.0),
        "{bounds:?}"
    );
    assert!(
        bounds.max.abs_diff_eq(Vec2::new(310.0, 170.0), 3.0),
        "{bounds:?}"
    );
    controls.input(InputEvent::key(Key::Space, Down));
    assert!(drawn(controls).is_empty());
}

#[test]
fn a_tap_on_a_menu_shows_the_controls_and_presses_none() {
    let mut controls = Controls::new(Bindings::new());
    controls.touch.area = Rect::new(0.0, 0.0, 100.0, 100.0);
    controls
        .touch
        .add(TouchControl::button("jump", Vec2::splat(20.0), 20.0));
    controls.note_device(InputEvent::touch(1, Phase::Down, Vec2::splat(20.0)));
    assert!(controls.touch.is_shown && !controls.is_held("jump"));
}
