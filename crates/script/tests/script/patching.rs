//! A save is made, the script is edited, and the save is loaded.

use kelapa_script::{Reply, Runner, Scripts, Step, Variables};
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::RngSeed;

type Game = (Runner, Variables);

const STORY: &str = include_str!("released/story.script");
/// Release 1 wrote these: one before and one after each step of a run through the story.
const RELEASED: &str = include_str!("released/saves.jsonl");

fn parse(text: &str) -> Scripts {
    Scripts::parse("story.script", text).unwrap()
}

/// The step in a few words, and the reply to it. The last option is always taken.
fn take_step(game: &mut Game, scripts: &Scripts) -> Option<(String, Reply)> {
    Some(match game.0.step(scripts, &mut game.1, &()).unwrap() {
        Step::End => return None,
        Step::Say { text, .. } | Step::Notice { text } => (text.into(), Reply::Done),
        Step::Choice { options, .. } => {
            let texts: Vec<&str> = options.iter().map(|option| &**option).collect();
            (texts.join("/"), Reply::Chose(options.len() - 1))
        }
        Step::Give { item, .. } => (format!("+{item}"), Reply::Done),
        Step::Take { item, .. } => (format!("-{item}"), Reply::Done),
        Step::CheckItem { item } => (format!("{item}?"), Reply::Count(2)),
        Step::Battle { enemy } => (enemy, Reply::Won),
        Step::Open { screen } => (screen, Reply::Value("hat".into())),
        other => (format!("{other:?}"), Reply::Done),
    })
}

fn finish(game: &mut Game, scripts: &Scripts) -> Vec<String> {
    let mut steps = Vec::new();
    while let Some((step, reply)) = take_step(game, scripts) {
        game.0.reply(reply).unwrap();
        steps.push(step);
    }
    steps
}

fn reloaded(game: &Game) -> Game {
    serde_json::from_str(&serde_json::to_string(game).unwrap()).unwrap()
}

/// A save at the first step that starts with `at`.
fn saved_at(text: &str, at: &str) -> Game {
    let scripts = parse(text);
    let mut game = (scripts.start("story.script").unwrap(), Variables::new());
    loop {
        let (step, reply) = take_step(&mut game, &scripts).unwrap();
        if step.starts_with(at) {
            return reloaded(&game);
        }
        game.0.reply(reply).unwrap();
    }
}

/// Lines are separated by `|`.
fn rest(mut game: Game, edited: &str) -> String {
    finish(&mut game, &parse(&edited.replace('|', "\n"))).join("|")
}

#[track_caller]
fn assert_resumes(text: &str, at: &str, cases: &[(&str, &str)]) {
    for (edited, expected) in cases {
        assert_eq!(
            rest(saved_at(&text.replace('|', "\n"), at), edited),
            *expected,
            "in {edited}"
        );
    }
}

#[test]
fn a_line_is_found_again_and_each_command_runs_once() {
    let cases = [
        (
            "One|@give a|Here is teh key|@give b|Bye",
            "Here is teh key|+b|Bye",
        ),
        (
            "One|@give a|Listen|Here is the key|Take it|@give b|Bye",
            "Here is the key|Take it|+b|Bye",
        ),
        (
            "New|One|@give 2 a|Something else|@give b|Bye",
            "Something else|+b|Bye",
        ),
        ("Here is teh key|@give b", "Here is teh key|+b"),
        ("One|@give a|@give b|Bye", "+b|Bye"),
        (
            "Here is teh key|One|@give a|@give b|Bye",
            "Here is teh key|One|+b|Bye",
        ),
        (
            "One|Here is teh key|@give b|Bye|@give a",
            "Here is teh key|+b|Bye",
        ),
        (
            "One|@give a|@give b|Here is teh key|Bye",
            "+b|Here is teh key|Bye",
        ),
        ("One|@give a", ""),
    ];
    assert_resumes("One|@give a|Here is teh key|@give b|Bye", "Here", &cases);
}

