use kelapa_script::{Reply, Runner, Scripts, Step, Variables};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use serde_json::json;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};

type Game = (Runner, Variables);

fn reloaded(game: &Game) -> Game {
    serde_json::from_str(&serde_json::to_string(game).unwrap()).unwrap()
}

fn reloaded_by_position(game: &Game) -> Game {
    let restored = postcard::from_bytes(&postcard::to_allocvec(game).unwrap()).unwrap();
    assert!(restored == *game && hash(&restored) == hash(game));
    restored
}

fn hash(game: &Game) -> u64 {
    BuildHasherDefault::<DefaultHasher>::new().hash_one(game)
}

/// The saves that release 1 wrote in one run through the story.
fn released() -> Vec<Game> {
    let lines = include_str!("released/saves.jsonl").lines();
    lines
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

const STORY: &str = include_str!("released/story.script");

/// Plays up to `count` steps, and lists them.
fn go_on((runner, variables): &mut Game, scripts: &Scripts, count: usize) -> Vec<Step> {
    let mut steps = Vec::new();
    while steps.len() < count
        && let Ok(step) = runner.step(scripts, variables, &())
    {
        let reply = match &step {
            Step::End => break,
            Step::Choice { options, .. } => Reply::Chose(options.len() - 1),
            Step::Battle { .. } => Reply::Won,
            Step::CheckItem { .. } => Reply::Count(2),
            _ => Reply::Done,
        };
        runner.reply(reply).unwrap();
        steps.push(step);
    }
    steps
}

#[test]
fn what_release_1_wrote_with_postcard_opens() {
    let games: Vec<Game> = postcard::from_bytes(include_bytes!("released/saves.postcard")).unwrap();
    assert_eq!(games, released());
}

#[test]
fn a_restored_run_goes_on_as_the_first_did() {
    let scripts = Scripts::parse("story.script", STORY).unwrap();
    for count in 0..12 {
        let mut first = (scripts.start("elder").unwrap(), Variables::new());
        go_on(&mut first, &scripts, count);
        let snapshots = [
            first.clone(),
            reloaded(&first),
            reloaded_by_position(&first),
        ];
        let steps = go_on(&mut first, &scripts, 50);
        for mut restored in snapshots {
            assert_ne!(hash(&restored), hash(&first));
            assert_eq!(go_on(&mut restored, &scripts, 50), steps);
            assert!(restored == first && hash(&restored) == hash(&first));
        }
    }
}

#[test]
fn no_stored_place_leads_to_a_panic() {
    let edited = STORY
        .replace("@give 5 gold\n", "")
        .replace("Thank you", "Thanks");
    let versions = [STORY, &edited].map(|text| Scripts::parse("story.script", text).unwrap());
    let mut marked = released();
    for game in &mut marked {
        go_on(game, &versions[0], 1);
    }
    let places = [
        "/0/frames/0/line",
        "/0/frames/1/line",
        "/0/commands",
        "/0/reply/chose",
    ];
    let mut opened = 0;
    for game in released().iter().chain(&marked) {
        for place in places {
            for number in [0, 4, 13, 16, 18, 19, u64::MAX] {
                let mut stored = json!(game);
                let Some(value) = stored.pointer_mut(place) else {
                    continue;
                };
                *value = json!(number);
                let Ok(changed) = serde_json::from_value::<Game>(stored) else {
                    continue;
                };
                for scripts in &versions {
                    go_on(&mut changed.clone(), scripts, 50);
                }
                opened += 1;
            }
        }
    }
    assert!(opened > 500);

    let mut stored = json!(marked[0]);
    stored[0]["waiting"]["marked"]["notes"] = json!([]);
    let error = serde_json::from_value::<Game>(stored).unwrap_err();
    assert!(error.to_string().contains("for each of its frames"));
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
    let mut game = (scripts.start("a").unwrap(), Variables::new());
    let mut steps = Vec::new();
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
        let expected = transcript(&scripts, &dice, Game::clone);
        prop_assert_eq!(&transcript(&scripts, &dice, reloaded), &expected);
        prop_assert_eq!(&transcript(&scripts, &dice, reloaded_by_position), &expected);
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
        let mut runner = versions[0].start("a").unwrap();
        let mut variables = Variables::new();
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
