//! Loose pictures into sheets.

mod arrange;
mod pixels;
mod skyline;
#[cfg(feature = "json")]
mod write_json;
#[cfg(feature = "plist")]
mod write_plist;

pub use arrange::{Arrangement, PageRules, Place, TooLarge, arrange};

use crate::{Frame, Page, Sheet, natural_order};
use alloc::{format, string::String, sync::Arc, vec::Vec};
use core::fmt;
use hashbrown::{HashMap, HashSet};
use kelapa_core::{Bitmap, BitmapError, Color, Rect, Rotation, UVec2};
use kelapa_source::path;
use pixels::Patch;

/// How pictures are packed.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct PackOptions {
    /// The pages' size, and the padding and rotation on them.
    pub pages: PageRules,
    /// Whether transparent borders are left out. The default is yes.
    pub trim: bool,
    /// How many times each picture's edge is repeated round it, for renderers that read past it. The default is 0.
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
    pub fn add(&mut self, name: &str, bitmap: &Bitmap) -> Result<(), PackError> {
        self.add_sliced(name, bitmap, None)
    }

    /// Adds a picture with the part of it that stretches in a nine-slice, such as a [`NinePatch`](crate::NinePatch) has.
    pub fn add_sliced(
        &mut self,
        name: &str,
        bitmap: &Bitmap,
        center: Option<Rect>,
    ) -> Result<(), PackError> {
        let (options, name) = (self.options, String::from(name));
        // XML has no way to write these.
        if name.is_empty()
            || name
                .chars()
                .any(|letter| letter.is_control() || matches!(letter, '\u{fffe}' | '\u{ffff}'))
        {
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
        let (needed, max_side) = (
            kept.saturating_add(UVec2::splat(options.extrude.saturating_mul(2))),
            options.pages.largest_side(),
        );
        for (size, max_side) in [(needed, max_side), (bitmap.size(), arrange::SIDE_LIMIT)] {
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

    /// Packs a sheet that will be saved as `file`. Its images are named like it: `ui.png`, `ui-1.png` and so on.
    pub fn pack(&self, file: &str) -> Result<Packed, PackError> {
        let PackOptions { extrude, bleed, .. } = self.options;
        let mut pictures: Vec<_> = self.pictures.iter().collect();
        pictures.sort_unstable_by(|one, other| natural_order(one.0, other.0));
        let mut patches: Vec<(&String, &Patch)> = Vec::new();
        let mut patch_indexes = HashMap::new();
        for &(name, loose) in &pictures {
            patch_indexes
                .entry(Arc::as_ptr(&loose.patch))
                .or_insert_with(|| {
                    patches.push((name, &loose.patch));
                    patches.len() - 1
                });
        }
        let sizes: Vec<UVec2> = patches
            .iter()
            .map(|(_, patch)| patch.size + 2 * extrude)
            .collect();
        let Arrangement {
            pages: page_sizes,
            places,
        } = arrange(&sizes, self.options.pages).map_err(
            |TooLarge {
                 index,
                 size,
                 max_side,
             }| PackError::TooLarge {
                name: patches[index].0.clone(),
                size,
                max_side,
            },
        )?;

        let blank = page_sizes
            .iter()
            .map(|&size| Bitmap::filled(size, Color::TRANSPARENT));
        let mut pages = blank
            .collect::<Result<Vec<_>, _>>()
            .map_err(PackError::Page)?;
        for ((_, patch), place) in patches.iter().zip(&places) {
            patch.paint(
                &mut pages[place.page],
                place.position,
                place.is_rotated,
                extrude,
            );
        }
        if bleed {
            pages.iter_mut().for_each(pixels::bleed);
        }

        let frame = |&(name, loose): &(&String, &Loose)| {
            let Place {
                page,
                position,
                is_rotated,
            } = places[patch_indexes[&Arc::as_ptr(&loose.patch)]];
            let rotation = if is_rotated {
                Rotation::Clockwise
            } else {
                Rotation::None
            };
            let stored = Frame::new(
                name,
                (position + extrude).as_vec2(),
                loose.patch.size.as_vec2(),
                rotation,
            );
            Frame {
                page,
                size: loose.size.as_vec2(),
                trim: loose.trim.as_vec2(),
                center: loose.center,
                ..stored
            }
        };
        let page = |(index, &size): (usize, &UVec2)| Page {
            size: Some(size),
            ..Page::new(page_path(file, index, "png"))
        };
        let (frames, descriptions) = (
            pictures.iter().map(frame).collect(),
            page_sizes.iter().enumerate().map(page).collect(),
        );
        let sheet = Sheet {
            path: file.into(),
            pages: descriptions,
            frames,
            ..Sheet::default()
        };
        Ok(Packed {
            sheet,
            pages,
            stored_pixels: patches
                .iter()
                .map(|(_, patch)| u64::from(patch.size.element_product()))
                .sum(),
        })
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

    /// The share of the pages' pixels that pictures take, from 0 to 1. Padding and extrusion count as waste.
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

/// Why pictures could not be packed.
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum PackError {
    /// A picture does not fit on a page.
    TooLarge {
        /// Its name.
        name: String,
        /// The room that it needs, once trimmed and extruded.
        size: UVec2,
        /// The most that a side may have.
        max_side: u32,
    },
    /// Two pictures have one name.
    SameName {
        /// The name.
        name: String,
    },
    /// A name is empty, or holds a control character.
    BadName {
        /// The name.
        name: String,
    },
    /// A picture has a side of 0.
    NoPixels {
        /// Its name.
        name: String,
    },
    /// There is no memory for a page.
    Page(BitmapError),
}

impl fmt::Display for PackError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::TooLarge {
                name,
                size,
                max_side,
            } => {
                write!(
                    f,
                    "`{name}` needs {} x {} pixels, but a page is at most {max_side} x {max_side}",
                    size.x, size.y
                )
            }
            Self::SameName { name } => write!(f, "two pictures are named `{name}`"),
            Self::BadName { name } => {
                write!(f, "the name {name:?} is empty or holds a control character")
            }
            Self::NoPixels { name } => write!(f, "`{name}` has no pixels"),
            Self::Page(error) => error.fmt(f),
        }
    }
}

impl core::error::Error for PackError {}
