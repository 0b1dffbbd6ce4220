//! Which terrain each edge and corner of a tile shows.

use crate::Properties;
use alloc::{collections::BTreeMap, string::String, vec::Vec};
use kelapa_core::Flip;

/// Tiles that join terrains to each other. Tiled's editor calls it a terrain set.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WangSet {
    /// The name.
    pub name: String,
    /// The class, or nothing.
    pub class: String,
    /// The set's own properties.
    pub properties: Properties,
    /// The terrains.
    pub colors: Vec<WangColor>,
    /// By tile id, the terrains of its top edge, its top right corner and so on clockwise, before
    /// any flip. They count [`colors`](Self::colors) from 1, and 0 is none.
    pub tiles: BTreeMap<u32, [u8; 8]>,
    /// By tile id, how likely a tile is beside others that fit as well. One that is not here has 1.
    pub probabilities: BTreeMap<u32, f32>,
    /// The ways in which a tile may be flipped to make it fit.
    pub flips: Vec<Flip>,
    /// Whether a flipped tile is used only where no other fits.
    pub prefers_unflipped: bool,
}

/// One terrain, such as grass.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct WangColor {
    /// The name.
    pub name: String,
    /// The class, or nothing.
    pub class: String,
    /// Its properties.
    pub properties: Properties,
}

impl WangSet {
    /// The terrains round a tile, in the order of [`tiles`](Self::tiles). A tile that is not in the
    /// set has none.
    pub fn colors_of(&self, id: u32) -> [Option<&WangColor>; 8] {
        let numbers = self.tiles.get(&id).copied().unwrap_or_default();
        numbers.map(|number| self.colors.get(usize::from(number).checked_sub(1)?))
    }
}
