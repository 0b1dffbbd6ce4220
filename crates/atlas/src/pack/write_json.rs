//! A packed sheet as TexturePacker's JSON.

use super::Packed;
use crate::{Frame, Page};
use alloc::{format, string::String, vec::Vec};
use kelapa_core::Rotation;
use kelapa_source::path;
use serde_json::Value;

impl Packed {
    /// The text of the sheet: the hash form for one page, and for several the multipack form, with `textures`.
    pub fn to_json(&self) -> String {
        let app = r#""app": "kelapa", "version": "1.0""#;
        if let [page] = &self.sheet.pages[..] {
            let frames = lines(
                "    ",
                self.frames_on(0)
                    .map(|frame| format!("{}: {{{}}}", quoted(&frame.name), frame_fields(frame))),
            );
            return format!(
                "{{\n  \"frames\": {{\n{frames}\n  }},\n  \"meta\": {{{app}, {}}}\n}}\n",
                page_fields(page)
            );
        }
        let textures = self.sheet.pages.iter().enumerate().map(|(index, page)| {
            let entry = |frame: &Frame| {
                format!(
                    r#"{{"filename": {}, {}}}"#,
                    quoted(&frame.name),
                    frame_fields(frame)
                )
            };
            format!(
                "{{{}, \"frames\": [\n{}\n    ]}}",
                page_fields(page),
                lines("      ", self.frames_on(index).map(entry))
            )
        });
        format!(
            "{{\n  \"textures\": [\n{}\n  ],\n  \"meta\": {{{app}}}\n}}\n",
            lines("    ", textures)
        )
    }
}

fn frame_fields(frame: &Frame) -> String {
    let ([x, y], [left, top]) = (frame.region.min.to_array(), frame.trim.to_array());
    let ([w, h], [whole_w, whole_h]) = (frame.stored().size().to_array(), frame.size.to_array());
    let (rotated, trimmed) = (
        frame.rotation != Rotation::None,
        frame.stored().size() != frame.size,
    );
    let mut fields = alloc::vec![
        format!(
            r#""frame": {{"x": {x}, "y": {y}, "w": {w}, "h": {h}}}, "rotated": {rotated}, "trimmed": {trimmed}"#
        ),
        format!(r#""spriteSourceSize": {{"x": {left}, "y": {top}, "w": {w}, "h": {h}}}"#),
        format!(r#""sourceSize": {{"w": {whole_w}, "h": {whole_h}}}"#),
    ];
    if let Some(center) = frame.center {
        let ([x, y], [w, h]) = (center.min.to_array(), center.size().to_array());
        fields.push(format!(
            r#""scale9Borders": {{"x": {x}, "y": {y}, "w": {w}, "h": {h}}}"#
        ));
    }
    fields.join(", ")
}

fn page_fields(page: &Page) -> String {
    let (image, [w, h]) = (
        quoted(path::file_name(&page.image)),
        page.size.unwrap_or_default().to_array(),
    );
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
