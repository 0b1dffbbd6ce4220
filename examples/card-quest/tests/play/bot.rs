//! Plays the whole game with one kind of device, knowing only what a player could see.

use card_quest::CardQuest;
use kelapa::app::{Game, Headless, STEP};
use kelapa::layout_json::NodeId;
use kelapa::{IVec2, InputEvent, Key, KeyState, Phase, Rect, UVec2, Vec2};
use std::collections::{BTreeMap, VecDeque};

const TILE: f32 = 16.0;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Device {
    Mouse,
    Touch,
    Keyboard,
}

pub(crate) struct Bot {
    pub(crate) run: Headless<CardQuest>,
    pub(crate) device: Device,
    held: Vec<Key>,
    shots: usize,
}

impl Bot {
    pub(crate) fn new(device: Device) -> Self {
        let mut run = Headless::new(CardQuest::new().unwrap(), UVec2::new(960, 540));
        run.record();
        let mut bot = Self {
            run,
            device,
            held: Vec::new(),
            shots: 0,
        };
        bot.wait(0.4);
        bot
    }

    pub(crate) fn status(&mut self) -> String {
        self.run.game().status()
    }

    pub(crate) fn is_on(&mut self, screen: &str) -> bool {
        self.run.game().top_screen() == Some(screen)
    }

    pub(crate) fn wait(&mut self, seconds: f32) {
        self.run.advance(seconds).unwrap();
    }

    /// One update and its draw list, which nothing renders.
    pub(crate) fn frame(&mut self) {
        self.wait(STEP);
        let game = self.run.game();
        let view = game.assets().view.unwrap();
        game.draw(&view, 0.5);
        game.assets().list.discard_commands();
    }

    pub(crate) fn shot(&mut self, name: &str) {
        self.shots += 1;
        self.run.shot(&format!("{:02}-{name}", self.shots)).unwrap();
    }

    /// In landscape, portrait and ultrawide.
    fn shots(&mut self, name: &str) {
        for (suffix, size) in [
            ("-portrait", [540, 960]),
            ("-ultrawide", [1260, 540]),
            ("", [960, 540]),
        ] {
            self.run.resize(UVec2::from(size));
            self.wait(2.0 * STEP);
            self.shot(&format!("{name}{suffix}"));
        }
    }

    pub(crate) fn key(&mut self, key: Key) {
        self.run.hold(&[key], STEP).unwrap();
    }

    fn point(&mut self, phase: Phase, pixel: Vec2) {
        let event = if self.device == Device::Touch {
            InputEvent::touch(1, phase, pixel.round())
        } else {
            InputEvent::mouse(phase, pixel.round())
        };
        self.run.input(event).unwrap();
    }

    pub(crate) fn node(&mut self, screen: &str, name: &str) -> NodeId {
        let status = self.status();
        self.run
            .game()
            .ui(screen)
            .unwrap_or_else(|| panic!("no {screen} in {status}"))
            .tree
            .require(name)
            .unwrap()
    }

    pub(crate) fn pixel(&mut self, screen: &str, name: &str) -> Vec2 {
        let node = self.node(screen, name);
        self.run
            .game()
            .pixels_of_node(screen, node)
            .unwrap()
            .center()
    }

    fn press_node(&mut self, screen: &str, node: NodeId) {
        if self.device == Device::Keyboard {
            let mut presses = 0..20;
            while self.run.game().ui(screen).unwrap().focus() != Some(node) {
                presses.next().expect("Tab reaches the control");
                self.key(Key::Tab);
            }
            self.key(Key::Enter);
        } else {
            let pixel = self
                .run
                .game()
                .pixels_of_node(screen, node)
                .unwrap()
                .center();
            [Phase::Down, Phase::Up]
                .into_iter()
                .for_each(|phase| self.point(phase, pixel));
        }
    }

