//! Layer data into gids of four little-endian bytes. Memory grows with the data, never with a declared size.

use alloc::{format, string::String, vec::Vec};
use base64::{Engine, engine::general_purpose::STANDARD_PAD_INDIFFERENT};

/// The message says what is wrong; the caller adds where.
type Result<T> = core::result::Result<T, String>;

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

/// Reads numbers between commas and white space. It stops soon after `cells` of them.
pub(super) fn csv(text: &str, cells: usize) -> Result<Vec<u8>> {
    let bytes = text.as_bytes();
    let most = cells.min(bytes.len() / 2) + 1;
    let mut gids = Vec::new();
    reserve(&mut gids, most)?;
    let mut at = 0;
    while at < bytes.len() && gids.len() < most {
        let (gid, digits) = leading_number(&bytes[at..]);
        let end = at + digits;
        let is_parted = bytes.get(end).is_none_or(|&next| next == b',' || next.is_ascii_whitespace());
        let (Ok(gid), true) = (u32::try_from(gid), is_parted) else {
            let found = text[at..].split([',', ' ', '\r', '\n']).next().unwrap_or_default();
            return Err(format!("cell {} is `{found:.30}`; expected a whole number from 0 to 4294967295", gids.len()));
        };
        if digits > 0 {
            gids.push(gid.to_le_bytes());
        }
        at = end + 1;
    }
    Ok(gids.into_flattened())
}

/// The number at the start, and how many digits it has.
#[inline]
fn leading_number(bytes: &[u8]) -> (u64, usize) {
    // Up to seven digits are read at once, with no branch on their count, which a processor could not predict.
    if let Some(&first) = bytes.first_chunk() {
        let values = u64::from_le_bytes(first) ^ 0x3030_3030_3030_3030;
        let others = (values.wrapping_add(0x7676_7676_7676_7676) | values) & 0x8080_8080_8080_8080;
        let digits = others.trailing_zeros() / 8;
        if (1..8).contains(&digits) {
            let ones = values << (64 - 8 * digits);
            let hundreds = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff_00ff_00ff;
            let myriads = (hundreds.wrapping_mul(100 << 16 | 1) >> 16) & 0x0000_ffff_0000_ffff;
            return (myriads.wrapping_mul(10_000 << 32 | 1) >> 32, digits as usize);
        }
    }
    let digits = bytes.iter().take_while(|byte| byte.is_ascii_digit());
    digits.fold((0, 0), |(number, count), digit| {
        (number.saturating_mul(10).saturating_add(u64::from(digit - b'0')), count + 1)
    })
}

pub(super) fn base64(text: &str) -> Result<Vec<u8>> {
    let decoded = STANDARD_PAD_INDIFFERENT.decode(text.trim_ascii()).or_else(|_| {
        let unwrapped: Vec<u8> = text.bytes().filter(|byte| !byte.is_ascii_whitespace()).collect();
        STANDARD_PAD_INDIFFERENT.decode(unwrapped)
    });
    decoded.map_err(|error| format!("the data is not base64: {error}"))
}

/// Inflates no further than a little past `length` bytes.
#[cfg_attr(not(any(feature = "zlib", feature = "zstd")), expect(unused_variables))]
pub(super) fn inflate(data: &[u8], compression: Compression, length: usize) -> Result<Vec<u8>> {
    match compression {
        #[cfg(feature = "zlib")]
        Compression::Zlib | Compression::Gzip => deflate::inflate(data, length),
        #[cfg(feature = "zstd")]
        Compression::Zstd => inflate_zstd(data, length),
        #[cfg(not(all(feature = "zlib", feature = "zstd")))]
        _ => {
            let feature = if compression == Compression::Zstd { "zstd" } else { "zlib" };
            Err(format!("this compression needs the `{feature}` feature of kelapa-tiled"))
        }
    }
}

fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    items.try_reserve_exact(more).map_err(|_| "there is not enough memory for the layer".into())
}

/// Makes more room to inflate into, up to one byte more than `length`, which shows that there is too much.
#[cfg(any(feature = "zlib", feature = "zstd"))]
fn grow(output: &mut Vec<u8>, length: usize) -> Result<()> {
    let size = output.len().saturating_mul(4).max(1 << 20).min(length.saturating_add(1));
    reserve(output, size - output.len())?;
    output.resize(size, 0);
    Ok(())
}

#[cfg(feature = "zstd")]
fn inflate_zstd(data: &[u8], length: usize) -> Result<Vec<u8>> {
    use ruzstd::{decoding::StreamingDecoder, io::Read};
    // The decoder holds back a whole window before it yields a byte. 8 MiB is the most that ordinary levels ask for.
    let window = (length as u64).saturating_mul(2).max(8 << 20);
    let damaged = |error: &dyn core::fmt::Display| format!("the zstd data is damaged: {error}");
    let mut decoder = StreamingDecoder::new_with_max_window_size(data, window).map_err(|error| damaged(&error))?;
    let (mut output, mut filled) = (Vec::new(), 0);
    while filled <= length {
        if filled == output.len() {
            grow(&mut output, length)?;
        }
        match decoder.read(&mut output[filled..]).map_err(|error| damaged(&error))? {
            0 => break,
            count => filled += count,
        }
    }
    output.truncate(filled);
    Ok(output)
}

#[cfg(feature = "zlib")]
mod deflate {
    use super::{Result, grow};
    use alloc::{boxed::Box, vec::Vec};
    use miniz_oxide::inflate::TINFLStatus;
    use miniz_oxide::inflate::core::{DecompressorOxide, decompress, inflate_flags::*};

    /// Tells zlib from gzip by the header, as Tiled does: some tools mislabel them.
    pub(super) fn inflate(data: &[u8], length: usize) -> Result<Vec<u8>> {
        let gzip = gzip_body(data);
        let mut rest = gzip.unwrap_or(data);
        let flags =
            TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF | if gzip.is_some() { 0 } else { TINFL_FLAG_PARSE_ZLIB_HEADER };
        let mut state = Box::<DecompressorOxide>::default();
        let (mut output, mut filled) = (Vec::new(), 0);
        while filled <= length {
            grow(&mut output, length)?;
            let (status, read, written) = decompress(&mut state, rest, &mut output, filled, flags);
            (rest, filled) = (rest.get(read..).unwrap_or_default(), filled + written);
            match status {
                TINFLStatus::HasMoreOutput if filled == output.len() => {}
                TINFLStatus::Done
                    if gzip.is_none() || rest.starts_with(&crc32fast::hash(&output[..filled]).to_le_bytes()) =>
                {
                    break;
                }
                _ => return Err("the compressed data is damaged or cut short".into()),
            }
        }
        output.truncate(filled);
        Ok(output)
    }

    /// What follows a gzip header (RFC 1952).
    fn gzip_body(data: &[u8]) -> Option<&[u8]> {
        let (&[0x1f, 0x8b, 8, flags, ..], mut rest) = data.split_first_chunk::<10>()? else { return None };
        let [has_checksum, has_extra, has_name, has_comment] = [2, 4, 8, 16].map(|bit| flags & bit != 0);
        if has_extra {
            rest = rest.get(2 + usize::from(u16::from_le_bytes(*rest.first_chunk()?))..)?;
        }
        for _ in 0..u8::from(has_name) + u8::from(has_comment) {
            rest = &rest[rest.iter().position(|&byte| byte == 0)? + 1..];
        }
        rest.get(if has_checksum { 2 } else { 0 }..)
    }
}
