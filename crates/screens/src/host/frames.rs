//! The pictures that layouts name.

use super::Host;
use alloc::{format, string::String, vec::Vec};
use hashbrown::HashMap;
use kelapa_assets::{LoadedSheet, Loader, Loading, SheetLoader};
use kelapa_core::Picture;
use kelapa_layout::{PictureRef, Sheets};
use kelapa_source::{Diagnostic, Nearest};

/// Finds, for each frame, the first of these sheets that has it. So a frame costs the same however
/// many there are.
#[derive(Clone, PartialEq)]
struct FrameIndex(Sheets);

impl Loader for FrameIndex {
    type Asset = HashMap<String, usize>;

    fn load(&self, _: &str, loading: &mut Loading<'_>) -> Result<Self::Asset, Diagnostic> {
        let mut first = HashMap::new();
        loading.load_each(self.0.iter().enumerate(), |loading, (place, sheet)| {
            for name in loading.load(&SheetLoader, sheet)?.names() {
                first.entry_ref(name).or_insert(place);
            }
            Ok(())
        })?;
        Ok(first)
    }
}

impl Host<'_> {
    /// A frame that is missing has been warned of, and is `None`.
    pub(super) fn find_picture(
        &mut self,
        picture: &PictureRef,
        sheets: &Sheets,
    ) -> Result<Option<Picture>, Diagnostic> {
        match (picture, &sheets[..]) {
            (PictureRef::File(path), _) => self.loading.picture(path).map(Some),
            (
                PictureRef::Frame {
                    name,
                    sheet: Some(sheet),
                },
                _,
            )
            | (PictureRef::Frame { name, .. }, [sheet]) => self.frame_of(name, sheet),
            (PictureRef::Frame { name, .. }, []) => self.frame_elsewhere(name, &[]),
            (PictureRef::Frame { name, .. }, [first, ..]) => {
                let index = self.loading.load(&FrameIndex(sheets.clone()), first)?;
                match index.get(name) {
                    Some(&place) => self.frame_of(name, &sheets[place]),
                    None => self.frame_elsewhere(name, sheets),
                }
            }
        }
    }

    fn frame_of(&mut self, name: &str, sheet: &String) -> Result<Option<Picture>, Diagnostic> {
        let frame = self
            .loading
            .load(&SheetLoader, sheet)
            .map(|sheet| sheet.frame(name).cloned());
        match self.loading.tolerate(frame)?.flatten() {
            Some(frame) => Ok(Some(frame)),
            None => self.frame_elsewhere(name, core::slice::from_ref(sheet)),
        }
    }

    /// A frame that none of `sheets` has. The game may have loaded another sheet itself.
    fn frame_elsewhere(
        &mut self,
        name: &str,
        sheets: &[String],
    ) -> Result<Option<Picture>, Diagnostic> {
        if self.loading.atlas.find(name).is_some() {
            return Ok(self.loading.picture(name).ok());
        }
        let Loading {
            store, warnings, ..
        } = &mut self.loading;
        let known = || {
            sheets
                .iter()
                .filter_map(|sheet| store.get(&SheetLoader, sheet))
                .flat_map(LoadedSheet::names)
        };
        let file = match sheets {
            [] => name.into(),
            // A sheet that is missing has had its own warning.
            _ if known().next().is_none() => return Ok(None),
            [first, _, _, _, ..] => format!("{first} and {} more sheets", sheets.len() - 1),
            _ => sheets.join(", "),
        };
        let missing = format!("no sheet has the frame `{name}`");
        // Many nodes may name it, and the search for near names goes through every frame.
        let is_said = warnings
            .kept()
            .iter()
            .any(|said| said.message().starts_with(&missing) && said.file() == file);
        if !is_said {
            warnings.add(|| {
                let mut known: Vec<_> = known().collect();
                kelapa_core::sort_by(&mut known, Ord::cmp);
                Diagnostic::new(
                    &file,
                    format_args!("{missing}{}", Nearest::new(name, known)),
                )
            });
        }
        Ok(None)
    }
}
