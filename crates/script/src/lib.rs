#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod frame;
mod limits;
mod link;
mod parse;
mod program;
mod reach;
mod resume;
mod run;
mod scripts;
mod step;
mod text;
mod value;

pub use kelapa_source;
pub use limits::Limits;
pub use link::{Report, check};
pub use parse::is_script;
pub use run::Runner;
pub use scripts::Scripts;
pub use step::{Reply, Step, WrongReply};
pub use text::{Text, Translate};
pub use value::{Value, Variables};
