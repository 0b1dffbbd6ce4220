//! Loose pictures into sheets.

mod arrange;
mod error;
mod pixels;
mod rules;
mod search;
mod skyline;
#[cfg(feature = "json")]
mod write_json;
#[cfg(feature = "plist")]
mod write_plist;

pub use arrange::{Arrangement, Place, TooLarge, arrange};
pub use error::PackError;
pub use rules::PageRules;

use crate::{Frame, Page, Sheet, natural_order};
use alloc::{format, string::String, vec::Vec};
use hashbrown::{HashMap, HashSet};
use kelapa_core::sync::Arc;
use kelapa_core::{Bitmap, Color, Rect, Rotation, UVec2};
use kelapa_source::path;
use pixels::Patch;

/// How pictures are packed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackOptions {
    /// The pages' size, and the padding and rotation on them.
    pub pages: PageRules,
    /// Whether transparent borders are left out. The default is yes.
    pub trim: bool,
    /// How many times each picture's edge is repeated round it, for renderers that read past it.
    /// The default is 0.
    pub extrude: u32,
    /// Whether invisible pixels take the colour of their neighbours. The default is yes.
    pub bleed: bool,
    /// Whether pictures with the same pixels share them. The default is yes.
    pub merge: bool,
}

impl Default for PackOptions {
    fn default() -> Self {
        Self {
            pages: PageRules::default(),
            trim: true,
            extrude: 0,
            bleed: true,
            merge: true,
        }
    }
}

/// Gathers pictures for a sheet. The result does not depend on the order in which they are added.
///
/// ```
/// use kelapa_atlas::kelapa_core::{Bitmap, Color, UVec2};
/// use kelapa_atlas::pack::{PackOptions, Packer};
///
/// let mut packer = Packer::new(PackOptions::default());
/// packer.add("buy.png", &Bitmap::filled(UVec2::new(32, 16), Color::WHITE)?)?;
/// let packed = packer.pack("res/ui.json")?;
/// assert_eq!(packed.sheet().pages[0].image, "res/ui.png");
/// assert_eq!(packed.occupancy(), 1.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default)]
pub struct Packer {
    options: PackOptions,
    pictures: HashMap<String, Loose>,
    distinct: HashSet<Arc<Patch>>,
}

#[derive(Clone, Debug)]
struct Loose {
    size: UVec2,
    trim: UVec2,
    center: Option<Rect>,
    patch: Arc<Patch>,
}

/// A sheet with the pixels of its pages.
#[derive(Clone, Debug, PartialEq)]
pub struct Packed {
    sheet: Sheet,
    pages: Vec<Bitmap>,
    stored_pixels: u64,
}

impl Packer {
    /// No pictures yet.
    pub fn new(options: PackOptions) -> Self {
        Self {
            options,
            ..Self::default()
        }
    }

    /// Adds a picture. Only its trimmed pixels are kept.
    ///
    /// # Errors
    /// Fails if the name is taken or cannot be written, or if the picture is empty or too large for
    /// a page.
    pub fn add(&mut self, name: &str, bitmap: &Bitmap) -> Result<(), PackError> {
        self.add_sliced(name, bitmap, None)
    }

