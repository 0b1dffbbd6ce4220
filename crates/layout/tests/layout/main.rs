//! Tests through the public API. Those that build their trees from layout files are in
//! kelapa-layout-json.

mod properties;
mod stand_ins;
mod strategies;

#[test]
fn what_holds_state_is_send_and_sync() {
    use kelapa_layout::{Animator, Bookmark, Names, Playback, Tree, TreeId};
    fn check<T: Send + Sync>() {}
    check::<(Tree, TreeId, Bookmark, Names, Animator, Playback)>();
}
