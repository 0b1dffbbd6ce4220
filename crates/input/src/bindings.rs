//! Which sources each action has.

use crate::source::is_key;
use crate::{Axis, Device, Direction, Side, Source};
use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::vec::Vec;
use core::fmt;
use kelapa_core::{InputEvent, Key, KeyEvent, PadButton};

/// The sources of each action. An action is any small value, usually of an enum of the game's.
///
/// ```
/// use kelapa_input::kelapa_core::Key;
/// use kelapa_input::{Bindings, Device, Source};
///
/// let mut bindings = Bindings::new()
///     .with("jump", [Source::Key(Key::Space)])
///     .with("fire", [Source::Key(Key::Control)]);
/// let conflict = bindings.rebind("fire", Source::Key(Key::Space)).unwrap_err();
/// assert_eq!(conflict.action, "jump");
///
/// bindings.swap("fire", Source::Key(Key::Space));
/// assert_eq!(bindings.names("jump", Device::Keyboard), "Control");
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Bindings<A> {
    #[cfg(feature = "serde")]
    #[serde(rename = "kelapa_bindings")]
    version: version::Version,
    actions: Vec<(A, Vec<Source>)>,
    /// The keys that are not as on a US keyboard: the sign of the place, and the one on the key.
    legends: Vec<(char, char)>,
}

/// A source is in use.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Conflict<A> {
    /// The action that has it.
    pub action: A,
    /// The source.
    pub source: Source,
}

impl<A: fmt::Debug> fmt::Display for Conflict<A> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} is already bound to {:?}", self.source, self.action)
    }
}

impl<A: fmt::Debug> core::error::Error for Conflict<A> {}

impl<A> Default for Bindings<A> {
    fn default() -> Self {
        Self {
            #[cfg(feature = "serde")]
            version: version::Version,
            actions: Vec::new(),
            legends: Vec::new(),
        }
    }
}

impl<A: Copy + PartialEq> Bindings<A> {
    /// No actions.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds sources to an action, as [`bind`](Self::bind) does.
    #[must_use]
    pub fn with(mut self, action: A, sources: impl AsRef<[Source]>) -> Self {
        self.sources_mut(action);
        for &source in sources.as_ref() {
            self.bind(action, source);
        }
        self
    }

    /// Binds the actions for left, right, up and down as players expect: to W, A, S and D, the
    /// arrows, and a gamepad's cross and left stick.
    #[must_use]
    pub fn with_steering(self, x: Axis<A>, y: Axis<A>) -> Self {
        let way = |letter, arrow, cross, tilt| {
            [
                Source::Key(Key::Char(letter)),
                Source::Key(arrow),
                Source::Pad(cross),
                Source::Stick(Side::Left, tilt),
            ]
        };
        self.with(
            x.negative,
            way('a', Key::Left, PadButton::Left, Direction::Left),
        )
        .with(
            x.positive,
            way('d', Key::Right, PadButton::Right, Direction::Right),
        )
        .with(y.negative, way('w', Key::Up, PadButton::Up, Direction::Up))
        .with(
            y.positive,
            way('s', Key::Down, PadButton::Down, Direction::Down),
        )
    }

    /// Adds a source to an action. Other actions may have it too.
    pub fn bind(&mut self, action: A, source: Source) {
        let sources = self.sources_mut(action);
        if !sources.contains(&source) {
            sources.push(source);
        }
    }

    /// Takes a source from an action.
    pub fn unbind(&mut self, action: A, source: Source) {
        self.sources_mut(action).retain(|bound| *bound != source);
    }

    /// The actions, in the order that they were first named.
    pub fn actions(&self) -> impl Iterator<Item = A> {
        self.actions.iter().map(|(action, _)| *action)
    }

    /// The sources of an action.
    pub fn sources(&self, action: A) -> &[Source] {
        let entry = self.actions.iter().find(|(known, _)| *known == action);
        entry.map_or(&[], |(_, sources)| sources)
    }

    /// The sources of each of the [`actions`](Self::actions).
    pub(crate) fn source_lists(&self) -> impl Iterator<Item = &[Source]> {
        self.actions.iter().map(|(_, sources)| sources.as_slice())
    }

    fn sources_mut(&mut self, action: A) -> &mut Vec<Source> {
        let known = self.actions().position(|known| known == action);
        let at = known.unwrap_or(self.actions.len());
        if known.is_none() {
            self.actions.push((action, Vec::new()));
        }
        &mut self.actions[at].1
    }

    /// For a "press a key" screen: the source that the player has chosen with this event, if any.
    /// Repeats, releases, fingers and a stick that has barely moved choose nothing.
    pub fn listen(&mut self, event: InputEvent) -> Option<Source> {
        self.learn_legend(event);
        Source::pressed_in(event)
    }

