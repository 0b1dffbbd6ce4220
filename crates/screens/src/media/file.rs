//! The asset that a node's `file` names.

use super::settings;
use crate::{Host, SetText, with_host};
use kelapa_core::sync::{Arc, Weak};
use kelapa_source::Diagnostic;
use kelapa_widgets::Control;

/// Follows an asset as it arrives, is read again and is released. Only the store keeps it alive.
#[derive(Debug)]
pub(super) struct NodeFile<A>(Option<Weak<A>>);

impl<A> Default for NodeFile<A> {
    fn default() -> Self {
        Self(None)
    }
}

impl<A: 'static> NodeFile<A> {
    pub(super) fn get(&self) -> Option<Arc<A>> {
        self.0.as_ref()?.upgrade()
    }

    /// Whether the store has let go of the asset, and so of its pictures.
    pub(super) fn is_released(&self) -> bool {
        self.0.as_ref().is_some_and(|it| it.strong_count() == 0)
    }

    /// Loads the node's file, and says whether the asset is another than before.
    pub(super) fn follow(
        &mut self,
        control: &mut Control<'_, SetText>,
        load: fn(&mut Host<'_>, &str) -> Result<Arc<A>, Diagnostic>,
    ) -> bool {
        let path = settings(control).and_then(|custom| custom.file.clone());
        let loaded = with_host(control.host, move |host| {
            let loaded = load(host, &path?);
            host.or_nothing(loaded)
        });
        let now = loaded.flatten().as_ref().map(Arc::downgrade);
        let has_changed = now.as_ref().map(Weak::as_ptr) != self.0.as_ref().map(Weak::as_ptr);
        self.0 = now;
        has_changed
    }
}
