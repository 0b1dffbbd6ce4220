//! `kelapa web`.

mod cargo;
mod shrink;
mod site;

use crate::output::Overwrite;
use cargo::{Build, Workspace};
use kelapa::app::Error;
use site::Site;
use std::path::PathBuf;

/// Build a game of the current workspace into a static site
///
/// The site is plain files, for any web server. If the game reads its assets with `Disk`, they are
/// copied into it, and the page downloads them behind a progress bar.
#[derive(clap::Args)]
#[command(after_help = "Examples:
  kelapa web island -o site
  kelapa web island -o site --on-demand assets/music")]
pub(crate) struct Arguments {
    /// The game's package
    package: String,
    /// The folder to write the site into
    #[arg(short, long, value_name = "DIR")]
    output: PathBuf,
    /// A folder that the game gives to `Disk`, counted from the package's [default: assets]
    #[arg(long, value_name = "DIR")]
    assets: Vec<String>,
    /// A file or folder of the assets that is downloaded only when the game asks for it
    #[arg(long, value_name = "PATH")]
    on_demand: Vec<String>,
    /// The page's title until the game starts [default: the package's name]
    #[arg(long)]
    title: Option<String>,
    /// A page of your own, with {{scripts}} where the scripts go
    #[arg(long, value_name = "FILE")]
    page: Option<PathBuf>,
    #[command(flatten)]
    build: Build,
    #[command(flatten)]
    overwrite: Overwrite,
}

pub(crate) fn run(arguments: Arguments) -> Result<(), Error> {
    let workspace = Workspace::read()?;
    let package = workspace.member(&arguments.package)?;
    let library = workspace.folder_of("kelapa")?.join("web");
    let loader = workspace.folder_of("miniquad")?.join("js/gl.js");
    let template = arguments.page.unwrap_or(library.join("index.html"));
    let page = site::read_template(&template)?;

    let mut site = Site::new(arguments.build.run(&arguments.package)?);
    let mut assets = arguments.assets;
    if assets.is_empty() && site.reads_files() {
        assets.push("assets".into());
    }
    for folder in &assets {
        site.add_assets(package, folder, &arguments.output)?;
    }
    for path in &arguments.on_demand {
        site.leave_for_later(path)?;
    }
    let script = site::join_scripts(&loader, &library)?;
    let title = arguments.title.as_ref().unwrap_or(&arguments.package);
    let size = site.write(&arguments.output, &page, title, script, arguments.overwrite)?;

    let output = arguments.output.display();
    println!(
        "Wrote {output}: {} kB before compression.",
        size.div_ceil(1000)
    );
    println!("To try it: python3 -m http.server --bind 127.0.0.1 --directory {output}");
    Ok(())
}
