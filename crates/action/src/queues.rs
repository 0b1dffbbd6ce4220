//! One target's actions.

use crate::Action;
use crate::action::Run;
use alloc::{collections::BTreeMap, vec::Vec};
use core::ops::Range;

/// Names an action that was started. It is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct ActionId {
    /// The serial of the action that began its queue.
    pub(crate) queue: u64,
    pub(crate) serial: u64,
}

impl ActionId {
    /// Its own id, and all that may follow it in its queue.
    fn onwards(self) -> Range<Self> {
        self..Self {
            serial: u64::MAX,
            ..self
        }
    }
}

/// Queues that run side by side, each one action after another.
#[derive(Clone, Debug)]
pub(crate) struct Queues<C> {
    /// The running action of each queue, in order. An empty queue stays until the next update,
    /// unless it is the last.
    heads: Vec<(ActionId, Option<Action<C>>)>,
    waiting: BTreeMap<ActionId, Action<C>>,
}

impl<C> Default for Queues<C> {
    fn default() -> Self {
        Self {
            heads: Vec::with_capacity(1),
            waiting: BTreeMap::new(),
        }
    }
}

impl<C> Queues<C> {
    pub(crate) fn run(&mut self, serial: u64, action: Action<C>) -> ActionId {
        let id = ActionId {
            queue: serial,
            serial,
        };
        self.append(id, action);
        id
    }

    pub(crate) fn enqueue(&mut self, serial: u64, action: Action<C>) -> ActionId {
        let queue = self.heads.last().map_or(serial, |(head, _)| head.queue);
        let id = ActionId { queue, serial };
        self.append(id, action);
        id
    }

    /// Adds an action to the last queue or, as its id says, starts a new one with it.
    pub(crate) fn append(&mut self, id: ActionId, action: Action<C>) {
        if self
            .heads
            .last()
            .is_some_and(|(head, _)| head.queue == id.queue)
        {
            self.waiting.insert(id, action);
        } else {
            self.heads.push((id, Some(action)));
        }
    }

    /// Every action, in the order of their ids.
    pub(crate) fn in_order(&self) -> impl Iterator<Item = (&ActionId, &Action<C>)> {
        self.heads.iter().flat_map(|(id, head)| {
            let running = head.as_ref().map(|action| (id, action));
            running.into_iter().chain(self.waiting.range(id.onwards()))
        })
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.heads.is_empty()
    }

    pub(crate) fn clear(&mut self) {
        self.heads.clear();
        self.waiting.clear();
    }

    pub(crate) fn contains(&self, id: ActionId) -> bool {
        self.waiting.contains_key(&id) || self.head_of(id).is_some_and(|at| self.heads[at].0 == id)
    }

    pub(crate) fn remove(&mut self, id: ActionId) -> Option<Action<C>> {
        let at = self.head_of(id)?;
        if self.heads[at].0 != id {
            return self.waiting.remove(&id);
        }
        let removed = move_up(&mut self.heads[at], &mut self.waiting);
        // `enqueue` follows the last queue, so that one must not be empty.
        while self.heads.pop_if(|(_, action)| action.is_none()).is_some() {}
        removed
    }

    /// Takes an action and those before it in its queue.
    pub(crate) fn remove_up_to(&mut self, id: ActionId) -> Option<Action<C>> {
        if !self.contains(id) {
            return None;
        }
        let (head, _) = self.heads[self.head_of(id)?];
        // The followers leave first, or one of them would move up when the head does.
        let followers = self.waiting.extract_if(head..=id, |_, _| true);
        let mut parts: Vec<_> = followers.map(|(_, action)| action).collect();
        parts.insert(0, self.remove(head)?);
        Some(Action::sequence(parts))
    }

    /// Plays each queue for as long as `run` lasts, and drops the actions that end.
    pub(crate) fn play(&mut self, run: &mut Run<'_, C>) {
        self.heads.retain_mut(|head| {
            let mut start = 0.0;
            while let Some(action) = &mut head.1
                && let Some(end) = action.play(start, run)
            {
                move_up(head, &mut self.waiting);
                start = end;
            }
            head.1.is_some()
        });
    }

    pub(crate) fn running(&mut self) -> impl Iterator<Item = &mut Action<C>> {
        self.heads
            .iter_mut()
            .filter_map(|(_, action)| action.as_mut())
    }

    /// The running action, if there is only one queue.
    #[inline]
    pub(crate) fn lone_action(&mut self) -> Option<&mut Action<C>> {
        match self.heads.as_mut_slice() {
            [(_, action)] => action.as_mut(),
            _ => None,
        }
    }

    fn head_of(&self, id: ActionId) -> Option<usize> {
        let at = self
            .heads
            .binary_search_by_key(&id.queue, |(head, _)| head.queue)
            .ok()?;
        self.heads[at].1.is_some().then_some(at)
    }
}

/// Takes a queue's running action, and puts the next in its place.
fn move_up<C>(
    (id, action): &mut (ActionId, Option<Action<C>>),
    waiting: &mut BTreeMap<ActionId, Action<C>>,
) -> Option<Action<C>> {
    let Some((next_id, next)) = waiting.extract_if(id.onwards(), |_, _| true).next() else {
        return action.take();
    };
    *id = next_id;
    action.replace(next)
}
