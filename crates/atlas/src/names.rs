//! How the names of frames are compared.

use core::cmp::Ordering;
use kelapa_source::path;

const IMAGE_EXTENSIONS: [&str; 12] = [
    "png", "jpg", "jpeg", "webp", "gif", "bmp", "tga", "tif", "tiff", "psd", "ase", "aseprite",
];
/// What may stand round a frame's number.
pub(crate) const SEPARATORS: [char; 7] = ['_', '-', ' ', '.', '/', '(', ')'];

/// Orders names as people do: `walk2` comes before `walk10`.
pub fn natural_order(one: &str, other: &str) -> Ordering {
    let one = one.as_bytes();
    let other = other.as_bytes();
    // Names mostly share a long start, which can be passed over up to the number that they differ
    // in.
    let pairs = one.iter().zip(other);
    let shared = pairs.take_while(|(one, other)| one == other).count();
    let last_letter = one[..shared]
        .iter()
        .rposition(|byte| !byte.is_ascii_digit());
    let start = last_letter.map_or(0, |last| last + 1);
    let by_parts = parts(&one[start..]).cmp(parts(&other[start..]));
    // Names such as `a2` and `a02` still need an order.
    by_parts.then_with(|| one.cmp(other))
}

/// A key for each run of digits, and for each other byte. Of two numbers with no leading zeros, the
/// longer is the larger, so they compare by length and then by digits, however long they are.
fn parts(name: &[u8]) -> impl Iterator<Item = (u8, usize, &[u8])> {
    let runs = name.chunk_by(|one, other| one.is_ascii_digit() && other.is_ascii_digit());
    runs.map(|run| {
        if !run[0].is_ascii_digit() {
            return (run[0], 0, &[][..]);
        }
        let zeros = run.iter().take_while(|&&byte| byte == b'0').count();
        let digits = &run[zeros..];
        (b'0', digits.len(), digits)
    })
}

/// The name without the extension of an image file. Some tools keep that in the sheet, and some do
/// not.
pub(crate) fn stem(name: &str) -> &str {
    let stem = path::without_extension(name);
    let extension = name[stem.len()..].trim_start_matches('.');
    if IMAGE_EXTENSIONS
        .iter()
        .any(|known| known.eq_ignore_ascii_case(extension))
    {
        stem
    } else {
        name
    }
}

/// A stem without the number at its end. The frames of a clip all have that of the clip's name.
pub(crate) fn series(stem: &str) -> &str {
    stem.trim_end_matches(|letter: char| letter.is_ascii_digit() || SEPARATORS.contains(&letter))
}

/// `crab` and 3, of `crab 3.ase`.
#[cfg(any(feature = "json", feature = "starling"))]
pub(crate) fn title_and_number(name: &str) -> (&str, Option<usize>) {
    let stem = stem(name);
    let title = stem.trim_end_matches(|letter: char| letter.is_ascii_digit());
    let number = stem[title.len()..].parse().ok();
    (title.trim_end_matches([' ', '_', '-', '.', '/']), number)
}

/// Whether the name is that of a numbered frame of `clip`, as `walk_01.png` and `walk/2` are of
/// `walk`.
pub(crate) fn is_step_of(name: &str, clip: &str) -> bool {
    let Some(rest) = stem(name).strip_prefix(clip) else {
        return false;
    };
    let number = rest.trim_matches(SEPARATORS);
    !number.is_empty() && number.bytes().all(|byte| byte.is_ascii_digit())
}
