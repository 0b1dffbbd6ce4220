//! Which frames of a sheet Aseprite's tags and slices mean.
//!
//! Aseprite lists every tag of every sprite, with frame numbers that count within that sprite. It
//! does so even if the sheet holds only some of the frames, or several sprites. Only the frames'
//! names tell what was exported.

use crate::{Frame, names};
use alloc::{collections::VecDeque, string::String, vec::Vec};
use core::ops::Range;
use hashbrown::{HashMap, HashSet};

/// A sprite is named after its file.
const LONGEST_FILE_NAME: usize = 255;

/// A tag as the file has it.
pub(super) struct Span<'a> {
    pub(super) name: &'a str,
    pub(super) from: usize,
    pub(super) to: usize,
}

impl Span<'_> {
    fn len(&self) -> usize {
        self.to.saturating_add(1).saturating_sub(self.from)
    }
}

/// Where a tag lies in the sheet.
#[derive(Clone, Default)]
pub(super) struct Found {
    pub(super) frames: Range<usize>,
    /// The name of its sprite, in a sheet of several.
    pub(super) sprite: String,
    /// Another sprite could own it too.
    pub(super) is_unsure: bool,
}

/// Frames whose numbers rise, such as `crab 3` and `crab 4`: one sprite, layer or tag.
struct Run<'a> {
    title: &'a str,
    start: usize,
    /// Each frame's number within its sprite.
    numbers: Vec<usize>,
}

impl Run<'_> {
    /// The index in the sheet of the first frame with this number or a higher one.
    fn index_of(&self, number: usize) -> usize {
        self.start + self.numbers.partition_point(|&known| known < number)
    }

    fn frames_of(&self, tag: &Span<'_>) -> Range<usize> {
        let first = self.index_of(tag.from);
        first..self.index_of(tag.to.saturating_add(1)).max(first)
    }

    fn reaches(&self, tag: &Span<'_>) -> bool {
        self.numbers.last().is_some_and(|&last| tag.to <= last)
    }

    /// Whether it is only a part of its sprite, with the sprite's own numbers in its names.
    fn is_numbered_part(&self, tags: &[Span<'_>], closes_gaps: bool, is_cut_short: bool) -> bool {
        // Names may count from 1, so a start at 1 proves nothing.
        let starts_late = self.numbers.first().is_some_and(|&first| first > 1);
        let has_gaps = self.numbers.windows(2).any(|pair| pair[1] - pair[0] > 1);
        let is_part = starts_late || (has_gaps && !closes_gaps) || is_cut_short;
        // Numbers that no tag has, as in `walk100`, are not the sprite's. A few tags are enough to
        // tell.
        let mut some_tags = tags.iter().take(256);
        is_part && (tags.is_empty() || some_tags.any(|tag| !self.frames_of(tag).is_empty()))
    }

    /// The title without the `(layer)` and `#tag` that Aseprite adds when it splits a sprite.
    fn sprite(&self) -> &str {
        let title = &self.title[..self.title.floor_char_boundary(LONGEST_FILE_NAME)];
        let without_tag = title.split(" #").next().unwrap_or_default();
        without_tag.split(" (").next().unwrap_or_default()
    }

    /// The last word of the title, or what follows its `#`.
    fn tag_name(&self) -> &str {
        let last_word = || {
            self.title
                .rsplit(names::SEPARATORS)
                .next()
                .unwrap_or_default()
        };
        self.title
            .rsplit_once('#')
            .map_or_else(last_word, |(_, tag)| tag)
    }
}

/// What a sheet holds of which sprites.
pub(super) struct Export<'a> {
    runs: Vec<Run<'a>>,
    sprites: Vec<Run<'a>>,
}

