//! The plain TIFFs that Particle Designer embeds: uncompressed, with 8 bits a sample.

use alloc::vec::Vec;
use kelapa_core::{Bitmap, Color, UVec2};

const WIDTH: usize = 256;
const HEIGHT: usize = 257;
const BITS_PER_SAMPLE: usize = 258;
const COMPRESSION: usize = 259;
const STRIP_OFFSETS: usize = 273;
const SAMPLES_PER_PIXEL: usize = 277;
const STRIP_BYTE_COUNTS: usize = 279;
const PLANAR_CONFIGURATION: usize = 284;
const EXTRA_SAMPLES: usize = 338;
const PREMULTIPLIED_ALPHA: usize = 1;

pub(super) fn is_tiff(bytes: &[u8]) -> bool {
    bytes.starts_with(b"MM\0*") || bytes.starts_with(b"II*\0")
}

struct Tiff<'a>(&'a [u8]);

impl Tiff<'_> {
    fn number(&self, at: usize, length: usize) -> Option<usize> {
        let bytes = self.0.get(at..)?.get(..length)?.iter();
        let append = |number: usize, byte: &u8| number << 8 | usize::from(*byte);
        let is_big_endian = self.0[0] == b'M';
        Some(if is_big_endian {
            bytes.fold(0, append)
        } else {
            bytes.rev().fold(0, append)
        })
    }

    /// The values of a tag of the first picture.
    fn values(&self, tag: usize) -> Option<impl Iterator<Item = usize>> {
        const SHORT: usize = 3;
        let directory = self.number(4, 4)?;
        let mut entries = (0..self.number(directory, 2)?).map(|index| directory + 2 + 12 * index);
        let entry = entries.find(|&entry| self.number(entry, 2) == Some(tag))?;
        let length = if self.number(entry + 2, 2)? == SHORT {
            2
        } else {
            4
        };
        let count = self.number(entry + 4, 4)?.min(self.0.len());
        // Values that fit in four bytes are in the entry itself.
        let first = if count * length <= 4 {
            entry + 8
        } else {
            self.number(entry + 8, 4)?
        };
        Some(
            (0..count)
                .map_while(move |index| self.number(first.checked_add(index * length)?, length)),
        )
    }

    fn value(&self, tag: usize) -> Option<usize> {
        self.values(tag)?.next()
    }
}

pub(super) fn decode(bytes: &[u8]) -> Option<Bitmap> {
    let tiff = Tiff(bytes);
    let is_plain = tiff.value(BITS_PER_SAMPLE) == Some(8)
        && tiff.value(COMPRESSION).unwrap_or(1) == 1
        && tiff.value(PLANAR_CONFIGURATION).unwrap_or(1) == 1;
    let width = tiff.value(WIDTH)?;
    let height = tiff.value(HEIGHT)?;
    let channels = tiff.value(SAMPLES_PER_PIXEL).unwrap_or(1);
    let length = width.checked_mul(height)?.checked_mul(channels)?;
    if !is_plain || !(1..=4).contains(&channels) || !(1..=bytes.len()).contains(&length) {
        return None;
    }
    let mut samples = Vec::new();
    for (start, count) in tiff
        .values(STRIP_OFFSETS)?
        .zip(tiff.values(STRIP_BYTE_COUNTS)?)
    {
        let wanted = count.min(length - samples.len());
        samples.extend_from_slice(bytes.get(start..)?.get(..wanted)?);
    }
    let is_premultiplied = tiff.value(EXTRA_SAMPLES) == Some(PREMULTIPLIED_ALPHA);
    let pixels = samples.chunks_exact(channels).flat_map(|pixel| {
        let alpha = if channels % 2 == 0 {
            pixel[channels - 1]
        } else {
            255
        };
        let color = match *pixel {
            [red, green, blue, ..] => [red, green, blue, alpha],
            _ => [pixel[0], pixel[0], pixel[0], alpha],
        };
        if is_premultiplied {
            Color::from_premultiplied(color).to_array()
        } else {
            color
        }
    });
    Bitmap::new(UVec2::new(width as u32, height as u32), pixels.collect()).ok()
}
