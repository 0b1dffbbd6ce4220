//! Each control of a layout file works by mouse, by touch, by keys and by a gamepad's steps.

use gallery::{Gallery, SIZE};
use kelapa::app::Headless;
use kelapa::layout::NodeId;
use kelapa::screens::{self, Ui};
use kelapa::{
    Button, Color, InputEvent, Key, KeyState, Modifiers, Navigation, PadButton, PadChange, PadId,
    Phase, PointerEvent, PointerId, UVec2, Vec2,
};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Device {
    Mouse,
    Touch,
    Keys,
    Gamepad,
}

struct Player {
    run: Headless<Gallery>,
    device: Device,
}

fn players() -> impl Iterator<Item = Player> {
    [Device::Mouse, Device::Touch, Device::Keys, Device::Gamepad]
        .into_iter()
        .map(Player::new)
}

impl Player {
    fn new(device: Device) -> Self {
        let mut run = Headless::new(Gallery::new().unwrap(), SIZE);
        run.advance(0.1).unwrap();
        Self { run, device }
    }

    fn ui(&mut self) -> &mut Ui {
        screens::ui(&mut self.run.game().screens, "gallery").unwrap()
    }

    fn node(&mut self, name: &str) -> NodeId {
        self.ui().tree.require(name).unwrap()
    }

    fn at(&mut self, name: &str) -> Vec2 {
        self.run.locate(name).unwrap()[0]
    }

    fn points(&self) -> bool {
        matches!(self.device, Device::Mouse | Device::Touch)
    }

    fn send(&mut self, event: InputEvent) {
        self.run.input(event).unwrap();
        self.wait(0.02);
    }

    fn wait(&mut self, seconds: f32) {
        self.run.advance(seconds).unwrap();
    }

    fn point(&mut self, phase: Phase, pixel: Vec2) {
        match self.device {
            Device::Touch => self.send(InputEvent::touch(1, phase, pixel)),
            _ => self.send(InputEvent::mouse(phase, pixel)),
        }
    }

    fn tap(&mut self, name: &str) {
        let pixel = self.at(name);
        self.point(Phase::Down, pixel);
        self.point(Phase::Up, pixel);
    }

    fn chord(&mut self, key: Key, shift: bool, command: bool) {
        let modifiers = Modifiers {
            shift,
            command,
            alt: false,
        };
        self.send(InputEvent::key_with(key, KeyState::Down, modifiers));
    }

    fn press_on_pad(&mut self, step: Navigation) {
        let button = match step {
            Navigation::Next => PadButton::RightBumper,
            Navigation::Previous => PadButton::LeftBumper,
            Navigation::Left => PadButton::Left,
            Navigation::Right => PadButton::Right,
            Navigation::Up => PadButton::Up,
            Navigation::Down => PadButton::Down,
            Navigation::Activate => PadButton::South,
            Navigation::Back => PadButton::East,
            Navigation::Menu => PadButton::North,
        };
        for state in [KeyState::Down, KeyState::Up] {
            self.send(InputEvent::pad(PadId(0), PadChange::Button(button, state)));
        }
    }

    fn step(&mut self, step: Navigation) {
        let key = match step {
            _ if self.device == Device::Gamepad => return self.press_on_pad(step),
            Navigation::Next | Navigation::Previous => Key::Tab,
            Navigation::Left => Key::Left,
            Navigation::Right => Key::Right,
            Navigation::Up => Key::Up,
            Navigation::Down => Key::Down,
            Navigation::Activate => Key::Enter,
            Navigation::Back => Key::Escape,
            Navigation::Menu => Key::Function(10),
        };
        self.chord(
            key,
            matches!(step, Navigation::Previous | Navigation::Menu),
            false,
        );
    }

    /// Steps on until the focus is on a node of this name.
    fn focus(&mut self, name: &str) {
        // The bag has thousands of items, so the way starts from the end that is nearer.
        self.ui().set_focus(None);
        for _ in 0..200 {
            self.step(if name == "bar" {
                Navigation::Previous
            } else {
                Navigation::Next
            });
            let ui = self.ui();
            if ui
                .focus()
                .is_some_and(|id| ui.tree.node(id).unwrap().name == name)
            {
                return;
            }
        }
        panic!("{:?} never reaches {name}", self.device);
    }

