//! What [`Actions`] mean, as plain data that is compared, hashed and stored.
//!
//! A snapshot leaves out the room that updates work in, and what parts that are not running still
//! remember. Floats are held as their bits.

#[cfg(feature = "serde")]
mod stored;

use crate::action::{Kind, State};
use crate::bits::Floats;
use crate::change::Property;
use crate::queues::Queues;
use crate::{Action, Actions, Easing};
use alloc::vec::Vec;
use core::hash::{Hash, Hasher};

#[derive(PartialEq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Snapshot<K, C> {
    lap_limit: u32,
    /// The serial of the action that was started last.
    serial: u64,
    targets: Vec<(K, Vec<Queue<C>>)>,
    /// The calls that wait, the earliest first, each with its microsecond on the clock.
    calls: Vec<(u64, K, C)>,
    clock: u64,
}

#[derive(PartialEq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Queue<C> {
    id: u64,
    /// Each action's serial and parts, the running one first.
    actions: Vec<(u64, Vec<Part<C>>)>,
}

/// One part of an action. Those inside it follow it in a flat list, so reading needs no recursion.
#[derive(PartialEq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Part<C> {
    Timed {
        duration: u64,
        change: Option<Change>,
        progress: Progress,
    },
    Call {
        value: C,
        is_made: bool,
    },
    Sequence {
        len: usize,
        current: usize,
    },
    Parallel {
        len: usize,
    },
    Repeat {
        times: Option<u32>,
        laps: u32,
    },
}

#[derive(PartialEq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Change {
    property: Property,
    amount: [u32; 3],
    is_relative: bool,
    easing: Easing,
}

#[derive(PartialEq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
enum Progress {
    Waiting,
    Running { start: u64, memory: Memory },
    Done,
}

/// What a running change remembers.
#[derive(Default, PartialEq, Hash)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
struct Memory {
    shown: u32,
    from: [u32; 3],
    drift: [u32; 3],
}

impl<K, C> Actions<K, C> {
    fn snapshot(&self) -> Snapshot<&K, &C> {
        let targets = self
            .queues
            .iter()
            .map(|(target, queues)| (target, list_queues(queues)));
        let calls = self
            .calls
            .in_order()
            .map(|(due, (target, value))| (due, target, value));
        Snapshot {
            lap_limit: self.lap_limit,
            serial: self.serial,
            targets: targets.collect(),
            calls: calls.collect(),
            clock: self.calls.clock.bits(),
        }
    }
}

fn list_queues<C>(queues: &Queues<C>) -> Vec<Queue<&C>> {
    let mut list: Vec<Queue<&C>> = Vec::new();
    for (id, action) in queues.in_order() {
        let mut parts = Vec::new();
        flatten(action, &mut parts);
        match list.last_mut() {
            Some(queue) if queue.id == id.queue => queue.actions.push((id.serial, parts)),
            _ => list.push(Queue {
                id: id.queue,
                actions: [(id.serial, parts)].into(),
            }),
        }
    }
    list
}

fn flatten<'a, C>(action: &'a Action<C>, list: &mut Vec<Part<&'a C>>) {
    list.push(part_of(&action.0));
    for inner in action.parts() {
        flatten(inner, list);
    }
}

fn part_of<C>(kind: &Kind<C>) -> Part<&C> {
    match *kind {
        Kind::Timed {
            change: live,
            span,
            state,
        } => {
            let change = live.map(|live| Change {
                property: live.property,
                amount: live.amount.bits(),
                is_relative: live.is_relative,
                easing: live.easing,
            });
            let memory = live.map(|live| Memory {
                shown: live.shown.bits(),
                from: live.from.bits(),
                drift: live.drift.bits(),
            });
            let progress = match state {
                State::Waiting => Progress::Waiting,
                State::Running { .. } => Progress::Running {
                    start: span.start.bits(),
                    memory: memory.unwrap_or_default(),
                },
                State::Done => Progress::Done,
            };
            Part::Timed {
                duration: span.duration.bits(),
                change,
                progress,
            }
        }
        Kind::Call { ref value, is_made } => Part::Call { value, is_made },
        Kind::Sequence { ref parts, current } => Part::Sequence {
            len: parts.len(),
            current,
        },
        Kind::Parallel(ref parts) => Part::Parallel { len: parts.len() },
        Kind::Repeat { times, laps, .. } => Part::Repeat { times, laps },
    }
}

impl<K: PartialEq, C: PartialEq> PartialEq for Actions<K, C> {
    fn eq(&self, other: &Self) -> bool {
        self.snapshot() == other.snapshot()
    }
}

impl<K: Hash, C: Hash> Hash for Actions<K, C> {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.snapshot().hash(hasher);
    }
}
