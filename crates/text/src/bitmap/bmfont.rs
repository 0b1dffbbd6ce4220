//! BMFont files. The text and XML forms hold the same records.

use super::{BitmapFont, BitmapGlyph};
use alloc::{format, string::String, vec::Vec};
use kelapa_core::{Bitmap, Rect, Vec2};
use kelapa_source::{Diagnostic, FileLimits, Warnings, path, without_bom, xml};

const PAGE_LIMIT: f32 = 256.0;
const FIELD_LIMIT: usize = 1024;
pub(super) const PACKED: &str = "glyphs packed into colour channels are drawn as plain pictures";
pub(super) const ENCODED: &str =
    "a glyph and its outline encoded in one channel are drawn as a plain picture";
/// What `alphaChnl` says of such a channel.
pub(super) const GLYPH_AND_OUTLINE: u8 = 2;

/// A BMFont file. Load each of `page_paths`, [`prepare`](Self::prepare) it, and push its picture
/// onto `font.pages`.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct BmFont {
    /// The font, with no pages yet.
    pub font: BitmapFont,
    /// The pages' files, resolved against the font's.
    pub page_paths: Vec<String>,
    /// How many glyphs the file lists, repeats included.
    pub entries: usize,
    /// What was skipped.
    pub warnings: Warnings,
}

impl BmFont {
    /// Whether the text looks like a BMFont file, of any form.
    pub fn recognises(text: &str) -> bool {
        if kelapa_source::is_xml(text) {
            return text.contains("<font") && text.contains("<common");
        }
        let is_record =
            |line: &str| line.trim_start().starts_with("common") && line.contains("lineHeight=");
        without_bom(text)
            .split(['\n', '\r'])
            .take(128)
            .any(is_record)
    }

    /// Reads the text of `file`.
    ///
    /// # Errors
    /// A record is damaged, the `common` record is missing, or the file is past a limit.
    pub fn parse(file: &str, text: &str) -> Result<Self, Diagnostic> {
        Self::parse_with(file, text, FileLimits::default())
    }

    /// As [`parse`](Self::parse), with other limits.
    ///
    /// # Errors
    /// Those of [`parse`](Self::parse).
    pub fn parse_with(file: &str, text: &str, limits: FileLimits) -> Result<Self, Diagnostic> {
        let mut read = Self::default();
        let mut fields = Vec::new();
        if kelapa_source::is_xml(text) {
            let document = xml::parse_with(file, text, limits)?;
            for element in xml::Element::root(file, text, &document).descendants() {
                let fields: Vec<_> = element
                    .node()
                    .attributes()
                    .map(|field| (field.name(), field.value()))
                    .collect();
                read.add(&Record {
                    file,
                    text,
                    written: element.written(),
                    tag: element.name(),
                    fields: &fields,
                })?;
            }
        } else {
            limits.check_lines(file, text)?;
            for line in text.split_inclusive(['\n', '\r']) {
                let (tag, rest) = first_word(without_bom(line).trim_start());
                fields.clear();
                fields.extend(split_fields(rest).take(FIELD_LIMIT + 1));
                if fields.len() > FIELD_LIMIT {
                    let message =
                        format_args!("the line is past the limit of {FIELD_LIMIT} fields");
                    return Err(Diagnostic::limit(file, message).at_part(text, line));
                }
                read.add(&Record {
                    file,
                    text,
                    written: line,
                    tag,
                    fields: &fields,
                })?;
            }
        }
        read.finish(file)
    }

    /// Makes a decoded page ready to be a texture. BMFont can save the glyphs' shapes as grey on
    /// black, in a picture that has no transparency. That grey becomes the opacity of white.
    pub fn prepare(page: &mut Bitmap) {
        let is_opaque_grey = page
            .pixels()
            .iter()
            .all(|&[r, g, b, a]| a == u8::MAX && r == g && g == b);
        if is_opaque_grey {
            for pixel in page.pixels_mut() {
                *pixel = [255, 255, 255, pixel[0]];
            }
        }
    }

    pub(super) fn finish(mut self, file: &str) -> Result<Self, Diagnostic> {
        if self.font.line_height <= 0.0 {
            return Err(Diagnostic::new(
                file,
                "expected a `common` record with a `lineHeight` above zero",
            ));
        }
        let has_page = |glyph: &BitmapGlyph| {
            self.page_paths
                .get(glyph.page)
                .is_some_and(|path| !path.is_empty())
        };
        if let Some(glyph) = self
            .font
            .glyphs
            .values()
            .find(|glyph| !glyph.source.is_empty() && !has_page(glyph))
        {
            let message = format_args!(
                "glyphs lie on page {}, which the font does not name",
                glyph.page
            );
            self.warnings.add(|| Diagnostic::new(file, message));
        }
        if self.font.size == 0.0 {
            self.font.size = self.font.line_height;
        }
        Ok(self)
    }

    pub(super) fn add_glyph(
        &mut self,
        character: Option<char>,
        glyph: BitmapGlyph,
        fault: impl FnOnce(&str) -> Diagnostic,
    ) {
        self.entries += 1;
        match character {
            Some(character) => {
                self.font.glyphs.insert(character, glyph);
            }
            None => self
                .warnings
                .add(|| fault("the glyph's id is not a Unicode character")),
        }
    }

