//! Tilesets, their tiles and their images.

use super::node::{Node, Result, Scalar};
use super::{Reader, decode, expect_root};
use crate::{AnimationFrame, Fit, Image, ImageId, ImageSource, Properties, TileData, Tileset};
use alloc::{collections::BTreeMap, format, sync::Arc, vec::Vec};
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

impl Reader<'_> {
    /// Appends a tileset that is written in `node`, or in the file that it names.
    pub(super) fn add_tileset<'a>(&mut self, node: impl Node<'a>) -> Result<()> {
        let Some(file) = node
            .text("source")
            .map(|source| path::resolve(node.file(), source))
        else {
            let tileset = self.tileset(node)?;
            self.tilesets.push(Arc::new(tileset));
            return Ok(());
        };
        if let Some(&known) = self.tileset_files.get(&file) {
            self.tilesets.push(self.tilesets[known].clone());
            return Ok(());
        }
        let tileset = match self.linked_text(node, "tileset", &file)? {
            Some(text) => with_root!(&file, &text, |root| expect_root(root, "tileset")
                .and_then(|()| self.tileset(root)))?,
            None => Tileset::default(),
        };
        self.tileset_files.insert(file.clone(), self.tilesets.len());
        self.tilesets.push(Arc::new(Tileset {
            path: Some(file),
            ..tileset
        }));
        Ok(())
    }

    /// The index of a template's tileset, which is appended unless it is there already.
    pub(super) fn shared_tileset<'a>(&mut self, node: impl Node<'a>) -> Result<usize> {
        match node
            .text("source")
            .and_then(|source| self.tileset_files.get(&path::resolve(node.file(), source)))
        {
            Some(&known) => Ok(known),
            None => self.add_tileset(node).map(|()| self.tilesets.len() - 1),
        }
    }

    /// The image of a tileset, a tile or an image layer.
    pub(super) fn image<'a>(&mut self, node: impl Node<'a>) -> Result<Option<ImageId>> {
        let Some(fields) = node.image() else {
            return Ok(None);
        };
        let color_key = self.color(fields.color_key.0, fields.color_key.1);
        let next = ImageId(self.images.len());
        let (id, source) = if let Some(source) = fields.path {
            let file = path::resolve(node.file(), source);
            let key = (file.clone(), color_key.map(Color::to_array));
            (
                *self.image_ids.entry(key).or_insert(next),
                ImageSource::File(file),
            )
        } else if let Some(text) = fields.base64 {
            (
                next,
                ImageSource::Embedded(
                    decode::base64(text).map_err(|message| node.diagnostic(message))?,
                ),
            )
        } else {
            return Ok(None);
        };
        if id == next {
            // Tiled writes 0 or -1 for an image that it could not find.
            let [width, height] = fields
                .size
                .map(|side| side?.whole().filter(|&side: &u32| side > 0));
            let size = width.zip(height).map(UVec2::from);
            self.images.push(Image {
                source,
                size,
                color_key,
            });
        }
        Ok(Some(id))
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
        let isometric_grid = node
            .child("grid")
            .filter(|grid| grid.text("orientation") == Some("isometric"));
        let (class, properties) = self.class_and_properties(node, node.text("class"));
        Ok(Tileset {
            name: node.string("name"),
            class,
            path: None,
            image,
            tile_size,
            margin: node.count("margin")?.unwrap_or(0),
            spacing: node.count("spacing")?.unwrap_or(0),
            offset: node
                .child("tileoffset")
                .map_or(Ok(Vec2::ZERO), |offset| offset.pair("x", "y", Vec2::ZERO))?,
            object_anchor: node.choice("objectalignment", &ANCHORS)?.flatten(),
            fills_cells: node
                .choice("tilerendersize", &[("tile", false), ("grid", true)])?
                .unwrap_or(false),
            fit: node
                .choice(
                    "fillmode",
                    &[
                        ("stretch", Fit::Stretch),
                        ("preserve-aspect-fit", Fit::KeepAspect),
                    ],
                )?
                .unwrap_or_default(),
            isometric_grid: isometric_grid.map_or(Ok(None), |grid| grid.size("width", "height"))?,
            properties,
            tiles: self.tiles(node)?,
            wang_sets: self.wang_sets(node),
        })
    }

    fn tiles<'a, N: Node<'a>>(&mut self, tileset: N) -> Result<BTreeMap<u32, TileData>> {
        let id = |node: N, id: Option<Scalar<'a>>| {
            id.and_then(Scalar::whole).ok_or_else(|| {
                node.diagnostic("a tile needs an `id` that is a whole number from 0")
            })
        };
        let mut tiles = BTreeMap::<u32, TileData>::new();
        for (found, node) in tileset.tiles() {
            let group = node.child("objectgroup");
            let class = node.class().unwrap_or_default();
            let mut properties = self.properties(node.properties());
            // Before Tiled 1.1, properties could be set on the group of shapes. It now moves them to the tile.
            if let Some(group) = group {
                properties.inherit(&self.properties(group.properties()));
            }
            properties.inherit(self.options.classes.defaults(class));
            let frame = |frame: N| {
                Ok(AnimationFrame {
                    tile: frame.required("tileid", N::count)?,
                    milliseconds: frame.count("duration")?.unwrap_or(0),
                })
            };
            let image = self.image(node)?;
            let shapes = group
                .into_iter()
                .flat_map(|group| group.list("object", "objects"));
            let mut data = TileData {
                class: class.into(),
                properties,
                image,
                region: if image.is_some() { region(node)? } else { None },
                animation: node.animation().map(frame).collect::<Result<_>>()?,
                shapes: shapes
                    .map(|shape| self.tile_shape(shape))
                    .collect::<Result<_>>()?,
            };
            if data.animation.is_empty() {
                data.animation = frames_in_properties(&data.properties);
            }
            tiles.insert(id(node, found)?, data);
        }
        for (found, loose) in tileset.loose_tile_properties() {
            let mut properties = self.properties(loose);
            let data = tiles.entry(id(tileset, Some(found))?).or_default();
            properties.inherit(&data.properties);
            data.properties = properties;
        }
        Ok(tiles)
    }
}

/// An animation from before tiles had them, which Tiled still plays. Its delays are hundredths of a second.
fn frames_in_properties(properties: &Properties) -> Vec<AnimationFrame> {
    if properties.get("animation-frame0").is_none() {
        return Vec::new();
    }
    let frame = |index: usize| {
        let number = |name: &str| {
            u32::try_from(
                properties
                    .get(&format!("animation-{name}{index}"))?
                    .as_int()?,
            )
            .ok()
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
