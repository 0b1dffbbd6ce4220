//! A game with no display.

use super::recording::Happening;
use super::runner::Runner;
use super::{Error, Flow, Game, Recording};
use crate::assets::{SIDE_LIMIT, save_png};
use kelapa_core::{
    Bitmap, Color, InputEvent, Key, KeyState, PadButton, PadChange, PadId, Phase, Presence, UVec2,
    Vec2,
};
use kelapa_render_soft::SoftRenderer;
use std::path::{Path, PathBuf};

/// Plays a game from a script, a recording or a test, and takes pictures of it.
#[derive(Debug)]
pub struct Headless<G> {
    /// Where [`shot`](Self::shot) saves, if anywhere.
    pub shots: Option<PathBuf>,
    pub(super) runner: Runner<G>,
    renderer: SoftRenderer,
}

impl<G: Game> Headless<G> {
    /// Starts a game on a screen of this size.
    pub fn new(game: G, size: UVec2) -> Self {
        Self {
            shots: None,
            runner: Runner::new(game, size.as_vec2().into()),
            renderer: SoftRenderer::new(),
        }
    }

    /// The game.
    pub fn game(&mut self) -> &mut G {
        &mut self.runner.game
    }

    /// Changes the screen's size.
    pub fn resize(&mut self, size: UVec2) {
        _ = self.runner.feed(Happening::Resize(size.as_vec2().into()));
    }

    /// Sends an event whose position is in pixels.
    ///
    /// # Errors
    /// The game's own.
    pub fn input(&mut self, event: InputEvent) -> Result<(), Error> {
        self.runner.feed(Happening::Input(event))
    }

    /// Lets time pass.
    ///
    /// # Errors
    /// The game's own, or a replay's picture cannot be saved.
    pub fn advance(&mut self, seconds: f32) -> Result<Flow, Error> {
        self.runner.advance(seconds.into(), |runner, name| {
            shoot(runner, &mut self.renderer, self.shots.as_deref(), name)
        })
    }

    /// Holds keys down while time passes.
    ///
    /// # Errors
    /// The game's own.
    pub fn hold(&mut self, keys: &[Key], seconds: f32) -> Result<Flow, Error> {
        for &key in keys {
            self.input(InputEvent::key(key, KeyState::Down))?;
        }
        let flow = self.advance(seconds)?;
        for &key in keys {
            self.input(InputEvent::key(key, KeyState::Up))?;
        }
        Ok(flow)
    }

    /// Holds buttons of the first gamepad down while time passes.
    ///
    /// # Errors
    /// The game's own.
    pub fn hold_pad(&mut self, buttons: &[PadButton], seconds: f32) -> Result<Flow, Error> {
        let event = |button, state| InputEvent::pad(PadId(0), PadChange::Button(button, state));
        for &button in buttons {
            self.input(event(button, KeyState::Down))?;
        }
        let flow = self.advance(seconds)?;
        for &button in buttons {
            self.input(event(button, KeyState::Up))?;
        }
        Ok(flow)
    }

    /// Takes the focus from the game, hides it, or brings it back.
    ///
    /// # Errors
    /// The game's own.
    pub fn set_presence(&mut self, presence: Presence) -> Result<(), Error> {
        if presence != Presence::Focused {
            self.input(InputEvent::FocusLost)?;
        }
        self.runner.feed(Happening::Presence(presence))
    }

    /// Does what a click on a window's close button does, and gives the game's answer.
    ///
    /// # Errors
    /// The game's own.
    pub fn close(&mut self) -> Result<Flow, Error> {
        self.runner.close()
    }

    /// Clicks at a pixel.
    ///
    /// # Errors
    /// The game's own.
    pub fn click(&mut self, pixel: Vec2) -> Result<(), Error> {
        for phase in [Phase::Move, Phase::Down, Phase::Up] {
            self.input(InputEvent::mouse(phase, pixel))?;
        }
        Ok(())
    }

    /// Clicks the control of this name or path, on the top screen that shows one.
    ///
    /// # Errors
    /// Those of [`locate`](Self::locate), or the game's own.
    #[cfg(feature = "screens")]
    pub fn click_on(&mut self, name: &str) -> Result<(), Error> {
        let pixels = self.locate(name)?;
        self.click(pixels[0])
    }

