//! Slides and characters' steps on the shafts, with a body in each lane.
//!
//! Most steps are settled on the `skyline` under the body, as a `slide` or a `walk`. Any other
//! slide joins the `pool`, where it makes a `march`. All three measure a `column` and handle an
//! `impact` in the same way.

mod aim;
mod bodies;
mod characters;
mod column;
mod impact;
mod march;
mod point;
mod pool;
mod skyline;
mod slide;
mod slides;
mod walk;

pub(in crate::grid) use characters::step_blocks;
pub(in crate::grid) use slides::slide_blocks;
