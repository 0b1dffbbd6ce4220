//! What the screens can reach, and what is saved.

use crate::controls::{self, Act};
use crate::level::{HEARTS, Level};
use kelapa::menus::{self, Profile};
use kelapa::{Assets, Curtain, Filter, Transition, app::Error, model::model};

/// In the order of the drop-down.
const LANGUAGES: [&str; 3] = ["strings/en.json", "strings/es.json", "strings/zh.json"];

model! {
    /// What a slot holds. It is saved at the start of each level.
    #[model(serde)]
    #[derive(Debug)]
    pub struct Progress {
        level: usize,
        gems: u32,
        falls: u32,
        has_key: bool,
        hearts: i64 = HEARTS,
        health: f32 = |&hearts| hearts as f32 / HEARTS as f32,
    }
}

/// What a transition leads to.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Next {
    Title,
    Level,
    LastFlag,
    Quit,
}

/// The game's context.
#[derive(Debug)]
pub struct World {
    /// The level that is played, or that lies behind a menu.
    pub level: Level,
    /// How far the player has come.
    pub progress: Progress,
    /// The player's settings, controls and saves.
    pub profile: Profile<Act>,
    pub(crate) assets: Assets,
    pub(crate) transition: Transition<Next>,
}

impl AsMut<Assets> for World {
    fn as_mut(&mut self) -> &mut Assets {
        &mut self.assets
    }
}

impl World {
    pub(crate) fn new() -> Result<Self, Error> {
        let mut assets = Assets::new(kelapa::embed!("assets"));
        assets.filter = Filter::Nearest;
        assets.default_font = assets.truetype_font("fonts/game.ttf")?;
        assets.load_sheet("sprites.json")?;
        assets.load_theme("ui/theme.json")?;
        Ok(Self {
            level: Level::load(0, &mut assets)?,
            progress: Progress::new(),
            profile: Profile::new(controls::new(&assets)?, &LANGUAGES, &mut assets)?,
            transition: Transition::default(),
            assets,
        })
    }

    pub(crate) fn fade_to(&mut self, next: Next) {
        self.transition.start(Curtain::Fade, 0.6, next);
    }
}

impl menus::Context for World {
    type Action = Act;

    fn profile(&mut self) -> (&mut Profile<Act>, &mut Assets) {
        (&mut self.profile, &mut self.assets)
    }

    fn play(&mut self) -> Result<(), Error> {
        self.progress = self.profile.load()?.unwrap_or_default();
        self.fade_to(Next::Level);
        Ok(())
    }
}
