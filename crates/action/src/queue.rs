//! The actions that are running, by target.

use crate::{Action, Pose, Targets, action::Run};
use alloc::{
    collections::{BTreeMap, BinaryHeap, VecDeque},
    vec::Vec,
};
use core::cmp::Ordering;

/// An action that is due this many seconds after the end of an update ends in it, since frame times are rounded.
const SLACK: f64 = 1e-6;

/// Names an action that was started. It is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ActionId(u64);

/// Runs actions on targets with keys of type `K`. `C` is what calls carry.
///
/// An update allocates nothing, unless more calls are waiting than ever before.
#[derive(Clone, Debug)]
pub struct Actions<K, C = ()> {
    /// How often one target's repeats may start over in one update or skip: 10,000. Past that, an update drops the
    /// rest of its time for that target, and a skip cancels what is left.
    pub lap_limit: u32,
    queues: BTreeMap<K, Vec<Queue<C>>>,
    calls: BinaryHeap<Call<K, C>>,
    serial: u64,
    clock: f64,
}

/// Actions that run one after another.
type Queue<C> = VecDeque<(ActionId, Action<C>)>;

#[derive(Clone, Debug)]
struct Call<K, C> {
    /// Microseconds on the clock, then the order of making.
    due: (u64, u64),
    target: K,
    value: C,
}

impl<K: Ord + Clone, C: Clone> Actions<K, C> {
    /// No actions.
    pub fn new() -> Self {
        Self { queues: BTreeMap::new(), calls: BinaryHeap::new(), serial: 0, clock: 0.0, lap_limit: 10_000 }
    }

    /// Starts an action with the next update, beside whatever the target is doing.
    pub fn run(&mut self, target: K, action: Action<C>) -> ActionId {
        self.queues.entry(target.clone()).or_default().push(Queue::new());
        self.enqueue(target, action)
    }

    /// Starts an action when the last one that the target was given ends. If that one is over, it follows the latest
    /// that is not.
    pub fn enqueue(&mut self, target: K, action: Action<C>) -> ActionId {
        self.serial += 1;
        let entry = (ActionId(self.serial), action);
        let queues = self.queues.entry(target).or_default();
        match queues.last_mut() {
            Some(queue) => queue.push_back(entry),
            None => queues.push([entry].into()),
        }
        ActionId(self.serial)
    }

    /// Lets `dt` seconds pass. A `dt` that is negative or not finite counts as 0.
    pub fn update(&mut self, dt: f32, targets: &mut (impl Targets<K> + ?Sized)) {
        let dt = if dt.is_finite() { f64::from(dt.max(0.0)) } else { 0.0 };
        let mut queues = core::mem::take(&mut self.queues);
        queues.retain(|target, queues| {
            self.play(target, queues, Some(dt), targets);
            !queues.is_empty()
        });
        self.queues = queues;
        self.clock += dt;
    }

    /// Takes the earliest call that has been made, with its target. Take them all after each update or skip.
    pub fn next_call(&mut self) -> Option<(K, C)> {
        self.calls.pop().map(|call| (call.target, call.value))
    }

    /// Stops an action where it is; those behind it in its queue move up. Says whether it was running or waiting.
    pub fn cancel(&mut self, target: &K, action: ActionId) -> bool {
        self.take(target, action, false).is_some()
    }

    /// Stops all of a target's actions where they are.
    pub fn cancel_all(&mut self, target: &K) {
        self.queues.remove(target);
    }

    /// Jumps to the end of an action, and of those before it in its queue, making every call on the way. An endless
    /// repeat ends with its present lap. Says whether the action was running or waiting.
    pub fn skip(&mut self, target: &K, action: ActionId, targets: &mut (impl Targets<K> + ?Sized)) -> bool {
        let Some(queue) = self.take(target, action, true) else { return false };
        self.play(target, &mut alloc::vec![queue], None, targets);
        true
    }

