//! The Moving AI Lab's maps, with the lengths that it lists.

use crate::worlds::drawn;
use kelapa_navigation::{tilemap_collision::IVec2, *};
use std::{env, fs, path::PathBuf};

#[test]
#[ignore = "needs the corpus that KELAPA_CORPUS names"]
fn every_query_has_the_listed_length() {
    let folder = PathBuf::from(env::var("KELAPA_CORPUS").unwrap()).join("paths");
    let mut finder = Pathfinder::new(Agent::ONE_CELL);
    let mut count = 0;
    for entry in fs::read_dir(folder).unwrap() {
        let file = entry.unwrap().path();
        if file.extension().is_none_or(|ending| ending != "map") {
            continue;
        }
        let map = fs::read_to_string(&file).unwrap().replace(['@', 'T'], "#");
        let grid = drawn(&map.lines().skip(4).collect::<Vec<_>>());
        let scenario = fs::read_to_string(file.with_added_extension("scen")).unwrap();
        for line in scenario.lines().skip(1) {
            let fields = line.split_whitespace().skip(4);
            let numbers: Vec<f64> = fields.map(|it| it.parse().unwrap()).collect();
            let [from, to] =
                [0, 2].map(|at| IVec2::new(numbers[at] as i32, numbers[at + 1] as i32));
            let cost = finder.find(&grid, from, to).unwrap().path().unwrap().cost();
            let length = f64::from(cost) / f64::from(STRAIGHT);
            assert!((length - numbers[4]).abs() < 0.012, "{line}: {length}");
            count += 1;
        }
    }
    assert!(count >= 3000, "only {count} queries");
}
