//! One target's actions.

use crate::Action;
use crate::action::Run;
use alloc::{collections::BTreeMap, vec::Vec};

/// Names an action that was started. It is never used again.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct ActionId {
    /// The serial of the action that began its queue.
    queue: u64,
    serial: u64,
}

/// Queues that run side by side, each one action after another.
#[derive(Clone, Debug)]
pub(crate) struct Queues<C> {
    /// The running action of each queue, in order. An empty queue stays until the next update, unless it is the last.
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
        self.heads
            .push_mut((
                ActionId {
                    queue: serial,
                    serial,
                },
                Some(action),
            ))
            .0
    }

    pub(crate) fn enqueue(&mut self, serial: u64, action: Action<C>) -> ActionId {
        let Some(id) = self
            .heads
            .last()
            .map(|&(head, _)| ActionId { serial, ..head })
        else {
            return self.run(serial, action);
        };
        self.waiting.insert(id, action);
        id
    }

    pub(crate) fn is_empty(&self) -> bool {
        self.heads.is_empty()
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
        while self.heads.pop_if(|(_, action)| action.is_none()).is_some() {}
        removed
    }

    /// Takes an action and those before it in its queue.
    pub(crate) fn remove_up_to(&mut self, id: ActionId) -> Option<Action<C>> {
        let head = self
            .head_of(id)
            .filter(|_| self.contains(id))
            .map(|at| self.heads[at].0)?;
        let followers: Vec<_> = self
            .waiting
            .extract_if(head..=id, |_, _| true)
            .map(|(_, action)| action)
            .collect();
        Some(Action::sequence(
            self.remove(head).into_iter().chain(followers),
        ))
    }

    /// Plays each queue for as long as `run` lasts, and drops the actions that end.
    pub(crate) fn play(&mut self, run: &mut Run<'_, C>) {
        self.heads.retain_mut(|head| {
            let mut start = 0.0;
            while let Some(end) = head.1.as_mut().and_then(|action| action.play(start, run)) {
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
    let next = waiting
        .extract_if(
            *id..ActionId {
                serial: u64::MAX,
                ..*id
            },
            |_, _| true,
        )
        .next();
    *id = next.as_ref().map_or(*id, |(next, _)| *next);
    core::mem::replace(action, next.map(|(_, next)| next))
}
