//! Any file as something to draw. Sheets and fonts become a layout of their pictures.

pub(crate) mod levels;
mod specimen;

use crate::document::{Document, Input};
use kelapa::atlas::Sheet;
use kelapa::layout_json::{Animator, Tree};
use kelapa::ldtk::Project;
use kelapa::particles::Emitter;
use kelapa::screens::Ui;
use kelapa::source::Diagnostic;
use kelapa::tiled::{Map, MapRenderer};
use kelapa::{Assets, Filter, Rect, Vec2};

/// The side of the square that particles are shown in the middle of.
pub(crate) const PARTICLES_SIDE: f32 = 512.0;

pub(crate) enum Scene {
    Layout(Box<Ui>),
    Map(Box<Map>, Box<MapRenderer>),
    /// Its levels are loaded when they are shown.
    Project(Box<Project>),
    Particles(Box<Emitter>),
}

impl Scene {
    /// Reads a file and loads its pictures. Only an LDtk project may be asked for a `level`.
    pub(crate) fn load(
        input: &Input,
        level: Option<&str>,
        assets: &mut Assets,
    ) -> Result<Self, Diagnostic> {
        let document = input.read(assets)?;
        if level.is_some() && !matches!(document, Document::Project(_)) {
            let message = "--level needs an LDtk project, and this is a file of another kind";
            return Err(Diagnostic::new(&input.path()?, message));
        }
        Self::of(document, &input.path()?, assets)
    }

    pub(crate) fn of(
        document: Document,
        path: &str,
        assets: &mut Assets,
    ) -> Result<Self, Diagnostic> {
        let tree = match document {
            Document::Layout(layout) => layout.tree,
            Document::Sheet(sheet) if sheet.related.is_empty() => specimen::of_sheet(&sheet)?,
            Document::Sheet(_) => specimen::of_sheet(&Sheet::load(path, &mut assets.files)?)?,
            Document::Font(font) => specimen::of_font(path, &font),
            Document::Table(_) | Document::Script => {
                return Err(Diagnostic::new(
                    path,
                    "a screen table or a script has no picture; try `inspect` or `check`",
                ));
            }
            Document::Particles(_) => {
                return Ok(Self::Particles(Box::new(assets.particles(path, 0)?)));
            }
            Document::Project(project) => return Ok(Self::Project(project)),
            Document::Map(mut map) => {
                let mut renderer = assets.map_renderer(path, &mut map)?;
                renderer.filter = Filter::Nearest;
                renderer.marks_shapes = true;
                return Ok(Self::Map(map, Box::new(renderer)));
            }
        };
        assets.load_resources(&tree)?;
        let mut ui = Ui::new(tree);
        ui.register_all(&assets.gui.widgets);
        ui.solve(assets);
        Ok(Self::Layout(Box::new(ui)))
    }
}

/// What a layout is meant to fill: its design size or, if it has none, the box round all that it
/// shows.
pub(crate) fn frame(tree: &Tree) -> Rect {
    if tree.design_size().min_element() > 0.0 {
        return Rect::from_size(tree.design_size());
    }
    let boxes = tree
        .draw_order()
        .map(|id| tree.world_box(id))
        .filter(|area| !area.is_empty() && area.size().is_finite());
    let content = boxes
        .reduce(Rect::union)
        .unwrap_or(Rect::from_size(Vec2::ONE));
    Rect {
        min: content.min.floor(),
        max: content.max.ceil(),
    }
}

/// The root's timelines and clips. A whole 2.x timeline has an empty name.
pub(crate) fn clip_names(tree: &Tree) -> Vec<String> {
    Animator::names(tree, tree.root())
        .map(String::from)
        .collect()
}
