use kelapa::assets::Disk;
use kelapa::saves::Saves;
use kelapa::source::MemoryFiles;

fn loaded(saves: &mut Saves) -> (u32, bool) {
    saves
        .load("game")
        .unwrap()
        .map(|restored| (restored.data, restored.damage.is_some()))
        .unwrap()
}

#[test]
fn the_newest_save_comes_back_from_disk() {
    let folder = tempfile::tempdir().unwrap();
    let open = || Saves::new(Disk::new(folder.path().join("new")));
    assert_eq!(open().load::<u32>("game"), Ok(None));
    for gold in 1..5u32 {
        open().save("game", &gold).unwrap();
        assert_eq!(loaded(&mut open()), (gold, false));
    }
}

#[test]
fn a_save_that_would_not_count_as_the_newest_is_refused() {
    let last = "kelapa-save 1 18446744073709551615 2eafd639\n5\n";
    let mut saves = Saves::new(MemoryFiles::from([("game.b.save", last)]));
    let error = saves.save("game", &6u32).unwrap_err();
    assert!(error.message().contains("no higher"), "{error}");
    assert_eq!(loaded(&mut saves), (5, false));
}

#[test]
fn a_save_cut_short_or_changed_anywhere_gives_the_one_before() {
    let mut saves = Saves::new(MemoryFiles::new());
    [111u32, 222]
        .iter()
        .for_each(|gold| saves.save("game", gold).unwrap());
    let whole = saves.storage.text("game.b.save").unwrap();
    assert!(whole.ends_with("222\n"));
    for at in 0..whole.len() - 1 {
        for damaged in [
            whole[..at].to_owned(),
            format!("{}#{}", &whole[..at], &whole[at + 1..]),
        ] {
            saves.storage.write("game.b.save", &damaged).unwrap();
            assert_eq!(loaded(&mut saves), (111, true), "{damaged}");
        }
    }
    saves.save("game", &333u32).unwrap();
    assert_eq!(loaded(&mut saves), (333, false));
    assert!(
        saves
            .storage
            .text("game.a.save")
            .unwrap()
            .ends_with("111\n")
    );
    saves
        .storage
        .write(
            "game.b.save",
            &format!("\u{feff}{}", whole.replace('\n', "\r\n")),
        )
        .unwrap();
    assert_eq!(loaded(&mut saves), (222, false));
}

#[test]
fn nothing_is_written_that_would_not_read_back_or_over_a_later_release() {
    let mut saves = Saves::new(MemoryFiles::new());
    assert!(
        saves
            .save("game", &f32::NAN)
            .unwrap_err()
            .message()
            .contains("would not read back")
    );
    saves
        .storage
        .write("game.a.save", "kelapa-save 3 more\n{}")
        .unwrap();
    assert!(
        saves
            .save("game", &1)
            .unwrap_err()
            .message()
            .contains("version 2")
    );
}

#[test]
fn a_value_that_json_would_change_is_refused_by_its_field() {
    #[derive(serde::Serialize, serde::Deserialize)]
    struct Best<T> {
        time: T,
    }
    fn refusal<T: serde::Serialize + serde::de::DeserializeOwned>(time: T) -> Option<String> {
        Some(
            Saves::new(MemoryFiles::new())
                .save("game", &Best { time })
                .err()?
                .message()
                .into(),
        )
    }
    assert_eq!(
        refusal(Some(f32::INFINITY)).unwrap(),
        "the save would not read back: in `time`: JSON has no inf"
    );
    assert!(refusal(vec![(1, Some(f64::NAN))]).is_some());
    assert!(refusal(std::collections::BTreeMap::from([(1, Some(None::<u8>))])).is_some());
    assert!(refusal(Ok::<_, u8>(Some(()))).is_some());
    assert!(refusal(Some(serde_json::Value::Null)).is_some());
    assert_eq!(
        refusal((
            None::<Option<u8>>,
            Some(Some(f32::MAX)),
            Some([()]),
            (),
            u128::MAX
        )),
        None
    );
}

fn names_in(folder: &std::path::Path) -> Vec<String> {
    let mut names: Vec<_> = folder
        .read_dir()
        .unwrap()
        .map(|it| it.unwrap().file_name().into_string().unwrap())
        .collect();
    names.sort();
    names
}

#[test]
fn threads_that_write_under_one_name_all_write_whole_files() {
    let folder = tempfile::tempdir().unwrap();
    let (folder, plain) = (folder.path(), &folder.path().join("plain"));
    std::thread::scope(|scope| {
        for thread in 1..5u8 {
            scope.spawn(move || {
                let mut saves = Saves::new(Disk::new(folder));
                for _ in 0..10 {
                    saves.save("game", &u32::from(thread)).unwrap();
                    assert!(!loaded(&mut saves).1);
                    kelapa::assets::write_file(plain, &vec![thread; 5000 * usize::from(thread)])
                        .unwrap();
                    let bytes = std::fs::read(plain).unwrap();
                    assert!(bytes == vec![bytes[0]; 5000 * usize::from(bytes[0])]);
                }
            });
        }
    });
    assert_eq!(names_in(folder), ["game.a.save", "game.b.save", "plain"]);
    assert!(
        std::fs::read_to_string(folder.join("game.b.save"))
            .unwrap()
            .starts_with("kelapa-save 2 40 ")
    );
}

#[test]
fn what_a_killed_save_left_is_gone_after_the_next() {
    let folder = tempfile::tempdir().unwrap();
    for name in [
        "game.a.save.kelapa.tmp",
        "game.a.save.4711.tmp",
        "game.a.save.mine.tmp",
    ] {
        std::fs::write(folder.path().join(name), "half of a long save ".repeat(9)).unwrap();
    }
    let mut saves = Saves::new(Disk::new(folder.path()));
    saves.save("game", &7u32).unwrap();
    assert_eq!(loaded(&mut saves), (7, false));
    assert_eq!(
        names_in(folder.path()),
        ["game.a.save", "game.a.save.mine.tmp"]
    );
}

#[cfg(unix)]
#[test]
fn a_link_to_a_file_that_is_not_there_yet_stays_a_link() {
    let folder = tempfile::tempdir().unwrap();
    let link = folder.path().join("game.a.save");
    std::os::unix::fs::symlink("synced", &link).unwrap();
    Saves::new(Disk::new(folder.path()))
        .save("game", &7u32)
        .unwrap();
    assert!(link.is_symlink() && folder.path().join("synced").is_file());
}
