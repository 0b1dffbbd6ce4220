//! A player with one device, who looks at the game and presses things.

use kelapa::app::{Flow, Game, Headless, STEP};
use kelapa::input::Device;
use kelapa::tilemap_collision::Runner;
use kelapa::{InputEvent, Key, KeyState, PadButton, PadChange, PadId, Phase, Rect, UVec2, Vec2};
use platformer::Platformer;

/// Pixels a design unit, in the game's first window.
const SCALE: f32 = 1.5;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Input {
    Left,
    Right,
    Down,
    Jump,
    Throw,
}

impl Input {
    /// Its key, its button, and the design units where a finger presses it.
    fn places(self) -> (Key, PadButton, [f32; 2]) {
        match self {
            Self::Left => (Key::Left, PadButton::Left, [38.0, 352.0]),
            Self::Right => (Key::Right, PadButton::Right, [142.0, 352.0]),
            Self::Down => (Key::Down, PadButton::Down, [90.0, 404.0]),
            Self::Jump => (Key::Space, PadButton::South, [704.0, 348.0]),
            Self::Throw => (Key::Char('x'), PadButton::West, [612.0, 376.0]),
        }
    }
}

pub(crate) struct Bot {
    pub(crate) run: Headless<Platformer>,
    device: Device,
    held: Vec<Input>,
}

impl Bot {
    pub(crate) fn new(device: Device) -> Self {
        let mut run = Headless::new(Platformer::new().unwrap(), UVec2::new(1152, 648));
        run.record();
        Self {
            run,
            device,
            held: Vec::new(),
        }
    }

    /// At the start of the first level.
    pub(crate) fn playing() -> Self {
        let mut bot = Self::new(Device::Keyboard);
        bot.press("play");
        bot.press("slot-1/start");
        bot.wait(0.5);
        bot
    }

    pub(crate) fn game(&mut self) -> &mut Platformer {
        self.run.game()
    }

    pub(crate) fn hero(&mut self) -> Runner {
        self.game().world.level.hero.runner
    }

    pub(crate) fn stands(&mut self) -> bool {
        self.hero().character.state().is_grounded()
    }

    pub(crate) fn top_screen(&mut self) -> String {
        self.game().screens.open_names().next_back().unwrap().into()
    }

    /// The text that a node of the top screen shows, before it is translated and filled in.
    pub(crate) fn text_key(&mut self, name: &str) -> String {
        let top = self.top_screen();
        let tree = &kelapa::screens::ui(&mut self.game().screens, &top)
            .unwrap()
            .tree;
        let node = tree.node(tree.require(name).unwrap()).unwrap();
        node.content.text().unwrap().key.clone().unwrap()
    }

    pub(crate) fn shot(&mut self, name: &str) {
        self.run.shot(name).unwrap();
    }

    pub(crate) fn wait(&mut self, seconds: f32) {
        self.hold(&[]);
        self.run.advance(seconds).unwrap();
    }

    /// Makes one step with just these down.
    pub(crate) fn hold(&mut self, inputs: &[Input]) {
        let before = std::mem::replace(&mut self.held, inputs.into());
        for input in before.iter().filter(|input| !inputs.contains(input)) {
            self.send(*input, KeyState::Up, Phase::Up);
        }
        for input in inputs.iter().filter(|input| !before.contains(input)) {
            self.send(*input, KeyState::Down, Phase::Down);
        }
        assert_eq!(self.run.advance(STEP).unwrap(), Flow::Continue);
    }

    fn send(&mut self, input: Input, state: KeyState, phase: Phase) {
        let (key, button, place) = input.places();
        let event = match self.device {
            Device::Keyboard => InputEvent::key(key, state),
            Device::Pad => InputEvent::pad(PadId(0), PadChange::Button(button, state)),
            Device::Touch => InputEvent::touch(input as u64, phase, Vec2::from(place) * SCALE),
        };
        self.run.input(event).unwrap();
    }

    /// Taps a key or, with a gamepad, a button.
    pub(crate) fn tap(&mut self, key: Key, button: PadButton) {
        match self.device {
            Device::Pad => self.run.hold_pad(&[button], STEP).unwrap(),
            _ => self.run.hold(&[key], STEP).unwrap(),
        };
        self.hold(&[]);
    }