    fn add(&mut self, record: &Record<'_>) -> Result<(), Diagnostic> {
        match record.tag {
            // A negative size says that it was chosen by the characters' height.
            "info" => self.font.size = record.number("size")?.abs(),
            "common" => {
                self.font.line_height = record.number("lineHeight")?;
                self.font.base = record.number("base")?;
                if self.font.line_height <= 0.0 {
                    return Err(record.fault("expected a `lineHeight` above zero"));
                }
                if record.number("packed")? != 0.0 {
                    self.warnings.add(|| record.fault(PACKED));
                }
                if record.number("alphaChnl")? == f32::from(GLYPH_AND_OUTLINE) {
                    self.warnings.add(|| record.fault(ENCODED));
                }
            }
            "distanceField" => self
                .warnings
                .add(|| record.fault("a distance field is drawn as a plain picture")),
            "page" => {
                let page = record.page("id")?;
                let name = record.field("file").ok_or_else(|| record.missing("file"))?;
                self.page_paths
                    .resize(self.page_paths.len().max(page + 1), String::new());
                self.page_paths[page] = path::resolve_image(record.file, name);
            }
            "char" => {
                let source = Rect::at(record.pair("x", "y")?, record.pair("width", "height")?);
                let offset = record.pair("xoffset", "yoffset")?;
                let advance = record.number("xadvance")?;
                let glyph = BitmapGlyph {
                    page: record.page("page")?,
                    source,
                    offset,
                    advance,
                };
                self.add_glyph(record.character("id")?, glyph, |message| {
                    record.fault(message)
                });
            }
            "kerning" => {
                if let Some(pair) = record.character("first")?.zip(record.character("second")?) {
                    self.font.kerning.insert(pair, record.number("amount")?);
                }
            }
            _ => {}
        }
        Ok(())
    }
}

/// A line of the text form, or an element of the XML form.
struct Record<'a> {
    file: &'a str,
    text: &'a str,
    /// Its part of the text.
    written: &'a str,
    tag: &'a str,
    fields: &'a [(&'a str, &'a str)],
}

impl Record<'_> {
    fn field(&self, key: &str) -> Option<&str> {
        self.fields
            .iter()
            .find(|(name, _)| name.eq_ignore_ascii_case(key))
            .map(|(_, value)| *value)
    }

    /// Zero if it is left out.
    fn number(&self, key: &str) -> Result<f32, Diagnostic> {
        let Some(value) = self.field(key) else {
            return Ok(0.0);
        };
        let number = value
            .trim()
            .parse()
            .ok()
            .filter(|number: &f32| number.is_finite());
        number.ok_or_else(|| self.fault(&format!("expected a number for `{key}`, found `{value}`")))
    }

    fn pair(&self, x: &str, y: &str) -> Result<Vec2, Diagnostic> {
        Ok(Vec2::new(self.number(x)?, self.number(y)?))
    }

    fn page(&self, key: &str) -> Result<usize, Diagnostic> {
        match self.number(key)? {
            page @ 0.0..PAGE_LIMIT => Ok(page as usize),
            page => Err(self.fault(&format!(
                "page {page} is outside the limit of {PAGE_LIMIT} pages"
            ))),
        }
    }

    fn character(&self, key: &str) -> Result<Option<char>, Diagnostic> {
        self.field(key).ok_or_else(|| self.missing(key))?;
        Ok(character(self.number(key)? as i32))
    }

    fn missing(&self, key: &str) -> Diagnostic {
        self.fault(&format!("`{}` has no `{key}`", self.tag))
    }

    fn fault(&self, message: &str) -> Diagnostic {
        Diagnostic::new(self.file, message).at_part(self.text, self.written)
    }
}

/// BMFont gives its glyph for missing characters the id -1.
pub(super) fn character(id: i32) -> Option<char> {
    id.try_into()
        .map_or(Some(char::REPLACEMENT_CHARACTER), char::from_u32)
}

fn first_word(text: &str) -> (&str, &str) {
    text.split_once(char::is_whitespace).unwrap_or((text, ""))
}

/// The `key=value` pairs of a line. Exporters do not escape quotes, so a quoted value ends at a
/// quote that ends a word.
fn split_fields(mut rest: &str) -> impl Iterator<Item = (&str, &str)> {
    core::iter::from_fn(move || {
        let (key, after) = rest.split_once('=')?;
        let (value, following) = match after.trim_start().strip_prefix('"') {
            None => first_word(after.trim_start()),
            Some(quoted) => {
                let ends_word = |at: &usize| {
                    quoted[at + 1..]
                        .chars()
                        .next()
                        .is_none_or(char::is_whitespace)
                };
                let end = quoted.match_indices('"').map(|(at, _)| at).find(ends_word);
                end.map_or((quoted, ""), |end| (&quoted[..end], &quoted[end + 1..]))
            }
        };
        rest = following;
        Some((
            key.split_whitespace().next_back().unwrap_or_default(),
            value,
        ))
    })
}