    /// Taps these with a pointer, or else takes these steps from the control.
    fn operate(&mut self, control: &str, taps: &[&str], steps: &[Navigation]) -> NodeId {
        if self.points() {
            taps.iter().for_each(|name| self.tap(name));
        } else {
            self.focus(control);
            steps.iter().for_each(|&step| self.step(step));
        }
        self.node(control)
    }

    fn type_in(&mut self, text: &str) {
        text.chars()
            .for_each(|letter| self.send(InputEvent::Text(letter)));
    }

    fn text(&mut self, name: &str) -> String {
        let id = self.node(name);
        self.ui().text(id).unwrap().into()
    }
}

#[test]
fn tabs_radio_groups_steppers_and_drop_downs_take_every_device() {
    use Navigation::{Activate, Down, Right};
    for mut player in players() {
        let difficulty = player.operate("difficulty", &["difficulty/2"], &[Down]);
        assert_eq!(player.ui().selected(difficulty), Some(2));

        let stepper = player.operate("players", &["players/+"; 7], &[Right; 7]);
        assert_eq!(player.ui().value(stepper), Some(8.0));

        assert!(player.run.locate("story").is_err());
        player.operate("section", &["section/1"], &[Right]);
        assert!(player.run.locate("story").is_ok() && player.run.locate("notes").is_err());

        let language = player.operate(
            "language",
            &["language", "language/2"],
            &[Activate, Down, Down, Activate],
        );
        assert_eq!(
            player.ui().selected(language),
            Some(2),
            "{:?}",
            player.device
        );
        assert_eq!(player.ui().popup(), None);
        assert_eq!(player.ui().focus(), (!player.points()).then_some(language));
        assert_eq!(player.text("name"), "小椰");
    }
}

#[test]
fn an_item_is_dragged_to_another_screen_by_every_device() {
    for mut player in players() {
        if player.points() {
            let item = player.at("item");
            let pocket = player.at("pocket");
            player.point(Phase::Down, item);
            player.wait(0.3);
            player.point(Phase::Move, item + Vec2::Y * 30.0);
            player.point(Phase::Move, pocket);
        } else {
            player.operate("item", &[], &[Navigation::Activate, Navigation::Down]);
        }
        let belt = screens::ui(&mut player.run.game().screens, "belt").unwrap();
        let pocket = belt.tree.find("pocket").unwrap();
        assert_eq!(belt.drop_target(), Some(pocket), "{:?}", player.device);
        let pixel = belt.tree.world_box(pocket).center();
        if player.points() {
            player.point(Phase::Up, pixel);
        } else {
            player.step(Navigation::Activate);
        }
        let belt = screens::ui(&mut player.run.game().screens, "belt").unwrap();
        assert_eq!((belt.text(pocket), belt.drop_target()), (Some("1"), None));
        assert_eq!(player.run.game().world.bag[..2], [2, 3]);
    }
}

#[test]
fn a_step_back_puts_a_carried_item_back() {
    let mut player = Player::new(Device::Gamepad);
    player.operate(
        "item",
        &[],
        &[Navigation::Activate, Navigation::Next, Navigation::Back],
    );
    assert_eq!(
        screens::ui(&mut player.run.game().screens, "belt")
            .unwrap()
            .drop_target(),
        None
    );
    assert_eq!(
        (player.ui().dragged(), player.run.game().world.bag[0]),
        (None, 1)
    );
}

#[test]
fn a_context_menu_and_a_tooltip_open_for_every_device() {
    for mut player in players() {
        let save = player.at("save");
        match player.device {
            Device::Mouse => player.point(Phase::Move, save),
            Device::Touch => player.point(Phase::Down, save),
            Device::Keys | Device::Gamepad => player.focus("save"),
        }
        assert_eq!(player.ui().tooltip(), None);
        player.wait(0.6);
        assert!(player.ui().tooltip().is_some(), "{:?}", player.device);
        if player.device == Device::Touch {
            player.point(Phase::Up, save);
        }

        let item = player.at("item");
        if player.device == Device::Mouse {
            for phase in [Phase::Down, Phase::Up] {
                let pointer = PointerEvent {
                    id: PointerId::Mouse,
                    button: Button::Secondary,
                    phase,
                    position: item,
                };
                player.send(InputEvent::Pointer(pointer));
            }
        } else if player.device == Device::Touch {
            player.point(Phase::Down, item);
            player.wait(0.6);
            player.point(Phase::Up, item);
        }
        player.operate(
            "item",
            &["menu/1"],
            &[Navigation::Menu, Navigation::Down, Navigation::Activate],
        );
        assert_eq!(player.run.game().world.bag[0], 2, "{:?}", player.device);
        assert_eq!(player.ui().tooltip(), None);
    }
}

