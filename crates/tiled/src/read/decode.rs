//! Layer data into gids of four little-endian bytes. Memory grows with the data, never with a
//! declared size.

use alloc::{format, string::String, vec::Vec};
use base64::{Engine, engine::general_purpose::STANDARD_PAD_INDIFFERENT};

/// The message says what is wrong; the caller adds where.
pub(super) type Result<T> = core::result::Result<T, String>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Compression {
    Zlib,
    Gzip,
    Zstd,
}

pub(super) fn numbers(gids: &[u32]) -> Result<Vec<u8>> {
    let mut stored = Vec::new();
    reserve(&mut stored, gids.len())?;
    stored.extend(gids.iter().map(|gid| gid.to_le_bytes()));
    Ok(stored.into_flattened())
}

pub(super) fn base64(text: &str) -> Result<Vec<u8>> {
    // Tiled writes one line. Only data that some tool has wrapped needs a copy without its white
    // space.
    if let Ok(bytes) = STANDARD_PAD_INDIFFERENT.decode(text.trim_ascii()) {
        return Ok(bytes);
    }
    let mut unwrapped = Vec::from(text);
    unwrapped.retain(|byte| !byte.is_ascii_whitespace());
    let decoded = STANDARD_PAD_INDIFFERENT.decode(unwrapped);
    decoded.map_err(|error| format!("the data is not base64: {error}"))
}

/// Inflates no further than a little past `length` bytes.
#[cfg_attr(not(any(feature = "zlib", feature = "zstd")), expect(unused_variables))]
pub(super) fn inflate(data: &[u8], compression: Compression, length: usize) -> Result<Vec<u8>> {
    match compression {
        #[cfg(feature = "zlib")]
        Compression::Zlib | Compression::Gzip => inflate_zlib_or_gzip(data, length),
        #[cfg(feature = "zstd")]
        Compression::Zstd => inflate_zstd(data, length),
        #[cfg(not(all(feature = "zlib", feature = "zstd")))]
        _ => {
            let feature = if compression == Compression::Zstd {
                "zstd"
            } else {
                "zlib"
            };
            Err(format!(
                "this compression needs the `{feature}` feature of kelapa-tiled"
            ))
        }
    }
}

pub(super) fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    items
        .try_reserve_exact(more)
        .map_err(|_| "there is not enough memory for the layer".into())
}

/// Makes more room to inflate into, up to one byte more than `length`, which shows that there is
/// too much.
#[cfg(any(feature = "zlib", feature = "zstd"))]
fn grow(output: &mut Vec<u8>, length: usize) -> Result<()> {
    let size = output
        .len()
        .saturating_mul(4)
        .max(1 << 20)
        .min(length.saturating_add(1));
    reserve(output, size - output.len())?;
    output.resize(size, 0);
    Ok(())
}

#[cfg(feature = "zstd")]
fn inflate_zstd(data: &[u8], length: usize) -> Result<Vec<u8>> {
    use ruzstd::{decoding::StreamingDecoder, io::Read};
    // The decoder holds back a whole window before it yields a byte. 8 MiB is the most that
    // ordinary levels ask for.
    let window = (length as u64).saturating_mul(2).max(8 << 20);
    let damaged = |error: &dyn core::fmt::Display| format!("the zstd data is damaged: {error}");
    let mut decoder = StreamingDecoder::new_with_max_window_size(data, window)
        .map_err(|error| damaged(&error))?;
    let mut output = Vec::new();
    let mut filled = 0;
    while filled <= length {
        if filled == output.len() {
            grow(&mut output, length)?;
        }
        match decoder
            .read(&mut output[filled..])
            .map_err(|error| damaged(&error))?
        {
            0 => break,
            count => filled += count,
        }
    }
    output.truncate(filled);
    Ok(output)
}

/// Tells zlib from gzip by the header, as Tiled does: some tools mislabel them.
#[cfg(feature = "zlib")]
fn inflate_zlib_or_gzip(data: &[u8], length: usize) -> Result<Vec<u8>> {
    use zlib_rs::{Inflate, InflateFlush, Status};
    // This is zlib's way to ask for either header, and for the largest window.
    const WINDOW_BITS: u8 = 32 + 15;
    let mut decoder = Inflate::new(true, WINDOW_BITS);
    let mut output = Vec::new();
    let mut filled = 0;
    while filled <= length {
        grow(&mut output, length)?;
        let rest = &data[decoder.total_in() as usize..];
        let status = decoder.decompress(rest, &mut output[filled..], InflateFlush::NoFlush);
        filled = decoder.total_out() as usize;
        match status {
            Ok(Status::StreamEnd) => break,
            Ok(_) if filled == output.len() => {}
            _ => return Err("the compressed data is damaged or cut short".into()),
        }
    }
    output.truncate(filled);
    Ok(output)
}
