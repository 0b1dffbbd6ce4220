//! Font files, and text with fallbacks.

use super::Assets;
use super::store::Kind;
use kelapa_core::{Affine2, Picture, TextureId, Vec2};
use kelapa_source::{Diagnostic, Files};
use kelapa_text::{BitmapFont, BmFont, Font, FontId, Fonts, Format, Ink, TextLayout, TrueTypeFont};

pub(super) fn add_default(fonts: &mut Fonts) -> FontId {
    match TrueTypeFont::new("the default font", epaint_default_fonts::UBUNTU_LIGHT, 0) {
        Ok(font) => fonts.add_fallback(font),
        Err(_) => fonts.add(BitmapFont::default()),
    }
}

impl Assets {
    /// Loads a TrueType or OpenType font.
    pub fn truetype_font(&mut self, path: &str) -> Result<FontId, Diagnostic> {
        self.hold_font(path, |assets, _| {
            Ok(TrueTypeFont::new(path, assets.files.bytes(path)?, 0)?.into())
        })
    }

    /// Loads a BMFont and its pages. A missing page is a warning.
    pub fn bitmap_font(&mut self, path: &str) -> Result<FontId, Diagnostic> {
        self.hold_font(path, |assets, loaded| {
            let other = || {
                Diagnostic::new(
                    path,
                    "expected a BMFont, which has a `common` record with a `lineHeight`",
                )
            };
            let BmFont {
                mut font,
                page_paths,
                warnings,
                ..
            } = assets.files.bmfont(path)?.ok_or_else(other)?;
            assets.warnings.append(warnings);
            for page in page_paths {
                let bitmap = (!page.is_empty()).then(|| assets.bitmap(&page)).transpose();
                let picture = assets.tolerate(bitmap)?.flatten().map(|mut bitmap| {
                    BmFont::prepare(&mut bitmap);
                    assets.add_texture(&page, bitmap, loaded)
                });
                font.pages
                    .push(picture.unwrap_or(Picture::whole(TextureId::WHITE, Vec2::ZERO)));
            }
            Ok(font.into())
        })
    }

    /// The installed font of this family, or else the default one.
    #[cfg(any(feature = "layouts", feature = "maps"))]
    #[cfg_attr(not(feature = "system-fonts"), expect(unused_variables))]
    pub(super) fn family(&mut self, name: &str) -> FontId {
        #[cfg(feature = "system-fonts")]
        if let Some(font) = self.system_font(name) {
            return font;
        }
        self.default_font
    }

    pub(super) fn hold_font(
        &mut self,
        name: &str,
        load: impl FnOnce(&mut Self, &mut super::store::Loaded) -> Result<Font, Diagnostic>,
    ) -> Result<FontId, Diagnostic> {
        let held = self.hold(Kind::Font, name, |assets, loaded| {
            let font = load(assets, loaded)?;
            loaded.font = Some(assets.fonts.add(font));
            Ok(())
        });
        held?.font.ok_or_else(|| Diagnostic::not_found(name))
    }

    /// [`Fonts::layout`], which with the `system-fonts` feature also finds installed fonts for missing characters.
    pub fn layout_text(&mut self, text: &str, format: &Format, layout: &mut TextLayout) {
        self.fonts.layout(text, format, layout);
        #[cfg(feature = "system-fonts")]
        if matches!(self.fonts.get(format.font), Some(Font::TrueType(_)))
            && self.system_fonts.cover(layout.missing(), &mut self.fonts)
        {
            self.fonts.layout(text, format, layout);
        }
    }

    /// [`Fonts::draw`] into [`list`](Self::list).
    pub fn draw_text(&mut self, layout: &TextLayout, ink: &Ink<'_>, transform: Affine2) {
        self.fonts.draw(layout, ink, transform, &mut self.list);
    }
}
