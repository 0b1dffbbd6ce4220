//! Projects through the public API.

mod corpus;
