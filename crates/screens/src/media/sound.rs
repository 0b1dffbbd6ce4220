//! A sound in a layout.

use super::settings;
use crate::{Gui, SetText, SoundRequest, Sounding, with_host};
use core::mem;
use kelapa_assets::SoundLoader;
use kelapa_layout::Custom;
use kelapa_widgets::{Control, Widget};

pub(super) fn register(gui: &mut Gui) {
    gui.widgets
        .register(Custom::SOUND, |_| SoundPlayer::default());
    gui.preloads.push((Custom::SOUND, |host, path| {
        host.loading.load(&SoundLoader, path).map(drop)
    }));
}

/// Plays its node's sound file. With `autoplay`, the sound starts each time that the node is shown.
/// It stops when the node is hidden or removed, or its screen closes.
///
/// ```
/// use kelapa_screens::{SoundPlayer, Ui};
///
/// fn ring(ui: &mut Ui) -> Option<()> {
///     let bell = ui.tree.find("bell")?;
///     ui.widget_mut::<SoundPlayer>(bell)?.play();
///     Some(())
/// }
/// ```
#[derive(Debug, Default)]
pub struct SoundPlayer {
    /// Whether the sound is to start on the next update.
    is_due: bool,
    was_shown: bool,
    playing: Option<(SoundRequest, Sounding)>,
}

impl SoundPlayer {
    /// Has the sound start from its beginning, on the next update.
    pub fn play(&mut self) {
        self.is_due = true;
    }

    /// Stops the sound.
    pub fn stop(&mut self) {
        self.is_due = false;
        self.playing = None;
    }
}

impl Widget<SetText> for SoundPlayer {
    fn refresh(&mut self, control: &mut Control<'_, SetText>) {
        // A loop follows a change to its node. Any other sound may have ended long ago.
        if let Some((playing, _)) = &self.playing
            && playing.is_looped
            && request(control).as_ref() != Some(playing)
        {
            self.playing = None;
            self.is_due = true;
        }
    }

    // Sounds start here, because a screen that is only loaded gets no updates.
    fn update(&mut self, _: f32, control: &mut Control<'_, SetText>) {
        let is_shown = control.ui.tree.is_shown(control.id);
        let was_shown = mem::replace(&mut self.was_shown, is_shown);
        if is_shown && !was_shown {
            self.is_due |= settings(control).is_some_and(|custom| custom.autoplay);
        }
        if was_shown && !is_shown {
            self.stop();
        }
        if mem::take(&mut self.is_due)
            && let Some(request) = request(control)
        {
            self.playing = with_host(control.host, |host| {
                let sounding = host.gui.sounds.start(request.clone());
                (request, sounding)
            });
        }
    }

    fn leave(&mut self, _: &mut Control<'_, SetText>) {
        *self = Self::default();
    }
}

fn request(control: &Control<'_, SetText>) -> Option<SoundRequest> {
    let custom = settings(control)?;
    Some(SoundRequest {
        path: custom.file.clone()?,
        volume: custom.volume,
        is_looped: custom.is_looped,
    })
}
