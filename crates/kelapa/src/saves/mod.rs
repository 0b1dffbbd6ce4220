//! Saved games that survive a crash or a damaged file.
//!
//! A save is kept as two copies, and each write replaces the older.

#[cfg(not(target_arch = "wasm32"))]
mod disk;
mod faithful;
mod file;
mod storage;

pub use storage::Storage;

use file::{Contents, Label, SaveFile};
use kelapa_source::{Cause, Diagnostic, FileLimits, json, path};
use serde::{Serialize, de::DeserializeOwned};
use std::collections::BTreeSet;
use std::sync::Mutex;
use std::time::{Duration, SystemTime};

const ENDINGS: [&str; 2] = [".a.save", ".b.save"];

/// Held from reading a save's copies to writing one, so that no thread writes over a newer save
/// than it has seen.
static TURN: Mutex<()> = Mutex::new(());

/// A game's saves, by name.
///
/// ```
/// use kelapa::{saves::Saves, source::MemoryFiles};
///
/// let mut saves = Saves::new(MemoryFiles::new()); // Or `Saves::in_user_folder("my-game")?`.
/// saves.save("gold", &120u32)?;
/// assert_eq!(saves.load("gold")?.map(|save| save.data), Some(120u32));
/// # Ok::<(), kelapa::source::Diagnostic>(())
/// ```
#[derive(Debug)]
pub struct Saves {
    /// Where they are kept.
    pub storage: Box<dyn Storage>,
    /// How much one save may hold. A larger one is neither written nor read.
    pub limits: FileLimits,
}

/// A save that has been read.
#[derive(Clone, Debug, PartialEq)]
pub struct Restored<T> {
    /// The game's data.
    pub data: T,
    /// What is wrong with the other copy. If that was the newer one, `data` is the save before it.
    pub damage: Option<Diagnostic>,
}

/// What a menu of saves shows about one.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Slot {
    /// The name to load or delete it by.
    pub name: String,
    /// When it was saved. A save from the first release does not know.
    pub time: Option<SystemTime>,
    /// The game's own words about it, such as the level.
    pub summary: String,
    /// Why it cannot be loaded, if it cannot. It can still be deleted.
    pub error: Option<Diagnostic>,
}

impl Slot {
    /// How long ago it was saved. Unlike `SystemTime::elapsed`, this works in a browser.
    pub fn age(&self) -> Option<Duration> {
        Some(now().duration_since(self.time?).unwrap_or_default())
    }
}

fn now() -> SystemTime {
    cfg_select! {
        target_arch = "wasm32" => { crate::web::now() }
        _ => { SystemTime::now() }
    }
}

impl Saves {
    /// Saves in any storage.
    pub fn new(storage: impl Storage + 'static) -> Self {
        Self {
            storage: Box::new(storage),
            limits: FileLimits::default(),
        }
    }

    /// Saves in a folder of this name, in the place where the platform keeps a user's data. In a
    /// browser, that is `localStorage`.
    ///
    /// # Errors
    /// The user has no home folder.
    pub fn in_user_folder(game: &str) -> Result<Self, Diagnostic> {
        cfg_select! {
            target_arch = "wasm32" => {
                Ok(Self::new(crate::web::LocalStorage::new(game)))
            }
            _ => {
                use etcetera::BaseStrategy;
                let folders = etcetera::base_strategy::choose_native_strategy()
                    .map_err(|error| Diagnostic::new(game, error))?;
                Ok(Self::new(crate::assets::Disk::new(folders.data_dir().join(game))))
            }
        }
    }

    /// Writes a save, and keeps the one before. Data that would not read back as it is, such as a
    /// NaN or `Some(None)`, is refused.
    ///
    /// # Errors
    /// The data would not read back, a copy is of a later version, or the storage fails.
    pub fn save<T: Serialize + DeserializeOwned>(
        &mut self,
        name: &str,
        data: &T,
    ) -> Result<(), Diagnostic> {
        self.save_with_summary(name, "", data)
    }

    /// Writes a save with a few words about it, which [`list`](Self::list) gives back.
    ///
    /// # Errors
    /// Those of [`save`](Self::save).
    pub fn save_with_summary<T: Serialize + DeserializeOwned>(
        &mut self,
        name: &str,
        summary: &str,
        data: &T,
    ) -> Result<(), Diagnostic> {
        faithful::check(data).map_err(|error| {
            Diagnostic::new(name, format_args!("the save would not read back: {error}"))
        })?;
        let data = serde_json::to_string(data).map_err(|error| Diagnostic::new(name, error))?;
        json::parse_with::<T>(name, &data, self.limits).map_err(|error| {
            Diagnostic::new(
                name,
                format_args!("the save would not read back: {}", error.message()),
            )
            .because(error.cause())
        })?;
        self.write(name, summary, data)
    }

