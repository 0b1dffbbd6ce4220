//! The plugins in a headless `App`, and the example in a window.

mod assets;
mod collision;
mod devices;
mod maps;
mod navigation;
mod picture;
mod screens;

use bevy::app::TerminalCtrlCHandlerPlugin;
use bevy::log::LogPlugin;
use bevy::prelude::*;
use bevy::time::TimeUpdateStrategy;
use bevy::window::WindowResolution;
use kelapa_bevy::kelapa_tilemap_collision::{
    self as tiles, CellRect, Collider, Fixed, Grid, Outside, Shape, Side, TileSize, TileSource,
};
use kelapa_bevy::prelude::*;
use std::time::{Duration, Instant};
use tempfile::TempDir;

const CARD_QUEST: &str = "../../examples/card-quest/assets";

/// An app each of whose updates makes one fixed step of 1/64 second.
fn stepping(mut app: App) -> App {
    app.insert_resource(TimeUpdateStrategy::ManualDuration(
        Duration::from_secs(1) / 64,
    ));
    app.finish();
    app.cleanup();
    // No time passes in the first.
    app.update();
    app
}

fn minimal<M>(plugins: impl bevy::app::Plugins<M>) -> App {
    let mut app = App::new();
    app.add_plugins(MinimalPlugins).add_plugins(plugins);
    stepping(app)
}

fn assets_in(folder: impl AsRef<std::path::Path>) -> AssetPlugin {
    AssetPlugin {
        file_path: folder.as_ref().to_str().unwrap().into(),
        ..default()
    }
}

/// All of Bevy but the event loop and the GPU. The window is 640 x 360 at a scale factor of 2.
fn headless(assets: AssetPlugin, plugin: impl Plugin) -> App {
    let window = Window {
        resolution: WindowResolution::new(640, 360).with_scale_factor_override(2.0),
        ..default()
    };
    let no_gpu = bevy::render::settings::WgpuSettings {
        backends: None,
        ..default()
    };
    let engine = DefaultPlugins
        .set(assets)
        .set(WindowPlugin {
            primary_window: Some(window),
            ..default()
        })
        .set(bevy::render::RenderPlugin {
            render_creation: no_gpu.into(),
            ..default()
        })
        .disable::<bevy::winit::WinitPlugin>()
        .disable::<TerminalCtrlCHandlerPlugin>()
        .disable::<LogPlugin>();
    let mut app = App::new();
    app.add_plugins((engine, plugin));
    stepping(app)
}

fn steps(app: &mut App, count: u32) {
    for _ in 0..count {
        app.update();
    }
}

/// Updates until something that happens on another thread has happened.
#[track_caller]
fn until(app: &mut App, mut has_happened: impl FnMut(&mut World) -> bool) {
    let start = Instant::now();
    while !has_happened(app.world_mut()) {
        assert!(
            start.elapsed() < Duration::from_secs(60),
            "it never happened"
        );
        std::thread::sleep(Duration::from_millis(5));
        app.update();
    }
}

fn load<A: Asset>(app: &mut App, path: &str) -> Handle<A> {
    let server = app.world().resource::<AssetServer>().clone();
    let handle = server.load(path.to_owned());
    until(app, |_| {
        let state = server.load_state(&handle);
        assert!(!state.is_failed(), "{state:?}");
        server.is_loaded_with_dependencies(&handle)
    });
    handle
}

fn asset<'a, A: Asset>(world: &'a World, handle: &Handle<A>) -> &'a A {
    world.resource::<Assets<A>>().get(handle).unwrap()
}

/// The messages of these steps.
fn messages<M: Message + Clone>(app: &mut App, steps: u32) -> Vec<M> {
    let mut cursor = app.world().resource::<Messages<M>>().get_cursor_current();
    let mut heard = Vec::new();
    for _ in 0..steps {
        app.update();
        heard.extend(cursor.read(app.world().resource::<Messages<M>>()).cloned());
    }
    heard
}

fn at(point: Vec2) -> Transform {
    Transform::from_translation(point.extend(0.0))
}

fn position(app: &App, entity: Entity) -> Vec2 {
    app.world()
        .get::<Transform>(entity)
        .unwrap()
        .translation
        .truncate()
}

/// Tiles of 16 pixels, with the bottom left corner at the origin. `#` is solid, `/` a slope, `-`
/// one-way, `~` a trigger on layer 1, and `g` solid on layer 2.
fn level(rows: &[&str]) -> CollisionMap {
    let bounds = CellRect::from_size(rows[0].len() as u32, rows.len() as u32);
    let mut grid = Grid::new(TileSize::new(16, 16).unwrap(), bounds, Outside::Solid).unwrap();
    for cell in bounds.cells() {
        let collider = match rows[cell.y as usize].as_bytes()[cell.x as usize] {
            b'#' => Collider::solid(Shape::FULL),
            b'/' => Collider::solid(
                Shape::slope(
                    grid.tile_size(),
                    Side::Bottom,
                    Fixed::ZERO,
                    Fixed::from_pixels(16),
                )
                .unwrap(),
            ),
            b'-' => Collider::one_way(Shape::FULL, Side::Top),
            b'~' => Collider::trigger(Shape::FULL).on(Layers::only(1)),
            b'g' => Collider::solid(Shape::FULL).on(Layers::only(2)),
            _ => continue,
        };
        grid.set(cell, &[collider]).unwrap();
    }
    CollisionMap::new(grid, Vec2::new(0.0, 16.0 * rows.len() as f32))
}

/// A folder of these files, and of `tiles.png`, which is Card Quest's ground.
fn folder(files: &[(&str, &str)]) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    std::fs::copy(
        format!("{CARD_QUEST}/maps/ground.png"),
        folder.path().join("tiles.png"),
    )
    .unwrap();
    for (name, text) in files {
        save(&folder, name, text);
    }
    folder
}

fn save(folder: &TempDir, name: &str, text: &str) {
    std::fs::write(folder.path().join(name), text).unwrap();
}

const TILESET: &str = r#"<tileset name="t" tilewidth="16" tileheight="16"><image source="tiles.png"/>
    <tile id="2"><animation><frame tileid="2" duration="500"/><frame tileid="3" duration="500"/></animation></tile>
</tileset>"#;

/// A map of 4 x 2 cells, whose tileset is `tiles.tsx`.
fn tmx(cells: &str, objects: &str) -> String {
    format!(
        r#"<map orientation="orthogonal" width="4" height="2" tilewidth="16" tileheight="16">
        <tileset firstgid="1" source="tiles.tsx"/>
        <layer name="walls" width="4" height="2"><data encoding="csv">{cells}</data></layer>
        <objectgroup name="things">{objects}</objectgroup></map>"#
    )
}

/// The manual's tests have no Bevy, so its recipe is compiled as a part of the README.
#[test]
fn the_manual_shows_the_readmes_example() {
    let readme = include_str!("../../README.md");
    let (_, from_example) = readme.split_once("```rust,no_run\n").unwrap();
    let (example, _) = from_example.split_once("```").unwrap();
    assert!(include_str!("../../../../docs/other-engines.md").contains(example));
}
