//! `kelapa inspect`.

mod maps;

use crate::document::{Document, Input, new_assets};
use crate::{paths::shorten, report, size};
use kelapa::app::Error;
use kelapa::gui_registry::Entry;
use kelapa::layout_json::{Loaded, NodeId, Tree};
use kelapa::particles::Motion;
use kelapa::screens::Ui;
use kelapa::script::Scripts;
use kelapa::source::{Diagnostic, Files};
use kelapa::{Assets, UVec2};
use maps::{LayerReport, ProjectReport, map_content};
use serde::Serialize;
use std::io::{self, BufWriter, Write};

/// Print what a file holds
#[derive(clap::Args)]
#[command(
    after_help = "Examples:\n  kelapa inspect town.tmx\n  kelapa inspect shop.csd --json --size 1280x720"
)]
pub(crate) struct Arguments {
    #[command(flatten)]
    input: Input,
    /// Print one JSON object
    #[arg(long)]
    json: bool,
    /// Resize a layout's root to this and solve it [default: as saved]
    #[arg(long, value_name = "WxH", value_parser = size::parse)]
    size: Option<UVec2>,
}

#[derive(Serialize)]
struct Report {
    #[serde(flatten)]
    content: Content,
    warnings: Vec<String>,
}

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "lowercase")]
enum Content {
    Layout {
        dialect: String,
        design_size: [f32; 2],
        animations: Vec<String>,
        nodes: Vec<NodeReport>,
    },
    Map {
        orientation: &'static str,
        width: u32,
        height: u32,
        tile_layers: usize,
        nonempty_cells: usize,
        objects: usize,
        layers: Vec<LayerReport>,
    },
    Ldtk(ProjectReport),
    Sheet {
        frames: usize,
        pages: Vec<String>,
        names: Vec<String>,
        related: Vec<String>,
    },
    Font {
        frames: usize,
        pages: Vec<String>,
        line_height: f32,
    },
    Particles {
        motion: &'static str,
        capacity: u32,
        life: [f32; 2],
        duration: Option<f32>,
        pictures: Vec<String>,
        has_embedded_picture: bool,
    },
    Table {
        screens: Vec<ScreenReport>,
    },
    Script {
        labels: Vec<String>,
        texts: Vec<String>,
    },
}

#[derive(Serialize)]
struct ScreenReport {
    name: String,
    file: String,
    layer: i32,
    modal: bool,
    dim: f32,
    keep: bool,
    preload: bool,
    back: Option<bool>,
    seconds: Option<f32>,
    adapt: String,
    transition: String,
}

impl From<Entry> for ScreenReport {
    fn from(entry: Entry) -> Self {
        let Entry {
            name,
            file,
            layer,
            modal,
            dim,
            keep,
            preload,
            back,
            seconds,
            adapt,
            transition,
        } = entry;
        let [adapt, transition] =
            [format!("{adapt:?}"), format!("{transition:?}")].map(|word| word.to_lowercase());
        Self {
            name,
            file: shorten(&file),
            layer,
            modal,
            dim,
            keep,
            preload,
            back,
            seconds,
            adapt,
            transition,
        }
    }
}

#[derive(Serialize)]
struct NodeReport {
    id: String,
    name: String,
    r#type: &'static str,
    visible: bool,
    r#box: [f32; 4],
    #[serde(skip_serializing_if = "Option::is_none")]
    text: Option<String>,
}

pub(crate) fn run(arguments: Arguments) -> Result<(), Error> {
    let mut assets = new_assets();
    let content = match arguments.input.read(&mut assets)? {
        Document::Layout(layout) => layout_content(*layout, arguments.size, &mut assets)?,
        Document::Map(map) => map_content(&map, &mut assets),
        Document::Project(project) => Content::Ldtk(ProjectReport::new(&project, &mut assets)?),
        Document::Sheet(sheet) => {
            let pages = note_missing(sheet.pages.iter().map(|page| &page.image), &mut assets);
            Content::Sheet {
                frames: sheet.frames.len(),
                related: note_missing(&sheet.related, &mut assets),
                pages,
                names: sheet.frames.into_iter().map(|frame| frame.name).collect(),
            }
        }
        Document::Font(font) => Content::Font {
            frames: font.entries,
            pages: note_missing(&font.page_paths, &mut assets),
            line_height: font.font.line_height,
        },
        Document::Particles(file) => {
            assets.particles(&arguments.input.path()?, 0)?;
            let effect = file.effect;
            Content::Particles {
                motion: match effect.motion {
                    Motion::Flight(_) => "flight",
                    Motion::Orbit(_) => "orbit",
                },
                capacity: effect.capacity,
                life: [effect.life.min, effect.life.max],
                duration: effect.duration,
                pictures: file.pictures,
                has_embedded_picture: file.embedded.is_some(),
            }
        }
        Document::Table(table) => Content::Table {
            screens: table.entries().iter().cloned().map(Into::into).collect(),
        },
        Document::Script => {
            let scripts = Scripts::load(&arguments.input.path()?, &mut assets.files)?;
            assets.warnings.append(scripts.warnings().clone());
            let labels = scripts.labels().map(|(_, label)| label.into()).collect();
            Content::Script {
                labels,
                texts: scripts.texts().into_iter().map(String::from).collect(),
            }
        }
    };
    let mut out = BufWriter::new(io::stdout().lock());
    if arguments.json {
        serde_json::to_writer(
            &mut out,
            &Report {
                content,
                warnings: report::lines(&assets.warnings),
            },
        )
        .map_err(io::Error::from)?;
        writeln!(out)?;
    } else {
        print(&content, &mut out)?;
        out.flush()?;
        report::warnings(&assets.warnings);
    }
    Ok(out.flush()?)
}

