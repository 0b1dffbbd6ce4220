//! Breaks clusters into lines.

use crate::shaped::{Break, Cluster};
use core::ops::Range;

pub(super) struct Line {
    pub(super) clusters: Range<usize>,
    /// In ems, without the spaces at its end.
    pub(super) width: f32,
    pub(super) splits_word: bool,
}

/// The lines at a width in ems. An empty text has one, and so has the end of a text after a line
/// feed.
pub(super) fn lines(clusters: &[Cluster], room: f32) -> impl Iterator<Item = Line> {
    let mut next = Some(0);
    core::iter::from_fn(move || {
        let line = first_line(clusters, next?, room);
        let ends_in_feed = clusters[line.clusters.clone()]
            .last()
            .is_some_and(|last| last.break_after == Break::Forced);
        let has_next = line.clusters.end < clusters.len() || ends_in_feed;
        next = has_next.then_some(line.clusters.end);
        Some(line)
    })
}

fn first_line(clusters: &[Cluster], start: usize, room: f32) -> Line {
    let mut pen = 0.0;
    // Spaces may hang over the end of a line, so they count only once a letter follows.
    let mut width = 0.0;
    let mut last_break = None;
    for (at, cluster) in clusters.iter().enumerate().skip(start) {
        pen += cluster.advance;
        if !cluster.is_space {
            if pen > room && at > start {
                return last_break.unwrap_or(Line {
                    clusters: start..at,
                    width,
                    splits_word: true,
                });
            }
            width = pen;
        }
        let line = Line {
            clusters: start..at + 1,
            width,
            splits_word: false,
        };
        match cluster.break_after {
            Break::Forced => return line,
            Break::Allowed => last_break = Some(line),
            Break::No => {}
        }
    }
    Line {
        clusters: start..clusters.len(),
        width,
        splits_word: false,
    }
}

/// The longest start of a line that leaves room for something `extra` ems wide.
pub(super) fn shorten(clusters: &[Cluster], line: &Line, room: f32, extra: f32) -> Line {
    let start = line.clusters.start;
    let mut pen = 0.0;
    let mut kept = Line {
        clusters: start..start,
        width: extra,
        splits_word: false,
    };
    for at in line.clusters.clone() {
        pen += clusters[at].advance;
        if pen + extra > room {
            break;
        }
        if !clusters[at].is_space {
            kept.clusters.end = at + 1;
            kept.width = pen + extra;
        }
    }
    kept
}