#[test]
fn a_removed_line_does_not_lead_into_another_branch() {
    let cases = [
        ("@if true|@give a|@else|@give b|@end|Bye", "Bye"),
        ("@give a|Bye", "Bye"),
    ];
    assert_resumes(
        "@if true|@give a|Here|@else|@give b|@end|Bye",
        "Here",
        &cases,
    );
}

#[test]
fn an_edited_choice_is_asked_whole_and_an_old_answer_never_picks_another_option() {
    let text = "@give a|* Fight -> fight|* Flee|Fled|== fight|Fought";
    let swapped = "@give a|? Well?|* Flee|* Fight -> fight|Fled|== fight|Fought";
    let cases = [
        (swapped, "Flee/Fight|Fought"),
        ("@give a|* Talk|* Flee|Fled", "Talk/Flee|Fled"),
        ("@give a|Fled", "Fled"),
    ];
    assert_resumes(text, "Fight", &cases);

    let mut answered = saved_at(&text.replace('|', "\n"), "Fight");
    answered.0.reply(Reply::Chose(0)).unwrap();
    assert_eq!(rest(answered.clone(), &format!("New|{text}")), "Fought");
    assert_eq!(rest(answered, swapped), "Flee/Fight|Fought");
}

#[test]
fn sections_and_calls_may_change_round_it() {
    let cases = [
        (
            "== z|New|@give a|@call y|Back|== y|@give b|Here|Next",
            "Here|Next|Back",
        ),
        ("== a|@give a|Back|== b|@give b|Here|Next", "Here|Next|Back"),
        ("== a|Back|== b|@give b|Here|Next", "Here|Next|Back"),
        ("== a|@give a|Back", "Back"),
        (
            "== a|@give a|@call b|Back|== b|@give b|@jump c|== c|Here|Next",
            "Here|Next|Back",
        ),
        (
            "== a|@give a|@call b|Back|== b|@call c|Next|== c|@give b|Here",
            "Here|Next|Back",
        ),
        ("== other|Nothing is left", ""),
    ];
    assert_resumes(
        "== a|@give a|@call b|Back|== b|@give b|Here|Next",
        "Here",
        &cases,
    );
}

#[test]
fn it_follows_a_renamed_file_and_names_one_that_is_not_loaded() {
    let mut game = saved_at("== a\nOne\nTwo", "Two");
    let error = game.0.fits(&Scripts::new()).unwrap_err();
    assert_eq!(
        error.to_string(),
        "story.script: cannot resume the script at `a`: the file is not loaded"
    );
    assert_eq!(
        finish(
            &mut game,
            &Scripts::parse("moved.script", "== a\nOne\nTwo").unwrap()
        ),
        ["Two"]
    );
}

#[test]
fn a_long_section_is_followed_too() {
    let text: String = (0..3000).map(|line| format!("Line {line}.\n")).collect();
    let edited = "New\n".repeat(700)
        + &text
            .replace("Line 2998.", "Line 2998!")
            .replace("Line 1500.\n", "");
    assert_eq!(
        rest(saved_at(&text, "Line 2998"), &edited),
        "Line 2998!|Line 2999."
    );
}

fn released() -> impl Iterator<Item = Game> {
    RELEASED
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
}

#[test]
fn released_saves_resume_at_their_step() {
    let scripts = parse(STORY);
    let mut whole = (scripts.start("elder").unwrap(), Variables::new());
    let steps = finish(&mut whole, &scripts);
    assert_eq!(released().count(), 2 * steps.len() + 2);
    for (index, mut game) in released().enumerate() {
        assert_eq!(finish(&mut game, &scripts), steps[index / 2..]);
        assert_eq!(game.1, whole.1);
    }
}

