//! Scripts, as a writer and a game use them.

mod checking;
#[cfg(feature = "serde")]
mod patching;
mod running;
#[cfg(feature = "serde")]
mod saving;

use kelapa_script::{Reply, Scripts, Step, Variables};

const _: () = {
    const fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(Scripts, kelapa_script::Runner, Variables)>();
};
/// Plays from `start` with two potions in the bag, giving `replies` to choices and battles. One
/// line a step.
fn play(
    scripts: &Scripts,
    start: &str,
    variables: &mut Variables,
    replies: &[Reply],
) -> Result<String, String> {
    let mut runner = scripts.start(start).map_err(|error| error.to_string())?;
    let mut replies = replies.iter().cloned();
    let mut lines = Vec::new();
    loop {
        let step = runner
            .step(scripts, variables, &())
            .map_err(|error| error.to_string())?;
        lines.push(match &step {
            Step::End => return Ok(lines.join("\n")),
            Step::Say {
                speaker: Some(speaker),
                text,
            } => format!("<{speaker}> {text}"),
            Step::Say { text, .. } => text.to_string(),
            Step::Notice { text } => format!("! {text}"),
            Step::Choice {
                speaker,
                prompt,
                options,
            } => {
                let options: Vec<&str> = options.iter().map(|option| &**option).collect();
                format!(
                    "{:?} {:?} {options:?}",
                    speaker.as_deref(),
                    prompt.as_deref()
                )
            }
            other => format!("{other:?}"),
        });
        let reply = match step {
            Step::CheckItem { item } => Reply::Count(if item == "potion" { 2 } else { 0 }),
            Step::Choice { .. } | Step::Battle { .. } | Step::Open { .. } => {
                replies.next().unwrap()
            }
            _ => Reply::Done,
        };
        runner.reply(reply).unwrap();
    }
}

fn run(text: &str, replies: &[Reply]) -> Result<String, String> {
    let scripts = Scripts::parse("a.script", text).map_err(|error| error.to_string())?;
    play(&scripts, "a.script", &mut Variables::new(), replies)
}
