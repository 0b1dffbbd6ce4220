//! Feeds a solved layout to a renderer that knows nothing of Kelapa: a few lines that print SVG.
//!
//! ```sh
//! cargo run -p kelapa-layout-json --example svg > menu.svg
//! cargo run -p kelapa-layout-json --example svg -- Shop.csd > shop.svg
//! ```

use kelapa_core::{Color, Vec2};
use kelapa_layout_json::{Fill, Measure, NodeId, PictureRef, ReadOptions, Text};
use kelapa_source::{Diagnostic, Files};

/// The renderer. It takes plain numbers, as any engine's would.
mod svg {
    pub(crate) fn open([width, height]: [f32; 2]) {
        println!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 {width} {height}" font-family="monospace">"#
        );
    }

    pub(crate) fn rectangle(matrix: [f32; 6], [width, height]: [f32; 2], fill: [u8; 4]) {
        let place = transform(matrix);
        let paint = paint(fill);
        println!(
            r#"<rect {place} {paint} width="{width}" height="{height}" stroke="grey" stroke-opacity="0.4"/>"#
        );
    }

    pub(crate) fn text(matrix: [f32; 6], [x, y]: [f32; 2], size: f32, fill: [u8; 4], text: &str) {
        let text = text
            .replace('&', "&amp;")
            .replace('<', "&lt;")
            .replace('>', "&gt;")
            .replace(char::is_control, " ");
        let place = transform(matrix);
        let paint = paint(fill);
        let y = y + 0.35 * size;
        println!(
            r#"<text {place} {paint} x="{x}" y="{y}" font-size="{size}" text-anchor="middle">{text}</text>"#
        );
    }

    pub(crate) fn close() {
        println!("</svg>");
    }

    fn transform([a, b, c, d, x, y]: [f32; 6]) -> String {
        format!(r#"transform="matrix({a} {b} {c} {d} {x} {y})""#)
    }

    fn paint([r, g, b, a]: [u8; 4]) -> String {
        format!(
            r#"fill="rgb({r},{g},{b})" fill-opacity="{}""#,
            f32::from(a) / 255.0
        )
    }
}

struct Disk;

impl Files for Disk {
    fn bytes(&mut self, path: &str) -> Result<Vec<u8>, Diagnostic> {
        std::fs::read(path).map_err(|error| match error.kind() {
            std::io::ErrorKind::NotFound => Diagnostic::not_found(path),
            _ => Diagnostic::new(path, error),
        })
    }
}

/// One line of a monospaced font. Pictures keep the sizes that the file stored.
struct Monospace;

impl Measure for Monospace {
    fn picture(&mut self, _: &PictureRef) -> Option<Vec2> {
        None
    }

    fn text(&mut self, _: NodeId, text: &Text, _: Option<f32>) -> Option<Vec2> {
        Some(Vec2::new(0.6 * text.string.chars().count() as f32, 1.2) * text.size)
    }
}

fn main() -> Result<(), String> {
    let file = std::env::args()
        .nth(1)
        .unwrap_or(concat!(env!("CARGO_MANIFEST_DIR"), "/examples/menu.json").into());
    let loaded = kelapa_layout_json::load(&file, &mut Disk, &ReadOptions::default());
    let mut tree = loaded.map_err(|error| error.to_string())?.tree;
    tree.solve(&mut Monospace);

    svg::open(tree.design_size().into());
    for (id, node) in tree
        .draw_order()
        .filter_map(|id| Some((id, tree.node(id)?)))
    {
        let matrix = tree.world_transform(id).to_cols_array();
        let size = tree.size(id);
        let tint = tree.color(id);
        let fill = match node.look.fill {
            Fill::None => Color::TRANSPARENT,
            Fill::Solid(color) | Fill::Gradient { from: color, .. } => color,
        };
        svg::rectangle(matrix, size.into(), (fill * tint).to_array());
        if let Some(text) = node.content.text() {
            svg::text(
                matrix,
                (size / 2.0).into(),
                text.size,
                (text.color * tint).to_array(),
                &text.string,
            );
        }
    }
    svg::close();
    Ok(())
}
