use kelapa_script::{Reply, Runner, Scripts, Step, Variables};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

type Game = (Runner, Variables);

fn reloaded(game: &Game) -> Game {
    serde_json::from_str(&serde_json::to_string(game).unwrap()).unwrap()
}

const PARTS: [&str; 12] = [
    "Elder: {n}",
    "@set n += 1",
    "@if has 2 shell and count pearl > n\n@take 2 shell\n@elif won\n@call b\n@else\n@give {n} gold\n@end",
    "? Well?\n* [if n % 2] Odd -> a\n* [if has shell] Shell -> c\n* On",
    "@battle crab",
    "@if lost -> b",
    "@open shop\n@set n += result",
    "@call c",
    "@jump b",
    "@return",
    "@music tide",
    "@notice {n}",
];

/// Up to 40 steps, with `between` applied to the game before each call.
fn transcript(scripts: &Scripts, dice: &[u32], between: fn(&Game) -> Game) -> (Vec<String>, Variables) {
    let (mut game, mut steps) = ((scripts.start("a").unwrap(), Variables::new()), Vec::new());
    game.1.set("n", 0);
    for &die in dice {
        game = between(&game);
        let step = game.0.step(scripts, &mut game.1, &());
        steps.push(format!("{step:?}"));
        let Ok(step) = step else { break };
        game = between(&game);
        assert_eq!(game.0.step(scripts, &mut game.1, &()).as_ref(), Ok(&step));
        let reply = match step {
            Step::End => break,
            Step::Choice { options, .. } => Reply::Chose(die as usize % options.len()),
            Step::Battle { .. } => {
                if die % 2 == 0 {
                    Reply::Won
                } else {
                    Reply::Lost
                }
            }
            Step::CheckItem { .. } => Reply::Count(die),
            Step::Open { .. } => Reply::Value(die.into()),
            _ => Reply::Done,
        };
        game = between(&game);
        game.0.reply(reply).unwrap();
    }
    (steps, game.1)
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn saving_and_restoring_at_any_step_changes_nothing(
        sections in vec(vec(prop::sample::select(&PARTS[..]), 1..6), 3),
        dice in vec(0..6u32, 40),
    ) {
        let text = ["a", "b", "c"].iter().zip(sections).map(|(label, parts)| format!("== {label}\n{}\n", parts.join("\n")));
        let mut scripts = Scripts::with_limits(kelapa_script::Limits { commands: 50, ..Default::default() });
        scripts.add("s", &mut kelapa_source::MemoryFiles::from([("s", text.collect::<String>())])).unwrap();
        prop_assert_eq!(transcript(&scripts, &dice, reloaded), transcript(&scripts, &dice, Game::clone));
    }
}

#[test]
fn a_save_resumes_in_an_edited_file_or_says_that_it_cannot() {
    let text = "== a\nOne\n@call b\nFour\n== b\nTwo\nThree\n== c\nOther";
    let scripts = Scripts::parse("s", text).unwrap();
    let mut game = (scripts.start("a").unwrap(), Variables::new());
    for _ in 0..2 {
        game.0.step(&scripts, &mut game.1, &()).unwrap();
        game.0.reply(Reply::Done).unwrap();
    }
    // Saves of this form must open in every later release.
    let saved = serde_json::to_string(&game.0).unwrap();
    assert_eq!(
        saved,
        concat!(
            r#"{"frames":[{"file":"s","label":"a","fingerprint":3344726056,"line":1},"#,
            r#"{"file":"s","label":"b","fingerprint":2058935062,"line":0}],"#,
            r#""seen":{"variables":{},"items":{}},"waiting":null,"reply":"done","commands":0}"#
        )
    );
    let resume = |text: &str| {
        let mut runner: Runner = serde_json::from_str(&saved).unwrap();
        match runner.step(&Scripts::parse("s", text).unwrap(), &mut Variables::new(), &()) {
            Ok(Step::Say { text, .. }) => text.to_string(),
            other => other.unwrap_err().to_string(),
        }
    };
    assert_eq!(
        resume(&format!("== new\nNew\n{}", text.replace("Other", "Else").replace('\n', "\r\n# Note\n  "))),
        "Three"
    );
    let changed = "its lines have changed since the run was saved";
    assert_eq!(resume(&text.replace("Two", "Zero\nTwo")), format!("s: cannot resume the script at `b`: {changed}"));
    assert_eq!(resume(&text.replace("One\n", "")), format!("s: cannot resume the script at `a`: {changed}"));
    assert_eq!(resume(&text.replace("== a", "== z")), "s: cannot resume the script at `a`: the label is gone");
}