#[test]
fn a_scroll_bar_moves_a_grid_of_few_nodes_for_every_device() {
    for mut player in players() {
        let nodes = player.ui().tree.node_count();
        player.operate("bar", &["bar"], &[Navigation::Down; 3]);
        player.wait(1.0);
        let bag = player.node("bag");
        let range = player.ui().tree.scroll_range(bag).y;
        let expected = if player.points() {
            range / 2.0
        } else {
            3.0 * 48.0
        };
        assert!(
            (player.ui().tree.scroll_offset(bag).y - expected).abs() < 1.0,
            "{:?}",
            player.device
        );
        assert!(range > 150_000.0 && player.ui().tree.node_count() < nodes + 20);
    }
}

#[test]
fn a_text_area_has_lines_undo_and_composition() {
    let mut player = Player::new(Device::Mouse);
    player.tap("notes");
    player.chord(Key::Char('a'), false, true);
    player.type_in("one two");
    player.chord(Key::Enter, false, false);
    player.type_in("three");
    for key in [Key::Up, Key::Home, Key::Delete] {
        player.chord(key, false, false);
    }
    assert_eq!(player.text("notes"), "ne two\nthree");
    for expected in ["one two\nthree", "one two\n", "one "] {
        player.chord(Key::Char('z'), false, true);
        assert_eq!(player.text("notes"), expected);
    }
    player.chord(Key::Char('z'), true, true);

    let caret = player.ui().caret().unwrap();
    InputEvent::composing("ni").for_each(|event| player.send(event));
    player.chord(Key::Backspace, false, false);
    assert!(player.ui().caret().unwrap().min.x > caret.min.x + 5.0);
    assert_eq!(player.text("notes"), "one two\n");
    player.type_in("你");
    assert_eq!(player.text("notes"), "one two\n你");

    player.tap("pocket");
    assert!(
        !player.ui().is_editing(),
        "a click on another screen ends the editing"
    );
}

#[test]
fn arabic_mirrors_the_rows_and_the_arrow_keys() {
    let mut player = Player::new(Device::Mouse);
    assert!(player.at("save").x < player.at("cancel").x);
    player.tap("language");
    player.tap("language/1");
    assert!(player.at("save").x > player.at("cancel").x);
    let items = player.run.locate("item").unwrap();
    assert!(items[0].x > items[1].x);

    player.tap("name");
    for key in [Key::Home, Key::Left, Key::Backspace] {
        player.chord(key, false, false);
    }
    assert_eq!(player.text("name"), "يلى");
}

#[test]
fn a_link_is_an_event() {
    let mut player = Player::new(Device::Mouse);
    player.tap("section/1");
    let story = player.node("story");
    let first_word = player.ui().tree.world_box(story).min + 10.0;
    player.point(Phase::Down, first_word);
    let gallery = player.run.game();
    let ui = screens::ui(&mut gallery.screens, "gallery").unwrap();
    ui.input(
        InputEvent::mouse(Phase::Up, first_word),
        &mut gallery.world.assets,
    );
    assert!(
        ui.events()
            .any(|event| event.kind == kelapa::widgets::EventKind::Linked("island".into()))
    );
}

#[test]
fn the_theme_changes_on_both_open_screens() {
    let mut player = Player::new(Device::Mouse);
    let pocket = player.at("pocket").as_uvec2();
    for (tab, background) in [("theme/1", "#f3efe6"), ("theme/0", "#161920")] {
        player.tap(tab);
        let picture = player.run.render().unwrap();
        assert_eq!(
            [UVec2::ONE, pocket].map(|pixel| picture.get(pixel)),
            [Color::from_hex(background); 2]
        );
    }
    assert_eq!(player.run.game().world.assets.warnings.kept(), []);
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let mut player = Player::new(Device::Mouse);
    player.tap("name");
    let Gallery { world, screens } = player.run.game();
    let mut frames = |count: usize| {
        for _ in 0..count {
            screens.update(1.0 / 60.0, world).unwrap();
            world.assets.list.clear();
            screens.draw(world);
        }
    };
    frames(70);
    assert_eq!(allocation_counter::measure(|| frames(70)).count_total, 0);
}
