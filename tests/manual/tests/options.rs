//! The tutorial's game takes its assets from `--assets`. The test starts itself again as that game.

use std::path::Path;
use std::process::{Command, ExitCode};

const LAYOUT: &str = include_str!(concat!(env!("OUT_DIR"), "/tutorial/assets/hud.json"));
const TABLE: &str = include_str!(concat!(env!("OUT_DIR"), "/tutorial/assets/screens.csv"));

mod tutorial {
    include!(concat!(env!("OUT_DIR"), "/tutorial/src/main.rs"));

    pub(crate) fn play() -> std::process::ExitCode {
        main()
    }
}

fn main() -> ExitCode {
    if std::env::var_os("IS_THE_GAME").is_some() {
        return tutorial::play();
    }
    let project = tempfile::tempdir().unwrap();
    let elsewhere = project.path().join("elsewhere");
    std::fs::create_dir_all(elsewhere.join("maps")).unwrap();
    let art = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples/card-quest/assets");
    for folder in ["", "maps"] {
        let files = std::fs::read_dir(art.join(folder))
            .unwrap()
            .map(Result::unwrap);
        for file in files.filter(|entry| entry.path().is_file()) {
            std::fs::copy(file.path(), elsewhere.join(folder).join(file.file_name())).unwrap();
        }
    }
    std::fs::write(elsewhere.join("hud.json"), LAYOUT).unwrap();
    std::fs::write(elsewhere.join("screens.csv"), TABLE).unwrap();

    let output = Command::new(std::env::current_exe().unwrap())
        .env("IS_THE_GAME", "")
        .current_dir(&project)
        .args(["--headless", "--assets", "elsewhere"])
        .output()
        .unwrap();
    assert_eq!(String::from_utf8_lossy(&output.stderr), "");
    assert_eq!(output.stdout, b"5 paces to the hut\n");
    ExitCode::SUCCESS
}
