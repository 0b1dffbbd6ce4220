//! The assets as the widgets' host.

use super::Assets;
use kelapa_core::{Affine2, Color, DrawList, Paint, Picture, Rect, Vec2};
use kelapa_layout_json::{
    self as layout, PictureRef, ReadOptions, Resource, Sheets, TextAlign, Tree,
};
use kelapa_source::{Diagnostic, Files, check_room};
use kelapa_text::{
    Align, BitmapFont, Font, FontId, Format, Ink, Outline, Overflow, RichText, Shadow, TextLayout,
};
use kelapa_widgets::{Host, Revision, TextBlock, TextRequest};
use std::mem;

/// The memory that the widgets keep for a node and for a byte of its text, and that shaping takes for a byte.
const BYTES_A_NODE: usize = 600;
const BYTES_A_LETTER: usize = 120;
const BYTES_TO_SHAPE: usize = 250;

/// A node's text, laid out by [`Assets`].
#[derive(Clone, Debug, Default)]
pub struct SetText {
    layout: TextLayout,
    has_font: bool,
    /// Its colours, if it is markup.
    rich: RichText,
    color: Color,
    outline: Option<Outline>,
    shadow: Option<Shadow>,
}

impl SetText {
    /// The placed glyphs.
    pub fn layout(&self) -> &TextLayout {
        &self.layout
    }
}

impl TextBlock for SetText {
    fn size(&self) -> Option<Vec2> {
        self.has_font.then(|| self.layout.content_size())
    }

    fn caret(&self, byte: usize) -> Rect {
        self.layout.caret(byte)
    }

    fn byte_at(&self, point: Vec2) -> usize {
        self.layout.byte_at(point)
    }

    fn is_caret_stop(&self, byte: usize) -> bool {
        byte == 0 || self.layout.next_byte(byte - 1) == byte
    }
}

impl Assets {
    /// Reads a layout of any dialect, and loads what it uses. A missing picture or font is a warning.
    pub fn load_layout(&mut self, path: &str, options: &ReadOptions) -> Result<Tree, Diagnostic> {
        let loaded = layout::load(path, &mut self.files, options)?;
        self.warnings.append(loaded.warnings);
        self.load_resources(&loaded.tree).map(|()| loaded.tree)
    }

    /// Loads the sheets, pictures and fonts that a tree uses.
    pub fn load_resources(&mut self, tree: &Tree) -> Result<(), Diagnostic> {
        // Sheets come first, and may make loose files needless.
        for resource in tree.resources() {
            let outcome = match resource {
                Resource::Sheet(path) => self.load_sheet(path),
                Resource::Picture(path) => self.picture(path).map(drop),
                Resource::Font(path) => self.truetype_font(path).map(drop),
                Resource::BitmapFont(path) => self.bitmap_font(path).map(drop),
                Resource::Other(path) if self.files.exists(path) => Ok(()),
                // Reading it gives the whole error.
                Resource::Other(path) => self.files.bytes(path).map(drop),
            };
            self.tolerate(outcome)?;
        }
        let (mut kept, mut longest) = (0usize, 0);
        for node in tree.descendants(tree.root()).filter_map(|id| tree.node(id)) {
            let letters = node.content.text().map_or(0, |text| text.string.len());
            (kept, longest) = (
                kept.saturating_add(BYTES_A_NODE + BYTES_A_LETTER * letters),
                letters.max(longest),
            );
            let keyed = node.timelines.iter().flat_map(layout::Timeline::pictures);
            node.content
                .pictures()
                .chain(keyed)
                .for_each(|picture| _ = Host::picture(self, picture, tree.sheets()));
        }
        check_room(
            "the layout",
            kept.saturating_add(longest.saturating_mul(BYTES_TO_SHAPE)),
        )
    }

    /// What was loaded, or nothing. If its file is on its way, the widgets are told to ask again.
    pub(super) fn or_nothing<T>(&mut self, outcome: Result<T, Diagnostic>) -> Option<T> {
        self.tolerate(outcome).unwrap_or_else(|_| {
            self.size_changes = self.size_changes.wrapping_add(1);
            None
        })
    }

    fn font(&mut self, font: &layout::Font, sheets: &Sheets) -> Option<FontId> {
        let (outcome, stand_in) = match font {
            layout::Font::System(family) => return Some(self.family(family)),
            layout::Font::File(path) => (self.truetype_font(path), Some(self.default_font)),
            layout::Font::Bitmap(path) => (self.bitmap_font(path), None),
            layout::Font::CharMap(map) => {
                let picture = Host::picture(self, map.picture.as_ref()?, sheets)?.clone();
                let name = format!("{picture:?} {} {}", map.cell, map.first);
                (
                    self.hold_font(&name, |_, _| {
                        Ok(BitmapFont::character_map(picture, map.cell, map.first).into())
                    }),
                    None,
                )
            }
            _ => return Some(self.default_font),
        };
        self.or_nothing(outcome).or(stand_in)
    }
}

