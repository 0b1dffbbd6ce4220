//! Tiled's files into a [`Map`].

/// Parses a file as whichever dialect its text is, and runs `$read` on its root [`Node`].
///
/// It is a macro because the root has another type in each dialect, and a closure cannot be
/// generic.
macro_rules! with_root {
    ($file:expr, $text:expr, $limits:expr, |$root:ident| $read:expr) => {
        match $crate::read::first_byte($text) {
            #[cfg(feature = "xml")]
            Some(b'<') => {
                $limits.check_size($file, $text.len())?;
                let text = $crate::read::xml::with_bare_line_ends($text);
                let text = kelapa_source::xml::Abridged::new(&text, "data");
                let document = kelapa_source::xml::parse_with($file, text.text(), $limits)?;
                let $root = kelapa_source::xml::Element::abridged_root($file, &text, &document);
                $read
            }
            #[cfg(feature = "json")]
            Some(b'{' | b'[') => {
                let tree = $crate::read::json::parse($file, $text, $limits)?;
                let $root = $crate::read::json::Entry::root($file, $text, &tree);
                $read
            }
            first => Err($crate::read::unknown_dialect($file, first)),
        }
    };
}

mod classes;
mod csv;
mod decode;
#[cfg(feature = "json")]
mod json;
mod layer;
mod map;
mod node;
mod object;
mod options;
mod properties;
mod scalar;
mod tileset;
mod wang;
#[cfg(feature = "world")]
mod world;
#[cfg(feature = "xml")]
mod xml;

pub use classes::Classes;
pub use options::{Limits, ReadOptions};
#[cfg(feature = "world")]
pub use world::{World, WorldMap};

use crate::{Image, ImageId, Layer, Map, MapFormat, Object, Tileset, UsualFormat};
use alloc::{collections::BTreeMap, string::String, vec::Vec};
use kelapa_core::sync::Arc;
use kelapa_core::{Color, UVec2};
use kelapa_source::{Cause, Diagnostic, Files, Warnings};
use node::{Node, Result};
use scalar::Scalar;

/// Whether a text is a Tiled map, in XML or JSON. A damaged map may count as one, so that reading
/// it says what is wrong.
pub fn is_map(text: &str) -> bool {
    if first_byte(text) == Some(b'{') {
        return ["\"layers\"", "\"tilewidth\""]
            .iter()
            .all(|key| text.contains(key));
    }
    #[cfg(feature = "xml")]
    return kelapa_source::xml::root_name(text) == Some("map");
    #[cfg(not(feature = "xml"))]
    false
}

impl UsualFormat<ReadOptions> for Map {}

impl MapFormat for ReadOptions {
    fn read(&self, file: &str, text: &str, files: &mut dyn Files) -> Result<Map> {
        let reader = Reader {
            file: file.into(),
            files,
            options: self,
            pending: None,
            warnings: Warnings::default(),
            grid_size: UVec2::ZERO,
            infinite: false,
            layers: Vec::new(),
            tilesets: Vec::new(),
            first_gids: Vec::new(),
            images: Vec::new(),
            image_ids: BTreeMap::new(),
            tileset_files: BTreeMap::new(),
            templates: BTreeMap::new(),
            cells: 0,
            inherited_bytes: 0,
        };
        with_root!(file, text, self.limits.files, |root| reader.map(root))
    }
}

/// A map that is being read.
struct Reader<'a> {
    /// The map's own file, which its properties remember.
    file: Arc<str>,
    files: &'a mut dyn Files,
    options: &'a ReadOptions,
    /// The first file that is still loading. Reading goes on without it, to ask for the others too.
    pending: Option<Diagnostic>,
    warnings: Warnings,
    grid_size: UVec2,
    infinite: bool,
    layers: Vec<Layer>,
    tilesets: Vec<Arc<Tileset>>,
    first_gids: Vec<u32>,
    images: Vec<Image>,
    /// By path and colour key.
    image_ids: BTreeMap<(String, Option<[u8; 4]>), ImageId>,
    /// The index among `tilesets` of each tileset file.
    tileset_files: BTreeMap<String, usize>,
    templates: BTreeMap<(String, object::Holder), Arc<Object>>,
    /// What has been counted against the limits so far.
    cells: u64,
    inherited_bytes: usize,
}

impl Reader<'_> {
    /// A wrong value that changes only how things look is a warning, since Tiled opens such a map
    /// too.
    fn cosmetic<'a, T>(
        &mut self,
        node: impl Node<'a>,
        name: &str,
        expected: &str,
        convert: impl FnOnce(Scalar<'a>) -> Option<T>,
    ) -> Option<T> {
        let found = node.given(name)?;
        let value = convert(found);
        if value.is_none() {
            self.warnings.add(|| node.wrong(name, found, expected));
        }
        value
    }

    fn color<'a>(&mut self, node: impl Node<'a>, name: &str) -> Option<Color> {
        self.cosmetic(
            node,
            name,
            "a colour such as #rrggbb or #aarrggbb",
            Scalar::color,
        )
    }

    /// The text of the file that `node` names. It is `None` if the file is still loading, or does
    /// not exist, which is a warning.
    fn linked_text<'a>(
        &mut self,
        node: impl Node<'a>,
        what: &str,
        path: &str,
    ) -> Result<Option<String>> {
        let error = match self.files.text(path) {
            Ok(text) => return Ok(Some(text)),
            Err(error) => error,
        };
        match error.cause() {
            Cause::Pending if self.pending.is_none() => self.pending = Some(error),
            Cause::Pending => {}
            Cause::NotFound => {
                let message = format_args!("the {what} cannot be read: {error}");
                self.warnings
                    .add(|| node.diagnostic(message).because(Cause::NotFound));
            }
            _ => return Err(error),
        }
        Ok(None)
    }
}

fn expect_root<'a>(root: impl Node<'a>, kind: &str) -> Result<()> {
    match root.root_kind() {
        found if found == kind => Ok(()),
        found => Err(Diagnostic::new(
            root.file(),
            format_args!("expected a Tiled {kind}, found `{found:.60}`"),
        )),
    }
}

/// The first byte that is not white space, which tells the dialects apart.
fn first_byte(text: &str) -> Option<u8> {
    kelapa_source::without_bom(text).trim_start().bytes().next()
}

fn unknown_dialect(file: &str, first: Option<u8>) -> Diagnostic {
    let message = match first {
        Some(b'<') => "reading XML needs the `xml` feature of kelapa-tiled",
        Some(b'{' | b'[') => "reading JSON needs the `json` feature of kelapa-tiled",
        Some(_) => "expected XML or JSON, which start with `<` or `{`",
        None => "the file is empty",
    };
    Diagnostic::new(file, message)
}
