//! The states of the game's loop.

use crate::game::Stage;
use kelapa::app::Error;
use kelapa::fsm::{Next, State};
use kelapa::gui_registry::{Handle, Value};
use kelapa::{Key, Vec2};
use std::mem;

/// A mode that shows a menu holds its handle, once it has entered.
#[derive(Debug)]
pub(crate) enum Mode {
    Title(Option<Handle>),
    Walk,
    Pause(Option<Handle>),
    Won(Option<Handle>),
}

/// How a menu over the walk ends.
#[derive(Debug, PartialEq)]
pub(crate) enum Choice {
    Resume,
    Leave,
}

impl Mode {
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Title(_) => "title",
            Self::Walk => "walk",
            Self::Pause(_) => "pause",
            Self::Won(_) => "won",
        }
    }

    pub(crate) fn is_still(&self) -> bool {
        matches!(self, Self::Pause(_) | Self::Won(_))
    }
}

impl State<Stage> for Mode {
    type Outcome = Choice;

    fn enter(&mut self, stage: &mut Stage) {
        let name = self.name();
        match self {
            Self::Walk => {
                stage.world.island.restart();
                stage.open("hud");
            }
            Self::Title(menu) | Self::Pause(menu) | Self::Won(menu) => *menu = stage.open(name),
        }
    }

    fn run(&mut self, stage: &mut Stage) -> Next<Self, Choice> {
        match *self {
            Self::Title(menu) => {
                stage.world.island.step(Vec2::ZERO);
                match stage.answer(menu).as_deref() {
                    None => Next::Stay,
                    Some("play") => Next::Push(Self::Walk),
                    Some(_) => Next::Quit,
                }
            }
            Self::Walk => walk(stage),
            Self::Pause(menu) | Self::Won(menu) => match stage.answer(menu).as_deref() {
                None => Next::Stay,
                Some("leave") => Next::Pop(Choice::Leave),
                Some(_) => Next::Pop(Choice::Resume),
            },
        }
    }

    fn resume(&mut self, choice: Choice, stage: &mut Stage) {
        match self {
            Self::Walk => stage.is_leaving = choice == Choice::Leave,
            _ => self.enter(stage),
        }
    }

    fn exit(&mut self, stage: &mut Stage) {
        if let Self::Walk = self {
            let closed = stage.screens.close("hud", &mut stage.world);
            stage.note(closed);
        }
    }
}

fn walk(stage: &mut Stage) -> Next<Mode, Choice> {
    if mem::take(&mut stage.is_leaving) {
        return Next::Pop(Choice::Leave);
    } else if mem::take(&mut stage.world.wants_pause) || stage.keys.was_pressed(Key::Escape) {
        return Next::Push(Mode::Pause(None));
    }
    let island = &mut stage.world.island;
    let heading = stage.pointer.map_or(stage.keys.direction(), |pointer| island.heading_to(pointer));
    let found = island.found();
    island.step(heading);
    match island.cards_left() {
        _ if island.found() == found => Next::Stay,
        0 => Next::Push(Mode::Won(None)),
        left => {
            let message = Value::new(format!("A card! {left} more to find."));
            let shown = stage.screens.request(&mut stage.world, |requests| requests.enqueue("toast", message));
            stage.note(shown);
            Next::Stay
        }
    }
}

impl Stage {
    fn open(&mut self, screen: &str) -> Option<Handle> {
        let opened = self.screens.open(screen, Value::NONE, &mut self.world);
        self.note(opened)
    }

    /// The word that a menu has closed with, which is empty if it gave none.
    fn answer(&mut self, menu: Option<Handle>) -> Option<String> {
        menu.filter(|menu| !self.screens.is_open(*menu))
            .map(|menu| self.screens.take_result(menu).take().unwrap_or_default())
    }

    fn note<T>(&mut self, outcome: Result<T, impl Into<Error>>) -> Option<T> {
        outcome.map_err(|error| self.failure = Some(error.into())).ok()
    }
}
