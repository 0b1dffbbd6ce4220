//! What the screens can reach.

use crate::progress::{Hero, Progress, Save};
use crate::scene::Scene;
use crate::settings::Settings;
use kelapa::app::Error;
use kelapa::gui_registry::{Requests, Value};
use kelapa::saves::Saves;
use kelapa::script::Scripts;
use kelapa::source::MemoryFiles;
use kelapa::{Assets, Filter};

#[derive(Debug)]
pub(crate) struct World {
    pub(crate) assets: Assets,
    pub(crate) scripts: Scripts,
    pub(crate) scene: Scene,
    pub(crate) progress: Progress,
    pub(crate) settings: Settings,
    pub(crate) saves: Saves,
    /// What the player has said to the dialogue that is shown: the choice, or 0.
    pub(crate) answer: Option<usize>,
    pub(crate) wants_pause: bool,
}

impl AsMut<Assets> for World {
    fn as_mut(&mut self) -> &mut Assets {
        &mut self.assets
    }
}

/// Loads what is never released.
pub(crate) fn load_lasting(assets: &mut Assets) -> Result<Scripts, Error> {
    assets.default_font = assets.truetype_font("fonts/island.ttf")?;
    assets.load_sheet("sprites.json")?;
    Ok(Scripts::load("scripts/story.script", &mut assets.files)?)
}

impl World {
    pub(crate) fn new() -> Result<Self, Error> {
        let mut assets = Assets::new(kelapa::embed!("assets"));
        assets.filter = Filter::Nearest;
        Ok(Self {
            scripts: load_lasting(&mut assets)?,
            scene: Scene::load("island", &mut assets)?,
            assets,
            progress: Progress::default(),
            settings: Settings::default(),
            saves: Saves::new(MemoryFiles::new()),
            answer: None,
            wants_pause: false,
        })
    }

    pub(crate) fn hero(&mut self) -> &mut Hero {
        &mut self.progress.hero
    }

    pub(crate) fn change_scene(&mut self, name: &str) -> Result<(), Error> {
        let left = std::mem::replace(&mut self.scene, Scene::load(name, &mut self.assets)?);
        self.assets.release(left.lease);
        self.scene
            .places
            .follow(&self.progress.variables, &mut self.scene.obstacles)
    }

    pub(crate) fn go_to(&mut self, scene: &str, arrival: &str) -> Result<(), Error> {
        self.change_scene(scene)?;
        self.scene
            .arrival(arrival)
            .map(|feet| self.scene.put_hero(feet))
    }

    pub(crate) fn snapshot(&self) -> Save {
        Save {
            scene: self.scene.name.clone(),
            feet: self.scene.walker.feet(),
            progress: self.progress.clone(),
        }
    }

    pub(crate) fn restore(&mut self, save: Save) -> Result<(), Error> {
        self.progress = save.progress;
        // The first release had its music in WAV files.
        if let Some(music) = &mut self.progress.music {
            *music = music.replace(".wav", ".ogg");
        }
        self.change_scene(&save.scene)
            .map(|()| self.scene.put_hero(save.feet))
    }

    /// A text in the player's language, as the argument of a toast.
    pub(crate) fn words(&self, english: &str) -> Value {
        Value::new(
            self.assets
                .strings()
                .get(english)
                .map_or(english, String::as_str)
                .to_owned(),
        )
    }
}

/// A later complaint takes the place of one that is showing.
pub(crate) fn complain(requests: &mut Requests, words: Value) {
    requests.open("error", words);
}
