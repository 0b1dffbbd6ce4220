//! Which part of a picture stretches.

use kelapa_core::{Picture, Rect};
use kelapa_layout::Slice;

/// A picture's own guides beat the layout's guess of thirds, and give way to the layout's numbers.
pub(crate) fn center(picture: &Picture, slice: Option<Slice>) -> Option<Rect> {
    match slice {
        None | Some(Slice::Thirds) if picture.center.is_some() => picture.center,
        _ => slice.map(|slice| slice.center(picture.size)),
    }
}
