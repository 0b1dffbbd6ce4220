//! Any sequence of events and waits, whose hooks post and time more of them: the active states
//! always form one path.
#![no_main]

use core::time::Duration;
use kelapa_fsm::{Agenda, Chart, History, Machine, Nesting, Reaction};

/// A node of a binary tree, from 2 to 31.
#[derive(Clone, Copy, Debug, PartialEq)]
struct Node(u8);

struct World {
    active: Vec<Node>,
    orders: std::vec::IntoIter<u8>,
}

fn node(byte: u8) -> Node {
    Node(2 + byte % 30)
}

fn obey(state: Node, world: &mut World, agenda: &mut Agenda<Node>) {
    match world.orders.next() {
        Some(order @ 128..192) => _ = agenda.post(order),
        Some(order @ 192..) => {
            _ = agenda.after(state, Duration::from_secs(u64::from(order % 4)), order)
        }
        _ => {}
    }
}

impl Nesting for Node {
    const HISTORY: &[(Self, History)] = &[
        (Node(2), History::Deep),
        (Node(3), History::Shallow),
        (Node(5), History::Deep),
    ];

    fn parent(self) -> Option<Self> {
        (self.0 > 3).then_some(Node(self.0 / 2))
    }

    /// Some states with children have no initial one.
    fn initial(self) -> Option<Self> {
        (self.0 < 12).then_some(Node(self.0 * 2))
    }
}

impl Chart for Node {
    type Event = u8;
    type Context = World;

    fn handle(self, event: &u8, world: &mut World, agenda: &mut Agenda<Self>) -> Reaction<Self> {
        assert!(world.active.contains(&self));
        obey(self, world, agenda);
        if (event ^ self.0).is_multiple_of(3) {
            Reaction::Bubble
        } else {
            Reaction::Go(node(*event))
        }
    }

    fn enter(self, world: &mut World, agenda: &mut Agenda<Self>) {
        assert_eq!(world.active.last().copied(), self.parent());
        world.active.push(self);
        obey(self, world, agenda);
    }

    fn exit(self, world: &mut World, agenda: &mut Agenda<Self>) {
        assert_eq!(world.active.pop(), Some(self));
        obey(self, world, agenda);
    }
}

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let mut world = World {
        active: Vec::new(),
        orders: Vec::from(bytes).into_iter(),
    };
    let Ok(mut machine) = Machine::<Node, 3>::start(Node(2), &mut world) else {
        return;
    };
    while let Some(order) = world.orders.next() {
        _ = if order < 8 {
            machine.advance(Duration::from_secs(order.into()), &mut world)
        } else {
            machine.send(&order, &mut world)
        };
        assert_eq!(world.active.last(), Some(&machine.state()));
    }
    machine.stop(&mut world);
    assert_eq!(world.active, []);
});
