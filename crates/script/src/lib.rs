#![doc = include_str!("../README.md")]
#![no_std]
#![forbid(unsafe_code)]

extern crate alloc;
#[cfg(feature = "std")]
extern crate std;

mod check;
mod parse;
mod program;
mod resume;
mod run;
mod scripts;
mod step;
mod text;
mod value;

pub use check::{Report, check};
pub use kelapa_source;
pub use parse::is_script;
pub use run::Runner;
pub use scripts::{Limits, Scripts};
pub use step::{Reply, Step, WrongReply};
pub use text::{Text, Translate};
pub use value::{Value, Variables};
