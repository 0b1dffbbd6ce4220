//! Playing timelines.

use crate::support::{assert_boxes, named, screen};
use kelapa_core::{Blend, Color};
use kelapa_layout_json::{Animator, Content, PictureRef, Tree, Unmeasured};

const STAGE: &str = r##""children": [
    {"name": "a", "size": 10},
    {"name": "inner", "children": [{"name": "b", "size": 10}], "animations": [
        {"name": "spin", "tracks": [{"node": "b", "offset": [[0, 0], [0.25, [100, 0]]], "event": [[0.125, "tick"]]}]}]}
],
"animations": [
    {"name": "all", "frame_rate": 10, "length": 19, "clips": [{"name": "late", "start": 10, "end": 14}], "tracks": [
        {"node": "a", "position": [[0, 0], [10, [100, 0], "quad_in"], [20, [200, 0]]],
         "event": [[0, "start"], [10, "middle"], [19, "end"]]},
        {"node": "inner", "nested": [[0, {"hold": 0.125}], [5, {"play": "spin", "loop": true}], [10, {"hold": 0}]]}]},
    {"name": "fade", "tracks": [{"node": "a", "opacity": [[0, 1], [2, 0]]}]},
    {"name": "kick", "tracks": [{"node": "inner", "nested": [[0, {"play": "spin", "loop": true}]]}]}
]"##;

fn step(tree: &mut Tree, animator: &mut Animator, dt: f32) -> Vec<String> {
    let mut events = Vec::new();
    animator.update(tree, dt, |event| events.push(event.name.to_owned()));
    tree.solve(&mut Unmeasured);
    events
}

fn x_of(tree: &Tree, name: &str) -> f32 {
    (tree.world_box(tree.find(name).unwrap()).min.x * 100.0).round() / 100.0
}

#[test]
fn every_frame_rate_gives_the_same_pose_and_events() {
    for rate in [0.2, 1.0, 7.0, 30.0, 60.0, 144.0, 240.0] {
        let (mut tree, mut animator) = (screen(STAGE), Animator::new());
        animator
            .play(&tree, tree.root(), "all")
            .unwrap()
            .set_looped(true);
        let events: Vec<String> = (0..(5.0 * rate) as u32)
            .flat_map(|_| step(&mut tree, &mut animator, 1.0 / rate))
            .collect();
        let lap = "start tick tick middle";
        assert_eq!(
            events.join(" "),
            format!("{lap} end {lap} end {lap}"),
            "at {rate} Hz"
        );
        assert_eq!(
            (x_of(&tree, "a"), x_of(&tree, "b")),
            (100.0, 0.0),
            "at {rate} Hz"
        );
    }
}

#[test]
fn a_clip_plays_whole_frames_and_stops_at_its_end() {
    let (mut tree, mut animator) = (screen(STAGE), Animator::new());
    let root = tree.root();
    assert_eq!(animator.play(&tree, root, "late").unwrap().duration(), 0.4);
    assert_eq!(step(&mut tree, &mut animator, 0.29), ["middle"]);
    assert_eq!(x_of(&tree, "a"), 104.0);
    assert!(animator.is_playing() && step(&mut tree, &mut animator, 9.0).is_empty());
    assert_eq!(x_of(&tree, "a"), 116.0);
    assert!(animator.playback(root, "late").unwrap().is_finished() && !animator.is_playing());
    let error = animator.play(&tree, root, "lat").unwrap_err();
    assert_eq!(
        error.to_string(),
        "no animation is named `lat`; did you mean `late`?"
    );
}

#[test]
fn pause_seek_speed_and_stop() {
    let (mut tree, mut animator) = (screen(STAGE), Animator::new());
    let root = tree.root();
    animator.play(&tree, root, "fade").unwrap().set_speed(0.5);
    animator
        .play(&tree, root, "all")
        .unwrap()
        .set_paused(true)
        .seek(0.3);
    assert!(step(&mut tree, &mut animator, 1.0).is_empty());
    assert_eq!(
        (
            x_of(&tree, "a"),
            x_of(&tree, "b"),
            named(&tree, "a").look.opacity
        ),
        (30.0, 50.0, 0.75)
    );

    animator.stop(root, "fade");
    animator
        .playback(root, "all")
        .unwrap()
        .set_paused(false)
        .set_speed(2.0);
    step(&mut tree, &mut animator, 0.15);
    assert_eq!(
        (
            x_of(&tree, "a"),
            x_of(&tree, "b"),
            named(&tree, "a").look.opacity
        ),
        (60.0, 40.0, 0.75)
    );
    assert!((animator.playback(root, "all").unwrap().time() - 0.6).abs() < 1e-6);
}

