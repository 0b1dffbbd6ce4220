//! Widgets under a host whose pictures and letters are plain boxes.

mod editing;
mod lists;
mod painting;
mod pressing;
mod replacing;
mod rig;
mod scrolling;
mod sequences;
