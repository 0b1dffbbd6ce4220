//! Scripts.

use crate::inputs::{joined, scatter};
use crate::{Row, time};
use kelapa::script::{Reply, Scripts, Step, Variables};

pub(crate) const ROWS: &[Row] = &[("run, lines shown", 10_000, |count| {
    let section = |at| {
        format!(
            "== s{at}\n@set gold += 1\nElder: You have {{gold}}.\n@if gold < {count} -> s{}\n",
            scatter(at, count)
        )
    };
    let scripts = Scripts::parse("a", &joined(count, "", section)).unwrap();
    let mut runner = scripts.start("s0").unwrap();
    let mut variables = Variables::new();
    time(|| {
        while runner.step(&scripts, &mut variables, &()).unwrap() != Step::End {
            runner.reply(Reply::Done).unwrap();
        }
    })
})];
