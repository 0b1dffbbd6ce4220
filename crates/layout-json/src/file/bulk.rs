//! How much a layout holds once its includes and styles are copied into place.

use super::Dialect;
use core::ops::AddAssign;
use kelapa_source::{Diagnostic, FileLimits, json::Value};

/// An amount of a layout.
#[derive(Clone, Copy, Default)]
pub(crate) struct Bulk {
    bytes: usize,
    /// The values that the tree may keep a copy of. Any other only sets a field of a node, and
    /// nodes have their own limit.
    values: usize,
}

impl Bulk {
    pub(crate) fn of_bytes(bytes: usize) -> Self {
        Self { bytes, values: 0 }
    }

    /// A whole file, of so many `bytes`, which parse to `top`.
    pub(crate) fn of_file(bytes: usize, top: &Value<'_>, dialect: Dialect) -> Self {
        // A Cocos Studio node of an unknown class keeps all of its keys.
        let values = if dialect == Dialect::Kelapa {
            count_kept(top)
        } else {
            count_all(top)
        };
        Self { bytes, values }
    }

    /// A style. Each of its values counts as a byte, besides the bytes of its keys and text.
    pub(crate) fn of_style(style: &Value<'_>) -> Self {
        let mut bytes = 0;
        style.walk(&mut |value| {
            let key_bytes: usize = value.entries().iter().map(|(key, _)| key.len()).sum();
            bytes += 1 + key_bytes + value.as_str().map_or(0, str::len);
        });
        Self {
            bytes,
            values: count_kept(style),
        }
    }

    /// Refuses the layout `file` if this is more than one file may hold.
    pub(crate) fn check(self, file: &str, limits: FileLimits) -> Result<(), Diagnostic> {
        let (limit, things) = if self.bytes > limits.bytes {
            (limits.bytes, "bytes")
        } else if self.values > limits.values {
            (limits.values, "values")
        } else {
            return Ok(());
        };
        let message = format_args!(
            "with its includes and styles expanded, it passes the limit of {limit} {things}"
        );
        Err(Diagnostic::limit(file, message))
    }
}

fn count_all(value: &Value<'_>) -> usize {
    let mut count = 0;
    value.walk(&mut |_| count += 1);
    count
}

/// The values under the keys of our format that can hold any number of them.
fn count_kept(value: &Value<'_>) -> usize {
    let mut count = value.items().iter().map(count_kept).sum();
    for (key, inner) in value.entries() {
        count += match &**key {
            "data" | "properties" | "animations" => count_all(inner),
            _ => count_kept(inner),
        };
    }
    count
}

impl AddAssign for Bulk {
    fn add_assign(&mut self, other: Self) {
        self.bytes = self.bytes.saturating_add(other.bytes);
        self.values = self.values.saturating_add(other.values);
    }
}
