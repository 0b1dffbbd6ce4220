//! Tiles that a map uses and that have no picture.

use crate::{Area, Gid, ImageId, Layer, Map, Shape, Tile, Tileset};
use alloc::{
    collections::BTreeMap, collections::BTreeSet, format, string::String, string::ToString,
    vec::Vec,
};
use kelapa_core::{IVec2, Rect};
use kelapa_source::{Diagnostic, Warnings};

/// A warning lists so many tiles, and counts the rest.
const LISTED: usize = 10;

impl Map {
    /// A warning about the map `file` for each tileset whose images lack tiles that the map uses. Ask once the images
    /// have their real [sizes](crate::Image::size), since those decide what is drawn.
    pub fn check_tiles(&self, file: &str) -> Warnings {
        let mut absent = BTreeMap::<usize, BTreeSet<u32>>::new();
        for (tileset, id) in self.used_tiles() {
            let Some(holder) = self.tilesets.get(tileset) else {
                continue;
            };
            let frames = holder
                .tiles
                .get(&id)
                .into_iter()
                .flat_map(|data| &data.animation);
            for id in frames
                .map(|frame| frame.tile)
                .chain([id])
                .filter(|&id| self.lacks(holder, id))
            {
                absent.entry(tileset).or_default().insert(id);
            }
        }
        let mut warnings = Warnings::default();
        for (tileset, ids) in absent {
            warnings
                .add(|| Diagnostic::new(file, self.describe_absent(&self.tilesets[tileset], &ids)));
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
        let in_cells = numbers
            .into_iter()
            .filter_map(|number| self.tile(Gid(number)));
        let in_objects = self.objects().filter_map(|object| match object.shape {
            Shape::Tile(tile) => Some(tile),
            _ => None,
        });
        in_cells
            .chain(in_objects)
            .map(|Tile { tileset, id, .. }| (tileset, id))
            .collect()
    }

    /// Whether the tile is known to have no picture. A missing file or image has a warning of its own.
    fn lacks(&self, tileset: &Tileset, id: u32) -> bool {
        let size = |image: ImageId| self.images.get(image.0)?.size;
        if let Some((image, region)) = tileset
            .tiles
            .get(&id)
            .and_then(|data| Some((data.image?, data.region)))
        {
            return region
                .zip(size(image))
                .is_some_and(|(part, size)| !part.overlaps(Rect::from_size(size.as_vec2())));
        }
        match tileset.image {
            Some(image) => size(image).is_some_and(|size| tileset.region(id, size).is_none()),
            None => tileset.path.is_none() || !tileset.name.is_empty() || !tileset.tiles.is_empty(),
        }
    }

    fn describe_absent(&self, tileset: &Tileset, ids: &BTreeSet<u32>) -> String {
        let listed: Vec<String> = ids.iter().take(LISTED).map(ToString::to_string).collect();
        let mut tiles = format!(
            "{} {}",
            if ids.len() == 1 { "tile" } else { "tiles" },
            listed.join(", ")
        );
        if ids.len() > LISTED {
            tiles += &format!(" and {} more", ids.len() - LISTED);
        }
        let cause = match tileset
            .image
            .and_then(|image| self.images.get(image.0)?.size)
        {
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
