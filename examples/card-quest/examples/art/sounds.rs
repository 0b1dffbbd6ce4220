//! Music and effects.

use art_tools::chimes::play;

pub(crate) fn all() -> [(&'static str, Vec<u8>); 7] {
    [
        (
            "island",
            play(
                147.0,
                0.24,
                1.2,
                true,
                &[
                    "h.ij.ih.f.gh.g..h.ik.ji.hig.f...",
                    "a...d...e...d...a...c...d.d.a...",
                ],
            ),
        ),
        (
            "cave",
            play(
                98.0,
                0.42,
                2.4,
                true,
                &["j...h.e...g.j...", "e.......c...b..."],
            ),
        ),
        (
            "battle",
            play(
                131.0,
                0.14,
                0.5,
                true,
                &[
                    "jj.jk.j.hh.hi.h.jj.jm.k.jihgh...",
                    "e.e.e.e.c.c.c.c.e.e.e.e.b.b.d.d.",
                ],
            ),
        ),
        ("win", play(262.0, 0.11, 0.8, false, &["acdf.h", "a....f"])),
        ("coin", play(523.0, 0.06, 0.25, false, &["df"])),
        ("hit", play(110.0, 0.02, 0.12, false, &["hfca"])),
        ("hurt", play(73.0, 0.05, 0.2, false, &["eba", "dca"])),
    ]
}
