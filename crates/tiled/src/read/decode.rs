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
    let wrong = |at: usize| {
        let is_gap = |letter: char| letter == ',' || letter.is_ascii_whitespace();
        let start = text[..text.floor_char_boundary(at)]
            .rfind(is_gap)
            .map_or(0, |gap| gap + 1);
        let cell = text[..start]
            .split(is_gap)
            .filter(|number| !number.is_empty())
            .count();
        let found = text[start..].split(is_gap).next().unwrap_or_default();
        format!("cell {cell} is `{found:.30}`; expected a whole number from 0 to 4294967295")
    };
    let is_allowed = |byte: u8| {
        byte.is_ascii_digit() | (byte == b',') | (byte == b' ') | matches!(byte, b'\t'..=b'\r')
    };
    if !bytes.iter().fold(true, |all, &byte| all & is_allowed(byte)) {
        return Err(wrong(
            bytes.iter().take_while(|&&byte| is_allowed(byte)).count(),
        ));
    }

    // The starts of numbers are found 64 bytes at a time, so that reading one number does not wait for the last.
    let mut gids = Vec::new();
    reserve(&mut gids, cells.min(bytes.len() / 2) + 64)?;
    let (blocks, rest) = bytes.as_chunks::<64>();
    let mut last = [b','; 64];
    last[..rest.len()].copy_from_slice(rest);
    let mut digits = 0u64;
    for (index, block) in blocks.iter().chain([&last]).enumerate() {
        let follows_digit = digits >> 63;
        digits = u64::from_le_bytes(core::array::from_fn(|word| {
            digit_bits(block.as_chunks().0[word])
        }));
        let mut starts = digits & !(digits << 1 | follows_digit);
        while starts != 0 {
            let at = index * 64 + starts.trailing_zeros() as usize;
            gids.push(
                leading_number(&bytes[at..])
                    .ok_or_else(|| wrong(at))?
                    .to_le_bytes(),
            );
            starts &= starts - 1;
        }
        if gids.len() > cells {
            break;
        }
    }
    Ok(gids.into_flattened())
}

/// Of the bytes that CSV may hold, only digits have this bit.
const DIGIT_BITS: u64 = 0x1010_1010_1010_1010;

/// One bit for each of eight bytes, set if it is a digit.
#[inline]
fn digit_bits(word: [u8; 8]) -> u8 {
    (((u64::from_le_bytes(word) & DIGIT_BITS) >> 4).wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
}

/// The number that `bytes` start with, unless it is too large.
#[inline]
fn leading_number(bytes: &[u8]) -> Option<u32> {
    // Up to four digits are read at once, with no branch on their count, which a processor could not predict.
    if let Some(&first) = bytes.first_chunk() {
        let word = u64::from_le_bytes(first);
        let digit_count = (!word & DIGIT_BITS).trailing_zeros() / 8;
        if digit_count <= 4 {
            let ones = (word as u32 & 0x0f0f_0f0f).wrapping_shl(32 - 8 * digit_count);
            let hundreds = (ones.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff;
            return Some(hundreds.wrapping_mul(100 << 16 | 1) >> 16);
        }
    }
    let mut digits = bytes.iter().take_while(|byte| byte.is_ascii_digit());
    digits.try_fold(0u32, |number, digit| {
        number.checked_mul(10)?.checked_add(u32::from(digit - b'0'))
    })
}

pub(super) fn base64(text: &str) -> Result<Vec<u8>> {
    let decoded = STANDARD_PAD_INDIFFERENT
        .decode(text.trim_ascii())
        .or_else(|_| {
            let unwrapped: Vec<u8> = text
                .bytes()
                .filter(|byte| !byte.is_ascii_whitespace())
                .collect();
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

fn reserve<T>(items: &mut Vec<T>, more: usize) -> Result<()> {
    items
        .try_reserve_exact(more)
        .map_err(|_| "there is not enough memory for the layer".into())
}

/// Makes more room to inflate into, up to one byte more than `length`, which shows that there is too much.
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
    // The decoder holds back a whole window before it yields a byte. 8 MiB is the most that ordinary levels ask for.
    let window = (length as u64).saturating_mul(2).max(8 << 20);
    let damaged = |error: &dyn core::fmt::Display| format!("the zstd data is damaged: {error}");
    let mut decoder = StreamingDecoder::new_with_max_window_size(data, window)
        .map_err(|error| damaged(&error))?;
    let (mut output, mut filled) = (Vec::new(), 0);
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
        let flags = TINFL_FLAG_USING_NON_WRAPPING_OUTPUT_BUF
            | if gzip.is_some() {
                0
            } else {
                TINFL_FLAG_PARSE_ZLIB_HEADER
            };
        let mut state = Box::<DecompressorOxide>::default();
        let (mut output, mut filled) = (Vec::new(), 0);
        while filled <= length {
            grow(&mut output, length)?;
            let (status, read, written) = decompress(&mut state, rest, &mut output, filled, flags);
            (rest, filled) = (rest.get(read..).unwrap_or_default(), filled + written);
            match status {
                TINFLStatus::HasMoreOutput if filled == output.len() => {}
                TINFLStatus::Done
                    if gzip.is_none()
                        || rest.starts_with(&crc32fast::hash(&output[..filled]).to_le_bytes()) =>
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
        let (&[0x1f, 0x8b, 8, flags, ..], mut rest) = data.split_first_chunk::<10>()? else {
            return None;
        };
        let [has_checksum, has_extra, has_name, has_comment] =
            [2, 4, 8, 16].map(|bit| flags & bit != 0);
        if has_extra {
            rest = rest.get(2 + usize::from(u16::from_le_bytes(*rest.first_chunk()?))..)?;
        }
        for _ in 0..u8::from(has_name) + u8::from(has_comment) {
            rest = &rest[rest.iter().position(|&byte| byte == 0)? + 1..];
        }
        rest.get(if has_checksum { 2 } else { 0 }..)
    }
}
