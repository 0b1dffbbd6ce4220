//! Who holds what, and releasing it when nobody does.

use super::Assets;
use kelapa_atlas::SheetId;
use kelapa_core::{Bitmap, Picture, TextureId};
use kelapa_source::Diagnostic;
use kelapa_text::FontId;
use std::collections::{BTreeMap, BTreeSet, HashMap};
use std::mem;

/// A claim on everything that is loaded or used under it, as a screen or a level has.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Lease(u64);

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Kind {
    Picture,
    Sheet,
    Font,
}

/// What came of one file.
#[derive(Debug, Default)]
pub(super) struct Loaded {
    pub(super) textures: Vec<TextureId>,
    pub(super) in_atlas: Option<SheetId>,
    pub(super) font: Option<FontId>,
    /// A sheet's frames by their exact names. Other sheets may use the same ones.
    pub(super) frames: HashMap<String, Picture>,
}

#[derive(Debug)]
struct Held {
    /// A failure is kept too, so that it is not tried again on every frame.
    outcome: Result<Loaded, Diagnostic>,
    holders: BTreeSet<Lease>,
}

#[derive(Debug)]
#[cfg_attr(not(feature = "layouts"), allow(dead_code))]
pub(super) struct Texture {
    pub(super) path: String,
    /// Decoded again when a touch first asks about a pixel.
    pub(super) pixels: Option<Bitmap>,
}

#[derive(Debug, Default)]
pub(super) struct Store {
    held: [BTreeMap<String, Held>; 3],
    by_sheet: HashMap<SheetId, (Kind, String)>,
    pub(super) textures: HashMap<TextureId, Texture>,
    /// By the address of their list of sheets.
    #[cfg(feature = "layouts")]
    pub(super) searches: HashMap<usize, super::frames::Search>,
    holder: Lease,
    last_lease: u64,
    /// Counts the times that something has been freed.
    pub(super) releases: u32,
}

impl Store {
    #[cfg(feature = "layouts")]
    pub(super) fn frames(&self, sheet: &str) -> Option<&HashMap<String, Picture>> {
        Some(
            &self.held[Kind::Sheet as usize]
                .get(sheet)?
                .outcome
                .as_ref()
                .ok()?
                .frames,
        )
    }

    pub(super) fn hold_sheet(&mut self, sheet: SheetId) {
        if let Some(held) = self
            .by_sheet
            .get(&sheet)
            .and_then(|(kind, name)| self.held[*kind as usize].get_mut(name))
        {
            held.holders.insert(self.holder);
        }
    }
}

impl Assets {
    /// A new lease, which holds nothing yet.
    pub fn lease(&mut self) -> Lease {
        self.store.last_lease += 1;
        Lease(self.store.last_lease)
    }

    /// Runs `work` on a context that holds the assets. What it loads or uses is held by `lease`.
    pub fn under<C: AsMut<Self> + ?Sized, T>(
        context: &mut C,
        lease: Lease,
        work: impl FnOnce(&mut C) -> T,
    ) -> T {
        let outer = context.as_mut().swap_holder(lease);
        let outcome = work(context);
        context.as_mut().swap_holder(outer);
        outcome
    }

    pub(crate) fn swap_holder(&mut self, lease: Lease) -> Lease {
        mem::replace(&mut self.store.holder, lease)
    }

    /// Ends a lease, and frees what no other holds.
    pub fn release(&mut self, lease: Lease) {
        self.free_where(|held| held.holders.remove(&lease) && held.holders.is_empty());
    }

    /// Frees everything, whoever holds it, so that files are read again when they are next used.
    pub fn release_all(&mut self) {
        self.free_where(|_| true);
        self.sound.files.clear();
    }

    fn free_where(&mut self, is_freed: impl Fn(&mut Held) -> bool) {
        let freed: Vec<_> = self
            .store
            .held
            .iter_mut()
            .flat_map(|held| held.extract_if(.., |_, held| is_freed(held)))
            .collect();
        // A file that is read again may hold other frames.
        #[cfg(feature = "layouts")]
        self.store.searches.retain(|_, _| freed.is_empty());
        freed
            .into_iter()
            .filter_map(|(_, held)| held.outcome.ok())
            .for_each(|loaded| self.free(loaded));
    }

    /// How many textures of pictures, sheets and bitmap fonts are loaded.
    pub fn texture_count(&self) -> usize {
        self.store.textures.len()
    }

    /// The file that a texture was loaded from.
    pub fn texture_path(&self, texture: TextureId) -> Option<&str> {
        Some(&self.store.textures.get(&texture)?.path)
    }

    /// Holds a file under the current lease, and has `load` fill it in if it is new.
    pub(super) fn hold(
        &mut self,
        kind: Kind,
        name: &str,
        load: impl FnOnce(&mut Self, &mut Loaded) -> Result<(), Diagnostic>,
    ) -> Result<&Loaded, Diagnostic> {
        if !self.store.held[kind as usize].contains_key(name) {
            let mut loaded = Loaded::default();
            let outcome = match load(self, &mut loaded) {
                Ok(()) => {
                    self.store
                        .by_sheet
                        .extend(loaded.in_atlas.map(|sheet| (sheet, (kind, name.into()))));
                    Ok(loaded)
                }
                Err(error) => {
                    self.free(loaded);
                    Err(if error.is_pending() {
                        return Err(error);
                    } else {
                        error
                    })
                }
            };
            self.store.held[kind as usize].insert(
                name.into(),
                Held {
                    outcome,
                    holders: BTreeSet::new(),
                },
            );
        }
        let held = self.store.held[kind as usize]
            .get_mut(name)
            .ok_or_else(|| Diagnostic::not_found(name))?;
        held.holders.insert(self.store.holder);
        held.outcome.as_ref().map_err(Diagnostic::clone)
    }

    pub(super) fn add_texture(
        &mut self,
        path: &str,
        bitmap: Bitmap,
        owner: &mut Loaded,
    ) -> Picture {
        let size = bitmap.size().as_vec2();
        let texture = self.list.textures.create(bitmap);
        self.store.textures.insert(
            texture,
            Texture {
                path: path.into(),
                pixels: None,
            },
        );
        owner.textures.push(texture);
        Picture::whole(texture, size)
    }

    fn free(&mut self, loaded: Loaded) {
        if !loaded.textures.is_empty() || loaded.font.is_some() {
            self.store.releases = self.store.releases.wrapping_add(1);
        }
        for texture in loaded.textures {
            self.store.textures.remove(&texture);
            self.list.textures.release(texture);
        }
        if let Some(sheet) = loaded.in_atlas {
            self.store.by_sheet.remove(&sheet);
            self.atlas.remove(sheet);
        }
        loaded.font.and_then(|font| self.fonts.remove(font));
    }
}
