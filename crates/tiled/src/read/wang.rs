//! Wang sets, and the terrains that came before them.

use super::Reader;
use super::node::Node;
use super::scalar::Scalar;
use crate::{WangColor, WangSet};
use alloc::{collections::BTreeMap, vec::Vec};
use core::ops::Range;
use kelapa_core::Flip;

impl Reader<'_> {
    /// The sets of a tileset.
    pub(super) fn wang_sets<'a, N: Node<'a>>(&mut self, tileset: N) -> Vec<WangSet> {
        let mut sets = Vec::from_iter(self.terrains(tileset));
        for set in tileset.wang_sets() {
            sets.push(self.wang_set(set));
        }
        if !sets.is_empty() {
            note_choices(tileset, &mut sets);
        }
        sets
    }

    fn wang_set<'a, N: Node<'a>>(&mut self, node: N) -> WangSet {
        let mut colors = self.wang_colors(node.list("wangcolor", "colors"));
        let edge_colors = self.wang_colors(node.list("wangedgecolor", "edgecolors"));
        let corner_colors = self.wang_colors(node.list("wangcornercolor", "cornercolors"));
        // Before Tiled 1.5, edges and corners each counted colours of their own.
        let mut edges = 0..colors.len();
        let mut corners = 0..colors.len();
        if colors.is_empty() {
            edges = 0..edge_colors.len();
            corners = edges.end..edges.end + corner_colors.len();
            colors = [edge_colors, corner_colors].concat();
        }

        let mut tiles = BTreeMap::new();
        for tile in node.list("wangtile", "wangtiles") {
            let id = tile.scalar("tileid").and_then(Scalar::whole);
            let numbers = tile
                .wang_id()
                .and_then(|found| renumbered(found, &edges, &corners));
            let Some((id, numbers)) = id.zip(numbers) else {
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
        let probabilities = color_probabilities(node.list("wangcolor", "colors"), &tiles);
        let (class, properties) = self.class_and_properties(node, node.text("class"));
        WangSet {
            name: node.string("name"),
            class,
            properties,
            colors,
            tiles,
            probabilities,
            ..WangSet::default()
        }
    }

    /// As in Tiled, the terrains of an old tileset become one set of corners.
    fn terrains<'a, N: Node<'a>>(&mut self, tileset: N) -> Option<WangSet> {
        // XML wraps the list in an element, and JSON does not.
        let holder = tileset.child("terraintypes").unwrap_or(tileset);
        let colors = self.wang_colors(holder.list("terrain", "terrains"));
        if colors.is_empty() {
            return None;
        }
        // Terrains count from 0, and Wang colours from 1.
        let number = |terrain: Option<u8>| match terrain {
            Some(index) if usize::from(index) < colors.len() => index.checked_add(1).unwrap_or(0),
            _ => 0,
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

fn probability<'a>(node: impl Node<'a>) -> f32 {
    let given = node.scalar("probability").and_then(Scalar::float);
    given.unwrap_or(1.0)
}

/// A tile is as likely as the product of its eight colours. Those that have 1 are left out.
fn color_probabilities<'a>(
    colors: impl Iterator<Item = impl Node<'a>>,
    tiles: &BTreeMap<u32, [u8; 8]>,
) -> BTreeMap<u32, f32> {
    // Colours count from 1.
    let by_number: Vec<f32> = [1.0].into_iter().chain(colors.map(probability)).collect();
    let mut probabilities = BTreeMap::new();
    for (&id, numbers) in tiles {
        let factors = numbers
            .iter()
            .filter_map(|&number| by_number.get(usize::from(number)));
        let product: f32 = factors.product();
        if product != 1.0 {
            probabilities.insert(id, product);
        }
    }
    probabilities
}

/// Tells each set how likely the tileset's tiles are, and how they may be flipped.
fn note_choices<'a, N: Node<'a>>(tileset: N, sets: &mut [WangSet]) {
    let mut of_tiles = BTreeMap::<u32, f32>::new();
    for (id, tile) in tileset.tiles() {
        if let Some(id) = id.and_then(Scalar::whole)
            && probability(tile) != 1.0
        {
            of_tiles.insert(id, probability(tile));
        }
    }
    let transformations = tileset.child("transformations");
    let allows = |name: &str| transformations.is_some_and(|node| node.flag(name) == Ok(Some(true)));
    let flips = allowed_flips(allows("hflip"), allows("vflip"), allows("rotate"));
    for set in sets {
        for id in set.tiles.keys() {
            if let Some(factor) = of_tiles.get(id) {
                *set.probabilities.entry(*id).or_insert(1.0) *= factor;
            }
        }
        set.flips.clone_from(&flips);
        set.prefers_unflipped = allows("preferuntransformed");
    }
}

/// Every flip that mirroring across, mirroring down and quarter turns add up to.
fn allowed_flips(across: bool, down: bool, turns: bool) -> Vec<Flip> {
    let is_allowed = |flip: &Flip| {
        // An even number of the three flags is a turn, and an odd number a mirror image.
        let is_turn = !(flip.x ^ flip.y ^ flip.diagonal);
        if turns {
            is_turn || across || down
        } else {
            !flip.diagonal && (across || !flip.x) && (down || !flip.y)
        }
    };
    let flip = |bits: u8| Flip {
        x: bits & 1 != 0,
        y: bits & 2 != 0,
        diagonal: bits & 4 != 0,
    };
    (1..8).map(flip).filter(is_allowed).collect()
}

/// Makes the numbers of a tile count all the set's colours, of which `edges` and `corners` each use
/// a range.
fn renumbered(
    mut numbers: [u8; 8],
    edges: &Range<usize>,
    corners: &Range<usize>,
) -> Option<[u8; 8]> {
    for (place, number) in numbers.iter_mut().enumerate() {
        if *number == 0 {
            continue;
        }
        let range = if place % 2 == 0 { edges } else { corners };
        let index = range.clone().nth(usize::from(*number) - 1)?;
        *number = u8::try_from(index + 1).ok()?;
    }
    Some(numbers)
}
