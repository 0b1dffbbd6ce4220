//! A hash of what a game did.

use core::fmt::{self, Debug, Write};

/// FNV-1a over `Debug` text, which tells any two floats apart and does not depend on the width of
/// `usize`.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct Digest(u64);

impl Digest {
    pub(crate) fn add(&mut self, value: impl Debug) {
        _ = write!(self, "{value:?};");
    }
}

impl Default for Digest {
    fn default() -> Self {
        Self(0xcbf2_9ce4_8422_2325)
    }
}

impl Write for Digest {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.0 = text.bytes().fold(self.0, |hash, byte| {
            (hash ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3)
        });
        Ok(())
    }
}

impl fmt::Display for Digest {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:016x}", self.0)
    }
}
