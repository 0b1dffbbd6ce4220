//! The root of a map.

use super::node::{Node, Result};
use super::{Reader, expect_root};
use crate::{Area, Axis, Grid, Map, Orientation, RenderOrder, Stagger};
use alloc::vec::Vec;
use kelapa_core::{IVec2, UVec2, Vec2};

impl Reader<'_> {
    pub(super) fn map<'a, N: Node<'a>>(mut self, root: N) -> Result<Map> {
        expect_root(root, "map")?;
        let grid = grid(root)?;
        self.grid_size = grid.size;
        self.infinite = root.flag("infinite")?.unwrap_or(false);
        let area = Area::at(IVec2::ZERO, grid.size);
        self.check_area(root, area, if self.infinite { 0 } else { area.count() })?;

        let mut tilesets = Vec::new();
        for tileset in root.list("tileset", "tilesets") {
            let first_gid = tileset.count("firstgid")?.unwrap_or(1);
            tilesets.push((first_gid, tileset));
        }
        kelapa_core::sort_by(&mut tilesets, |(one, _), (other, _)| one.cmp(other));
        for (first_gid, tileset) in tilesets {
            self.add_tileset(tileset)?;
            self.first_gids.push(first_gid);
        }
        self.layers(root, None, 0)?;
        if let Some(pending) = self.pending {
            return Err(pending);
        }

        let render_order = self.render_order(root);
        let background = self.color(root, "backgroundcolor");
        let (class, properties) = self.class_and_properties(root, root.text("class"));
        let mut map = Map::new(grid);
        map.infinite = self.infinite;
        map.render_order = render_order;
        map.background = background;
        map.parallax_origin = parallax_origin(root)?;
        map.class = class;
        map.properties = properties;
        map.layers = self.layers;
        map.tilesets = self.tilesets;
        map.first_gids = self.first_gids;
        map.images = self.images;
        map.warnings = self.warnings;
        Ok(map)
    }

    fn render_order<'a>(&mut self, root: impl Node<'a>) -> RenderOrder {
        let order = |leftward: bool, upward: bool| RenderOrder { leftward, upward };
        let orders = [
            ("right-down", order(false, false)),
            ("right-up", order(false, true)),
            ("left-down", order(true, false)),
            ("left-up", order(true, true)),
        ];
        let expected = "an order such as right-down";
        let found = self.cosmetic(root, "renderorder", expected, |found| found.choice(&orders));
        found.unwrap_or_default()
    }
}

/// Tiled's manual subtracts the origin from the view's centre, and so did the editor up to 1.10.
/// Later ones add it. The version that saved a map is the one that its designer saw it in.
fn parallax_origin<'a>(root: impl Node<'a>) -> Result<Vec2> {
    let origin = root.pair("parallaxoriginx", "parallaxoriginy", Vec2::ZERO)?;
    let version = root
        .text("tiledversion")
        .and_then(|version| version.strip_prefix("1."));
    let minor = version.and_then(|rest| rest.split('.').next()?.parse::<u32>().ok());
    let is_subtracted = minor.is_some_and(|minor| minor <= 10);
    Ok(if is_subtracted {
        origin
    } else {
        Vec2::ZERO - origin
    })
}

fn grid<'a, N: Node<'a>>(root: N) -> Result<Grid> {
    let orientation = orientation(root)?;
    let columns = root.required("width", N::count)?;
    let rows = root.required("height", N::count)?;
    let cell_width = root.required("tilewidth", cell_side)?;
    let cell_height = root.required("tileheight", cell_side)?;
    Ok(Grid {
        orientation,
        size: UVec2::new(columns, rows),
        cell_size: UVec2::new(cell_width, cell_height),
    })
}

fn cell_side<'a>(root: impl Node<'a>, name: &str) -> Result<Option<u32>> {
    root.checked(name, "a whole number of pixels, 1 or more", |found| {
        found.whole().filter(|&side: &u32| side > 0)
    })
}

fn orientation<'a>(root: impl Node<'a>) -> Result<Orientation> {
    let axis = root.choice("staggeraxis", &[("x", Axis::X), ("y", Axis::Y)])?;
    let even = root.choice("staggerindex", &[("odd", false), ("even", true)])?;
    let stagger = Stagger {
        axis: axis.unwrap_or(Axis::Y),
        even: even.unwrap_or(false),
    };
    let side = root.integer("hexsidelength")?.unwrap_or(0);
    let side = u32::try_from(side).unwrap_or(0);
    let skew = root.pair("skewx", "skewy", Vec2::ZERO)?;
    let orientations = [
        Orientation::Orthogonal,
        Orientation::Isometric,
        Orientation::Staggered(stagger),
        Orientation::Hexagonal { stagger, side },
        Orientation::Oblique { skew },
    ];
    let by_name = orientations.map(|orientation| (orientation.name(), orientation));
    let found = root.choice("orientation", &by_name)?;
    Ok(found.unwrap_or(Orientation::Orthogonal))
}