impl<'a> Export<'a> {
    /// `closes_gaps` says whether the exporter moved its tags up over the empty frames that it left
    /// out.
    pub(super) fn of(frames: &'a [Frame], tags: &[Span<'_>], closes_gaps: bool) -> Self {
        let mut sprites = runs(frames);
        let has_several_runs = sprites.len() > 1;
        // Each layer of a split sprite is a run, and the tags play the first.
        sprites.dedup_by(|run, earlier| run.sprite() == earlier.sprite());
        let fits_sheet = tags.iter().all(|tag| tag.to < frames.len());
        let longest = sprites
            .iter()
            .map(|sprite| sprite.numbers.len())
            .max()
            .unwrap_or(0);
        // A tag that fits the sheet but none of its sprites shows that the frames are of one sprite
        // after all.
        let counts_through_sheet =
            has_several_runs && fits_sheet && tags.iter().any(|tag| tag.to >= longest);
        if counts_through_sheet || sprites.is_empty() {
            sprites = alloc::vec![Run {
                title: "",
                start: 0,
                numbers: (0..frames.len()).collect()
            }];
        }
        let is_cut_short = sprites.len() == 1 && !fits_sheet;
        for sprite in &mut sprites {
            if !sprite.is_numbered_part(tags, closes_gaps, is_cut_short) {
                sprite.numbers = (0..sprite.numbers.len()).collect();
            }
        }
        Self {
            runs: runs(frames),
            sprites,
        }
    }

    pub(super) fn has_several_sprites(&self) -> bool {
        self.sprites.len() > 1
    }

    /// The index in the sheet from which a slice's key holds.
    pub(super) fn key_frame(&self, number: usize) -> usize {
        self.sprites[0].index_of(number)
    }

    /// Where each tag lies. One that was not exported has no frames.
    pub(super) fn find(&self, tags: &[Span<'a>]) -> Vec<Found> {
        // A run with the name and the length of a tag is that tag, wherever it lies.
        let mut named_runs = HashMap::<_, VecDeque<_>>::new();
        for run in &self.runs {
            named_runs
                .entry((run.tag_name(), run.numbers.len()))
                .or_default()
                .push_back(run);
        }
        let holds_one_tag = match &self.runs[..] {
            [run] => run.title.contains(" #") && tags.iter().any(|tag| !run.reaches(tag)),
            _ => false,
        };
        let (owners, is_unsure) = self.owners(tags);
        let find = |(tag, owner): (&Span<'a>, usize)| {
            let named = named_runs
                .get_mut(&(tag.name, tag.len()))
                .and_then(VecDeque::pop_front);
            let run = named.unwrap_or(&self.sprites[owner]);
            let frames = match named {
                Some(run) => run.start..run.start + run.numbers.len(),
                // The sheet holds one tag, numbered from 0, and it is another.
                None if holds_one_tag && self.runs[0].numbers[0] == 0 => 0..0,
                None => run.frames_of(tag),
            };
            let sprite = if self.has_several_sprites() {
                run.sprite().into()
            } else {
                String::new()
            };
            Found {
                frames,
                sprite,
                is_unsure: is_unsure && named.is_none(),
            }
        };
        tags.iter().zip(owners).map(find).collect()
    }

    /// The sprite of each tag, and whether that is a guess.
    ///
    /// Tags come sprite by sprite. Within one they are sorted by their first frame, so a step back
    /// starts the next.
    fn owners(&self, tags: &[Span<'_>]) -> (Vec<usize>, bool) {
        let last = self.sprites.len() - 1;
        let by_name: HashMap<_, _> = self.sprites.iter().map(Run::sprite).zip(0..).collect();
        // A tag such as `crab-walk` names its sprite.
        let named_owner = |tag: &Span<'_>| {
            let mut prefixes = tag
                .name
                .match_indices(names::SEPARATORS)
                .take(8)
                .map(|(at, _)| &tag.name[..at]);
            prefixes.find_map(|prefix| by_name.get(prefix).copied())
        };
        if let Some(owners) = tags.iter().map(named_owner).collect() {
            return (owners, false);
        }
        // Two tags of one sprite may start together, but that is rarer than two sprites that each
        // start with a tag.
        let mut owners = self.deal_out(tags, |earlier, tag| tag.from <= earlier.from);
        if owners.last().is_some_and(|&owner| owner > last) {
            // Of two that start together, the longer comes first.
            owners = self.deal_out(tags, |earlier, tag| {
                tag.from < earlier.from || (tag.from == earlier.from && tag.to > earlier.to)
            });
        }
        // If later sprites are left with no tags, the last tags could be theirs.
        let is_unsure = match owners.last().zip(tags.last()) {
            Some((&owner, _)) if owner > last => last > 0,
            Some((&owner, tag)) => self.sprites[owner + 1..]
                .iter()
                .any(|later| later.reaches(tag)),
            None => false,
        };
        for owner in &mut owners {
            *owner = last.min(*owner);
        }
        (owners, is_unsure)
    }

    /// Gives the tags to the sprites in order. It moves to the next sprite where `starts_next` says
    /// so, where a name repeats, or where a sprite is too short. The owners may run past the last
    /// sprite.
    fn deal_out(
        &self,
        tags: &[Span<'_>],
        starts_next: fn(&Span<'_>, &Span<'_>) -> bool,
    ) -> Vec<usize> {
        let last = self.sprites.len() - 1;
        let mut owners = Vec::new();
        let mut owner = 0;
        let mut its_names = HashSet::new();
        for (index, tag) in tags.iter().enumerate() {
            let before = owner;
            if index > 0 && (starts_next(&tags[index - 1], tag) || its_names.contains(tag.name)) {
                owner += 1;
            }
            while owner < last && !self.sprites[owner].reaches(tag) {
                owner += 1;
            }
            if owner != before {
                its_names = HashSet::new();
            }
            its_names.insert(tag.name);
            owners.push(owner);
        }
        owners
    }
}

fn runs(frames: &[Frame]) -> Vec<Run<'_>> {
    let mut runs = Vec::<Run<'_>>::new();
    for (start, frame) in frames.iter().enumerate() {
        let (title, number) = names::title_and_number(&frame.name);
        // A sprite of one frame has no number.
        let number = number.unwrap_or(0);
        match runs.last_mut() {
            Some(run) if run.title == title && run.numbers.last() < Some(&number) => {
                run.numbers.push(number)
            }
            _ => runs.push(Run {
                title,
                start,
                numbers: alloc::vec![number],
            }),
        }
    }
    runs
}
