//! The crate's tests, through its public API.

mod allocation;
mod batches;
mod bodies;
mod bounces;
mod cases;
mod character;
mod circles;
mod debug_view;
mod drawn;
mod exactness;
mod footing;
mod limits;
mod projections;
mod queries;
mod reference;
#[cfg(feature = "serde")]
mod rollback;
mod running;
mod tiles;
mod worlds;

const _: () = {
    use kelapa_tilemap_collision::*;
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(
        Grid,
        SparseGrid,
        Triggers,
        Character,
        Platform,
        Runner,
        Ball,
        Lifts,
        Track,
        BroadPhase,
        Crowd,
    )>();
};
