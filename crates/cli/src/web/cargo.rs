//! Asks Cargo about the workspace, and has it build the game.

use kelapa::app::Error;
use kelapa::source::Nearest;
use serde::Deserialize;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::{env, fs};

const TARGET: &str = "wasm32-unknown-unknown";

/// The profile that makes the smallest download.
const SMALL_PROFILE: [&str; 6] = [
    "inherits='release'",
    "opt-level='z'",
    "lto=true",
    "codegen-units=1",
    "panic='abort'",
    "strip='debuginfo'",
];

#[derive(clap::Args)]
pub(super) struct Build {
    /// The program to build, if the package has several
    #[arg(long, value_name = "NAME", conflicts_with = "example")]
    bin: Option<String>,
    /// Build this example of the package
    #[arg(long, value_name = "NAME")]
    example: Option<String>,
    /// Features of the package to turn on, separated by commas
    #[arg(long, value_name = "LIST")]
    features: Option<String>,
    /// A Cargo profile, such as dev for a quick build or release for a fast game [default: one that
    /// makes the smallest download]
    #[arg(long, value_name = "NAME")]
    profile: Option<String>,
}

#[derive(Deserialize)]
pub(super) struct Workspace {
    packages: Vec<Package>,
    workspace_members: Vec<String>,
}

#[derive(Deserialize)]
struct Package {
    id: String,
    name: String,
    manifest_path: PathBuf,
}

#[derive(Deserialize)]
struct Message {
    executable: Option<PathBuf>,
}

impl Package {
    fn folder(&self) -> &Path {
        self.manifest_path.parent().unwrap_or(&self.manifest_path)
    }
}

impl Workspace {
    pub(super) fn read() -> Result<Self, Error> {
        let mut cargo = tool("CARGO", "cargo");
        cargo.args(["metadata", "--format-version=1", "--all-features"]);
        cargo.args(["--filter-platform", TARGET]);
        let report = output_of(&mut cargo, "Cargo cannot read a workspace here")?;
        Ok(serde_json::from_str(&report)?)
    }

    /// The folder of one of the workspace's own packages.
    pub(super) fn member(&self, name: &str) -> Result<&Path, Error> {
        let is_member = |package: &&Package| self.workspace_members.contains(&package.id);
        let members = || self.packages.iter().filter(is_member);
        if let Some(package) = members().find(|package| package.name == name) {
            return Ok(package.folder());
        }
        let nearest = Nearest::new(name, members().map(|package| package.name.as_str()));
        Err(format!("this workspace has no package `{name}`{nearest}").into())
    }

    /// The folder of a library that every game for the browser has.
    pub(super) fn folder_of(&self, name: &str) -> Result<&Path, Error> {
        let package = self.packages.iter().find(|package| package.name == name);
        let missing = "the game does not use `kelapa` with its `window` feature";
        Ok(package.ok_or(missing)?.folder())
    }
}

impl Build {
    /// Builds the program, and gives its bytes.
    pub(super) fn run(&self, package: &str) -> Result<Vec<u8>, Error> {
        require_target()?;
        let mut cargo = tool("CARGO", "cargo");
        cargo.args(["build", "--message-format=json-render-diagnostics"]);
        cargo.args(["--package", package, "--target", TARGET]);
        let passed_on = [
            ("--bin", &self.bin),
            ("--example", &self.example),
            ("--features", &self.features),
            ("--profile", &self.profile),
        ];
        for (option, value) in passed_on {
            if let Some(value) = value {
                cargo.arg(format!("{option}={value}"));
            }
        }
        if self.profile.is_none() {
            cargo.arg("--profile=kelapa-web");
            cargo.args(SMALL_PROFILE.map(|line| format!("--config=profile.kelapa-web.{line}")));
        }

        let messages = output_of(&mut cargo, "the game does not build")?;
        let programs: Vec<PathBuf> = messages
            .lines()
            .filter_map(|line| serde_json::from_str::<Message>(line).ok()?.executable)
            .collect();
        match &programs[..] {
            [program] if self.profile.is_none() => super::shrink::shrink(&fs::read(program)?),
            [program] => Ok(fs::read(program)?),
            [] => Err(format!("the package `{package}` has no program").into()),
            _ => Err(format!(
                "the package `{package}` has several programs; choose one with --bin"
            )
            .into()),
        }
    }
}

fn require_target() -> Result<(), Error> {
    let mut rustc = tool("RUSTC", "rustc");
    rustc.args(["--print=target-libdir", "--target", TARGET]);
    let libraries = output_of(&mut rustc, "Rust does not know the browser's target")?;
    if Path::new(libraries.trim_end()).is_dir() {
        return Ok(());
    }
    Err(format!(
        "Rust's target for browsers is missing; install it with `rustup target add {TARGET}`"
    )
    .into())
}

/// The tool that the environment names, as Cargo itself would choose it.
fn tool(variable: &str, usual_name: &str) -> Command {
    Command::new(env::var_os(variable).unwrap_or(usual_name.into()))
}

/// The tool's own messages go straight to the user.
fn output_of(command: &mut Command, failure: &str) -> Result<String, Error> {
    let output = command.stderr(Stdio::inherit()).output().map_err(|error| {
        let name = command.get_program().display();
        format!("cannot run {name}: {error}; install Rust from rustup.rs")
    })?;
    if !output.status.success() {
        return Err(failure.into());
    }
    Ok(String::from_utf8(output.stdout)?)
}
