//! Widgets for the `custom` nodes of layouts.

use crate::{TextBlock, Widget};
use alloc::{boxed::Box, collections::BTreeMap, string::String};
use core::fmt;
use kelapa_core::sync::Arc;
use kelapa_layout::Custom;

type Factory<T> = dyn Fn(&Custom) -> Box<dyn Widget<T>> + Send + Sync;

/// For each `kind` of `custom` node, what makes its widget.
#[derive(Default)]
pub struct Factories<T: TextBlock>(BTreeMap<String, Arc<Factory<T>>>);

impl<T: TextBlock> Factories<T> {
    /// Has `make` give a widget to each node of this kind, from the node's properties.
    pub fn register<W: Widget<T>>(
        &mut self,
        kind: &str,
        make: impl Fn(&Custom) -> W + Send + Sync + 'static,
    ) {
        let factory: Box<Factory<T>> = Box::new(move |custom| Box::new(make(custom)));
        self.0.insert(kind.into(), factory.into());
    }

    pub(super) fn extend(&mut self, more: &Self) {
        self.0.extend(more.0.clone());
    }

    pub(super) fn make(&self, custom: &Custom) -> Option<Box<dyn Widget<T>>> {
        let make = self.0.get(&custom.kind)?;
        Some(make(custom))
    }
}

impl<T: TextBlock> fmt::Debug for Factories<T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_set().entries(self.0.keys()).finish()
    }
}
