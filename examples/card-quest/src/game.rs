//! The parts of the game, and the order of a frame.

use crate::hud::Hud;
use crate::island::Island;
use crate::mode::Mode;
use kelapa::app::{Error, Flow, Game, Keys};
use kelapa::fsm::Stack;
use kelapa::gui_registry::{Registry, Response};
use kelapa::resolution::{Policy, Resolution, View};
use kelapa::screens::{self, layout};
use kelapa::{Assets, Filter, InputEvent, Phase, Vec2};

/// What the screens can reach.
#[derive(Debug)]
pub(crate) struct World {
    pub(crate) assets: Assets,
    pub(crate) island: Island,
    pub(crate) wants_pause: bool,
}

impl AsMut<Assets> for World {
    fn as_mut(&mut self) -> &mut Assets {
        &mut self.assets
    }
}

/// What the modes can reach.
#[derive(Debug)]
pub(crate) struct Stage {
    pub(crate) world: World,
    pub(crate) screens: Registry<World>,
    pub(crate) keys: Keys,
    /// Where a pointer is held on the island, in design units.
    pub(crate) pointer: Option<Vec2>,
    /// The player has chosen to end the walk.
    pub(crate) is_leaving: bool,
    /// A mode's hooks cannot return an error, so they leave it here.
    pub(crate) failure: Option<Error>,
}

/// The game.
#[derive(Debug)]
pub struct CardQuest {
    pub(crate) stage: Stage,
    modes: Stack<Mode>,
    /// With `CARD_QUEST_TRACE` set, the last line that was printed.
    trace: Option<String>,
}

impl CardQuest {
    /// Loads the game, at its title screen.
    pub fn new() -> Result<Self, Error> {
        let mut assets = Assets::new(crate::embedded::files());
        assets.filter = Filter::Nearest;
        assets.load_sheet("sprites.json")?;
        let mut screens = screens::load("ui/screens.csv", &mut assets)?;
        screens.register("hud", layout::<Hud, _>)?;

        let world = World { island: Island::load(&mut assets)?, assets, wants_pause: false };
        let mut stage =
            Stage { world, screens, keys: Keys::default(), pointer: None, is_leaving: false, failure: None };
        let modes = Stack::start(Mode::Title(None), &mut stage);
        Ok(Self { stage, modes, trace: std::env::var_os("CARD_QUEST_TRACE").map(|_| String::new()) })
    }

    /// The mode, the hero's place and the cards found, in one line.
    pub fn status(&self) -> String {
        let (island, mode) = (&self.stage.world.island, self.modes.top().map_or("ended", Mode::name));
        let Vec2 { x, y } = island.hero.feet().round();
        format!(
            "{mode} at {x},{y}{} with {} cards",
            if island.hero.is_blocked() { " blocked" } else { "" },
            island.found()
        )
    }
}

impl Game for CardQuest {
    fn assets(&mut self) -> &mut Assets {
        &mut self.stage.world.assets
    }

    fn resolution(&self) -> Resolution {
        Resolution::turning(Vec2::new(480.0, 270.0), Vec2::new(270.0, 480.0), Policy::EXPAND)
    }

    fn input(&mut self, event: InputEvent) -> Result<(), Error> {
        let Stage { world, screens, keys, pointer, .. } = &mut self.stage;
        if screens.input(event, world)? == Response::Taken {
            return Ok(());
        }
        keys.input(event);
        match event {
            InputEvent::Pointer(touch) if touch.phase == Phase::Down => *pointer = Some(touch.position),
            InputEvent::Pointer(touch) if touch.phase == Phase::Move => *pointer = pointer.and(Some(touch.position)),
            InputEvent::Pointer(_) | InputEvent::FocusLost => *pointer = None,
            _ => {}
        }
        Ok(())
    }

    fn update(&mut self, dt: f32) -> Result<Flow, Error> {
        self.modes.step(&mut self.stage)?;
        self.stage.screens.update(dt, &mut self.stage.world)?;
        self.stage.keys.end_step();
        if let Some(status) =
            self.trace.as_ref().map(|_| self.status()).filter(|status| Some(status) != self.trace.as_ref())
        {
            println!("{status}");
            self.trace = Some(status);
        }
        self.stage.failure.take().map_or(Ok(if self.modes.has_ended() { Flow::Quit } else { Flow::Continue }), Err)
    }

    fn draw(&mut self, view: &View, blend: f32) {
        let Stage { world, screens, .. } = &mut self.stage;
        // A paused island makes no steps to blend between.
        let blend = if self.modes.top().is_some_and(Mode::is_still) { 1.0 } else { blend };
        world.island.draw(view, blend, &mut world.assets);
        screens.draw(world);
    }
}
