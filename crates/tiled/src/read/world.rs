//! `.world` files: where maps lie beside each other.

use super::json::Entry;
use super::node::{Node, Result};
use alloc::{string::String, vec::Vec};
use kelapa_core::{Rect, Vec2};
use kelapa_source::{Diagnostic, FileLimits, json, path};
use regex_automata::nfa::thompson::{self, pikevm::PikeVM};
use regex_automata::util::syntax;

/// The memory that one compiled pattern may take.
const PATTERN_BYTES: usize = 32 << 10;

/// Maps that lie beside each other.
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
    pub fn read(file: &str, text: &str) -> Result<Self> {
        FileLimits::default().check_size(file, text.len())?;
        let tree = json::parse(file, text)?;
        let root = Entry::root(file, text, &tree);
        if root.root_kind() != "world" && root.child("maps").or(root.child("patterns")).is_none() {
            return Err(Diagnostic::new(
                file,
                "expected a Tiled world, which has `maps` or `patterns`",
            ));
        }
        let map = |node: Entry<'_>| {
            let name = node.required("fileName", |node, name| Ok(node.text(name)))?;
            let bounds = Rect::at(
                node.pair("x", "y", Vec2::ZERO)?,
                node.pair("width", "height", Vec2::ZERO)?,
            );
            Ok(WorldMap {
                path: path::resolve(file, name),
                bounds,
            })
        };
        Ok(Self {
            maps: root.list("map", "maps").map(map).collect::<Result<_>>()?,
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
            let bounds = self
                .patterns
                .iter()
                .find_map(|pattern| pattern.place(name.as_ref()));
            self.maps.extend(bounds.map(|bounds| WorldMap {
                path: path::join(&self.folder, name.as_ref()),
                bounds,
            }));
        }
    }

    /// The maps that reach into a rectangle of the world, such as the view.
    pub fn maps_in(&self, area: Rect) -> impl Iterator<Item = &WorldMap> {
        self.maps
            .iter()
            .filter(move |map| map.bounds.overlaps(area) || area.contains(map.bounds.min))
    }
}

impl Pattern {
    fn read(node: Entry<'_>) -> Result<Self> {
        let source = node.required("regexp", |node, name| Ok(node.text(name)))?;
        let regex = PikeVM::builder()
            .syntax(syntax::Config::new().unicode(false).utf8(false))
            .thompson(
                thompson::Config::new()
                    .utf8(false)
                    .nfa_size_limit(Some(PATTERN_BYTES)),
            )
            .build(source);
        let regex = regex
            .ok()
            .filter(|regex| regex.get_nfa().group_info().all_group_len() == 3)
            .ok_or_else(|| {
                node.diagnostic(format_args!(
                "`regexp` is `{source:.60}`; expected a short pattern with two groups, for x and y"
            ))
            })?;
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
            Some(
                name.get(groups.get_group(group)?.range())?
                    .parse::<i32>()
                    .ok()? as f32,
            )
        };
        Some(Rect::at(
            Vec2::new(number(1)?, number(2)?) * self.step + self.offset,
            self.size,
        ))
    }
}
