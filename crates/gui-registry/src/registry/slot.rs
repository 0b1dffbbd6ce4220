//! The state of one name.

use super::Loader;
use crate::requests::Opening;
use crate::{Actions, Handle, Pose, Screen, Value};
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

pub(super) struct Slot<C> {
    /// In place of the registry's.
    pub(super) loader: Option<Loader<C>>,
    pub(super) screen: Option<Box<dyn Screen<C>>>,
    pub(super) stage: Stage,
    /// The handles of this opening, or of the last one: each raise adds one.
    pub(super) serials: RangeInclusive<u64>,
    pub(super) opener: Option<Handle>,
    /// What it last closed with, if the game opened it.
    pub(super) result: Option<(RangeInclusive<u64>, Value)>,
    pub(super) is_covered: bool,
    /// It came from the popup queue, which waits for it.
    pub(super) is_queued: bool,
    pub(super) is_preloading: bool,
    pub(super) seconds_left: f32,
    pub(super) pose: Pose,
    pub(super) actions: Actions<(), &'static str>,
}

impl<C> Slot<C> {
    pub(super) fn new() -> Self {
        Self {
            loader: None,
            screen: None,
            stage: Stage::Closed,
            serials: 0..=0,
            opener: None,
            result: None,
            is_covered: false,
            is_queued: false,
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
}
