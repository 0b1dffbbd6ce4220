//! The state of one name.

use super::Loader;
use crate::requests::Opening;
use crate::{Actions, Handle, Pose, Requests, Scope, Screen, Value};
use alloc::boxed::Box;
use core::ops::RangeInclusive;

#[derive(Debug, Default)]
pub(super) enum Stage {
    #[default]
    Closed,
    /// Asked to open, and waiting for its files.
    Loading(Opening),
    Open,
    /// Closed, and drawn until its actions end.
    Leaving,
}

/// A height among the screens. No two are alike.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Place {
    pub(super) layer: i32,
    /// Counts up with each screen that is put on top.
    pub(super) serial: u64,
}

impl Place {
    /// Beneath every screen.
    pub(super) const BOTTOM: Self = Self {
        layer: i32::MIN,
        serial: 0,
    };
}

pub(super) struct Slot<C> {
    index: usize,
    /// In place of the registry's.
    pub(super) loader: Option<Loader<C>>,
    pub(super) screen: Option<Box<dyn Screen<C>>>,
    /// A screen that has been made, and waits for files before it can be bound.
    pub(super) unbound: Option<Box<dyn Screen<C>>>,
    pub(super) stage: Stage,
    /// Where it lies, or last lay.
    pub(super) place: Place,
    /// The handles of this opening, or of the last one: each raise adds one.
    pub(super) serials: RangeInclusive<u64>,
    pub(super) opener: Option<Handle>,
    /// What it last closed with, if the game opened it.
    pub(super) result: Option<(RangeInclusive<u64>, Value)>,
    pub(super) is_covered: bool,
    /// The number of the last press before it opened or was revealed.
    pub(super) deaf_until: u64,
    pub(super) is_preloading: bool,
    pub(super) seconds_left: f32,
    pub(super) pose: Pose,
    pub(super) actions: Actions<(), &'static str>,
}

impl<C> Slot<C> {
    pub(super) fn new(index: usize) -> Self {
        Self {
            index,
            loader: None,
            screen: None,
            unbound: None,
            stage: Stage::Closed,
            place: Place::BOTTOM,
            serials: 0..=0,
            opener: None,
            result: None,
            is_covered: false,
            deaf_until: 0,
            is_preloading: false,
            seconds_left: f32::INFINITY,
            pose: Pose::default(),
            actions: Actions::new(),
        }
    }

    pub(super) fn is_open(&self) -> bool {
        matches!(self.stage, Stage::Open)
    }

    pub(super) fn is_open_or_loading(&self) -> bool {
        matches!(self.stage, Stage::Open | Stage::Loading(_))
    }

    pub(super) fn has_left(&self) -> bool {
        matches!(self.stage, Stage::Leaving) && self.actions.is_empty()
    }

    pub(super) fn handle(&self) -> Handle {
        Handle {
            index: self.index,
            serial: *self.serials.start(),
        }
    }

    /// Runs a hook of its screen, if that is loaded.
    pub(super) fn call<T>(
        &mut self,
        requests: &mut Requests,
        context: &mut C,
        hook: impl FnOnce(&mut dyn Screen<C>, &mut Scope<'_, C>) -> T,
    ) -> Option<T> {
        let handle = self.handle();
        let screen = self.screen.as_deref_mut()?;
        requests.caller = Some(handle);
        let outcome = hook(
            screen,
            &mut Scope {
                context,
                pose: &mut self.pose,
                actions: &mut self.actions,
                handle,
                requests,
            },
        );
        requests.caller = None;
        Some(outcome)
    }
}
