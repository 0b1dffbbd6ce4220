//! Every picture that a game has loaded, by name.

use crate::handle::Fingerprint;
use crate::index::{Index, Key};
use crate::{Clip, Direction, Frame, FrameId, Sheet, SheetId, Slice, Tag, names, natural_order};
use alloc::{string::String, vec::Vec};
use core::fmt;
use hashbrown::HashMap;
use kelapa_core::{Picture, TextureId};
use kelapa_source::{Nearest, path};

/// The frames of any number of sheets, and loose pictures, under one set of names.
///
/// A frame answers to its name and aliases, and to the path that it would have as a loose file
/// beside its sheet. The extension may be left out, and `\` may stand for `/`. Of two with the same
/// name, the one added later answers.
///
/// ```
/// use kelapa_atlas::Atlas;
/// use kelapa_atlas::kelapa_core::{Picture, TextureId, Vec2};
///
/// let mut atlas = Atlas::new();
/// let coin = atlas.add_picture("art/coin.png", Picture::whole(TextureId::WHITE, Vec2::ONE));
/// assert_eq!(atlas.find(r"art\coin"), Some(coin));
/// atlas.remove(coin.sheet());
/// assert_eq!(atlas.picture(coin), None);
/// ```
#[derive(Clone, Debug, Default)]
pub struct Atlas {
    sheets: HashMap<SheetId, Loaded>,
    /// It may still list the names of sheets that have been removed.
    index: Index,
    /// The present id of each frame, for ids that come from a save.
    by_fingerprint: HashMap<Fingerprint, FrameId>,
    removed_names: usize,
    added: u64,
}

#[derive(Clone, Debug)]
struct Loaded {
    folder: String,
    frames: Vec<LoadedFrame>,
    tags: Vec<Tag>,
}

#[derive(Clone, Debug)]
struct LoadedFrame {
    id: FrameId,
    frame: Frame,
    picture: Option<Picture>,
}

impl Atlas {
    /// No pictures.
    pub fn new() -> Self {
        Self::default()
    }

    /// Adds the frames and slices of a sheet, given the texture of each page. A page with none
    /// gives no pictures.
    pub fn add_sheet(&mut self, sheet: &Sheet, textures: &[Option<TextureId>]) -> SheetId {
        let slices = sheet.slices.iter();
        let slices = slices.filter_map(|slice| slice_frame(slice, &sheet.frames));
        let frames = sheet.frames.iter().cloned().chain(slices).map(|frame| {
            let texture = textures.get(frame.page).copied().flatten();
            let picture = texture.map(|texture| frame.picture(texture));
            (frame, picture)
        });
        self.add(&sheet.path, frames, sheet.tags.clone())
    }

    /// Adds a loose picture under its path.
    pub fn add_picture(&mut self, name: &str, picture: Picture) -> FrameId {
        let frame = shaped_like(name, &picture);
        let sheet = self.add("", [(frame, Some(picture))], Vec::new());
        self.sheets[&sheet].frames[0].id
    }

    /// Forgets a sheet or a loose picture, and says whether it was there. Its textures are the
    /// caller's to release.
    pub fn remove(&mut self, sheet: SheetId) -> bool {
        let Some(loaded) = self.sheets.remove(&sheet) else {
            return false;
        };
        for frame in &loaded.frames {
            self.by_fingerprint.remove(&frame.id.fingerprint);
        }
        // The index cannot forget a name, so it is made again once most of its names are gone.
        self.removed_names += loaded.names().count();
        if 2 * self.removed_names > self.index.len() {
            let mut index = Index::default();
            for (name, frame) in self.live(self.index.all()) {
                index.insert(name, frame, |_| true);
            }
            self.index = index;
            self.removed_names = 0;
        }
        true
    }

    /// The frame that answers to a name.
    pub fn find(&self, name: &str) -> Option<FrameId> {
        // Most names are already written as paths are kept, and need no folding.
        self.find_as_written(name)
            .or_else(|| self.find_as_written(&path::fold(name)))
    }

