use crate::rig::*;
use kelapa_core::*;
use kelapa_gui_registry::{Registry, Value};
use kelapa_layout::Content;
use kelapa_screens::*;

const SPARKS: &str = r#"{"kelapa_particles": 1, "rate": 10, "life": 100, "flight": {"speed": 0}, "size": 2, "picture": "a.png"}"#;

/// One row of tiles, each 3 x 1.
fn map(tiles: usize) -> String {
    let cells = vec!["1"; tiles].join(",");
    format!(
        r##"<map orientation="orthogonal" width="{tiles}" height="1" tilewidth="3" tileheight="1">
        <tileset firstgid="1" name="t" tilewidth="3" tileheight="1"><image source="b.png" width="3" height="1"/></tileset>
        <layer name="ground" width="{tiles}" height="1"><data encoding="csv">{cells}</data></layer></map>"##
    )
}

/// Every quad, in pixels and with its tint.
fn quads(shapes: &Shapes) -> Vec<Quad> {
    let mut quads = shapes.quads().to_vec();
    for command in shapes.commands() {
        if let Command::Mesh {
            mesh,
            transform,
            paint,
        } = command
        {
            quads.extend(mesh.iter().map(|quad| quad.placed(*transform, paint.color)));
        }
    }
    quads
}

fn bounds(shapes: &Shapes) -> Rect {
    Rect::around(quads(shapes).iter().flat_map(|quad| quad.corners))
}

fn heard(screens: &mut Registry<World>, world: &mut World) -> Vec<String> {
    screens.update(0.1, world).unwrap();
    let said = |change| match change {
        SoundChange::Start(_, request) => {
            format!("{} {} {}", request.path, request.volume, request.is_looped)
        }
        SoundChange::Stop(_) => "stop".into(),
    };
    std::iter::from_fn(|| world.stage.gui.sounds.next_change())
        .map(said)
        .collect()
}

#[test]
fn particles_flow_from_the_middle_of_their_node_with_its_tint() {
    let node = r##"{"type": "particles", "file": "fx.json", "x": 10, "y": 20, "size": 10, "tint": "#ff0000", "opacity": 0.2, "blend": "add"}"##;
    let (mut screens, mut world) = show(node, &[("fx.json", SPARKS)]);
    let shapes = frame(1.05, &mut screens, &mut world);
    assert_eq!(shapes.quads().len(), 10);
    assert_eq!(bounds(&shapes).center(), Vec2::new(15.0, 25.0));
    assert_eq!(shapes.quads()[0].color, Color::rgba(255, 0, 0, 51));
    assert!(
        matches!(shapes.commands(), [Command::Quads { style, .. }] if style.blend == Blend::Add)
    );
    assert!(world.stage.warnings.kept().is_empty());

    put(
        &mut world,
        &[("fx.json", &SPARKS.replace("\"rate\": 10", "\"rate\": 2"))],
    );
    world.host().loading.reload("fx.json").unwrap();
    assert_eq!(frame(1.05, &mut screens, &mut world).quads().len(), 2);
    screens.close("gallery", &mut world).unwrap();
    assert_eq!(world.stage.store.texture_count(), 0);
}

#[test]
fn two_nodes_with_one_file_do_not_move_in_step() {
    let node = r#"{"type": "particles", "file": "fx.json"}"#;
    let flying = SPARKS.replace("\"speed\": 0", "\"speed\": 50");
    let (mut screens, mut world) = show(&[node, node].join(","), &[("fx.json", &flying)]);
    let shapes = frame(0.15, &mut screens, &mut world);
    assert!(matches!(shapes.quads(), [one, other] if one.corners != other.corners));
}

#[test]
fn a_map_has_its_own_size_follows_its_file_and_is_clipped() {
    let node = r#"{"clip": true, "size": 40, "children": [{"type": "map", "name": "map", "file": "m.tmx", "x": 5, "opacity": 0.2}]}"#;
    let (mut screens, mut world) = show(node, &[("m.tmx", &map(2))]);
    let shapes = frame(0.1, &mut screens, &mut world);
    assert_eq!(bounds(&shapes), Rect::new(5.0, 0.0, 6.0, 1.0));
    assert_eq!(quads(&shapes)[0].color.a, 51);
    assert!(matches!(
        shapes.commands(),
        [Command::PushClip(_), .., Command::PopClip]
    ));

    put(&mut world, &[("m.tmx", &map(4))]);
    world.host().loading.reload("m.tmx").unwrap();
    frame(0.1, &mut screens, &mut world);
    assert_eq!(size_of("map", &mut screens), Vec2::new(12.0, 1.0));
    screens.close("gallery", &mut world).unwrap();
    assert_eq!(world.stage.store.texture_count(), 0);
}

