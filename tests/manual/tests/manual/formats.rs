use kelapa::{Assets, app::Recording, assets::Disk, saves::Saves, source::Files};

const SAMPLES: &str = concat!(env!("OUT_DIR"), "/formats");

#[test]
fn the_string_table_loads() {
    let mut assets = Assets::new(Disk::new(SAMPLES));
    assets.load_strings("zh.json").unwrap();
    assert_eq!(assets.strings()["Paused"], "暂停");
}

#[test]
fn the_save_loads() {
    let restored = Saves::new(Disk::new(SAMPLES))
        .load::<serde_json::Value>("game")
        .unwrap()
        .unwrap();
    assert_eq!(
        (&restored.data["gold"], restored.damage),
        (&20.into(), None)
    );
}

#[test]
fn the_recording_is_as_a_game_writes_it() {
    let text = Disk::new(SAMPLES).text("walk.json").unwrap();
    assert_eq!(
        Recording::parse("walk.json", &text).unwrap().to_json(),
        text
    );
}
