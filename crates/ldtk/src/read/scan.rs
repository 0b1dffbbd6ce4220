//! The two loops over bytes that most of the reading time goes to.

/// Takes a number that is one to nine digits and nothing else off the front of `rest`.
#[inline(always)]
pub(super) fn small_int(rest: &mut &[u8]) -> Option<i32> {
    let mut number = 0;
    let mut length = 0;
    while let Some(&digit @ b'0'..=b'9') = rest.get(length)
        && length < 9
    {
        number = number * 10 + i32::from(digit - b'0');
        length += 1;
    }
    let after = &rest[length..];
    if length == 0 || matches!(after, [b'0'..=b'9' | b'.' | b'e' | b'E', ..]) {
        return None;
    }
    *rest = after;
    Some(number)
}

/// How many bytes come before the first quote or backslash.
///
/// Keys are short, so this looks at eight bytes at a time in one word. An exclusive or makes the
/// wanted byte zero, and subtracting one from each byte sets the top bit of the first that is zero.
#[inline(always)]
pub(super) fn plain_length(bytes: &[u8]) -> usize {
    const ONES: u64 = u64::from_le_bytes([1; 8]);
    let (words, tail) = bytes.as_chunks();
    for (index, &word) in words.iter().enumerate() {
        let marks_of = |wanted: u8| {
            let differences = u64::from_le_bytes(word) ^ (ONES * u64::from(wanted));
            differences.wrapping_sub(ONES) & !differences & (ONES << 7)
        };
        let marks = marks_of(b'"') | marks_of(b'\\');
        if marks != 0 {
            return index * 8 + marks.trailing_zeros() as usize / 8;
        }
    }
    let plain = tail.iter().take_while(|byte| !matches!(byte, b'"' | b'\\'));
    words.len() * 8 + plain.count()
}