    /// Uses a control of the top screen, and waits for what that opens or closes.
    pub(crate) fn press(&mut self, name: &str) {
        self.hold(&[]);
        if self.device == Device::Touch {
            let pixel = self.run.locate(name).unwrap()[0];
            for phase in [Phase::Down, Phase::Up] {
                self.run.input(InputEvent::touch(9, phase, pixel)).unwrap();
            }
        } else {
            self.focus(name);
            self.tap(Key::Enter, PadButton::South);
        }
        self.wait(0.4);
    }

    pub(crate) fn focus(&mut self, name: &str) {
        let top = self.top_screen();
        for _ in 0..20 {
            let ui = kelapa::screens::ui(&mut self.game().screens, &top).unwrap();
            if ui.focus() == Some(ui.tree.require(name).unwrap()) {
                return;
            }
            self.tap(Key::Tab, PadButton::RightBumper);
        }
        panic!("the focus does not reach {name} on {top}");
    }

    pub(crate) fn pause(&mut self) {
        if self.device == Device::Touch {
            return self.press("pause");
        }
        self.tap(Key::Escape, PadButton::Start);
        self.wait(0.4);
    }

    /// Asks `choose` what to hold on each step, until it has nothing more to do.
    #[track_caller]
    pub(crate) fn play(&mut self, mut choose: impl FnMut(&mut Self) -> Option<Vec<Input>>) {
        for _ in 0..900 {
            let Some(inputs) = choose(self) else { return };
            self.hold(&inputs);
        }
        panic!("the bot is stuck: {}", self.game().status());
    }

    /// What takes the hero to the middle of a column.
    fn steering(&mut self, column: i32) -> Vec<Input> {
        let hero = self.hero();
        let braking = hero.velocity.x * hero.velocity.x.abs() / (2.0 * hero.settings.acceleration);
        match (column * 16 + 8) as f32 - hero.feet().x - braking {
            ..-3.0 => vec![Input::Left],
            3.0.. => vec![Input::Right],
            _ => Vec::new(),
        }
    }

    #[track_caller]
    pub(crate) fn walk(&mut self, column: i32) {
        self.play(|bot| Some(bot.steering(column)).filter(|way| !way.is_empty() || !bot.stands()));
    }

    /// Jumps towards a column, and takes a picture on the way if it has a name.
    #[track_caller]
    pub(crate) fn leap_for(&mut self, column: i32, picture: Option<&str>) {
        let mut steps = 0;
        self.play(|bot| {
            steps += 1;
            if let Some(name) = picture.filter(|_| steps == 16) {
                bot.shot(name);
            }
            let has_landed = steps > 1 && bot.stands();
            (!has_landed).then(|| [bot.steering(column), vec![Input::Jump]].concat())
        });
        self.hold(&[]);
    }

    #[track_caller]
    pub(crate) fn leap(&mut self, column: i32) {
        self.leap_for(column, None);
    }

    fn lift(&mut self) -> Rect {
        self.game().world.level.lifts.platforms()[0].rect()
    }

    /// Waits until the lift has just come to rest with its left end in this cell.
    #[track_caller]
    pub(crate) fn await_lift(&mut self, cell: [f32; 2]) {
        let is_there = |bot: &mut Self| bot.lift().min == Vec2::from(cell) * 16.0;
        self.play(|bot| is_there(bot).then(Vec::new));
        self.play(|bot| (!is_there(bot)).then(Vec::new));
    }

    /// Throws at each crab that comes near, until only so many are left in the level.
    #[track_caller]
    pub(crate) fn fight(&mut self, left: usize, mut picture: Option<&str>) {
        let mut steps = 0;
        self.play(|bot| {
            steps += 1;
            let hero = bot.hero();
            let level = &bot.game().world.level;
            let ways = level
                .crabs
                .iter()
                .map(|crab| crab.character.body.feet() - hero.feet());
            let way = ways.min_by_key(|way| way.length() as i32)?;
            let count = level.crabs.len();
            if level.crabs.iter().any(|crab| crab.daze > 0.0)
                && let Some(name) = picture.take()
            {
                bot.wait(0.08);
                bot.shot(name);
            }
            (count > left).then(|| match way.x < 0.0 {
                true if !hero.faces_left => vec![Input::Left],
                false if hero.faces_left => vec![Input::Right],
                _ if way.length() < 90.0 && steps % 14 == 0 => vec![Input::Throw],
                _ => Vec::new(),
            })
        });
    }

    /// Builds a frame, as a window would, but renders no pixels.
    pub(crate) fn frame(&mut self) {
        self.run.advance(STEP).unwrap();
        let game = self.game();
        let view = game.assets().view.unwrap();
        game.draw(&view, 0.5);
        game.assets().list.clear();
    }
}
