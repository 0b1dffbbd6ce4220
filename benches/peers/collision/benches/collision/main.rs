//! Collision beside other crates.

mod axes;
mod character;
mod pairs;
mod rays;

fn main() {
    let mut criterion = kelapa_benches::criterion();
    axes::run(&mut criterion);
    rays::run(&mut criterion);
    character::run(&mut criterion);
    pairs::run(&mut criterion);
    criterion.final_summary();
}
