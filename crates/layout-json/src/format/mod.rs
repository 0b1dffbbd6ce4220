//! Kelapa's own layout format.
//!
//! One table, in `keys`, lists the keys of a node. Reading, writing and the JSON Schema all come
//! from it, and from the codec of each key's type.

#[cfg(feature = "timelines")]
mod animations;
mod codec;
mod general;
mod geometry;
mod keys;
mod layers;
mod looks;
mod presets;
mod print;
mod reader;
mod schema;
mod siblings;
mod themes;
mod writer;

pub(crate) use reader::fill;
pub use schema::schema;
pub use writer::write;

/// The versions of the format. They differ only in what a node starts as.
#[derive(Clone, Copy, PartialEq)]
enum Version {
    /// The first types look as their keys say, and no more.
    Plain = 1,
    /// Controls, labels and panels start in the theme's style, with room to suit it.
    Themed = 2,
}

impl Version {
    fn of(source: &crate::file::Source<'_>) -> Option<Self> {
        let written = source.top.at(crate::file::VERSION_KEY);
        [Self::Plain, Self::Themed]
            .into_iter()
            .find(|version| *written == version.to_json())
    }

    fn to_json(self) -> codec::Json {
        codec::Json::Number((self as u8).into())
    }
}
