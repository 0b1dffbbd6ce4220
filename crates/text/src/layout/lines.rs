//! Breaks clusters into lines.

use crate::shaped::{Break, Cluster};
use core::ops::Range;

/// What is added at the end of a line.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Tail {
    Hyphen,
    Ellipsis,
}

#[derive(Clone, Debug)]
pub(super) struct Line {
    pub(super) clusters: Range<usize>,
    /// In ems, with its tail and without the spaces at its end.
    pub(super) width: f32,
    pub(super) tail: Option<Tail>,
    pub(super) splits_word: bool,
}

/// The lines at a width in ems. An empty text has one, and so has the end of a text after a line
/// feed.
pub(super) fn lines(clusters: &[Cluster], room: f32, hyphen: f32) -> impl Iterator<Item = Line> {
    let mut next = Some(0);
    core::iter::from_fn(move || {
        let line = first_line(clusters, next?, room, hyphen);
        let ends_in_feed = clusters[line.clusters.clone()]
            .last()
            .is_some_and(|last| last.break_after == Break::Forced);
        let has_next = line.clusters.end < clusters.len() || ends_in_feed;
        next = has_next.then_some(line.clusters.end);
        Some(line)
    })
}

fn first_line(clusters: &[Cluster], start: usize, room: f32, hyphen: f32) -> Line {
    let line = |end: usize, width: f32| Line {
        clusters: start..end,
        width,
        tail: None,
        splits_word: false,
    };
    let mut pen = 0.0;
    // Spaces may hang over the end of a line, so they count only once a letter follows.
    let mut width = 0.0;
    let mut last_break = None;
    let mut last_resort = None;
    for (at, cluster) in clusters.iter().enumerate().skip(start) {
        pen += cluster.advance;
        if !cluster.is_space {
            if pen > room
                && let Some(line) = last_break.take().or(last_resort.take())
            {
                return line;
            }
            width = pen;
        }
        let so_far = line(at + 1, width);
        match cluster.break_after {
            Break::Forced => return so_far,
            Break::Allowed => last_break = Some(so_far),
            Break::WithHyphen if width + hyphen <= room => {
                last_break = Some(Line {
                    width: width + hyphen,
                    tail: Some(Tail::Hyphen),
                    ..so_far
                });
            }
            Break::WithHyphen | Break::LastResort => {
                last_resort = Some(Line {
                    splits_word: true,
                    ..so_far
                });
            }
            Break::Never => {}
        }
    }
    line(clusters.len(), width)
}

/// The longest start of a line that leaves room for an ellipsis of this width.
pub(super) fn shorten(clusters: &[Cluster], line: &Line, room: f32, ellipsis: f32) -> Line {
    let start = line.clusters.start;
    let mut pen = 0.0;
    let mut kept = Line {
        clusters: start..start,
        width: ellipsis,
        tail: Some(Tail::Ellipsis),
        splits_word: false,
    };
    for at in line.clusters.clone() {
        pen += clusters[at].advance;
        if pen + ellipsis > room {
            break;
        }
        if !clusters[at].is_space && clusters[at].break_after != Break::Never {
            kept.clusters.end = at + 1;
            kept.width = pen + ellipsis;
        }
    }
    kept
}
