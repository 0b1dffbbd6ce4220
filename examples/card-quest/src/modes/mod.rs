//! The states of the game's loop.

mod stage;
mod story;

pub(crate) use stage::{Stage, Start};

use kelapa::Vec2;
use kelapa::app::{Error, STEP};
use kelapa::fsm::{Next, State};
use kelapa::gui_registry::Handle;
use kelapa::script::Reply;
use std::mem;
use story::Waiting;

/// A mode that shows a menu holds its handle, once it has entered.
#[derive(Debug)]
pub(crate) enum Mode {
    Title(Option<Handle>),
    Walk,
    Story(Waiting),
    Battle,
    Pause(Option<Handle>),
    /// Asks whether the player really wants to go back to the title.
    Leave(Option<Handle>),
}

/// A battle pops with the reply for the script that started it.
type Step = Result<Next<Mode, Option<Reply>>, Error>;

impl Mode {
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Title(_) => "title",
            Self::Walk => "walk",
            Self::Story(_) => "story",
            Self::Battle => "battle",
            Self::Pause(_) | Self::Leave(_) => "pause",
        }
    }

    pub(crate) fn moves_scene(&self) -> bool {
        matches!(self, Self::Title(_) | Self::Walk)
    }

    /// The screens that it opens when it enters, and closes when it exits.
    fn screens(&self) -> &'static [&'static str] {
        match self {
            Self::Title(_) => &["title"],
            Self::Walk => &["corner"],
            Self::Story(_) => &[],
            Self::Battle => &["battle"],
            Self::Pause(_) => &["pause"],
            Self::Leave(_) => &["leave"],
        }
    }
}

impl State<Stage> for Mode {
    type Outcome = Option<Reply>;

    fn enter(&mut self, stage: &mut Stage) {
        let handle = self
            .screens()
            .iter()
            .filter_map(|screen| stage.open(screen))
            .last();
        if let Self::Title(menu) | Self::Pause(menu) | Self::Leave(menu) = self {
            *menu = handle;
        }
    }

    fn run(&mut self, stage: &mut Stage) -> Next<Self, Self::Outcome> {
        let wants_pause = mem::take(&mut stage.world.wants_pause);
        let step = match self {
            Self::Title(menu) => title(menu, stage),
            Self::Pause(menu) => pause(menu, stage),
            Self::Leave(menu) => Ok(leave(*menu, stage)),
            _ if wants_pause => Ok(Next::Push(Self::Pause(None))),
            Self::Walk => walk(stage),
            Self::Story(waiting) => story::run(waiting, stage),
            Self::Battle => Ok(battle(stage)),
        };
        stage.report(step).unwrap_or(Next::Stay)
    }

    fn resume(&mut self, reply: Self::Outcome, stage: &mut Stage) {
        // With no reply the step is shown again, since the language may have changed during a
        // pause.
        if let Self::Story(waiting) = self {
            *waiting = Waiting::Nothing;
            let replied = reply.map_or(Ok(()), |reply| story::reply(reply, stage));
            stage.report(replied);
        }
    }

    fn exit(&mut self, stage: &mut Stage) {
        let others: &[&str] = match self {
            Self::Walk => &["hud", "bag"],
            Self::Story(_) => &["dialogue", "shop", "ending"],
            Self::Title(_) | Self::Pause(_) => &["settings"],
            Self::Battle | Self::Leave(_) => &[],
        };
        for screen in self.screens().iter().chain(others) {
            stage.close(screen);
        }
    }
}

fn title(menu: &mut Option<Handle>, stage: &mut Stage) -> Step {
    stage
        .world
        .scene
        .step(Vec2::ZERO, &stage.world.progress.variables)?;
    let Some(answer) = stage.answer(*menu) else {
        return Ok(Next::Stay);
    };
    match answer.as_str() {
        "play" => {
            stage.world.progress.script = Some(stage.world.scripts.start("welcome")?);
            Ok(Next::Switch(Mode::Walk))
        }
        "load" => {
            *menu = stage.open("title");
            stage.load().map(|()| Next::Stay)
        }
        _ => Ok(Next::Quit),
    }
}

fn pause(menu: &mut Option<Handle>, stage: &mut Stage) -> Step {
    let Some(answer) = stage.answer(*menu) else {
        return Ok(Next::Stay);
    };
    let done = match answer.as_str() {
        "save" => stage.save(),
        "load" => stage.load(),
        "leave" => return Ok(Next::Switch(Mode::Leave(None))),
        _ => Ok(()),
    };
    stage.report(done);
    Ok(Next::Pop(None))
}

fn leave(menu: Option<Handle>, stage: &mut Stage) -> Next<Mode, Option<Reply>> {
    let Some(answer) = stage.answer(menu) else {
        return Next::Stay;
    };
    if answer == "leave" {
        stage.start = Some(Start::Title);
    }
    Next::Pop(None)
}

fn walk(stage: &mut Stage) -> Step {
    if stage.world.progress.script.is_some() {
        return Ok(Next::Push(Mode::Story(Waiting::Nothing)));
    }
    stage.show_hud();
    let world = &mut stage.world;
    let is_free = stage.screens.open_names().all(|screen| screen != "bag");
    let scene = &mut world.scene;
    if let Some((press, view)) = stage.press.zip(world.assets.view) {
        scene.press_at(press, &view);
    }
    scene
        .guide
        .watch_pointer(stage.pointer.is_some(), &scene.obstacles);
    if !is_free {
        scene.guide.stop();
    }
    let pointed = stage
        .pointer
        .zip(world.assets.view)
        .map(|(pointer, view)| world.scene.heading_to(pointer.position, &view));
    let heading = if is_free {
        pointed.unwrap_or(stage.keys.direction())
    } else {
        Vec2::ZERO
    };
    if let Some(script) = world.scene.step(heading, &world.progress.variables)? {
        world.progress.script = Some(world.scripts.start(script)?);
    }
    Ok(Next::Stay)
}

fn battle(stage: &mut Stage) -> Next<Mode, Option<Reply>> {
    let progress = &mut stage.world.progress;
    let Some(has_won) = progress
        .battle
        .as_mut()
        .map_or(Some(false), |battle| battle.step(STEP, &mut progress.hero))
    else {
        return Next::Stay;
    };
    progress.battle = None;
    if has_won {
        progress.hero.heal(10);
        stage.world.assets.play_effect("sounds/win.ogg");
    }
    Next::Pop(Some(if has_won { Reply::Won } else { Reply::Lost }))
}
