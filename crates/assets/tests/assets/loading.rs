use crate::rig::*;
use kelapa_assets::*;
use kelapa_core::*;
use kelapa_source::Cause;

const SHEET: &str = r#"{"frames": {"coin.png": {"frame": {"x": 0, "y": 0, "w": 2, "h": 2}}}, "meta": {"image": "page.png"}}"#;
const FONT: &str =
    "common lineHeight=8\npage id=0 file=a.png\npage id=1 file=b.png\npage id=2 file=c.png";

const _: () = {
    const fn is_send_and_sync<T: Send + Sync>() {}
    is_send_and_sync::<(
        Store,
        Strings,
        kelapa_atlas::Atlas,
        kelapa_text::Fonts,
        DrawList,
    )>();
};

#[test]
fn a_packed_picture_keeps_its_sheet_alive() {
    let mut rig = Rig::new(&[("sheet.json", SHEET), ("page.png", "4")]);
    let (first, second) = (rig.store.lease(), rig.store.lease());
    rig.store.swap_holder(first);
    rig.loading().load(&SheetLoader, "sheet.json").unwrap();
    rig.store.swap_holder(second);
    let coin = rig.loading().picture("coin.png").unwrap();
    assert_eq!(rig.asked(), ["sheet.json", "page.png"]);

    rig.loading().release(first);
    assert_eq!(
        (rig.list.textures.releases().count(), rig.store.releases()),
        (0, 0)
    );
    rig.loading().release(second);
    assert!(rig.list.textures.releases().eq([coin.texture]));
    assert_eq!((rig.atlas.find("coin.png"), rig.store.changes()), (None, 0));
}

#[test]
fn late_pages_are_asked_for_together_and_what_has_arrived_stays() {
    let mut rig = Rig::new(&[
        ("a.fnt", FONT),
        ("a.png", "4"),
        ("b.png", "4"),
        ("c.png", "4"),
    ]);
    let mut poll = |late: &[&'static str]| {
        rig.network.late = late.into();
        let is_pending = rig
            .loading()
            .load(&BitmapFontLoader, "a.fnt")
            .is_err_and(|error| error.is_pending());
        (
            is_pending,
            rig.asked().join(" "),
            rig.list.textures.changes().len(),
        )
    };
    assert_eq!(
        poll(&["a.png", "c.png"]),
        (true, "a.fnt a.png b.png c.png".into(), 1)
    );
    assert_eq!(poll(&["c.png"]), (true, "a.png c.png".into(), 2));
    assert_eq!(poll(&[]), (false, "c.png a.fnt".into(), 3));
    assert_eq!(poll(&[]), (false, String::new(), 3));
}

#[test]
fn a_failure_is_remembered_until_its_file_is_reloaded() {
    let mut rig = Rig::new(&[("sheet.json", SHEET), ("huge.png", "65")]);
    assert_eq!(
        rig.loading().picture("huge.png").unwrap_err().cause(),
        Cause::Limit
    );
    for _ in 0..2 {
        assert_eq!(
            rig.loading()
                .load(&SheetLoader, "sheet.json")
                .unwrap()
                .names()
                .count(),
            0
        );
    }
    assert_eq!(rig.asked(), ["huge.png", "sheet.json", "page.png"]);
    assert_eq!(rig.warnings.kept()[0].to_string(), "page.png: no such file");
    rig.network.files.insert("page.png", b"4");
    rig.loading().reload("./page.png").unwrap();
    assert_eq!(
        rig.loading().picture("coin").unwrap().size,
        Vec2::splat(2.0)
    );
}

#[test]
fn a_reload_keeps_texture_ids_reaches_what_was_made_from_the_file_and_survives_a_bad_save() {
    let mut rig = Rig::new(&[
        ("all.deck", "one.deck b.png"),
        ("one.deck", "a.png"),
        ("a.png", "4"),
        ("b.png", "5"),
    ]);
    let before = rig.loading().load(&Deck, "all.deck").unwrap().clone();
    rig.network.files.insert("a.png", b"half saved");
    assert!(rig.loading().reload("a.png").is_err());
    assert_eq!(rig.store.get(&Deck, "all.deck"), Some(&before));

    rig.network.files.insert("a.png", b"9");
    rig.loading().reload("a.png").unwrap();
    let after = rig.store.get(&Deck, "all.deck").unwrap();
    assert_eq!(
        after,
        &[
            Picture::whole(before[0].texture, Vec2::splat(9.0)),
            before[1].clone()
        ]
    );

    rig.network.files.insert("one.deck", b"");
    rig.loading().reload("one.deck").unwrap();
    assert!(rig.list.textures.releases().eq([before[0].texture]));
}

#[test]
fn files_that_need_each_other_or_nest_too_deeply_are_errors() {
    let mut rig = Rig::new(&[("a.deck", "b.deck"), ("b.deck", "a.deck"), ("0.deck", "")]);
    assert!(
        rig.loading()
            .load(&Deck, "a.deck")
            .unwrap_err()
            .message()
            .contains("needs itself")
    );
    for depth in 1..=17 {
        rig.network.files.insert(
            &format!("{depth}.deck"),
            format!("{}.deck", depth - 1).into_bytes(),
        );
    }
    assert!(rig.loading().load(&Deck, "16.deck").is_ok());
    rig.loading().release_all();
    assert_eq!(
        rig.loading().load(&Deck, "17.deck").unwrap_err().cause(),
        Cause::Limit
    );
}

#[test]
fn a_reload_that_closes_a_cycle_is_an_error_and_leaks_nothing() {
    let mut rig = Rig::new(&[
        ("a.deck", "b.deck"),
        ("b.deck", "c.deck"),
        ("c.deck", "c.png"),
        ("c.png", "4"),
    ]);
    rig.loading().load(&Deck, "a.deck").unwrap();
    rig.network.files.insert("c.deck", b"a.deck");
    let error = rig.loading().reload("c.deck").unwrap_err();
    assert!(error.message().contains("needs itself"), "{error}");
    assert_eq!(rig.store.texture_count(), 1);
    rig.loading().release(Lease::default());
    assert_eq!(rig.store.texture_count(), 0);
}

#[test]
fn an_engines_own_texture_answers_for_a_path() {
    let mut rig = Rig::new(&[]);
    let own = Picture::whole(rig.list.textures.reserve(), Vec2::ONE);
    rig.atlas.add_picture("ui/portrait.png", own.clone());
    assert_eq!(rig.loading().picture("ui/portrait.png"), Ok(own));
    rig.loading().release_all();
    assert!(rig.list.textures.changes().is_empty() && rig.asked().is_empty());
}
