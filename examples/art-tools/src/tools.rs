//! What other programs do for the art: compressing it, and cutting the font down.

use crate::canvas::Canvas;
use kelapa::Bitmap;
use kelapa::assets::{save_png, write_file};
use kelapa_atlas::pack::{PackOptions, Packer};
use std::error::Error;
use std::fs;
use std::path::Path;
use std::process::Command;

const WHOLE_FONT: &str = "/usr/share/fonts/truetype/wqy/wqy-microhei.ttc";

/// Saves a picture, with a palette if it has few colours.
///
/// # Errors
/// A tool is missing or fails, or a file cannot be written.
pub fn save_small_png(file: &Path, bitmap: &Bitmap) -> Result<(), Box<dyn Error>> {
    save_png(file, bitmap)?;
    run(Command::new("optipng").args(["-quiet", "-o2"]).arg(file)).map(drop)
}

/// Packs named pictures into `sprites.png` and `sprites.json`.
///
/// # Errors
/// A tool is missing or fails, or a file cannot be written.
pub fn save_sprites(
    assets: &Path,
    pictures: impl IntoIterator<Item = (String, Canvas)>,
) -> Result<(), Box<dyn Error>> {
    let mut packer = Packer::new(PackOptions::default());
    for (name, picture) in pictures {
        packer.add(&name, &picture.bitmap)?;
    }
    let packed = packer.pack("sprites.json")?;
    save_small_png(&assets.join("sprites.png"), &packed.pages()[0])?;
    Ok(write_file(
        &assets.join("sprites.json"),
        packed.to_json().as_bytes(),
    )?)
}

/// Saves a WAV file's sound as Ogg Vorbis.
///
/// # Errors
/// A tool is missing or fails, or a file cannot be written.
pub fn save_ogg(file: &Path, wav: &[u8]) -> Result<(), Box<dyn Error>> {
    let source = tempfile::NamedTempFile::new()?;
    fs::write(&source, wav)?;
    let mut encoder = Command::new("oggenc");
    // With a fixed serial number, the same sound gives the same file.
    encoder.args(["--quiet", "--quality=0", "--serial=1", "--output=-"]);
    Ok(write_file(file, &run(encoder.arg(source.path()))?)?)
}

/// Saves a font that has only ASCII and the characters of the files `texts`. The paths count from
/// `assets`.
///
/// # Errors
/// A tool is missing or fails, or a file cannot be written.
pub fn cut_font(assets: &Path, font: &str, texts: &[&str]) -> Result<(), Box<dyn Error>> {
    let mut cutter = Command::new("/usr/bin/python3");
    cutter.current_dir(assets);
    cutter.args(["-m", "fontTools.subset", WHOLE_FONT, "--font-number=0"]);
    cutter.arg("--unicodes=20-7e,d7");
    cutter.args(texts.iter().map(|file| format!("--text-file={file}")));
    cutter.args(["--no-hinting", "--name-IDs=*", "--drop-tables+=vhea,vmtx"]);
    run(cutter.arg(format!("--output-file={font}"))).map(drop)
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
