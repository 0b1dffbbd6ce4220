//! Pictures named like `box.9.png`, whose border of one pixel holds guide lines.

use core::ops::Range;
use kelapa_core::{Bitmap, Rect, UVec2};
use kelapa_source::{Diagnostic, Warnings, path};

const MARK: [u8; 4] = [0, 0, 0, 255];
/// Android also allows a white border, and red marks for optical bounds.
const OTHER_BORDER_COLORS: [[u8; 4]; 2] = [[255; 4], [255, 0, 0, 255]];

/// A picture that has been parted from its guide lines, as Android and libGDX draw them.
///
/// ```
/// use kelapa_atlas::NinePatch;
/// use kelapa_atlas::kelapa_core::{Bitmap, Color, Rect, UVec2};
///
/// let mut bordered = Bitmap::filled(UVec2::splat(5), Color::TRANSPARENT)?;
/// bordered.pixels_mut()[2] = Color::BLACK.to_array(); // The middle of the top line.
/// assert_eq!(NinePatch::read(&bordered).unwrap().center, Rect::new(1.0, 0.0, 1.0, 3.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct NinePatch {
    /// The picture without its border.
    pub bitmap: Bitmap,
    /// The part of `bitmap` that stretches: from the first to the last black pixel of the top and
    /// left lines. Where a line has none, that whole side stretches.
    pub center: Rect,
    /// Whether a line has a gap. A nine-slice has one middle, so what lies under the gap stretches
    /// too.
    pub has_gaps: bool,
}

impl NinePatch {
    /// Whether a path names such a picture, as `ui/box.9.png` does.
    pub fn is_named(path: &str) -> bool {
        path::without_extension(path).ends_with(".9")
    }

    /// Reads the guide lines of the file at `path`, if it is named so. What cannot be obeyed is a
    /// warning.
    pub fn read_named(path: &str, bordered: &Bitmap, warnings: &mut Warnings) -> Option<Self> {
        if !Self::is_named(path) {
            return None;
        }
        let Some(patch) = Self::read(bordered) else {
            warnings.add(|| {
                Diagnostic::new(
                    path,
                    "the picture is taken whole, because its border holds no guide lines",
                )
            });
            return None;
        };
        if patch.has_gaps {
            warnings.add(|| {
                Diagnostic::new(
                    path,
                    "a guide line has a gap; all from its first mark to its last stretches",
                )
            });
        }
        Some(patch)
    }

    /// Reads the guide lines. There are none if the top or left edge holds other colours than those
    /// of a border.
    pub fn read(bordered: &Bitmap) -> Option<Self> {
        let width = bordered.size().x as usize;
        let pixel = |at: UVec2| bordered.pixels()[at.y as usize * width + at.x as usize];
        let Guides { center, has_gaps } = Guides::read(bordered.size(), pixel)?;

        let size = bordered.size() - UVec2::splat(2);
        let inner_rows = bordered.rows().skip(1).take(size.y as usize);
        let bytes = inner_rows
            .flat_map(|row| row[1..width - 1].as_flattened())
            .copied()
            .collect();
        Some(Self {
            bitmap: Bitmap::new(size, bytes).ok()?,
            center,
            has_gaps,
        })
    }
}

/// What the top and left lines say.
pub(crate) struct Guides {
    pub(crate) center: Rect,
    has_gaps: bool,
}

impl Guides {
    /// Reads the border of a picture whose `size` includes it.
    pub(crate) fn read(size: UVec2, mut pixel: impl FnMut(UVec2) -> [u8; 4]) -> Option<Self> {
        if size.min_element() < 3 {
            return None;
        }
        let across = Guide::read((1..size.x - 1).map(|x| pixel(UVec2::new(x, 0))))?;
        let down = Guide::read((1..size.y - 1).map(|y| pixel(UVec2::new(0, y))))?;
        let min = UVec2::new(across.span.start, down.span.start).as_vec2();
        let max = UVec2::new(across.span.end, down.span.end).as_vec2();
        Some(Self {
            center: Rect { min, max },
            has_gaps: across.has_gaps || down.has_gaps,
        })
    }
}

/// The marks along one edge.
struct Guide {
    span: Range<u32>,
    has_gaps: bool,
}

impl Guide {
    fn read(edge: impl ExactSizeIterator<Item = [u8; 4]>) -> Option<Self> {
        let whole = 0..edge.len() as u32;
        let mut marked: Option<Range<u32>> = None;
        let mut has_gaps = false;
        for (at, pixel) in (0..).zip(edge) {
            if pixel == MARK {
                let span = marked.get_or_insert(at..at);
                has_gaps |= span.end != at;
                span.end = at + 1;
            } else if pixel[3] > 0 && !OTHER_BORDER_COLORS.contains(&pixel) {
                return None;
            }
        }
        Some(Self {
            span: marked.unwrap_or(whole),
            has_gaps,
        })
    }
}
