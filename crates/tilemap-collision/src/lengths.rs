//! Checking that the arrays of a batch are equally long.

use core::fmt;

/// The arrays of a batch differ in length. Nothing was written.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct LengthMismatch {
    /// The field or argument that differs from the first array.
    pub array: &'static str,
    /// The length of the first array.
    pub expected: usize,
    /// The length of this one.
    pub found: usize,
}

impl fmt::Display for LengthMismatch {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "the batch has {} entries, but `{}` has {}",
            self.expected, self.array, self.found
        )
    }
}

impl core::error::Error for LengthMismatch {}

/// Returns `expected` if all the named arrays have that length.
pub(crate) fn same_length<const N: usize>(
    expected: usize,
    arrays: [(&'static str, usize); N],
) -> Result<usize, LengthMismatch> {
    for (array, found) in arrays {
        if found != expected {
            return Err(LengthMismatch {
                array,
                expected,
                found,
            });
        }
    }
    Ok(expected)
}

/// Sets each of `len` results from its index.
#[inline(always)]
pub(crate) fn fill<T>(
    len: usize,
    results: &mut [T],
    mut result: impl FnMut(usize) -> T,
) -> Result<(), LengthMismatch> {
    same_length(len, [("results", results.len())])?;
    for (index, slot) in results.iter_mut().enumerate() {
        *slot = result(index);
    }
    Ok(())
}