impl Host for Assets {
    type Text = SetText;

    fn picture(&mut self, picture: &PictureRef, sheets: &Sheets) -> Option<&Picture> {
        match picture {
            PictureRef::Frame {
                name,
                sheet: Some(sheet),
            } => self.frame_of(name, sheet),
            PictureRef::Frame { name, sheet: None } => self.frame_among(name, sheets),
            PictureRef::File(path) => {
                let loaded = self.picture(path).map(drop);
                self.or_nothing(loaded)?;
                self.atlas.picture(self.atlas.find(path)?)
            }
        }
    }

    fn set_text(&mut self, block: &mut SetText, request: TextRequest<'_>) {
        let TextRequest {
            text,
            literal,
            width,
            height,
            ..
        } = request;
        let font = self.font(&text.font, request.sheets);
        block.has_font = font.is_some();
        let Some(font) = font else { return };
        let size = if let Some(Font::Bitmap(bitmap)) = self.fonts.get(font) {
            bitmap.size
        } else {
            text.size
        };
        let [horizontal, vertical] = text.align.map(|align| match align {
            TextAlign::Start => Align::Start,
            TextAlign::Center => Align::Center,
            TextAlign::End => Align::End,
        });
        let (wrap, overflow) = match text.overflow {
            _ if literal.is_some() => (false, Overflow::Visible),
            layout::Overflow::Visible => (false, Overflow::Visible),
            layout::Overflow::Wrap => (true, Overflow::Visible),
            layout::Overflow::Ellipsis => (true, Overflow::Ellipsis),
            layout::Overflow::Shrink => (true, Overflow::Shrink),
        };
        // With no height to keep to, the text is being measured and keeps its size.
        let overflow = if height.is_some() {
            overflow
        } else {
            Overflow::Visible
        };

        let strings = mem::take(&mut self.strings);
        let translated = text
            .key
            .as_ref()
            .and_then(|key| strings.get(key).or(text.string.is_empty().then_some(key)));
        let written = literal.unwrap_or(translated.unwrap_or(&text.string));
        let marked = (text.markup && literal.is_none()).then(|| {
            RichText::from_markup(written).map_err(|error| Diagnostic::new(written, error))
        });
        let rich = marked.and_then(|marked| self.or_nothing(marked));
        let format = Format {
            width,
            height,
            wrap,
            horizontal,
            vertical,
            overflow,
            ..Format::new(font, size)
        };
        self.layout_text(
            rich.as_ref().map_or(written, RichText::text),
            &format,
            &mut block.layout,
        );
        self.strings = strings;

        (block.rich, block.color) = (rich.unwrap_or_default(), text.color);
        block.outline = text.outline.map(|outline| Outline {
            width: outline.width,
            color: outline.color,
        });
        block.shadow = text.shadow.map(|shadow| Shadow {
            offset: shadow.offset,
            color: shadow.color,
        });
    }

    fn draw_text(
        &mut self,
        block: &SetText,
        revealed: Option<usize>,
        transform: Affine2,
        paint: Paint,
        list: &mut DrawList,
    ) {
        let ink = Ink {
            color: block.color,
            spans: block.rich.spans(),
            outline: block.outline,
            shadow: block.shadow,
            revealed,
            paint,
        };
        if block.has_font {
            // New glyphs go to the textures of the frame's list, not of the node's own.
            mem::swap(&mut list.textures, &mut self.list.textures);
            self.fonts.draw(&block.layout, &ink, transform, list);
            mem::swap(&mut list.textures, &mut self.list.textures);
        }
    }

    fn is_opaque(&mut self, picture: &PictureRef, sheets: &Sheets, point: Vec2) -> bool {
        let stored =
            Host::picture(self, picture, sheets).filter(|picture| picture.stored().contains(point));
        let Some((id, texel)) = stored.map(|picture| (picture.texture, picture.texel(point)))
        else {
            return false;
        };
        let Some(mut texture) = self.store.textures.remove(&id) else {
            return true;
        };
        if texture.pixels.is_none() {
            texture.pixels = self.bitmap(&texture.path).ok();
        }
        let is_opaque = texture
            .pixels
            .as_ref()
            .and_then(|pixels| pixels.get(texel.as_uvec2()))
            .is_none_or(|color| color.a > 0);
        self.store.textures.insert(id, texture);
        is_opaque
    }

    fn filter(&self) -> kelapa_core::Filter {
        self.filter
    }

    fn revision(&self) -> Revision {
        // A node may be using what was freed, if the game put it there; asking again loads it again.
        Revision {
            sizes: self.size_changes.wrapping_add(self.store.releases),
            vertices: self.fonts.cache_revision(),
        }
    }

    fn paste(&mut self) -> Option<String> {
        self.clipboard.paste()
    }

    fn copy(&mut self, text: &str) {
        self.clipboard.copy(text);
    }
}
