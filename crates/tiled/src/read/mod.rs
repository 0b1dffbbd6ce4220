//! Tiled's files into a [`Map`].

/// Parses a file as whichever dialect its text is, and runs `$read` on its root [`Node`].
macro_rules! with_root {
    ($file:expr, $text:expr, |$root:ident| $read:expr) => {
        match kelapa_source::without_bom($text)
            .trim_start()
            .as_bytes()
            .first()
        {
            #[cfg(feature = "xml")]
            Some(b'<') => {
                let text = $crate::read::xml::with_bare_line_ends($text);
                kelapa_source::xml::parse($file, &text).and_then(|document| {
                    let $root = $crate::read::xml::Element::root($file, &text, &document);
                    $read
                })
            }
            #[cfg(feature = "json")]
            Some(b'{' | b'[') => kelapa_source::json::parse($file, $text).and_then(|tree| {
                let $root = $crate::read::json::Entry::root($file, $text, &tree);
                $read
            }),
            first => Err($crate::read::unknown_dialect($file, first)),
        }
    };
}

mod classes;
mod decode;
#[cfg(feature = "json")]
mod json;
#[cfg(feature = "json")]
mod json_tree;
mod layer;
mod map;
mod node;
mod object;
mod properties;
mod tileset;
mod wang;
#[cfg(feature = "world")]
mod world;
#[cfg(feature = "xml")]
mod xml;

pub use classes::Classes;
#[cfg(feature = "world")]
pub use world::{World, WorldMap};

use crate::{Image, ImageId, Layer, Map, MapFormat, Object, Tileset, UsualFormat};
use alloc::{collections::BTreeMap, string::String, sync::Arc, vec::Vec};
use kelapa_core::{Color, UVec2};
use kelapa_source::{Cause, Diagnostic, FileLimits, Files, Warnings};
use node::{Node, Result, Scalar};

/// How much a map may hold.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Limits {
    /// The size of one file. The names that objects take from templates and tiles may add up to as much.
    pub files: FileLimits,
    /// The cells of all layers together: 268,435,456, or 16,777,216 on a 32-bit target.
    pub cells: u64,
    /// How deep groups may be nested: 60.
    pub group_depth: usize,
}

impl Default for Limits {
    fn default() -> Self {
        Self {
            files: FileLimits::default(),
            cells: if usize::BITS > 32 { 1 << 28 } else { 1 << 24 },
            group_depth: 60,
        }
    }
}

/// What [`Map::read_with`] can be told.
#[derive(Clone, Debug, Default)]
pub struct ReadOptions {
    /// How much the map may hold.
    pub limits: Limits,
    /// The default properties of classes, which Tiled keeps in the project and not in the map.
    pub classes: Classes,
}

/// Whether a text is a Tiled map, in XML or JSON. A damaged map may count as one, so that reading it says what is wrong.
pub fn is_map(text: &str) -> bool {
    let start = kelapa_source::without_bom(text).trim_start();
    if start.starts_with('{') {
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
        let options = self;
        options.limits.files.check_size(file, text.len())?;
        let reader = Reader {
            files,
            options,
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
        with_root!(file, text, |root| reader.map(root))
    }
}

/// A map that is being read.
struct Reader<'a> {
    files: &'a mut dyn Files,
    options: &'a ReadOptions,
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
    cells: u64,
    inherited_bytes: usize,
}

impl Reader<'_> {
    /// A wrong value that changes only how things look is a warning, since Tiled opens such a map too.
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

    /// The text of the file that `node` names, or `None` and a warning if there is no such file.
    fn linked_text<'a>(
        &mut self,
        node: impl Node<'a>,
        what: &str,
        path: &str,
    ) -> Result<Option<String>> {
        match self.files.text(path) {
            Ok(text) => self
                .options
                .limits
                .files
                .check_size(path, text.len())
                .map(|()| Some(text)),
            Err(error) if error.cause() == Cause::NotFound => {
                let missing = || {
                    node.diagnostic(format_args!("the {what} cannot be read: {error}"))
                        .because(Cause::NotFound)
                };
                self.warnings.add(missing);
                Ok(None)
            }
            Err(error) => Err(error),
        }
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

fn unknown_dialect(file: &str, first: Option<&u8>) -> Diagnostic {
    let message = match first {
        Some(b'<') => "reading XML needs the `xml` feature of kelapa-tiled",
        Some(b'{' | b'[') => "reading JSON needs the `json` feature of kelapa-tiled",
        Some(_) => "expected XML or JSON, which start with `<` or `{`",
        None => "the file is empty",
    };
    Diagnostic::new(file, message)
}
