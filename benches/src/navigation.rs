//! The maps and queries of the navigation benchmarks: every `.map` with a `.map.scen` in
//! `KELAPA_CORPUS/paths`, in the Moving AI Lab's format.

use crate::Rng;
use kelapa_navigation::{Agent, Pathfinder, STRAIGHT, Sight};
use kelapa_tilemap_collision::{CellRect, Grid, IVec2, Layers, Outside, SolidFn, TileSize};
use std::{env, fs, hint::black_box, path::Path};

/// The radii of the views, in cells.
pub const RADII: [u32; 2] = [16, 64];

/// A map, and the paths to find on it.
#[derive(Debug)]
pub struct Scenario {
    /// The file's name, without its ending.
    pub name: String,
    /// Columns and rows.
    pub size: IVec2,
    /// Row by row.
    pub is_open: Vec<bool>,
    /// In the file's order.
    pub queries: Vec<Query>,
}

/// A path to find.
#[derive(Clone, Copy, Debug)]
pub struct Query {
    /// The start.
    pub from: IVec2,
    /// The goal.
    pub to: IVec2,
    /// The listed length, in cells.
    pub length: f64,
}

impl Query {
    /// Panics unless `cost` is the listed length, which is rounded to two decimals at worst.
    pub fn check(&self, cost: u32) {
        let length = f64::from(cost) / f64::from(STRAIGHT);
        let tolerance = 0.011 + self.length * 1e-5;
        assert!(
            (length - self.length).abs() < tolerance,
            "{self:?} gave {length}"
        );
    }
}

impl Scenario {
    /// All of them, by name.
    pub fn all() -> Vec<Self> {
        let corpus = env::var("KELAPA_CORPUS").expect("KELAPA_CORPUS names the corpus");
        let folder = fs::read_dir(Path::new(&corpus).join("paths")).expect("it has `paths`");
        let mut files: Vec<_> = folder.map(|entry| entry.unwrap().path()).collect();
        files.retain(|file| file.with_added_extension("scen").exists());
        files.sort();
        assert!(
            !files.is_empty(),
            "{corpus}/paths has no .map with a .map.scen"
        );
        files.iter().map(|file| Self::read(file)).collect()
    }

    fn read(file: &Path) -> Self {
        let map = fs::read_to_string(file).unwrap();
        let rows: Vec<_> = map
            .split_whitespace()
            .skip_while(|it| *it != "map")
            .skip(1)
            .collect();
        let cells = rows.iter().flat_map(|row| row.chars());
        let scenario = fs::read_to_string(file.with_added_extension("scen")).unwrap();
        let lines = scenario
            .lines()
            .skip(1)
            .filter(|line| !line.trim().is_empty());
        let query = |line: &str| {
            let fields: Vec<_> = line.split_whitespace().collect();
            let numbers = fields.last_chunk::<5>().expect("a query has nine fields");
            let [x, y, to_x, to_y, length] = numbers.map(|it| it.parse::<f64>().unwrap());
            Query {
                from: IVec2::new(x as i32, y as i32),
                to: IVec2::new(to_x as i32, to_y as i32),
                length,
            }
        };
        Self {
            name: file.file_stem().unwrap().to_string_lossy().into(),
            size: IVec2::new(rows[0].len() as i32, rows.len() as i32),
            is_open: cells.map(|cell| ".GS".contains(cell)).collect(),
            queries: lines.map(query).collect(),
        }
    }

    /// The map's cells.
    pub fn bounds(&self) -> CellRect {
        CellRect::from_size(self.size.x as u32, self.size.y as u32)
    }

    /// Whether `cell` is in the map, and free.
    pub fn is_open_at(&self, cell: IVec2) -> bool {
        self.bounds().contains(cell) && self.is_open[(cell.y * self.size.x + cell.x) as usize]
    }

    /// The map as a grid.
    pub fn grid(&self) -> Grid {
        let walls = SolidFn::new(TileSize::new(16, 16).unwrap(), |cell| {
            !self.is_open_at(cell)
        });
        Grid::from_source(&walls, self.bounds(), Outside::Solid).unwrap()
    }

    /// `count` free cells, at random.
    pub fn open_cells(&self, count: usize) -> Vec<IVec2> {
        let mut rng = Rng::seeded(16);
        let cells = std::iter::repeat_with(|| self.size.map(|side| rng.below(side as u32) as i32));
        cells
            .filter(|cell| self.is_open_at(*cell))
            .take(count)
            .collect()
    }

    /// Our side of `navigation-path`: it finds every path. Each length is checked first.
    pub fn our_paths(&self) -> impl FnMut() {
        let grid = self.grid();
        let mut finder = Pathfinder::new(Agent::ONE_CELL);
        for query in &self.queries {
            let outcome = finder.find(&grid, query.from, query.to).unwrap();
            query.check(outcome.path().expect("every query has a path").cost());
        }
        move || {
            for query in &self.queries {
                _ = black_box(finder.find(&grid, query.from, query.to));
            }
        }
    }

    /// Our side of `navigation-view`: it looks from each of `eyes`.
    pub fn our_views(&self, eyes: &[IVec2], radius: u32) -> impl FnMut() {
        let grid = self.grid();
        let mut sight = Sight::new(Layers::ALL);
        sight.look(&grid, eyes[0], radius).unwrap();
        move || {
            for &eye in eyes {
                black_box(sight.look(&grid, eye, radius).unwrap());
            }
        }
    }
}
