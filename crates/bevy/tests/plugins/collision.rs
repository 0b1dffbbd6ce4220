use crate::*;
use kelapa_bevy::kelapa_tiled::{Gid, LayerId};
use tiles::{FixedVec, TriggerPhase};

fn app(rows: &[&str]) -> App {
    let mut app = minimal(CollisionPlugin);
    app.insert_resource(level(rows));
    app
}

fn spawn(app: &mut App, from: Vec2, velocity: Vec2, more: impl Bundle) -> Entity {
    let mut entity =
        app.world_mut()
            .spawn((Body::new(Vec2::splat(8.0)), at(from), Velocity(velocity)));
    entity.insert(more).id()
}

#[test]
fn a_body_that_goes_down_lands_once_and_then_rests() {
    let mut app = app(&["..", "..", "##"]);
    let entity = spawn(&mut app, Vec2::new(8.0, 40.0), Vec2::new(0.0, -64.0), ());
    let sides = Contacts::BOTTOM;
    assert_eq!(
        messages::<Contact>(&mut app, 40),
        [Contact { entity, sides }]
    );
    assert_eq!(position(&app, entity), Vec2::new(8.0, 20.0));
    assert_eq!(app.world().get::<Body>(entity).unwrap().contacts(), sides);

    let changed = |app: &App| {
        app.world()
            .entity(entity)
            .get_ref::<Transform>()
            .unwrap()
            .last_changed()
    };
    let before = changed(&app);
    app.update();
    assert_eq!(changed(&app), before);
}

#[test]
fn a_velocity_that_is_not_a_number_moves_nothing() {
    let mut app = app(&[".."]);
    let entity = spawn(&mut app, Vec2::splat(8.0), Vec2::NAN, ());
    assert_eq!(messages::<Contact>(&mut app, 2)[0].sides, Contacts::REFUSED);
    assert_eq!(position(&app, entity), Vec2::splat(8.0));
}

#[test]
fn a_sensor_reports_what_it_crosses_but_not_what_it_is_teleported_over() {
    let mut app = app(&["..~.."]);
    let entity = spawn(&mut app, Vec2::splat(8.0), Vec2::ZERO, Sensor::default());
    app.update();
    app.world_mut()
        .entity_mut(entity)
        .insert(Velocity(Vec2::X * 6400.0));
    let event = |phase| Triggered {
        entity,
        phase,
        cell: IVec2::new(2, 0),
        layers: Layers::only(1),
    };
    let expected = [event(TriggerPhase::Enter), event(TriggerPhase::Leave)];
    assert_eq!(messages::<Triggered>(&mut app, 3), expected);

    app.world_mut()
        .entity_mut(entity)
        .insert((at(Vec2::splat(8.0)), Velocity(Vec2::ZERO)));
    assert_eq!(messages::<Triggered>(&mut app, 3), []);
    assert_eq!(position(&app, entity), Vec2::splat(8.0));
}

fn fall(mut velocities: Query<&mut Velocity>) {
    for mut velocity in &mut velocities {
        velocity.0.y -= 10.0;
    }
}

#[test]
fn a_character_walks_up_a_slope_and_drops_through_a_ledge() {
    let mut app = app(&[".....", "../#-", "####.", "#####"]);
    app.add_systems(FixedUpdate, fall.before(CollisionSystems));
    let hero = spawn(
        &mut app,
        Vec2::new(8.0, 40.0),
        Vec2::X * 64.0,
        Character::platformer(),
    );
    steps(&mut app, 100);
    assert_eq!(position(&app, hero), Vec2::new(76.0, 52.0));
    assert_eq!(
        app.world().get::<Velocity>(hero),
        Some(&Velocity(Vec2::ZERO))
    );
    assert!(app.world().get::<Character>(hero).unwrap().is_grounded());

    app.world_mut()
        .get_mut::<Character>(hero)
        .unwrap()
        .drop_through();
    let sides = Contacts::BOTTOM;
    assert_eq!(
        messages::<Contact>(&mut app, 60),
        [Contact {
            entity: hero,
            sides
        }]
    );
    assert_eq!(position(&app, hero), Vec2::new(76.0, 20.0));
}

