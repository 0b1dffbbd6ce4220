//! Tilesets, their tiles and their images.

use super::node::{Node, Result};
use super::scalar::Scalar;
use super::{Reader, decode, expect_root};
use crate::{AnimationFrame, Fit, Image, ImageId, ImageSource, Properties, TileData, Tileset};
use alloc::{collections::BTreeMap, format, string::String, vec::Vec};
use kelapa_core::sync::Arc;
use kelapa_core::{Color, Rect, UVec2, Vec2};
use kelapa_source::path;

const ANCHORS: [(&str, Option<Vec2>); 10] = [
    ("unspecified", None),
    ("topleft", Some(Vec2::new(0.0, 0.0))),
    ("top", Some(Vec2::new(0.5, 0.0))),
    ("topright", Some(Vec2::new(1.0, 0.0))),
    ("left", Some(Vec2::new(0.0, 0.5))),
    ("center", Some(Vec2::new(0.5, 0.5))),
    ("right", Some(Vec2::new(1.0, 0.5))),
    ("bottomleft", Some(Vec2::new(0.0, 1.0))),
    ("bottom", Some(Vec2::new(0.5, 1.0))),
    ("bottomright", Some(Vec2::new(1.0, 1.0))),
];

const FITS: [(&str, Fit); 2] = [
    ("stretch", Fit::Stretch),
    ("preserve-aspect-fit", Fit::KeepAspect),
];

impl Reader<'_> {
    /// Appends a tileset that is written in `node`, or in the file that it names.
    pub(super) fn add_tileset<'a>(&mut self, node: impl Node<'a>) -> Result<()> {
        let tileset = match linked_file(node) {
            None => Arc::new(self.tileset(node)?),
            Some(file) if let Some(&known) = self.tileset_files.get(&file) => {
                self.tilesets[known].clone()
            }
            Some(file) => {
                let tileset = self.linked_tileset(node, &file)?;
                self.tileset_files.insert(file.clone(), self.tilesets.len());
                Arc::new(Tileset {
                    path: Some(file),
                    ..tileset
                })
            }
        };
        self.tilesets.push(tileset);
        Ok(())
    }

    /// The index of a template's tileset, which is appended unless it is there already.
    pub(super) fn shared_tileset<'a>(&mut self, node: impl Node<'a>) -> Result<usize> {
        if let Some(file) = linked_file(node)
            && let Some(&known) = self.tileset_files.get(&file)
        {
            return Ok(known);
        }
        self.add_tileset(node)?;
        Ok(self.tilesets.len() - 1)
    }

    /// An empty tileset stands in for a file that is not there, so that the others keep their gids.
    fn linked_tileset<'a>(&mut self, link: impl Node<'a>, file: &str) -> Result<Tileset> {
        let Some(text) = self.linked_text(link, "tileset", file)? else {
            return Ok(Tileset::default());
        };
        with_root!(file, &text, self.options.limits.files, |root| {
            expect_root(root, "tileset")?;
            self.tileset(root)
        })
    }

    /// The image of a tileset, a tile or an image layer.
    pub(super) fn image<'a>(&mut self, node: impl Node<'a>) -> Result<Option<ImageId>> {
        let Some(fields) = node.image() else {
            return Ok(None);
        };
        let (key_holder, key_name) = fields.color_key;
        let color_key = self.color(key_holder, key_name);
        let new_id = ImageId(self.images.len());
        let source = if let Some(source) = fields.path {
            let file = path::resolve(node.file(), source);
            let key = (file.clone(), color_key.map(Color::to_array));
            let id = *self.image_ids.entry(key).or_insert(new_id);
            if id != new_id {
                return Ok(Some(id));
            }
            ImageSource::File(file)
        } else if let Some(text) = fields.base64 {
            let bytes = decode::base64(text).map_err(|message| node.diagnostic(message))?;
            ImageSource::Embedded(bytes)
        } else {
            return Ok(None);
        };
        // Tiled writes 0 or -1 for an image that it could not find.
        let known = |side: Option<Scalar<'_>>| side?.whole().filter(|&side: &u32| side > 0);
        let [width, height] = fields.size.map(known);
        let size = width.zip(height).map(UVec2::from);
        self.images.push(Image {
            source,
            size,
            color_key,
        });
        Ok(Some(new_id))
    }

    fn tileset<'a, N: Node<'a>>(&mut self, node: N) -> Result<Tileset> {
        let image = self.image(node)?;
        let tile_size = match image {
            Some(_) => UVec2::new(
                node.required("tilewidth", N::count)?,
                node.required("tileheight", N::count)?,
            ),
            None => node.size("tilewidth", "tileheight")?.unwrap_or_default(),
        };
        let isometric_grid = match node.child("grid") {
            Some(grid) if grid.text("orientation") == Some("isometric") => {
                grid.size("width", "height")?
            }
            _ => None,
        };
        let offset = match node.child("tileoffset") {
            Some(offset) => offset.pair("x", "y", Vec2::ZERO)?,
            None => Vec2::ZERO,
        };
        let fills_cells = node.choice("tilerendersize", &[("tile", false), ("grid", true)])?;
        let (class, properties) = self.class_and_properties(node, node.text("class"));
        Ok(Tileset {
            name: node.string("name"),
            class,
            path: None,
            image,
            tile_size,
            margin: node.count("margin")?.unwrap_or(0),
            spacing: node.count("spacing")?.unwrap_or(0),
            fixed_layout: None,
            is_abstract: false,
            offset,
            object_anchor: node.choice("objectalignment", &ANCHORS)?.flatten(),
            fills_cells: fills_cells.unwrap_or(false),
            fit: node.choice("fillmode", &FITS)?.unwrap_or_default(),
            isometric_grid,
            properties,
            tiles: self.tiles(node)?,
            wang_sets: self.wang_sets(node),
        })
    }

    fn tiles<'a, N: Node<'a>>(&mut self, tileset: N) -> Result<BTreeMap<u32, TileData>> {
        let mut tiles = BTreeMap::<u32, TileData>::new();
        for (id, node) in tileset.tiles() {
            let data = self.tile(node)?;
            tiles.insert(tile_id(node, id)?, data);
        }
        for (id, loose) in tileset.loose_tile_properties() {
            let mut properties = self.properties(loose);
            let data = tiles.entry(tile_id(tileset, Some(id))?).or_default();
            properties.inherit(&data.properties);
            data.properties = properties;
        }
        Ok(tiles)
    }

    fn tile<'a>(&mut self, node: impl Node<'a>) -> Result<TileData> {
        let group = node.child("objectgroup");
        let class = node.class().unwrap_or_default();
        let mut properties = self.properties(node.properties());
        // Before Tiled 1.1, properties could be set on the group of shapes. It now moves them to
        // the tile.
        if let Some(group) = group {
            properties.inherit(&self.properties(group.properties()));
        }
        properties.inherit(self.options.classes.defaults(class));

        let image = self.image(node)?;
        let region = if image.is_some() { region(node)? } else { None };
        let mut animation: Vec<_> = node.animation().map(frame).collect::<Result<_>>()?;
        if animation.is_empty() {
            animation = frames_in_properties(&properties);
        }
        let mut shapes = Vec::new();
        if let Some(group) = group {
            for shape in group.list("object", "objects") {
                shapes.push(self.tile_shape(shape)?);
            }
        }
        Ok(TileData {
            class: class.into(),
            properties,
            image,
            region,
            animation,
            shapes,
        })
    }
}

