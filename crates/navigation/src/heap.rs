//! Arrays whose size a map dictates.

use crate::NavigationError;
use alloc::vec::Vec;

/// Makes `array` hold `length` copies of `value`. A map dictates the length, so it may be refused.
pub(crate) fn refill<T: Clone>(
    array: &mut Vec<T>,
    length: usize,
    value: T,
) -> Result<(), NavigationError> {
    array.clear();
    if array.try_reserve_exact(length).is_err() {
        let bytes = length.saturating_mul(size_of::<T>());
        return Err(NavigationError::OutOfMemory { bytes });
    }
    array.resize(length, value);
    Ok(())
}

/// The memory that `array` holds.
pub(crate) fn bytes_of<T>(array: &Vec<T>) -> usize {
    array.capacity() * size_of::<T>()
}
