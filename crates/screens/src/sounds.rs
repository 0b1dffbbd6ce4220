//! The sounds that widgets ask for, and that an engine plays.

use alloc::{string::String, vec::Vec};
use kelapa_core::sync::Arc;

/// A sound to play.
#[derive(Clone, Debug, PartialEq)]
pub struct Cue {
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
    Start(SoundId, Cue),
    /// Stop the sound that was started with this id, unless it has ended.
    Stop(SoundId),
}

/// The sounds that widgets have asked for. The engine takes the changes on each frame.
///
/// ```
/// use kelapa_screens::{Cue, SoundChange, Sounds};
///
/// let mut sounds = Sounds::default();
/// let rain = sounds.start(Cue { path: "rain.ogg".into(), volume: 1.0, is_looped: true });
/// assert!(matches!(sounds.next_change(), Some(SoundChange::Start(..))));
/// assert_eq!(sounds.next_change(), None);
/// drop(rain);
/// assert!(matches!(sounds.next_change(), Some(SoundChange::Stop(_))));
/// ```
#[derive(Debug, Default)]
pub struct Sounds {
    requests: Vec<Request>,
    last_id: SoundId,
}

#[derive(Debug)]
struct Request {
    /// Its [`Sounding`] has the only other reference.
    id: Arc<SoundId>,
    /// The engine takes this when it starts the sound.
    cue: Option<Cue>,
}

impl Request {
    fn is_wanted(&self) -> bool {
        Arc::strong_count(&self.id) > 1
    }
}

impl Sounds {
    /// Asks for a sound, which may play for as long as the result is kept.
    pub fn start(&mut self, cue: Cue) -> Sounding {
        // Without this, the list would grow for ever in an engine that plays no sounds.
        self.forget_unheard();
        self.last_id.0 += 1;
        let id = Arc::new(self.last_id);
        self.requests.push(Request {
            id: id.clone(),
            cue: Some(cue),
        });
        Sounding { _claim: id }
    }

    /// Takes the next sound to start or to stop.
    pub fn next_change(&mut self) -> Option<SoundChange> {
        self.forget_unheard();
        if let Some(dropped) = self.requests.iter().position(|it| !it.is_wanted()) {
            let request = self.requests.remove(dropped);
            return Some(SoundChange::Stop(*request.id));
        }
        let waiting = self.requests.iter_mut().find(|it| it.cue.is_some())?;
        Some(SoundChange::Start(*waiting.id, waiting.cue.take()?))
    }

    /// Forgets the sounds that were dropped before they were started.
    fn forget_unheard(&mut self) {
        self.requests
            .retain(|it| it.is_wanted() || it.cue.is_none());
    }
}
