//! Files with two pixels for each design unit, which serve the same layouts.

use super::Host;
use alloc::borrow::Cow;
use kelapa_assets::{Loader, Loading};
use kelapa_core::{OutlinePoint, Picture, Rect};
use kelapa_source::{Diagnostic, Files, path};

const HD_DENSITY: f32 = 2.0;

/// A picture as it is in its file.
pub(super) struct Dense {
    pub(super) picture: Picture,
    /// Its pixels for each design unit.
    pub(super) density: f32,
}

impl Dense {
    /// The picture with its size in design units, and with all of its pixels.
    pub(super) fn in_units(self) -> Picture {
        let Self { picture, density } = self;
        if !cfg!(feature = "hd") || density == 1.0 {
            return picture;
        }
        // Only an outline can tie a point of a picture to any texel, so a rectangle becomes one.
        let [a, b, c, d] = picture.stored().corners().map(|position| OutlinePoint {
            position,
            texel: picture.texel(position),
        });
        let rectangle = [[a, b, c], [a, c, d]];
        let triangles = picture.outline.as_deref().unwrap_or(&rectangle);
        let shrunk = |point: OutlinePoint| OutlinePoint {
            position: point.position / density,
            ..point
        };
        let outline = triangles.iter().map(|corners| corners.map(shrunk));
        Picture {
            size: picture.size / density,
            trim: picture.trim / density,
            outline: Some(outline.collect()),
            center: picture.center.map(|center| Rect {
                min: center.min / density,
                max: center.max / density,
            }),
            ..picture
        }
    }
}

impl Host<'_> {
    pub(super) fn hd_folder(&self) -> Option<&str> {
        hd_folder(self.gui)
    }

    /// The density of a picture that the game has loaded itself.
    pub(super) fn density_of(&self, picture: &Picture) -> f32 {
        let Some(folder) = self.hd_folder() else {
            return 1.0;
        };
        match self.loading.store.texture_path(picture.texture) {
            Some(file) if below(&path::fold(folder), file).is_some() => HD_DENSITY,
            _ => 1.0,
        }
    }

    /// The file to load for a path, and how many of its pixels make a design unit. That is the
    /// path itself and 1, unless the game has chosen a folder of files at twice the size.
    pub fn best_file<'p>(&mut self, path: &'p str) -> (Cow<'p, str>, f32) {
        best_file(path, hd_folder(self.gui), &mut self.loading)
    }
}

#[cfg_attr(not(feature = "hd"), expect(unused_variables))]
pub(super) fn hd_folder(gui: &crate::Gui) -> Option<&str> {
    cfg_select! {
        feature = "hd" => gui.hd_folder.as_deref(),
        _ => None,
    }
}

pub(super) fn best_file<'p>(
    file: &'p str,
    hd_folder: Option<&str>,
    loading: &mut Loading<'_>,
) -> (Cow<'p, str>, f32) {
    let Some(folder) = hd_folder.filter(|_| cfg!(feature = "hd")) else {
        return (file.into(), 1.0);
    };
    let folder = path::fold(folder);
    if below(&folder, file).is_some() {
        return (file.into(), HD_DENSITY);
    }
    let twin = below(path::folder(&folder), file).map(|rest| path::join(&folder, rest));
    match twin {
        Some(twin) if matches!(loading.load(&Exists, &twin), Ok(true)) => (twin.into(), HD_DENSITY),
        _ => (file.into(), 1.0),
    }
}

/// Remembers whether a file is there, so that painting does not ask the disk.
#[derive(Clone, PartialEq)]
struct Exists;

impl Loader for Exists {
    type Asset = bool;

    fn load(&self, path: &str, loading: &mut Loading<'_>) -> Result<bool, Diagnostic> {
        Ok(loading.exists(path))
    }
}

/// The rest of a file's path, if the file lies in the folder or deeper.
fn below<'p>(folder: &str, file: &'p str) -> Option<&'p str> {
    let rest = file.strip_prefix(folder)?;
    if folder.is_empty() || folder.ends_with('/') {
        return Some(rest);
    }
    rest.strip_prefix('/')
}
