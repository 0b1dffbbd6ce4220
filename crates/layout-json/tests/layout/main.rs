//! Tests through the public API.

mod animation;
mod cocos;
mod corpus;
mod editing;
mod format;
mod limits;
mod properties;
mod solving;
mod strategies;
mod support;
