//! Drawing, on tiles of a pixel or two.

use crate::geometry::grid;
use crate::support::{Stage, art, config, layer, letters, read, tileset};
use kelapa_core::{
    Affine2, Bitmap, Blend, Color, Command, Filter, IVec2, Mesh, Paint, Picture, Rect, UVec2, Vec2,
};
use kelapa_tiled::{Camera, Gid, LayerId, LayerKind, Orientation, RenderOrder, Sprite};
use proptest::{collection::vec, prelude::*};
use std::sync::Arc;

fn view(width: f32, height: f32, center: Vec2) -> Camera {
    Camera {
        center,
        ..Camera::new(Rect::new(0.0, 0.0, width, height))
    }
}

fn meshes(stage: &Stage) -> Vec<Mesh> {
    let mesh = |command: &Command| {
        if let Command::Mesh { mesh, .. } = command {
            Some(mesh.clone())
        } else {
            None
        }
    };
    stage.list.commands().iter().filter_map(mesh).collect()
}

/// A square map that is all of tile `a`, whose neighbours in the sheet are `b`.
fn field(side: u32) -> Stage {
    let cells = vec!["5"; (side * side) as usize].join(",");
    let sheet = art(&["bbbbbb", "bbbbbb", "bbaabb", "bbaabb", "bbbbbb", "bbbbbb"]);
    Stage::new(
        read(
            [side, side, 2],
            "",
            &(tileset([2, 2], "") + &layer("", &cells)),
        ),
        [sheet],
    )
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn no_seam_and_no_neighbour_shows_at_any_zoom(zoom in 0.4..9f32, center in (60.0..68f32, 60.0..68f32), [smooth, snap] in any::<[bool; 2]>()) {
        let mut stage = field(64);
        stage.renderer.filter = if smooth { Filter::Smooth } else { Filter::Nearest };
        let picture = stage.shoot(&Camera { zoom, snap, ..view(24.0, 24.0, center.into()) });
        prop_assert!(picture.pixels().iter().all(|pixel| *pixel == art(&["a"]).pixels()[0]));
    }

    /// The reference draws every tile, one by one, in the order that the manual gives.
    #[test]
    fn chunks_and_culling_change_nothing(
        grid in grid(),
        cells in vec((-4..4, -4..4, 1..4u32, 0..16u32), 1..40),
        [leftward, upward] in any::<[bool; 2]>(),
        offset in (-50..50, -50..50),
        shift in (-40..40, -40..40),
    ) {
        let tiles = format!(r#"<tileoffset x="{}" y="{}"/><tile id="2"><animation><frame tileid="0" duration="9"/></animation></tile>"#, offset.0, offset.1);
        let mut map = read([1, 1, 8], r#"infinite="1""#, &(tileset([30, 50], &tiles) + "<layer/>"));
        (map.grid, map.render_order) = (grid, RenderOrder { leftward, upward });
        let pixels = (0..90 * 50u32).flat_map(|at| [(at % 90) as u8, (at / 90) as u8, 0, 255]).collect();
        let mut stage = Stage::new(map, [Bitmap::new(UVec2::new(90, 50), pixels).unwrap()]);
        for (x, y, id, flags) in cells {
            stage.map.set_cell(LayerId(0), IVec2::new(x, y), Gid(id | flags << 28)).unwrap();
        }
        let camera = view(40.0, 40.0, grid.cell_center(IVec2::ZERO) + IVec2::from(shift).as_vec2());
        let camera = Camera { center: camera.center.round(), ..camera };
        let drawn = stage.shoot(&camera);

        let mut cells: Vec<_> = stage.map.layers[0].tiles().unwrap().iter().collect();
        cells.sort_by_key(|&(cell, _)| match grid.orientation {
            Orientation::Orthogonal | Orientation::Oblique { .. } => (if upward { -cell.y } else { cell.y }, if leftward { -cell.x } else { cell.x }),
            _ => ((grid.cell_box(cell).min.y * 2.0) as i32, (grid.cell_box(cell).min.x * 2.0) as i32),
        });
        let sprites: Vec<_> = cells.into_iter().map(|(cell, gid)| {
            let tile = stage.map.tile(gid).unwrap();
            let picture = stage.renderer.picture(&stage.map, tile).unwrap();
            Sprite { transform: stage.map.cell_transform(tile, picture.size, cell), picture, y: 0.0, paint: Filter::Nearest.into() }
        }).collect();
        stage.map.layers[0].appearance.visible = false;
        let expected = stage.shoot_with(&Camera { snap: false, ..camera }, 0, &sprites);
        // A tile that is turned by a sixth may round the other way at a few texels.
        let wrong = drawn.pixels().iter().zip(expected.pixels()).filter(|(one, other)| one != other).count();
        prop_assert!(wrong <= if matches!(grid.orientation, Orientation::Hexagonal { .. }) { 8 } else { 0 }, "{wrong}");
    }
}

#[test]
fn only_chunks_in_view_are_drawn_and_only_edited_ones_are_built_again() {
    let mut stage = field(256);
    let camera = view(16.0, 16.0, Vec2::splat(128.0));
    stage.shoot(&camera);
    let before = meshes(&stage);
    assert_eq!((before.len(), stage.list.quads().len()), (4, 0));

    stage
        .map
        .set_cell(LayerId(0), IVec2::splat(64), Gid(1))
        .unwrap();
    stage.map.layers[0].appearance.opacity = 0.999;
    assert_eq!(letters(&stage.shoot(&camera))[8], "aaaaaaaabbaaaaaa");
    let kept: Vec<_> = meshes(&stage)
        .iter()
        .zip(&before)
        .map(|(now, before)| Arc::ptr_eq(now, before))
        .collect();
    assert_eq!(kept, [true, true, true, false]);

    // More edits than are remembered.
    stage
        .map
        .area()
        .cells()
        .take(256 * 70)
        .for_each(|cell| _ = stage.map.set_cell(LayerId(0), cell, Gid::EMPTY));
    assert!(
        stage
            .shoot(&camera)
            .pixels()
            .iter()
            .all(|pixel| pixel[3] == 0)
    );
}

#[test]
fn the_space_between_far_chunks_costs_nothing() {
    let chunks = [-2_000_000, 2_000_000]
        .map(|at| format!(r#"<chunk x="{at}" y="{at}" width="1" height="1">1</chunk>"#));
    let map = read(
        [1, 1, 2],
        r#"infinite="1""#,
        &(tileset([2, 2], "") + &layer("", &chunks.concat())),
    );
    let mut stage = Stage::new(map, [art(&["aa", "aa"])]);
    stage.shoot(&Camera {
        zoom: 1e-7,
        ..view(4.0, 4.0, Vec2::ZERO)
    });
    assert_eq!(meshes(&stage).len(), 2);
    for zoom in [0.0, -1.0, f32::NAN, f32::INFINITY] {
        stage.shoot(&Camera {
            zoom,
            ..view(4.0, 4.0, Vec2::ZERO)
        });
        assert_eq!(meshes(&stage).len(), 0);
    }
}

#[test]
fn an_animation_changes_the_picture_of_cells_and_objects() {
    let frames = r#"<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="190"/></animation></tile>"#;
    let content = tileset([1, 1], frames)
        + &layer("", "1,2,0")
        + r#"<objectgroup><object gid="1" x="2" y="1"/></objectgroup>"#;
    let mut stage = Stage::new(read([3, 1, 1], "", &content), [art(&["abc"])]);
    for (time, expected) in [
        (0.0, "bbb"),
        (0.099, "bbb"),
        (0.1, "cbc"),
        (0.289, "cbc"),
        (0.29, "bbb"),
    ] {
        stage.renderer.time = time;
        assert_eq!(letters(&stage.whole()), [expected], "{time}");
    }
}

#[test]
fn parallax_counts_from_the_centre_of_the_view_and_images_repeat() {
    let sky = r#"<imagelayer repeatx="1" parallaxx="0.5" offsetx="1"><image source="s.png"/></imagelayer>"#;
    let far = layer(r#"parallaxx="0" offsety="1""#, "0,1,0,0");
    let map = read(
        [4, 1, 1],
        r#"tiledversion="1.8.2" parallaxoriginx="2""#,
        &(tileset([1, 1], "") + sky + &far),
    );
    let mut stage = Stage::new(map, [art(&["t"]), art(&["abc"])]);
    assert_eq!(
        letters(&stage.shoot(&view(4.0, 2.0, Vec2::new(2.0, 1.0)))),
        ["cabc", ".t.."]
    );
    assert_eq!(
        letters(&stage.shoot(&view(4.0, 2.0, Vec2::new(4.0, 1.0)))),
        ["abca", ".t.."]
    );
}

#[test]
fn the_parallax_origin_counts_as_in_the_editor_that_saved_the_map() {
    for (version, shift) in [
        ("1.12.1", 200.0),
        ("1.11.90", 200.0),
        ("", 200.0),
        ("1.10.2", 100.0),
        ("1.8.2", 100.0),
    ] {
        let attributes = format!(r#"tiledversion="{version}" parallaxoriginx="100""#);
        let map = read([1, 1, 1], &attributes, r#"<layer parallaxx="0.5"/>"#);
        let camera = view(10.0, 10.0, Vec2::new(300.0, 0.0));
        let moved =
            camera.layer_transform(&map, LayerId(0)).translation - camera.transform().translation;
        assert_eq!(moved, Vec2::new(shift, 0.0), "{version}");
    }
}

#[test]
fn tint_and_opacity_multiply() {
    let content = tileset([1, 1], "")
        + r##"<group opacity="0.5">"##
        + &layer(r##"tintcolor="#80ff00ff""##, "1")
        + "</group>";
    let white = Bitmap::filled(UVec2::ONE, Color::WHITE).unwrap();
    assert_eq!(
        Stage::new(read([1, 1, 1], "", &content), [white])
            .whole()
            .pixels(),
        [[255, 0, 255, 64]]
    );
}

#[test]
fn tile_objects_are_anchored_stretched_turned_and_sorted() {
    let draw = |alignment: &str, order: &str, objects: &str| {
        let tiles = tileset([2, 1], "").replace(
            "firstgid",
            &format!(r#"objectalignment="{alignment}" firstgid"#),
        );
        let map = read(
            [4, 3, 1],
            "",
            &format!(r#"{tiles}<objectgroup draworder="{order}">{objects}</objectgroup>"#),
        );
        letters(&Stage::new(map, [art(&["abcd"])]).whole())
    };
    let pair = r#"<object gid="1" x="0" y="3" width="4" height="2"/><object gid="2147483650" x="1" y="2" width="2" height="2"/>"#;
    assert_eq!(
        draw("unspecified", "topdown", pair),
        [".dc.", "aabb", "aabb"]
    );
    assert_eq!(draw("unspecified", "index", pair), [".dc.", "adcb", "aabb"]);
    assert_eq!(
        draw(
            "topright",
            "index",
            r#"<object gid="1" x="2" y="3" rotation="90"/>"#
        ),
        ["....", ".a..", ".b.."]
    );
}

#[test]
fn a_collection_has_tiles_of_their_own_sizes_which_may_be_fitted_to_the_cell() {
    let draw = |attributes: &str| {
        let tiles =
            r#"<tile id="7" x="1" y="0" width="2" height="1"><image source="a.png"/></tile>"#;
        let content =
            format!(r#"<tileset firstgid="1" {attributes}>{tiles}</tileset>"#) + &layer("", "8");
        letters(&Stage::new(read([1, 1, 4], "", &content), [art(&["xab"])]).whole())
    };
    assert_eq!(draw(""), ["....", "....", "....", "ab.."]);
    assert_eq!(draw(r#"tilerendersize="grid""#), ["aabb"; 4]);
    assert_eq!(
        draw(r#"tilerendersize="grid" fillmode="preserve-aspect-fit""#),
        ["....", "aabb", "aabb", "...."]
    );
}

#[test]
fn sprites_go_behind_or_before_a_tall_tile_by_where_they_stand() {
    let tree = layer("", "0,1,0");
    let object = r#"<objectgroup><object gid="1" x="0" y="2"/></objectgroup>"#;
    for content in [&tree, object] {
        let mut stage = Stage::new(
            read([1, 3, 1], "", &(tileset([1, 2], "") + content)),
            [art(&["t", "t"])],
        );
        let picture = Picture::whole(
            stage.list.textures.create(art(&["s", "s"])),
            Vec2::new(1.0, 2.0),
        );
        let mut column = |y: f32, top: f32| {
            let transform = Affine2::from_translation(Vec2::new(0.0, top));
            let sprite = Sprite {
                picture: picture.clone(),
                transform,
                y,
                paint: Paint::default(),
            };
            letters(&stage.shoot_with(&Camera::whole(&stage.map), 0, &[sprite])).concat()
        };
        assert_eq!([column(1.0, 1.0), column(3.0, 1.0)], ["tts", "tss"]);
    }
}

#[test]
fn edited_objects_are_drawn_where_they_now_are() {
    let content =
        tileset([1, 1], "") + r#"<objectgroup><object gid="1" x="-500" y="1"/></objectgroup>"#;
    let mut stage = Stage::new(read([2, 1, 1], "", &content), [art(&["a"])]);
    assert_eq!(letters(&stage.whole()), [".."]);
    let LayerKind::Objects(objects) = &mut stage.map.layers[0].kind else {
        panic!()
    };
    objects.objects_mut()[0].position.x = 1.0;
    assert_eq!(letters(&stage.whole()), [".a"]);
}

#[test]
fn the_camera_follows_within_its_bounds_and_snaps() {
    let bounds = Some(Rect::new(0.0, 0.0, 1000.0, 40.0));
    let mut camera = Camera {
        zoom: 2.0,
        bounds,
        slack: Vec2::splat(10.0),
        ..view(200.0, 100.0, Vec2::new(500.0, 20.0))
    };
    let mut follow = |x: f32| {
        camera.follow(Vec2::new(x, 999.0), 1.0);
        camera.view()
    };
    assert_eq!(follow(509.0), Rect::new(450.0, -5.0, 100.0, 50.0));
    assert_eq!(
        [follow(530.0), follow(f32::NAN), follow(5000.0)].map(|view| view.min.x),
        [470.0, 470.0, 900.0]
    );

    let after = |steps: u32| {
        let mut camera = Camera {
            lag: 0.5,
            ..view(10.0, 10.0, Vec2::ZERO)
        };
        (0..steps).for_each(|_| camera.follow(Vec2::new(100.0, 0.0), 1.0 / steps as f32));
        camera.center.x
    };
    assert!((after(30) - 75.0).abs() < 0.01 && (after(240) - 75.0).abs() < 0.01);

    let scaled = Camera {
        to_target: Affine2::from_scale(Vec2::splat(3.0)),
        ..view(10.0, 10.0, Vec2::splat(7.3))
    };
    assert_eq!(scaled.transform().translation, Vec2::splat(-7.0));
    assert!(
        scaled
            .to_map(Vec2::splat(8.0 / 3.0))
            .abs_diff_eq(Vec2::splat(5.0), 1e-5)
    );
}

#[test]
fn a_steady_frame_allocates_nothing() {
    let frames = r#"<tile id="1"><animation><frame tileid="0" duration="9"/></animation></tile>"#;
    let others = r#"<objectgroup><object gid="2" y="1"/><object/></objectgroup><imagelayer repeatx="1"><image source="t.png"/></imagelayer>"#;
    let map = read(
        [2, 1, 1],
        "",
        &(tileset([1, 1], frames) + &layer("", "1,2").repeat(2) + others),
    );
    let Stage {
        map,
        mut renderer,
        mut list,
        ..
    } = Stage::new(map, [art(&["ab"])]);
    let picture = renderer.picture(&map, map.tile(Gid(1)).unwrap()).unwrap();
    let sprites = [Sprite {
        picture,
        transform: Affine2::IDENTITY,
        y: 1.0,
        paint: Paint::default(),
    }];
    renderer.marks_shapes = true;
    let mut frame = || {
        list.clear();
        renderer.advance(0.01);
        renderer.draw_with_sprites(
            &map,
            &view(9.0, 9.0, Vec2::ZERO),
            LayerId(1),
            &sprites,
            &mut list,
        );
    };
    frame();
    assert_eq!(allocation_counter::measure(frame).count_total, 0);
}

#[test]
fn a_small_image_repeats_over_all_of_a_large_map() {
    let sky = r#"<imagelayer repeatx="1" repeaty="1"><image source="s.png"/></imagelayer>"#;
    for (width, height) in [(2560, 2), (2560, 140), (4, 2560)] {
        let mut stage = Stage::new(read([width, height, 1], "", sky), [art(&["ab", "cd"])]);
        let expected = ["ab", "cd"].map(|pair| pair.repeat(width as usize / 2));
        assert!(
            letters(&stage.whole())
                .chunks(2)
                .all(|rows| rows == expected),
            "{width} x {height}"
        );
    }
    let mut stage = Stage::new(read([1, 1, 1], "", sky), [art(&["aa", "aa"])]);
    for zoom in [1e-7, 0.013, 0.77, 1.3] {
        let picture = stage.shoot(&Camera {
            zoom,
            ..view(300.0, 300.0, Vec2::ZERO)
        });
        assert_eq!(letters(&picture).concat().replace('a', ""), "", "{zoom}");
    }
}

#[test]
fn the_layers_of_a_group_keep_their_own_blend_modes() {
    let layers = layer("", "1") + &layer(r#"mode="add""#, "1");
    let content = format!(
        r#"{}<group mode="multiply">{layers}</group><group mode="overlay"/>"#,
        tileset([1, 1], "")
    );
    let map = read([1, 1, 1], "", &content);
    assert_eq!(
        [1, 2].map(|id| map.appearance(LayerId(id)).blend),
        [Blend::Normal, Blend::Add]
    );
    assert_eq!(map.warnings.kept(), []);
}

#[test]
fn tiles_that_the_picture_lacks_are_named() {
    let warnings = |attributes: &str, tiles: &str, content: &str| {
        let tileset = tileset([2, 2], tiles).replace(
            "firstgid",
            &format!(r#"name="rocks" {attributes} firstgid"#),
        );
        let stage = Stage::new(
            read([2, 1, 2], "", &(tileset + content)),
            [art(&["aa", "aa"])],
        );
        stage
            .map
            .check_tiles("m")
            .kept()
            .iter()
            .map(|warning| warning.message().to_owned())
            .collect::<String>()
    };
    assert_eq!(
        warnings(r#"margin="1" tilecount="2""#, "", &layer("", "2,1")),
        "the map uses tiles 0, 1 of the tileset `rocks`, which cannot be drawn: its picture of 2 x 2 holds 0 tiles of \
         2 x 2, with a margin of 1 and a spacing of 0"
    );
    assert_eq!(warnings("", "", &layer("", "0,2147483649")), "");
    assert!(
        warnings("", "", r#"<objectgroup><object gid="4"/></objectgroup>"#).contains("tile 3 of")
    );
    let frames = r#"<tile id="0"><animation><frame tileid="7" duration="9"/></animation></tile>"#;
    assert!(warnings("", frames, &layer("", "1,0")).contains("tile 7 of"));

    let collection =
        r#"<tileset firstgid="1"><tile id="1"><image source="a.png"/></tile></tileset>"#;
    let map = read([2, 1, 2], "", &(collection.to_owned() + &layer("", "1,2")));
    assert!(
        map.check_tiles("m").kept()[0]
            .message()
            .contains("tile 0 of")
    );
}

#[test]
fn a_multiplying_layer_shows_its_tiles_over_empty_cells() {
    let content = tileset([1, 1], "") + &layer(r#"mode="multiply""#, "1,0");
    assert_eq!(
        letters(&Stage::new(read([2, 1, 1], "", &content), [art(&["a"])]).whole()),
        ["a."]
    );
}