fn layout_content(
    layout: Loaded,
    size: Option<UVec2>,
    assets: &mut Assets,
) -> Result<Content, Diagnostic> {
    assets.load_resources(&layout.tree)?;
    let mut ui = Ui::new(layout.tree);
    if let Some(size) = size {
        ui.tree.set_screen(size.as_vec2());
    }
    ui.register_all(&assets.gui.widgets);
    ui.solve(assets);
    let mut nodes = Vec::new();
    list_nodes(&ui.tree, ui.tree.root(), "0".into(), &mut nodes);
    let animations = crate::show::clip_names(&ui.tree);
    Ok(Content::Layout {
        dialect: layout.dialect.to_string(),
        design_size: ui.tree.design_size().into(),
        animations,
        nodes,
    })
}

fn list_nodes(tree: &Tree, node_id: NodeId, id: String, nodes: &mut Vec<NodeReport>) {
    let Some(node) = tree.node(node_id) else {
        return;
    };
    let area = tree.world_box(node_id);
    nodes.push(NodeReport {
        id: id.clone(),
        name: node.name.clone(),
        r#type: node.content.kind(),
        visible: node.layout.visible,
        r#box: [area.min.x, area.min.y, area.size().x, area.size().y],
        text: node
            .content
            .text()
            .map(|text| text.string.clone())
            .filter(|text| !text.is_empty()),
    });
    for (place, &child) in tree.children(node_id).iter().enumerate() {
        list_nodes(tree, child, format!("{id}/{place}"), nodes);
    }
}

/// Warns of the pictures that are not there, without the cost of decoding the others. Gives all
/// their paths.
fn note_missing<'a>(
    paths: impl IntoIterator<Item = &'a String>,
    assets: &mut Assets,
) -> Vec<String> {
    let note = |path: &String| {
        if !assets.files.exists(path)
            && let Err(error) = assets.files.bytes(path)
        {
            assets.warnings.add(|| error);
        }
        shorten(path)
    };
    paths.into_iter().map(note).collect()
}

/// Names are quoted, so that one with a control character in it cannot disturb the terminal.
fn print(content: &Content, out: &mut impl Write) -> io::Result<()> {
    match content {
        Content::Layout {
            dialect,
            design_size: [width, height],
            animations,
            nodes,
        } => {
            writeln!(out, "{dialect}: {width} x {height}, {} nodes", nodes.len())?;
            animations
                .iter()
                .try_for_each(|name| writeln!(out, "animation {name:?}"))?;
            nodes.iter().try_for_each(|node| {
                let [left, top, width, height] = node
                    .r#box
                    .map(|number| (number * 100.0).round() / 100.0 + 0.0);
                let indent = "  ".repeat(node.id.matches('/').count());
                write!(
                    out,
                    "{indent}{} {:?}  {width} x {height} at {left}, {top}",
                    node.r#type, node.name
                )?;
                node.text
                    .iter()
                    .try_for_each(|text| write!(out, "  {text:?}"))?;
                writeln!(out, "{}", if node.visible { "" } else { "  hidden" })
            })
        }
        Content::Map {
            orientation,
            width,
            height,
            tile_layers,
            nonempty_cells,
            objects,
            layers,
        } => {
            writeln!(out, "Tiled map: {orientation}, {width} x {height} cells")?;
            writeln!(
                out,
                "tile layers: {tile_layers}, non-empty cells: {nonempty_cells}, objects: {objects}"
            )?;
            layers
                .iter()
                .try_for_each(|layer| writeln!(out, "  {} {:?}", layer.r#type, layer.name))
        }
        Content::Ldtk(project) => project.print(out),
        Content::Sheet {
            frames,
            pages,
            names,
            related,
        } => {
            writeln!(out, "Sprite sheet: {frames} frames on {pages:?}")?;
            related
                .iter()
                .try_for_each(|file| writeln!(out, "More frames are in {file:?}"))?;
            names
                .iter()
                .try_for_each(|name| writeln!(out, "  {name:?}"))
        }
        Content::Font {
            frames,
            pages,
            line_height,
        } => {
            writeln!(
                out,
                "Bitmap font: {frames} glyphs on {pages:?}, lines {line_height} apart"
            )
        }
        Content::Particles {
            motion,
            capacity,
            life: [least, most],
            pictures,
            ..
        } => {
            writeln!(
                out,
                "Particles: up to {capacity} in {motion}, each for {least} to {most} s"
            )?;
            pictures
                .iter()
                .try_for_each(|picture| writeln!(out, "  {picture:?}"))
        }
        Content::Table { screens } => {
            writeln!(out, "Screen table: {} screens", screens.len())?;
            screens.iter().try_for_each(
                |ScreenReport {
                     name,
                     file,
                     layer,
                     modal,
                     ..
                 }| {
                    writeln!(
                        out,
                        "  {name:?} {file:?}  layer {layer}{}",
                        if *modal { "  modal" } else { "" }
                    )
                },
            )
        }
        Content::Script { labels, texts } => {
            writeln!(
                out,
                "Script: {} labels, {} texts",
                labels.len(),
                texts.len()
            )?;
            labels
                .iter()
                .try_for_each(|label| writeln!(out, "  {label:?}"))
        }
    }
}
