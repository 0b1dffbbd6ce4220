//! Writing a snapshot, and checking one that is read.

use super::{Change, Memory, Part, Progress, Queue, Snapshot};
use crate::action::{Kind, State};
use crate::bits::Floats;
use crate::change::{self, Span};
use crate::queues::Queues;
use crate::{Action, ActionId, Actions};
use alloc::{boxed::Box, vec::Vec};
use serde::{Deserialize, Deserializer, Serialize, Serializer, de, ser};

/// Playing an action recurses, so a stored one must not be deep enough to overflow the stack.
const MOST_LEVELS: usize = 256;
const TOO_DEEP: Fault = "an action nests past the limit of 256 levels";

/// What is wrong with a snapshot.
type Fault = &'static str;

impl<K: Serialize, C: Serialize> Serialize for Actions<K, C> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        // What could not be read back is refused now, while the caller still has it.
        let mut actions = self.queues.values().flat_map(Queues::in_order);
        if actions.any(|(_, action)| levels(action) > MOST_LEVELS) {
            return Err(ser::Error::custom(TOO_DEEP));
        }
        self.snapshot().serialize(serializer)
    }
}

impl<'de, K, C> Deserialize<'de> for Actions<K, C>
where
    K: Deserialize<'de> + Ord + Clone,
    C: Deserialize<'de> + Clone,
{
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        restore(Snapshot::deserialize(deserializer)?).map_err(de::Error::custom)
    }
}

fn levels<C>(action: &Action<C>) -> usize {
    1 + action.parts().iter().map(levels).max().unwrap_or(0)
}

fn restore<K: Ord + Clone, C: Clone>(snapshot: Snapshot<K, C>) -> Result<Actions<K, C>, Fault> {
    if snapshot.serial > u64::MAX / 2 {
        return Err("the count of started actions is too large");
    }
    let mut actions = Actions::new();
    actions.lap_limit = snapshot.lap_limit;
    actions.serial = snapshot.serial;
    for (target, list) in snapshot.targets {
        let queues = restore_queues(list, snapshot.serial)?;
        if actions.queues.insert(target, queues).is_some() {
            return Err("a target of the actions is listed twice");
        }
    }
    actions.calls.clock = f64::with_bits(snapshot.clock);
    for (due, target, value) in snapshot.calls {
        actions.calls.push_due(due, (target, value));
    }
    Ok(actions)
}

fn restore_queues<C>(list: Vec<Queue<C>>, last_serial: u64) -> Result<Queues<C>, Fault> {
    let mut queues = Queues::default();
    let mut previous = None;
    for Queue { id: queue, actions } in list {
        for (serial, parts) in actions {
            let id = ActionId { queue, serial };
            if Some(id) <= previous || !(queue..=last_serial).contains(&serial) {
                return Err("the ids of a target's actions are out of order");
            }
            previous = Some(id);
            let mut parts = parts.into_iter();
            let action = unflatten(&mut parts, MOST_LEVELS)?;
            if parts.next().is_some() {
                return Err("an action has parts that belong nowhere");
            }
            queues.append(id, action);
        }
    }
    if queues.is_empty() {
        return Err("a target is listed with no action");
    }
    Ok(queues)
}

/// Takes one part from the list, with all that are inside it.
fn unflatten<C>(
    list: &mut impl Iterator<Item = Part<C>>,
    levels_left: usize,
) -> Result<Action<C>, Fault> {
    let levels_left = levels_left.checked_sub(1).ok_or(TOO_DEEP)?;
    let part = list.next().ok_or("an action lacks some of its parts")?;
    let mut inner = || unflatten(list, levels_left);
    let kind = match part {
        Part::Timed {
            duration,
            change,
            progress,
        } => timed(f64::with_bits(duration), change, progress)?,
        Part::Call { value, is_made } => Kind::Call { value, is_made },
        Part::Sequence { len, current } if current > len => {
            return Err("a sequence is past its last part");
        }
        Part::Sequence { len, current } => {
            let parts = (0..len).map(|_| inner()).collect::<Result<_, _>>()?;
            Kind::Sequence { parts, current }
        }
        Part::Parallel { len } => {
            Kind::Parallel((0..len).map(|_| inner()).collect::<Result<_, _>>()?)
        }
        Part::Repeat { times, laps } => {
            if laps > 0 && times.is_some_and(|times| laps >= times) {
                return Err("a repeat is past its last lap");
            }
            let mut body = Box::new(inner()?);
            if times == Some(0) {
                // It is never played, so none of it can be running.
                body.rewind();
            }
            Kind::Repeat { body, times, laps }
        }
    };
    Ok(Action(kind))
}

fn timed<C>(duration: f64, change: Option<Change>, progress: Progress) -> Result<Kind<C>, Fault> {
    if duration < 0.0 || duration.is_nan() {
        return Err("an action's duration is negative or not a number");
    }
    let (state, start, memory) = match progress {
        Progress::Waiting => (State::Waiting, 0, Memory::default()),
        // Each update gives a running part its track anew.
        Progress::Running { start, memory } => (State::Running { track: 0 }, start, memory),
        Progress::Done => (State::Done, 0, Memory::default()),
    };
    let change = change.map(|change| change::Change {
        property: change.property,
        amount: Floats::with_bits(change.amount),
        is_relative: change.is_relative,
        easing: change.easing,
        shown: Floats::with_bits(memory.shown),
        from: Floats::with_bits(memory.from),
        drift: Floats::with_bits(memory.drift),
    });
    let span = Span {
        start: f64::with_bits(start),
        duration,
    };
    Ok(Kind::Timed {
        change,
        span,
        state,
    })
}
