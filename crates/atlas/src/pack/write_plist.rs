//! A packed sheet as cocos property lists, in format 3.

use super::{Packed, page_path};
use crate::Frame;
use alloc::{format, string::String, vec::Vec};
use kelapa_core::{Rotation, Vec2};
use kelapa_source::{path, xml::escaped};

const HEADER: &str = r#"<?xml version="1.0" encoding="UTF-8"?>
<!DOCTYPE plist PUBLIC "-//Apple//DTD PLIST 1.0//EN" "http://www.apple.com/DTDs/PropertyList-1.0.dtd">"#;

impl Packed {
    /// The path and text of a property list for each page. The first has the sheet's own path, and
    /// lists the others.
    pub fn to_plists(&self) -> Vec<(String, String)> {
        let pages = 0..self.pages.len();
        pages
            .map(|page| (self.plist_path(page), self.plist(page)))
            .collect()
    }

    fn plist_path(&self, page: usize) -> String {
        if page == 0 {
            self.sheet.path.clone()
        } else {
            page_path(&self.sheet.path, page, "plist")
        }
    }

    fn plist(&self, page: usize) -> String {
        let frames = self.frames_on(page);
        let frames: Vec<_> = frames
            .map(|frame| (frame.name.as_str(), entry(frame)))
            .collect();
        let parts = [
            ("frames", dict(1, &frames)),
            ("metadata", self.metadata(page)),
        ];
        let root = dict(0, &parts);
        format!("{HEADER}\n<plist version=\"1.0\">\n{root}\n</plist>\n")
    }

    fn metadata(&self, index: usize) -> String {
        let page = &self.sheet.pages[index];
        let image = string(path::file_name(&page.image));
        let size = page.size.unwrap_or_default().as_vec2();
        let mut fields = alloc::vec![
            ("app", string("kelapa")),
            ("format", "<integer>3</integer>".into()),
            ("pixelFormat", string("RGBA8888")),
            ("premultiplyAlpha", "<false/>".into()),
            ("realTextureFileName", image.clone()),
            ("size", string(&pair(size))),
            ("textureFileName", image),
        ];
        if index == 0 && self.pages.len() > 1 {
            let name_of = |other: usize| string(path::file_name(&self.plist_path(other)));
            let others: String = (1..self.pages.len()).map(name_of).collect();
            fields.push(("relatedMultiPacks", format!("<array>{others}</array>")));
        }
        dict(1, &fields)
    }
}

fn entry(frame: &Frame) -> String {
    let stored = frame.stored();
    // The offset is from the middle of the original to that of the stored part, with y up.
    let middle = frame.size / 2.0;
    let offset = Vec2::new(stored.center().x - middle.x, middle.y - stored.center().y);
    let is_rotated = frame.rotation != Rotation::None;
    let mut fields = alloc::vec![
        ("aliases", "<array/>".into()),
        ("spriteOffset", string(&pair(offset))),
        ("spriteSize", string(&pair(stored.size()))),
        ("spriteSourceSize", string(&pair(frame.size))),
        ("textureRect", rect(frame.region.min, stored.size())),
        ("textureRotated", format!("<{is_rotated}/>")),
    ];
    if let Some(center) = frame.center {
        fields.push(("centerRect", rect(center.min, center.size())));
    }
    dict(2, &fields)
}

fn rect(corner: Vec2, size: Vec2) -> String {
    string(&format!("{{{},{}}}", pair(corner), pair(size)))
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
