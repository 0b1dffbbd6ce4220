use crate::*;
use bevy::ecs::system::RunSystemOnce;
use kelapa_bevy::kelapa_navigation::Status;

const BODY: Body = Body::new(Vec2::splat(12.0));
const HOME: Vec2 = Vec2::new(8.0, 40.0);
const WELL: Vec2 = Vec2::new(70.0, 40.0);

fn app(rows: &[&str]) -> App {
    // The two may be added in either order.
    let mut app = minimal((NavigationPlugin, CollisionPlugin));
    app.insert_resource(level(rows));
    app
}

fn walker(app: &mut App) -> Entity {
    let mut navigator = Navigator::new(100.0);
    navigator.go_to(WELL);
    app.world_mut().spawn((BODY, navigator, at(HOME))).id()
}

fn path(app: &mut App) -> Option<Vec<Vec2>> {
    let find = |mut paths: Paths| paths.find(&BODY, HOME, WELL).unwrap();
    app.world_mut().run_system_once(find).unwrap()
}

#[test]
fn a_path_goes_under_a_wall_and_a_navigator_walks_it() {
    let mut app = app(&["..#..", "..#..", "....."]);
    let path = path(&mut app).unwrap();
    assert_eq!(path.last(), Some(&WELL));
    assert!(path.iter().any(|point| point.y <= 10.0), "{path:?}");

    let entity = walker(&mut app);
    assert_eq!(
        messages::<PathEnded>(&mut app, 128),
        [PathEnded {
            entity,
            has_arrived: true
        }]
    );
    assert_eq!(position(&app, entity), WELL);
    assert_eq!(
        app.world().get::<Velocity>(entity),
        Some(&Velocity(Vec2::ZERO))
    );
}

#[test]
fn a_navigator_waits_at_a_door_until_it_opens() {
    let mut app = app(&["..#..", "..#..", "..#.."]);
    assert_eq!(path(&mut app), None);
    let entity = walker(&mut app);
    assert_eq!(
        messages::<PathEnded>(&mut app, 64),
        [PathEnded {
            entity,
            has_arrived: false
        }]
    );
    assert_eq!(
        app.world().get::<Navigator>(entity).unwrap().status(),
        Status::Blocked
    );

    let mut map = app.world_mut().resource_mut::<CollisionMap>();
    map.grid_mut()
        .unwrap()
        .set((2, 1).into(), tiles::EMPTY)
        .unwrap();
    assert_eq!(
        messages::<PathEnded>(&mut app, 128),
        [PathEnded {
            entity,
            has_arrived: true
        }]
    );
    assert_eq!(position(&app, entity), WELL);
}

#[test]
fn a_navigator_that_is_stopped_leaves_the_velocity_to_the_game() {
    let mut app = app(&["....."; 3]);
    let entity = walker(&mut app);
    steps(&mut app, 8);
    app.world_mut().get_mut::<Navigator>(entity).unwrap().stop();
    let stopped = position(&app, entity);
    steps(&mut app, 8);
    assert_eq!(position(&app, entity), stopped);

    app.world_mut()
        .entity_mut(entity)
        .insert(Velocity(Vec2::NEG_Y * 64.0));
    steps(&mut app, 8);
    assert_eq!(position(&app, entity), stopped - Vec2::Y * 8.0);
}
