//! A run of a script is saved at any step, and resumes after any patch and any damage to the save.
//! With neither, it goes on as the run that was never saved.
#![no_main]

mod damage;

use arbitrary::Arbitrary;
use damage::{Damage, damaged};
use kelapa_script::{Reply, Runner, Scripts, Step, Variables};

const SCRIPT: &str = "== start
Elder: Welcome.
@set gold += 2
@call shop
@if has 2 shell
@take 2 shell
Elder: Thanks.
@else
@battle crab
@end
? Again?
* Yes -> start
* [if gold > 2] Shop -> shop
* No
The end.
== shop
@give shell
@call price
@open bag
== price
Trader: That is {gold}.
@set gold -= 1";

#[derive(Arbitrary, Debug)]
struct Input {
    steps: u8,
    has_replied: bool,
    patch: Vec<Edit>,
    damage: Vec<Damage>,
}

/// Each number is a line's.
#[derive(Arbitrary, Debug)]
enum Edit {
    Remove(u8),
    Move(u8, u8),
    Copy(u8, u8),
    Reword(u8),
    AddLabel(u8),
}

fn patched(patch: &[Edit]) -> String {
    let mut lines: Vec<String> = SCRIPT.lines().map(String::from).collect();
    for (number, edit) in patch.iter().take(12).enumerate() {
        let count = lines.len();
        let place = |line: u8| usize::from(line) % count;
        match *edit {
            Edit::Remove(line) => _ = lines.remove(place(line)),
            Edit::Move(from, to) => {
                let line = lines.remove(place(from));
                lines.insert(place(to), line);
            }
            Edit::Copy(from, to) => lines.insert(place(to), lines[place(from)].clone()),
            Edit::Reword(line) => lines[place(line)].push('s'),
            Edit::AddLabel(line) => lines.insert(place(line), format!("== part{number}")),
        }
    }
    lines.join("\n")
}

/// Plays until so many steps have had their replies, or until an error, and gives those steps.
fn play(runner: &mut Runner, scripts: &Scripts, variables: &mut Variables, steps: u8) -> Vec<Step> {
    let mut played = Vec::new();
    for turn in 0..steps {
        let Ok(step) = runner.step(scripts, variables, &()) else {
            break;
        };
        let reply = match &step {
            Step::End => break,
            Step::Choice { options, .. } => Reply::Chose(usize::from(turn) % options.len()),
            Step::Battle { .. } => Reply::Won,
            Step::CheckItem { .. } => Reply::Count(u32::from(turn % 4)),
            _ => Reply::Done,
        };
        runner.reply(reply).unwrap();
        played.push(step);
    }
    played
}

libfuzzer_sys::fuzz_target!(|input: Input| {
    let scripts = Scripts::parse("a.script", SCRIPT).unwrap();
    let mut runner = scripts.start("start").unwrap();
    let mut variables = Variables::new();
    play(&mut runner, &scripts, &mut variables, input.steps % 32);
    if !input.has_replied {
        runner.step(&scripts, &mut variables, &()).unwrap();
    }

    let Ok(new_scripts) = Scripts::parse("a.script", &patched(&input.patch)) else {
        return;
    };
    let Some(mut restored) = damaged(&runner, &input.damage) else {
        return assert!(!input.damage.is_empty());
    };
    let fits = restored.fits(&new_scripts).is_ok();
    assert!(fits || !input.damage.is_empty());
    let resumed = play(&mut restored, &new_scripts, &mut variables.clone(), 20);
    if input.patch.is_empty() && input.damage.is_empty() {
        assert_eq!(resumed, play(&mut runner, &scripts, &mut variables, 20));
    }
});
