//! The released manual's programs, as doctests. `examples/tutorial` is the released tutorial's game.
#![cfg(doctest)]

#[doc = include_str!("../programs.md")]
struct Programs;