    pub(crate) fn press(&mut self, screen: &str, name: &str) {
        let node = self.node(screen, name);
        match (self.device, screen) {
            (Device::Keyboard, "corner") => self.key(Key::Escape),
            (Device::Keyboard, "hud") => self.key(Key::Char('i')),
            _ => self.press_node(screen, node),
        }
        self.wait(0.35);
    }

    /// Presses the button in the row of the shop or the bag that has this picture.
    pub(crate) fn press_ware(&mut self, screen: &str, name: &str) {
        let tree = &self.run.game().ui(screen).unwrap().tree;
        let is_label = |id: &NodeId| {
            tree.is_shown(*id)
                && tree
                    .node(*id)
                    .unwrap()
                    .content
                    .text()
                    .is_some_and(|text| text.key.as_deref() == Some(name))
        };
        let row = tree
            .ancestors(tree.descendants(tree.root()).find(is_label).unwrap())
            .nth(2)
            .unwrap();
        let button = tree.find_under(row, "act").unwrap();
        self.press_node(screen, button);
        self.wait(0.4);
    }

    fn choices(&mut self) -> Vec<NodeId> {
        let menu = self.node("dialogue", "choices");
        self.run.game().ui("dialogue").unwrap().tree.children(menu)[1..].to_vec()
    }

    /// Waits for a line to be typed out.
    fn listen(&mut self) {
        self.wait(1.8);
    }

    /// Goes on until the dialogue ends or asks something.
    pub(crate) fn read(&mut self) {
        while self.is_on("dialogue") {
            self.listen();
            if !self.choices().is_empty() {
                return;
            } else if self.device == Device::Keyboard {
                self.key(Key::Enter);
                self.wait(0.35);
            } else {
                self.press("dialogue", "next");
            }
        }
    }

    pub(crate) fn choose(&mut self, choice: usize) {
        let button = self.choices()[choice];
        self.press_node("dialogue", button);
        self.wait(0.35);
    }

    fn hold(&mut self, keys: Vec<Key>) {
        let before = std::mem::replace(&mut self.held, keys.clone());
        let changes = [
            (&before, &keys, KeyState::Up),
            (&keys, &before, KeyState::Down),
        ];
        for (these, others, state) in changes {
            these
                .iter()
                .filter(|key| !others.contains(key))
                .for_each(|key| self.run.input(InputEvent::key(*key, state)).unwrap());
        }
    }

    /// Walks until a script starts.
    pub(crate) fn walk_to(&mut self, script: &str) {
        let goal = self
            .run
            .game()
            .place(script)
            .unwrap_or_else(|| panic!("no {script} in {}", self.status()));
        let mut pressed = None;
        for target in route(self.run.game(), goal) {
            for _ in 0..40 {
                let way = target - self.run.game().feet();
                let pixel = self.run.game().pixel_of(target).unwrap();
                if way.abs().max_element() <= 3.0 || !self.status().starts_with("walk") {
                    break;
                } else if self.device == Device::Keyboard {
                    let wanted = [
                        (way.x > 2.0, Key::Right),
                        (way.x < -2.0, Key::Left),
                        (way.y > 2.0, Key::Down),
                        (way.y < -2.0, Key::Up),
                    ];
                    self.hold(
                        wanted
                            .into_iter()
                            .filter_map(|(is_wanted, key)| is_wanted.then_some(key))
                            .collect(),
                    );
                } else {
                    self.point(
                        if pressed.replace(pixel).is_some() {
                            Phase::Move
                        } else {
                            Phase::Down
                        },
                        pixel,
                    );
                }
                self.wait(STEP);
            }
        }
        self.hold(Vec::new());
        pressed
            .into_iter()
            .for_each(|pixel| self.point(Phase::Up, pixel));
        self.wait(0.35);
    }