/// The path of the file that a tileset is in, unless it is written in `node` itself.
fn linked_file<'a>(node: impl Node<'a>) -> Option<String> {
    Some(path::resolve(node.file(), node.text("source")?))
}

fn tile_id<'a>(node: impl Node<'a>, id: Option<Scalar<'a>>) -> Result<u32> {
    let wrong = || node.diagnostic("a tile needs an `id` that is a whole number from 0");
    id.and_then(Scalar::whole).ok_or_else(wrong)
}

fn frame<'a, N: Node<'a>>(node: N) -> Result<AnimationFrame> {
    Ok(AnimationFrame {
        tile: node.required("tileid", N::count)?,
        milliseconds: node.count("duration")?.unwrap_or(0),
    })
}

/// An animation from before tiles had them, which Tiled still plays. Its delays are hundredths of a
/// second.
fn frames_in_properties(properties: &Properties) -> Vec<AnimationFrame> {
    if properties.get("animation-frame0").is_none() {
        return Vec::new();
    }
    let frame = |index: usize| {
        let number = |name: &str| {
            let value = properties.get(&format!("animation-{name}{index}"))?;
            u32::try_from(value.as_int()?).ok()
        };
        Some(AnimationFrame {
            tile: number("frame")?,
            milliseconds: number("delay")?.saturating_mul(10),
        })
    };
    (0..).map_while(frame).collect()
}

fn region<'a>(tile: impl Node<'a>) -> Result<Option<Rect>> {
    let region = Rect::at(
        tile.pair("x", "y", Vec2::ZERO)?,
        tile.pair("width", "height", Vec2::ZERO)?,
    );
    Ok((!region.is_empty()).then_some(region))
}
