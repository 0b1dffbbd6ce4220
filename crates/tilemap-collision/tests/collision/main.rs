//! The crate's tests, through its public API.

mod allocation;
mod batches;
mod cases;
mod character;
mod drawn;
mod exactness;
mod limits;
mod projections;
mod queries;
mod reference;
mod tiles;
mod worlds;
