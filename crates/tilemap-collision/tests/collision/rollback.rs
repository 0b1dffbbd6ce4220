//! Snapshots by clone and by serde, and what release 1 stored.

use kelapa_tilemap_collision::*;
use serde_json::{Value, json};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};

type World = (Grid, Character, Triggers);

const SIZE: FixedVec = FixedVec::from_pixels(8, 8);

fn hash(value: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

/// A floor with a ramp and water on it, and a hero who starts a little way into the floor.
fn world() -> World {
    let tile = TileSize::new(16, 16).unwrap();
    let bounds = CellRect::new(IVec2::new(-2, 0), 12, 4);
    let floor = SolidFn::new(tile, |cell: IVec2| cell.y == 3);
    let mut grid = Grid::from_source(&floor, bounds, Outside::Solid).unwrap();
    let ramp = Shape::slope(tile, Side::Bottom, Fixed::ZERO, Fixed::from_pixels(9)).unwrap();
    let water = Collider::trigger(Shape::FULL).on(Layers::only(3));
    grid.set(IVec2::new(1, 2), &[water]).unwrap();
    grid.set(IVec2::new(2, 2), &[Collider::solid(ramp), water])
        .unwrap();
    let hero = Character::platformer(Body::new(FixedVec::from_pixels(0, 42), SIZE));
    (grid, hero, Triggers::new())
}

/// Walks right, and now and then puts a block in the sky. It returns all that was reported.
fn play((grid, hero, triggers): &mut World, frames: std::ops::Range<i32>) -> Vec<String> {
    let mut reports = Vec::new();
    for frame in frames {
        let edit = grid.set(IVec2::new(frame / 4, 0), SOLID);
        let state = hero.step(grid, &[], FixedVec::from_pixels(3, 2));
        let events = triggers.update(grid, hero.body);
        reports.push(format!("{edit:?} {:?} {state:?} {events:?}", hero.body));
    }
    reports
}

#[test]
fn a_restored_world_goes_on_as_the_first_did() {
    for frame in 0..20 {
        let mut first = world();
        play(&mut first, 0..frame);
        assert_eq!(first.1.state().stuck, frame == 1);
        let snapshots: [World; 3] = [
            first.clone(),
            serde_json::from_str(&serde_json::to_string(&first).unwrap()).unwrap(),
            postcard::from_bytes(&postcard::to_allocvec(&first).unwrap()).unwrap(),
        ];
        let before = hash(&first);
        let reports = play(&mut first, frame..30);
        assert_ne!(hash(&first), before);
        for mut restored in snapshots {
            assert_eq!(hash(&restored), before);
            assert_eq!(play(&mut restored, frame..30), reports);
            assert!(restored == first && hash(&restored) == hash(&first));
        }
    }
}

#[test]
fn a_grid_is_its_tiles_and_not_its_history() {
    let (plain, ..) = world();
    let mut edited = plain.clone();
    let ledge = [Collider::one_way(Shape::FULL, Side::Top)];
    edited.prepare(SIZE).unwrap();
    edited.set(IVec2::new(9, 0), &ledge).unwrap();
    assert!(edited != plain && hash(&edited) != hash(&plain));
    edited.set(IVec2::new(9, 0), EMPTY).unwrap();
    assert!(edited == plain && hash(&edited) == hash(&plain));
    assert_eq!(json!(edited), json!(plain));
}

#[test]
fn the_two_zeros_of_a_normal_hash_alike() {
    let [positive, negative] = [0.0, -0.0].map(|x| {
        let mut state = CharacterState::default();
        state.ground = Some(Vec2::new(x, -1.0));
        state
    });
    assert!(positive == negative && hash(&positive) == hash(&negative));
}

#[test]
fn a_stored_value_that_is_not_valid_names_its_fault() {
    let mut world = world();
    play(&mut world, 0..9);
    for (place, value, fault) in [
        ("/0/tile_size/0", json!(0), "a tile's sides"),
        ("/0/runs/0/0", json!(400), "has 48 cells"),
        ("/0/runs/0/1", json!(77), "names tile 77"),
        ("/0/tiles/3/0/shape/0/0/x", json!(-1), "outside a cell"),
        ("/2/last_position/x", json!(i32::MIN), "out of range"),
        ("/2/inside/0/0", json!(99), "out of order"),
    ] {
        let mut stored = json!(world);
        *stored.pointer_mut(place).unwrap() = value;
        let error = serde_json::from_value::<World>(stored).err().unwrap();
        assert!(error.to_string().contains(fault), "{error}");
    }
}

fn numbers_in(value: &Value, place: &str) -> Vec<String> {
    let within = |key: &dyn std::fmt::Display, inner| numbers_in(inner, &format!("{place}/{key}"));
    match value {
        Value::Number(_) => vec![place.into()],
        Value::Array(items) => (0..)
            .zip(items)
            .flat_map(|(at, item)| within(&at, item))
            .collect(),
        Value::Object(fields) => fields
            .iter()
            .flat_map(|(key, field)| within(key, field))
            .collect(),
        _ => Vec::new(),
    }
}

#[test]
fn no_stored_number_leads_to_a_panic() {
    let mut world = world();
    play(&mut world, 0..9);
    let mut opened = 0;
    for place in numbers_in(&json!(world), "") {
        for number in [i32::MIN, -1, 0, 1, 5000, i32::MAX] {
            let mut stored = json!(world);
            *stored.pointer_mut(&place).unwrap() = json!(number);
            if let Ok(mut changed) = serde_json::from_value::<World>(stored) {
                play(&mut changed, 9..14);
                opened += 1;
            }
        }
    }
    assert!(opened > 100);
}

#[test]
fn a_character_that_release_1_stored_opens() {
    let map = SolidFn::new(TileSize::new(16, 16).unwrap(), |cell: IVec2| {
        cell.y >= 2 || cell.x >= 2
    });
    let mut hero = Character::platformer(Body::new(FixedVec::ZERO, SIZE));
    hero.step(&map, &[], FixedVec::from_pixels(0, 40));
    hero.step(&map, &[], FixedVec::from_pixels(40, 1));
    hero.drop_through();
    assert_eq!(hero.state().wall, Some(Side::Right));

    let text = include_str!("released/character.json");
    assert_eq!(serde_json::from_str::<Character>(text).unwrap(), hero);
    let bytes = include_bytes!("released/character.postcard");
    assert_eq!(postcard::from_bytes(bytes), Ok(hero));
}

#[test]
fn a_journal_knows_its_own_past_and_no_other() {
    let tile_size = TileSize::new(16, 16).unwrap();
    let mut grid = Grid::new(tile_size, CellRect::from_size(8, 8), Outside::Solid).unwrap();
    let revision = |grid: &Grid| grid.journal().unwrap().revision();
    let since = |grid: &Grid, earlier| grid.journal().unwrap().since(earlier).map(Vec::from_iter);
    let start = revision(&grid);
    let mut fork = grid.clone();
    grid.set(IVec2::X, SOLID).unwrap();
    assert_eq!(since(&grid, start), Some(vec![IVec2::X]));
    assert_eq!(since(&grid, revision(&grid)), Some(vec![]));
    assert_eq!(since(&fork, revision(&grid)), None);

    fork.set(IVec2::X, &[Collider::trigger(Shape::FULL)])
        .unwrap();
    assert_eq!(since(&fork, revision(&grid)), None);
    for _ in 0..63 {
        fork.set(IVec2::Y, SOLID).unwrap();
    }
    assert_eq!(since(&fork, revision(&grid)), None);
    assert_eq!(since(&fork, start).unwrap().len(), 64);
    fork.set(IVec2::Y, EMPTY).unwrap();
    assert_eq!(since(&fork, start), None);
}

#[test]
fn a_saved_character_whose_ground_is_a_wall_falls() {
    let room = CellRect::from_size(4, 4);
    let air = Grid::new(TileSize::new(16, 16).unwrap(), room, Outside::Empty).unwrap();
    let hero = Character::platformer(Body::new(FixedVec::ZERO, SIZE));
    let mut stored = serde_json::to_value(hero).unwrap();
    stored["ground"] = json!([1, 0]);
    let mut hero: Character = serde_json::from_value(stored).unwrap();
    let delta = FixedVec::from_pixels(1, 2);
    hero.step(&air, &[], delta);
    assert_eq!(hero.body.position, delta);
}
