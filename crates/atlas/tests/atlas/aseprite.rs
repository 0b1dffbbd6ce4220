//! The ways in which Aseprite exports tags and slices.

use kelapa_atlas::{Atlas, Sheet};
use kelapa_core::{Rect, TextureId, Vec2};

fn sheet(names: &str, tags: &[(&str, usize, usize)], meta: &str) -> Sheet {
    let frame = |name| format!(r#"{{"filename":"{name}","frame":{{"x":0,"y":0,"w":8,"h":8}}}}"#);
    let frames: Vec<_> = names.split(',').map(frame).collect();
    let tags: Vec<_> = tags
        .iter()
        .map(|(name, from, to)| format!(r#"{{"name":"{name}","from":{from},"to":{to}}}"#))
        .collect();
    let text = format!(
        r#"{{"frames":[{}],"meta":{{"frameTags":[{}]{meta}}}}}"#,
        frames.join(","),
        tags.join(",")
    );
    Sheet::read("s.json", &text).unwrap()
}

#[track_caller]
fn plays(names: &str, tags: &[(&str, usize, usize)], expected: &[&[usize]], warnings: usize) {
    let sheet = sheet(names, tags, "");
    assert_eq!(
        sheet
            .tags
            .iter()
            .map(|tag| &tag.frames[..])
            .collect::<Vec<_>>(),
        expected
    );
    assert_eq!(
        sheet.warnings.kept().len(),
        warnings,
        "{:?}",
        sheet.warnings
    );
}

#[test]
fn a_part_of_a_sprite_keeps_its_tags() {
    let tags = [("idle", 0, 2), ("hop", 3, 4)];
    plays("crab 3.ase,crab 4.ase", &tags[1..], &[&[0, 1]], 0);
    plays("crab 3,crab 4", &tags, &[&[], &[0, 1]], 1);
    plays("crab #hop 0.ase,crab #hop 1.ase", &tags, &[&[], &[0, 1]], 1);
    plays(
        "crab 3,crab 4,crab 5,crab 6,crab 7",
        &tags,
        &[&[], &[0, 1]],
        1,
    );
    plays(
        "crab 1,crab 2",
        &[("idle", 0, 0), ("hop", 1, 2)],
        &[&[], &[0, 1]],
        1,
    );
    plays("crab 3", &[("hit", 3, 3)], &[&[0]], 0);
}

#[test]
fn empty_frames_may_be_left_out() {
    plays(
        "a 0,a 2,a 3,a 4",
        &[("idle", 0, 2), ("hop", 3, 4)],
        &[&[0, 1], &[2, 3]],
        1,
    );
    let older = sheet(
        "a 0,a 2,a 3,a 4",
        &[("idle", 0, 1), ("hop", 2, 3)],
        r#","version":"1.2.18""#,
    );
    assert_eq!(older.tags[1].frames, [2, 3]);
}

#[test]
fn a_whole_sprite_counts_by_position_however_its_frames_are_named() {
    for names in [
        "a 1,a 2,a 3,a 4",
        "a100,a101,a102,a103",
        "idle_0,idle_1,hop_0,hop_1",
        "x0,x1,y2,y3",
        "n,e,s,w",
        "a (body) 0,a (body) 1,a (body) 2,a (body) 3,a (hat) 0,a (hat) 1,a (hat) 2,a (hat) 3",
    ] {
        plays(
            names,
            &[("idle", 0, 1), ("hop", 2, 3)],
            &[&[0, 1], &[2, 3]],
            0,
        );
    }
    let overlapping = [("idle", 1, 2), ("hop", 2, 3)];
    plays(
        "a #idle 0,a #idle 1,a #hop 0,a #hop 1",
        &overlapping,
        &[&[0, 1], &[2, 3]],
        0,
    );
}

#[test]
fn each_of_several_sprites_has_its_own_tags() {
    let names = "crab 0.ase,crab 1.ase,bird 0.ase,bird 1.ase,bird 2.ase";
    plays(
        names,
        &[("walk", 0, 1), ("fly", 0, 1)],
        &[&[0, 1], &[2, 3]],
        0,
    );
    plays(
        names,
        &[("all", 0, 1), ("rest", 0, 0), ("fly", 0, 2)],
        &[&[0, 1], &[0], &[2, 3, 4]],
        0,
    );
    plays(names, &[("rest", 0, 0), ("fly", 1, 2)], &[&[0], &[3, 4]], 0);
    plays(names, &[("fly", 0, 2)], &[&[2, 3, 4]], 0);
    plays(names, &[("bird-fly", 0, 1)], &[&[2, 3]], 0);
    plays(names, &[("either", 0, 1)], &[&[0, 1]], 1);
    plays(
        "rock.ase,bird 0.ase,bird 1.ase",
        &[("fly", 0, 1)],
        &[&[1, 2]],
        0,
    );

    let mut atlas = Atlas::new();
    atlas.add_sheet(
        &sheet(names, &[("idle", 0, 1), ("idle", 0, 1)], ""),
        &[Some(TextureId::WHITE)],
    );
    let first = |name| atlas.clip(name, 0.1).unwrap().frame_at(0.0).index();
    assert_eq!(["idle", "crab/idle", "bird/idle"].map(first), [0, 0, 2]);
}

#[test]
fn a_slice_may_have_no_keys_or_keys_on_frames_that_were_left_out() {
    let key = |frame| format!(r#"{{"frame":{frame},"bounds":{{"x":{frame},"y":0,"w":1,"h":1}}}}"#);
    let slices = format!(
        r#","slices":[{{"name":"none"}},{{"name":"hit","keys":[{}]}}]"#,
        [0, 2, 4].map(key).join(",")
    );
    let sheet = sheet("crab 3,crab 4", &[("hop", 3, 4)], &slices);
    assert!(sheet.slices[0].keys.is_empty());
    assert_eq!(
        [0, 1].map(|frame| sheet.slices[1].at(frame).unwrap().bounds.min.x),
        [2.0, 4.0]
    );
}

#[test]
fn inner_padding_is_not_part_of_the_picture() {
    let text = r#"{"frames":[{"frame":{"x":10,"y":0,"w":7,"h":6},"trimmed":true,"duration":100,
        "spriteSourceSize":{"x":1,"y":1,"w":3,"h":2},"sourceSize":{"w":6,"h":5}}]}"#;
    let frame = &Sheet::read("s", text).unwrap().frames[0];
    assert_eq!(
        (frame.region, frame.trim),
        (Rect::new(12.0, 2.0, 3.0, 2.0), Vec2::ONE)
    );
}
