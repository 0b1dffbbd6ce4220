//! The binary form of BMFont files, version 3: blocks of little-endian records.

use super::{BitmapGlyph, BmFont};
use alloc::string::String;
use kelapa_core::{Rect, Vec2};
use kelapa_source::{Diagnostic, path};

const INFO: u8 = 1;
const COMMON: u8 = 2;
const PAGES: u8 = 3;
const GLYPHS: u8 = 4;
const KERNING: u8 = 5;

impl BmFont {
    /// Reads `file`, if its bytes are in the binary form.
    pub fn from_binary(file: &str, bytes: &[u8]) -> Option<Result<Self, Diagnostic>> {
        let (&version, blocks) = bytes.strip_prefix(b"BMF")?.split_first()?;
        // A text file could start with these letters too.
        if version >= b'\t' {
            return None;
        }
        let mut read = Self::default();
        Some(if version != 3 {
            Err(Diagnostic::new(
                file,
                format_args!("the binary font has version {version}; expected 3, or text or XML"),
            ))
        } else if read.add_blocks(file, blocks).is_none() {
            Err(Diagnostic::new(
                file,
                "the binary font is damaged or cut short",
            ))
        } else {
            read.finish(file)
        })
    }

    fn add_blocks(&mut self, file: &str, mut rest: &[u8]) -> Option<()> {
        while let Some((&kind, after)) = rest.split_first() {
            let (length, after) = after.split_first_chunk()?;
            let length = u32::from_le_bytes(*length).try_into().ok()?;
            let (block, following) = after.split_at_checked(length)?;
            rest = following;
            match kind {
                INFO => self.font.size = shorts(block.get(..2)?, 0).x.abs(),
                COMMON => {
                    let heights = shorts(block.get(..4)?, 0);
                    self.font.line_height = heights.x;
                    self.font.base = heights.y;
                    // Writers disagree on which end of this byte has the flag, and use none of the
                    // rest.
                    if *block.get(10)? != 0 {
                        self.warnings
                            .add(|| Diagnostic::new(file, super::bmfont::PACKED));
                    }
                    if block.get(11) == Some(&super::bmfont::GLYPH_AND_OUTLINE) {
                        self.warnings
                            .add(|| Diagnostic::new(file, super::bmfont::ENCODED));
                    }
                }
                PAGES => {
                    let names = block
                        .strip_suffix(&[0])?
                        .split(|&byte| byte == 0)
                        .take(usize::from(u8::MAX) + 1);
                    self.page_paths = names
                        .map(|name| path::resolve_image(file, &String::from_utf8_lossy(name)))
                        .collect();
                }
                GLYPHS => {
                    for record in block.as_chunks::<20>().0 {
                        let source = Rect::at(shorts(record, 4), shorts(record, 8));
                        let offset = shorts(record, 12);
                        let glyph = BitmapGlyph {
                            page: record[18].into(),
                            source,
                            offset,
                            advance: shorts(record, 16).x,
                        };
                        self.add_glyph(character(record), glyph, |message| {
                            Diagnostic::new(file, message)
                        });
                    }
                }
                KERNING => {
                    for record in block.as_chunks::<10>().0 {
                        if let Some(pair) = character(record).zip(character(&record[4..])) {
                            self.font.kerning.insert(pair, shorts(record, 8).x);
                        }
                    }
                }
                _ => {}
            }
        }
        Some(())
    }
}

/// The two signed 16-bit numbers from a byte on. One past the record's end is 0.
fn shorts(record: &[u8], at: usize) -> Vec2 {
    let short = |at: usize| {
        record
            .get(at..)
            .and_then(<[u8]>::first_chunk)
            .map_or(0, |&short| i16::from_le_bytes(short))
    };
    Vec2::new(short(at).into(), short(at + 2).into())
}

fn character(record: &[u8]) -> Option<char> {
    super::bmfont::character(i32::from_le_bytes(*record.first_chunk()?))
}
