//! Saved games that survive a crash or a damaged file.
//!
//! A save has two slots, and each write goes to the older. A slot is a line
//! `kelapa-save 1 SEQUENCE CRC32`, and then the game's data as JSON. The checksum covers the
//! sequence number and the data.

mod faithful;

use crate::assets::{Disk, write_file};
use kelapa_source::{Cause, Diagnostic, FileLimits, Files, MemoryFiles, json};
use serde::{Serialize, de::DeserializeOwned};
use std::fmt::Debug;
use std::path::Path;
use std::sync::Mutex;

const MAGIC: &str = "kelapa-save";
const VERSION: &str = "1";

/// Held from reading a save's slots to writing one, so that no thread writes over a newer save than
/// it has seen.
static TURN: Mutex<()> = Mutex::new(());

/// Files that can also be written.
pub trait Storage: Files + Debug {
    /// Replaces a file.
    ///
    /// # Errors
    /// The file cannot be written.
    fn write(&mut self, path: &str, text: &str) -> Result<(), Diagnostic>;
}

impl Storage for Disk {
    fn write(&mut self, path: &str, text: &str) -> Result<(), Diagnostic> {
        let path = self.folder.join(path);
        write_file(&path, text.as_bytes())?;
        remove_leftovers(&path);
        Ok(())
    }
}

/// Release 1 left a file `SLOT.PROCESS.tmp` each time that it was killed in a save.
fn remove_leftovers(slot: &Path) {
    let folder = Path::new(".").join(slot.parent().unwrap_or(slot));
    let Ok(entries) = folder.read_dir() else {
        return;
    };
    for path in entries.flatten().map(|entry| entry.path()) {
        let stem = Path::new(path.file_stem().unwrap_or_default());
        let process = stem.extension().and_then(|number| number.to_str());
        let has_process = process.is_some_and(|number| number.parse::<u32>().is_ok());
        let is_temporary = path.extension().is_some_and(|extension| extension == "tmp");
        if is_temporary && has_process && stem.file_stem() == slot.file_name() {
            // The save itself has been written, so this is no reason to fail.
            _ = std::fs::remove_file(&path);
        }
    }
}

impl Storage for MemoryFiles {
    fn write(&mut self, path: &str, text: &str) -> Result<(), Diagnostic> {
        self.insert(path, text.as_bytes().to_vec());
        Ok(())
    }
}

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
    /// What is wrong with the other slot. If that was the newer one, `data` is the save before it.
    pub damage: Option<Diagnostic>,
}

enum Slot {
    Empty,
    Damaged(Diagnostic),
    Whole { sequence: u64, data: String },
}

impl Slot {
    fn sequence(&self) -> Option<u64> {
        if let Self::Whole { sequence, .. } = self {
            Some(*sequence)
        } else {
            None
        }
    }
}

fn checksum(sequence: &str, data: &str) -> String {
    format!(
        "{:08x}",
        crc32fast::hash([sequence, data].join(" ").as_bytes())
    )
}

impl Saves {
    /// Saves in any storage.
    pub fn new(storage: impl Storage + 'static) -> Self {
        Self {
            storage: Box::new(storage),
            limits: FileLimits::default(),
        }
    }

    /// Saves in a folder of this name, in the place where the platform keeps a user's data.
    ///
    /// # Errors
    /// The user has no home folder.
    #[cfg(not(target_arch = "wasm32"))]
    pub fn in_user_folder(game: &str) -> Result<Self, Diagnostic> {
        use etcetera::BaseStrategy;
        let folders = etcetera::base_strategy::choose_native_strategy()
            .map_err(|error| Diagnostic::new(game, error))?;
        Ok(Self::new(Disk::new(folders.data_dir().join(game))))
    }

    /// Writes a save, and keeps the one before. Data that would not read back as it is, such as a
    /// NaN or `Some(None)`, is refused.
    ///
    /// # Errors
    /// The data would not read back, a slot is of a later version, or the storage fails.
    pub fn save<T: Serialize + DeserializeOwned>(
        &mut self,
        name: &str,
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
        let _turn = TURN.lock();
        let [(_, newer), (path, _)] = self.slots(name)?;
        let sequence = newer
            .sequence()
            .map_or(1, |last| last.saturating_add(1))
            .to_string();
        let sum = checksum(&sequence, &data);
        let text = format!("{MAGIC} {VERSION} {sequence} {sum}\n{data}\n");
        self.storage.write(&path, &text)
    }

    /// The newest save that is whole, or `None` if nothing was ever saved.
    ///
    /// # Errors
    /// No slot is whole, a slot is of a later version, the data is not a `T`, or the storage fails.
    pub fn load<T: DeserializeOwned>(
        &mut self,
        name: &str,
    ) -> Result<Option<Restored<T>>, Diagnostic> {
        let _turn = TURN.lock();
        match self.slots(name)? {
            [(path, Slot::Whole { data, .. }), (_, other)] => {
                let damage = if let Slot::Damaged(damage) = other {
                    Some(damage)
                } else {
                    None
                };
                Ok(Some(Restored {
                    data: json::parse_with(&path, &data, self.limits)?,
                    damage,
                }))
            }
            [(_, Slot::Damaged(damage)), _] | [_, (_, Slot::Damaged(damage))] => Err(damage),
            _ => Ok(None),
        }
    }

    /// The newer one first.
    fn slots(&mut self, name: &str) -> Result<[(String, Slot); 2], Diagnostic> {
        let mut read = |letter: char| {
            let path = format!("{name}.{letter}.save");
            self.read(&path).map(|slot| (path, slot))
        };
        let one = read('a')?;
        let other = read('b')?;
        Ok(if one.1.sequence() > other.1.sequence() {
            [one, other]
        } else {
            [other, one]
        })
    }

    /// A slot that cannot be read, or is of a later version, is an error, so that it is never
    /// written over.
    fn read(&mut self, path: &str) -> Result<Slot, Diagnostic> {
        let bytes = match self.storage.bytes(path) {
            Err(error) if error.cause() == Cause::NotFound => return Ok(Slot::Empty),
            bytes => bytes?,
        };
        let text = String::from_utf8_lossy(&bytes);
        let (header, data) = kelapa_source::without_bom(&text)
            .split_once('\n')
            .unwrap_or_default();
        let words: Vec<_> = header.split_whitespace().collect();
        let data = data.trim_end();
        let whole = match words[..] {
            [MAGIC, VERSION, sequence, sum] if sum == checksum(sequence, data) => {
                sequence.parse().ok()
            }
            [MAGIC, version, ..] if version.parse().is_ok_and(|version: u32| version > 1) => {
                return Err(Diagnostic::new(
                    path,
                    format_args!(
                        "the save has version {version}; this release reads version {VERSION}"
                    ),
                ));
            }
            _ => None,
        };
        Ok(match whole {
            Some(sequence) => Slot::Whole {
                sequence,
                data: data.into(),
            },
            None => Slot::Damaged(Diagnostic::new(path, "the save is damaged")),
        })
    }
}
