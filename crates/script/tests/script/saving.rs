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
fn transcript(
    scripts: &Scripts,
    dice: &[u32],
    between: fn(&Game) -> Game,
) -> (Vec<String>, Variables) {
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

proptest! {
    #![proptest_config(ProptestConfig { cases: 1000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_run_goes_on_in_scripts_that_are_rewritten_between_any_two_calls(
        versions in vec(vec(vec(prop::sample::select(&PARTS[..]), 0..6), 3), 3),
        dice in vec(0..6usize, 20),
    ) {
        let load = |sections: &Vec<Vec<&str>>| {
            let text = ["a", "b", "c"].iter().zip(sections).map(|(label, parts)| format!("== {label}\n{}\n", parts.join("\n")));
            let mut scripts = Scripts::with_limits(kelapa_script::Limits { commands: 50, ..Default::default() });
            scripts.add("s", &mut kelapa_source::MemoryFiles::from([("s", text.collect::<String>())])).unwrap();
            scripts
        };
        let versions: Vec<Scripts> = versions.iter().map(load).collect();
        let (mut runner, mut variables) = (versions[0].start("a").unwrap(), Variables::new());
        variables.set("n", 0);
        for die in dice {
            let scripts = &versions[die % 3];
            let step = match runner.step(scripts, &mut variables, &()) {
                Ok(step) => step,
                Err(error) => {
                    prop_assert_eq!(error.cause(), kelapa_source::Cause::Limit, "{}", error);
                    continue;
                }
            };
            prop_assert_eq!(runner.step(scripts, &mut variables, &()), Ok(step.clone()));
            let reply = match step {
                Step::End => break,
                _ if die < 2 => continue,
                Step::Choice { options, .. } => Reply::Chose(die % options.len()),
                Step::Battle { .. } => Reply::Lost,
                Step::CheckItem { .. } => Reply::Count(2),
                _ => Reply::Done,
            };
            runner.reply(reply).unwrap();
        }
    }
}