    /// The other actions that `source` would also set off.
    pub fn conflicts(&self, action: A, source: Source) -> impl Iterator<Item = A> {
        self.actions().filter(move |&other| {
            let mut sources = self.sources(other).iter();
            other != action && sources.any(|&bound| self.overlap(bound, source))
        })
    }

    /// Puts `source` in the place of the action's first one on that device. So a new key leaves the
    /// gamepad's bindings as they were.
    ///
    /// # Errors
    /// Another action has the source. Nothing is changed then.
    pub fn rebind(&mut self, action: A, source: Source) -> Result<(), Conflict<A>> {
        if let Some(action) = self.conflicts(action, source).next() {
            return Err(Conflict { action, source });
        }
        self.replace_first(action, source);
        Ok(())
    }

    /// As [`rebind`](Self::rebind), but the actions that had the source get the one that it
    /// replaces.
    pub fn swap(&mut self, action: A, source: Source) {
        let rivals: Vec<A> = self.conflicts(action, source).collect();
        let replaced = self.replace_first(action, source);
        let replaced = replaced.filter(|&old| !self.overlap(old, source));
        for rival in rivals {
            let before = core::mem::take(self.sources_mut(rival));
            for bound in before {
                let is_taken = self.overlap(bound, source);
                if let Some(kept) = if is_taken { replaced } else { Some(bound) } {
                    self.bind(rival, kept);
                }
            }
        }
    }

    /// Gives the source that the action has lost, if any.
    fn replace_first(&mut self, action: A, source: Source) -> Option<Source> {
        let sources = self.sources_mut(action);
        let is_on_device = |bound: &Source| bound.device() == source.device();
        let Some(first) = sources.iter().position(is_on_device) else {
            sources.push(source);
            return None;
        };
        if let Some(at) = sources.iter().position(|bound| *bound == source) {
            sources.swap(first, at);
            return None;
        }
        Some(core::mem::replace(&mut sources[first], source))
    }

    /// Takes over a player's saved bindings. An action that the game has gained since keeps the
    /// sources that it has here.
    pub fn restore(&mut self, saved: Self) {
        for (action, sources) in saved.actions {
            *self.sources_mut(action) = sources;
        }
        self.legends = saved.legends;
    }

    /// What to call a source on the screen. A key that has been pressed is named as in the player's
    /// layout.
    pub fn name(&self, source: Source) -> String {
        match source {
            Source::Key(Key::Char(place)) => Source::Letter(self.legend(place)).to_string(),
            other => other.to_string(),
        }
    }

    /// The names of an action's sources on one device, such as "A, Left".
    pub fn names(&self, action: A, device: Device) -> String {
        self.translated_names(action, device, &BTreeMap::new())
    }

    /// As [`names`](Self::names), with each name looked up in a string table. One that the table
    /// lacks stays in English.
    pub fn translated_names(
        &self,
        action: A,
        device: Device,
        strings: &BTreeMap<String, String>,
    ) -> String {
        let mut names = String::new();
        for &source in self.sources(action) {
            if source.device() == device {
                let english = self.name(source);
                names += if names.is_empty() { "" } else { ", " };
                names += strings.get(&english).unwrap_or(&english);
            }
        }
        names
    }

    pub(crate) fn learn_legend(&mut self, event: InputEvent) {
        if let InputEvent::Key(KeyEvent {
            key: Key::Char(legend),
            place: Key::Char(place),
            ..
        }) = event
            && self.legend(place) != legend
        {
            self.legends.retain(|(known, _)| *known != place);
            if legend != place {
                self.legends.push((place, legend));
            }
        }
    }

    fn legend(&self, place: char) -> char {
        let entry = self.legends.iter().find(|(known, _)| *known == place);
        entry.map_or(place, |(_, legend)| *legend)
    }

    /// Whether one press can be both sources.
    fn overlap(&self, one: Source, other: Source) -> bool {
        match (one, other) {
            (Source::Key(one), Source::Key(other)) => is_key(one, other) || is_key(other, one),
            (Source::Key(Key::Char(place)), Source::Letter(letter))
            | (Source::Letter(letter), Source::Key(Key::Char(place))) => {
                self.legend(place) == letter
            }
            _ => one == other,
        }
    }
}

#[cfg(feature = "serde")]
mod version {
    use serde::{Deserialize, Deserializer, Serialize, Serializer, de::Error};

    const VERSION: u32 = 1;

    /// Is written as the format's version, and refuses to be read from another.
    #[derive(Clone, Copy, Debug, PartialEq, Eq)]
    pub(super) struct Version;

    impl Serialize for Version {
        fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
            VERSION.serialize(serializer)
        }
    }

    impl<'de> Deserialize<'de> for Version {
        fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
            match u32::deserialize(deserializer)? {
                VERSION => Ok(Self),
                found => Err(D::Error::custom(format_args!(
                    "the bindings have version {found}; this release reads version {VERSION}"
                ))),
            }
        }
    }
}
