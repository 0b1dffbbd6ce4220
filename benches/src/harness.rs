//! Criterion's settings.

use criterion::Criterion;
use std::time::Duration;

/// Short runs, so that a group takes about ten seconds. The command line overrides them.
pub fn criterion() -> Criterion {
    Criterion::default()
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(400))
        .sample_size(10)
        .nresamples(2000)
        .configure_from_args()
}

/// Whether the command line's filter can match a benchmark of this group, so that its set-up is
/// worth doing.
pub fn is_selected(group: &str) -> bool {
    let Some(filter) = std::env::args()
        .nth(1)
        .filter(|argument| !argument.starts_with('-'))
    else {
        return true;
    };
    let wanted = filter.split('/').next().unwrap_or_default();
    let is_pattern = !wanted
        .chars()
        .all(|letter| letter.is_alphanumeric() || letter == '-');
    is_pattern || group.contains(wanted)
}