#[test]
fn a_nested_loop_outlasts_its_parent_and_huge_steps_end() {
    let (mut tree, mut animator) = (screen(STAGE), Animator::new());
    animator.play(&tree, tree.root(), "kick").unwrap();
    step(&mut tree, &mut animator, 1.0);
    assert_eq!(step(&mut tree, &mut animator, 0.2), ["tick"]);
    assert_eq!(x_of(&tree, "b"), 80.0);
    for dt in [f32::NAN, -1.0, f32::INFINITY, 1e9, f32::MAX, f32::MAX] {
        assert!(step(&mut tree, &mut animator, dt).len() <= 10_000);
    }
    tree.remove(tree.find("inner").unwrap()).unwrap();
    assert!(step(&mut tree, &mut animator, 1.0).is_empty() && !animator.is_playing());
}

#[test]
fn every_channel_reaches_its_node() {
    let mut tree = screen(
        r##""children": [{"name": "image", "picture": "a.png"}, {"name": "label", "text": "a"}],
        "animations": [{"autoplay": true, "tracks": [
            {"node": "image", "size": [[0, 0], [2, ["10%", 20]]], "anchor": [[0, 0], [2, 1]], "scale": [[0, 1], [2, 3]],
             "picture": [[1, "b.png"], [2, null]], "blend": [[1, "add"]], "z": [[0, 4], [2, 9]]},
            {"node": "label", "color": [[0, "#000"], [2, "#646464"]], "tint": [[0, "#f00", "hold"], [2, "#000"]],
             "visible": [[0, false], [2, true]], "skew": [[0, 0], [2, 180]], "rotation": [[0, 0], [2, -180]]}]}]"##,
    );
    let mut animator = Animator::new();
    animator.autoplay(&tree);
    step(&mut tree, &mut animator, 1.0);
    assert_boxes(&tree, &[("image", [-20, -10, 40, 20])]);
    let (image, label) = (named(&tree, "image"), named(&tree, "label"));
    assert_eq!(
        (image.content.picture(), image.layout.z),
        (Some(&PictureRef::File("b.png".into())), 4)
    );
    assert!(matches!(&image.content, Content::Image(image) if image.blend == Blend::Add));
    assert_eq!(
        (label.content.text().unwrap().color, label.look.tint),
        (Color::rgb(50, 50, 50), Color::rgb(255, 0, 0))
    );
    assert_eq!(
        (
            label.layout.visible,
            label.look.skew.to_degrees(),
            label.look.rotation.to_degrees()
        ),
        (false, 90.0, -90.0)
    );
}

#[test]
fn a_playback_goes_on_in_a_tree_that_is_read_again() {
    let edition = |before: &str, end: u32| {
        let slide = format!(
            r#"{{"name": "slide", "tracks": [{{"node": "a", "position": [[0, 0], [1, [{end}, 0]]]}}]}}"#
        );
        let other = before.replace('}', r#", "tracks": []}"#);
        let card = format!(
            r#"{{"name": "card", "children": [{{"name": "a"}}], "animations": [{other}{slide}]}}"#
        );
        screen(&format!(r#""children": [{before}{card}]"#))
    };
    let (mut tree, mut animator) = (edition("", 100), Animator::new());
    animator
        .play(&tree, tree.find("card").unwrap(), "slide")
        .unwrap();
    step(&mut tree, &mut animator, 0.25);

    tree = edition(r#"{"name": "new"},"#, 200);
    step(&mut tree, &mut animator, 0.25);
    assert_eq!(x_of(&tree, "a"), 100.0);

    step(&mut tree, &mut animator, 9.0);
    tree = edition("", 300);
    step(&mut tree, &mut animator, 0.0);
    assert_eq!((x_of(&tree, "a"), animator.is_playing()), (300.0, false));
}
