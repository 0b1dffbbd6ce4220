//! `kelapa pack`.

use crate::paths::{has_extension, is_hidden, refuse_overwriting};
use crate::report;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use kelapa::app::Error;
use kelapa::assets::{Disk, SIDE_LIMIT, decode_image, encode_png, write_file};
use kelapa::atlas::Sheet;
use kelapa::atlas::pack::{PackOptions, Packer, PageRules};
use kelapa::source::{Diagnostic, Files, Warnings};
use std::collections::BTreeSet;
use std::path::{Path, PathBuf};
use std::{fs, io, io::Write};
use walkdir::WalkDir;

const PICTURE_EXTENSIONS: [&str; 5] = ["png", "jpg", "jpeg", "gif", "bmp"];
/// How the JSON and the property lists that this command writes name their maker.
const SIGNATURES: [&str; 2] = [r#""app": "kelapa""#, "<string>kelapa</string>"];

/// Pack a folder of pictures into a sprite sheet
///
/// Each picture is named by its path within the folder. The images are written beside the sheet, and named like it.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  kelapa pack art/ui -o res/ui.json\n  kelapa pack art/ui -o res/ui.plist --max-size 2048 --power-of-two"
)]
pub(crate) struct Arguments {
    /// The folder of PNG, JPEG, GIF or BMP files, with its subfolders
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: PathBuf,
    /// The sheet to write: TexturePacker JSON or a cocos property list
    #[arg(short, long, value_name = "SHEET.json|SHEET.plist", value_parser = sheet_path, value_hint = clap::ValueHint::FilePath)]
    output: String,
    /// The longest side of a page; what does not fit goes on further pages
    #[arg(long, value_name = "N", default_value_t = PageRules::default().max_side, value_parser = pixels(1))]
    max_size: u32,
    /// Make each side of a page a power of two
    #[arg(long)]
    power_of_two: bool,
    /// Pixels between frames
    #[arg(long, value_name = "N", default_value_t = PageRules::default().padding, value_parser = pixels(0))]
    padding: u32,
    /// Repeat each frame's edge so many times
    #[arg(long, value_name = "N", default_value_t = PackOptions::default().extrude, value_parser = pixels(0))]
    extrude: u32,
    /// Text to put before each name, such as ui/
    #[arg(long, value_name = "TEXT", default_value = "", hide_default_value = true)]
    prefix: String,
    /// Keep transparent borders
    #[arg(long)]
    no_trim: bool,
    /// Never turn a frame
    #[arg(long)]
    no_rotate: bool,
    /// Leave the colours of invisible pixels as they are
    #[arg(long)]
    no_bleed: bool,
    /// Store equal pictures separately
    #[arg(long)]
    no_merge: bool,
}

pub(crate) fn run(arguments: Arguments) -> Result<(), Error> {
    let Arguments { max_size, power_of_two, padding, extrude, ref output, .. } = arguments;
    let pages = PageRules { max_side: max_size, power_of_two, rotate: !arguments.no_rotate, padding };
    let (trim, bleed, merge) = (!arguments.no_trim, !arguments.no_bleed, !arguments.no_merge);
    let mut packer = Packer::new(PackOptions { pages, trim, extrude, bleed, merge });

    let earlier = earlier_files(output);
    let pictures = pictures(&arguments.folder, &earlier)?;
    let style = ProgressStyle::with_template("{msg:8} [{bar:30}] {pos}/{len}")?.progress_chars("=> ");
    let progress = ProgressBar::new(pictures.len() as u64).with_style(style).with_finish(ProgressFinish::AndClear);
    progress.set_message("Reading");
    for (name, path) in &pictures {
        let path = path.to_string_lossy();
        let bitmap = decode_image(&path, &Disk::default().bytes(&path)?, SIDE_LIMIT)?;
        packer.add(&format!("{}{name}", arguments.prefix), &bitmap)?;
        progress.inc(1);
    }
    progress.set_message("Packing");
    let packed = packer.pack(output)?;

    let mut files = Vec::new();
    progress.set_length(packed.pages().len() as u64);
    progress.set_message("Writing");
    for (page, bitmap) in packed.sheet().pages.iter().zip(packed.pages()) {
        progress.set_position(files.len() as u64);
        files.push((page.image.clone(), encode_png(&page.image, bitmap)?));
    }
    let texts =
        if has_extension(output, &["plist"]) { packed.to_plists() } else { vec![(output.clone(), packed.to_json())] };
    files.extend(texts.into_iter().map(|(path, text)| (path, text.into_bytes())));

    for (path, _) in &files {
        refuse_overwriting(Path::new(path), pictures.iter().map(|(_, picture)| picture))?;
    }
    replace_all(Path::new(output), &files)?;
    drop(progress);

    let mut unused = Warnings::default();
    let written: BTreeSet<_> = files.iter().filter_map(|(path, _)| fs::canonicalize(path).ok()).collect();
    for path in earlier.difference(&written) {
        unused
            .add(|| Diagnostic::new(&path.to_string_lossy(), "the sheet no longer uses this file; it can be deleted"));
    }
    report::warnings(&unused);
    let mut stdout = io::stdout();
    for (page, bitmap) in packed.sheet().pages.iter().zip(packed.pages()) {
        writeln!(stdout, "{}: {} x {}", page.image, bitmap.size().x, bitmap.size().y)?;
    }
    let frames = if pictures.len() == 1 { "frame" } else { "frames" };
    Ok(writeln!(stdout, "{output}: {} {frames}, {:.1}% occupancy", pictures.len(), 100.0 * packed.occupancy())?)
}

