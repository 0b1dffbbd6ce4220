//! Any text as saved bindings. They take the place of the game's, and are named, used and saved.
#![no_main]

use kelapa_core::{InputEvent, Key, KeyState};
use kelapa_input::{Bindings, Controls, Source};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let Ok(saved) = serde_json::from_str::<Bindings<u8>>(text) else {
        return;
    };
    let space = Source::Key(Key::Space);
    let mut bindings = Bindings::new()
        .with(0, [space])
        .with(1, [Source::Letter('q')]);
    bindings.restore(saved);
    for action in bindings.actions() {
        for &source in bindings.sources(action) {
            _ = bindings.name(source);
            _ = bindings.names(action, source.device());
        }
    }

    bindings.swap(1, space);
    assert_eq!(bindings.conflicts(1, space).next(), None);
    let text = serde_json::to_string(&bindings).unwrap();
    let again: Bindings<u8> = serde_json::from_str(&text).unwrap();
    assert_eq!(again.sources(1), bindings.sources(1));

    let mut controls = Controls::new(bindings);
    controls.input(InputEvent::key(Key::Space, KeyState::Down));
    assert!(controls.is_held(1));
});
