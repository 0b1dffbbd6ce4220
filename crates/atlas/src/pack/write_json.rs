//! A packed sheet as TexturePacker's JSON.

use super::Packed;
use crate::{Frame, Page};
use alloc::{format, string::String, vec::Vec};
use kelapa_core::{Rotation, Vec2};
use kelapa_source::path;
use serde_json::Value;

impl Packed {
    /// The text of the sheet: the hash form for one page, and for several the multipack form, with
    /// `textures`.
    pub fn to_json(&self) -> String {
        let app = r#""app": "kelapa", "version": "1.0""#;
        if let [page] = &self.sheet.pages[..] {
            let entry =
                |frame: &Frame| format!("{}: {{{}}}", quoted(&frame.name), frame_fields(frame));
            let frames = lines("    ", self.frames_on(0).map(entry));
            let page = page_fields(page);
            return format!(
                "{{\n  \"frames\": {{\n{frames}\n  }},\n  \"meta\": {{{app}, {page}}}\n}}\n"
            );
        }
        let textures = lines("    ", (0..self.pages.len()).map(|page| self.texture(page)));
        format!("{{\n  \"textures\": [\n{textures}\n  ],\n  \"meta\": {{{app}}}\n}}\n")
    }

    /// One page of a multipack.
    fn texture(&self, page: usize) -> String {
        let entry = |frame: &Frame| {
            let name = quoted(&frame.name);
            format!(r#"{{"filename": {name}, {}}}"#, frame_fields(frame))
        };
        let frames = lines("      ", self.frames_on(page).map(entry));
        let page = page_fields(&self.sheet.pages[page]);
        format!("{{{page}, \"frames\": [\n{frames}\n    ]}}")
    }
}

fn frame_fields(frame: &Frame) -> String {
    let stored = frame.stored().size();
    let rotated = frame.rotation != Rotation::None;
    let trimmed = stored != frame.size;
    let [w, h] = frame.size.to_array();
    let mut fields = alloc::vec![
        bounds("frame", frame.region.min, stored),
        format!(r#""rotated": {rotated}, "trimmed": {trimmed}"#),
        bounds("spriteSourceSize", frame.trim, stored),
        format!(r#""sourceSize": {{"w": {w}, "h": {h}}}"#),
    ];
    if let Some(center) = frame.center {
        fields.push(bounds("scale9Borders", center.min, center.size()));
    }
    fields.join(", ")
}

fn bounds(key: &str, corner: Vec2, size: Vec2) -> String {
    let [x, y] = corner.to_array();
    let [w, h] = size.to_array();
    format!(r#""{key}": {{"x": {x}, "y": {y}, "w": {w}, "h": {h}}}"#)
}

fn page_fields(page: &Page) -> String {
    let image = quoted(path::file_name(&page.image));
    let [w, h] = page.size.unwrap_or_default().to_array();
    format!(
        r#""image": {image}, "format": "RGBA8888", "size": {{"w": {w}, "h": {h}}}, "scale": "1""#
    )
}

fn quoted(text: &str) -> Value {
    text.into()
}

fn lines(indent: &str, items: impl Iterator<Item = String>) -> String {
    items
        .map(|item| format!("{indent}{item}"))
        .collect::<Vec<_>>()
        .join(",\n")
}
