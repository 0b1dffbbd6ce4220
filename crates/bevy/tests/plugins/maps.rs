use crate::*;
use kelapa_bevy::kelapa_tiled::{Gid, LayerId};

const OBJECTS: &str = r#"<object id="1" name="door" x="16" y="8" width="8" height="4"/>
    <object id="2" name="coin" gid="3" x="32" y="32" width="32" height="32"/>
    <object id="3" name="sign" x="0" y="0" width="60" height="30"><text>Hi</text></object>"#;

struct Shown {
    app: App,
    folder: TempDir,
    handle: Handle<MapAsset>,
    map: Entity,
    camera: Entity,
}

fn shown() -> Shown {
    let folder = folder(&[
        ("map.tmx", &tmx("1,0,0,0,0,0,0,2", OBJECTS)),
        ("tiles.tsx", TILESET),
    ]);
    let mut app = headless(assets_in(&folder), MapsPlugin);
    let handle: Handle<MapAsset> = load(&mut app, "map.tmx");
    let camera = app.world_mut().spawn(Camera2d).id();
    let map = app
        .world_mut()
        .spawn((
            TileMap(handle.clone()),
            Transform::from_xyz(10.0, 20.0, 100.0),
        ))
        .id();
    app.update();
    Shown {
        app,
        folder,
        handle,
        map,
        camera,
    }
}

fn named(world: &mut World, name: &str) -> Option<Entity> {
    let mut names = world.query::<(Entity, &Name)>();
    Some(names.iter(world).find(|(_, own)| own.as_str() == name)?.0)
}

/// The corners of a layer's triangles in the world.
fn corners(world: &mut World, layer: &str) -> Vec<Vec3> {
    let layer = named(world, layer).unwrap();
    let mut corners = Vec::new();
    for (mesh, place, parent) in world
        .query::<(&Mesh2d, &GlobalTransform, &ChildOf)>()
        .iter(world)
    {
        let positions = asset(world, &mesh.0)
            .attribute(Mesh::ATTRIBUTE_POSITION)
            .unwrap();
        if parent.0 == layer {
            corners.extend(
                positions
                    .as_float3()
                    .unwrap()
                    .iter()
                    .map(|&at| place.transform_point(at.into())),
            );
        }
    }
    corners
}

#[test]
fn layers_hang_from_the_map_at_their_own_depths() {
    let Shown { mut app, .. } = shown();
    let walls = corners(app.world_mut(), "walls");
    assert_eq!(walls.len(), 2 * 6);
    assert!(walls.contains(&Vec3::new(10.0, 20.0, 100.0)), "{walls:?}");
    assert!(walls.contains(&Vec3::new(74.0, -12.0, 100.0)), "{walls:?}");
    // The two letters of the sign. The coin is a sprite.
    let things = corners(app.world_mut(), "things");
    assert_eq!(things.len(), 2 * 6);
    assert!(things.iter().all(|corner| corner.z == 101.0));
}

#[test]
fn meshes_stay_until_the_map_is_edited_or_out_of_view() {
    let Shown {
        mut app,
        handle,
        camera,
        ..
    } = shown();
    let meshes = |app: &App| {
        app.world()
            .resource::<Assets<Mesh>>()
            .ids()
            .collect::<Vec<_>>()
    };
    let before = meshes(&app);
    app.world_mut()
        .entity_mut(camera)
        .insert(at(Vec2::splat(7.0)));
    steps(&mut app, 3);
    assert_eq!(meshes(&app), before);

    let mut assets = app.world_mut().resource_mut::<Assets<MapAsset>>();
    assets
        .get_mut(&handle)
        .unwrap()
        .map
        .set_cell(LayerId(0), (1, 0).into(), Gid(1))
        .unwrap();
    let door = named(app.world_mut(), "door");
    app.update();
    assert_eq!(corners(app.world_mut(), "walls").len(), 3 * 6);
    assert_eq!(named(app.world_mut(), "door"), door);

    app.world_mut()
        .entity_mut(camera)
        .insert(at(Vec2::splat(5000.0)));
    app.update();
    assert_eq!(corners(app.world_mut(), "walls"), []);
}

#[test]
fn objects_are_entities_and_their_tiles_are_animated_sprites() {
    let Shown { mut app, .. } = shown();
    let door = named(app.world_mut(), "door").unwrap();
    assert_eq!(position(&app, door), Vec2::new(30.0, 10.0));
    assert_eq!(app.world().get::<MapObject>(door).unwrap().0.id, 1);

    let sprite = |app: &mut App| {
        let mut sprites = app.world_mut().query::<(&Sprite, &GlobalTransform)>();
        let (sprite, place) = sprites.single(app.world()).unwrap();
        (sprite.rect.unwrap().min.x, place.compute_transform())
    };
    let (left, place) = sprite(&mut app);
    assert_eq!(
        (left, place.translation.truncate()),
        (32.0, Vec2::new(58.0, 4.0))
    );
    assert_eq!(place.scale, Vec3::new(2.0, 2.0, 1.0));
    assert!((101.0..102.0).contains(&place.translation.z));
    steps(&mut app, 40);
    assert_eq!(sprite(&mut app).0, 48.0);
}

#[test]
fn a_saved_map_replaces_its_objects_and_a_despawned_one_leaves_nothing() {
    let Shown {
        mut app,
        folder,
        handle,
        map,
        ..
    } = shown();
    save(
        &folder,
        "map.tmx",
        &tmx("1,1,1,1,0,0,0,0", r#"<object id="1" name="gate"/>"#),
    );
    until(&mut app, |world| named(world, "gate").is_some());
    assert_eq!(named(app.world_mut(), "door"), None);
    assert_eq!(corners(app.world_mut(), "walls").len(), 4 * 6);

    let image = asset(app.world(), &handle).images[0].as_ref().unwrap().id();
    app.world_mut().despawn(map);
    drop(handle);
    until(&mut app, |world| {
        !world.resource::<Assets<Image>>().contains(image)
    });
    let mut left = app
        .world_mut()
        .query_filtered::<(), Or<(With<MapObject>, With<MapLayer>, With<Mesh2d>)>>();
    assert_eq!(left.iter(app.world()).count(), 0);
}
