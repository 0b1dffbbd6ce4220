//! A project: its worlds, and the levels that can be loaded from it.

use crate::definitions::Definitions;
use crate::read::{self, SavedLevel, SavedWorld};
use crate::{
    Image, Level, LevelId, LevelInfo, Limits, Neighbour, Result, TileRect, World, WorldLayout,
    build,
};
use alloc::{collections::BTreeMap, string::String, vec::Vec};
use kelapa_core::{Rect, Vec2, sync::Arc};
use kelapa_source::{Diagnostic, Files, Nearest, Warnings, path};

/// The pixels that the editor leaves between the levels of a linear world.
const LINEAR_GAP: f32 = 48.0;

/// Whether a text is an LDtk project. A damaged one may count as one, so that reading it says what
/// is wrong.
pub fn is_project(text: &str) -> bool {
    let has = |key: &str| text.contains(key);
    kelapa_source::without_bom(text)
        .trim_start()
        .starts_with('{')
        && has("\"jsonVersion\"")
        && (has("\"defs\"") || has("\"LDtk Project JSON\""))
}

/// The worlds of an `.ldtk` file, from which levels are loaded one by one.
///
/// ```
/// use kelapa_ldtk::{Project, kelapa_source::MemoryFiles};
///
/// let text = r#"{"defs": {}, "levels": [{"identifier": "Cave", "pxWid": 64, "pxHei": 32}]}"#;
/// let project = Project::read("game.ldtk", text)?;
/// let cave = project.load(project.find("Cave")?, &mut MemoryFiles::new())?;
/// assert_eq!(cave.map.bounds().size().x, 64.0);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug)]
pub struct Project {
    /// The version of the editor that saved it.
    pub version: String,
    /// What the reader skipped. Each level's map has warnings of its own.
    pub warnings: Warnings,
    file: Arc<str>,
    limits: Limits,
    worlds: Vec<World>,
    levels: Vec<LevelInfo>,
    saved: Vec<SavedLevel>,
    /// Levels by their iids, and by their names where no iid or earlier level has that name.
    by_name: BTreeMap<String, LevelId>,
    definitions: Arc<Definitions>,
}

impl Project {
    /// Reads the `text` of the project `file`. It needs no other file until a level is loaded.
    ///
    /// # Errors
    /// Fails if the text is not a project, is damaged, or is past a limit.
    pub fn read(file: &str, text: &str) -> Result<Self> {
        Self::read_with(file, text, Limits::default())
    }

    /// As [`read`](Self::read), with other limits.
    ///
    /// # Errors
    /// Those of [`read`](Self::read).
    pub fn read_with(file: &str, text: &str, limits: Limits) -> Result<Self> {
        let file = Arc::<str>::from(file);
        let saved = read::project(&file, text, limits)?;
        let mut project = Self {
            version: saved.version,
            warnings: saved.warnings,
            file,
            limits,
            worlds: Vec::new(),
            levels: Vec::new(),
            saved: Vec::new(),
            by_name: BTreeMap::new(),
            definitions: Arc::new(saved.definitions),
        };
        for world in saved.worlds {
            project.add_world(world);
        }
        project.link_neighbours();
        Ok(project)
    }

    /// The path that it was read from.
    pub fn file(&self) -> &str {
        &self.file
    }

    /// The worlds.
    pub fn worlds(&self) -> &[World] {
        &self.worlds
    }

    /// The levels of all worlds.
    pub fn levels(&self) -> &[LevelInfo] {
        &self.levels
    }

    /// The id of every level.
    pub fn level_ids(&self) -> impl Iterator<Item = LevelId> + use<> {
        (0..self.levels.len()).map(LevelId)
    }

    /// The first level with this name or unique id. `Sky/Level_0` names one in the world `Sky`.
    ///
    /// # Errors
    /// Fails if there is no such level. The error suggests the nearest names.
    pub fn find(&self, name: &str) -> Result<LevelId> {
        let in_world = || {
            let (world, level) = name.split_once('/')?;
            let world = self.worlds.iter().find(|known| known.name == world)?;
            world.levels().find(|id| self.levels[id.0].name == level)
        };
        let found = self.by_name.get(name).copied().or_else(in_world);
        found.ok_or_else(|| {
            let nearest = Nearest::new(name, self.levels.iter().map(|level| &level.name));
            let message = format_args!("the project has no level named `{name}`{nearest}");
            Diagnostic::new(&self.file, message)
        })
    }

