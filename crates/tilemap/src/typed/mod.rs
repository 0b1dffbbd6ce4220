//! Properties as a type of the game's own, through serde.

mod error;
mod holder;
mod value;

use crate::{Object, Properties};
use alloc::format;
use holder::Holder;
use kelapa_source::Diagnostic;
use serde::Deserialize;

impl Object {
    /// Fills a `T` from the object's properties, the inherited ones included. If `T` is an enum,
    /// the object's class names the variant.
    ///
    /// ```
    /// #[derive(serde::Deserialize)]
    /// struct Door {
    ///     locked: bool,
    ///     key: Option<String>,
    /// }
    ///
    /// let mut object = kelapa_tilemap::Object::default();
    /// object.properties.set("locked", true);
    /// let door: Door = object.parse()?;
    /// assert!(door.locked && door.key.is_none());
    /// # Ok::<(), kelapa_tilemap::kelapa_source::Diagnostic>(())
    /// ```
    ///
    /// # Errors
    /// Fails if a field is missing or of another type. The error names the file, the object and the
    /// field.
    pub fn parse<'a, T: Deserialize<'a>>(&'a self) -> Result<T, Diagnostic> {
        let parsed = self.properties.parse_as(&self.class);
        parsed.map_err(|error| {
            let name = if self.name.is_empty() {
                &self.class
            } else {
                &self.name
            };
            let (x, y) = self.position.into();
            let place = format!("{name:.60} (object {} at {x}, {y})", self.id);
            error.at_node(place.trim_start())
        })
    }
}

impl Properties {
    /// Fills a `T` from the properties of a map, a layer or a tile, as [`Object::parse`] does.
    ///
    /// # Errors
    /// Fails if a field is missing or of another type. The error names the file and the field.
    pub fn parse<'a, T: Deserialize<'a>>(&'a self) -> Result<T, Diagnostic> {
        self.parse_as("")
    }

    fn parse_as<'a, T: Deserialize<'a>>(&'a self, class: &'a str) -> Result<T, Diagnostic> {
        let holder = Holder {
            class,
            members: self,
        };
        let file = self.file().unwrap_or("the map");
        T::deserialize(holder).map_err(|error| Diagnostic::new(file, error))
    }
}
