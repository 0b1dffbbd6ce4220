//! `.world` files: where maps lie beside each other.

use super::ReadOptions;
use super::json::{self, Entry};
use super::node::{Node, Result};
use crate::Map;
use alloc::{string::String, vec::Vec};
use kelapa_core::{Rect, Vec2};
use kelapa_source::{Diagnostic, FileLimits, Files, path};
use regex_automata::nfa::thompson::{self, pikevm::PikeVM};
use regex_automata::util::syntax;

/// The memory that one compiled pattern may take.
const PATTERN_BYTES: usize = 32 << 10;

/// Maps that lie beside each other.
///
/// ```
/// use kelapa_tiled::kelapa_core::Rect;
/// use kelapa_tiled::kelapa_source::MemoryFiles;
/// use kelapa_tiled::{ReadOptions, World, WorldMap};
///
/// let text = r#"{"maps": [{"fileName": "a.tmj", "width": 64, "height": 64}, {"fileName": "b.tmj", "x": 640}]}"#;
/// let world = World::read("all.world", text)?;
///
/// let map = r#"{"width": 8, "height": 8, "tilewidth": 8, "tileheight": 8, "layers": []}"#;
/// let mut files = MemoryFiles::from([("a.tmj", map)]);
/// let in_view = world.maps_in(Rect::new(0.0, 0.0, 320.0, 240.0));
/// assert_eq!(WorldMap::load_all(in_view, &mut files, &ReadOptions::default())?.len(), 1);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct World {
    /// The maps that the file lists, and those added by [`add_matching`](Self::add_matching).
    pub maps: Vec<WorldMap>,
    folder: String,
    patterns: Vec<Pattern>,
}

/// One map of a world.
#[derive(Clone, Debug, PartialEq)]
pub struct WorldMap {
    /// Its file, counting from where the world's own path does.
    pub path: String,
    /// Where it lies, in pixels. The size is 0 if the world does not give one.
    pub bounds: Rect,
}

/// Places the maps whose file names hold two numbers.
#[derive(Clone, Debug)]
struct Pattern {
    regex: PikeVM,
    step: Vec2,
    offset: Vec2,
    size: Vec2,
}

impl World {
    /// Reads the `text` of the world `file`.
    ///
    /// # Errors
    /// Fails if the text is not a world, is past a limit, or has a pattern that cannot be used.
    pub fn read(file: &str, text: &str) -> Result<Self> {
        let tree = json::parse(file, text, FileLimits::default())?;
        let root = Entry::root(file, text, &tree);
        if root.root_kind() != "world" && root.child("maps").or(root.child("patterns")).is_none() {
            return Err(Diagnostic::new(
                file,
                "expected a Tiled world, which has `maps` or `patterns`",
            ));
        }
        Ok(Self {
            maps: root
                .list("map", "maps")
                .map(WorldMap::read)
                .collect::<Result<_>>()?,
            folder: path::folder(file).into(),
            patterns: root
                .list("pattern", "patterns")
                .map(Pattern::read)
                .collect::<Result<_>>()?,
        })
    }

    /// Adds the maps that the world's patterns pick from the names of the files in its folder.
    pub fn add_matching(&mut self, file_names: impl IntoIterator<Item = impl AsRef<str>>) {
        for name in file_names {
            let name = name.as_ref();
            if let Some(bounds) = self.patterns.iter().find_map(|pattern| pattern.place(name)) {
                let path = path::join(&self.folder, name);
                self.maps.push(WorldMap { path, bounds });
            }
        }
    }

    /// The maps that reach into a rectangle of the world, such as the view.
    pub fn maps_in(&self, area: Rect) -> impl Iterator<Item = &WorldMap> {
        self.maps
            .iter()
            .filter(move |map| map.bounds.overlaps(area) || area.contains(map.bounds.min))
    }
}

impl WorldMap {
    /// Reads these maps of a world through `files`, and gives them in the same order.
    ///
    /// # Errors
    /// Fails if a map is missing, or as [`Map::read_with`] does. While files are loading, it asks
    /// for all that any of the maps is known to need before it reports that.
    pub fn load_all<'a>(
        maps: impl IntoIterator<Item = &'a Self>,
        files: &mut dyn Files,
        options: &ReadOptions,
    ) -> Result<Vec<Map>> {
        let mut loaded = Vec::new();
        let mut pending = None;
        for map in maps {
            match map.load(files, options) {
                Ok(map) => loaded.push(map),
                Err(error) if error.is_pending() => pending = pending.or(Some(error)),
                Err(error) => return Err(error),
            }
        }
        match pending {
            Some(error) => Err(error),
            None => Ok(loaded),
        }
    }

    fn load(&self, files: &mut dyn Files, options: &ReadOptions) -> Result<Map> {
        let text = files.text(&self.path)?;
        Map::read_with(&self.path, &text, files, options)
    }

    fn read(node: Entry<'_>) -> Result<Self> {
        let name = node.required("fileName", |node, name| Ok(node.text(name)))?;
        let position = node.pair("x", "y", Vec2::ZERO)?;
        let size = node.pair("width", "height", Vec2::ZERO)?;
        Ok(Self {
            path: path::resolve(node.file(), name),
            bounds: Rect::at(position, size),
        })
    }
}

impl Pattern {
    fn read(node: Entry<'_>) -> Result<Self> {
        let source = node.required("regexp", |node, name| Ok(node.text(name)))?;
        let Some(regex) = compile(source) else {
            return Err(node.diagnostic(format_args!(
                "`regexp` is `{source:.60}`; expected a short pattern with two groups, for x and y"
            )));
        };
        let step = node.pair("multiplierX", "multiplierY", Vec2::ONE)?;
        let offset = node.pair("offsetX", "offsetY", Vec2::ZERO)?;
        Ok(Self {
            regex,
            step,
            offset,
            size: node.pair("mapWidth", "mapHeight", step.abs())?,
        })
    }

    fn place(&self, name: &str) -> Option<Rect> {
        let mut groups = self.regex.create_captures();
        self.regex
            .captures(&mut self.regex.create_cache(), name, &mut groups);
        let number = |group: usize| {
            let digits = name.get(groups.get_group(group)?.range())?;
            Some(digits.parse::<i32>().ok()? as f32)
        };
        let place = Vec2::new(number(1)?, number(2)?);
        Some(Rect::at(place * self.step + self.offset, self.size))
    }
}

/// Compiles a pattern, if it is short and has exactly two groups.
fn compile(pattern: &str) -> Option<PikeVM> {
    // Matching bytes needs no Unicode tables.
    let syntax = syntax::Config::new().unicode(false).utf8(false);
    let limits = thompson::Config::new()
        .utf8(false)
        .nfa_size_limit(Some(PATTERN_BYTES));
    let regex = PikeVM::builder()
        .syntax(syntax)
        .thompson(limits)
        .build(pattern)
        .ok()?;
    // The whole match counts as a group too.
    let groups = regex.get_nfa().group_info().all_group_len();
    (groups == 3).then_some(regex)
}