    /// Plays one card, if there is energy for any.
    pub(crate) fn play_card(&mut self, turn: usize) {
        let playable = self.run.game().playable_cards();
        let Some(card) = playable
            .get(turn % playable.len().max(1))
            .map(|slot| format!("card{slot}"))
        else {
            return self.wait(0.3);
        };
        if self.device == Device::Keyboard {
            return self.press("battle", &card);
        }
        let from = self.pixel("battle", &card);
        let to = self.pixel("battle", "foe");
        self.point(Phase::Down, from);
        for step in 1..=4 {
            self.wait(0.05);
            self.point(Phase::Move, from.lerp(to, step as f32 / 4.0));
        }
        self.point(Phase::Up, to);
        self.wait(0.15);
    }

    pub(crate) fn fight(&mut self, name: &str) {
        assert!(self.is_on("battle"), "{}", self.status());
        for turn in 0.. {
            self.play_card(turn);
            match turn {
                _ if !self.is_on("battle") => break,
                2 if name == "pincher" => self.shots(name),
                2 => self.shot(name),
                _ => self.wait(0.2),
            }
        }
        self.wait(0.4);
    }

    /// From the title to the start of the first battle.
    pub(crate) fn play_to_first_battle(&mut self) {
        self.shots("title");
        self.press("title", "play");
        self.listen();
        self.shots("opening");
        self.read();
        self.shots("village");
        self.walk_to("elder");
        self.read();
        self.walk_to("fisher");
        self.read();
        self.shots("choice");
        self.choose(0);
    }

    pub(crate) fn play_to_the_ending(&mut self) {
        self.play_to_first_battle();
        self.fight("pincher");
        self.read();
        ["west_chest", "east_chest", "cave_door"]
            .into_iter()
            .for_each(|place| self.walk_to(place));
        assert!(
            self.is_on("dialogue"),
            "the cave is too dark: {}",
            self.status()
        );
        self.read();

        self.walk_to("trader");
        self.read();
        ["Lantern", "Harpoon", "Harpoon", "Wave"]
            .into_iter()
            .for_each(|ware| self.press_ware("shop", ware));
        self.shots("shop");
        self.press("shop", "close");
        self.read();
        self.wait(2.0);
        self.press("hud", "bag");
        self.shots("bag");
        self.press("bag", "close");
        self.press("corner", "pause");
        self.shots("pause");
        self.press("pause", "settings");
        self.shots("settings");
        self.press("settings", "close");
        self.press("pause", "save");

        self.walk_to("cave_door");
        self.walk_to("cave_chest");
        self.shots("cave");
        self.walk_to("bat");
        self.read();
        self.fight("bat");
        self.walk_to("king");
        self.read();
        self.shot("throne");
        self.choose(0);
        self.fight("king");
        self.read();
        ["cave_exit", "elder"]
            .into_iter()
            .for_each(|place| self.walk_to(place));
        self.read();
        assert!(self.is_on("ending"), "{}", self.status());
        self.shots("ending");
        self.wait(0.1);
    }
}

/// The centres of the cells on the shortest way into an area. The last may be a figure's own.
fn route(game: &CardQuest, goal: Rect) -> Vec<Vec2> {
    let center = |cell: IVec2| (cell.as_vec2() + 0.5) * TILE;
    let start = (game.feet() / TILE).as_ivec2();
    let mut came_from = BTreeMap::from([(start.to_array(), None)]);
    let mut frontier = VecDeque::from([start]);
    while let Some(here) = frontier.pop_front() {
        if goal.contains(center(here)) {
            let way: Vec<_> = std::iter::successors(Some(here), |cell| came_from[&cell.to_array()])
                .map(center)
                .collect();
            return way.into_iter().rev().collect();
        }
        for next in [IVec2::X, IVec2::Y, IVec2::NEG_X, IVec2::NEG_Y].map(|step| here + step) {
            if !came_from.contains_key(&next.to_array())
                && (next == (goal.center() / TILE).as_ivec2() || !game.is_solid(center(next)))
            {
                came_from.insert(next.to_array(), Some(here));
                frontier.push_back(next);
            }
        }
    }
    panic!("{goal:?} cannot be reached from {}", game.status());
}
