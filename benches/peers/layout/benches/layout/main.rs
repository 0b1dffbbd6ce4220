//! Solving beside taffy, and how reading and solving grow with the number of nodes.

mod scaling;
mod versus;

fn main() {
    let mut criterion = kelapa_benches::criterion();
    versus::run(&mut criterion);
    scaling::run(&mut criterion);
    criterion.final_summary();
}
