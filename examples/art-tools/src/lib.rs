//! What the `art` examples of both games share. It needs Debian's optipng, vorbis-tools,
//! python3-fonttools and fonts-wqy-microhei.

pub mod canvas;
pub mod chimes;
pub mod palette;
pub mod tools;
