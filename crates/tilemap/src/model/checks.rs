//! Warnings about what a map holds that will not be drawn.

use crate::{Area, Gid, ImageId, Layer, Map, Shape, Text, Tileset};
use alloc::collections::{BTreeMap, BTreeSet};
use alloc::string::{String, ToString};
use alloc::{format, vec::Vec};
use kelapa_core::{IVec2, Rect, UVec2};
use kelapa_source::{Diagnostic, Warnings};

/// A warning lists so many tiles, and counts the rest.
const LISTED: usize = 10;

impl Map {
    /// A warning about the map `file` for each tileset whose images lack tiles that the map uses.
    /// Ask once the images have their real [sizes](crate::Image::size), since those decide what is
    /// drawn.
    pub fn check_tiles(&self, file: &str) -> Warnings {
        let mut absent = BTreeMap::<usize, BTreeSet<u32>>::new();
        for (index, id) in self.used_tiles() {
            let Some(tileset) = self.tilesets.get(index) else {
                continue;
            };
            let animation = tileset.tiles.get(&id).map(|data| &data.animation[..]);
            let frames = animation.unwrap_or_default().iter().map(|frame| frame.tile);
            for shown in frames.chain([id]) {
                if self.lacks(tileset, shown) {
                    absent.entry(index).or_default().insert(shown);
                }
            }
        }
        let mut warnings = Warnings::default();
        for (index, ids) in absent {
            let tileset = &self.tilesets[index];
            warnings.add(|| Diagnostic::new(file, self.describe_absent(tileset, &ids)));
        }
        warnings
    }

    /// A warning about the map `file` for each text object that asks for no kerning or for
    /// justified lines. It is for a [`TextHost`](crate::TextHost) that draws neither.
    pub fn check_text_styles(&self, file: &str) -> Warnings {
        let mut warnings = Warnings::default();
        for object in self.objects() {
            let Shape::Text(text) = &object.shape else {
                continue;
            };
            let styles = special_styles(text).join("`, `");
            if !styles.is_empty() {
                let id = object.id;
                let message = format_args!("the text object {id} is drawn without `{styles}`");
                warnings.add(|| Diagnostic::new(file, message));
            }
        }
        warnings
    }

    /// The tileset and id of each tile that a cell or an object shows.
    fn used_tiles(&self) -> BTreeSet<(usize, u32)> {
        let mut numbers = BTreeSet::new();
        // Most cells repeat a tile, and this spares them the search.
        let mut recent = [0; 1024];
        for tiles in self.layers.iter().filter_map(Layer::tiles) {
            tiles.for_each_gid(|gid| {
                let slot = &mut recent[gid.number() as usize % 1024];
                if *slot != gid.number() {
                    *slot = gid.number();
                    numbers.insert(gid.number());
                }
            });
        }
        let mut used = BTreeSet::new();
        for number in numbers {
            if let Some(tile) = self.tile(Gid(number)) {
                used.insert((tile.tileset, tile.id));
            }
        }
        for object in self.objects() {
            if let Shape::Tile(tile) = object.shape {
                used.insert((tile.tileset, tile.id));
            }
        }
        used
    }

    /// Whether the tile is known to have no picture. A missing file or image has a warning of its
    /// own.
    fn lacks(&self, tileset: &Tileset, id: u32) -> bool {
        if let Some(data) = tileset.tiles.get(&id)
            && let Some(image) = data.image
        {
            let Some(region) = data.region else {
                return false;
            };
            let Some(size) = self.image_size(image) else {
                return false;
            };
            return !region.overlaps(Rect::from_size(size.as_vec2()));
        }
        if let Some(image) = tileset.image {
            let size = self.image_size(image);
            return size.is_some_and(|size| tileset.region(id, size).is_none());
        }
        // A reader puts an empty tileset in the place of a file that it cannot find.
        let is_stand_in =
            tileset.path.is_some() && tileset.name.is_empty() && tileset.tiles.is_empty();
        !is_stand_in && !tileset.is_abstract
    }

    pub(super) fn image_size(&self, image: ImageId) -> Option<UVec2> {
        self.images.get(image.0)?.size
    }

    fn describe_absent(&self, tileset: &Tileset, ids: &BTreeSet<u32>) -> String {
        let listed: Vec<String> = ids.iter().take(LISTED).map(ToString::to_string).collect();
        let noun = if ids.len() == 1 { "tile" } else { "tiles" };
        let mut tiles = format!("{noun} {}", listed.join(", "));
        if ids.len() > LISTED {
            tiles += &format!(" and {} more", ids.len() - LISTED);
        }
        let cause = match tileset.image.and_then(|image| self.image_size(image)) {
            Some(size) => format!(
                "its picture of {} x {} holds {} tiles of {} x {}, with a margin of {} and a spacing of {}",
                size.x,
                size.y,
                Area::at(IVec2::ZERO, tileset.layout(size)).count(),
                tileset.tile_size.x,
                tileset.tile_size.y,
                tileset.margin,
                tileset.spacing,
            ),
            None => "it has no such picture".into(),
        };
        format!(
            "the map uses {tiles} of the tileset `{:.60}`, which cannot be drawn: {cause}",
            tileset.name
        )
    }
}

/// The styles of a text that a regular face does not have, as Tiled's files write them.
fn special_styles(text: &Text) -> Vec<&'static str> {
    let styles = [
        (!text.kerning, "kerning=\"0\""),
        (text.justify, "halign=\"justify\""),
    ];
    let set = styles.into_iter().filter(|&(is_set, _)| is_set);
    set.map(|(_, name)| name).collect()
}
