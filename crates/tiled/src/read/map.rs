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

        let numbered = root
            .list("tileset", "tilesets")
            .map(|tileset| Ok((tileset.count("firstgid")?.unwrap_or(1), tileset)));
        let mut tilesets: Vec<(u32, N)> = numbered.collect::<Result<_>>()?;
        tilesets.sort_by_key(|&(first_gid, _)| first_gid);
        for (first_gid, tileset) in tilesets {
            self.add_tileset(tileset)?;
            self.first_gids.push(first_gid);
        }
        self.layers(root, None, 0)?;

        let order = |leftward: bool, upward: bool| RenderOrder { leftward, upward };
        let orders = [
            ("right-down", order(false, false)),
            ("right-up", order(false, true)),
            ("left-down", order(true, false)),
            ("left-up", order(true, true)),
        ];
        let render_order = self
            .cosmetic(
                root,
                "renderorder",
                "an order such as right-down",
                |found| found.choice(&orders),
            )
            .unwrap_or_default();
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
}

/// Tiled's manual subtracts the origin from the view's centre, and so did the editor up to 1.10. Later ones add it.
/// The version that saved a map is the one that its designer saw it in.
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
    let stagger = Stagger {
        axis: root
            .choice("staggeraxis", &[("x", Axis::X), ("y", Axis::Y)])?
            .unwrap_or(Axis::Y),
        even: root
            .choice("staggerindex", &[("odd", false), ("even", true)])?
            .unwrap_or(false),
    };
    let orientations = [
        Orientation::Orthogonal,
        Orientation::Isometric,
        Orientation::Staggered(stagger),
        Orientation::Hexagonal {
            stagger,
            side: root
                .integer("hexsidelength")?
                .unwrap_or(0)
                .max(0)
                .unsigned_abs(),
        },
        Orientation::Oblique {
            skew: root.pair("skewx", "skewy", Vec2::ZERO)?,
        },
    ];
    let orientation = root.choice(
        "orientation",
        &orientations.map(|orientation| (orientation.name(), orientation)),
    )?;
    let side = |name: &str| {
        let read = |root: N, name: &str| {
            root.checked(name, "a whole number of pixels, 1 or more", |found| {
                found.whole().filter(|&side: &u32| side > 0)
            })
        };
        root.required(name, read)
    };
    Ok(Grid {
        orientation: orientation.unwrap_or(Orientation::Orthogonal),
        size: UVec2::new(
            root.required("width", N::count)?,
            root.required("height", N::count)?,
        ),
        cell_size: UVec2::new(side("tilewidth")?, side("tileheight")?),
    })
}
