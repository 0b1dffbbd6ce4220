//! Text objects, through a host.

use crate::empty_map;
use kelapa_core::{Affine2, Color, Command, Rect, Shapes, Vec2};
use kelapa_tilemap::{
    Camera, Layer, LayerId, Map, MapRenderer, Object, ObjectLayer, PlacedText, Shape, Text,
    TextHost,
};

#[derive(Default)]
struct Recorder {
    shapes: Shapes,
    seen: Vec<(String, Affine2, Color)>,
}

impl TextHost for Recorder {
    fn shapes(&mut self) -> &mut Shapes {
        &mut self.shapes
    }

    fn draw_text(&mut self, placed: &PlacedText<'_>) {
        let frame = Rect::from_size(placed.size).transformed(placed.transform);
        assert_eq!(
            self.shapes.commands().last(),
            Some(&Command::PushClip(frame))
        );
        self.seen
            .push((placed.text.text.clone(), placed.transform, placed.color));
    }
}

fn sign(words: &str, y: f32) -> Object {
    let text = Text {
        text: words.into(),
        color: Color::WHITE,
        ..Text::default()
    };
    Object {
        position: Vec2::new(0.0, y),
        size: Vec2::splat(20.0),
        shape: Shape::Text(text.into()),
        ..Object::default()
    }
}

fn map_of_signs() -> Map {
    let hidden = Object {
        visible: false,
        ..sign("hidden", 0.0)
    };
    let faint = Object {
        opacity: 0.5,
        ..sign("high", 10.0)
    };
    let objects = vec![sign("low", 90.0), hidden, sign("far", 900.0), faint];
    let mut layer = Layer::new("signs", ObjectLayer::new(objects, true));
    layer.appearance.tint = Color::rgb(255, 0, 0);
    layer.appearance.offset = Vec2::new(3.0, 0.0);
    let mut map = empty_map();
    map.add_layer(layer);
    map
}

#[test]
fn the_host_gets_the_text_in_view_in_drawing_order() {
    let map = map_of_signs();
    let mut host = Recorder::default();
    MapRenderer::new(&map, []).draw_with_text(
        &map,
        &Camera::whole(&map),
        LayerId(0),
        &[],
        &mut host,
    );
    let at = |y: f32| Affine2::from_translation(Vec2::new(3.0, y));
    let expected = [
        ("high".into(), at(10.0), Color::rgba(255, 0, 0, 128)),
        ("low".into(), at(90.0), Color::rgb(255, 0, 0)),
    ];
    assert_eq!(host.seen, expected);
}

#[test]
fn plain_shapes_get_nothing_of_a_text() {
    let map = map_of_signs();
    let mut shapes = Shapes::new();
    MapRenderer::new(&map, []).draw_layer(&map, &Camera::whole(&map), LayerId(0), &[], &mut shapes);
    assert_eq!(shapes.commands(), []);
}
