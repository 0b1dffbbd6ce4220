//! The game's files, inside its program.

use kelapa::source::MemoryFiles;

macro_rules! embed {
    ($($path:literal),* $(,)?) => {{
        let mut files = MemoryFiles::new();
        $(files.insert($path, include_bytes!(concat!("../assets/", $path)).as_slice());)*
        files
    }};
}

pub(crate) fn files() -> MemoryFiles {
    embed![
        "sprites.json",
        "sprites.png",
        "maps/bush.png",
        "maps/ground.png",
        "maps/ground.tsx",
        "maps/hut.png",
        "maps/island.tmx",
        "maps/palm.png",
        "maps/rock.png",
        "maps/things.tsx",
        "ui/hud.json",
        "ui/pause.json",
        "ui/screens.csv",
        "ui/theme.json",
        "ui/title.json",
        "ui/toast.json",
        "ui/won.json",
    ]
}
