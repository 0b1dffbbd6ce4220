//! Solving beside taffy, how reading and solving grow with the number of nodes, and animation.

mod clay;
mod motion;
mod scaling;
mod versus;

fn main() {
    let mut criterion = kelapa_benches::criterion();
    versus::run(&mut criterion);
    scaling::run(&mut criterion);
    motion::run(&mut criterion);
    criterion.final_summary();
}
