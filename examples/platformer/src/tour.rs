//! A scripted run that visits each feature, and fails if one does not work.

use crate::Platformer;
use kelapa::app::{Error, Headless, STEP};
use kelapa::{Key, Vec2};

fn feet(game: &Platformer) -> Vec2 {
    game.hero.body.rect().max
}

fn stands_at(game: &Platformer, height: f32) -> bool {
    game.hero.state().is_grounded() && feet(game).y == height
}

/// Holds keys until a goal is reached.
fn until(
    run: &mut Headless<Platformer>,
    keys: &[Key],
    goal: &str,
    is_reached: fn(&Platformer) -> bool,
) -> Result<(), Error> {
    for _ in 0..600 {
        run.hold(keys, STEP)?;
        if is_reached(run.game()) {
            return Ok(());
        }
    }
    Err(format!("the hero did not {goal}, and is at {}", feet(run.game())).into())
}

/// Over the hill, up and down through the ledges, and up the lift.
///
/// # Errors
/// Fails if the game does, or a picture cannot be saved.
pub fn tour(run: &mut Headless<Platformer>) -> Result<(), Error> {
    until(run, &[Key::Right], "climb the hill", |game| game.coins == 1)?;
    until(run, &[Key::Right], "walk down it", |game| {
        feet(game).x > 230.0 && game.hero.state().is_grounded()
    })?;
    run.shot("slope")?;
    until(run, &[Key::Right], "cross the step", |game| {
        feet(game).x > 396.0
    })?;
    until(run, &[Key::Space], "jump up through two ledges", |game| {
        stands_at(game, 208.0)
    })?;
    run.shot("one-way")?;
    until(run, &[Key::Down], "drop through them", |game| {
        stands_at(game, 304.0)
    })?;
    until(run, &[Key::Right], "reach the lift", |game| {
        feet(game).x > 476.0
    })?;
    until(run, &[], "see it come down", |game| {
        game.lift.position.y.to_f32() == 304.0 && game.lift.motion.y.0 > 0
    })?;
    until(run, &[Key::Right], "board it", |game| feet(game).x > 510.0)?;
    until(run, &[], "ride it", |game| {
        game.hero.state().platform.is_some() && feet(game).y < 200.0
    })?;
    run.shot("lift")?;
    until(run, &[], "reach the top", |game| stands_at(game, 128.0))?;
    until(run, &[Key::Right], "take the coins there", |game| {
        game.coins == 4
    })?;
    println!(
        "The hero crossed the slopes and ledges, rode the lift and took {} coins.",
        run.game().coins
    );
    Ok(())
}

#[test]
fn the_tour_reaches_every_goal() -> Result<(), Error> {
    tour(&mut Headless::new(
        Platformer::new()?,
        kelapa::UVec2::new(160, 88),
    ))
}
