//! The actions that are running, by target.

use crate::action::Run;
use crate::{Action, ActionId, Targets, calls::Calls, mixer::Mixer, queues::Queues};
use alloc::collections::BTreeMap;

/// An action that is due this many seconds after the end of an update ends in it, since frame times
/// are rounded.
const SLACK: f64 = 1e-6;

/// Runs actions on targets with keys of type `K`. `C` is what calls carry.
///
/// An update allocates nothing, unless more calls wait, or more parts run on one target, than ever
/// before.
///
/// ```
/// use kelapa_action::{Action, Actions, Pose};
///
/// let mut pose = Pose::default();
/// let mut actions: Actions<()> = Actions::new();
/// actions.run((), Action::move_by(2.0, [10.0, 0.0]));
/// actions.update(1.0, &mut pose);
/// assert_eq!(pose.position, [5.0, 0.0]);
/// ```
#[derive(Clone, Debug)]
pub struct Actions<K, C = ()> {
    /// How often one target's repeats may start over in one update or skip: 10,000. Past that, an
    /// update drops the rest of its time for those repeats, and a skip cancels what is left.
    pub lap_limit: u32,
    pub(crate) queues: BTreeMap<K, Queues<C>>,
    pub(crate) calls: Calls<(K, C)>,
    mixer: Mixer,
    /// How many actions have been started.
    pub(crate) serial: u64,
}

impl<K: Ord + Clone, C: Clone> Actions<K, C> {
    /// No actions.
    pub fn new() -> Self {
        Self {
            lap_limit: 10_000,
            queues: BTreeMap::new(),
            calls: Calls::new(),
            mixer: Mixer::default(),
            serial: 0,
        }
    }

    /// Starts an action with the next update, beside whatever the target is doing.
    pub fn run(&mut self, target: K, action: Action<C>) -> ActionId {
        self.serial += 1;
        self.queues
            .entry(target)
            .or_default()
            .run(self.serial, action)
    }

    /// Starts an action when the last one that the target was given ends. If that one is over, it
    /// follows the latest that is not.
    pub fn enqueue(&mut self, target: K, action: Action<C>) -> ActionId {
        self.serial += 1;
        self.queues
            .entry(target)
            .or_default()
            .enqueue(self.serial, action)
    }

    /// Lets `dt` seconds pass. A `dt` that is negative or not finite counts as 0.
    pub fn update(&mut self, dt: f32, targets: &mut (impl Targets<K> + ?Sized)) {
        if self.queues.is_empty() {
            return;
        }
        let dt = if dt.is_finite() {
            f64::from(dt.max(0.0))
        } else {
            0.0
        };
        // An action that ends within the slack takes its target a little past `dt`.
        let mut longest = dt;
        let mut queues = core::mem::take(&mut self.queues);
        let mut has_idle = false;
        for (target, queues) in &mut queues {
            if let Some(action) = queues.lone_action()
                && let Some(coast) = action.coast(dt, dt + SLACK)
                && let Some(mut pose) = targets.pose(target)
            {
                let has_changed = coast.apply(&mut pose);
                if has_changed {
                    targets.set_pose(target, pose);
                }
                continue;
            }
            match self.play(target, queues, Some(dt), targets) {
                Some(passed) => longest = longest.max(passed),
                None => queues.clear(),
            }
            has_idle |= queues.is_empty();
        }
        if has_idle {
            queues.retain(|_, queues| !queues.is_empty());
        }
        self.queues = queues;
        self.calls.pass(longest);
    }

    /// Takes the earliest call that has been made, with its target. Take them all after each update
    /// or skip.
    pub fn next_call(&mut self) -> Option<(K, C)> {
        self.calls.pop()
    }

    /// Stops an action where it is; those behind it in its queue move up. Says whether it was
    /// running or waiting.
    pub fn cancel(&mut self, target: &K, action: ActionId) -> bool {
        self.take(target, |queues| queues.remove(action)).is_some()
    }

    /// Stops all of a target's actions where they are.
    pub fn cancel_all(&mut self, target: &K) {
        self.queues.remove(target);
    }

    /// Jumps to the end of an action, and of those before it in its queue, making every call on the
    /// way. An endless repeat ends with its present lap. Says whether the action was running or
    /// waiting.
    pub fn skip(
        &mut self,
        target: &K,
        action: ActionId,
        targets: &mut (impl Targets<K> + ?Sized),
    ) -> bool {
        let Some(taken) = self.take(target, |queues| queues.remove_up_to(action)) else {
            return false;
        };
        let mut alone = Queues::default();
        alone.run(0, taken);
        self.finish(target, alone, targets);
        true
    }

    /// Jumps to the end of all of a target's actions, as [`Actions::skip`] does.
    pub fn skip_all(&mut self, target: &K, targets: &mut (impl Targets<K> + ?Sized)) {
        if let Some(queues) = self.queues.remove(target) {
            self.finish(target, queues, targets);
        }
    }

    /// Whether the action is running or waiting.
    pub fn is_active(&self, target: &K, action: ActionId) -> bool {
        self.queues
            .get(target)
            .is_some_and(|queues| queues.contains(action))
    }

    /// Whether the target has any action.
    pub fn is_busy(&self, target: &K) -> bool {
        self.queues.contains_key(target)
    }

    /// Whether no target has an action.
    pub fn is_empty(&self) -> bool {
        self.queues.is_empty()
    }

    /// Takes an action from a target's queues, and forgets the target if it has no more.
    fn take(
        &mut self,
        target: &K,
        take: impl FnOnce(&mut Queues<C>) -> Option<Action<C>>,
    ) -> Option<Action<C>> {
        let queues = self.queues.get_mut(target)?;
        let taken = take(queues);
        if queues.is_empty() {
            self.queues.remove(target);
        }
        taken
    }

    fn finish(
        &mut self,
        target: &K,
        mut queues: Queues<C>,
        targets: &mut (impl Targets<K> + ?Sized),
    ) {
        let passed = self.play(target, &mut queues, None, targets);
        self.calls.pass(passed.unwrap_or(0.0));
    }

    /// Runs one target for `dt` seconds, or to the end. Gives the time that passed, unless the
    /// target is gone.
    #[inline(never)]
    fn play(
        &mut self,
        target: &K,
        queues: &mut Queues<C>,
        dt: Option<f64>,
        targets: &mut (impl Targets<K> + ?Sized),
    ) -> Option<f64> {
        let before = targets.pose(target)?;
        self.mixer.tracks.clear();
        let mut run = Run {
            horizon: dt.map_or(f64::INFINITY, |dt| dt + SLACK),
            now: dt.unwrap_or(0.0),
            laps_left: self.lap_limit,
            tracks: &mut self.mixer.tracks,
            call: &mut |time, value: &C| self.calls.push(time, (target.clone(), value.clone())),
        };
        queues.play(&mut run);
        let mut pose = before;
        let now = run.now;
        self.mixer.mix(&mut pose, now);
        for action in queues.running() {
            action.carry_over(&self.mixer.tracks, now);
        }
        if pose != before {
            targets.set_pose(target, pose);
        }
        Some(now)
    }
}

impl<K: Ord + Clone, C: Clone> Default for Actions<K, C> {
    fn default() -> Self {
        Self::new()
    }
}
