//! Gamepads and the window's hooks, with no display.

use kelapa::app::{Error, Flow, Game, Headless, Recording};
use kelapa::resolution::{Policy, Resolution, View};
use kelapa::source::MemoryFiles;
use kelapa::*;

struct Diary {
    assets: Assets,
    updates: u32,
    lines: Vec<String>,
}

impl Diary {
    fn start() -> Headless<Self> {
        let game = Self {
            assets: Assets::new(MemoryFiles::new()),
            updates: 0,
            lines: Vec::new(),
        };
        Headless::new(game, UVec2::splat(10))
    }

    fn note(&mut self, what: impl std::fmt::Debug) {
        self.lines.push(format!("{} {what:?}", self.updates));
    }
}

impl Game for Diary {
    fn assets(&mut self) -> &mut Assets {
        &mut self.assets
    }

    fn resolution(&self) -> Resolution {
        Resolution::new(Vec2::splat(10.0), Policy::ShowAll)
    }

    fn input(&mut self, event: InputEvent) -> Result<(), Error> {
        match (event.navigation(), event) {
            (Some(step), _) => self.note(step),
            (_, InputEvent::Key(key)) => self.note((key.key, key.place)),
            _ => {}
        }
        Ok(())
    }

    fn presence(&mut self, presence: Presence) -> Result<(), Error> {
        self.note(presence);
        Ok(())
    }

    fn closing(&mut self) -> Result<Flow, Error> {
        self.note(Flow::Continue);
        Ok(Flow::Continue)
    }

    fn update(&mut self, _: f32) -> Result<Flow, Error> {
        self.updates += 1;
        self.assets.window.is_fullscreen ^= true;
        Ok(Flow::Continue)
    }

    fn draw(&mut self, _: &View, _: f32) {}
}

#[test]
fn a_stick_steps_and_repeats_and_a_recording_holds_it_all() {
    let mut run = Diary::start();
    run.record();
    run.input(InputEvent::pad(
        PadId(1),
        PadChange::Axis(PadAxis::LeftY, 0.9),
    ))
    .unwrap();
    run.advance(0.55).unwrap();
    run.set_presence(Presence::Hidden).unwrap();
    run.advance(1.0).unwrap();
    run.set_presence(Presence::Focused).unwrap();
    run.hold_pad(&[PadButton::South], 1.0).unwrap();
    run.input(InputEvent::key(Key::RightShift, KeyState::Down))
        .unwrap();
    assert_eq!(run.close().unwrap(), Flow::Continue);
    let expected = [
        "0 Down",
        "23 Down",
        "29 Down",
        "33 Hidden",
        "93 Focused",
        "93 Activate",
        "153 (Shift, RightShift)",
        "153 Continue",
    ];
    assert_eq!(run.game().lines, expected);

    let text = run.recording().unwrap().to_json();
    let mut replay = Diary::start();
    replay
        .replay(Recording::parse("run.json", &text).unwrap(), 24)
        .unwrap();
    assert_eq!(replay.game().lines, expected);
}
