//! Music and effects.

use art_tools::chimes::play;

pub(crate) fn all() -> [(&'static str, Vec<u8>); 10] {
    let beach = [
        "f.hi.ih.k.ji.h..f.hi.ik.l.kj.i..j.jk.ji.h.hi.hf.g.gh.ig.f...f...",
        "a..ad.d.a..ad.d.a..ad.d.c..ce.e.e..ec.c.a..ad.d.b..bd.d.a.d.a...",
    ];
    let cave = [
        "e..g..j...i.g...e..g..k...j.h...",
        "a.....a.b.......a.....a.c...b...",
    ];
    let temple = [
        "j.jl.kj.h.j.....j.jl.mo.m.l.....k.kl.kj.h.gh.j..g.gh.ge.e.......",
        "e.e.c.e.e.e.c.e.e.e.c.e.d.d.b.d.a.a.c.a.c.c.e.c.b.b.d.b.e.c.e...",
    ];
    [
        ("beach", play(196.0, 0.15, 0.6, true, &beach)),
        ("cave", play(110.0, 0.27, 1.8, true, &cave)),
        ("temple", play(131.0, 0.17, 0.9, true, &temple)),
        ("jump", play(294.0, 0.025, 0.09, false, &["acef"])),
        ("land", play(82.0, 0.015, 0.06, false, &["ca"])),
        ("throw", play(220.0, 0.015, 0.06, false, &["hfd"])),
        ("gem", play(784.0, 0.05, 0.25, false, &["cf"])),
        ("cheer", play(392.0, 0.07, 0.5, false, &["acdfh", "....f"])),
        ("hit", play(147.0, 0.02, 0.12, false, &["jgda", "hfca"])),
        ("hurt", play(98.0, 0.05, 0.2, false, &["geba", "fdca"])),
    ]
}
