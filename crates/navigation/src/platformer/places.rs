//! The standing places that are known so far, and the links between them.

use super::jumper::Jumper;
use super::survey::{Link, Survey};
use crate::space::Standing;
use alloc::{collections::BTreeMap, vec::Vec};
use kelapa_tilemap_collision::{CellRect, Character, Fixed, IVec2, TileSize, TileSource};

/// The place for a start that is not in the middle of a column. It is replaced in each search.
const START: usize = 0;

/// All that decides what a standing character can do next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
struct Key {
    column: i32,
    y: Fixed,
    /// The bits of the ground's normal.
    ground: [u32; 2],
}

#[derive(Clone, Debug)]
pub(super) struct Place {
    pub(super) character: Character,
    /// Each with the number of the place that it leads to.
    pub(super) links: Vec<(Link, usize)>,
    /// The cells that the links depend on, or `None` if they have to be found.
    area: Option<CellRect>,
}

#[derive(Clone, Debug, Default)]
pub(super) struct Places {
    pub(super) list: Vec<Place>,
    numbers: BTreeMap<Key, usize>,
    /// The furthest, in cells, that any place's area has reached from it.
    reach: IVec2,
    found: Vec<(Link, Character)>,
}

impl Places {
    pub(super) fn clear(&mut self) {
        self.list.clear();
        self.numbers.clear();
        self.reach = IVec2::ZERO;
    }

    /// Forgets the links that an edit of `cell` could have changed.
    pub(super) fn edited(&mut self, cell: IVec2, tile_size: TileSize) {
        let min = cell.saturating_sub(self.reach);
        let max = cell.saturating_add(self.reach + 1);
        for column in min.x..max.x {
            let [top, bottom] = [min, max].map(|corner| Key {
                column,
                y: tile_size.corner(corner).y,
                ground: [0; 2],
            });
            for (_, &number) in self.numbers.range(top..=bottom) {
                self.list[number].area.take_if(|area| area.contains(cell));
            }
        }
    }

    /// The number of the place at which `character` stands.
    pub(super) fn number_of(&mut self, character: Character, tile_size: TileSize) -> usize {
        let place = Place {
            character,
            links: Vec::new(),
            area: None,
        };
        if self.list.is_empty() {
            self.list.push(place.clone());
        }
        let position = character.body.position;
        let standing = Standing::new(character.body.size, tile_size);
        let cell = standing.cell(position);
        if standing.position(cell).x != position.x {
            self.list[START].character = character;
            self.list[START].area = None;
            return START;
        }
        let normal = character.state().ground.unwrap_or_default();
        let key = Key {
            column: cell.x,
            y: position.y,
            ground: normal.to_array().map(f32::to_bits),
        };
        *self.numbers.entry(key).or_insert_with(|| {
            self.list.push(place);
            self.list.len() - 1
        })
    }

    /// Finds the links from a place, unless they are known.
    pub(super) fn survey(
        &mut self,
        map: &(impl TileSource + ?Sized),
        jumper: &Jumper,
        bounds: CellRect,
        number: usize,
    ) {
        if self.list[number].area.is_some() {
            return;
        }
        let character = self.list[number].character;
        let mut survey = Survey::new(map, jumper, bounds, character);
        self.found.clear();
        survey.find_links(&mut self.found);

        self.list[number].links.clear();
        for index in 0..self.found.len() {
            let (link, landed) = self.found[index];
            let end = self.number_of(landed, map.tile_size());
            let links = &mut self.list[number].links;
            match links.iter_mut().find(|(_, other_end)| *other_end == end) {
                Some((other, _)) if link.cost() < other.cost() => *other = link,
                None if end != number => links.push((link, end)),
                _ => {}
            }
        }

        let area = survey.area();
        self.list[number].area = Some(area);
        let cell = map.tile_size().cell_at(character.body.position);
        self.reach = self.reach.max(cell - area.min).max(area.max - cell);
    }
}
