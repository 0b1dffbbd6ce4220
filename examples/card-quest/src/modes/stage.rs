//! What the modes can reach.

use crate::progress::{Progress, Save};
use crate::world::{World, complain};
use kelapa::app::{Error, Keys};
use kelapa::gui_registry::{Handle, Registry, Value};
use kelapa::source::Diagnostic;
use kelapa::{Button, Phase, PointerEvent, Vec2};

/// Where the game is to start over from, once this step is done.
#[derive(Debug)]
pub(crate) enum Start {
    Title,
    Saved(Box<Save>),
}

#[derive(Debug)]
pub(crate) struct Stage {
    pub(crate) world: World,
    pub(crate) screens: Registry<World>,
    pub(crate) keys: Keys,
    /// The last event of the pointer that is held on the scene.
    pub(crate) pointer: Option<PointerEvent>,
    /// Where a pointer went down on the scene since the last step.
    pub(crate) press: Option<Vec2>,
    pub(crate) start: Option<Start>,
}

impl Stage {
    pub(crate) fn new(mut world: World) -> Result<Self, Error> {
        Ok(Self {
            screens: crate::screens::load(&mut world.assets)?,
            world,
            keys: Keys::default(),
            pointer: None,
            press: None,
            start: None,
        })
    }

    pub(crate) fn reset(&mut self) -> Result<(), Error> {
        self.world.progress = Progress::default();
        self.world.go_to("island", "start")
    }

    /// The first finger, or the mouse's main button, leads the hero until it is let go.
    pub(crate) fn follow_pointer(&mut self, event: PointerEvent) {
        let is_held = self.pointer.is_some_and(|held| held.id == event.id);
        let is_main = event.button == Button::Primary;
        match event.phase {
            Phase::Down if is_main && (is_held || self.pointer.is_none()) => {
                self.press = Some(event.position);
                self.pointer = Some(event);
            }
            Phase::Move if is_held => self.pointer = Some(event),
            Phase::Up if is_held && is_main => self.pointer = None,
            Phase::Cancel if is_held => self.pointer = None,
            _ => {}
        }
    }

    pub(super) fn open(&mut self, screen: &str) -> Option<Handle> {
        let opened = self.screens.open(screen, Value::NONE, &mut self.world);
        self.report(opened.map_err(Error::from))
    }

    pub(super) fn close(&mut self, screen: &str) {
        let closed = self.screens.close(screen, &mut self.world);
        self.report(closed.map_err(Error::from));
    }

    /// The HUD belongs to the scene, and is not shown over a backdrop.
    pub(super) fn show_hud(&mut self) {
        let is_open = self.screens.open_names().any(|screen| screen == "hud");
        match (self.world.progress.backdrop.is_none(), is_open) {
            (true, false) => _ = self.open("hud"),
            (false, true) => self.close("hud"),
            _ => {}
        }
    }

    /// The word that a menu has closed with, which is empty if it gave none.
    pub(super) fn answer(&mut self, menu: Option<Handle>) -> Option<String> {
        menu.filter(|menu| !self.screens.is_open(*menu))
            .map(|menu| self.screens.take_result(menu).take().unwrap_or_default())
    }

    pub(super) fn notify(&mut self, words: Value) -> Result<(), Error> {
        Ok(self.screens.request(&mut self.world, |requests| {
            requests.enqueue("notice", words)
        })?)
    }

    pub(crate) fn save(&mut self) -> Result<(), Error> {
        let save = self.world.snapshot();
        self.world.saves.save("game", &save)?;
        self.notify(self.world.words("Saved."))
    }

    pub(crate) fn load(&mut self) -> Result<(), Error> {
        let Some(restored) = self.world.saves.load::<Save>("game")? else {
            return self.complain("There is no save yet.");
        };
        restored
            .data
            .progress
            .script
            .iter()
            .try_for_each(|script| script.fits(&self.world.scripts))?;
        self.start = Some(Start::Saved(Box::new(restored.data)));
        restored
            .damage
            .map_or(Ok(()), |_| self.complain("A damaged save was passed over."))
    }

    fn complain(&mut self, english: &str) -> Result<(), Error> {
        let words = self.world.words(english);
        Ok(self
            .screens
            .request(&mut self.world, |requests| complain(requests, words))?)
    }

    /// A failure is a toast and a warning, and the game goes on.
    pub(crate) fn report<T>(&mut self, outcome: Result<T, Error>) -> Option<T> {
        let error = match outcome {
            Ok(value) => return Some(value),
            Err(error) => error.to_string(),
        };
        self.world
            .assets
            .warnings
            .add(|| Diagnostic::new("card-quest", &error));
        _ = self.complain(&error);
        None
    }
}
