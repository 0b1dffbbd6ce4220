//! The levels of an LDtk project, as maps with their pictures.

use kelapa::ldtk::{Level, LevelId, MapRenderer, Project};
use kelapa::source::Diagnostic;
use kelapa::{Assets, Filter};

/// Loads a level and its pictures.
pub(crate) fn load(
    project: &Project,
    id: LevelId,
    assets: &mut Assets,
) -> Result<(Level, MapRenderer), Diagnostic> {
    let mut level = project.load(id, &mut assets.files)?;
    let mut renderer = assets.map_renderer(project.file(), &mut level.map)?;
    renderer.filter = Filter::Nearest;
    Ok((level, renderer))
}

/// The level with this name or, with no name, those of the first world that has any.
pub(crate) fn chosen(project: &Project, name: Option<&str>) -> Result<Vec<LevelId>, Diagnostic> {
    if let Some(name) = name {
        return Ok(vec![project.find(name)?]);
    }
    match project.levels().first() {
        Some(first) => Ok(project.worlds()[first.world].levels().collect()),
        None => Err(Diagnostic::new(project.file(), "the project has no levels")),
    }
}