#[test]
fn a_screen_waits_for_the_files_of_its_media_and_only_warns_of_bad_ones() {
    let nodes = r#"{"type": "map", "file": "m.tmx"}, {"type": "particles", "file": "fx.json"}, {"type": "sound", "file": "s.ogg"},
        {"type": "map", "file": "c.png"}, {"type": "particles", "file": "gone.json"}, {"type": "sound"}"#;
    for late in ["m.tmx", "b.png", "fx.json", "a.png", "s.ogg"] {
        let (mut screens, mut world) = start();
        put(
            &mut world,
            &[
                ("gallery.json", &layout_of(nodes)),
                ("m.tmx", &map(1)),
                ("fx.json", SPARKS),
                ("s.ogg", ""),
            ],
        );
        world.stage.files.late = vec![late];
        screens.open("gallery", Value::NONE, &mut world).unwrap();
        screens.update(0.1, &mut world).unwrap();
        assert_eq!(screens.open_names().count(), 0, "{late}");
        world.stage.files.late.clear();
        screens.update(0.0, &mut world).unwrap();
        assert_eq!(quads(&frame(0.15, &mut screens, &mut world)).len(), 2);
        let mut warned: Vec<_> = world
            .stage
            .warnings
            .kept()
            .iter()
            .map(|it| it.file())
            .collect();
        warned.sort_unstable();
        assert_eq!(warned, ["c.png", "gone.json"]);
    }
}

#[test]
fn a_sound_plays_while_its_node_is_shown() {
    let nodes = r#"{"type": "sound", "name": "rain", "file": "rain.ogg", "loop": true, "volume": 0.5},
        {"type": "sound", "name": "bell", "file": "bell.ogg", "autoplay": false}"#;
    let (mut screens, mut world) = show(nodes, &[("rain.ogg", ""), ("bell.ogg", "")]);
    assert_eq!(heard(&mut screens, &mut world), ["rain.ogg 0.5 true"]);
    assert!(heard(&mut screens, &mut world).is_empty());
    for (visible, change) in [(false, "stop"), (true, "rain.ogg 0.5 true")] {
        let tree = &mut ui(&mut screens, "gallery").unwrap().tree;
        tree.layout_mut(tree.require("rain").unwrap())
            .unwrap()
            .visible = visible;
        assert_eq!(heard(&mut screens, &mut world), [change]);
    }
    let gallery = ui(&mut screens, "gallery").unwrap();
    let bell = gallery.tree.require("bell").unwrap();
    gallery.widget_mut::<SoundPlayer>(bell).unwrap().play();
    assert_eq!(heard(&mut screens, &mut world), ["bell.ogg 1 false"]);
    ui(&mut screens, "gallery")
        .unwrap()
        .tree
        .remove(bell)
        .unwrap();
    assert_eq!(heard(&mut screens, &mut world), ["stop"]);
    screens.close("gallery", &mut world).unwrap();
    assert_eq!(heard(&mut screens, &mut world), ["stop"]);
}

#[test]
fn a_ui_that_is_left_falls_silent_and_starts_again() {
    let (mut screens, mut world) = show(r#"{"type": "sound", "file": "s.ogg"}"#, &[("s.ogg", "")]);
    assert_eq!(heard(&mut screens, &mut world), ["s.ogg 1 false"]);
    ui(&mut screens, "gallery")
        .unwrap()
        .leave(&mut world.host());
    assert_eq!(heard(&mut screens, &mut world), ["stop", "s.ogg 1 false"]);
}

#[test]
fn a_cocos_scene_plays_the_same_after_it_is_converted() {
    let cocos = r#"{"Content": {"Content": {"ObjectData": {"Size": {"X": 100, "Y": 50}, "Children": [
        {"ctype": "GameMapObjectData", "Position": {"X": 20, "Y": 10}, "AnchorPoint": {"ScaleX": 1}, "Size": {"X": 70, "Y": 70}, "FileData": {"Path": "m.tmx"}},
        {"ctype": "ParticleObjectData", "Position": {"X": 60, "Y": 10}, "BlendFunc": {"Src": 1, "Dst": 1}, "FileData": {"Path": "fx.json"}},
        {"ctype": "SimpleAudioObjectData", "Loop": true, "Volume": 0.5, "FileData": {"Path": "loop.ogg"}},
        {"ctype": "SimpleAudioObjectData", "FileData": {"Path": "once.ogg"}}]}}}}"#;
    let mut text = String::from(cocos);
    for _ in 0..2 {
        let files = [
            ("gallery.json", &*text),
            ("m.tmx", &map(2)),
            ("fx.json", SPARKS),
            ("loop.ogg", ""),
            ("once.ogg", ""),
        ];
        let (mut screens, mut world) = show("", &files);
        assert_eq!(heard(&mut screens, &mut world), ["loop.ogg 1 true"]);
        let shapes = frame(0.05, &mut screens, &mut world);
        let mut middles: Vec<_> = quads(&shapes)
            .iter()
            .map(|quad| Rect::around(quad.corners).center().to_array())
            .collect();
        middles.sort_by(|one, other| one[0].total_cmp(&other[0]));
        assert_eq!(middles, [[15.5, 39.5], [18.5, 39.5], [60.0, 40.0]]);
        assert!(world.stage.warnings.kept().is_empty());

        let tree = &ui(&mut screens, "gallery").unwrap().tree;
        let particles = tree.node(tree.children(tree.root())[1]).unwrap();
        assert!(matches!(&particles.content, Content::Custom(it) if it.blend == Some(Blend::Add)));
        text = kelapa_layout_json::write(tree, "gallery.json").unwrap();
        for kind in ["map", "particles", "sound"] {
            assert!(text.contains(&format!(r#""type": "{kind}""#)), "{text}");
        }
    }
}
