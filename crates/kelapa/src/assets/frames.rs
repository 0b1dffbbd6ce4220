//! The frames that layouts name.

use super::Assets;
use kelapa_core::Picture;
use kelapa_layout_json::Sheets;
use kelapa_source::{Diagnostic, Nearest};
use std::collections::HashMap;
use std::sync::Arc;

/// How far a list of sheets has been searched.
#[derive(Debug)]
pub(super) struct Search {
    /// While it is held here, no other list has its address.
    sheets: Sheets,
    searched: usize,
    /// The place of the first sheet that has each frame.
    first: HashMap<String, usize>,
}

impl Assets {
    pub(super) fn frame_of(&mut self, name: &str, sheet: &String) -> Option<&Picture> {
        let loaded = self.load_sheet(sheet);
        self.or_nothing(loaded);
        let frames = self.store.frames(sheet);
        if frames.is_some_and(|frames| frames.contains_key(name)) {
            return self.store.frames(sheet)?.get(name);
        }
        self.frame_elsewhere(
            name,
            std::slice::from_ref(sheet),
            frames.is_some_and(|frames| !frames.is_empty()),
        )
    }

    /// The frame in the first of `sheets` that has it. Each sheet is gone through once for all the frames of a layout.
    pub(super) fn frame_among(&mut self, name: &str, sheets: &Sheets) -> Option<&Picture> {
        loop {
            let search = self.search(sheets);
            if let Some(&place) = search.first.get(name) {
                return self.frame_of(name, &sheets[place]);
            }
            let (place, has_frames) = (search.searched, !search.first.is_empty());
            let Some(sheet) = sheets.get(place) else {
                return self.frame_elsewhere(name, sheets, has_frames);
            };
            let loaded = self.load_sheet(sheet);
            let is_pending = loaded.as_ref().is_err_and(Diagnostic::is_pending);
            self.or_nothing(loaded);
            if is_pending {
                return None;
            }
            let names: Vec<_> = self
                .store
                .frames(sheet)
                .into_iter()
                .flat_map(HashMap::keys)
                .cloned()
                .collect();
            let search = self.search(sheets);
            names
                .into_iter()
                .for_each(|name| _ = search.first.entry(name).or_insert(place));
            search.searched += 1;
        }
    }

    fn search(&mut self, sheets: &Sheets) -> &mut Search {
        let (searches, address) = (&mut self.store.searches, sheets.as_ptr().addr());
        if !searches.contains_key(&address) {
            searches.retain(|_, search| Arc::strong_count(&search.sheets) > 1);
        }
        searches.entry(address).or_insert_with(|| Search {
            sheets: sheets.clone(),
            searched: 0,
            first: HashMap::new(),
        })
    }

    /// A frame that none of `sheets` has. The game may have loaded another sheet itself.
    fn frame_elsewhere(
        &mut self,
        name: &str,
        sheets: &[String],
        have_frames: bool,
    ) -> Option<&Picture> {
        if self.atlas.find(name).is_some() {
            return self.picture(name).ok();
        }
        let file = match sheets {
            [] => name.into(),
            // A sheet that is missing has had its own warning.
            _ if !have_frames => return None,
            [first, _, _, _, ..] => format!("{first} and {} more sheets", sheets.len() - 1),
            _ => sheets.join(", "),
        };
        let missing = format!("no sheet has the frame `{name}`");
        // Many nodes may name it, and the search for near names goes through every frame.
        if !self
            .warnings
            .kept()
            .iter()
            .any(|said| said.message().starts_with(&missing) && said.file() == file)
        {
            let known = sheets
                .iter()
                .filter_map(|sheet| self.store.frames(sheet))
                .flat_map(HashMap::keys);
            self.warnings.add(|| {
                Diagnostic::new(
                    &file,
                    format_args!("{missing}{}", Nearest::new(name, known)),
                )
            });
        }
        None
    }
}
