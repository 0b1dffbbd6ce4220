//! Paths, fields and views against the references, on random maps with edits.

use crate::reference::{self, Rules};
use crate::worlds::*;
use kelapa_navigation::{tilemap_collision::*, *};
use proptest::prelude::*;
use std::collections::HashSet;

const SYMBOLS: &[char] = &['#', '#', '#', '~', '=', 'w', '.'];

fn rules(dice: &mut Dice) -> Rules {
    let axis = dice.pick(&[StaggerAxis::X, StaggerAxis::Y]);
    let index = dice.pick(&[StaggerIndex::Even, StaggerIndex::Odd]);
    let (directions, sides): (_, &[_]) = match dice.below(8) {
        0 => (Directions::Hexagonal(axis, index), &[16]),
        1 => (Directions::Staggered(axis, index), &[16]),
        2 => (Directions::Four, &[9, 16, 17]),
        _ => (Directions::Eight, &[9, 16, 16, 16, 17, 40]),
    };
    let size = FixedVec::from_pixels(dice.pick(sides), dice.pick(sides));
    let filter = Filter::masked(dice.pick(&[Layers::ALL, Layers::DEFAULT]));
    let body = Body::new(FixedVec::ZERO, size).with_filter(filter);
    Rules {
        body,
        directions,
        has_terrain: dice.below(4) == 0,
    }
}

fn world(dice: &mut Dice) -> Grid {
    let largest = dice.pick(&[[24, 24], [24, 24], [130, 5], [5, 130]]);
    dice.grid(largest, SYMBOLS)
}

proptest! {
    #![proptest_config(config(150))]

    #[test]
    fn paths_are_as_cheap_as_dijkstras(seed: u64) {
        let dice = &mut Dice(seed);
        let rules = rules(dice);
        let mut grid = world(dice);
        let snapshot = grid.clone();
        let mut finder = Pathfinder::new(rules.agent());
        for _ in 0..6 {
            let from = dice.cell(&grid);
            let goals: Vec<_> = (0..dice.pick(&[1, 1, 1, 3, 60])).map(|_| dice.cell(&grid)).collect();
            let or_nearest = dice.below(2) == 0;
            let search = Search::new(from, &goals).with_budget(dice.pick(&[3, u32::MAX]));
            let search = if or_nearest { search.or_nearest() } else { search };
            _ = finder.search(&grid, search).unwrap();
            match dice.below(6) {
                0 => grid = snapshot.clone(),
                1..3 => (0..5).for_each(|_| dice.edit(&mut grid, SYMBOLS)),
                _ => {}
            }
            let outcome = loop {
                match finder.search(&grid, search).unwrap() {
                    Outcome::Pending => {}
                    outcome => break outcome,
                }
            };

            let shortfall = |cell| goals.iter().map(|it| rules.directions.distance(cell, *it)).min();
            let costs = rules.costs(&grid, &[from]);
            let best = costs.iter().map(|(cell, cost)| (shortfall(*cell).unwrap(), *cost)).min();
            match (outcome, best) {
                (Outcome::StartBlocked, None) => {}
                (Outcome::Unreachable, Some((1.., _))) if !or_nearest => {}
                (Outcome::Found(path), Some((0, _))) | (Outcome::Nearest(path), Some((1.., _))) => {
                    let cells: Vec<_> = path.cells().collect();
                    let steps = cells.array_windows().map(|&[from, to]| rules.step(&grid, from, to));
                    assert_eq!(steps.sum::<Option<u32>>(), Some(path.cost()));
                    assert_eq!(cells[0], from);
                    assert_eq!(shortfall(cells[cells.len() - 1]).zip(Some(path.cost())), best);
                }
                other => panic!("{other:?}"),
            }
        }
    }

    #[test]
    fn fields_have_dijkstras_costs(seed: u64) {
        let dice = &mut Dice(seed);
        let rules = rules(dice);
        let mut grid = world(dice);
        let mut field = FlowField::new(rules.agent());
        let goals: Vec<_> = (0..dice.pick(&[1, 2, 9])).map(|_| dice.cell(&grid)).collect();
        for _ in 0..3 {
            let costs = rules.costs(&grid, &goals);
            let flow = field.toward(&grid, &goals).unwrap();
            for cell in grid.bounds().cells() {
                assert_eq!(flow.cost(cell), costs.get(&cell).copied());
                let by_next = |next| costs[&next] + rules.step(&grid, cell, next).unwrap();
                assert_eq!(flow.next(cell).map(by_next), flow.cost(cell).filter(|it| *it > 0));
            }
            (0..5).for_each(|_| dice.edit(&mut grid, SYMBOLS));
        }
    }

    #[test]
    fn views_are_the_plain_shadowcasters(seed: u64) {
        let dice = &mut Dice(seed);
        let largest = dice.pick(&[20, 40, 120]);
        let mut grid = dice.grid([largest; 2], &['#', '.']);
        let mut sight = Sight::new(Layers::ALL);
        let mut seen = Seen::new();
        let mut all = HashSet::new();
        for _ in 0..3 {
            let eye = dice.cell(&grid);
            let radius = dice.pick(&[0, 1, 7, 16, 64, 300]);
            let expected = reference::visible(&grid, eye, radius);
            let visible = sight.look(&grid, eye, radius as u32).unwrap();
            assert_eq!(visible.cells().collect::<HashSet<_>>(), expected);
            assert!(grid.bounds().cells().all(|it| visible.contains(it) == expected.contains(&it)));
            seen.add(visible);
            let is_floor = |cell: &&IVec2| grid.tile(**cell).is_empty();
            if let Some(&other) = expected.iter().filter(is_floor).max_by_key(|it| it.to_array()) {
                assert!(sight.look(&grid, other, radius as u32).unwrap().contains(eye));
            }
            all.extend(expected);
            (0..5).for_each(|_| dice.edit(&mut grid, &['#', '.']));
        }
        assert!(all.iter().all(|cell| seen.contains(*cell)));
        assert_eq!(seen.cells().count(), all.len());
        #[cfg(feature = "serde")]
        assert_eq!(serde_json::from_str::<Seen>(&serde_json::to_string(&seen).unwrap()).unwrap(), seen);
    }
}
