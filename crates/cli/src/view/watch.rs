//! Notices when files are saved.

use std::path::PathBuf;
use std::time::SystemTime;

const SECONDS_BETWEEN_LOOKS: f32 = 0.25;

type Stamp = Option<(SystemTime, u64)>;

/// It looks at the files' times. That also sees a file appear, and an editor that saves by renaming.
#[derive(Default)]
pub(super) struct Watch {
    files: Vec<(PathBuf, Stamp)>,
    waited: f32,
}

fn stamp(path: &PathBuf) -> Stamp {
    let metadata = std::fs::metadata(path).ok()?;
    Some((metadata.modified().ok()?, metadata.len()))
}

impl Watch {
    pub(super) fn new<'a>(paths: impl Iterator<Item = &'a str>) -> Self {
        Self { files: paths.map(PathBuf::from).map(|path| (path.clone(), stamp(&path))).collect(), waited: 0.0 }
    }

    pub(super) fn has_changed(&mut self, dt: f32) -> bool {
        self.waited += dt;
        if self.waited < SECONDS_BETWEEN_LOOKS {
            return false;
        }
        self.waited = 0.0;
        self.files.iter().any(|(path, known)| stamp(path) != *known)
    }
}
