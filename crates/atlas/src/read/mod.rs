//! The formats of sprite sheets, each into a [`Sheet`].

#[cfg(feature = "json")]
mod aseprite;
#[cfg(feature = "plist")]
mod binary_plist;
#[cfg(feature = "gdx")]
mod gdx;
#[cfg(feature = "json")]
mod json;
#[cfg(feature = "json")]
mod json_fields;
#[cfg(feature = "plist")]
mod plist;
#[cfg(feature = "starling")]
mod starling;

#[cfg(feature = "plist")]
pub use binary_plist::binary_plist_to_xml;

use crate::{Frame, Page, Sheet, Tag};
use alloc::{collections::BTreeSet, format, string::String, vec::Vec};
use hashbrown::HashMap;
use kelapa_core::{Rect, Vec2};
use kelapa_source::{Cause, Diagnostic, FileLimits, Files, path};

type Result<T> = core::result::Result<T, Diagnostic>;

/// A format of sprite sheets that this build reads.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Format {
    /// A cocos property list, in format 0, 1, 2 or 3.
    #[cfg(feature = "plist")]
    Plist,
    /// The JSON of TexturePacker (hash, array or multipack) or Aseprite.
    #[cfg(feature = "json")]
    Json,
    /// A libGDX or Spine `.atlas`, old or new.
    #[cfg(feature = "gdx")]
    Gdx,
    /// Starling or Sparrow XML.
    #[cfg(feature = "starling")]
    Starling,
}

impl Format {
    /// The format of a text, if it is a sheet. A damaged sheet may count as one, so that reading it
    /// says what is wrong.
    pub fn of(text: &str) -> Option<Self> {
        match kelapa_source::without_bom(text) {
            #[cfg(feature = "plist")]
            text if plist::is_sheet(text) => Some(Self::Plist),
            #[cfg(feature = "starling")]
            text if starling::is_sheet(text) => Some(Self::Starling),
            #[cfg(feature = "json")]
            text if json::is_sheet(text) => Some(Self::Json),
            #[cfg(feature = "gdx")]
            text if gdx::is_sheet(text) => Some(Self::Gdx),
            _ => None,
        }
    }
}

/// How much a sheet may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// How much one file may hold.
    pub files: FileLimits,
    /// A frame's width and height: 16,384 pixels.
    pub side: u32,
    /// The frames of all tags together: 1,000,000.
    pub tag_frames: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            files: FileLimits::default(),
            side: 16_384,
            tag_frames: 1_000_000,
        }
    }
}

impl Sheet {
    /// Reads the `text` of the sheet `file`, in whichever format it is.
    ///
    /// # Errors
    /// Fails if the text is not a sheet in a format of this build, is damaged, or is past a limit.
    pub fn read(file: &str, text: &str) -> Result<Self> {
        Self::read_with(file, text, None, Limits::default())
    }

    /// Reads the sheet `file`, with the other files of its multipack. Property lists may be binary,
    /// and with the `aseprite` feature the file may be Aseprite's own.
    ///
    /// # Errors
    /// Fails as [`read`](Self::read) does, or if a file is missing. While files are loading, it
    /// asks for all that it knows of before it reports that.
    pub fn load(file: &str, files: &mut dyn Files) -> Result<Self> {
        let text = text_of(file, files);
        #[cfg(feature = "aseprite")]
        if text
            .as_ref()
            .is_err_and(|error| error.cause() == Cause::Invalid)
        {
            // An Aseprite file is never valid text.
            let bytes = files.bytes(file)?;
            if crate::aseprite_file::recognises(&bytes) {
                return crate::aseprite_file::sheet(file, &bytes, Limits::default());
            }
        }
        Self::read_with(file, &text?, Some(files), Limits::default())
    }

