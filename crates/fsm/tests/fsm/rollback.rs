//! Snapshots by clone and by serde.

use kelapa_fsm::{Agenda, Chart, Machine, Next, Reaction, Stack, State};
use serde::{Deserialize, Serialize};
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher, Hash};
use std::time::Duration;

kelapa_fsm::states! {
    #[derive(Clone, Copy, Debug, PartialEq, Hash, Serialize, Deserialize)]
    enum Guard {
        Awake: Deep { Patrol, Chase },
        Asleep: Shallow { Doze },
    }
}

impl Chart for Guard {
    type Event = Self;
    type Context = ();

    fn handle(self, target: &Self, (): &mut (), _: &mut Agenda<'_, Self>) -> Reaction<Self> {
        Reaction::Go(*target)
    }

    fn enter(self, (): &mut (), agenda: &mut Agenda<'_, Self>) {
        let (millis, next) = match self {
            Self::Patrol => (30, Self::Chase),
            Self::Awake => (70, Self::Asleep),
            Self::Asleep => (20, Self::Awake),
            _ => return,
        };
        agenda
            .after(self, Duration::from_millis(millis), next)
            .unwrap();
    }
}

#[derive(Clone, Debug, PartialEq, Hash, Serialize, Deserialize)]
struct Room(u32);

impl State<()> for Room {
    type Outcome = u32;

    fn run(&mut self, (): &mut ()) -> Next<Self, u32> {
        self.0 += 1;
        match self.0 {
            3 | 9 => Next::Push(Self(100)),
            104 => Next::Pop(2),
            _ => Next::Stay,
        }
    }

    fn resume(&mut self, gain: u32, (): &mut ()) {
        self.0 += gain;
    }
}

type World = (Machine<Guard>, Stack<Room>);

const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(World, kelapa_fsm::Diagram<Guard, Guard>)>();
};

fn hash(value: &impl Hash) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(value)
}

fn world() -> World {
    let guard = Machine::start(Guard::Awake, &mut ()).unwrap();
    (guard, Stack::start(Room(0), &mut ()))
}

fn play((guard, rooms): &mut World, frames: usize) -> Vec<String> {
    let frame = |_| {
        guard.advance(Duration::from_millis(16), &mut ()).unwrap();
        rooms.step(&mut ()).unwrap();
        format!("{guard:?} {rooms:?}")
    };
    (0..frames).map(frame).collect()
}

#[test]
fn a_restored_machine_and_stack_go_on_as_the_first_did() {
    for frames in 0..20 {
        let mut first = world();
        play(&mut first, frames);
        let text = serde_json::to_string(&first).unwrap();
        let snapshots: [World; 2] = [first.clone(), serde_json::from_str(&text).unwrap()];
        let reports = play(&mut first, 12);
        for mut restored in snapshots {
            assert!(hash(&restored.0) != hash(&first.0) && hash(&restored.1) != hash(&first.1));
            assert_eq!(play(&mut restored, 12), reports);
            assert!(restored == first && hash(&restored) == hash(&first));
        }
    }
}

#[test]
fn the_order_in_which_states_were_left_does_not_count() {
    let read = |left_at: &str| -> Machine<Guard> {
        let text = format!(r#"{{"state":"Chase","timers":[],"left_at":[{left_at}]}}"#);
        serde_json::from_str(&text).unwrap()
    };
    let one = read(r#"["Awake","Chase"],["Asleep","Doze"]"#);
    let other = read(r#"["Asleep","Doze"],["Awake","Chase"]"#);
    assert!(one == other && hash(&one) == hash(&other));
    assert_ne!(one, read(r#"["Awake","Patrol"],["Asleep","Doze"]"#));
}

#[test]
fn stored_timers_that_are_out_of_order_are_refused() {
    let mut stored = serde_json::json!(world().0);
    stored["timers"].as_array_mut().unwrap().reverse();
    let error = serde_json::from_value::<Machine<Guard>>(stored).unwrap_err();
    assert!(error.to_string().contains("out of order"));
}
