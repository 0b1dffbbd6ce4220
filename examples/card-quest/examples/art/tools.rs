//! What other programs do for the art: compressing it, and cutting the font down.

use kelapa::{Bitmap, assets::save_png};
use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::Command;

const WHOLE_FONT: &str = "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc";

pub(crate) fn save_small_png(file: &Path, bitmap: &Bitmap) -> Result<(), Box<dyn Error>> {
    save_png(file, bitmap)?;
    run(Command::new("optipng").args(["-quiet", "-o2"]).arg(file)).map(drop)
}

pub(crate) fn to_ogg(wav: &[u8]) -> Result<Vec<u8>, Box<dyn Error>> {
    let file = tempfile::NamedTempFile::new()?;
    fs::write(&file, wav)?;
    let mut encoder = Command::new("oggenc");
    // With a fixed serial number, the same sound gives the same file.
    encoder.args(["--quiet", "--quality=0", "--serial=1", "--output=-"]);
    run(encoder.arg(file.path()))
}

/// Keeps only ASCII and the characters of the Chinese texts.
pub(crate) fn cut_font(assets: &Path) -> Result<(), Box<dyn Error>> {
    let mut cutter = Command::new("/usr/bin/python3");
    cutter.current_dir(assets);
    cutter.args(["-m", "fontTools.subset", WHOLE_FONT, "--font-number=0"]);
    cutter.args(["--unicodes=20-7e,d7", "--text-file=strings/zh.json"]);
    cutter.args(["--no-hinting", "--name-IDs=*", "--drop-tables+=vhea,vmtx"]);
    run(cutter.arg("--output-file=fonts/island.ttf")).map(drop)
}

fn run(command: &mut Command) -> Result<Vec<u8>, Box<dyn Error>> {
    let name = command.get_program().display().to_string();
    let output = command
        .output()
        .map_err(|error| format!("cannot run {name}: {error}"))?;
    if !output.status.success() {
        let complaint = String::from_utf8_lossy(&output.stderr);
        return Err(format!("{name} failed: {complaint}").into());
    }
    Ok(output.stdout)
}
