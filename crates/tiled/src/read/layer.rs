//! Layers and their cells.

use super::decode::{self, Compression};
use super::node::{Content, Node, Result};
use super::scalar::Scalar;
use super::{Reader, csv};
use crate::{Appearance, Area, Gid, ImageLayer, Layer, LayerId, LayerKind, ObjectLayer, TileLayer};
use alloc::{format, vec::Vec};
use kelapa_core::{Blend, Color, IVec2, Vec2};
use kelapa_source::Cause;

#[derive(Clone, Copy, PartialEq, Eq)]
enum Encoding {
    Csv,
    Base64(Option<Compression>),
}

impl Reader<'_> {
    /// Adds the layers of the map or of a group, which lies inside `depth` groups.
    pub(super) fn layers<'a, N: Node<'a>>(
        &mut self,
        holder: N,
        parent: Option<LayerId>,
        depth: usize,
    ) -> Result<()> {
        let limit = self.options.limits.group_depth;
        if depth > limit {
            let message = format_args!("groups are nested past the limit of {limit} levels");
            return Err(holder.diagnostic(message).because(Cause::Limit));
        }
        for (kind, node) in holder.layers() {
            let mut appearance = self.appearance(node, kind == "group")?;
            let kind = match kind {
                "tilelayer" => LayerKind::Tiles(self.tile_layer(node)?),
                "objectgroup" => LayerKind::Objects(self.object_layer(node)?),
                "imagelayer" => {
                    // Before there were offsets, an image layer had a position.
                    if appearance.offset == Vec2::ZERO {
                        appearance.offset = node.pair("x", "y", Vec2::ZERO)?;
                    }
                    LayerKind::Image(ImageLayer {
                        image: self.image(node)?,
                        repeat_x: node.flag("repeatx")?.unwrap_or(false),
                        repeat_y: node.flag("repeaty")?.unwrap_or(false),
                        ..ImageLayer::default()
                    })
                }
                "group" => LayerKind::Group,
                _ => {
                    let message = format_args!("skipped a layer of the unknown type `{kind:.60}`");
                    self.warnings.add(|| node.diagnostic(message));
                    continue;
                }
            };
            let is_group = matches!(kind, LayerKind::Group);
            let (class, properties) = self.class_and_properties(node, node.text("class"));
            // Some generators write ids that are not numbers, and nothing depends on them.
            let id = node.scalar("id").and_then(Scalar::whole).unwrap_or(0);
            self.layers.push(Layer {
                id,
                name: node.string("name"),
                class,
                parent,
                appearance,
                properties,
                kind,
            });
            if is_group {
                self.layers(node, Some(LayerId(self.layers.len() - 1)), depth + 1)?;
            }
        }
        Ok(())
    }

    fn object_layer<'a>(&mut self, node: impl Node<'a>) -> Result<ObjectLayer> {
        let nodes = node.list("object", "objects");
        let objects = nodes.map(|object| self.object(object));
        let objects = objects.collect::<Result<_>>()?;
        let order = |found: Scalar<'_>| found.choice(&[("topdown", true), ("index", false)]);
        let is_top_down = self.cosmetic(node, "draworder", "topdown or index", order);
        let mut layer = ObjectLayer::new(objects, is_top_down.unwrap_or(true));
        if let Some(color) = node.scalar("color").and_then(Scalar::color) {
            layer.color = color;
        }
        Ok(layer)
    }

    /// Refuses an area that lies too far out, or whose `cost` in cells would pass the limit.
    pub(super) fn check_area<'a>(&self, node: impl Node<'a>, area: Area, cost: u64) -> Result<()> {
        let limit = self.options.limits.cells;
        let size = area.size();
        let refuse =
            |message: core::fmt::Arguments<'_>| Err(node.diagnostic(message).because(Cause::Limit));
        // Whatever the limit, the cells' bytes have to be countable.
        if self.cells.saturating_add(cost) > limit.min(usize::MAX as u64 / 8) {
            return refuse(format_args!(
                "{} x {} cells take the map past the limit of {limit} cells",
                size.x, size.y
            ));
        }
        if area.intersection(Area::ALL) != area {
            return refuse(format_args!(
                "the cells lie past the limit of {} from the origin",
                Area::ALL.max.x
            ));
        }
        Ok(())
    }

    fn appearance<'a>(&mut self, node: impl Node<'a>, is_group: bool) -> Result<Appearance> {
        let modes = [
            ("normal", Blend::Normal),
            ("add", Blend::Add),
            ("multiply", Blend::Multiply),
            ("screen", Blend::Screen),
        ];
        let mode = node.text("mode").unwrap_or("normal");
        let blend = modes
            .iter()
            .find(|(name, _)| *name == mode)
            .map(|&(_, blend)| blend);
        if blend.is_none() && !is_group {
            let message = format_args!("the blend mode `{mode:.60}` is drawn as `normal`");
            self.warnings.add(|| node.diagnostic(message));
        }
        Ok(Appearance {
            visible: node.flag("visible")?.unwrap_or(true),
            opacity: self
                .cosmetic(node, "opacity", "a number", Scalar::float)
                .unwrap_or(1.0),
            tint: self.color(node, "tintcolor").unwrap_or(Color::WHITE),
            offset: node.pair("offsetx", "offsety", Vec2::ZERO)?,
            parallax: node.pair("parallaxx", "parallaxy", Vec2::ONE)?,
            parallax_scale: None,
            blend: blend.unwrap_or_default(),
        })
    }

    fn tile_layer<'a, N: Node<'a>>(&mut self, node: N) -> Result<TileLayer> {
        let area = self.area(node)?;
        let data = node.layer_data();
        let has_chunks = data.is_some_and(|data| data.list("chunk", "chunks").next().is_some());
        let is_infinite = self.infinite || has_chunks;
        self.check_area(node, area, if is_infinite { 0 } else { area.count() })?;
        let mut tiles = TileLayer::new(if is_infinite { Area::ALL } else { area });
        let Some(data) = data else { return Ok(tiles) };

        let compressions = [
            ("zlib", Compression::Zlib),
            ("gzip", Compression::Gzip),
            ("zstd", Compression::Zstd),
        ];
        let base64 = Encoding::Base64(data.choice("compression", &compressions)?);
        let encoding = data.choice("encoding", &[("csv", Encoding::Csv), ("base64", base64)])?;
        self.fill(&mut tiles, data, area, encoding)?;
        for chunk in data.list("chunk", "chunks") {
            self.fill(&mut tiles, chunk, self.area(chunk)?, encoding)?;
        }
        Ok(tiles)
    }

    fn area<'a>(&self, node: impl Node<'a>) -> Result<Area> {
        let min = IVec2::new(
            node.integer("x")?.unwrap_or(0),
            node.integer("y")?.unwrap_or(0),
        );
        Ok(Area::at(
            min,
            node.size("width", "height")?.unwrap_or(self.grid_size),
        ))
    }

    /// Decodes the gids that `node` holds into `area` of the layer.
    fn fill<'a>(
        &mut self,
        tiles: &mut TileLayer,
        node: impl Node<'a>,
        area: Area,
        encoding: Option<Encoding>,
    ) -> Result<()> {
        // The map will be read again once its files have come, and cells name no files.
        if self.pending.is_some() {
            return Ok(());
        }
        let content = node.content()?;
        if let Content::Absent = content {
            return Ok(());
        }
        let cost = tiles.fill_cost(area);
        self.check_area(node, area, cost)?;
        self.cells += cost;

        let bytes = decode_cells(content, encoding, area);
        let bytes = bytes.map_err(|message| node.diagnostic(message))?;
        // Only a gid below the first tileset's belongs to none.
        let first = self.first_gids.first().copied().unwrap_or(u32::MAX);
        if first > 1
            && let Some(stray) = Gid::all_in(&bytes).find(|gid| (1..first).contains(&gid.number()))
        {
            self.warnings
                .add(|| node.diagnostic(format_args!("no tileset holds gid {}", stray.number())));
        }
        let filled = tiles.fill_from_bytes(area, bytes);
        filled.map_err(|error| node.diagnostic(error))
    }
}

/// Four little-endian bytes for each cell of `area`.
fn decode_cells(
    content: Content<'_>,
    encoding: Option<Encoding>,
    area: Area,
) -> decode::Result<Vec<u8>> {
    let cells = area.count() as usize;
    let length = cells * 4;
    let bytes = match (content, encoding) {
        (Content::Numbers(gids), _) => decode::numbers(&gids)?,
        (Content::Text(text), Some(Encoding::Csv)) => csv::decode(&text, cells)?,
        (Content::Text(text), Some(Encoding::Base64(None))) => decode::base64(&text)?,
        (Content::Text(text), Some(Encoding::Base64(Some(compression)))) => {
            decode::inflate(&decode::base64(&text)?, compression, length)?
        }
        _ => return Err("the data is text, but has no `encoding`".into()),
    };
    if bytes.len() == length {
        return Ok(bytes);
    }
    // Decoding stops soon after the area is full, so the real number is not known.
    let found = if bytes.len() > length {
        format_args!("more")
    } else {
        format_args!("{}", bytes.len() / 4)
    };
    let size = area.size();
    Err(format!(
        "expected {} x {} = {cells} cells, found {found}",
        size.x, size.y
    ))
}
