//! Widgets under a host whose pictures and letters are plain boxes.

mod editing;
mod gestures;
mod lists;
mod navigating;
mod painting;
mod pressing;
mod replacing;
mod rig;
mod scrolling;
mod sequences;
mod styling;
