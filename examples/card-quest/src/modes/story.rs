//! Carries out a script's steps.

use super::{Mode, Stage, Start};
use crate::battle::{Battle, Foe};
use crate::items::Item;
use crate::progress::{FULL_HEALTH, Progress};
use crate::screens::Speech;
use kelapa::app::Error;
use kelapa::fsm::Next;
use kelapa::gui_registry::{Handle, Value};
use kelapa::script::{Reply, Step};

/// What the present step waits for.
#[derive(Clone, Copy, Debug)]
pub(crate) enum Waiting {
    Nothing,
    Reading,
    Choosing,
    Screen(Handle),
}

pub(super) fn reply(reply: Reply, stage: &mut Stage) -> Result<(), Error> {
    Ok(stage
        .world
        .progress
        .script
        .as_mut()
        .map_or(Ok(()), |script| script.reply(reply))?)
}

pub(super) fn run(waiting: &mut Waiting, stage: &mut Stage) -> super::Step {
    let answer = match (*waiting, stage.world.answer.take()) {
        (Waiting::Nothing, _) => None,
        (Waiting::Reading, Some(_)) => Some(Reply::Done),
        (Waiting::Choosing, Some(choice)) => Some(Reply::Chose(choice)),
        (Waiting::Screen(screen), _) if !stage.screens.is_open(screen) => Some(Reply::Done),
        _ => return Ok(Next::Stay),
    };
    *waiting = Waiting::Nothing;
    // A script that fails ends, so that the player is not stuck in it.
    let next = answer
        .map_or(Ok(()), |answer| reply(answer, stage))
        .and_then(|()| go_on(waiting, stage));
    next.inspect(|_| stage.show_hud())
        .inspect_err(|_| stage.world.progress.script = None)
}

/// Takes steps until one has to wait.
fn go_on(waiting: &mut Waiting, stage: &mut Stage) -> super::Step {
    loop {
        let world = &mut stage.world;
        let Progress {
            script: Some(script),
            variables,
            ..
        } = &mut world.progress
        else {
            return Ok(Next::Pop(None));
        };
        let step = script.step(&world.scripts, variables, world.assets.strings())?;
        // A restored game may be in the middle of a battle, which holds only if the script still
        // has it here.
        let saved_battle = world.progress.battle.take();
        let answer = match step {
            Step::Say { speaker, text } => {
                *waiting = Waiting::Reading;
                return speak(
                    Speech {
                        speaker,
                        line: Some(text),
                        choices: Vec::new(),
                    },
                    stage,
                );
            }
            Step::Choice {
                speaker,
                prompt,
                options,
            } => {
                *waiting = Waiting::Choosing;
                return speak(
                    Speech {
                        speaker,
                        line: prompt,
                        choices: options,
                    },
                    stage,
                );
            }
            Step::Open { screen } => {
                stage.close("dialogue");
                *waiting =
                    Waiting::Screen(stage.screens.open(&screen, Value::NONE, &mut stage.world)?);
                return Ok(Next::Stay);
            }
            Step::Battle { enemy } => {
                let foe = Foe::named(&enemy)?;
                let saved_battle = saved_battle.filter(|battle| battle.foe == foe);
                world.progress.battle =
                    Some(saved_battle.unwrap_or_else(|| Battle::new(foe, &world.progress.bag)));
                stage.close("dialogue");
                return Ok(Next::Push(Mode::Battle));
            }
            Step::End => {
                world.progress.script = None;
                return Ok(Next::Pop(None));
            }
            step => act(step, stage)?,
        };
        reply(answer, stage)?;
    }
}

fn speak(speech: Speech, stage: &mut Stage) -> super::Step {
    stage
        .screens
        .open("dialogue", Value::new(speech), &mut stage.world)?;
    Ok(Next::Stay)
}

/// The steps that take no time.
fn act(step: Step, stage: &mut Stage) -> Result<Reply, Error> {
    let world = &mut stage.world;
    let Progress {
        hero,
        bag,
        backdrop,
        music,
        ..
    } = &mut world.progress;
    match step {
        Step::CheckItem { item } => {
            return Ok(Reply::Count(if item == "gold" {
                hero.gold()
            } else {
                bag.count(Item::named(&item)?)
            }));
        }
        Step::Give { item, count } => {
            match item.as_str() {
                "gold" => _ = hero.set_gold(hero.gold().saturating_add(count)),
                _ => bag.add(Item::named(&item)?, count),
            }
            world.assets.play_effect("sounds/coin.ogg");
        }
        Step::Take { item, count } if item == "gold" => {
            _ = hero.set_gold(hero.gold().saturating_sub(count))
        }
        Step::Take { item, count } => bag.take(Item::named(&item)?, count),
        Step::Notice { text } => stage.notify(Value::new(text.to_string()))?,
        Step::Background { picture } => {
            picture
                .iter()
                .try_for_each(|path| world.assets.picture(path).map(drop))?;
            *backdrop = picture;
        }
        Step::Music { track } => *music = track,
        Step::Scene { name, arrival } => {
            *music = None;
            world.go_to(&name, arrival.as_deref().unwrap_or("start"))?;
        }
        Step::Command { name, .. } if name == "heal" => hero.heal(FULL_HEALTH),
        Step::Command { name, .. } if name == "finish" => stage.start = Some(Start::Title),
        step => return Err(format!("the game does not know the step {step:?}").into()),
    }
    Ok(Reply::Done)
}
