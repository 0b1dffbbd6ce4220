//! Collision against the loops that people write by hand.

mod duels;
mod hand_loop;
mod hand_platformer;
mod real_levels;
mod scaling;

fn main() {
    let mut criterion = kelapa_benches::criterion();
    duels::run(&mut criterion);
    real_levels::run(&mut criterion);
    scaling::run(&mut criterion);
    criterion.final_summary();
}