    /// The levels of a world, at any depth, that overlap a view in the world's pixels.
    pub fn levels_in(&self, world: usize, view: Rect) -> impl Iterator<Item = LevelId> {
        let all = self.worlds.get(world).into_iter().flat_map(World::levels);
        all.filter(move |id| self.levels[id.0].bounds.overlaps(view))
    }

    /// Makes a level as it was saved, anew each time. If it has a file of its own, that is read
    /// through `files`.
    ///
    /// # Errors
    /// Fails if the project has no such level, or if the level is wrong, past a limit, missing or
    /// still loading.
    pub fn load(&self, id: LevelId, files: &mut dyn Files) -> Result<Level> {
        let Some(info) = self.levels.get(id.0) else {
            let message = format_args!("the project has no level number {}", id.0);
            return Err(Diagnostic::new(&self.file, message));
        };
        let Some(path) = &info.path else {
            return build::level(
                &self.file,
                &self.saved[id.0],
                &self.definitions,
                self.limits,
            );
        };
        let file = Arc::from(path.as_str());
        let saved = read::level(&self.file, &file, &files.text(path)?, self.limits)?;
        build::level(&file, &saved, &self.definitions, self.limits)
    }

    /// The image that the rectangle of an entity or a field is cut from. The editor's own icons
    /// have none.
    pub fn image_of(&self, tile: TileRect) -> Option<&Image> {
        let index = self.definitions.tileset_index(tile.tileset_uid)?;
        let image = self.definitions.tilesets[index].tileset.image?;
        self.definitions.images.get(image.0)
    }

    fn add_world(&mut self, world: SavedWorld) {
        let first = self.levels.len();
        let along = match world.layout {
            WorldLayout::LinearHorizontal => Vec2::X,
            WorldLayout::LinearVertical => Vec2::Y,
            WorldLayout::Free | WorldLayout::GridVania(_) => Vec2::ZERO,
        };
        let mut next_in_line = Vec2::ZERO;
        for level in world.levels {
            // A linear world has saved no positions since LDtk 0.10.
            let is_placed = along == Vec2::ZERO || level.position != Vec2::NEG_ONE;
            let corner = if is_placed {
                level.position
            } else {
                next_in_line
            };
            next_in_line += along * (level.size.as_vec2() + LINEAR_GAP);

            let id = LevelId(self.levels.len());
            self.by_name.entry(level.name.clone()).or_insert(id);
            if !level.iid.is_empty() {
                self.by_name.insert(level.iid.clone(), id);
            }
            let own_file = level.path.as_ref().filter(|_| level.layers.is_empty());
            self.levels.push(LevelInfo {
                name: level.name.clone(),
                iid: level.iid.clone(),
                world: self.worlds.len(),
                bounds: Rect::at(corner, level.size.as_vec2()),
                depth: level.depth,
                neighbours: Vec::new(),
                properties: level.fields.clone(),
                path: own_file.map(|relative| path::resolve(&self.file, relative)),
            });
            self.saved.push(level);
        }
        self.worlds.push(World {
            name: world.name,
            iid: world.iid,
            layout: world.layout,
            levels: first..self.levels.len(),
        });
    }

    fn link_neighbours(&mut self) {
        let uids = self.saved.iter().map(|level| level.uid);
        let by_uid: BTreeMap<i32, LevelId> = uids.zip(self.level_ids()).collect();
        for (info, saved) in self.levels.iter_mut().zip(&self.saved) {
            for link in &saved.neighbours {
                let by_iid = self.by_name.get(&link.iid);
                let level = by_iid.or_else(|| by_uid.get(&link.uid?));
                if let Some(&level) = level
                    && let Some(direction) = link.direction
                {
                    info.neighbours.push(Neighbour { level, direction });
                } else {
                    let message = "skipped a neighbour whose level or direction is unknown";
                    let warning = || Diagnostic::new(&self.file, message).at_node(&info.name);
                    self.warnings.add(warning);
                }
            }
        }
    }
}
