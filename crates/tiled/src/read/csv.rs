//! Layer data as CSV, which is most of the text of most maps.
//!
//! A plain loop spends its time guessing wrong where each number ends. So the starts of the numbers
//! are found 64 bytes at a time, as bits, and each number is then read with no branch on its
//! length.

use super::decode::{Result, reserve};
use alloc::{format, string::String, vec::Vec};

const BLOCK: usize = 64;
/// Bit 4 of each of eight bytes. Of the bytes that CSV may hold, only digits (0x30 to 0x39) have
/// it.
const DIGIT_BITS: u64 = 0x1010_1010_1010_1010;

/// Reads numbers between commas and white space, into four little-endian bytes each. It stops soon
/// after `cells`.
pub(super) fn decode(text: &str, cells: usize) -> Result<Vec<u8>> {
    let bytes = text.as_bytes();
    // With no early exit, the compiler checks many bytes at once.
    let is_clean = bytes.iter().fold(true, |all, &byte| all & is_allowed(byte));
    if !is_clean {
        let clean_start = bytes.iter().take_while(|&&byte| is_allowed(byte));
        return Err(describe_fault(text, clean_start.count()));
    }

    let mut gids = Vec::new();
    reserve(&mut gids, cells.min(bytes.len() / 2) + BLOCK)?;
    let (blocks, rest) = bytes.as_chunks::<BLOCK>();
    let mut last_block = [b','; BLOCK];
    last_block[..rest.len()].copy_from_slice(rest);

    // A number starts at a digit that does not follow one. With the lowest bit on the left:
    //   text    12,0,345
    //   digits  11010111
    //   starts  10010100
    let mut digits = 0u64;
    for (index, block) in blocks.iter().chain([&last_block]).enumerate() {
        let ended_in_digit = digits >> 63;
        digits = digit_mask(block);
        let follows_digit = digits << 1 | ended_in_digit;
        let mut starts = digits & !follows_digit;
        while starts != 0 {
            let at = index * BLOCK + starts.trailing_zeros() as usize;
            let Some(gid) = leading_number(&bytes[at..]) else {
                return Err(describe_fault(text, at));
            };
            gids.push(gid.to_le_bytes());
            // This clears the lowest bit.
            starts &= starts - 1;
        }
        if gids.len() > cells {
            break;
        }
    }
    Ok(gids.into_flattened())
}

#[inline]
fn is_allowed(byte: u8) -> bool {
    byte.is_ascii_digit() | (byte == b',') | (byte == b' ') | matches!(byte, b'\t'..=b'\r')
}

/// One bit for each byte of a block, set if it is a digit.
#[inline]
fn digit_mask(block: &[u8; BLOCK]) -> u64 {
    let (words, _) = block.as_chunks();
    u64::from_le_bytes(core::array::from_fn(|index| {
        // Each byte becomes 0 or 1. The product then gathers those eight bits in its top byte.
        let flags = (u64::from_le_bytes(words[index]) & DIGIT_BITS) >> 4;
        (flags.wrapping_mul(0x0102_0408_1020_4080) >> 56) as u8
    }))
}

/// The number that `bytes` start with, unless it is too large.
#[inline]
fn leading_number(bytes: &[u8]) -> Option<u32> {
    if let Some(&first) = bytes.first_chunk() {
        let word = u64::from_le_bytes(first);
        let digit_count = (!word & DIGIT_BITS).trailing_zeros() / 8;
        // Up to four digits are read at once. For `345,`, with the lowest byte on the left:
        //   digits  [0, 3, 4, 5]   the shift drops what follows the number, and brings in leading zeros
        //   pairs   [03, 45]       each pair is ten times its first digit, plus its second
        //   number  345            a hundred times the first pair, plus the second
        if digit_count <= 4 {
            let digits = (word as u32 & 0x0f0f_0f0f).wrapping_shl(32 - 8 * digit_count);
            let pairs = (digits.wrapping_mul(10 << 8 | 1) >> 8) & 0x00ff_00ff;
            return Some(pairs.wrapping_mul(100 << 16 | 1) >> 16);
        }
    }
    let mut digits = bytes.iter().take_while(|byte| byte.is_ascii_digit());
    digits.try_fold(0u32, |number, digit| {
        number.checked_mul(10)?.checked_add(u32::from(digit - b'0'))
    })
}

/// Names the cell that the byte `at` is in, and what is written there.
#[cold]
fn describe_fault(text: &str, at: usize) -> String {
    let is_gap = |letter: char| letter == ',' || letter.is_ascii_whitespace();
    let before = &text[..text.floor_char_boundary(at)];
    let start = before.rfind(is_gap).map_or(0, |gap| gap + 1);
    let earlier = text[..start].split(is_gap);
    let cell = earlier.filter(|number| !number.is_empty()).count();
    let found = text[start..].split(is_gap).next().unwrap_or_default();
    format!("cell {cell} is `{found:.30}`; expected a whole number from 0 to 4294967295")
}
