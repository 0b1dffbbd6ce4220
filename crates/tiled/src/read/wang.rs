//! Wang sets, and the terrains that came before them.

use super::Reader;
use super::node::{Node, Scalar};
use crate::{WangColor, WangSet};
use alloc::{collections::BTreeMap, vec::Vec};

impl Reader<'_> {
    /// The sets of a tileset.
    pub(super) fn wang_sets<'a, N: Node<'a>>(&mut self, tileset: N) -> Vec<WangSet> {
        let terrains = self.terrains(tileset);
        terrains
            .into_iter()
            .chain(tileset.wang_sets().map(|set| self.wang_set(set)))
            .collect()
    }

    fn wang_set<'a, N: Node<'a>>(&mut self, node: N) -> WangSet {
        let mut colors = self.wang_colors(node.list("wangcolor", "colors"));
        let edge_colors = self.wang_colors(node.list("wangedgecolor", "edgecolors"));
        let corner_colors = self.wang_colors(node.list("wangcornercolor", "cornercolors"));
        // Before Tiled 1.5, edges and corners each counted colours of their own.
        let (mut edges, mut corners) = (0..colors.len(), 0..colors.len());
        if colors.is_empty() {
            edges = 0..edge_colors.len();
            corners = edges.end..edges.end + corner_colors.len();
            colors = [edge_colors, corner_colors].concat();
        }
        let renumbered = |mut numbers: [u8; 8]| {
            for (number, range) in numbers
                .iter_mut()
                .zip([&edges, &corners].into_iter().cycle())
            {
                if *number > 0 {
                    let index = range.clone().nth(usize::from(*number) - 1)?;
                    *number = u8::try_from(index + 1).ok()?;
                }
            }
            Some(numbers)
        };

        let mut tiles = BTreeMap::new();
        for tile in node.list("wangtile", "wangtiles") {
            let id = tile.scalar("tileid").and_then(Scalar::whole);
            let Some((id, numbers)) = id.zip(tile.wang_id().and_then(renumbered)) else {
                let message = "skipped a Wang tile; expected a `tileid`, and eight of the set's colours in `wangid`";
                self.warnings.add(|| tile.diagnostic(message));
                continue;
            };
            // An old set may list a tile again for each way in which it can be flipped.
            let is_flipped = ["hflip", "vflip", "dflip"]
                .iter()
                .any(|flip| tile.flag(flip) == Ok(Some(true)));
            if !is_flipped || !tiles.contains_key(&id) {
                tiles.insert(id, numbers);
            }
        }
        let (class, properties) = self.class_and_properties(node, node.text("class"));
        WangSet {
            name: node.string("name"),
            class,
            properties,
            colors,
            tiles,
        }
    }

    /// As in Tiled, the terrains of an old tileset become one set of corners.
    fn terrains<'a, N: Node<'a>>(&mut self, tileset: N) -> Option<WangSet> {
        let colors = self.wang_colors(
            tileset
                .child("terraintypes")
                .unwrap_or(tileset)
                .list("terrain", "terrains"),
        );
        if colors.is_empty() {
            return None;
        }
        let number = |terrain: Option<u8>| {
            terrain
                .filter(|&index| usize::from(index) < colors.len())
                .and_then(|index| index.checked_add(1))
                .unwrap_or(0)
        };
        let corners = |(id, tile): (Option<Scalar<'a>>, N)| {
            let [top_left, top_right, bottom_left, bottom_right] = tile.terrain()?.map(number);
            Some((
                id?.whole()?,
                [0, top_right, 0, bottom_right, 0, bottom_left, 0, top_left],
            ))
        };
        let tiles = tileset.tiles().filter_map(corners).collect();
        Some(WangSet {
            name: "Terrains".into(),
            colors,
            tiles,
            ..WangSet::default()
        })
    }

    fn wang_colors<'a, N: Node<'a>>(&mut self, nodes: impl Iterator<Item = N>) -> Vec<WangColor> {
        let color = |node: N| {
            let (class, properties) = self.class_and_properties(node, node.text("class"));
            WangColor {
                name: node.string("name"),
                class,
                properties,
            }
        };
        nodes.map(color).collect()
    }
}
