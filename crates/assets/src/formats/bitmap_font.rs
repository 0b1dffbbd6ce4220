//! BMFont files and their pages.

use crate::{Loader, Loading};
use kelapa_core::{Picture, TextureId, Vec2};
use kelapa_source::{Diagnostic, Files};
use kelapa_text::{BmFont, FontId};

/// Loads a BMFont and its pages. A missing page is a warning.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct BitmapFontLoader;

impl Loader for BitmapFontLoader {
    type Asset = FontId;

    fn load(&self, path: &str, loading: &mut Loading<'_>) -> Result<FontId, Diagnostic> {
        let Some(read) = read_bmfont(path, &loading.bytes(path)?) else {
            return Err(Diagnostic::new(
                path,
                "expected a BMFont, which has a `common` record with a `lineHeight`",
            ));
        };
        let BmFont {
            mut font,
            page_paths,
            warnings,
            ..
        } = read?;
        let nothing = Picture::whole(TextureId::WHITE, Vec2::ZERO);
        let pages = loading.load_each(&page_paths, |loading, page| match page.as_str() {
            // The font skips this page's number.
            "" => Ok(nothing.clone()),
            page => loading.load(&PageLoader, page).cloned(),
        })?;
        loading.warnings.append(warnings);
        font.pages = pages
            .into_iter()
            .map(|page| page.unwrap_or_else(|| nothing.clone()))
            .collect();
        Ok(loading.add_font(font))
    }
}

/// Reads a BMFont in any of its forms, if the bytes are one.
pub fn read_bmfont(path: &str, bytes: &[u8]) -> Option<Result<BmFont, Diagnostic>> {
    BmFont::from_binary(path, bytes).or_else(|| {
        // BMFont writes the font's name in the machine's own code page, and all that is read is
        // ASCII.
        let (text, _) = crate::text_files::decode_lossily(bytes);
        BmFont::recognises(&text).then(|| BmFont::parse(path, &text))
    })
}

#[derive(Clone, PartialEq)]
struct PageLoader;

impl Loader for PageLoader {
    type Asset = Picture;

    fn load(&self, path: &str, loading: &mut Loading<'_>) -> Result<Picture, Diagnostic> {
        let mut bitmap = loading.bitmap(path)?;
        BmFont::prepare(&mut bitmap);
        Ok(loading.add_texture(path, bitmap))
    }
}
