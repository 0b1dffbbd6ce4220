//! Sharing the length of a row, column or grid.

use crate::Justify;

/// One child of a line, or one column or row of a grid.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Track {
    pub(super) size: f32,
    pub(super) min: f32,
    pub(super) max: f32,
    pub(super) grow: f32,
}

/// Grows or shrinks the tracks to fill `length`, and gives the room before the first and the gap
/// after each. Nothing shrinks in a room that is endless because it scrolls.
#[inline]
pub(super) fn fit(
    tracks: &mut [Track],
    length: f32,
    gap: f32,
    justify: Justify,
    is_endless: bool,
) -> (f32, f32) {
    let gaps = tracks.len().saturating_sub(1) as f32;
    let mut used = 0.0;
    let mut grow = 0.0;
    for track in &*tracks {
        used += track.size;
        grow += track.grow;
    }
    let mut spare = length - gap * gaps - used;
    let must_shrink = spare < 0.0 && !is_endless;
    if grow > 0.0 && (spare > 0.0 || must_shrink) {
        spare = share(tracks, spare, grow);
    }
    let spare = spare.max(0.0);
    match justify {
        Justify::Start => (0.0, gap),
        Justify::Center => (spare / 2.0, gap),
        Justify::End => (spare, gap),
        Justify::Between => (0.0, gap + spare / gaps.max(1.0)),
        Justify::Evenly => (spare / (gaps + 2.0), gap + spare / (gaps + 2.0)),
    }
}

/// Hands out `spare`, which may be negative, and gives back what no track could take.
///
/// Each round, the tracks that reach a limit drop out and the others share what those could not
/// take. That is Newton's method on a concave function, so the rounds are few however many tracks
/// there are.
fn share(tracks: &mut [Track], mut spare: f32, mut grow: f32) -> f32 {
    loop {
        let unit = spare / grow;
        let mut has_stopped = false;
        // These two are added up afresh for the next round.
        spare = 0.0;
        grow = 0.0;
        for track in tracks.iter_mut().filter(|track| track.grow > 0.0) {
            let wanted = track.size + track.grow * unit;
            track.size = wanted.max(track.min).min(track.max);
            if track.size == wanted {
                grow += track.grow;
            } else {
                spare = spare + wanted - track.size;
                track.grow = 0.0;
                has_stopped = true;
            }
        }
        if !has_stopped || grow == 0.0 {
            return spare;
        }
    }
}
