//! The pictures that layouts name.

use super::Host;
use super::hd::{Dense, best_file};
use alloc::{format, string::String, vec::Vec};
use hashbrown::HashMap;
use kelapa_assets::{LoadedSheet, Loader, Loading, SheetLoader};
use kelapa_layout::{PictureRef, Sheets};
use kelapa_source::{Diagnostic, Nearest};

/// Finds, for each frame, the first of these sheets that has it. So a frame costs the same however
/// many there are.
#[derive(Clone, PartialEq)]
struct FrameIndex {
    sheets: Sheets,
    hd_folder: Option<String>,
}

impl Loader for FrameIndex {
    type Asset = HashMap<String, usize>;

    fn load(&self, _: &str, loading: &mut Loading<'_>) -> Result<Self::Asset, Diagnostic> {
        let mut first = HashMap::new();
        loading.load_each(self.sheets.iter().enumerate(), |loading, (place, sheet)| {
            let (sheet, _) = best_file(sheet, self.hd_folder.as_deref(), loading);
            for name in loading.load(&SheetLoader, &sheet)?.names() {
                first.entry_ref(name).or_insert(place);
            }
            Ok(())
        })?;
        Ok(first)
    }
}

impl Host<'_> {
    /// A picture, unless it is missing or on its way.
    pub(super) fn dense_picture(&mut self, picture: &PictureRef, sheets: &Sheets) -> Option<Dense> {
        let found = self.find_picture(picture, sheets);
        self.or_nothing(found)?
    }

    /// A frame that is missing has been warned of, and is `None`.
    pub(super) fn find_picture(
        &mut self,
        picture: &PictureRef,
        sheets: &Sheets,
    ) -> Result<Option<Dense>, Diagnostic> {
        match (picture, &sheets[..]) {
            (PictureRef::File(path), _) => {
                let (path, density) = self.best_file(path);
                let picture = self.loading.picture(&path)?;
                Ok(Some(Dense { picture, density }))
            }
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
                let loader = FrameIndex {
                    sheets: sheets.clone(),
                    hd_folder: self.hd_folder().map(String::from),
                };
                let index = self.loading.load(&loader, first)?;
                match index.get(name) {
                    Some(&place) => self.frame_of(name, &sheets[place]),
                    None => {
                        let loaded = sheets.iter().map(|sheet| self.best_file(sheet).0.into());
                        let loaded: Vec<String> = loaded.collect();
                        self.frame_elsewhere(name, &loaded)
                    }
                }
            }
        }
    }

    fn frame_of(&mut self, name: &str, sheet: &str) -> Result<Option<Dense>, Diagnostic> {
        let (sheet, density) = self.best_file(sheet);
        let frame = self
            .loading
            .load(&SheetLoader, &sheet)
            .map(|sheet| sheet.frame(name).cloned());
        match self.loading.tolerate(frame)?.flatten() {
            Some(picture) => Ok(Some(Dense { picture, density })),
            None => self.frame_elsewhere(name, &[sheet.into()]),
        }
    }

    /// A frame that none of `sheets` has. The game may have loaded another sheet itself.
    fn frame_elsewhere(
        &mut self,
        name: &str,
        sheets: &[String],
    ) -> Result<Option<Dense>, Diagnostic> {
        if self.loading.atlas.find(name).is_some() {
            let Ok(picture) = self.loading.picture(name) else {
                return Ok(None);
            };
            let density = self.density_of(&picture);
            return Ok(Some(Dense { picture, density }));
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
