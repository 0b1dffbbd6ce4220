//! How a reader in another crate becomes [`Map::read`].

use crate::Map;
use kelapa_source::{Diagnostic, Files};

/// A file format that holds one map. A reader implements it for the type of its options.
///
/// ```
/// use kelapa_tilemap::kelapa_core::UVec2;
/// use kelapa_tilemap::kelapa_source::{Diagnostic, Files, MemoryFiles};
/// use kelapa_tilemap::{Gid, Grid, Layer, Map, MapFormat, TileLayer};
///
/// /// One row of cells, in which `#` is a wall.
/// struct Corridor {
///     cell_size: UVec2,
/// }
///
/// impl MapFormat for Corridor {
///     fn read(&self, file: &str, text: &str, _: &mut dyn Files) -> Result<Map, Diagnostic> {
///         let gids: Vec<Gid> = text.chars().map(|cell| Gid(u32::from(cell == '#'))).collect();
///         let mut map = Map::new(Grid::orthogonal(UVec2::new(gids.len() as u32, 1), self.cell_size));
///         let mut walls = TileLayer::new(map.area());
///         walls.fill(map.area(), &gids).map_err(|error| Diagnostic::new(file, error))?;
///         map.add_layer(Layer::new("walls", walls));
///         Ok(map)
///     }
/// }
///
/// let format = Corridor { cell_size: UVec2::splat(8) };
/// let map = Map::read_with("hall.txt", "#..#", &mut MemoryFiles::new(), &format)?;
/// assert_eq!(map.counts().nonempty_cells, 2);
/// # Ok::<(), Diagnostic>(())
/// ```
pub trait MapFormat {
    /// Reads the `text` of the map `file`, and through `files` whatever it names.
    ///
    /// # Errors
    /// Fails if a file is wrong or past a limit. If files are still loading, it asks for all that
    /// it knows it needs, and the error [is pending](Diagnostic::is_pending).
    fn read(&self, file: &str, text: &str, files: &mut dyn Files) -> Result<Map, Diagnostic>;
}

/// Names the format that [`Map::read`] reads. `kelapa-tiled` implements it, and other readers
/// should not.
///
/// This crate cannot name a reader, since the readers depend on it. The compiler infers `F`
/// instead, which it can do as long as a program has only one implementation.
#[diagnostic::on_unimplemented(
    message = "`Map::read` has no format to read",
    note = "depend on `kelapa-tiled` with its `xml` or `json` feature, or pass a format to `Map::read_with`"
)]
pub trait UsualFormat<F> {}

impl Map {
    /// Reads the `text` of the Tiled map `file`, and through `files` the tilesets and templates
    /// that it names. It needs the `kelapa-tiled` crate.
    ///
    /// # Errors
    /// Fails if a file is wrong, is past a limit or is still loading. As in Tiled, a tileset or
    /// template that does not exist is only a warning.
    pub fn read<F>(file: &str, text: &str, files: &mut dyn Files) -> Result<Self, Diagnostic>
    where
        F: MapFormat + Default,
        Self: UsualFormat<F>,
    {
        F::default().read(file, text, files)
    }

    /// Reads a map in any format, or with options such as `kelapa_tiled::ReadOptions`.
    ///
    /// # Errors
    /// Fails if a file is wrong, is past a limit or is still loading.
    pub fn read_with(
        file: &str,
        text: &str,
        files: &mut dyn Files,
        format: &impl MapFormat,
    ) -> Result<Self, Diagnostic> {
        format.read(file, text, files)
    }
}
