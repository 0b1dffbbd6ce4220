//! `kelapa pack`.

mod earlier;

use crate::output::{Overwrite, refuse_inputs, write_all};
use crate::paths::{PICTURE_EXTENSIONS, has_extension, is_hidden};
use crate::report;
use earlier::Earlier;
use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use kelapa::app::Error;
use kelapa::assets::{Disk, SIDE_LIMIT, decode_image, encode_png};
use kelapa::atlas::NinePatch;
use kelapa::atlas::pack::{PackOptions, Packer, PageRules};
use kelapa::source::{Diagnostic, Files, Warnings};
use kelapa::{Bitmap, Rect};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

/// Pack a folder of pictures into a sprite sheet
///
/// Each picture is named by its path within the folder. The images are written beside the sheet,
/// and named like it.
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  kelapa pack art/ui -o res/ui.json\n  kelapa pack art/ui -o res/ui.plist --max-size 2048 --power-of-two"
)]
pub(crate) struct Arguments {
    /// The folder of PNG, JPEG, GIF, BMP, WebP or TGA files, with its subfolders
    #[arg(value_name = "DIR", value_hint = clap::ValueHint::DirPath)]
    folder: PathBuf,
    /// The sheet to write: TexturePacker JSON or a cocos property list
    #[arg(short, long, value_name = "SHEET.json|SHEET.plist", value_parser = sheet_path, value_hint = clap::ValueHint::FilePath)]
    output: String,
    #[command(flatten)]
    overwrite: Overwrite,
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
    #[arg(
        long,
        value_name = "TEXT",
        default_value = "",
        hide_default_value = true
    )]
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
    let Arguments {
        max_size,
        power_of_two,
        padding,
        extrude,
        ref output,
        ..
    } = arguments;
    let pages = PageRules {
        max_side: max_size,
        power_of_two,
        rotate: !arguments.no_rotate,
        padding,
    };
    let mut packer = Packer::new(PackOptions {
        pages,
        trim: !arguments.no_trim,
        extrude,
        bleed: !arguments.no_bleed,
        merge: !arguments.no_merge,
    });

    let earlier = Earlier::at(output);
    let mut warnings = Warnings::default();
    let pictures = pictures(&arguments.folder, &earlier)?;
    let style =
        ProgressStyle::with_template("{msg:8} [{bar:30}] {pos}/{len}")?.progress_chars("=> ");
    let progress = ProgressBar::new(pictures.len() as u64)
        .with_style(style)
        .with_finish(ProgressFinish::AndClear);
    progress.set_message("Reading");
    for (name, path) in &pictures {
        let (bitmap, center) = read_picture(&path.to_string_lossy(), &mut warnings)?;
        packer.add_sliced(&format!("{}{name}", arguments.prefix), &bitmap, center)?;
        progress.inc(1);
    }
    progress.set_message("Packing");
    let packed = packer.pack(output)?;

    let mut files = Vec::new();
    progress.set_length(packed.pages().len() as u64);
    progress.set_message("Writing");
    for (page, bitmap) in packed.sheet().pages.iter().zip(packed.pages()) {
        progress.set_position(files.len() as u64);
        files.push((PathBuf::from(&page.image), encode_png(&page.image, bitmap)?));
    }
    let texts = if has_extension(output, &["plist"]) {
        packed.to_plists()
    } else {
        vec![(output.clone(), packed.to_json())]
    };
    files.extend(
        texts
            .into_iter()
            .map(|(path, text)| (path.into(), text.into_bytes())),
    );

    for (path, _) in &files {
        refuse_inputs(path, pictures.iter().map(|(_, picture)| picture))?;
        earlier.allow(path, arguments.overwrite)?;
    }
    write_all(&files)?;
    drop(progress);

    let removed = earlier.remove_unused(files.iter().map(|(path, _)| path), &mut warnings);
    report::warnings(&warnings);
    let mut stdout = io::stdout();
    for path in removed {
        writeln!(
            stdout,
            "{path}: deleted, because the sheet no longer uses it"
        )?;
    }
    for (page, bitmap) in packed.sheet().pages.iter().zip(packed.pages()) {
        writeln!(
            stdout,
            "{}: {} x {}",
            page.image,
            bitmap.size().x,
            bitmap.size().y
        )?;
    }
    let frames = if pictures.len() == 1 {
        "frame"
    } else {
        "frames"
    };
    Ok(writeln!(
        stdout,
        "{output}: {} {frames}, {:.1}% occupancy",
        pictures.len(),
        100.0 * packed.occupancy()
    )?)
}

fn sheet_path(path: &str) -> Result<String, &'static str> {
    if has_extension(path, &["json", "plist"]) {
        Ok(path.into())
    } else {
        Err("the name must end in .json or .plist")
    }
}

fn pixels(least: i64) -> clap::builder::RangedI64ValueParser<u32> {
    clap::value_parser!(u32).range(least..=SIDE_LIMIT.into())
}

/// A picture, and the part of it that stretches if it is named like `box.9.png`.
fn read_picture(path: &str, warnings: &mut Warnings) -> Result<(Bitmap, Option<Rect>), Diagnostic> {
    let bitmap = decode_image(path, &Disk::default().bytes(path)?, SIDE_LIMIT)?;
    match NinePatch::read_named(path, &bitmap, warnings) {
        Some(patch) => Ok((patch.bitmap, Some(patch.center))),
        None => Ok((bitmap, None)),
    }
}

/// The name and path of each picture in a folder. Hidden files and the pages of the earlier sheet
/// are passed over.
fn pictures(folder: &Path, earlier: &Earlier) -> Result<Vec<(String, PathBuf)>, Error> {
    let wrong = |path: &Path, message: &str| Diagnostic::new(&path.to_string_lossy(), message);
    if !folder.is_dir() {
        return Err(wrong(
            folder,
            if folder.exists() {
                "expected a folder of pictures"
            } else {
                "no such folder"
            },
        )
        .into());
    }
    let mut pictures = Vec::new();
    let mut skipped = Warnings::default();
    let entries = WalkDir::new(folder)
        .min_depth(1)
        .follow_links(true)
        .sort_by_file_name()
        .into_iter();
    for entry in entries.filter_entry(|entry| !is_hidden(entry)) {
        let path = entry?.into_path();
        if path.is_dir() || earlier.was_packed(&path) {
            continue;
        }
        if !has_extension(&path, &PICTURE_EXTENSIONS) {
            skipped.add(|| {
                wrong(
                    &path,
                    "skipped, because it is not a PNG, JPEG, GIF, BMP, WebP or TGA",
                )
            });
            continue;
        }
        let parts: Option<Vec<&str>> = path
            .strip_prefix(folder)?
            .iter()
            .map(|part| part.to_str())
            .collect();
        let parts = parts.ok_or_else(|| wrong(&path, "the name is not valid Unicode"))?;
        pictures.push((parts.join("/"), path));
    }
    report::warnings(&skipped);
    if pictures.is_empty() {
        Err(wrong(folder, "the folder holds no pictures").into())
    } else {
        Ok(pictures)
    }
}
