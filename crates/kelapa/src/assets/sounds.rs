//! The calls of [`Sound`](crate::sound::Sound) that load a file.

use super::Assets;
use crate::sound::{Play, Speaker, Voice};

impl Assets {
    /// Takes the platform's speaker, unless there is one already. A window does this for you.
    ///
    /// A browser always has one. A desktop needs the `audio` feature and a sound device, and
    /// otherwise stays silent.
    pub fn open_speaker(&mut self) {
        if !self.sound.has_speaker()
            && let Some(speaker) = platform_speaker()
        {
            self.set_speaker(speaker);
        }
    }

    /// Has `speaker` play from now on.
    pub fn set_speaker(&mut self, speaker: Box<dyn Speaker>) {
        self.sound.set_speaker(speaker, &mut loading!(self));
    }

    /// [`Sound::play`](crate::sound::Sound::play).
    pub fn play(&mut self, path: &str, play: Play) -> Voice {
        self.sound.play(path, play, &mut loading!(self))
    }

    /// Plays a sound once, as it is in its file.
    pub fn play_effect(&mut self, path: &str) {
        self.play(path, Play::effect());
    }

    /// Loops a piece in place of the last, or with `None` stops. A piece that is playing already
    /// goes on undisturbed.
    pub fn play_music(&mut self, path: Option<&str>) {
        self.cross_fade(path, 0.0);
    }

    /// [`Sound::cross_fade`](crate::sound::Sound::cross_fade).
    pub fn cross_fade(&mut self, path: Option<&str>, seconds: f32) {
        self.sound.cross_fade(path, seconds, &mut loading!(self));
    }

    /// The piece that is playing.
    pub fn music(&self) -> Option<&str> {
        self.sound.music()
    }

    /// Sets the loudness of everything, from 0 to 1.
    pub fn set_volume(&mut self, volume: f32) {
        self.sound.set_volume(volume);
    }

    /// Starts and stops the sounds of layouts, and then does
    /// [`Sound::update`](crate::sound::Sound::update).
    pub fn update_sound(&mut self) {
        #[cfg(feature = "layout-media")]
        self.follow_widget_sounds();
        self.sound.update(&mut loading!(self));
    }

    #[cfg(feature = "layout-media")]
    fn follow_widget_sounds(&mut self) {
        use kelapa_screens::SoundChange;
        while let Some(change) = self.gui.sounds.next_change() {
            match change {
                SoundChange::Start(id, request) => {
                    // A loop is most often a screen's music.
                    let play = if request.is_looped {
                        Play::music()
                    } else {
                        Play::effect()
                    };
                    // The screen holds the file. The default lease would keep it for ever.
                    let voice = self
                        .briefly(|assets| assets.play(&request.path, play.volume(request.volume)));
                    self.widget_voices.insert(id, voice);
                }
                SoundChange::Stop(id) => {
                    if let Some(voice) = self.widget_voices.remove(&id) {
                        self.sound.stop(voice, 0.0);
                    }
                }
            }
        }
    }

    /// Runs `action` under a lease that ends with it.
    #[cfg(feature = "layout-media")]
    fn briefly<T>(&mut self, action: impl FnOnce(&mut Self) -> T) -> T {
        let lease = self.store.lease();
        let outer = self.store.swap_holder(lease);
        let outcome = action(self);
        self.store.swap_holder(outer);
        self.loading().release(lease);
        outcome
    }
}

fn platform_speaker() -> Option<Box<dyn Speaker>> {
    cfg_select! {
        target_arch = "wasm32" => { Some(Box::new(crate::web::WebAudio::default())) }
        feature = "sound-device" => { Some(Box::new(crate::sound::Mixer::open()?)) }
        _ => { None }
    }
}
