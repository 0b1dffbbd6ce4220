//! Tests through the public API.

mod animation;
mod cocos;
mod corpus;
mod csb;
mod editing;
mod format;
mod limits;
mod properties;
mod solving;
#[path = "../../../layout/tests/layout/stand_ins.rs"]
mod stand_ins;
#[path = "../../../layout/tests/layout/strategies.rs"]
mod strategies;
mod support;
