//! Whether what a reader makes of a file will fit in memory.
//!
//! A tree of tiny values takes many times the memory of its text, in allocations that would abort if they failed. So
//! each step of a reader first asks for what that step may take, while the steps before it hold what they did take.

use crate::Diagnostic;
use alloc::vec::Vec;

/// A shorter text is not worth the trial.
const LARGE: usize = 1 << 20;
/// No step takes more for a byte of text. Where there is so much room, nothing has to be counted.
const MOST_A_BYTE: usize = 512;

/// Refuses a `text` of 1 MiB or more unless the allocator can give the bytes that the next step has `needed`.
pub fn check_memory(
    file: &str,
    text: &str,
    needed: impl FnOnce() -> usize,
) -> Result<(), Diagnostic> {
    if text.len() < LARGE || has_room(text.len().saturating_mul(MOST_A_BYTE)) {
        return Ok(());
    }
    check_room(file, needed())
}

/// Refuses `file` unless the allocator can give so many bytes.
pub fn check_room(file: &str, bytes: usize) -> Result<(), Diagnostic> {
    let message = format_args!(
        "reading the file may take another {} MiB, more memory than there is",
        bytes >> 20
    );
    if has_room(bytes) {
        Ok(())
    } else {
        Err(Diagnostic::limit(file, message))
    }
}

/// The sum of a weight for each byte of a text.
pub fn weigh(text: &str, weight: impl FnMut(u8) -> usize) -> usize {
    text.bytes().map(weight).fold(0, usize::saturating_add)
}

fn has_room(bytes: usize) -> bool {
    let mut trial = Vec::<u8>::new();
    let outcome = trial.try_reserve_exact(bytes);
    core::hint::black_box(trial);
    outcome.is_ok()
}
