//! The maps, bodies and rays of the collision benchmarks, the same for Kelapa and for every rival.

mod course;
mod level;
mod map;
mod probes;
mod replay;
mod simd;

pub use course::{Course, RUNNERS, Runner};
pub use level::{Cell, Level, Walkers};
pub use map::{Map, Terrain};
pub use probes::Probes;
pub use replay::{Crowd, Pace, Replay};
pub use simd::levels;

use criterion::measurement::WallTime;
use criterion::{BenchmarkGroup, BenchmarkId, Criterion, Throughput};
use kelapa_tilemap_collision::{Fixed, FixedVec};

/// Bodies in a batch.
pub const BODIES: usize = 10_000;

/// Batches in a run: enough different inputs that branches cannot be learned.
pub const FRAMES: usize = 16;

/// A body's size in tiles.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Build {
    /// 0.75 x 1.5.
    Small,
    /// 8 x 8.
    Large,
}

/// One map with one size of body.
#[derive(Debug)]
pub struct Case {
    /// The benchmark's parameter.
    pub name: String,
    /// The map.
    pub map: Map,
    /// Every body's size.
    pub size: FixedVec,
}

impl Case {
    /// Generates the map.
    pub fn new(terrain: Terrain, side: i32, tile: i32, build: Build) -> Self {
        let (width, height) = if build == Build::Small {
            (192, 384)
        } else {
            (2048, 2048)
        };
        Self {
            name: format!("{terrain:?}-{build:?}-{tile}px").to_lowercase(),
            map: Map::generate(terrain, side, tile),
            size: FixedVec::new(Fixed(width * tile), Fixed(height * tile)),
        }
    }

    /// Each terrain with each build on 16-pixel tiles, and one case of 24-pixel tiles.
    pub fn all() -> impl Iterator<Item = Self> {
        let usual = Terrain::ALL
            .into_iter()
            .flat_map(|terrain| [Build::Small, Build::Large].map(|build| (terrain, 16, build)));
        usual
            .chain([(Terrain::Caves, 24, Build::Small)])
            .map(|(terrain, tile, build)| Self::new(terrain, 1024, tile, build))
    }
}

/// Each terrain with rays of 16 and 256 tiles, and one case of 24-pixel tiles: a name, a map and
/// its rays.
pub fn ray_cases() -> impl Iterator<Item = (String, Map, Probes)> {
    let usual = Terrain::ALL
        .into_iter()
        .flat_map(|terrain| [16, 256].map(|length| (terrain, 16, length)));
    usual
        .chain([(Terrain::Platforms, 24, 256)])
        .map(|(terrain, tile, length)| {
            let map = Map::generate(terrain, 1024, tile);
            let rays = Probes::rays(&map, length);
            (
                format!("{terrain:?}-{length}-{tile}px").to_lowercase(),
                map,
                rays,
            )
        })
}

/// A group of benchmarks whose runs each make the same number of operations.
pub struct Group<'a>(BenchmarkGroup<'a, WallTime>);

impl<'a> Group<'a> {
    /// `None` if the command line's filter leaves the group out.
    pub fn selected(criterion: &'a mut Criterion, name: &str, operations: usize) -> Option<Self> {
        let mut group = crate::is_selected(name).then(|| criterion.benchmark_group(name))?;
        group
            .throughput(Throughput::Elements(operations as u64))
            .sampling_mode(criterion::SamplingMode::Flat);
        Some(Self(group))
    }

    /// Times one contender on one case.
    pub fn time(&mut self, contender: &str, case: &str, mut run: impl FnMut()) {
        self.0
            .bench_function(BenchmarkId::new(contender, case), |bencher| {
                bencher.iter(&mut run)
            });
    }
}

impl std::fmt::Debug for Group<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Group").finish_non_exhaustive()
    }
}
