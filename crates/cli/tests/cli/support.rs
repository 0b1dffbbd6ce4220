use kelapa::assets::{SIDE_LIMIT, decode_image, save_png};
use kelapa::{Bitmap, Color, UVec2};
use std::path::{Path, PathBuf};
use std::process::Command;

pub(crate) struct Run {
    pub(crate) status: i32,
    pub(crate) out: String,
    pub(crate) err: String,
}

/// A scratch folder to run the command in.
pub(crate) struct Folder(tempfile::TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(tempfile::tempdir().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) -> &Self {
        kelapa::assets::write_file(&self.path(name), content.as_ref()).unwrap();
        self
    }

    pub(crate) fn png(&self, name: &str, size: [u32; 2], color: Color) -> &Self {
        save_png(
            &self.path(name),
            &Bitmap::filled(UVec2::from(size), color).unwrap(),
        )
        .unwrap();
        self
    }

    pub(crate) fn command(&self, arguments: &[&str]) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_kelapa"));
        command.args(arguments).current_dir(self.0.path());
        command
    }

    pub(crate) fn run(&self, arguments: &[&str]) -> Run {
        let output = self
            .command(arguments)
            .env_remove("DISPLAY")
            .output()
            .unwrap();
        let text = |bytes| String::from_utf8(bytes).unwrap();
        Run {
            status: output.status.code().unwrap(),
            out: text(output.stdout),
            err: text(output.stderr),
        }
    }

    #[track_caller]
    pub(crate) fn ok(&self, arguments: &[&str]) -> String {
        let run = self.run(arguments);
        assert_eq!(run.status, 0, "{arguments:?}: {}", run.err);
        run.out
    }

    #[track_caller]
    pub(crate) fn inspect(&self, arguments: &[&str]) -> serde_json::Value {
        serde_json::from_str(&self.ok(&[&["inspect", "--json"], arguments].concat())).unwrap()
    }

    #[track_caller]
    pub(crate) fn render(&self, arguments: &[&str]) -> Bitmap {
        self.ok(&[&["render", "-o", "out.png"], arguments].concat());
        read_png(&self.path("out.png"))
    }
}

pub(crate) fn read_png(path: &Path) -> Bitmap {
    decode_image("", &std::fs::read(path).unwrap(), SIDE_LIMIT).unwrap()
}