    /// As [`read`](Self::read), with other limits. Given `files`, it reads the rest of a multipack
    /// too.
    ///
    /// # Errors
    /// Fails as [`load`](Self::load) does.
    pub fn read_with(
        file: &str,
        text: &str,
        files: Option<&mut dyn Files>,
        limits: Limits,
    ) -> Result<Self> {
        let sheet = Self {
            path: file.into(),
            ..Self::default()
        };
        let mut reader = Reader {
            sheet,
            limits,
            named_tags: Vec::new(),
        };
        reader.read(file, text)?;
        if let Some(files) = files {
            reader.read_related(files)?;
        }
        Ok(reader.finish())
    }
}

/// The text of a file, or the XML form of a binary property list.
fn text_of(file: &str, files: &mut dyn Files) -> Result<String> {
    let text = files.text(file);
    #[cfg(feature = "plist")]
    {
        let may_be_binary = match &text {
            Ok(text) => text.starts_with("bplist"),
            Err(error) => error.cause() == Cause::Invalid,
        };
        if may_be_binary && let Some(xml) = binary_plist_to_xml(file, &files.bytes(file)?) {
            return xml;
        }
    }
    text
}

/// A sheet that is being read.
struct Reader {
    sheet: Sheet,
    limits: Limits,
    /// Tags that name their frames, which may be in a file that is yet to be read.
    named_tags: Vec<(String, Vec<String>)>,
}

impl Reader {
    /// Reads the other files of a multipack, and those that they name in turn.
    fn read_related(&mut self, files: &mut dyn Files) -> Result<()> {
        let mut seen = BTreeSet::from([path::fold(&self.sheet.path)]);
        let mut pending = None;
        while !self.sheet.related.is_empty() {
            for file in core::mem::take(&mut self.sheet.related) {
                if !seen.insert(file.clone()) {
                    continue;
                }
                match text_of(&file, files) {
                    Ok(text) => self.read(&file, &text)?,
                    // Going on asks for the other files in the same round.
                    Err(error) if error.is_pending() => pending = pending.or(Some(error)),
                    Err(error) => return Err(error),
                }
            }
        }
        match pending {
            Some(error) => Err(error),
            None => Ok(()),
        }
    }

    fn read(&mut self, file: &str, text: &str) -> Result<()> {
        self.limits.files.check_size(file, text.len())?;
        let text = kelapa_source::without_bom(text);
        match Format::of(text).ok_or_else(|| not_a_sheet(file, text))? {
            #[cfg(feature = "plist")]
            Format::Plist => plist::read(self, file, text),
            #[cfg(feature = "json")]
            Format::Json => json::read(self, file, text),
            #[cfg(feature = "gdx")]
            Format::Gdx => gdx::read(self, file, text),
            #[cfg(feature = "starling")]
            Format::Starling => starling::read(self, file, text),
        }
    }

    /// Adds a page whose image `file` names, or else is named like `file`. Later frames lie on it.
    fn add_page(&mut self, file: &str, image: Option<&str>, size: Option<Vec2>) -> &mut Page {
        let image = match image.filter(|image| !image.is_empty()) {
            Some(image) => path::resolve_image(file, image),
            None => path::fold(&format!("{}.png", path::without_extension(file))),
        };
        let size = size
            .map(|size| size.as_uvec2())
            .filter(|size| size.min_element() > 0);
        self.sheet.pages.push_mut(Page {
            size,
            ..Page::new(image)
        })
    }

