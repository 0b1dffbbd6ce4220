//! What the window and the headless loop share.

use super::recording::Happening;
use super::{Error, Flow, Game, Recording, STEP};
use kelapa_core::{Color, InputEvent, Phase};
use kelapa_input::PadSteps;
use kelapa_resolution::Surface;

/// Frame times are rounded, so a step that is this nearly due is taken.
const SLACK: f64 = 1e-6;

#[derive(Debug)]
pub(super) struct Runner<G> {
    pub(super) game: G,
    surface: Surface,
    /// Seconds that no update has used yet.
    unspent: f64,
    steps: u64,
    pad_steps: PadSteps,
    pub(super) recording: Option<Recording>,
    /// Called whenever the recording has grown.
    on_record: fn(&Recording),
    /// What is left to play back, last first. While there is one, live input is ignored.
    replay: Option<Recording>,
}

impl<G: Game> Runner<G> {
    pub(super) fn new(game: G, surface: Surface) -> Self {
        let mut runner = Self {
            game,
            surface,
            unspent: 0.0,
            steps: 0,
            pad_steps: PadSteps::default(),
            recording: None,
            on_record: |_| {},
            replay: None,
        };
        runner.fit();
        runner
    }

    pub(super) fn surface(&self) -> Surface {
        self.surface
    }

    pub(super) fn record(&mut self) {
        self.recording = Some(Recording::new(self.surface));
        self.steps = 0;
    }

    /// Starts a recording that `record_file` keeps safe.
    #[cfg(feature = "window")]
    pub(super) fn record_to(&mut self, path: std::path::PathBuf) {
        self.record();
        super::record_file::open(path, Recording::new(self.surface));
        self.on_record = super::record_file::follow;
    }

    pub(super) fn replay(&mut self, mut recording: Recording) {
        #[cfg(feature = "layouts")]
        if recording.expects_first_input_rules() {
            self.game.assets().gui.has_first_input_rules = true;
        }
        recording.happenings.reverse();
        self.pad_steps = PadSteps::default();
        self.replay = Some(recording);
        self.steps = 0;
    }

    /// Takes something live.
    pub(super) fn feed(&mut self, happening: Happening) -> Result<(), Error> {
        if self.replay.is_some() || happening == Happening::Resize(self.surface) {
            return Ok(());
        }
        if let Happening::Input(event) = happening {
            self.pad_steps.input(event);
            self.feed_pad_steps()?;
        }
        self.note(&happening);
        self.apply(&happening)
    }

    /// They are recorded like a keyboard's repeats, so a replay does not depend on their timing.
    fn feed_pad_steps(&mut self) -> Result<(), Error> {
        while let Some(event) = self.pad_steps.next_event() {
            let happening = Happening::Input(event);
            self.note(&happening);
            self.apply(&happening)?;
        }
        Ok(())
    }

    /// Asks the game whether its window may close. A replay has no say.
    pub(super) fn close(&mut self) -> Result<Flow, Error> {
        if self.replay.is_some() {
            return Ok(Flow::Quit);
        }
        self.note(&Happening::Closing);
        self.game.closing()
    }

    fn note(&mut self, happening: &Happening) {
        if let Some(recording) = &mut self.recording {
            recording.happenings.push((self.steps, happening.clone()));
            (self.on_record)(recording);
        }
    }

    fn apply(&mut self, happening: &Happening) -> Result<(), Error> {
        match *happening {
            Happening::Resize(surface) => self.surface = surface,
            Happening::Presence(presence) => self.game.presence(presence)?,
            Happening::Fullscreen(is_on) => self.game.assets().window.is_fullscreen = is_on,
            // If the game agreed, the recording ends here.
            Happening::Closing => _ = self.game.closing()?,
            Happening::Input(_) | Happening::Shot(_) => {}
        }
        self.fit();
        match (happening, self.game.assets().view) {
            // A press on a bar is not the game's.
            (Happening::Input(InputEvent::Pointer(pointer)), Some(view))
                if pointer.phase == Phase::Down && view.pick(pointer.position).is_none() =>
            {
                Ok(())
            }
            (Happening::Input(event), Some(view)) => {
                self.game.input(event.transformed(view.to_design()))
            }
            _ => Ok(()),
        }
    }

    /// Says whether anything can be seen. While nothing can, the game keeps its last view.
    fn fit(&mut self) -> bool {
        let view = self.game.resolution().view(self.surface);
        let kept = &mut self.game.assets().view;
        *kept = view.or(*kept);
        view.is_some()
    }

    /// A replay quits at its end, and hands its shots to `shoot` on the way.
    pub(super) fn advance(
        &mut self,
        seconds: f64,
        mut shoot: impl FnMut(&mut Self, &str) -> Result<(), Error>,
    ) -> Result<Flow, Error> {
        self.game.assets().update_sound();
        if seconds.is_finite() {
            self.unspent += seconds.max(0.0);
        }
        while self.unspent + SLACK >= f64::from(STEP) {
            self.play_what_is_due(&mut shoot)?;
            if self
                .replay
                .as_ref()
                .is_some_and(|replay| self.steps >= replay.steps)
            {
                // The time for an update that was never made would be drawn as a blend.
                self.unspent = 0.0;
                return Ok(Flow::Quit);
            }
            self.pad_steps.update(STEP);
            self.feed_pad_steps()?;
            // In f64, so that the rounding of `STEP` does not add up.
            self.unspent -= 1.0 / 60.0;
            self.steps += 1;
            if let Some(recording) = &mut self.recording {
                recording.steps = self.steps;
                (self.on_record)(recording);
            }
            self.fit();
            if self.game.update(STEP)? == Flow::Quit {
                self.play_what_is_due(&mut shoot)?;
                return Ok(Flow::Quit);
            }
        }
        Ok(Flow::Continue)
    }

    fn play_what_is_due(
        &mut self,
        shoot: &mut impl FnMut(&mut Self, &str) -> Result<(), Error>,
    ) -> Result<(), Error> {
        while let Some(happening) = self.next_due() {
            match &happening {
                Happening::Shot(name) => shoot(self, name)?,
                _ => self.apply(&happening)?,
            }
        }
        Ok(())
    }

    fn next_due(&mut self) -> Option<Happening> {
        let happenings = &mut self.replay.as_mut()?.happenings;
        let (_, happening) = happenings.pop_if(|(step, _)| *step <= self.steps)?;
        Some(happening)
    }

    /// Does `work` as if the last update had only just been made. A recording holds no time finer
    /// than that.
    pub(super) fn at_last_update<T>(&mut self, work: impl FnOnce(&mut Self) -> T) -> T {
        let unspent = std::mem::take(&mut self.unspent);
        let result = work(self);
        self.unspent = unspent;
        result
    }

    /// Fills the list, for the caller to render and clear.
    pub(super) fn draw(&mut self) {
        let is_visible = self.fit();
        let assets = self.game.assets();
        let Some(view) = assets.view.filter(|_| is_visible) else {
            return;
        };
        assets.list.fill_target(Color::BLACK);
        assets.list.push_clip(view.clip().corners());
        self.game
            .draw(&view, (self.unspent as f32 / STEP).clamp(0.0, 1.0));
        self.game.assets().list.pop_clip();
    }
}
