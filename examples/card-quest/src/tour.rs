//! A scripted run through the whole game, by keys and clicks alone.

use crate::CardQuest;
use kelapa::app::{Error, Headless, STEP};
use kelapa::tilemap_collision::{Filter, TileSource};
use kelapa::{IVec2, Key, UVec2, Vec2};
use std::collections::{BTreeMap, VecDeque};

type Run = Headless<CardQuest>;

/// Plays from the title to the ending, with a picture of each screen.
pub fn play(run: &mut Run) -> Result<(), Error> {
    run.advance(0.5)?;
    run.shot("1-title")?;
    click(run, "title", "play")?;
    run.hold(&[Key::Right], 0.8)?;
    run.advance(0.3)?;
    run.shot("2-walk")?;
    click(run, "hud", "pause")?;
    run.shot("3-pause")?;
    click(run, "pause", "resume")?;

    for (name, size) in [("4-portrait", [540, 960]), ("5-ultrawide", [1680, 540]), ("6-beach", [960, 540])] {
        run.resize(UVec2::from(size));
        fetch_card(run)?;
        run.advance(0.3)?;
        run.shot(name)?;
    }
    while run.game().stage.world.island.cards_left() > 0 {
        fetch_card(run)?;
    }
    run.advance(2.0)?;
    run.shot("7-won")?;
    println!("{}", run.game().status());
    Ok(())
}

/// The pixel in the middle of a control of an open screen.
pub fn control(run: &mut Run, screen: &str, name: &str) -> Result<Vec2, Error> {
    let stage = &mut run.game().stage;
    let view = stage.world.assets.view.ok_or("there is no view")?;
    let tree = &kelapa::screens::ui(&mut stage.screens, screen).ok_or("the screen is not shown")?.tree;
    Ok(view.to_screen().transform_point2(tree.world_box(tree.require(name)?).center()))
}

/// Clicks a control, and waits for the transitions.
pub fn click(run: &mut Run, screen: &str, name: &str) -> Result<(), Error> {
    let pixel = control(run, screen, name)?;
    run.click(pixel)?;
    run.advance(0.4).map(drop)
}

/// Steers to the nearest card with the arrow keys.
fn fetch_card(run: &mut Run) -> Result<(), Error> {
    let found = run.game().stage.world.island.found();
    for target in route(run.game()).ok_or("no card can be reached")? {
        for _ in 0..60 {
            let island = &run.game().stage.world.island;
            let Vec2 { x, y } = target - island.hero.feet();
            let wanted = [(x > 1.0, Key::Right), (x < -1.0, Key::Left), (y > 1.0, Key::Down), (y < -1.0, Key::Up)];
            let keys: Vec<Key> = wanted.into_iter().filter_map(|(is_wanted, key)| is_wanted.then_some(key)).collect();
            if island.found() > found {
                return Ok(());
            } else if keys.is_empty() {
                break;
            }
            run.hold(&keys, STEP)?;
        }
    }
    Err(format!("the hero is stuck: {}", run.game().status()).into())
}

/// The centres of the cells on the shortest way to a card.
fn route(game: &CardQuest) -> Option<Vec<Vec2>> {
    let island = &game.stage.world.island;
    let tile = island.obstacles.tile_size();
    let cell = |point: Vec2| (point / tile.size().to_vec2()).as_ivec2();
    let start = cell(island.hero.feet());
    let (mut came_from, mut frontier) = (BTreeMap::from([(start.to_array(), None)]), VecDeque::from([start]));
    let goal = loop {
        let here = frontier.pop_front()?;
        if island.cards.iter().any(|card| cell(*card) == here) {
            break here;
        }
        for next in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| here + step) {
            if !came_from.contains_key(&next.to_array()) && !island.obstacles.contains(tile.center(next), Filter::ALL) {
                came_from.insert(next.to_array(), Some(here));
                frontier.push_back(next);
            }
        }
    };
    let mut way: Vec<_> = std::iter::successors(Some(goal), |cell| came_from[&cell.to_array()])
        .map(|cell| tile.center(cell).to_vec2())
        .collect();
    way.reverse();
    Some(way)
}
