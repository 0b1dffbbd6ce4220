//! Pixels in memory.

use crate::Color;
use alloc::vec::Vec;
use core::fmt;
use glam::UVec2;

/// Rows of RGBA pixels from the top, with straight alpha, as a PNG holds them.
///
/// ```
/// use kelapa_core::{Bitmap, Color, UVec2};
///
/// let mut bitmap = Bitmap::filled(UVec2::new(2, 1), Color::BLACK)?;
/// bitmap.set(UVec2::new(1, 0), Color::WHITE);
/// assert_eq!(bitmap.bytes(), [0, 0, 0, 255, 255, 255, 255, 255]);
/// # Ok::<(), kelapa_core::BitmapError>(())
/// ```
#[derive(Clone, PartialEq, Eq)]
pub struct Bitmap {
    size: UVec2,
    bytes: Vec<u8>,
}

impl Bitmap {
    /// Takes four bytes a pixel.
    ///
    /// # Errors
    /// There are not four bytes for each pixel.
    pub fn new(size: UVec2, bytes: Vec<u8>) -> Result<Self, BitmapError> {
        if Self::byte_count(size) != Some(bytes.len()) {
            return Err(BitmapError::ByteCount {
                size,
                found: bytes.len(),
            });
        }
        Ok(Self { size, bytes })
    }

    /// A bitmap of one colour.
    ///
    /// # Errors
    /// There is no memory for a bitmap of this size.
    pub fn filled(size: UVec2, color: Color) -> Result<Self, BitmapError> {
        let count = Self::byte_count(size).ok_or(BitmapError::OutOfMemory { size })?;
        let mut pixels = Vec::new();
        pixels
            .try_reserve_exact(count / 4)
            .map_err(|_| BitmapError::OutOfMemory { size })?;
        pixels.resize(count / 4, color.to_array());
        Ok(Self {
            size,
            bytes: pixels.into_flattened(),
        })
    }

    fn byte_count(size: UVec2) -> Option<usize> {
        (size.x as usize)
            .checked_mul(size.y as usize)?
            .checked_mul(4)
    }

    /// Width and height in pixels.
    pub fn size(&self) -> UVec2 {
        self.size
    }

    /// Four bytes a pixel.
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Gives up the bytes.
    pub fn into_bytes(self) -> Vec<u8> {
        self.bytes
    }

    /// Every pixel, row by row.
    pub fn pixels(&self) -> &[[u8; 4]] {
        self.bytes.as_chunks().0
    }

    /// Every pixel, row by row, to change.
    pub fn pixels_mut(&mut self) -> &mut [[u8; 4]] {
        self.bytes.as_chunks_mut().0
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl DoubleEndedIterator<Item = &[[u8; 4]]> + ExactSizeIterator {
        self.pixels().chunks_exact(self.size.x.max(1) as usize)
    }

    /// The pixel at a column and row, if that is inside.
    #[inline]
    pub fn get(&self, at: UVec2) -> Option<Color> {
        self.index(at).map(|index| self.pixels()[index].into())
    }

    /// Changes one pixel. A place outside is ignored.
    #[inline]
    pub fn set(&mut self, at: UVec2, color: Color) {
        if let Some(index) = self.index(at) {
            self.pixels_mut()[index] = color.to_array();
        }
    }

    /// A copy whose colours are multiplied by their opacity, as renderers keep their textures.
    pub fn premultiplied(&self) -> Self {
        let mut copy = self.clone();
        copy.premultiply();
        copy
    }

    /// The same, in place.
    pub fn premultiply(&mut self) {
        for pixel in self.translucent() {
            *pixel = Color::from(*pixel).premultiplied();
        }
    }

    /// Undoes [`premultiply`](Self::premultiply).
    pub fn unpremultiply(&mut self) {
        for pixel in self.translucent() {
            *pixel = Color::from_premultiplied(*pixel).to_array();
        }
    }

    fn translucent(&mut self) -> impl Iterator<Item = &mut [u8; 4]> {
        // Most of a picture is opaque, which a few vector instructions can tell of a whole run.
        let is_opaque = |run: &[[u8; 4]]| {
            let common_bits = run
                .iter()
                .fold(u32::MAX, |bits, pixel| bits & u32::from_ne_bytes(*pixel));
            common_bits.to_ne_bytes()[3] == 255
        };
        let runs = self.pixels_mut().chunks_mut(128);
        let mixed_runs = runs.filter(move |run| !is_opaque(run));
        mixed_runs.flatten().filter(|pixel| pixel[3] < 255)
    }

    /// Whether it lies wholly within `bounds` when its top-left corner is at `at`.
    pub fn fits(&self, at: UVec2, bounds: UVec2) -> bool {
        at.saturating_add(self.size).cmple(bounds).all()
    }

    /// Overwrites pixels with `other`, whose top-left corner goes to `at`. What sticks out is cut
    /// off.
    pub fn paste(&mut self, at: UVec2, other: &Self) {
        let width = other.size.x.min(self.size.x.saturating_sub(at.x)) as usize;
        for (y, row) in (at.y..self.size.y).zip(other.rows()) {
            if let Some(start) = self.index(at.with_y(y)) {
                self.pixels_mut()[start..start + width].copy_from_slice(&row[..width]);
            }
        }
    }

    #[inline]
    fn index(&self, at: UVec2) -> Option<usize> {
        let is_inside = at.cmplt(self.size).all();
        is_inside.then(|| at.y as usize * self.size.x as usize + at.x as usize)
    }
}

impl fmt::Debug for Bitmap {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Bitmap({} x {})", self.size.x, self.size.y)
    }
}

/// Why a bitmap could not be made.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum BitmapError {
    /// The bytes are not four for each pixel.
    ByteCount {
        /// The size that was asked for.
        size: UVec2,
        /// How many bytes were given.
        found: usize,
    },
    /// There is no memory for a bitmap this large.
    OutOfMemory {
        /// The size that was asked for.
        size: UVec2,
    },
}

impl fmt::Display for BitmapError {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::ByteCount { size, found } => {
                write!(
                    f,
                    "a {} x {} bitmap needs four bytes a pixel, got {found} bytes",
                    size.x, size.y
                )
            }
            Self::OutOfMemory { size } => {
                write!(f, "not enough memory for a {} x {} bitmap", size.x, size.y)
            }
        }
    }
}

impl core::error::Error for BitmapError {}