    /// Adds a picture with the part of it that stretches in a nine-slice, such as a
    /// [`NinePatch`](crate::NinePatch) has.
    ///
    /// # Errors
    /// Fails as [`add`](Self::add) does.
    pub fn add_sliced(
        &mut self,
        name: &str,
        bitmap: &Bitmap,
        center: Option<Rect>,
    ) -> Result<(), PackError> {
        let options = self.options;
        let name = String::from(name);
        // XML has no way to write these.
        let is_unwritable =
            |letter: char| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}');
        if name.is_empty() || name.contains(is_unwritable) {
            return Err(PackError::BadName { name });
        }
        if self.pictures.contains_key(&name) {
            return Err(PackError::SameName { name });
        }
        if bitmap.pixels().is_empty() {
            return Err(PackError::NoPixels { name });
        }
        let (trim, kept) = if options.trim {
            pixels::visible_part(bitmap)
        } else {
            (UVec2::ZERO, bitmap.size())
        };
        let needed = kept.saturating_add(UVec2::splat(options.extrude.saturating_mul(2)));
        let max_side = options.pages.largest_side();
        // The trimmed picture has to fit a page, and readers refuse a frame whose whole size is
        // past their limit.
        for (size, max_side) in [(needed, max_side), (bitmap.size(), rules::SIDE_LIMIT)] {
            if size.max_element() > max_side {
                return Err(PackError::TooLarge {
                    name,
                    size,
                    max_side,
                });
            }
        }
        let mut patch = Patch::cut(bitmap, trim, kept);
        if options.bleed {
            patch.clear_invisible();
        }
        let patch = if options.merge {
            self.distinct.get_or_insert(Arc::new(patch)).clone()
        } else {
            Arc::new(patch)
        };
        self.pictures.insert(
            name,
            Loose {
                size: bitmap.size(),
                trim,
                center,
                patch,
            },
        );
        Ok(())
    }

    /// Packs a sheet that will be saved as `file`. Its images are named like it: `ui.png`,
    /// `ui-1.png` and so on.
    ///
    /// # Errors
    /// Fails if there is no memory for a page.
    pub fn pack(&self, file: &str) -> Result<Packed, PackError> {
        let mut pictures: Vec<_> = self.pictures.iter().collect();
        pictures.sort_unstable_by(|(one, _), (other, _)| natural_order(one, other));

        // Merged pictures share a patch, which is placed once.
        let mut patches: Vec<(&str, &Patch)> = Vec::new();
        let mut patch_indexes = HashMap::new();
        for &(name, loose) in &pictures {
            let index = *patch_indexes
                .entry(Arc::as_ptr(&loose.patch))
                .or_insert(patches.len());
            if index == patches.len() {
                patches.push((name, &loose.patch));
            }
        }
        let arrangement = self.arrange(&patches)?;

        let mut sheet = Sheet {
            path: file.into(),
            ..Sheet::default()
        };
        for (index, &size) in arrangement.pages.iter().enumerate() {
            let image = page_path(file, index, "png");
            sheet.pages.push(Page {
                size: Some(size),
                ..Page::new(image)
            });
        }
        for (name, loose) in pictures {
            let place = arrangement.places[patch_indexes[&Arc::as_ptr(&loose.patch)]];
            sheet
                .frames
                .push(loose.frame(name, place, self.options.extrude));
        }
        let areas = patches
            .iter()
            .map(|(_, patch)| patch.size.element_product());
        Ok(Packed {
            sheet,
            pages: self.paint(&patches, &arrangement)?,
            stored_pixels: areas.map(u64::from).sum(),
        })
    }

    fn arrange(&self, patches: &[(&str, &Patch)]) -> Result<Arrangement, PackError> {
        let border = self.options.extrude.saturating_mul(2);
        let sizes: Vec<UVec2> = patches
            .iter()
            .map(|(_, patch)| patch.size + border)
            .collect();
        arrange(&sizes, self.options.pages).map_err(|error| {
            let (name, _) = patches[error.index];
            PackError::TooLarge {
                name: name.into(),
                size: error.size,
                max_side: error.max_side,
            }
        })
    }

    fn paint(
        &self,
        patches: &[(&str, &Patch)],
        arrangement: &Arrangement,
    ) -> Result<Vec<Bitmap>, PackError> {
        let mut pages = Vec::new();
        for &size in &arrangement.pages {
            pages.push(Bitmap::filled(size, Color::TRANSPARENT).map_err(PackError::Page)?);
        }
        for ((_, patch), place) in patches.iter().zip(&arrangement.places) {
            let page = &mut pages[place.page];
            patch.paint(page, place.position, place.is_rotated, self.options.extrude);
        }
        if self.options.bleed {
            pages.iter_mut().for_each(pixels::bleed);
        }
        Ok(pages)
    }
}

impl Loose {
    fn frame(&self, name: &str, place: Place, extrude: u32) -> Frame {
        let rotation = if place.is_rotated {
            Rotation::Clockwise
        } else {
            Rotation::None
        };
        let corner = (place.position + extrude).as_vec2();
        Frame {
            page: place.page,
            size: self.size.as_vec2(),
            trim: self.trim.as_vec2(),
            center: self.center,
            ..Frame::new(name, corner, self.patch.size.as_vec2(), rotation)
        }
    }
}

impl Packed {
    /// The frames, in natural order, and the paths of the pages.
    pub fn sheet(&self) -> &Sheet {
        &self.sheet
    }

    /// The pixels of each page.
    pub fn pages(&self) -> &[Bitmap] {
        &self.pages
    }

    /// The share of the pages' pixels that pictures take, from 0 to 1. Padding and extrusion count
    /// as waste.
    pub fn occupancy(&self) -> f64 {
        let total: usize = self.pages.iter().map(|page| page.pixels().len()).sum();
        self.stored_pixels as f64 / total.max(1) as f64
    }

    #[cfg(any(feature = "json", feature = "plist"))]
    fn frames_on(&self, page: usize) -> impl Iterator<Item = &Frame> {
        self.sheet
            .frames
            .iter()
            .filter(move |frame| frame.page == page)
    }
}

/// The path of a file that belongs to one page of the sheet `file`.
fn page_path(file: &str, page: usize, extension: &str) -> String {
    let stem = path::without_extension(file);
    if page == 0 {
        format!("{stem}.{extension}")
    } else {
        format!("{stem}-{page}.{extension}")
    }
}
