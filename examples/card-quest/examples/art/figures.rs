//! The hero, the crabs and the cards.

use art_tools::canvas::Canvas;
use art_tools::palette::*;

const HAT: [&str; 5] = [
    "....kkkkkk....",
    "...kggggggk...",
    ".kkkrrrrrrkkk.",
    "kggggggggggggk",
    ".kkwwwwwwwwkk.",
];

#[rustfmt::skip]
const BODIES: [(&str, [&str; 9]); 3] = [
    ("down", [
        "..kWssssssWk..",
        "..kskssssksk..",
        "..kskssssksk..",
        "...kssssssk...",
        "..kcckrrkcck..",
        ".kccccrrcccck.",
        ".kskccccccksk.",
        "..kkbbbbbbkk..",
        "...kbbbbbbk...",
    ]),
    ("up", [
        "..kWWWWWWWWk..",
        "..kWWWWWWWWk..",
        "..kWWWWWWWWk..",
        "...kssssssk...",
        "..kcwwwwwwck..",
        ".kccwggggwcck.",
        ".kskwwwwwwksk.",
        "..kkbbbbbbkk..",
        "...kbbbbbbk...",
    ]),
    ("side", [
        "..kWWWsssssk..",
        "..kWWssssksk..",
        "..kWWssssksk..",
        "...kWsssssk...",
        "..kwkcccrrk...",
        "..kwkccccck...",
        "..kwkcsscck...",
        "...kbbbbbbk...",
        "...kbbbbbbk...",
    ]),
];

#[rustfmt::skip]
const LEGS: [[&str; 3]; 4] = [
    ["...kskkkksk...", "..-kWk--kWk-..", "...-k----k-..."],
    ["...kskkkkWk...", "..-kWk---k--..", "...-k------..."],
    ["...kskkkksk...", "..-kWk--kWk-..", "...-k----k-..."],
    ["...kWkkkksk...", "..--k---kWk-..", "...------k-..."],
];

#[rustfmt::skip]
const CRABS: [[&str; 7]; 2] = [
    [
        "rr.......rr",
        "rR.c...c.Rr",
        ".R.k...k.R.",
        "..rrrrrrr..",
        ".RrrrrrrrR.",
        "R.RRRRRRR.R",
        ".R-------R.",
    ],
    [
        "...........",
        "rr.c...c.rr",
        "rR.k...k.Rr",
        "..rrrrrrr..",
        "RRrrrrrrrRR",
        "..RRRRRRR..",
        ".-R-----R-.",
    ],
];

const CARD: [&str; 14] = [
    ".kkkkkkkkk.",
    "kccccccccck",
    "kcgggggggck",
    "kcgllgllgck",
    "kclglllglck",
    "kcglgWglgck",
    "kcgggWgggck",
    "kcggWggggck",
    "kcggWggggck",
    "kcgwwwwwgck",
    "kcgggggggck",
    "kccccccccck",
    "kwwwwwwwwwk",
    ".kkkkkkkkk.",
];

pub(crate) fn all() -> Vec<(String, Canvas)> {
    let mut pictures = vec![("card".into(), Canvas::drawn(&CARD))];
    for (facing, body) in BODIES {
        for (step, legs) in LEGS.iter().enumerate() {
            pictures.push((
                format!("hero_{facing}_{step}"),
                Canvas::drawn(&[&HAT[..], &body, legs].concat()),
            ));
        }
    }
    for (name, hat, band, shorts) in [
        ("elder", LIGHT_STONE, PURPLE, PURPLE),
        ("trader", RED, CREAM, DARK_RED),
        ("fisher", SHALLOWS, BLUE, LEAF),
    ] {
        let mut villager = Canvas::drawn(&[&HAT[..], &BODIES[0].1, &LEGS[0]].concat());
        villager
            .recolor(BLUE, shorts)
            .recolor(RED, band)
            .recolor(GOLD, hat);
        pictures.push((name.into(), villager));
    }
    pictures.extend(
        CRABS
            .iter()
            .enumerate()
            .map(|(step, rows)| (format!("crab_{step}"), Canvas::drawn(rows))),
    );
    pictures
}
