//! The cache beside the shaper alone. Only the crate itself can reach both.

extern crate std;

use super::*;
use crate::TrueTypeFont;
use alloc::{format, string::String, string::ToString};
use epaint_default_fonts::{HACK_REGULAR, NOTO_EMOJI_REGULAR, UBUNTU_LIGHT};
use proptest::prelude::*;
use proptest::test_runner::{RngSeed, TestRunner};
use std::fs;

struct Bench {
    font: TrueTypeFont,
    cache: PairCache,
    context: ShapeContext,
}

fn run<'a>(font: &'a TrueTypeFont, script: Script, text: &'a str) -> Run<'a> {
    Run {
        face: (FontId(1), font),
        script: Some(script),
        text,
        start: 3,
        is_right_to_left: false,
    }
}

impl Bench {
    fn new(bytes: &[u8]) -> Self {
        Self {
            font: TrueTypeFont::new("font", bytes.to_vec(), 0).unwrap(),
            cache: PairCache::default(),
            context: ShapeContext::new(),
        }
    }

    /// Checks that both ways give the same, and gives that.
    fn shape(&mut self, script: Script, text: &str) -> Shaped {
        let run = run(&self.font, script, text);
        let mut cached = Shaped::default();
        let mut direct = Shaped::default();
        self.cache.shape(&run, &mut self.context, &mut cached);
        run.shape(&mut self.context, &mut direct);
        // A float prints differently if any of its bits differ.
        assert_eq!(format!("{cached:?}"), format!("{direct:?}"), "{text:?}");
        cached
    }

    /// The stretches of an ASCII text that go to the shaper.
    fn windows<'a>(&mut self, text: &'a str) -> Vec<&'a str> {
        let run = run(&self.font, Script::Latin, text);
        let splice = self.cache.look_up(&run, &mut self.context).unwrap();
        let windows =
            core::iter::successors(splice.next_window(0), |last| splice.next_window(last.end));
        windows.map(|window| &text[window]).collect()
    }

    fn agrees_on_random_texts(&mut self, cases: u32) {
        let mut runner = TestRunner::new(ProptestConfig {
            cases,
            rng_seed: RngSeed::Fixed(1),
            failure_persistence: None,
            ..Default::default()
        });
        let bench = core::cell::RefCell::new(self);
        let scripts = [
            Script::Latin,
            Script::Latin,
            Script::Cyrillic,
            Script::Greek,
        ];
        let scripts = prop::sample::select(scripts.to_vec());
        let outcome = runner.run(&(scripts, texts()), |(script, text)| {
            bench.borrow_mut().shape(script, &text);
            Ok(())
        });
        outcome.unwrap();
    }
}

/// Prose, with all that fonts have rules for at every distance from each other.
fn texts() -> impl Strategy<Value = String> {
    let special = "fi|ffi|ffl|fff|f f|f i|ft|tt|ti|Th|Qu|fj|ij|ffb|www|...|->|=>|!==|<!--|1/2|3x4|\
        12:30|(A)|A T|. V|Y A|r. T|l·l|i\u{301}|j\u{323}\u{308}|f\u{301}i|f\u{200c}i|f\u{ad}i|\
        \r\n|\t|\u{a0}|\u{2009}|©\u{fe0f}|1\u{fe0f}\u{20e3}|👩\u{200d}🚀|🇮🇩|ﬁ|日";
    let special: Vec<&str> = special.split('|').collect();
    let piece = prop_oneof![
        8 => "[a-z]{1,7} ?",
        2 => "[ -~]{1,4}",
        1 => "[À-žΑ-ωА-я‐-…]{1,4}",
        3 => prop::sample::select(special).prop_map(|piece| piece.to_string()),
    ];
    prop::collection::vec(piece, 1..30).prop_map(|pieces| pieces.concat())
}

#[test]
fn gives_what_the_shaper_gives() {
    for bytes in [UBUNTU_LIGHT, HACK_REGULAR, NOTO_EMOJI_REGULAR] {
        Bench::new(bytes).agrees_on_random_texts(200);
    }
}

#[test]
#[ignore = "needs the DejaVu and URW fonts"]
fn gives_what_the_shaper_gives_in_fonts_with_contextual_rules() {
    let mut count = 0;
    for folder in ["truetype/dejavu", "opentype/urw-base35"] {
        for entry in fs::read_dir(format!("/usr/share/fonts/{folder}")).unwrap() {
            let path = entry.unwrap().path();
            std::println!("{}", path.display());
            Bench::new(&fs::read(path).unwrap()).agrees_on_random_texts(40);
            count += 1;
        }
    }
    assert!(count > 20, "only {count} fonts are installed");
}

#[test]
fn only_the_text_round_a_ligature_goes_to_the_shaper() {
    let mut bench = Bench::new(UBUNTU_LIGHT);
    assert_eq!(
        bench.windows("A Yeti avows To pay, of all things."),
        [""; 0]
    );
    let text = "There was once a rather difficult word in the middle of a long line.";
    let [window] = bench.windows(text)[..] else {
        panic!("expected one window");
    };
    assert!(window.contains("ffi") && window.len() < 30, "{window}");
    let shaped = bench.shape(Script::Latin, text);
    assert!(shaped.clusters.iter().any(|cluster| cluster.joins_next));
}

#[test]
fn kerning_comes_from_the_pairs() {
    let mut bench = Bench::new(UBUNTU_LIGHT);
    assert_eq!(bench.windows("AV AH"), [""; 0]);
    let clusters = bench.shape(Script::Latin, "AV AH").clusters;
    assert!(clusters[0].advance < clusters[3].advance);
}

#[test]
fn a_change_in_a_margin_is_noticed() {
    let mut bench = Bench::new(UBUNTU_LIGHT);
    let run = run(&bench.font, Script::Latin, "one fish and one more fish");
    let splice = bench.cache.look_up(&run, &mut bench.context).unwrap();
    let mut append = |window| {
        // As if no rule were known to begin here.
        let mut steps = splice.steps.to_vec();
        steps[4].letter = Some(Letter {
            glyph: bench.font.glyph('f'),
            advance: 0.0,
        });
        let splice = Splice {
            steps: &steps,
            left_margin: 2,
            right_margin: 2,
            ..splice
        };
        splice.append_window(window, &mut bench.context, &mut Shaped::default())
    };
    assert!(append(1..9));
    assert!(!append(3..9));
    assert!(!append(1..7));
}

#[test]
fn what_is_kept_is_bounded() {
    let mut bench = Bench::new(UBUNTU_LIGHT);
    let letters = ('!'..='~').chain('À'..='ÿ');
    let pairs = letters.clone().flat_map(|first| {
        let seconds = letters.clone();
        seconds.flat_map(move |second| [first, second])
    });
    let text: String = pairs.collect();
    let kept = |bench: &Bench| {
        let table = bench.cache.tables.values().flatten().next();
        table.unwrap().pairs.len()
    };
    bench.shape(Script::Latin, &text);
    assert_eq!(kept(&bench), table::MOST_PAIRS);
    bench.shape(Script::Latin, "new");
    assert_eq!(kept(&bench), 3);

    bench.cache.forget(FontId(2));
    assert_eq!(kept(&bench), 3);
    bench.cache.forget(FontId(1));
    assert!(bench.cache.tables.is_empty());
}
