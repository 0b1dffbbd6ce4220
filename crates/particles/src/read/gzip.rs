//! The wrapper that gzip puts round deflated data, which the inflating library does not read.

/// What follows a gzip header (RFC 1952), or `None` if the data does not start with one.
pub(super) fn body(data: &[u8]) -> Option<&[u8]> {
    let (&[0x1f, 0x8b, 8, flags, ..], mut rest) = data.split_first_chunk::<10>()? else {
        return None;
    };
    let [has_checksum, has_extra, has_name, has_comment] =
        [2, 4, 8, 16].map(|bit| flags & bit != 0);
    if has_extra {
        let length = u16::from_le_bytes(*rest.first_chunk()?);
        rest = rest.get(2 + usize::from(length)..)?;
    }
    // The name and the comment each end with a NUL.
    for _ in 0..u8::from(has_name) + u8::from(has_comment) {
        let end = rest.iter().position(|&byte| byte == 0)?;
        rest = &rest[end + 1..];
    }
    rest.get(if has_checksum { 2 } else { 0 }..)
}
