//! Every picture that a game has loaded, by name.

use crate::index::{Index, Key};
use crate::{Clip, Direction, Frame, Sheet, Slice, Tag, names, natural_order};
use alloc::{string::String, vec::Vec};
use core::fmt;
use hashbrown::HashMap;
use kelapa_core::{Picture, TextureId};
use kelapa_source::{Nearest, path};

/// A sheet or a loose picture in an [`Atlas`]. Ids are never reused, so that of a removed one finds nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct SheetId(u64);

/// A picture in an [`Atlas`]. Once its sheet is removed it finds nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord)]
pub struct FrameId {
    sheet: SheetId,
    index: usize,
}

impl FrameId {
    /// The sheet that it is in.
    pub fn sheet(self) -> SheetId {
        self.sheet
    }

    /// Its place in [`Sheet::frames`]. Slices come after the frames.
    pub fn index(self) -> usize {
        self.index
    }
}

/// The frames of any number of sheets, and loose pictures, under one set of names.
///
/// A frame answers to its name and aliases, and to the path that it would have as a loose file beside its sheet.
/// The extension may be left out, and `\` may stand for `/`. Of two with the same name, the one added later answers.
#[derive(Clone, Debug, Default)]
pub struct Atlas {
    sheets: HashMap<SheetId, Loaded>,
    /// It may still list the names of sheets that have been removed.
    index: Index,
    removed_names: usize,
    added: u64,
}

#[derive(Clone, Debug)]
struct Loaded {
    folder: String,
    frames: Vec<(Frame, Option<Picture>)>,
    tags: Vec<Tag>,
}

impl Atlas {
    /// No pictures.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the frames and slices of a sheet, given the texture of each page. A page with none gives no pictures.
    pub fn add_sheet(&mut self, sheet: &Sheet, textures: &[Option<TextureId>]) -> SheetId {
        let slices = sheet
            .slices
            .iter()
            .filter_map(|slice| slice_frame(slice, &sheet.frames));
        let frames = sheet.frames.iter().cloned().chain(slices).map(|frame| {
            let picture = textures
                .get(frame.page)
                .copied()
                .flatten()
                .map(|texture| frame.picture(texture));
            (frame, picture)
        });
        self.add(Loaded {
            folder: path::folder(&sheet.path).into(),
            frames: frames.collect(),
            tags: sheet.tags.clone(),
        })
    }

    /// Adds a loose picture under its path.
    pub fn add_picture(&mut self, name: &str, picture: Picture) -> FrameId {
        let frame = shaped_like(name, &picture);
        let sheet = self.add(Loaded {
            folder: String::new(),
            frames: alloc::vec![(frame, Some(picture))],
            tags: Vec::new(),
        });
        FrameId { sheet, index: 0 }
    }

    /// Forgets a sheet or a loose picture, and says whether it was there. Its textures are the caller's to release.
    pub fn remove(&mut self, sheet: SheetId) -> bool {
        let Some(loaded) = self.sheets.remove(&sheet) else {
            return false;
        };
        self.removed_names += loaded.names().count();
        if 2 * self.removed_names > self.index.len() {
            let mut index = Index::default();
            self.live(self.index.all())
                .for_each(|(name, frame)| index.insert(name, frame, |_| true));
            (self.index, self.removed_names) = (index, 0);
        }
        true
    }

    /// The frame that answers to a name.
    pub fn find(&self, name: &str) -> Option<FrameId> {
        let latest = |kind: Key, key: &str| Some(self.live(self.index.find(kind, key)).next()?.1);
        let exact = |name: &str| latest(Key::Whole, name);
        // With an extension on both sides they have to agree: `sky.jpg` is not `sky.png`.
        let loose = |name: &str| exact(names::stem(name)).or_else(|| latest(Key::Stem, name));
        exact(name).or_else(|| loose(name)).or_else(|| {
            let folded = path::fold(name);
            exact(&folded).or_else(|| loose(&folded))
        })
    }

    /// As [`find`](Self::find), with an error that suggests the nearest names.
    pub fn get(&self, name: &str) -> Result<FrameId, UnknownName> {
        self.find(name)
            .ok_or_else(|| UnknownName::new("picture", name, self.all_names()))
    }

    /// What to draw for a frame.
    pub fn picture(&self, id: FrameId) -> Option<&Picture> {
        self.sheets.get(&id.sheet)?.frames.get(id.index)?.1.as_ref()
    }

    /// A frame's name, pivot, nine-slice and duration.
    pub fn frame(&self, id: FrameId) -> Option<&Frame> {
        Some(&self.sheets.get(&id.sheet)?.frames.get(id.index)?.0)
    }

