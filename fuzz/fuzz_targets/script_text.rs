//! Any text as a script. If it loads, it is played from every label.
#![no_main]

use kelapa_script::{Limits, Reply, Scripts, Step, Variables, is_script};
use kelapa_source::MemoryFiles;

libfuzzer_sys::fuzz_target!(|text: &str| {
    is_script(text);
    let mut scripts = Scripts::with_limits(Limits {
        commands: 100,
        calls: 10,
        ..Limits::default()
    });
    if scripts
        .add(
            "a.script",
            &mut MemoryFiles::from([("a.script", text), ("b.script", "== b\nHello")]),
        )
        .is_err()
    {
        return;
    }
    let labels = scripts
        .labels()
        .map(|(file, label)| format!("{file}:{label}"));
    for start in labels.chain(["a.script".into()]).take(4) {
        let mut runner = scripts.start(&start).unwrap();
        let mut variables = Variables::new();
        for turn in 0..30 {
            let Ok(step) = runner.step(&scripts, &mut variables, &()) else {
                break;
            };
            assert_eq!(
                runner.step(&scripts, &mut variables, &()).as_ref(),
                Ok(&step)
            );
            let reply = match step {
                Step::End => break,
                Step::Choice { options, .. } => Reply::Chose(turn % options.len()),
                Step::Battle { .. } => Reply::Won,
                Step::CheckItem { .. } => Reply::Count(turn as u32),
                _ => Reply::Done,
            };
            runner.reply(reply).unwrap();
        }
    }
});