    /// A pixel on each control of this name or path that a click would reach, such as the buttons
    /// of a list's rows. They are in file order, and of the top screen that shows any.
    ///
    /// # Errors
    /// There is none: no node has the name, or it is hidden, disabled, out of view or covered.
    #[cfg(feature = "screens")]
    pub fn locate(&mut self, name: &str) -> Result<Vec<Vec2>, Error> {
        let search = kelapa_screens::Search {
            name: name.into(),
            found: Vec::new(),
        };
        self.game().assets().gui.search = Some(search);
        self.runner.draw();
        let assets = self.game().assets();
        assets.list.discard_commands();
        match assets.gui.search.take() {
            Some(search) if !search.found.is_empty() => Ok(search.found),
            _ => Err(
                format!("no open screen has a control named `{name}` that a click can reach")
                    .into(),
            ),
        }
    }

    /// Draws a frame.
    ///
    /// # Errors
    /// The screen is past the limit of a picture's side, or there is no memory for it.
    pub fn render(&mut self) -> Result<Bitmap, Error> {
        render(&mut self.runner, &mut self.renderer)
    }

    /// Saves a frame as `NAME.png`, if there is a folder for [`shots`](Self::shots). A replay takes
    /// the same picture.
    ///
    /// # Errors
    /// The frame cannot be drawn, or its file cannot be written.
    pub fn shot(&mut self, name: &str) -> Result<(), Error> {
        self.runner.feed(Happening::Shot(name.into()))?;
        shoot(
            &mut self.runner,
            &mut self.renderer,
            self.shots.as_deref(),
            name,
        )
    }

    /// Starts a recording. Call it before the first update.
    pub fn record(&mut self) {
        self.runner.record();
    }

    /// What has been recorded so far.
    pub fn recording(&self) -> Option<&Recording> {
        self.runner.recording.as_ref()
    }

    /// Plays a recording to its end, building so many frames for each second of it. Call it before
    /// the first update.
    ///
    /// # Errors
    /// The game's own, or a replay's picture cannot be saved.
    pub fn replay(&mut self, recording: Recording, frames_a_second: u16) -> Result<(), Error> {
        self.runner.replay(recording);
        while self.advance(1.0 / f32::from(frames_a_second.max(1)))? == Flow::Continue {
            self.runner.draw();
            self.game().assets().list.discard_commands();
        }
        Ok(())
    }
}

fn render<G: Game>(runner: &mut Runner<G>, renderer: &mut SoftRenderer) -> Result<Bitmap, Error> {
    let size = runner.surface().size.as_uvec2();
    if size.max_element() > SIDE_LIMIT {
        return Err(format!(
            "a screen of {} x {} is past the limit of {SIDE_LIMIT} pixels a side",
            size.x, size.y
        )
        .into());
    }
    #[cfg(feature = "layouts")]
    let was_exact = std::mem::replace(&mut runner.game.assets().gui.is_exact, true);
    runner.draw();
    #[cfg(feature = "layouts")]
    {
        runner.game.assets().gui.is_exact = was_exact;
    }
    let mut screen = Bitmap::filled(size, Color::BLACK)?;
    let assets = runner.game.assets();
    assets.materials.hand_to(renderer);
    renderer.render(&assets.list, &mut screen)?;
    assets.list.clear();
    for id in renderer.unknown_materials() {
        let file = assets
            .materials
            .path(id)
            .unwrap_or("a material of the game's");
        let message =
            "it is drawn plain, because there is no GPU and `set_soft` has given it no closure";
        assets
            .warnings
            .add(|| kelapa_source::Diagnostic::new(file, message));
    }
    Ok(screen)
}

fn shoot<G: Game>(
    runner: &mut Runner<G>,
    renderer: &mut SoftRenderer,
    folder: Option<&Path>,
    name: &str,
) -> Result<(), Error> {
    let Some(folder) = folder else { return Ok(()) };
    let picture = runner.at_last_update(|runner| render(runner, renderer))?;
    Ok(save_png(&folder.join(format!("{name}.png")), &picture)?)
}
