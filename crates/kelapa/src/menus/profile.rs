//! What belongs to the player.

use crate::Assets;
use crate::saves::Saves;
use crate::sound::Bus;
use kelapa_input::{Bindings, Controls};
use kelapa_source::{Diagnostic, MemoryFiles};
use serde::{Deserialize, Serialize, de::DeserializeOwned};

const SAVE_NAME: &str = "settings";

/// What the player has chosen, apart from the bindings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default)]
#[non_exhaustive]
pub struct Settings {
    /// The path of a string table. One that the game does not have stands for its first.
    pub language: String,
    /// The volume of the music's bus: 0.6.
    pub music: f32,
    /// The volume of the effects' bus: 0.8.
    pub effects: f32,
    /// Whether the game fills the screen.
    pub is_fullscreen: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            language: String::new(),
            music: 0.6,
            effects: 0.8,
            is_fullscreen: false,
        }
    }
}

#[derive(Serialize, Deserialize)]
struct Stored<A> {
    settings: Settings,
    bindings: Bindings<A>,
}

/// A player's settings, controls and saves.
///
/// ```
/// use kelapa::input::{Bindings, Controls};
/// use kelapa::{Assets, menus::Profile, source::MemoryFiles};
///
/// let mut assets = Assets::new(MemoryFiles::new());
/// let mut profile = Profile::new(Controls::new(Bindings::<u8>::new()), &[], &mut assets)?;
/// profile.save("The cave", &120u32)?;
/// assert_eq!(profile.load()?, Some(120u32));
/// # Ok::<(), kelapa::source::Diagnostic>(())
/// ```
#[derive(Debug)]
pub struct Profile<A> {
    /// Call [`keep_settings`](Self::keep_settings) after changing them.
    pub settings: Settings,
    /// The player's actions. Their bindings are kept with the settings.
    pub controls: Controls<A>,
    /// They stay in memory until [`open`](Self::open).
    pub saves: Saves,
    /// The name of the save that is being played. At first it is `slot-1`.
    pub slot: String,
    pub(super) languages: &'static [&'static str],
    pub(super) first_bindings: Bindings<A>,
}

impl<A: Copy + PartialEq + Serialize + DeserializeOwned> Profile<A> {
    /// Puts the default settings into effect. `languages` are the paths of the string tables, in
    /// the order of the menu's options.
    ///
    /// # Errors
    /// The first string table cannot be read.
    pub fn new(
        controls: Controls<A>,
        languages: &'static [&'static str],
        assets: &mut Assets,
    ) -> Result<Self, Diagnostic> {
        let profile = Self {
            settings: Settings::default(),
            first_bindings: controls.bindings.clone(),
            controls,
            saves: Saves::new(MemoryFiles::new()),
            slot: "slot-1".into(),
            languages,
        };
        profile.apply(assets)?;
        Ok(profile)
    }

    /// Takes these saves, and puts the settings that they hold into effect. Call it in
    /// `Game::go_live`.
    ///
    /// # Errors
    /// The settings or their string table cannot be read. The saves are taken all the same.
    pub fn open(&mut self, saves: Saves, assets: &mut Assets) -> Result<(), Diagnostic> {
        self.saves = saves;
        if let Some(stored) = self.saves.load::<Stored<A>>(SAVE_NAME)? {
            self.settings = stored.data.settings;
            self.controls.bindings.restore(stored.data.bindings);
            assets.window.is_fullscreen = self.settings.is_fullscreen;
        }
        self.apply(assets)
    }

    /// Puts the settings into effect, and saves them with the bindings.
    ///
    /// # Errors
    /// The string table cannot be read, or the save cannot be written.
    pub fn keep_settings(&mut self, assets: &mut Assets) -> Result<(), Diagnostic> {
        assets.window.is_fullscreen = self.settings.is_fullscreen;
        self.apply(assets)?;
        self.store()
    }

    pub(super) fn store(&mut self) -> Result<(), Diagnostic> {
        let stored = Stored {
            settings: self.settings.clone(),
            bindings: self.controls.bindings.clone(),
        };
        self.saves.save(SAVE_NAME, &stored)
    }

    /// Saves a game in the [`slot`](Self::slot). The menu looks `summary` up in the string table.
    ///
    /// # Errors
    /// Those of [`Saves::save`].
    pub fn save<T: Serialize + DeserializeOwned>(
        &mut self,
        summary: &str,
        data: &T,
    ) -> Result<(), Diagnostic> {
        self.saves.save_with_summary(&self.slot, summary, data)
    }

    /// The game in the [`slot`](Self::slot), unless that is empty.
    ///
    /// # Errors
    /// Those of [`Saves::load`].
    pub fn load<T: DeserializeOwned>(&mut self) -> Result<Option<T>, Diagnostic> {
        Ok(self.saves.load(&self.slot)?.map(|restored| restored.data))
    }

    /// The place of the chosen language among the game's.
    pub(super) fn language(&self) -> usize {
        let is_chosen = |path: &&str| *path == self.settings.language;
        self.languages.iter().position(is_chosen).unwrap_or(0)
    }

    fn apply(&self, assets: &mut Assets) -> Result<(), Diagnostic> {
        assets.sound.set_bus_volume(Bus::Music, self.settings.music);
        assets
            .sound
            .set_bus_volume(Bus::Effects, self.settings.effects);
        match self.languages.get(self.language()) {
            Some(path) => assets.load_strings(path),
            None => Ok(()),
        }
    }
}
