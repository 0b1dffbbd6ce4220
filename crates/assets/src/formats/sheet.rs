//! Sprite sheets.

use crate::{Loader, Loading};
use alloc::{string::String, vec::Vec};
use core::mem;
use hashbrown::HashMap;
use kelapa_atlas::{Page, Sheet, SheetId};
use kelapa_core::Picture;
use kelapa_source::Diagnostic;

/// Loads a sprite sheet of any format into the atlas. A missing image is a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct SheetLoader;

/// A sheet that is in the atlas.
#[derive(Clone, Debug)]
pub struct LoadedSheet {
    /// Its name there.
    pub id: SheetId,
    frames: HashMap<String, Picture>,
}

impl LoadedSheet {
    /// Its own frame of exactly this name, whatever other sheets have.
    pub fn frame(&self, name: &str) -> Option<&Picture> {
        self.frames.get(name)
    }

    /// The names and aliases of its frames, in no order. Frames whose image is missing are left
    /// out.
    pub fn names(&self) -> impl Iterator<Item = &str> {
        self.frames.keys().map(String::as_str)
    }
}

impl Loader for SheetLoader {
    type Asset = LoadedSheet;

    fn load(&self, path: &str, loading: &mut Loading<'_>) -> Result<LoadedSheet, Diagnostic> {
        let mut sheet = Sheet::load(path, loading)?;
        let pages = loading.load_each(&sheet.pages, |loading, page| {
            let settings = PageLoader {
                is_premultiplied: page.premultiplied,
            };
            loading.load(&settings, &page.image).cloned()
        })?;
        for (index, page) in pages.iter().enumerate() {
            let Some(page) = page else { continue };
            sheet.fit_page_with(index, page.size.as_uvec2(), |at| {
                loading.texel(page.texture, at)
            });
        }
        loading.warnings.append(mem::take(&mut sheet.warnings));

        let textures: Vec<_> = pages
            .iter()
            .map(|page| Some(page.as_ref()?.texture))
            .collect();
        let mut frames = HashMap::new();
        for frame in &sheet.frames {
            let Some(&Some(texture)) = textures.get(frame.page) else {
                continue;
            };
            let names = [&frame.name].into_iter().chain(&frame.aliases);
            frames.extend(names.map(|name| (name.clone(), frame.picture(texture))));
        }
        Ok(LoadedSheet {
            id: loading.add_sheet(&sheet, &textures),
            frames,
        })
    }
}

#[derive(Clone, PartialEq)]
struct PageLoader {
    is_premultiplied: bool,
}

impl Loader for PageLoader {
    type Asset = Picture;

    fn load(&self, path: &str, loading: &mut Loading<'_>) -> Result<Picture, Diagnostic> {
        let mut bitmap = loading.bitmap(path)?;
        Page {
            premultiplied: self.is_premultiplied,
            ..Page::new(path)
        }
        .prepare(&mut bitmap);
        Ok(loading.add_texture(path, bitmap))
    }
}
