//! The tutorial's game plays, and the samples of our formats load.
#![allow(
    dead_code,
    reason = "the tutorial's `main`s need a display or a command line"
)]

mod formats;

include!(concat!(env!("OUT_DIR"), "/tutorial/src/main.rs"));

mod first_step {
    include!(concat!(env!("OUT_DIR"), "/tutorial/src/main.rs.1"));
}

fn copy_files(from: &str, to: &str) {
    std::fs::create_dir_all(to).unwrap();
    for file in std::fs::read_dir(from)
        .unwrap()
        .map(Result::unwrap)
        .filter(|entry| entry.path().is_file())
    {
        std::fs::copy(file.path(), std::path::Path::new(to).join(file.file_name())).unwrap();
    }
}

#[test]
fn the_tutorial_s_hero_meets_the_hut_and_the_hud_follows() {
    let project = tempfile::tempdir().unwrap();
    let art = env!("CARGO_MANIFEST_DIR").to_owned() + "/../../examples";
    std::env::set_current_dir(&project).unwrap();
    copy_files(&format!("{art}/card-quest/assets"), "assets");
    copy_files(&format!("{art}/card-quest/assets/maps"), "assets/maps");
    copy_files(concat!(env!("OUT_DIR"), "/tutorial/assets"), "assets");

    let mut run = Headless::new(Island::new().unwrap(), UVec2::new(960, 540));
    run.shots = Some("script".into());
    run.record();
    let start = run.render().unwrap();
    tour(&mut run).unwrap();
    let running = run.render().unwrap();
    assert_eq!(run.game().assets().warnings.kept(), []);
    assert_eq!(run.game().hero.place(1.0).y, 323.0);

    let hud = screens::ui(&mut run.game().screens, "hud").unwrap();
    assert_eq!(hud.text(hud.tree.require("paces").unwrap()), Some("8"));
    let end_of_bar =
        (hud.tree.world_box(hud.tree.require("stamina").unwrap()).max - 2.0).as_uvec2() * 3;
    assert_ne!(start.get(end_of_bar), running.get(end_of_bar));
    assert_eq!(running.get(end_of_bar), kelapa::Color::from_hex("#2b1d2e"));

    for rate in [24, 60, 144] {
        let mut replay = Headless::new(Island::new().unwrap(), UVec2::new(960, 540));
        replay.shots = Some("replay".into());
        replay
            .replay(run.recording().unwrap().clone(), rate)
            .unwrap();
        for name in ["start", "running"] {
            let [first, again] = ["script", "replay"]
                .map(|folder| std::fs::read(format!("{folder}/{name}.png")).unwrap());
            assert!(first == again, "{name} at {rate} frames a second");
        }
    }
}
