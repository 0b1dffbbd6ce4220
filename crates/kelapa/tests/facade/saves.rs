use kelapa::assets::Disk;
use kelapa::saves::Saves;
use kelapa::source::MemoryFiles;

fn loaded(saves: &mut Saves) -> (u32, bool) {
    saves.load("game").unwrap().map(|restored| (restored.data, restored.damage.is_some())).unwrap()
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
fn a_save_cut_short_or_changed_anywhere_gives_the_one_before() {
    let mut saves = Saves::new(MemoryFiles::new());
    [111u32, 222].iter().for_each(|gold| saves.save("game", gold).unwrap());
    let whole = saves.storage.text("game.b.save").unwrap();
    assert!(whole.ends_with("222\n"));
    for at in 0..whole.len() - 1 {
        for damaged in [whole[..at].to_owned(), format!("{}#{}", &whole[..at], &whole[at + 1..])] {
            saves.storage.write("game.b.save", &damaged).unwrap();
            assert_eq!(loaded(&mut saves), (111, true), "{damaged}");
        }
    }
    saves.save("game", &333u32).unwrap();
    assert_eq!(loaded(&mut saves), (333, false));
    assert!(saves.storage.text("game.a.save").unwrap().ends_with("111\n"));
    saves.storage.write("game.b.save", &format!("\u{feff}{}", whole.replace('\n', "\r\n"))).unwrap();
    assert_eq!(loaded(&mut saves), (222, false));
}

#[test]
fn nothing_is_written_that_would_not_read_back_or_over_a_later_release() {
    let mut saves = Saves::new(MemoryFiles::new());
    assert!(saves.save("game", &f32::NAN).unwrap_err().message().contains("would not read back"));
    saves.storage.write("game.a.save", "kelapa-save 2 more\n{}").unwrap();
    assert!(saves.save("game", &1).unwrap_err().message().contains("version 2"));
}
