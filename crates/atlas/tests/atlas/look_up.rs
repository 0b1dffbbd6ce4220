//! Names, handles and clips.

use kelapa_atlas::{Atlas, Clip, Player, Sheet, natural_order};
use kelapa_core::{Picture, Rect, TextureId, UVec2, Vec2};
use proptest::{prelude::*, test_runner::RngSeed};

pub(crate) fn add(
    atlas: &mut Atlas,
    file: &str,
    names: &[&str],
    meta: &str,
) -> kelapa_atlas::SheetId {
    let frame = |(x, name)| {
        format!(
            r#""{name}":{{"frame":{{"x":{},"y":0,"w":8,"h":8}},"duration":250}}"#,
            x * 8
        )
    };
    let frames: Vec<_> = names.iter().enumerate().map(frame).collect();
    let sheet = Sheet::read(
        file,
        &format!(r#"{{"frames":{{{}}},"meta":{{{meta}}}}}"#, frames.join(",")),
    )
    .unwrap();
    atlas.add_sheet(&sheet, &[Some(TextureId::WHITE)])
}

fn played(clip: Clip, steps: usize) -> Vec<usize> {
    let mut player = Player::new(clip);
    let step = |_| {
        let index = player.frame().index();
        player.advance(0.25);
        index
    };
    (0..steps).map(step).collect()
}

fn tag(fields: &str) -> Clip {
    let mut atlas = Atlas::new();
    let meta = format!(r#""frameTags":[{{"name":"t","from":3.0,"to":"7",{fields}}}]"#);
    // The names are out of order, since tags count by position.
    add(
        &mut atlas,
        "s.json",
        &["z", "y", "x", "w", "v", "u", "t0", "s", "r"],
        &meta,
    );
    atlas.clip("t", 9.0).unwrap()
}

#[test]
fn a_ping_pong_tag_shows_each_end_once() {
    assert_eq!(
        played(tag(r#""direction":"pingpong""#), 16),
        [3, 4, 5, 6, 7, 6, 5, 4, 3, 4, 5, 6, 7, 6, 5, 4]
    );
    assert_eq!(
        played(tag(r#""direction":"pingpong_reverse""#), 9),
        [7, 6, 5, 4, 3, 4, 5, 6, 7]
    );
    assert_eq!(
        played(tag(r#""direction":"reverse""#), 6),
        [7, 6, 5, 4, 3, 7]
    );
}

#[test]
fn a_tag_that_repeats_stops_on_its_last_frame() {
    assert_eq!(
        played(tag(r#""direction":"pingpong","repeat":"2""#), 11),
        [3, 4, 5, 6, 7, 6, 5, 4, 3, 3, 3]
    );
    assert_eq!(
        played(tag(r#""repeat":"2""#), 12),
        [3, 4, 5, 6, 7, 3, 4, 5, 6, 7, 7, 7]
    );
    let once = tag(r#""direction":"forward""#).once();
    let mut player = Player::new(once.clone());
    for dt in [1.0, f32::NAN, f32::INFINITY] {
        player.advance(dt);
        player.play(&once);
    }
    assert!(!player.is_finished());
    player.advance(0.25);
    assert!(player.is_finished());
}

#[test]
fn numbered_frames_make_a_clip_in_natural_order() {
    let mut atlas = Atlas::new();
    add(
        &mut atlas,
        "art/s.json",
        &[
            "walk_10.png",
            "walk_2.png",
            "walker_1.png",
            "walk_01.png",
            "walk_up_3.png",
        ],
        "",
    );
    assert_eq!(played(atlas.clip("walk", 1.0).unwrap(), 4), [3, 1, 0, 3]);
    assert_eq!(
        atlas.clip("wolk", 1.0).unwrap_err().to_string(),
        "there is no clip named `wolk`; did you mean `walk`?"
    );
    let mut names = [
        "a10",
        "a2b",
        "b",
        "a02",
        "a",
        "a2",
        "a99999999999999999999999",
    ];
    names.sort_by(|one, other| natural_order(one, other));
    assert_eq!(
        names,
        [
            "a",
            "a02",
            "a2",
            "a2b",
            "a10",
            "a99999999999999999999999",
            "b"
        ]
    );
}

#[test]
fn a_packed_frame_answers_to_the_name_of_the_loose_picture() {
    let mut atlas = Atlas::new();
    let texture = kelapa_core::DrawList::new()
        .textures
        .create_blank(UVec2::ONE);
    let loose = atlas.add_picture("res/ui/buy.png", Picture::whole(texture, Vec2::splat(8.0)));
    assert_eq!(atlas.find(r".\res\ui\buy.png"), Some(loose));

    let sheet = add(&mut atlas, "res/all.json", &["ui/buy.png", "ui/sell"], "");
    let packed = atlas.get("res/ui/buy.png").unwrap();
    assert_eq!(packed.sheet(), sheet);
    assert_eq!(
        [atlas.find("ui/buy.png"), atlas.find("ui/buy")],
        [Some(packed); 2]
    );
    assert_eq!(atlas.find("res/ui/sell.png").unwrap().index(), 1);
    assert_eq!([atlas.find("ui/buy.jpg"), atlas.find("buy.png")], [None; 2]);
    assert!(
        atlas
            .get("ui/bay.png")
            .unwrap_err()
            .to_string()
            .contains("`ui/buy.png`")
    );

    assert!(atlas.remove(sheet) && !atlas.remove(sheet));
    add(&mut atlas, "other.json", &["other"], "");
    assert_eq!(
        (
            atlas.picture(packed),
            atlas.find("res/ui/buy.png"),
            atlas.find("ui/buy")
        ),
        (None, Some(loose), None)
    );
}

#[test]
fn an_alias_is_the_same_frame() {
    let text =
        "<plist><dict><key>frames</key><dict><key>a.png</key><dict><key>textureRect</key><string>{{0,0},{1,1}}</string>
        <key>aliases</key><array><string>hero</string></array></dict></dict></dict></plist>";
    let mut atlas = Atlas::new();
    atlas.add_sheet(
        &Sheet::read("s.plist", text).unwrap(),
        &[Some(TextureId::WHITE)],
    );
    assert_eq!(atlas.get("hero").unwrap(), atlas.get("a.png").unwrap());
}

#[test]
fn an_aseprite_slice_is_a_picture_with_a_nine_slice_and_a_pivot() {
    let mut atlas = Atlas::new();
    let key = r#"{"frame":1,"bounds":{"x":2,"y":1,"w":5,"h":6},"center":{"x":1,"y":1,"w":3,"h":4},"pivot":{"x":2,"y":6}}"#;
    add(
        &mut atlas,
        "s.json",
        &["a", "b"],
        &format!(r#""slices":[{{"name":"panel","keys":[{key}]}}]"#),
    );
    let id = atlas.get("panel").unwrap();
    let frame = atlas.frame(id).unwrap();
    let expected = Picture {
        center: frame.center,
        ..Picture::new(TextureId::WHITE, Rect::new(10.0, 1.0, 5.0, 6.0))
    };
    assert_eq!(atlas.picture(id), Some(&expected));
    assert_eq!(
        (frame.center, frame.pivot),
        (
            Some(Rect::new(1.0, 1.0, 3.0, 4.0)),
            Some(Vec2::new(2.0, 6.0))
        )
    );
}

#[test]
fn a_player_goes_on_when_its_sheet_is_loaded_again() {
    let mut atlas = Atlas::new();
    let sheet = add(&mut atlas, "s.json", &["a1", "a2"], "");
    let mut player = Player::new(atlas.clip("a", 1.0).unwrap());
    player.advance(0.3);
    atlas.remove(sheet);
    add(&mut atlas, "s.json", &["a1", "a2"], "");
    assert_eq!(atlas.frame(player.frame()), None);
    player.play(&atlas.clip("a", 1.0).unwrap());
    assert_eq!(atlas.frame(player.frame()).unwrap().name, "a2");
}

#[test]
fn frames_with_one_name_have_ids_of_their_own() {
    let mut atlas = Atlas::new();
    let mut ids = std::collections::HashSet::new();
    for _ in 0..3 {
        let tag = r#""frameTags":[{"name":"t","from":0,"to":2}]"#;
        add(&mut atlas, "s.json", &["a", "a", "a"], tag);
        ids.extend(atlas.clip("t", 1.0).unwrap().frames());
    }
    assert_eq!(ids.len(), 9);
}

#[test]
fn atlases_and_players_can_go_to_other_threads() {
    fn is_shareable<T: Send + Sync>() {}
    is_shareable::<(Atlas, Sheet, Clip, Player)>();
    #[cfg(feature = "pack")]
    is_shareable::<(kelapa_atlas::pack::Packer, kelapa_atlas::pack::Packed)>();
}

const NAMES: [&str; 8] = [
    "a", "a.png", "a.jpg", "a1.png", "a_2", "a_10.png", "b1", "a1b",
];

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(2), failure_persistence: None, ..Default::default() })]

    #[test]
    fn names_and_clips_follow_a_plain_list_as_sheets_come_and_go(
        steps in prop::collection::vec((0..8usize, prop::sample::subsequence(&NAMES, 0..5)), 0..40),
    ) {
        let (mut atlas, mut plain) = (Atlas::new(), Vec::<(_, Vec<&str>)>::new());
        for (place, names) in steps {
            if place < plain.len() {
                prop_assert!(atlas.remove(plain.remove(place).0));
            } else {
                plain.push((add(&mut atlas, "s.json", &names, ""), names));
            }
            let latest = |is_it: &dyn Fn(&str) -> bool| {
                plain.iter().rev().find_map(|(sheet, names)| Some((*sheet, names.iter().rposition(|name| is_it(name))?)))
            };
            let stem = |name: &str| name.split('.').next().unwrap().to_owned();
            for name in NAMES.into_iter().chain(["a1", "a_2.png"]) {
                let expected = latest(&|known| known == name)
                    .or(latest(&|known| known == stem(name)))
                    .or(latest(&|known| stem(known) == name));
                prop_assert_eq!(atlas.find(name).map(|id| (id.sheet(), id.index())), expected, "{}", name);
            }
            let clip = atlas.clip("a", 1.0).into_iter().flat_map(|clip| Vec::from_iter(clip.frames()));
            let mut steps = ["a1.png", "a_2", "a_10.png"].into_iter().filter_map(|step| latest(&|known| known == step));
            prop_assert!(clip.map(|id| (id.sheet(), id.index())).eq(&mut steps));
        }
    }
}
