use crate::Hero;
use kelapa_model::{Fields, ListChange, ListWatch, Model, Watch};

#[test]
fn defaults_can_be_overridden_and_read_by_name() {
    let hero = Hero::new().with_x(4).with_name("Budi".into());
    assert_eq!(
        (hero.x(), hero.y(), hero.sum(), hero.name().as_str()),
        (4, 0, 10, "Budi")
    );
    assert_eq!(hero.by_name("sum").unwrap().downcast_ref(), Some(&10));
    assert_eq!(
        format!("{:?}", Hero::default().by_name("name").unwrap()),
        "\"Ayu\""
    );
    assert!(
        Hero::NAMES.iter().all(|name| hero.by_name(name).is_some()) && hero.by_name("z").is_none()
    );
}

#[test]
fn a_setter_reports_only_what_changed() {
    let mut hero = Hero::new();
    assert_eq!(hero.take_changes(), Fields::ALL);
    assert!(!hero.set_x(1) && hero.take_changes().is_empty());
    assert!(Hero::Y.set(&mut hero, 3));
    assert_eq!(hero.take_changes(), Hero::Y | Hero::B | Hero::SUM);
    hero.edit_bag(|bag| bag.push(1));
    assert_eq!(
        hero.take_changes().names().collect::<Vec<_>>(),
        ["bag", "load"]
    );
}

#[test]
fn views_look_independently_and_survive_a_replaced_model() {
    let mut hero = Hero::new();
    let mut often = Watch::new();
    let mut seldom = Watch::new();
    let mut x = Hero::X.watch();
    assert_eq!(
        (
            often.changes(&hero),
            seldom.changes(&hero),
            x.changed(&hero)
        ),
        (Fields::ALL, Fields::ALL, Some(&1))
    );
    hero.set_time_alive(1.0);
    assert_eq!(often.changes(&hero), Hero::TIME_ALIVE.into());
    hero.set_name("Budi".into());
    assert_eq!(often.changes(&hero), Hero::NAME.into());
    assert_eq!(
        (seldom.changes(&hero), x.changed(&hero)),
        (Hero::TIME_ALIVE | Hero::NAME, None)
    );
    hero = hero.clone().with_x(0);
    assert_eq!(
        (often.changes(&hero), x.changed(&hero)),
        (Hero::X | Hero::A | Hero::SUM, Some(&0))
    );
}

#[test]
fn a_list_reports_inserts_removals_and_moves() {
    use ListChange::*;
    let mut watch = ListWatch::new();
    watch.changes(&[1, 2, 3, 4], |_| {});
    for (list, expected) in [
        (&[1, 2, 9, 3, 4][..], &[Inserted(2, &9)][..]),
        (&[2, 9, 3, 4, 1], &[Moved { from: 0, to: 4 }]),
        (&[2, 4, 9, 3, 1], &[Moved { from: 3, to: 1 }]),
        (&[4, 9, 3, 1, 5], &[Removed(0), Inserted(4, &5)]),
        (&[4, 7, 3, 1, 5], &[Replaced(1, &7)]),
        (&[4, 7, 3, 1, 5], &[]),
    ] {
        let mut changes = Vec::new();
        watch.changes(list, |change| changes.push(change));
        assert_eq!(changes, expected);
    }
}

#[cfg(feature = "serde")]
#[test]
fn serde_writes_computed_values_and_works_them_out_anew() {
    kelapa_model::model! {
        #[model(serde)]
        struct Purse {
            #[serde(alias = "coins")]
            gold: u32 = 5,
            r#type: u8 = 2,
            rank: &'static str = |&gold| if gold > 9 { "rich" } else { "poor" },
        }
    }
    assert_eq!(
        serde_json::to_string(&Purse::default()).unwrap(),
        r#"{"gold":5,"type":2,"rank":"poor"}"#
    );
    let loaded: Purse = serde_json::from_str(r#"{"coins":10,"rank":"forged"}"#).unwrap();
    assert_eq!(
        (loaded.gold(), loaded.r#type(), *loaded.rank()),
        (10, 2, "rich")
    );
}
