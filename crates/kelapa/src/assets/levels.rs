//! LDtk projects, and their levels with their pictures.

use super::Assets;
use kelapa_ldtk::{Level, MapRenderer, Project};
use kelapa_source::{Diagnostic, Files};

impl Assets {
    /// Reads an LDtk project, but none of its levels' own files or pictures.
    ///
    /// # Errors
    /// Fails if the file is missing, wrong, past a limit or still loading.
    pub fn load_project(&mut self, path: &str) -> Result<Project, Diagnostic> {
        let mut project = Project::read(path, &self.files.text(path)?)?;
        self.warnings.append(std::mem::take(&mut project.warnings));
        Ok(project)
    }

    /// Loads the level with this name or unique id, and its pictures. A missing picture is a
    /// warning. Draw it with [`draw_map`](Self::draw_map).
    ///
    /// # Errors
    /// Fails if there is no such level, or if one of its files is wrong, past a limit or still
    /// loading.
    pub fn load_level(
        &mut self,
        project: &Project,
        name: &str,
    ) -> Result<(Level, MapRenderer), Diagnostic> {
        let mut level = project.load(project.find(name)?, &mut self.files)?;
        let renderer = self.map_renderer(project.file(), &mut level.map)?;
        Ok((level, renderer))
    }
}