    /// With an extension on both sides they have to agree: `sky.jpg` is not `sky.png`.
    fn find_as_written(&self, name: &str) -> Option<FrameId> {
        self.latest(Key::Whole, name)
            .or_else(|| self.latest(Key::Whole, names::stem(name)))
            .or_else(|| self.latest(Key::Stem, name))
    }

    fn latest(&self, kind: Key, key: &str) -> Option<FrameId> {
        let (_, frame) = self.live(self.index.find(kind, key)).next()?;
        Some(frame)
    }

    /// As [`find`](Self::find), with an error that suggests the nearest names.
    ///
    /// # Errors
    /// Fails if no frame answers to the name.
    pub fn get(&self, name: &str) -> Result<FrameId, UnknownName> {
        self.find(name)
            .ok_or_else(|| UnknownName::new("picture", name, self.all_names()))
    }

    /// What to draw for a frame.
    pub fn picture(&self, id: FrameId) -> Option<&Picture> {
        self.loaded_frame(id)?.picture.as_ref()
    }

    #[inline]
    pub(crate) fn picture_and_pivot(
        &self,
        id: FrameId,
    ) -> Option<(&Picture, Option<kelapa_core::Vec2>)> {
        let loaded = self.loaded_frame(id)?;
        Some((loaded.picture.as_ref()?, loaded.frame.pivot))
    }

    /// A frame's name, pivot, nine-slice and duration.
    pub fn frame(&self, id: FrameId) -> Option<&Frame> {
        Some(&self.loaded_frame(id)?.frame)
    }

    /// The tag with this name, or else the frames that have this name and a number, in natural
    /// order.
    ///
    /// `seconds` is the duration of each frame that has none of its own.
    ///
    /// # Errors
    /// Fails if there is no such tag or frame. The error suggests the nearest names.
    pub fn clip(&self, name: &str, seconds: f32) -> Result<Clip, UnknownName> {
        self.latest_tag_clip(name, seconds)
            .or_else(|| self.numbered_clip(name, seconds))
            .ok_or_else(|| self.unknown_clip(name))
    }

    /// The tag with this name in one sheet, for when several sheets have an `idle`.
    pub fn tag_clip(&self, sheet: SheetId, name: &str, seconds: f32) -> Option<Clip> {
        let loaded = self.sheets.get(&sheet)?;
        let is_wanted = |tag: &&Tag| tag.answers_to(name) && !tag.frames.is_empty();
        let tag = loaded.tags.iter().find(is_wanted)?;
        let frames = tag
            .frames
            .iter()
            .filter_map(|&index| loaded.frames.get(index));
        let clip = Clip::new(frames.map(|frame| frame.timed(seconds)), tag.direction)?;
        Some(clip.with_passes(tag.passes))
    }

    fn latest_tag_clip(&self, name: &str, seconds: f32) -> Option<Clip> {
        let sheets = self.sheets.keys();
        let clips = sheets.filter_map(|&sheet| Some((sheet, self.tag_clip(sheet, name, seconds)?)));
        let (_, clip) = clips.max_by_key(|&(sheet, _)| sheet)?;
        Some(clip)
    }

    fn numbered_clip(&self, name: &str, seconds: f32) -> Option<Clip> {
        let series = self.live(self.index.find(Key::Series, names::series(name)));
        let mut steps: Vec<_> = series
            .filter(|(known, _)| names::is_step_of(known, name))
            .collect();
        // The sort is stable, so that of two with one name the later stays.
        kelapa_core::sort_by(&mut steps, |(one, _), (other, _)| natural_order(one, other));
        steps.dedup_by_key(|(name, _)| *name);
        // An alias may be the frame's name over again.
        steps.dedup_by_key(|(_, id)| *id);
        let frames = steps.iter().filter_map(|&(_, id)| self.loaded_frame(id));
        Clip::new(frames.map(|frame| frame.timed(seconds)), Direction::Forward)
    }

