//! Collision beside other crates.

mod axes;
mod character;
mod rays;

fn main() {
    let mut criterion = kelapa_benches::criterion();
    axes::run(&mut criterion);
    rays::run(&mut criterion);
    character::run(&mut criterion);
    criterion.final_summary();
}
