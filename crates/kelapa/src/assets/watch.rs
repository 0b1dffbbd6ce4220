//! Notices when files are saved.

use super::Library;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

const SECONDS_BETWEEN_LOOKS: f32 = 0.25;

type Stamp = Option<(SystemTime, u64)>;

/// Watches the files that a game has asked for, by their times. That also sees a missing file
/// appear, and an editor that saves by renaming.
#[derive(Clone, Debug, Default)]
pub struct Watch {
    folder: PathBuf,
    stamps: std::collections::BTreeMap<String, Stamp>,
    changed: Vec<String>,
    waited: f32,
}

fn stamp(path: &Path) -> Stamp {
    let metadata = std::fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl Watch {
    /// Starts with the files that have been read so far, whose paths count from `folder`.
    pub fn new(folder: impl Into<PathBuf>, files: &Library) -> Self {
        let mut watch = Self {
            folder: folder.into(),
            ..Self::default()
        };
        watch.has_changed(SECONDS_BETWEEN_LOOKS, files);
        watch
    }

    /// Lets `dt` seconds pass, and says whether a file has changed since the last look. It looks
    /// four times a second.
    pub fn has_changed(&mut self, dt: f32, files: &Library) -> bool {
        self.waited += dt;
        if self.waited < SECONDS_BETWEEN_LOOKS {
            return false;
        }
        self.waited = 0.0;
        self.changed.clear();
        for path in files.asked() {
            let now = stamp(&self.folder.join(path));
            let before = self.stamps.insert(path.into(), now);
            if before.is_some_and(|before| before != now) {
                self.changed.push(path.into());
            }
        }
        !self.changed.is_empty()
    }

    /// The files that had changed at the last look.
    pub fn changed(&self) -> &[String] {
        &self.changed
    }
}