    /// Adds the frame that is `written` in a part of the `text` of `file`.
    fn add_frame(&mut self, file: &str, text: &str, written: &str, mut frame: Frame) -> Result<()> {
        let wrong = |message: core::fmt::Arguments<'_>| {
            Diagnostic::new(
                file,
                format_args!("the frame `{:.60}` {message}", frame.name),
            )
            .at_part(text, written)
        };
        if !is_finite(&frame) {
            return Err(wrong(format_args!(
                "has a value that is not a finite number"
            )));
        }
        let smallest = frame.region.size().min(frame.size);
        if smallest.min_element() < 0.0 {
            let message = format_args!(
                "is {} x {}; expected no negative side",
                smallest.x, smallest.y
            );
            return Err(wrong(message));
        }
        let largest = frame.region.size().max(frame.size);
        let side = self.limits.side;
        if largest.max_element() > side as f32 {
            let message = format_args!(
                "is {} x {}, past the limit of {side} pixels a side",
                largest.x, largest.y
            );
            return Err(wrong(message).because(Cause::Limit));
        }
        if let Some(size) = self.sheet.pages.last().and_then(|page| page.size) {
            let page = Rect::from_size(size.as_vec2());
            if page.union(frame.region) != page {
                let message = format_args!("sticks out of its {} x {} image", size.x, size.y);
                self.sheet.warnings.add(|| wrong(message));
            }
        }
        frame.page = self.sheet.pages.len().saturating_sub(1);
        self.sheet.frames.push(frame);
        Ok(())
    }

    /// Finds the frames that tags name, now that all are there.
    fn finish(self) -> Sheet {
        let mut sheet = self.sheet;
        if self.named_tags.is_empty() {
            return sheet;
        }
        let names = sheet.frames.iter().map(|frame| frame.name.as_str());
        let indexes: HashMap<&str, usize> = names.zip(0..).collect();
        for (name, steps) in self.named_tags {
            let mut frames = Vec::new();
            for step in steps {
                match indexes.get(step.as_str()) {
                    Some(&index) => frames.push(index),
                    // It may be in a file of the multipack that was not read.
                    None if !sheet.related.is_empty() => {}
                    None => {
                        let message = format_args!("animation `{name}` has no frame `{step}`");
                        sheet.warnings.add(|| Diagnostic::new(&sheet.path, message));
                    }
                }
            }
            sheet.tags.push(Tag {
                name,
                frames,
                ..Tag::default()
            });
        }
        drop(indexes);
        sheet
    }
}

fn is_finite(frame: &Frame) -> bool {
    let triangles = frame.outline.as_deref().unwrap_or_default();
    let mut corners = triangles.as_flattened().iter();
    let center = frame.center.unwrap_or_default();
    let pivot = frame.pivot.unwrap_or_default();
    let points = [
        frame.region.size(),
        frame.size,
        frame.trim,
        pivot,
        center.min,
        center.max,
    ];
    points.into_iter().all(Vec2::is_finite)
        && frame.seconds.is_none_or(f32::is_finite)
        && corners.all(|corner| corner.position.is_finite() && corner.texel.is_finite())
}

/// The triangles of a polygon frame, from its points and from indexes into them.
#[cfg(any(feature = "plist", feature = "json", feature = "starling"))]
fn outline(
    positions: &[[f32; 2]],
    texels: &[[f32; 2]],
    triangles: &[[f32; 3]],
) -> Option<kelapa_core::sync::Arc<[[kelapa_core::OutlinePoint; 3]]>> {
    let point = |number: f32| {
        let index = number as usize;
        if index as f32 != number {
            return None;
        }
        Some(kelapa_core::OutlinePoint {
            position: (*positions.get(index)?).into(),
            texel: (*texels.get(index)?).into(),
        })
    };
    triangles
        .iter()
        .map(|&[a, b, c]| Some([point(a)?, point(b)?, point(c)?]))
        .collect()
}

fn not_a_sheet(file: &str, text: &str) -> Diagnostic {
    let message = match text.trim_start() {
        "" => "the file is empty",
        text if text.starts_with("bplist") => {
            "the property list is binary; `Sheet::load` reads those"
        }
        text if cfg!(feature = "plist") && text.contains("<plist") => {
            "the property list has no `frames`, so it is not a sprite sheet; it may be a particle system or an animation"
        }
        _ => {
            "expected a sprite sheet in a format that this build reads: a cocos property list (feature `plist`), \
             TexturePacker or Aseprite JSON (`json`), a libGDX atlas (`gdx`) or Starling XML (`starling`)"
        }
    };
    Diagnostic::new(file, message)
}