#[test]
fn released_saves_repeat_no_command_after_any_line_is_added_reworded_or_removed() {
    let lines: Vec<&str> = STORY.lines().collect();
    let commands = |steps: Vec<String>| {
        steps
            .into_iter()
            .filter(|step| step.starts_with(['+', '-']))
            .collect::<Vec<_>>()
    };
    for game in released() {
        let unedited = finish(&mut game.clone(), &parse(STORY));
        let due = commands(unedited.clone());
        for at in 1..lines.len() {
            let resumed = |new: &[&str], skip: usize| {
                finish(
                    &mut game.clone(),
                    &parse(&[&lines[..at], new, &lines[at + skip..]].concat().join("\n")),
                )
            };
            if !lines[at].starts_with('*') {
                let mut steps = resumed(&["New", "New"], 0);
                steps.retain(|step| step != "New");
                assert_eq!(steps, unedited, "{game:?} with lines added at {at}");
            }
            if lines[at].trim().starts_with("Elder") {
                assert_eq!(
                    commands(resumed(&["Reworded"], 1)),
                    due,
                    "{game:?} with {at} reworded"
                );
                assert!(
                    commands(resumed(&[], 1)).iter().all(|it| due.contains(it)),
                    "{game:?} without {at}"
                );
            }
        }
    }
}

const WORDS: [&str; 8] = [
    "tide", "crab", "lantern", "north", "shell", "coconut", "harbour", "king",
];

/// Dialogue or a command, which no other number gives.
fn line(number: usize, is_command: bool) -> String {
    let words = [number % 8, number / 8 % 8]
        .map(|word| WORDS[word])
        .join("_");
    if is_command {
        format!("@give {words}{number}")
    } else {
        format!("{number} {words}")
    }
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 2000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn after_random_patches_no_command_runs_twice_and_a_standing_line_is_shown(
        kinds in vec(any::<bool>(), 1..14),
        patches in vec((0..6usize, any::<bool>(), vec((0..4u8, any::<Index>(), any::<Index>()), 1..4)), 1..4),
    ) {
        let mut lines: Vec<String> = kinds.iter().enumerate().map(|(number, kind)| line(number, *kind)).collect();
        let text = |lines: &[String]| parse(&format!("== a\n@call b\nBack\n== b\n{}", lines.join("\n")));
        let mut game = (text(&lines).start("a").unwrap(), Variables::new());
        let mut done = Vec::new();
        let mut fresh = 20..;
        for (steps, stops_at_step, edits) in patches {
            let scripts = text(&lines);
            for _ in 0..steps {
                let Some((step, reply)) = take_step(&mut game, &scripts) else { break };
                game.0.reply(reply).unwrap();
                done.push(step);
            }
            let waiting = if stops_at_step { take_step(&mut game, &scripts) } else { None };
            game = reloaded(&game);

            for (edit, from, to) in edits {
                let at = from.index(lines.len());
                match edit {
                    0 if lines[at].starts_with('@') => lines[at] = format!("@give 2 {}", lines[at].rsplit(' ').next().unwrap()),
                    0 => lines[at].push('!'),
                    1 => lines.insert(at, line(fresh.next().unwrap(), to.index(2) == 0)),
                    2 if lines.len() > 1 => drop(lines.remove(at)),
                    _ => {
                        let moved = lines.remove(at);
                        lines.insert(to.index(lines.len() + 1), moved);
                    }
                }
            }
            let rest = finish(&mut game.clone(), &text(&lines));
            for command in rest.iter().filter(|step| step.starts_with('+')) {
                prop_assert!(!done.contains(command), "{command} again in {lines:?}");
            }
            if let Some((shown, _)) = waiting.filter(|(shown, _)| lines.contains(shown)) {
                prop_assert!(rest.contains(&shown), "{shown} is not in {rest:?}");
                prop_assert!(rest[0] == shown || rest[0].starts_with('+'), "{shown} is late in {rest:?}");
            }
        }
    }
}
