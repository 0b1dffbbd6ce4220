//! Both games of the second tutorial play.
#![allow(
    dead_code,
    reason = "the tutorial's `main`s need a display or a command line"
)]
#![allow(clippy::duplicate_mod, reason = "both steps use the same controls")]

include!(concat!(env!("OUT_DIR"), "/tutorial-platformer/src/main.rs"));

mod first_step {
    include!(concat!(
        env!("OUT_DIR"),
        "/tutorial-platformer/src/main.rs.1"
    ));

    #[test]
    fn the_box_jumps_and_lands() {
        let mut run = kelapa::app::Headless::new(Hop::new().unwrap(), UVec2::new(384, 216));
        run.hold(&[kelapa::Key::Space], 0.35).unwrap();
        let picture = run.render().unwrap();
        assert_eq!(picture.get(UVec2::new(60, 115)), Some(Color::WHITE));
        run.advance(1.0).unwrap();
        assert_eq!(run.game().hero.feet(), Vec2::new(60.0, 176.0));
    }
}

#[test]
fn the_monkey_crosses_the_water_and_comes_back_from_it() {
    // That folder has the files which the tutorial copies.
    let game = concat!(env!("CARGO_MANIFEST_DIR"), "/../../examples/platformer");
    std::env::set_current_dir(game).unwrap();
    let mut run = Headless::new(Hop::new().unwrap(), UVec2::new(768, 432));
    run.shots = std::env::var_os("PICTURES").map(Into::into);
    tour(&mut run).unwrap();
    let feet = run.game().hero.feet();
    assert!(feet.x > 27.0 * 16.0 && feet.y == 224.0, "{feet}");
    assert_eq!(run.game().assets().warnings.kept(), []);

    run.hold(&[Key::Left], 0.7).unwrap();
    run.advance(1.0).unwrap();
    assert_eq!(run.game().hero.feet(), run.game().start.feet());
}
