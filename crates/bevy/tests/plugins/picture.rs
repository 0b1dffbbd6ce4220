//! The example in a window. Its pictures are saved in `target/tmp`.

#[expect(dead_code, unreachable_pub, reason = "it has a `main` of its own")]
#[path = "../../examples/island.rs"]
mod island;

use crate::*;
use bevy::camera::CompositingSpace;
use bevy::core_pipeline::tonemapping::Tonemapping;
use bevy::input::ButtonState::{Pressed, Released};
use bevy::input::keyboard::Key;
use bevy::render::view::screenshot::{Screenshot, ScreenshotCaptured};
use bevy::winit::WinitPlugin;
use kelapa_bevy::kelapa_core::{self as kelapa, Bitmap, DrawList, Picture};
use kelapa_bevy::kelapa_tiled::{self, MapRenderer};
use kelapa_render_soft::SoftRenderer;
use std::sync::{Arc, Mutex};

const SIZE: UVec2 = UVec2::new(960, 540);
const HEADING: [u8; 4] = [0x9c, 0x2f, 0x40, 255];
const HUD_TEXT: [u8; 4] = [0xff, 0xf4, 0xda, 255];

/// The last picture that was taken, and whether another is on its way.
#[derive(Resource, Default)]
struct Shots {
    last: Vec<[u8; 4]>,
    is_waiting: bool,
}

fn count(pixels: &[[u8; 4]], color: [u8; 4]) -> usize {
    pixels.iter().filter(|pixel| **pixel == color).count()
}

/// Takes pictures until one is good. Bevy leaves out what its shaders are still being compiled for.
fn shows(world: &mut World, name: &'static str, is_good: impl Fn(&[[u8; 4]]) -> bool) -> bool {
    let mut shots = world.resource_mut::<Shots>();
    if shots.is_waiting {
        return false;
    }
    if is_good(&std::mem::take(&mut shots.last)) {
        return true;
    }
    shots.is_waiting = true;
    let keep = move |shot: On<ScreenshotCaptured>, mut shots: ResMut<Shots>| {
        let picture = shot.image.clone().try_into_dynamic().unwrap().into_rgba8();
        picture
            .save(format!("{}/{name}.png", env!("CARGO_TARGET_TMPDIR")))
            .unwrap();
        shots.last = picture.as_chunks().0.to_vec();
        shots.is_waiting = false;
    };
    world.spawn(Screenshot::primary_window()).observe(keep);
    false
}

/// The map as the software renderer draws it, round a point of the world.
fn reference(world: &mut World, center: Vec2) -> Bitmap {
    let handle = world.query::<&TileMap>().single(world).unwrap().0.clone();
    let MapAsset { map, images } = asset(world, &handle);
    let mut list = DrawList::new();
    let pictures = images.iter().flatten().map(|image| {
        let image = asset(world, image);
        let size = kelapa::UVec2::new(image.width(), image.height());
        let texture = list
            .textures
            .create(Bitmap::new(size, image.data.clone().unwrap()).unwrap());
        Some(Picture::whole(texture, size.as_vec2()))
    });
    let mut renderer = MapRenderer::new(map, pictures);
    let size = kelapa::UVec2::new(SIZE.x, SIZE.y);
    let mut camera = kelapa_tiled::Camera::new(kelapa::Rect::from_size(size.as_vec2()));
    camera.zoom = 2.0;
    camera.center = kelapa::Vec2::new(center.x, -center.y);
    renderer.draw(map, &camera, &mut list);
    let mut pixels = Bitmap::filled(size, kelapa::Color::BLACK).unwrap();
    SoftRenderer::new().render(&list, &mut pixels).unwrap();
    pixels
}

/// Of the rows that the HUD leaves free.
fn share_alike(one: &[[u8; 4]], other: &[[u8; 4]]) -> f32 {
    let is_alike =
        |(one, other): &(&[u8; 4], &[u8; 4])| (0..3).all(|at| one[at].abs_diff(other[at]) <= 2);
    let free = 64 * SIZE.x as usize..448 * SIZE.x as usize;
    let pairs = one.iter().zip(other).skip(free.start).take(free.len());
    pairs.filter(is_alike).count() as f32 / free.len() as f32
}

fn shows_heading_over_grass(pixels: &[[u8; 4]]) -> bool {
    let is_green = |[red, green, blue, _]: &&[u8; 4]| *green > red.max(blue).saturating_add(20);
    count(pixels, HEADING) > 500 && pixels.iter().filter(is_green).count() > 100_000
}

#[derive(Clone, Copy, Debug, PartialEq)]
enum Stage {
    Loading,
    Walking,
    Standing,
    Paused,
    /// The same with Bevy's usual camera and tone mapping, which need other shaders.
    Linear,
    Done,
}

fn play(world: &mut World, stage: Stage) -> Stage {
    let mut heroes = world.query::<(&Transform, &mut Navigator)>();
    let Ok((place, mut navigator)) = heroes.single_mut(world) else {
        return stage;
    };
    let hero = place.translation.truncate();
    let goal = Vec2::new(552.0, -392.0);
    match stage {
        Stage::Loading => {
            assert_eq!(hero, Vec2::new(504.0, -408.0));
            navigator.go_to(goal);
            Stage::Walking
        }
        Stage::Walking if hero == goal => Stage::Standing,
        Stage::Standing => {
            // The three people cover the rest.
            let map = reference(world, hero);
            let is_good = |pixels: &[_]| {
                share_alike(pixels, map.pixels()) > 0.99 && count(pixels, HUD_TEXT) > 300
            };
            if !shows(world, "island", is_good) {
                return stage;
            }
            for state in [Pressed, Released] {
                screens::key(world, KeyCode::Escape, Key::Escape, state);
            }
            Stage::Paused
        }
        Stage::Paused if shows(world, "paused", |pixels| count(pixels, HEADING) > 500) => {
            let camera = world
                .query_filtered::<Entity, With<Camera>>()
                .single(world)
                .unwrap();
            let mut camera = world.entity_mut(camera);
            camera
                .remove::<CompositingSpace>()
                .insert((Msaa::Sample4, Tonemapping::Reinhard));
            Stage::Linear
        }
        Stage::Linear if shows(world, "linear", shows_heading_over_grass) => {
            world.write_message(AppExit::Success);
            Stage::Done
        }
        _ => stage,
    }
}

#[test]
#[ignore = "it needs a display and Vulkan"]
fn the_example_draws_its_map_as_the_software_renderer_does_under_a_hud_and_a_pause_screen() {
    let window = Window {
        resolution: SIZE.into(),
        ..default()
    };
    let engine = island::engine()
        .set(WindowPlugin {
            primary_window: Some(window),
            ..default()
        })
        .set(WinitPlugin {
            run_on_any_thread: true,
        });
    let stage = Arc::new(Mutex::new(Stage::Loading));
    let reached = stage.clone();
    let start = Instant::now();
    let direct = move |world: &mut World| {
        let mut stage = stage.lock().unwrap();
        *stage = play(world, *stage);
        if start.elapsed() > Duration::from_secs(240) {
            world.write_message(AppExit::error());
        }
    };
    App::new()
        .add_plugins((engine, island::island))
        .init_resource::<Shots>()
        .add_systems(Last, direct)
        .run();
    assert_eq!(*reached.lock().unwrap(), Stage::Done);
}
