//! A hero walks on a Tiled map, under a HUD and a pause screen. The files are Card Quest's.
//!
//! Walk with the arrow keys, or click a place. Escape pauses. A file that you save shows at once.

use bevy::camera::CompositingSpace;
use bevy::prelude::*;
use kelapa_bevy::kelapa_tiled::Value;
use kelapa_bevy::prelude::*;

const SPEED: f32 = 80.0;

#[derive(Resource)]
struct Sprites(Handle<SheetAsset>);

fn main() -> AppExit {
    App::new().add_plugins((engine(), island)).run()
}

/// Bevy, with sharp pixels and Card Quest's files.
pub fn engine() -> bevy::app::PluginGroupBuilder {
    let assets = AssetPlugin {
        file_path: "../../examples/card-quest/assets".into(),
        ..default()
    };
    DefaultPlugins
        .set(assets)
        .set(ImagePlugin::default_nearest())
}

/// The game.
pub fn island(app: &mut App) {
    app.add_plugins((MapsPlugin, NavigationPlugin, ScreensPlugin))
        .add_systems(Startup, start)
        .add_observer(equip)
        .add_systems(Update, (dress, pause, walk, click, follow));
}

fn start(mut commands: Commands, assets: Res<AssetServer>) -> Result {
    // Editors blend in sRGB, and so the art was drawn for it.
    let sharp = (CompositingSpace::Srgb, Msaa::Off);
    let zoom = Transform::from_scale(Vec3::new(0.5, 0.5, 1.0));
    commands.spawn((Camera2d, ScreensCamera, sharp, zoom));

    let solid = Rule::all().with_property("solid", true);
    let obstacles = MapObstacles::new([solid, Rule::layer("things")]);
    commands.spawn((TileMap(assets.load("maps/island.tmx")), obstacles));
    commands.insert_resource(Sprites(assets.load("sprites.json")));

    let mut screens = Screens::new(assets.load("ui/screens.csv"), Vec2::new(480.0, 270.0));
    screens.open("hud")?;
    commands.insert_resource(screens);
    Ok(())
}

/// Makes the hero of the map's object named `start`.
fn equip(
    added: On<Add, MapObject>,
    mut objects: Query<(&Name, &mut Transform)>,
    mut commands: Commands,
) {
    if let Ok((name, mut place)) = objects.get_mut(added.entity)
        && name.as_str() == "start"
    {
        // Over the ground, and under the palms of layer 6.
        place.translation.z = 5.5;
        let body = Body::new(Vec2::splat(10.0));
        let hero = (body, Character::top_down(), Navigator::new(SPEED));
        commands.entity(added.entity).insert(hero);
    }
}

/// Gives the hero and the people their sprites, once the sheet has loaded.
fn dress(
    bare: Query<(Entity, &MapObject, Has<Navigator>), Without<Children>>,
    sprites: Res<Sprites>,
    sheets: Res<Assets<SheetAsset>>,
    mut commands: Commands,
) {
    for (entity, MapObject(object), is_hero) in &bare {
        let picture = object.properties.get("picture").and_then(Value::as_str);
        if let Some(frame) = picture.or(is_hero.then_some("hero_down_0"))
            && let Some(sheet) = sheets.get(&sprites.0)
            && let Some(sprite) = sheet.sprite(frame)
        {
            commands.entity(entity).with_child(sprite);
        }
    }
}

fn pause(
    keys: Res<ButtonInput<KeyCode>>,
    mut screens: ResMut<Screens>,
    mut time: ResMut<Time<Virtual>>,
) -> Result {
    // The pause screen takes the Escape that closes it.
    if keys.just_pressed(KeyCode::Escape) && !screens.took_key(KeyCode::Escape) {
        screens.open("pause")?;
    }
    time.set_relative_speed(if screens.is_blocking() { 0.0 } else { 1.0 });
    Ok(())
}

fn walk(keys: Res<ButtonInput<KeyCode>>, hero: Single<(&mut Velocity, &mut Navigator)>) {
    let (mut velocity, mut navigator) = hero.into_inner();
    let axis = |less, more| f32::from(keys.pressed(more)) - f32::from(keys.pressed(less));
    let across = axis(KeyCode::ArrowLeft, KeyCode::ArrowRight);
    let direction = Vec2::new(across, axis(KeyCode::ArrowDown, KeyCode::ArrowUp));
    if direction != Vec2::ZERO {
        navigator.stop();
    }
    velocity.0 = direction.normalize_or_zero() * SPEED;
}

fn click(
    mouse: Res<ButtonInput<MouseButton>>,
    screens: Res<Screens>,
    window: Single<&Window>,
    camera: Single<(&Camera, &GlobalTransform)>,
    mut navigator: Single<&mut Navigator>,
) -> Result {
    if mouse.just_pressed(MouseButton::Left)
        && !screens.took_click()
        && let Some(cursor) = window.cursor_position()
    {
        navigator.go_to(camera.0.viewport_to_world_2d(camera.1, cursor)?);
    }
    Ok(())
}

fn follow(
    hero: Single<&Transform, With<Navigator>>,
    mut camera: Single<&mut Transform, (With<Camera>, Without<Navigator>)>,
) {
    camera.translation = hero.translation.with_z(0.0);
}
