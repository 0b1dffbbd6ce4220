//! The text of a project or of a level, as it was saved.
//!
//! Keys may come in any order, so nothing here needs the definitions to read a level. Versions are
//! told apart by the keys that they have.

mod definitions;
mod fields;
mod json;
mod layer;
mod level;
mod rules;
mod scan;
mod tiles;
mod tileset;

pub(crate) use layer::{SavedEntity, SavedKind, SavedLayer};
pub(crate) use level::{Background, SavedLevel};
pub(crate) use tiles::SavedTile;

use crate::definitions::Definitions;
use crate::{Limits, Result, WorldLayout};
use alloc::{string::String, vec::Vec};
use json::Json;
use kelapa_core::{UVec2, sync::Arc};
use kelapa_source::{Diagnostic, Warnings};

pub(crate) struct SavedProject {
    pub(crate) version: String,
    pub(crate) definitions: Definitions,
    pub(crate) worlds: Vec<SavedWorld>,
    pub(crate) warnings: Warnings,
}

pub(crate) struct SavedWorld {
    pub(crate) name: String,
    pub(crate) iid: String,
    pub(crate) layout: WorldLayout,
    pub(crate) levels: Vec<SavedLevel>,
}

pub(crate) fn project(file: &Arc<str>, text: &str, limits: Limits) -> Result<SavedProject> {
    let mut version = String::new();
    let mut definitions = None;
    let mut default_grid = 16;
    let mut worlds = Vec::new();
    let mut root_world = WorldKeys::default();
    let mut is_level = false;
    let mut warnings = Warnings::default();
    Json::read(file, file, text, &limits, |json| {
        json.object(|json, key| {
            match key {
                "jsonVersion" if json.peek() == b'"' => version = json.string()?,
                "defs" => definitions = Some(definitions::read(json, &mut warnings)?),
                "defaultGridSize" => default_grid = json.count()?,
                "worlds" => worlds = json.list(world)?,
                "dummyWorldIid" => root_world.iid = json.string()?,
                _ => {
                    is_level |= key == "layerInstances";
                    root_world.read(json, key)?;
                }
            }
            Ok(())
        })
    })?;
    let Some(mut definitions) = definitions else {
        let message = match is_level {
            true => "this is one level of an LDtk project; open the `.ldtk` file that lists it",
            false => "expected an LDtk project, which has `defs`",
        };
        return Err(Diagnostic::new(file, message));
    };
    definitions.default_grid = default_grid.max(1);
    definitions.has_old_rules = ["0.", "1.0.", "1.1."]
        .iter()
        .any(|old| version.starts_with(old));
    if worlds.is_empty() || !root_world.levels.is_empty() {
        worlds.insert(0, root_world.into_world("World".into()));
    }
    Ok(SavedProject {
        version,
        definitions,
        worlds,
        warnings,
    })
}

/// Reads the `.ldtkl` file of one level of the `project`.
pub(crate) fn level(
    project: &str,
    file: &Arc<str>,
    text: &str,
    limits: Limits,
) -> Result<SavedLevel> {
    Json::read(project, file, text, &limits, level::read)
}

fn world(json: &mut Json<'_>) -> Result<SavedWorld> {
    let start = *json;
    let mut name = None;
    let mut keys = WorldKeys::default();
    json.object(|json, key| {
        match key {
            "identifier" => name = Some(json.string()?),
            "iid" => keys.iid = json.string()?,
            _ => keys.read(json, key)?,
        }
        Ok(())
    })?;
    Ok(keys.into_world(start.require(name, "world", "identifier")?))
}

/// The keys of a world, which a project without multi-worlds has at its root.
#[derive(Default)]
struct WorldKeys {
    iid: String,
    layout: String,
    grid: UVec2,
    levels: Vec<SavedLevel>,
}

impl WorldKeys {
    fn read(&mut self, json: &mut Json<'_>, key: &str) -> Result<()> {
        match key {
            "worldLayout" => self.layout = json.string()?,
            "worldGridWidth" => self.grid.x = json.count()?,
            "worldGridHeight" => self.grid.y = json.count()?,
            "levels" => self.levels = json.list(level::read)?,
            _ => json.pass_over()?,
        }
        Ok(())
    }

    fn into_world(self, name: String) -> SavedWorld {
        let layout = match self.layout.as_str() {
            "GridVania" => WorldLayout::GridVania(self.grid),
            "LinearHorizontal" => WorldLayout::LinearHorizontal,
            "LinearVertical" => WorldLayout::LinearVertical,
            _ => WorldLayout::Free,
        };
        SavedWorld {
            name,
            iid: self.iid,
            layout,
            levels: self.levels,
        }
    }
}
