//! The `.atlas` files of libGDX and Spine: names, each followed by `key: values` lines.

use super::{Reader, Result};
use crate::Frame;
use alloc::{collections::BTreeMap, format, vec::Vec};
use kelapa_core::{Filter, Insets, Rotation, Vec2};
use kelapa_source::Diagnostic;

const FIELD_LIMIT: usize = 1024;

pub(super) fn is_sheet(text: &str) -> bool {
    !text.trim_start().starts_with(['<', '{', '['])
        && lines(text).any(|line| matches!(field(line), Some(("xy" | "bounds", _))))
}

pub(super) fn read(reader: &mut Reader, file: &str, text: &str) -> Result<()> {
    let limits = reader.limits.files;
    limits.check_lines(file, text)?;
    limits.check_values(file, text.matches([':', ',']))?;
    let mut has_page = false;
    // The lowest index of each name that has indexes, and the frame that has it.
    let mut series = BTreeMap::<&str, (u32, usize)>::new();
    let mut lines = lines(text).peekable();
    while let Some(name) = lines.next() {
        // Settings may come before the first page.
        if !has_page && field(name).is_some() {
            continue;
        }
        let mut all_fields =
            core::iter::from_fn(|| lines.next_if(|line| field(line).is_some()).and_then(field));
        let fields = all_fields.by_ref().take(FIELD_LIMIT).collect();
        if let Some((key, _)) = all_fields.next() {
            let message = format_args!("`{name:.60}` is past the limit of {FIELD_LIMIT} fields");
            return Err(Diagnostic::limit(file, message).at_part(text, key));
        }
        let entry = Entry {
            file,
            text,
            name,
            fields,
        };
        // A blank line comes before a page, but what has no position is a page even without one.
        if entry.get("xy").or(entry.get("bounds")).is_none() {
            entry.add_as_page(reader)?;
            has_page = true;
            continue;
        }
        if !has_page {
            let message =
                format_args!("expected the name of an image before the region `{name:.60}`");
            return Err(entry.wrong(name, message));
        }
        let mut frame = entry.frame()?;
        if let Some([index]) = entry.numbers("index")?.filter(|&[index]| index >= 0.0) {
            frame.name = format!("{name}_{index}");
            let this = (index as u32, reader.sheet.frames.len());
            let first = series.entry(name).or_insert(this);
            *first = this.min(*first);
        }
        reader.add_frame(file, text, name, frame)?;
    }
    // The bare name of a series stands for its first frame.
    for (name, (_, frame)) in series {
        reader.sheet.frames[frame].aliases.push(name.into());
    }
    Ok(())
}

fn lines(text: &str) -> impl Iterator<Item = &str> {
    text.split(['\n', '\r'])
        .map(str::trim)
        .filter(|line| !line.is_empty())
}

fn field(line: &str) -> Option<(&str, &str)> {
    line.split_once(':')
        .map(|(key, values)| (key.trim_end(), values.trim_start()))
}

/// A page or a region.
struct Entry<'a> {
    file: &'a str,
    text: &'a str,
    name: &'a str,
    fields: Vec<(&'a str, &'a str)>,
}

impl<'a> Entry<'a> {
    fn add_as_page(&self, reader: &mut Reader) -> Result<()> {
        let size = self.numbers("size")?.map(Vec2::from_array);
        let page = reader.add_page(self.file, Some(self.name), size);
        page.premultiplied = self.get("pma") == Some("true");
        page.scale = self.numbers("scale")?.map_or(1.0, |[scale]| scale);
        // The second filter is the one for enlarging.
        page.filter = match self.get("filter") {
            Some(filters) if filters.ends_with("Nearest") => Some(Filter::Nearest),
            Some(_) => Some(Filter::Smooth),
            None => None,
        };
        Ok(())
    }

    fn frame(&self) -> Result<Frame> {
        let Some((min, size)) = self.two_pairs("bounds", "xy", "size")? else {
            let message = format_args!("the region `{:.60}` has no `size`", self.name);
            return Err(self.wrong(self.name, message));
        };
        let degrees = self.get("rotate").unwrap_or("0");
        let rotation = match degrees {
            "false" | "0" | "180" => Rotation::None,
            "true" | "90" => Rotation::Anticlockwise,
            "270" => Rotation::Clockwise,
            _ => {
                return Err(self.wrong(
                    degrees,
                    format_args!(
                        "`rotate` is `{degrees:.60}`; expected true, false, 0, 90, 180 or 270"
                    ),
                ));
            }
        };
        let mut frame = Frame::new(self.name, min, size, rotation);
        if let Some((offset, whole)) = self.two_pairs("offsets", "offset", "orig")?
            && whole != Vec2::ZERO
        {
            frame.size = whole;
            // The offset is from the bottom left.
            frame.trim = offset.with_y(whole.y - size.y - offset.y);
        }
        let split = self.numbers("split")?;
        frame.center = split.map(|[left, right, top, bottom]| {
            frame.stored().inset(Insets {
                left,
                top,
                right,
                bottom,
            })
        });
        if degrees == "180" {
            // A half turn mirrors the stored pixels both ways, and leaves them where they are in
            // the frame.
            frame.trim = frame.size - frame.stored().max;
            frame.mirror(true, true);
        }
        Ok(frame)
    }

    /// The new form has four numbers under one key, where the old has two keys.
    fn two_pairs(&self, both: &str, first: &str, second: &str) -> Result<Option<(Vec2, Vec2)>> {
        if let Some([a, b, c, d]) = self.numbers(both)? {
            return Ok(Some((Vec2::new(a, b), Vec2::new(c, d))));
        }
        let first = self.numbers(first)?.unwrap_or_default();
        Ok(self
            .numbers(second)?
            .map(|second| (first.into(), Vec2::from_array(second))))
    }

    fn get(&self, key: &str) -> Option<&'a str> {
        self.fields
            .iter()
            .find(|(known, _)| *known == key)
            .map(|&(_, values)| values)
    }

    fn numbers<const N: usize>(&self, key: &str) -> Result<Option<[f32; N]>> {
        let Some(values) = self.get(key) else {
            return Ok(None);
        };
        // One more is enough to tell that there are too many.
        let words = values.split(',').take(N + 1);
        let numbers: Option<Vec<f32>> = words.map(|word| word.trim().parse().ok()).collect();
        if let Some(Ok(numbers)) = numbers.map(<[f32; N]>::try_from) {
            return Ok(Some(numbers));
        }
        let message = format_args!("`{key}` is `{values:.60}`; expected numbers, {N} in all");
        Err(self.wrong(values, message))
    }

    /// Points at `part`, which lies within the file's text.
    fn wrong(&self, part: &str, message: core::fmt::Arguments<'_>) -> Diagnostic {
        Diagnostic::new(self.file, message).at_part(self.text, part)
    }
}
