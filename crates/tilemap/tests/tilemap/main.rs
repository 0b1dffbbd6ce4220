//! Maps that are made in code. The tests of `kelapa-tiled` cover geometry, drawing and obstacles on
//! maps from files.

mod building;
mod camera;
mod state;
mod text;

use kelapa_core::UVec2;
use kelapa_tilemap::{Grid, Map};
use proptest::{prelude::ProptestConfig, test_runner::RngSeed};

fn config(cases: u32) -> ProptestConfig {
    let cases = std::env::var("PROPTEST_CASES").map_or(cases, |cases| cases.parse().unwrap());
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

/// A map of 10 x 10 cells, each 16 pixels square.
fn empty_map() -> Map {
    Map::new(Grid::orthogonal(UVec2::splat(10), UVec2::splat(16)))
}
