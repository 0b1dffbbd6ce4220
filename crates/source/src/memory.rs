//! Whether a parsed file will fit in memory.

use crate::Diagnostic;
use alloc::vec::Vec;

/// A shorter text is not worth the count.
const LARGE: usize = 1 << 20;

/// Refuses a large text unless the allocator can give `bytes_each` for every byte of it that `starts_part`.
///
/// A tree of tiny values takes many times the memory of its text, in allocations that would abort if they failed.
pub fn check_memory(
    file: &str,
    text: &str,
    starts_part: impl Fn(u8) -> bool,
    bytes_each: usize,
) -> Result<(), Diagnostic> {
    if text.len() < LARGE {
        return Ok(());
    }
    // Sums that fit a byte are the quickest in vectors.
    let count = |chunk: &[u8]| usize::from(chunk.iter().map(|&byte| u8::from(starts_part(byte))).sum::<u8>());
    let needed = text.as_bytes().chunks(128).map(count).sum::<usize>().saturating_mul(bytes_each);
    let mut trial = Vec::<u8>::new();
    let outcome = trial.try_reserve_exact(needed);
    core::hint::black_box(trial);
    outcome.map_err(|_| {
        Diagnostic::limit(
            file,
            format_args!("reading the file may take {} MiB, more memory than there is", needed >> 20),
        )
    })
}

#[cfg(test)]
mod tests {
    use alloc::string::ToString;

    #[test]
    fn a_large_text_needs_room_for_its_parts() {
        let text = "0,".repeat(super::LARGE);
        let check = |bytes_each| super::check_memory("a.json", &text, |byte| byte == b',', bytes_each);
        assert_eq!(check(8), Ok(()));
        assert!(check(usize::MAX).unwrap_err().to_string().contains("more memory than there is"));
    }
}