    fn unknown_clip(&self, name: &str) -> UnknownName {
        let tags = self.sheets.values().flat_map(|loaded| &loaded.tags);
        let tag_names = tags.map(|tag| tag.name.as_str());
        let series = self
            .all_names()
            .map(|name| names::series(names::stem(name)));
        let others = tag_names.chain(series).filter(|known| *known != name);
        UnknownName::new("clip", name, others)
    }

    fn loaded_frame(&self, id: FrameId) -> Option<&LoadedFrame> {
        let is_from_a_save = id.sheet == SheetId::none();
        let id = if is_from_a_save {
            *self.by_fingerprint.get(&id.fingerprint)?
        } else {
            id
        };
        self.sheets.get(&id.sheet)?.frames.get(id.index)
    }

    /// Leaves out the names of sheets that have been removed.
    fn live<'a>(
        &self,
        names: impl Iterator<Item = (&'a str, FrameId)>,
    ) -> impl Iterator<Item = (&'a str, FrameId)> {
        names.filter(|(_, frame)| self.removed_names == 0 || self.sheets.contains_key(&frame.sheet))
    }

    fn all_names(&self) -> impl Iterator<Item = &str> {
        self.live(self.index.all()).map(|(name, _)| name)
    }

    fn add(
        &mut self,
        path: &str,
        frames: impl IntoIterator<Item = (Frame, Option<Picture>)>,
        tags: Vec<Tag>,
    ) -> SheetId {
        self.added += 1;
        let sheet = SheetId(self.added);
        let of_path = Fingerprint::EMPTY.and(path::fold(path));
        let mut loaded = Loaded {
            folder: path::folder(path).into(),
            frames: Vec::new(),
            tags,
        };
        let frames = frames.into_iter();
        let (count, _) = frames.size_hint();
        loaded.frames.reserve_exact(count);
        self.by_fingerprint.reserve(count);
        for (index, (frame, picture)) in frames.enumerate() {
            let id = self.new_frame_id(sheet, index, of_path.and(&frame.name));
            loaded.frames.push(LoadedFrame { id, frame, picture });
        }

        let is_live =
            |frame: FrameId| frame.sheet == sheet || self.sheets.contains_key(&frame.sheet);
        for (name, id) in loaded.names() {
            self.index.insert(&name, id, is_live);
        }
        self.sheets.insert(sheet, loaded);
        sheet
    }

    /// A name may be taken: a sheet can repeat it, or be added twice. The frame's place then tells
    /// it apart or, failing that, the order of loading.
    fn new_frame_id(
        &mut self,
        sheet: SheetId,
        index: usize,
        mut fingerprint: Fingerprint,
    ) -> FrameId {
        for distinction in [index as u64, sheet.0] {
            if !self.by_fingerprint.contains_key(&fingerprint) {
                break;
            }
            fingerprint = fingerprint.and(distinction.to_le_bytes());
        }
        let id = FrameId {
            sheet,
            index,
            fingerprint,
        };
        self.by_fingerprint.insert(fingerprint, id);
        id
    }
}

impl Loaded {
    /// Every name that a frame answers to, with the frame's id.
    fn names(&self) -> impl Iterator<Item = (String, FrameId)> {
        self.frames
            .iter()
            .flat_map(|LoadedFrame { id, frame, .. }| {
                let own = [&frame.name].into_iter().chain(&frame.aliases);
                let own = own.map(|name| path::fold(name));
                let beside =
                    (!self.folder.is_empty()).then(|| path::join(&self.folder, &frame.name));
                own.chain(beside).map(|name| (name, *id))
            })
    }
}

impl LoadedFrame {
    /// The frame as a step of a clip, lasting `seconds` unless it has a duration of its own.
    fn timed(&self, seconds: f32) -> (FrameId, f32) {
        (self.id, self.frame.seconds.unwrap_or(seconds))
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