fn sheet_path(path: &str) -> Result<String, &'static str> {
    if has_extension(path, &["json", "plist"]) { Ok(path.into()) } else { Err("the name must end in .json or .plist") }
}

fn pixels(least: i64) -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(least..=SIDE_LIMIT.into())
}

/// The real paths of the sheet that an earlier run wrote to `output`, and of its pages.
fn earlier_files(output: &str) -> BTreeSet<PathBuf> {
    let mut disk = Disk::default();
    let text = disk.text(output).ok().filter(|text| SIGNATURES.iter().any(|signature| text.contains(signature)));
    let Some(text) = text else { return BTreeSet::new() };
    let images = Sheet::load(output, &mut disk).into_iter().flat_map(|sheet| sheet.pages).map(|page| page.image);
    let other_sheets = Sheet::read(output, &text).into_iter().flat_map(|sheet| sheet.related);
    images.chain(other_sheets).chain([output.into()]).filter_map(|path| fs::canonicalize(path).ok()).collect()
}

/// The name and path of each picture in a folder. Hidden files and those in `ignored` are passed over.
fn pictures(folder: &Path, ignored: &BTreeSet<PathBuf>) -> Result<Vec<(String, PathBuf)>, Error> {
    let wrong = |path: &Path, message: &str| Diagnostic::new(&path.to_string_lossy(), message);
    if !folder.is_dir() {
        return Err(
            wrong(folder, if folder.exists() { "expected a folder of pictures" } else { "no such folder" }).into()
        );
    }
    let (mut pictures, mut skipped) = (Vec::new(), Warnings::default());
    let entries = WalkDir::new(folder).min_depth(1).follow_links(true).sort_by_file_name().into_iter();
    for entry in entries.filter_entry(|entry| !is_hidden(entry)) {
        let path = entry?.into_path();
        if path.is_dir() || path.canonicalize().is_ok_and(|path| ignored.contains(&path)) {
            continue;
        }
        if !has_extension(&path, &PICTURE_EXTENSIONS) {
            skipped.add(|| wrong(&path, "skipped, because it is not a PNG, JPEG, GIF or BMP"));
            continue;
        }
        let parts: Option<Vec<&str>> = path.strip_prefix(folder)?.iter().map(|part| part.to_str()).collect();
        pictures.push((parts.ok_or_else(|| wrong(&path, "the name is not valid Unicode"))?.join("/"), path));
    }
    report::warnings(&skipped);
    if pictures.is_empty() { Err(wrong(folder, "the folder holds no pictures").into()) } else { Ok(pictures) }
}

/// Writes files beside `sheet`: all of them or, if one fails, none.
fn replace_all(sheet: &Path, files: &[(String, Vec<u8>)]) -> Result<(), Diagnostic> {
    let failed = |path: &str, error: io::Error| Diagnostic::new(path, format_args!("cannot write the file: {error}"));
    let folder = sheet.parent().filter(|folder| *folder != Path::new("")).unwrap_or(Path::new("."));
    let stage = fs::create_dir_all(folder).and_then(|()| tempfile::tempdir_in(folder));
    let stage = stage.map_err(|error| failed(&sheet.to_string_lossy(), error))?;
    let staged = |index: usize, age: &str| stage.path().join(format!("{index}.{age}"));
    for (index, (path, bytes)) in files.iter().enumerate() {
        write_file(&staged(index, "new"), bytes).map_err(|error| Diagnostic::new(path, error.message()))?;
        if Path::new(path).is_file() {
            fs::copy(path, staged(index, "old")).map_err(|error| failed(path, error))?;
        }
    }
    for (index, (path, _)) in files.iter().enumerate() {
        if let Err(error) = fs::rename(staged(index, "new"), path) {
            for (index, (path, _)) in files[..index].iter().enumerate() {
                let old = staged(index, "old");
                _ = if old.exists() { fs::rename(old, path) } else { fs::remove_file(path) };
            }
            return Err(failed(path, error));
        }
    }
    Ok(())
}
