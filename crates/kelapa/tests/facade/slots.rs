use kelapa::assets::Disk;
use kelapa::saves::Saves;
use kelapa::source::MemoryFiles;
use std::time::Duration;

fn names(saves: &mut Saves, prefix: &str) -> Vec<String> {
    let slots = saves.list(prefix).unwrap();
    slots.into_iter().map(|slot| slot.name).collect()
}

fn on_each_storage(test: impl Fn(Saves)) {
    let folder = tempfile::tempdir().unwrap();
    test(Saves::new(Disk::new(folder.path().join("not yet made"))));
    test(Saves::new(MemoryFiles::new()));
}

#[test]
fn slots_are_listed_with_their_newest_time_and_summary() {
    on_each_storage(|mut saves| {
        assert_eq!(saves.list("").unwrap(), []);
        let summary = "Cave\r\n\"2\" 洞";
        saves.save_with_summary("slot-2", "Beach", &1).unwrap();
        saves.save_with_summary("slot-2", summary, &2).unwrap();
        for name in ["slot-1", "settings", "ann/slot-9"] {
            saves.save(name, &3).unwrap();
        }
        saves.storage.write("slot-notes.txt", "no save").unwrap();

        assert_eq!(names(&mut saves, ""), ["settings", "slot-1", "slot-2"]);
        assert_eq!(names(&mut saves, "ann/"), ["ann/slot-9"]);
        let slots = saves.list("slot-").unwrap();
        assert_eq!([&*slots[0].summary, &*slots[1].summary], ["", summary]);
        assert!(slots[0].time >= slots[1].time);
        assert!(slots[1].age().unwrap() < Duration::from_secs(600));
        assert_eq!(saves.load::<u32>("slot-2").unwrap().unwrap().data, 2);
    });
}

#[test]
fn a_deleted_save_is_gone_with_its_older_copy() {
    on_each_storage(|mut saves| {
        for name in ["one", "one", "one more"] {
            saves.save(name, &1).unwrap();
        }
        saves.delete("one").unwrap();
        saves.delete("never saved").unwrap();
        assert_eq!(saves.load::<u32>("one").unwrap(), None);
        assert_eq!(names(&mut saves, ""), ["one more"]);
    });
}

#[test]
fn a_save_that_cannot_be_read_is_listed_with_the_cause_and_can_be_deleted() {
    on_each_storage(|mut saves| {
        saves.storage.write("a.a.save", "words").unwrap();
        saves.storage.write("b.b.save", "kelapa-save 9").unwrap();
        let slots = saves.list("").unwrap();
        let cause = |index: usize| slots[index].error.as_ref().unwrap().message();
        assert!(cause(0).contains("damaged") && cause(1).contains("version 9"));
        saves.delete("a").unwrap();
        saves.delete("b").unwrap();
        assert_eq!(saves.list("").unwrap(), []);
    });
}

#[test]
fn a_released_save_is_listed_with_no_time() {
    let released = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/facade/released");
    let slots = Saves::new(Disk::new(released)).list("").unwrap();
    assert!(
        matches!(&slots[..], [slot] if slot.name == "everything" && slot.time.is_none() && slot.error.is_none())
    );
}
