//! Layout files as named screens, over the picture of one camera.
//!
//! ```
//! use bevy::prelude::*;
//! use kelapa_bevy::prelude::*;
//!
//! fn start(mut commands: Commands, assets: Res<AssetServer>) -> Result {
//!     commands.spawn((Camera2d, ScreensCamera));
//!     let mut screens = Screens::new(assets.load("ui/screens.csv"), Vec2::new(480.0, 270.0));
//!     screens.open("hud")?;
//!     commands.insert_resource(screens);
//!     Ok(())
//! }
//!
//! fn shop(mut events: MessageReader<ScreenEvent>) {
//!     if events.read().any(|event| event.clicked("shop", "buy")) {
//!         info!("sold");
//!     }
//! }
//!
//! App::new().add_systems(Startup, start).add_systems(Update, shop);
//! ```

mod context;
mod files;
mod input;
mod keys;
mod pads;
mod resource;

pub use context::{ScreenContext, ScreenEvent};
pub use resource::Screens;

use crate::assets::loader::report;
use crate::render::{DrawSystems, Painter, Scene, ShapesPlugin, Space};
use bevy_app::{App, Plugin, PostUpdate, PreUpdate};
use bevy_asset::AssetTrackingSystems;
use bevy_camera::Camera;
use bevy_camera::visibility::{RenderLayers, Visibility};
use bevy_ecs::prelude::*;
use bevy_input::InputSystems;
use bevy_time::{Real, Time};
use bevy_transform::components::Transform;
use kelapa_core::{Rect, Vec2};

/// Loads, updates and draws the [`Screens`] resource, once the game has inserted it. Add it after
/// Bevy's `DefaultPlugins`.
#[derive(Clone, Copy, Debug, Default)]
pub struct ScreensPlugin;

/// The systems in `PreUpdate` that give screens their files, their input and the time.
#[derive(SystemSet, Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct ScreenSystems;

/// Marks the `Camera2d` whose viewport the screens fill, and whose window they listen to.
///
/// Screens are on this camera's `RenderLayers`. If other cameras share those, give this one a layer
/// of its own.
#[derive(Component, Clone, Copy, Debug, Default)]
pub struct ScreensCamera;

impl Plugin for ScreensPlugin {
    fn build(&self, app: &mut App) {
        let before_the_game = (fit, files::fetch, pads::offer, input::offer, update)
            .chain()
            .run_if(resource_exists::<Screens>)
            .in_set(ScreenSystems)
            .after(InputSystems)
            .after(AssetTrackingSystems);
        let after_the_game = (fit.run_if(resource_exists::<Screens>), draw)
            .chain()
            .in_set(DrawSystems);
        app.add_plugins(ShapesPlugin)
            .add_message::<ScreenEvent>()
            .add_systems(PreUpdate, before_the_game)
            .add_systems(PostUpdate, after_the_game);
    }
}

fn fit(mut screens: ResMut<Screens>, cameras: Query<&Camera, With<ScreensCamera>>) {
    let pixels = cameras.iter().find_map(Camera::physical_viewport_size);
    let size = pixels.map(|pixels| Vec2::new(pixels.x as f32, pixels.y as f32));
    screens.context.stage.view = size.and_then(|size| screens.resolution.view(size));
}

/// Screens keep real time, so that they go on while the game's clock is paused.
fn update(
    mut screens: ResMut<Screens>,
    time: Res<Time<Real>>,
    mut messages: MessageWriter<ScreenEvent>,
    mut commands: Commands,
) {
    let Screens {
        registry, context, ..
    } = &mut *screens;
    if let Err(error) = registry.update(time.delta_secs(), context) {
        log::error!("{error}");
    }
    for (handle, control, event) in context.events.drain(..) {
        messages.write(ScreenEvent {
            screen: registry.name_of(handle).unwrap_or_default().into(),
            control,
            kind: event.kind,
            item: event.item,
        });
    }
    commands.append(&mut context.commands);
    report(&mut context.stage.warnings);
}

/// This only sorts screens after the world. The shader puts them in front of it.
const Z: f32 = 10_000.0;

fn draw(
    screens: Option<ResMut<Screens>>,
    cameras: Query<Option<&RenderLayers>, With<ScreensCamera>>,
    mut scene: Scene,
    mut shown: Local<Option<(Entity, Painter)>>,
) {
    let Some(mut screens) = screens else {
        if let Some((root, _)) = shown.take() {
            scene.commands.entity(root).try_despawn();
        }
        return;
    };
    let (_, painter) = shown.get_or_insert_with(|| {
        let place = Transform::from_xyz(0.0, 0.0, Z);
        let bundle = (Name::new("Screens"), place, Visibility::Inherited);
        let root = scene.commands.spawn(bundle).id();
        (root, Painter::new(root, Space::Viewport))
    });
    let Screens {
        registry,
        context,
        textures,
        ..
    } = &mut *screens;
    let view = context.stage.view;
    context.stage.gui.caret = None;
    if let Some(view) = view {
        context.stage.list.push_clip(view.clip().corners());
        registry.draw(context);
        context.stage.list.pop_clip();
    }

    let list = &mut context.stage.list;
    let frame = Rect::from_size(view.map_or(Vec2::ZERO, |view| view.frame_size));
    textures.prepare(list, &mut scene.images);
    painter.paint(
        list,
        textures,
        frame,
        cameras.iter().next().flatten(),
        &mut scene,
    );
    textures.end_frame(list);
}
