use crate::rig::*;
use kelapa_assets::kelapa_core::TextureChange;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use std::collections::BTreeSet;

/// Each deck's file, and the pictures that it leads to.
const DECKS: [(&str, &str, &str); 4] = [
    ("0.deck", "a.png", "a"),
    ("1.deck", "0.deck b.png", "ab"),
    ("2.deck", "c.png", "c"),
    ("3.deck", "1.deck 2.deck a.png", "abc"),
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..ProptestConfig::default() })]

    #[test]
    fn the_live_textures_are_those_that_a_lease_leads_to(steps in prop::collection::vec((0..8, 0..3usize, 0..4usize), 0..40)) {
        let pictures = [("a.png", "1"), ("b.png", "2"), ("c.png", "3")];
        let mut rig = Rig::new(&[&DECKS.map(|(path, text, _)| (path, text))[..], &pictures].concat());
        let leases = [(); 3].map(|()| rig.store.lease());
        let (mut wanted, mut live) = ([(); 3].map(|()| String::new()), BTreeSet::new());
        for (action, lease, deck) in steps {
            match action {
                0..4 => {
                    rig.store.swap_holder(leases[lease]);
                    rig.loading().load(&Deck, DECKS[deck].0).unwrap();
                    wanted[lease] += DECKS[deck].2;
                }
                4 => {
                    rig.loading().release(leases[lease]);
                    wanted[lease].clear();
                }
                5 => rig.loading().reload(DECKS[deck].0).unwrap(),
                6 => rig.loading().reload(pictures[lease].0).unwrap(),
                _ => {
                    rig.loading().release_all();
                    wanted.iter_mut().for_each(String::clear);
                }
            }
            for change in rig.list.textures.changes() {
                match change {
                    TextureChange::Create { id, .. } => _ = live.insert(*id),
                    TextureChange::Release { id } => prop_assert!(live.remove(id)),
                    _ => {}
                }
            }
            rig.list.clear();
            let found: BTreeSet<_> = live.iter().flat_map(|id| rig.store.texture_path(*id).unwrap().chars().next()).collect();
            prop_assert_eq!((found.len(), &found), (live.len(), &wanted.concat().chars().collect()));
            prop_assert_eq!(rig.store.texture_count(), live.len());
        }
    }
}
