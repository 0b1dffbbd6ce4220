//! What a Tiled map or an LDtk project holds.

use super::{Content, note_missing};
use kelapa::Assets;
use kelapa::ldtk::{LevelCounts, Project};
use kelapa::source::Diagnostic;
use kelapa::tiled::{ImageSource, LayerKind, Map};
use serde::Serialize;
use std::io::{self, Write};
use std::mem;

#[derive(Serialize)]
pub(super) struct LayerReport {
    pub(super) name: String,
    pub(super) r#type: &'static str,
}

#[derive(Serialize)]
pub(super) struct ProjectReport {
    version: String,
    levels: usize,
    #[serde(flatten)]
    counts: Counts,
    worlds: Vec<WorldReport>,
}

#[derive(Serialize)]
struct WorldReport {
    name: String,
    levels: Vec<LevelReport>,
}

#[derive(Serialize)]
struct LevelReport {
    name: String,
    iid: String,
    r#box: [f32; 4],
    depth: i32,
    #[serde(flatten)]
    counts: Counts,
    layers: Vec<LayerReport>,
}

#[derive(Default, Serialize)]
struct Counts {
    tiles: usize,
    int_cells: usize,
    entities: usize,
}

impl Counts {
    fn plus(self, level: LevelCounts) -> Self {
        Self {
            tiles: self.tiles + level.tiles,
            int_cells: self.int_cells + level.int_cells,
            entities: self.entities + level.entities,
        }
    }
}

pub(super) fn map_content(map: &Map, assets: &mut Assets) -> Content {
    note_missing_images(map, assets);
    let counts = map.counts();
    Content::Map {
        orientation: map.grid.orientation.name(),
        width: map.grid.size.x,
        height: map.grid.size.y,
        tile_layers: counts.tile_layers,
        nonempty_cells: counts.nonempty_cells,
        objects: counts.objects,
        layers: layers(map),
    }
}

impl ProjectReport {
    pub(super) fn new(project: &Project, assets: &mut Assets) -> Result<Self, Diagnostic> {
        let mut total = Counts::default();
        let mut worlds = Vec::new();
        for world in project.worlds() {
            let mut levels = Vec::new();
            for id in world.levels() {
                let info = &project.levels()[id.0];
                let mut level = project.load(id, &mut assets.files)?;
                assets.warnings.append(mem::take(&mut level.map.warnings));
                note_missing_images(&level.map, assets);
                let counts = level.counts();
                total = total.plus(counts);
                let (left, top) = info.bounds.min.into();
                levels.push(LevelReport {
                    name: info.name.clone(),
                    iid: info.iid.clone(),
                    r#box: [left, top, info.bounds.size().x, info.bounds.size().y],
                    depth: info.depth,
                    counts: Counts::default().plus(counts),
                    layers: layers(&level.map),
                });
            }
            let name = world.name.clone();
            worlds.push(WorldReport { name, levels });
        }
        Ok(Self {
            version: project.version.clone(),
            levels: project.levels().len(),
            counts: total,
            worlds,
        })
    }

    pub(super) fn print(&self, out: &mut impl Write) -> io::Result<()> {
        let Counts {
            tiles,
            int_cells,
            entities,
        } = self.counts;
        writeln!(
            out,
            "LDtk project: version {:?}, {} levels",
            self.version, self.levels
        )?;
        writeln!(
            out,
            "tiles: {tiles}, IntGrid cells: {int_cells}, entities: {entities}"
        )?;
        for world in &self.worlds {
            writeln!(out, "world {:?}", world.name)?;
            for level in &world.levels {
                let [left, top, width, height] = level.r#box;
                writeln!(
                    out,
                    "  level {:?}  {width} x {height} at {left}, {top}",
                    level.name
                )?;
                for layer in &level.layers {
                    writeln!(out, "    {} {:?}", layer.r#type, layer.name)?;
                }
            }
        }
        Ok(())
    }
}

fn note_missing_images(map: &Map, assets: &mut Assets) {
    let files = map.images.iter().filter_map(|image| match &image.source {
        ImageSource::File(path) => Some(path),
        ImageSource::Embedded(_) => None,
    });
    note_missing(files, assets);
}

fn layers(map: &Map) -> Vec<LayerReport> {
    let reports = map.layers.iter().map(|layer| LayerReport {
        name: layer.name.clone(),
        r#type: match &layer.kind {
            LayerKind::Tiles(tiles) if tiles.own_grid().is_some() && !tiles.is_stacked() => {
                "values"
            }
            LayerKind::Tiles(_) => "tiles",
            LayerKind::Objects(_) => "objects",
            LayerKind::Image(_) => "image",
            LayerKind::Group => "group",
        },
    });
    reports.collect()
}
