//! The sounds that widgets ask for, and that an engine plays.

use alloc::{string::String, vec::Vec};
use kelapa_core::sync::Arc;

/// A sound to play.
#[derive(Clone, Debug, PartialEq)]
pub struct SoundRequest {
    /// Its file.
    pub path: String,
    /// How loud it is. The file's own loudness is 1.
    pub volume: f32,
    /// Whether it repeats until it is stopped.
    pub is_looped: bool,
}

/// Tells one sound from the others.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SoundId(u64);

/// Keeps a sound going. Dropping it stops the sound.
#[derive(Debug)]
#[must_use = "the sound stops when this is dropped"]
pub struct Sounding {
    _claim: Arc<SoundId>,
}

/// What the engine has to do.
#[derive(Clone, Debug, PartialEq)]
pub enum SoundChange {
    /// Start this sound.
    Start(SoundId, SoundRequest),
    /// Stop the sound that was started with this id, unless it has ended.
    Stop(SoundId),
}

/// The sounds that widgets have asked for. The engine takes the changes on each frame.
///
/// ```
/// use kelapa_screens::{SoundRequest, SoundChange, Sounds};
///
/// let mut sounds = Sounds::default();
/// let rain = sounds.start(SoundRequest { path: "rain.ogg".into(), volume: 1.0, is_looped: true });
/// assert!(matches!(sounds.next_change(), Some(SoundChange::Start(..))));
/// assert_eq!(sounds.next_change(), None);
/// drop(rain);
/// assert!(matches!(sounds.next_change(), Some(SoundChange::Stop(_))));
/// ```
#[derive(Debug, Default)]
pub struct Sounds {
    entries: Vec<Entry>,
    last_id: SoundId,
}

#[derive(Debug)]
struct Entry {
    /// Its [`Sounding`] has the only other reference.
    id: Arc<SoundId>,
    /// The engine takes this when it starts the sound.
    request: Option<SoundRequest>,
}

impl Entry {
    fn is_wanted(&self) -> bool {
        Arc::strong_count(&self.id) > 1
    }
}

impl Sounds {
    /// Asks for a sound, which may play for as long as the result is kept.
    pub fn start(&mut self, request: SoundRequest) -> Sounding {
        // Without this, the list would grow for ever in an engine that plays no sounds.
        self.forget_unheard();
        self.last_id.0 += 1;
        let id = Arc::new(self.last_id);
        self.entries.push(Entry {
            id: id.clone(),
            request: Some(request),
        });
        Sounding { _claim: id }
    }

    /// Takes the next sound to start or to stop.
    pub fn next_change(&mut self) -> Option<SoundChange> {
        self.forget_unheard();
        if let Some(dropped) = self.entries.iter().position(|it| !it.is_wanted()) {
            let entry = self.entries.remove(dropped);
            return Some(SoundChange::Stop(*entry.id));
        }
        let waiting = self.entries.iter_mut().find(|it| it.request.is_some())?;
        Some(SoundChange::Start(*waiting.id, waiting.request.take()?))
    }

    /// Forgets the sounds that were dropped before they were started.
    fn forget_unheard(&mut self) {
        self.entries
            .retain(|it| it.is_wanted() || it.request.is_none());
    }
}