    /// The tag with this name, or else the frames that have this name and a number, in natural order.
    ///
    /// `seconds` is the duration of each frame that has none of its own.
    pub fn clip(&self, name: &str, seconds: f32) -> Result<Clip, UnknownName> {
        let tagged = self
            .sheets
            .keys()
            .filter_map(|&sheet| Some((sheet, self.tag_clip(sheet, name, seconds)?)));
        if let Some((_, clip)) = tagged.max_by_key(|&(sheet, _)| sheet) {
            return Ok(clip);
        }
        let series = self.live(self.index.find(Key::Series, names::series(name)));
        let mut steps: Vec<_> = series
            .filter(|(known, _)| names::is_step_of(known, name))
            .collect();
        // The sort is stable, so that of two with one name the later stays.
        steps.sort_by(|(one, _), (other, _)| natural_order(one, other));
        steps.dedup_by_key(|(name, _)| *name);
        let mut frames: Vec<_> = steps
            .into_iter()
            .filter_map(|(_, frame)| self.timed(frame, seconds))
            .collect();
        // An alias may be the frame's name over again.
        frames.dedup();
        Clip::new(frames, Direction::Forward).ok_or_else(|| {
            let tags = self
                .sheets
                .values()
                .flat_map(|loaded| &loaded.tags)
                .map(|tag| tag.name.as_str());
            let series = self
                .all_names()
                .map(|name| names::series(names::stem(name)));
            UnknownName::new(
                "clip",
                name,
                tags.chain(series).filter(|known| *known != name),
            )
        })
    }

    /// The tag with this name in one sheet, for when several sheets have an `idle`.
    pub fn tag_clip(&self, sheet: SheetId, name: &str, seconds: f32) -> Option<Clip> {
        let tag = self
            .sheets
            .get(&sheet)?
            .tags
            .iter()
            .find(|tag| tag.answers_to(name) && !tag.frames.is_empty())?;
        let frames = tag
            .frames
            .iter()
            .filter_map(|&index| self.timed(FrameId { sheet, index }, seconds));
        Some(Clip::new(frames, tag.direction)?.with_passes(tag.passes))
    }

    fn live<'a>(
        &self,
        names: impl Iterator<Item = (&'a str, FrameId)>,
    ) -> impl Iterator<Item = (&'a str, FrameId)> {
        names.filter(|(_, frame)| self.removed_names == 0 || self.sheets.contains_key(&frame.sheet))
    }

    fn all_names(&self) -> impl Iterator<Item = &str> {
        self.live(self.index.all()).map(|(name, _)| name)
    }

    fn timed(&self, id: FrameId, seconds: f32) -> Option<(FrameId, f32)> {
        Some((id, self.frame(id)?.seconds.unwrap_or(seconds)))
    }

    fn add(&mut self, loaded: Loaded) -> SheetId {
        self.added += 1;
        let sheet = SheetId(self.added);
        let is_live =
            |frame: FrameId| frame.sheet == sheet || self.sheets.contains_key(&frame.sheet);
        loaded
            .names()
            .for_each(|(index, name)| self.index.insert(&name, FrameId { sheet, index }, is_live));
        self.sheets.insert(sheet, loaded);
        sheet
    }
}

impl Loaded {
    /// Every name that a frame answers to, with the frame's index.
    fn names(&self) -> impl Iterator<Item = (usize, String)> {
        self.frames
            .iter()
            .enumerate()
            .flat_map(move |(index, (frame, _))| {
                let own = [&frame.name]
                    .into_iter()
                    .chain(&frame.aliases)
                    .map(|name| path::fold(name));
                let beside =
                    (!self.folder.is_empty()).then(|| path::join(&self.folder, &frame.name));
                own.chain(beside).map(move |name| (index, name))
            })
    }
}

/// The first key of a slice, as a frame of its own.
fn slice_frame(slice: &Slice, frames: &[Frame]) -> Option<Frame> {
    let key = slice.keys.first()?;
    let whole = frames.get(key.frame)?;
    let part = shaped_like(
        &slice.name,
        &whole.picture(TextureId::WHITE).part(key.bounds),
    );
    Some(Frame {
        page: whole.page,
        pivot: key.pivot,
        center: key.center,
        ..part
    })
}

fn shaped_like(name: &str, picture: &Picture) -> Frame {
    let Picture {
        region,
        rotation,
        size,
        trim,
        center,
        ..
    } = *picture;
    Frame {
        name: name.into(),
        region,
        rotation,
        size,
        trim,
        center,
        outline: picture.outline.clone(),
        ..Frame::default()
    }
}

/// No picture or clip has the name that was asked for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct UnknownName {
    /// The name.
    pub name: String,
    /// The names that come closest.
    pub nearest: Nearest,
    kind: &'static str,
}

impl UnknownName {
    fn new<'a>(kind: &'static str, name: &str, known: impl Iterator<Item = &'a str>) -> Self {
        Self {
            name: name.into(),
            nearest: Nearest::new(name, known),
            kind,
        }
    }
}

impl fmt::Display for UnknownName {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "there is no {} named `{}`{}",
            self.kind, self.name, self.nearest
        )
    }
}

impl core::error::Error for UnknownName {}
