#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;

mod agent;
mod directions;
mod error;
mod flow;
mod heap;
mod path;
mod platformer;
mod queue;
mod sight;
mod space;

pub use agent::Agent;
pub use directions::{DIAGONAL, Directions, MAX_COST, STRAIGHT};
pub use error::NavigationError;
pub use flow::{Flow, FlowField, Steering};
pub use kelapa_tilemap_collision as tilemap_collision;
pub use path::{Follower, Outcome, Path, Pathfinder, Search, Status};
pub use platformer::{Jumper, Link, LinkKind, RouteFollower, Routes};
pub use sight::{Seen, Sight, Visible};
pub use space::MAX_SIDE;