    /// The newest save that is whole, or `None` if nothing was ever saved.
    ///
    /// # Errors
    /// No copy is whole, a copy is of a later version, the data is not a `T`, or the storage fails.
    pub fn load<T: DeserializeOwned>(
        &mut self,
        name: &str,
    ) -> Result<Option<Restored<T>>, Diagnostic> {
        let Some(newest) = self.newest(name)? else {
            return Ok(None);
        };
        Ok(Some(Restored {
            data: json::parse_with(&newest.path, &newest.contents.data, self.limits)?,
            damage: newest.damage,
        }))
    }

    /// The saves whose names start with `prefix`, in the order of their names.
    ///
    /// ```
    /// # let mut saves = kelapa::saves::Saves::new(kelapa::source::MemoryFiles::new());
    /// saves.save_with_summary("slot-1", "The cave, 120 gold", &120)?;
    /// saves.save("settings", &0.5)?;
    /// let slots = saves.list("slot-")?;
    /// assert_eq!(slots.len(), 1);
    /// assert_eq!(slots[0].summary, "The cave, 120 gold");
    /// # Ok::<(), kelapa::source::Diagnostic>(())
    /// ```
    ///
    /// A prefix may have a folder, as `ann/` does. Saves in the folders below it are not listed.
    ///
    /// # Errors
    /// The storage cannot be listed. A save that cannot be read is listed with its error.
    pub fn list(&mut self, prefix: &str) -> Result<Vec<Slot>, Diagnostic> {
        let start_of_name = path::file_name(prefix);
        let folder = &prefix[..prefix.len() - start_of_name.len()];
        let mut names = BTreeSet::new();
        for file in self.storage.list(folder)? {
            let name = ENDINGS.iter().find_map(|ending| file.strip_suffix(ending));
            if let Some(name) = name.filter(|name| name.starts_with(start_of_name)) {
                names.insert(format!("{folder}{name}"));
            }
        }
        Ok(names
            .into_iter()
            .filter_map(|name| self.slot(name))
            .collect())
    }

    /// Deletes a save, if there is one.
    ///
    /// # Errors
    /// The storage fails.
    pub fn delete(&mut self, name: &str) -> Result<(), Diagnostic> {
        let _turn = TURN.lock();
        // The older copy goes first, so that a crash cannot bring back an earlier game.
        if let Ok([_, (older, _)]) = self.copies(name) {
            self.storage.remove(&older)?;
        }
        for ending in ENDINGS {
            self.storage.remove(&format!("{name}{ending}"))?;
        }
        Ok(())
    }

    fn write(&mut self, name: &str, summary: &str, data: String) -> Result<(), Diagnostic> {
        let _turn = TURN.lock();
        let [(_, newer), (path, _)] = self.copies(name)?;
        let sequence = newer.sequence().unwrap_or(0).checked_add(1);
        let used_up = || Diagnostic::new(name, "the save's count of writes can go no higher");
        let since_1970 = now().duration_since(SystemTime::UNIX_EPOCH).ok();
        let contents = Contents {
            sequence: sequence.ok_or_else(used_up)?,
            label: Label {
                time: since_1970.and_then(|time| time.as_millis().try_into().ok()),
                summary: summary.into(),
            },
            data,
        };
        let text = contents
            .to_text()
            .map_err(|error| Diagnostic::new(name, error))?;
        self.limits.check_size(&path, text.len())?;
        self.storage.write(&path, &text)
    }

    fn slot(&mut self, name: String) -> Option<Slot> {
        let (label, error) = match self.newest(&name) {
            Ok(newest) => (newest?.contents.label, None),
            Err(error) => (Label::default(), Some(error)),
        };
        let since_1970 = label.time.map(Duration::from_millis);
        Some(Slot {
            name,
            time: since_1970.and_then(|time| SystemTime::UNIX_EPOCH.checked_add(time)),
            summary: label.summary,
            error,
        })
    }

    fn newest(&mut self, name: &str) -> Result<Option<Newest>, Diagnostic> {
        let _turn = TURN.lock();
        let [(path, newer), (_, older)] = self.copies(name)?;
        match newer {
            SaveFile::Whole(contents) => Ok(Some(Newest {
                path,
                contents,
                damage: older.damage(),
            })),
            SaveFile::Damaged(damage) => Err(damage),
            SaveFile::Missing => older.damage().map_or(Ok(None), Err),
        }
    }

    /// Each with its path, and the newer one first.
    fn copies(&mut self, name: &str) -> Result<[(String, SaveFile); 2], Diagnostic> {
        let [one, other] = ENDINGS.map(|ending| self.read(format!("{name}{ending}")));
        let mut copies = [one?, other?];
        if copies[0].1.sequence() <= copies[1].1.sequence() {
            copies.reverse();
        }
        Ok(copies)
    }

    fn read(&mut self, path: String) -> Result<(String, SaveFile), Diagnostic> {
        let copy = match self.storage.bytes(&path) {
            Err(error) if error.cause() == Cause::NotFound => SaveFile::Missing,
            bytes => SaveFile::parse(&path, &String::from_utf8_lossy(&bytes?))?,
        };
        Ok((path, copy))
    }
}

struct Newest {
    path: String,
    contents: Contents,
    /// What is wrong with the other copy.
    damage: Option<Diagnostic>,
}
