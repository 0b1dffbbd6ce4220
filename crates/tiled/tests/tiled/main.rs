//! Maps through the public API.
#![cfg(all(feature = "xml", feature = "json", feature = "zlib", feature = "zstd"))]

mod corpus;
mod support;