#[test]
fn a_platform_carries_a_character() {
    let mut app = app(&["......"; 6]);
    app.add_systems(FixedUpdate, fall.before(CollisionSystems));
    let platform = (
        MovingPlatform::new(Vec2::new(32.0, 8.0)),
        at(Vec2::splat(20.0)),
    );
    let platform = app.world_mut().spawn(platform).id();
    let hero = spawn(
        &mut app,
        Vec2::new(20.0, 30.0),
        Vec2::ZERO,
        Character::platformer(),
    );
    steps(&mut app, 20);
    for _ in 0..30 {
        app.world_mut()
            .get_mut::<Transform>(platform)
            .unwrap()
            .translation += Vec3::new(1.0, 1.0, 0.0);
        app.update();
    }
    assert_eq!(position(&app, hero), Vec2::new(50.0, 58.0));
}

#[test]
fn the_obstacles_of_a_loaded_map_follow_its_place_its_edits_and_its_file() {
    let folder = folder(&[
        ("map.tmx", &tmx("0,1,0,0,0,0,0,0", "")),
        ("tiles.tsx", TILESET),
    ]);
    let mut app = minimal((assets_in(&folder), AssetsPlugin, CollisionPlugin));
    let handle: Handle<MapAsset> = load(&mut app, "map.tmx");
    let obstacles = MapObstacles::new([Rule::layer("walls")]);
    let map = (
        TileMap(handle.clone()),
        obstacles,
        at(Vec2::new(100.0, 200.0)),
    );
    let map = app.world_mut().spawn(map).id();
    let body = spawn(&mut app, Vec2::new(108.0, 192.0), Vec2::X * 640.0, ());
    steps(&mut app, 10);
    assert_eq!(position(&app, body), Vec2::new(112.0, 192.0));

    let mut assets = app.world_mut().resource_mut::<Assets<MapAsset>>();
    for (column, gid) in [(1, Gid::EMPTY), (2, Gid(1))] {
        assets
            .get_mut(&handle)
            .unwrap()
            .map
            .set_cell(LayerId(0), (column, 0).into(), gid)
            .unwrap();
    }
    steps(&mut app, 10);
    assert_eq!(position(&app, body).x, 128.0);

    save(&folder, "map.tmx", &tmx("0,0,0,1,0,0,0,0", ""));
    until(&mut app, |world| {
        world.get::<Transform>(body).unwrap().translation.x == 144.0
    });

    // A rule that fits no layer stops collision, until the file is mended.
    let has_map = |world: &mut World| world.contains_resource::<CollisionMap>();
    let cells = "0,0,0,1,0,0,0,0";
    save(
        &folder,
        "map.tmx",
        &tmx(cells, "").replace("walls", "wells"),
    );
    until(&mut app, |world| !has_map(world));
    save(&folder, "map.tmx", &tmx(cells, ""));
    until(&mut app, has_map);

    app.world_mut().despawn(map);
    app.update();
    assert!(!app.world().contains_resource::<CollisionMap>());
}

#[test]
fn a_mixed_crowd_ends_where_single_slides_do() {
    let mut app = app(&[
        "....g...", "...#....", "........", "..g../..", ".--..##.", "........",
    ]);
    let grid = app.world().resource::<CollisionMap>().grid().clone();
    let center =
        |body: tiles::Body| Vec2::new(body.rect().center().x, 96.0 - body.rect().center().y);
    let mut expected = Vec::new();
    for index in 0..600 {
        // Primes, so that no two of these repeat together.
        let corner = FixedVec::from_pixels(index * 7 % 113, index * 11 % 79);
        let step =
            FixedVec::from_units((index * 313 % 1801 - 900, index * 577 % 1811 - 900).into());
        // The ghosts have one size and the others many, which are two kinds of batch.
        let (mask, side) = match index % 3 {
            0 => (Layers::DEFAULT, 8),
            _ => (Layers::ALL, 1 + index % 13),
        };
        let plain = tiles::Body::new(corner, FixedVec::from_pixels(side, side));
        let mut plain = plain.with_filter(tiles::Filter::masked(mask));
        let velocity = Vec2::new(step.x.to_f32(), -step.y.to_f32()) * 64.0;
        let body = Body::new(Vec2::splat(side as f32)).with_mask(mask);
        let entity = spawn(&mut app, center(plain), velocity, body);
        for _ in 0..20 {
            plain = grid.slide(plain, step).body();
        }
        expected.push((entity, center(plain)));
    }
    steps(&mut app, 20);
    for (entity, center) in expected {
        assert_eq!(position(&app, entity), center);
    }
}
