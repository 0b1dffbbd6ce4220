//! Text from file to quads.

mod bmfont;
mod layout;
mod markup;
mod scripts;
mod styles;
mod truetype;

fn seeded() -> proptest::prelude::ProptestConfig {
    let rng_seed = proptest::test_runner::RngSeed::Fixed(1);
    proptest::prelude::ProptestConfig {
        rng_seed,
        failure_persistence: None,
        ..Default::default()
    }
}
