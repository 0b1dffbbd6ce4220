use crate::rig::*;
use kelapa_core::*;
use kelapa_gui_registry::Value;

fn sheet(width: u32) -> String {
    let frame = format!(r#"{{"frame": {{"x": 0, "y": 0, "w": {width}, "h": 1}}}}"#);
    format!(r#"{{"frames": {{"coin": {frame}}}, "meta": {{"image": "page.png"}}}}"#)
}

fn font(width: u32) -> String {
    format!(
        "info size={width}\ncommon lineHeight={width} base={width}\npage id=0 file=\"page.png\"\n\
        char id=65 x=0 y=0 width={width} height=1 xoffset=0 yoffset=0 xadvance={width}"
    )
}

#[test]
fn files_at_twice_the_size_take_the_same_room_and_show_all_their_pixels() {
    let nodes = r#"{"name": "loose", "picture": "page.png"}, {"name": "frame", "picture": "ui.json#coin"},
        {"name": "text", "text": "AA", "font": "f.fnt"}, {"name": "plain", "picture": "a.png"}, {"name": "direct", "picture": "hd/page.png"}"#;
    let (mut screens, mut world) = start();
    world.stage.gui.hd_folder = Some("hd".into());
    put(
        &mut world,
        &[("gallery.json", &layout_of(nodes)), ("page.png", "....")],
    );
    put(
        &mut world,
        &[
            ("hd/page.png", "........"),
            ("hd/ui.json", &sheet(6)),
            ("hd/f.fnt", &font(8)),
        ],
    );
    screens.open("gallery", Value::NONE, &mut world).unwrap();
    let shapes = frame(0.1, &mut screens, &mut world);
    assert_eq!(world.stage.warnings.kept(), []);
    let widths =
        ["loose", "frame", "text", "plain", "direct"].map(|name| size_of(name, &mut screens).x);
    assert_eq!(widths, [4.0, 3.0, 8.0, 3.0, 4.0]);

    let corners = || shapes.triangles()[..2].iter().flat_map(|it| it.vertices);
    assert_eq!(
        Rect::around(corners().map(|it| it.position)).size(),
        Vec2::new(4.0, 0.5)
    );
    assert_eq!(
        Rect::around(corners().map(|it| it.texel)).size(),
        Vec2::new(8.0, 1.0)
    );
}

#[test]
fn the_folder_means_nothing_until_it_is_chosen() {
    let nodes = r#"{"name": "loose", "picture": "a.png"}"#;
    let (mut screens, mut world) = show(nodes, &[("hd/a.png", "..........")]);
    frame(0.1, &mut screens, &mut world);
    assert_eq!(size_of("loose", &mut screens).x, 3.0);
    world.stage.gui.hd_folder = Some("hd/".into());
    frame(0.1, &mut screens, &mut world);
    assert_eq!(size_of("loose", &mut screens).x, 5.0);
}
