//! The SIMD levels that a benchmark can run at.

use kelapa_tilemap_collision::Level;

/// Each level that this processor has, by name, from the least to the best.
pub fn levels() -> Vec<(&'static str, Level)> {
    let best = Level::new();
    #[cfg(target_arch = "x86_64")]
    let levels = [
        ("sse2", best.as_sse2().map(Level::Sse2)),
        ("sse4.2", best.as_sse4_2().map(Level::Sse4_2)),
        ("avx2", best.as_avx2().map(Level::Avx2)),
        ("avx512", best.as_avx512().map(Level::Avx512)),
    ];
    #[cfg(not(target_arch = "x86_64"))]
    let levels = [("best", Some(best))];
    levels
        .into_iter()
        .filter_map(|(name, level)| Some((name, level?)))
        .collect()
}

/// The level that `KELAPA_LEVEL` names, or else the best.
pub(super) fn chosen_level() -> Level {
    let Ok(wanted) = std::env::var("KELAPA_LEVEL") else {
        return Level::new();
    };
    let named = levels().into_iter().find(|(name, _)| *name == wanted);
    named
        .expect("KELAPA_LEVEL is sse2, sse4.2, avx2 or avx512, and one that this processor has")
        .1
}
