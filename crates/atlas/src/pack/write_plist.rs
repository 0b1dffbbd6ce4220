//! A packed sheet as cocos property lists, in format 3.

use super::{Packed, page_path};
use crate::Frame;
use alloc::{format, string::String, vec::Vec};
use kelapa_core::{Rotation, Vec2};
use kelapa_source::{path, xml::escaped};

const HEADER: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">"#;

impl Packed {
    /// The path and text of a property list for each page. The first has the sheet's own path, and lists the others.
    pub fn to_plists(&self) -> Vec<(String, String)> {
        let path_of = |page: usize| {
            if page == 0 {
                self.sheet.path.clone()
            } else {
                page_path(&self.sheet.path, page, "plist")
            }
        };
        let plists = self.sheet.pages.iter().enumerate().map(|(index, page)| {
            let frames: Vec<_> = self
                .frames_on(index)
                .map(|frame| (frame.name.as_str(), entry(frame)))
                .collect();
            let image = string(path::file_name(&page.image));
            let mut metadata = alloc::vec![
                ("app", string("kelapa")),
                ("format", "<integer>3</integer>".into()),
                ("pixelFormat", string("RGBA8888")),
                ("premultiplyAlpha", "<false/>".into()),
                ("realTextureFileName", image.clone()),
                (
                    "size",
                    string(&pair(page.size.unwrap_or_default().as_vec2()))
                ),
                ("textureFileName", image),
            ];
            if index == 0 && self.pages.len() > 1 {
                let others: String = (1..self.pages.len())
                    .map(|other| string(path::file_name(&path_of(other))))
                    .collect();
                metadata.push(("relatedMultiPacks", format!("<array>{others}</array>")));
            }
            let root = dict(
                0,
                &[
                    ("frames", dict(1, &frames)),
                    ("metadata", dict(1, &metadata)),
                ],
            );
            (
                path_of(index),
                format!("{HEADER}\n<plist version=\"1.0\">\n{root}\n</plist>\n"),
            )
        });
        plists.collect()
    }
}

fn entry(frame: &Frame) -> String {
    let (stored, middle) = (frame.stored(), frame.size / 2.0);
    let offset = Vec2::new(stored.center().x - middle.x, middle.y - stored.center().y);
    let mut fields = alloc::vec![
        ("aliases", "<array/>".into()),
        ("spriteOffset", string(&pair(offset))),
        ("spriteSize", string(&pair(stored.size()))),
        ("spriteSourceSize", string(&pair(frame.size))),
        (
            "textureRect",
            string(&format!(
                "{{{},{}}}",
                pair(frame.region.min),
                pair(stored.size())
            ))
        ),
        (
            "textureRotated",
            format!("<{}/>", frame.rotation != Rotation::None)
        ),
    ];
    if let Some(center) = frame.center {
        fields.push((
            "centerRect",
            string(&format!("{{{},{}}}", pair(center.min), pair(center.size()))),
        ));
    }
    dict(2, &fields)
}

fn dict(depth: usize, entries: &[(&str, String)]) -> String {
    let indent = "\t".repeat(depth);
    let entry = |(key, value): &(&str, String)| {
        format!("{indent}\t<key>{}</key>\n{indent}\t{value}\n", escaped(key))
    };
    format!(
        "<dict>\n{}{indent}</dict>",
        entries.iter().map(entry).collect::<String>()
    )
}

fn string(text: &str) -> String {
    format!("<string>{}</string>", escaped(text))
}

fn pair(pair: Vec2) -> String {
    format!("{{{},{}}}", pair.x, pair.y)
}