    /// Jumps to the end of all of a target's actions, as [`Actions::skip`] does.
    pub fn skip_all(&mut self, target: &K, targets: &mut (impl Targets<K> + ?Sized)) {
        if let Some(mut queues) = self.queues.remove(target) {
            self.play(target, &mut queues, None, targets);
        }
    }

    /// Whether the action is running or waiting.
    pub fn is_active(&self, target: &K, action: ActionId) -> bool {
        self.queues.get(target).is_some_and(|queues| queues.iter().flatten().any(|(id, _)| *id == action))
    }

    /// Whether the target has any action.
    pub fn is_busy(&self, target: &K) -> bool {
        self.queues.contains_key(target)
    }

    /// Whether no target has an action.
    pub fn is_empty(&self) -> bool {
        self.queues.is_empty()
    }

    fn take(&mut self, target: &K, action: ActionId, with_earlier: bool) -> Option<Queue<C>> {
        let queues = self.queues.get_mut(target)?;
        let taken = queues.iter_mut().find_map(|queue| {
            let index = queue.iter().position(|(id, _)| *id == action)?;
            Some(queue.drain(if with_earlier { 0 } else { index }..=index).collect())
        });
        queues.retain(|queue| !queue.is_empty());
        if queues.is_empty() {
            self.queues.remove(target);
        }
        taken
    }

    /// Runs one target for `dt` seconds, or to the end. Time goes in steps from the end of one part to the next, so
    /// that parts meet in the same order at any frame rate.
    fn play(
        &mut self,
        target: &K,
        queues: &mut Vec<Queue<C>>,
        dt: Option<f64>,
        targets: &mut (impl Targets<K> + ?Sized),
    ) {
        let Some(before) = targets.pose(target) else { return queues.clear() };
        let (mut pose, mut passed, mut laps_left) = (before, 0.0, self.lap_limit);
        loop {
            let mut call = |value: &C| {
                let time = self.clock + if dt.is_some() { passed } else { 0.0 };
                self.serial += 1;
                let due = ((time * 1e6 + 0.5) as u64, self.serial);
                self.calls.push(Call { due, target: target.clone(), value: value.clone() });
            };
            let run = Run { pose: &mut pose, call: &mut call, laps_left: &mut laps_left, is_skipping: dt.is_none() };
            let Some(next_end) = settle(queues, run).filter(|&next_end| next_end > 0.0) else { break };
            let left = dt.map_or(f64::INFINITY, |dt| dt - passed);
            if next_end > left + SLACK {
                advance(queues, left.max(0.0), &mut pose);
                break;
            }
            advance(queues, next_end, &mut pose);
            passed += next_end;
        }
        if pose != before {
            targets.set_pose(target, pose);
        }
    }
}

fn settle<C>(queues: &mut Vec<Queue<C>>, mut run: Run<'_, C>) -> Option<f64> {
    let settle_queue = |queue: &mut Queue<C>| loop {
        match queue.front_mut()?.1.settle(&mut run) {
            None => queue.pop_front(),
            left => return left,
        };
    };
    let next_end = queues.iter_mut().filter_map(settle_queue).reduce(f64::min);
    queues.retain(|queue| !queue.is_empty());
    next_end
}

fn advance<C>(queues: &mut [Queue<C>], seconds: f64, pose: &mut Pose) {
    queues.iter_mut().filter_map(Queue::front_mut).for_each(|(_, action)| action.advance(seconds, pose));
}

impl<K: Ord + Clone, C: Clone> Default for Actions<K, C> {
    fn default() -> Self {
        Self::new()
    }
}

/// The earliest call is the greatest, and so the first out of the heap.
impl<K, C> Ord for Call<K, C> {
    fn cmp(&self, other: &Self) -> Ordering {
        other.due.cmp(&self.due)
    }
}

impl<K, C> PartialOrd for Call<K, C> {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl<K, C> PartialEq for Call<K, C> {
    fn eq(&self, other: &Self) -> bool {
        self.due == other.due
    }
}

impl<K, C> Eq for Call<K, C> {}
