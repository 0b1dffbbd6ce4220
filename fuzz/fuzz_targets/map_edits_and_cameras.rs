//! Any edits of a map and any moves of its camera. A renderer that has followed them draws what a
//! new one draws.
#![no_main]

use arbitrary::Arbitrary;
use kelapa_core::{Bitmap, Color, DrawList, IVec2, Picture, Rect, UVec2};
use kelapa_render_soft::SoftRenderer;
use kelapa_source::MemoryFiles;
use kelapa_tiled::{Camera, Gid, LayerId, Map, MapRenderer, ReadOptions};

#[derive(Arbitrary, Debug)]
struct Input {
    orientation: u8,
    is_infinite: bool,
    calls: Vec<Call>,
}

#[derive(Arbitrary, Debug)]
enum Call {
    Set {
        cell: [i8; 2],
        tile: u8,
        flips: u8,
    },
    Place {
        offset: [f32; 2],
        parallax: [f32; 2],
    },
    KeepMap,
    PutMapBack,
    Follow([f32; 2], f32),
    Jump([i16; 2]),
    Shake(f32, f32),
    Zoom(f32),
    Ease {
        slack: [f32; 2],
        lag: f32,
    },
    Bounds(Option<[f32; 4]>),
    Snap {
        snap: bool,
        pixel_perfect: bool,
    },
    Advance(f32),
    Draw(f32),
}

fn new_map(input: &Input) -> Map {
    let orientations = ["orthogonal", "isometric", "staggered", "hexagonal"];
    let orientation = orientations[usize::from(input.orientation % 4)];
    let infinite = u8::from(input.is_infinite);
    let cells = if input.is_infinite {
        String::new()
    } else {
        "<tile/>".repeat(40 * 40)
    };
    let text = format!(
        r#"<map orientation="{orientation}" infinite="{infinite}" width="40" height="40" tilewidth="8" tileheight="8"
            staggeraxis="y" staggerindex="odd" hexsidelength="4">
        <tileset firstgid="1" tilewidth="8" tileheight="16"><image source="a.png" width="32" height="16"/>
            <tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation></tile>
        </tileset>
        <layer width="40" height="40"><data>{cells}</data></layer></map>"#
    );
    Map::read_with("a", &text, &mut MemoryFiles::new(), &ReadOptions::default()).unwrap()
}

/// A tileset in which no two pixels are alike.
fn tileset_picture(list: &mut DrawList) -> Picture {
    let size = UVec2::new(32, 16);
    let pixels = (0..16).flat_map(|y| (0..32).flat_map(move |x| [x * 8, y * 16, 0, 255]));
    let bitmap = Bitmap::new(size, pixels.collect()).unwrap();
    Picture::whole(list.textures.create(bitmap), size.as_vec2())
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    let mut map = new_map(&input);
    let mut kept = map.clone();
    let mut list = DrawList::new();
    let pictures = [Some(tileset_picture(&mut list))];
    let mut renderer = MapRenderer::new(&map, pictures.clone());
    let mut camera = Camera::new(Rect::new(0.0, 0.0, 64.0, 36.0));
    for call in input.calls.into_iter().take(200) {
        match call {
            Call::Set { cell, tile, flips } => {
                let gid = Gid(u32::from(tile % 6) | u32::from(flips) << 28);
                _ = map.set_cell(LayerId(0), IVec2::from(cell.map(i32::from)), gid);
            }
            Call::Place { offset, parallax } => {
                map.layers[0].appearance.offset = offset.into();
                map.layers[0].appearance.parallax = parallax.into();
            }
            Call::KeepMap => kept = map.clone(),
            Call::PutMapBack => map = kept.clone(),
            Call::Follow(point, dt) => camera.follow(point.into(), dt),
            Call::Jump(point) => camera.jump_to(point.map(f32::from).into()),
            Call::Shake(strength, seconds) => camera.shake(strength, seconds),
            Call::Zoom(zoom) => camera.zoom = zoom,
            Call::Ease { slack, lag } => {
                camera.slack = slack.into();
                camera.lag = lag;
            }
            Call::Bounds(bounds) => {
                camera.bounds = bounds.map(|[x, y, width, height]| Rect::new(x, y, width, height));
            }
            Call::Snap {
                snap,
                pixel_perfect,
            } => {
                camera.snap = snap;
                camera.pixel_perfect = pixel_perfect;
            }
            Call::Advance(dt) => {
                camera.advance(dt);
                renderer.advance(dt);
            }
            Call::Draw(blend) => renderer.draw(&map, &camera.blended(blend), &mut DrawList::new()),
        }
    }

    let mut new = MapRenderer::new(&map, pictures);
    new.time = renderer.time;
    let mut painter = SoftRenderer::new();
    let [followed, fresh] = [renderer, new].map(|mut renderer| {
        let mut screen = Bitmap::filled(UVec2::new(64, 36), Color::BLACK).unwrap();
        renderer.draw(&map, &camera, &mut list);
        painter.render(&list, &mut screen).unwrap();
        list.clear();
        screen
    });
    assert!(followed == fresh);
});
