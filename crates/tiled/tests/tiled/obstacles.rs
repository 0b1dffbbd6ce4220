//! Collision grids made from maps.

use crate::geometry::grid;
use crate::support::{Stage, art, config, layer, letters, read, tileset};
use kelapa_core::{IVec2, Vec2};
use kelapa_tiled::{Area, Cover, Gid, LayerId, LayerKind, Map, Obstacles, Rule};
use kelapa_tilemap_collision::{Filter, FixedVec, Kind, Layers, Outside, SOLID, Side, TileSource};
use proptest::{collection::vec, prelude::*};

fn is_solid(grid: &impl TileSource, point: Vec2) -> bool {
    grid.contains(FixedVec::from_vec2(point), Filter::ALL)
}

/// Each pixel of the map as `#` or `.`.
fn solid_pixels(map: &Map, rules: &[Rule]) -> Vec<String> {
    let obstacles = Obstacles::new(map, rules, Outside::Empty).unwrap();
    let (size, to_grid) = (map.bounds().size().as_uvec2(), obstacles.to_map().inverse());
    let is_solid = |x: u32, y: u32| {
        is_solid(
            obstacles.grid(),
            to_grid.transform_point2(Vec2::new(x as f32, y as f32) + 0.5),
        )
    };
    (0..size.y)
        .map(|y| {
            (0..size.x)
                .map(|x| if is_solid(x, y) { '#' } else { '.' })
                .collect()
        })
        .collect()
}

fn shaped(id: u32, shapes: &str) -> String {
    format!(r#"<tile id="{id}"><objectgroup>{shapes}</objectgroup></tile>"#)
}

#[test]
fn tiles_are_picked_by_layer_property_and_class() {
    let tiles = r#"<tile id="0"><properties><property name="zhezhao" value="true"/></properties></tile>
        <tile id="1" type="water"><properties><property name="zhezhao" value="false"/></properties></tile>"#;
    let hidden = layer(r#"name="zhangai" visible="0""#, "1,2,3,0,0");
    let flagged = r#"<layer name="more"><properties><property name="zhezhao" type="bool" value="true"/></properties>
        <data encoding="csv">0,0,0,2,3</data></layer>"#;
    let map = read(
        [5, 1, 1],
        "",
        &format!(
            r#"{}{hidden}<group name="top">{flagged}</group>"#,
            tileset([1, 1], tiles)
        ),
    );
    for (rule, expected) in [
        (
            Rule::layer("zhangai").with_property("zhezhao", "true"),
            "#....",
        ),
        (Rule::all().with_property("zhezhao", true), "#...#"),
        (Rule::layer("zhangai"), "###.."),
        (Rule::layer("top"), "...##"),
        (Rule::all().with_class("water"), ".#.#."),
        (Rule::all().cover(Cover::Shapes), "....."),
        (Rule::layer("lava").optional(), "....."),
    ] {
        assert_eq!(
            solid_pixels(&map, std::slice::from_ref(&rule)),
            [expected],
            "{rule:?}"
        );
    }
    let error = |rule: Rule| {
        Obstacles::new(&map, &[rule], Outside::Solid)
            .unwrap_err()
            .to_string()
    };
    assert!(error(Rule::layer("zhangia")).ends_with("did you mean `zhangai`?"));
    assert!(error(Rule::all().with_property("Zhezhao", true)).ends_with("did you mean `zhezhao`?"));
    assert!(error(Rule::all().with_class("wader")).ends_with("did you mean `water`?"));
}

#[test]
fn a_concave_shape_covers_the_same_pixels_as_its_picture_in_all_eight_orientations() {
    let picture = art(&["......", ".#....", ".###..", "......"]);
    let tiles = r#"<tileoffset x="1" y="-1"/>"#.to_owned()
        + &shaped(
            0,
            r#"<object x="1" y="1"><polygon points="0,0 1,0 1,1 3,1 3,2 0,2"/></object>"#,
        );
    for gid in (0..8u32).map(|flags| flags << 29 | 1) {
        let cell = layer(r#"offsetx="1""#, &format!("0,0,0, 0,{gid},0, 0,0,0"));
        let object = format!(
            r#"<objectgroup><object gid="{gid}" x="2" y="1" width="12" height="8" rotation="90"/></objectgroup>"#
        );
        for content in [cell, object] {
            let map = read([3, 3, 4], "", &(tileset([6, 4], &tiles) + &content));
            let solid = solid_pixels(&map, &[Rule::all()]);
            assert!(solid.concat().contains('#'));
            assert_eq!(
                solid,
                letters(&Stage::new(map, [picture.clone()]).whole()),
                "{content}"
            );
        }
    }
}

#[test]
fn object_layers_give_their_shapes() {
    let objects = r#"<objectgroup><object x="0" y="0" width="4" height="4"><ellipse/></object><object x="5" y="5"><point/></object>
        <object x="7" y="1" width="3" height="2" rotation="90"/><object x="-20" y="0" width="10" height="4"/></objectgroup>"#;
    let map = read([2, 1, 4], "", objects);
    assert_eq!(
        solid_pixels(&map, &[Rule::all()]),
        [".##.....", "####.##.", "####.##.", ".##..##."]
    );
    let obstacles = Obstacles::new(&map, &[Rule::all()], Outside::Empty).unwrap();
    assert!(
        is_solid(obstacles.grid(), Vec2::new(-15.0, 1.0))
            && !is_solid(obstacles.grid(), Vec2::new(-5.0, 1.0))
    );

    let line = read(
        [2, 1, 4],
        "",
        r#"<objectgroup><object><polyline points="0,1 4,3 8,1"/></object></objectgroup>"#,
    );
    let grid = Obstacles::new(&line, &[Rule::all()], Outside::Empty)
        .unwrap()
        .into_grid();
    assert!(
        [IVec2::ZERO, IVec2::X]
            .iter()
            .all(|&cell| grid.tile(cell).len() == 1)
            && !is_solid(&grid, Vec2::new(4.0, 2.0))
    );
}

#[test]
fn each_shape_goes_by_the_first_rule_that_picks_it() {
    let shapes = r#"<object class="ledge" width="4" height="1"/><object class="spike" y="3" width="4" height="1"/><object y="1" width="1" height="1"/>"#;
    let map = read(
        [1, 1, 4],
        "",
        &(tileset([4, 4], &shaped(0, shapes)) + &layer("", "1")),
    );
    let rules = [
        Rule::all().with_class("ledge").one_way(Side::Top),
        Rule::all()
            .with_class("spike")
            .trigger()
            .on(Layers::only(2)),
        Rule::all(),
    ];
    let grid = Obstacles::new(&map, &rules, Outside::Solid)
        .unwrap()
        .into_grid();
    let mut kinds: Vec<_> = grid
        .tile(IVec2::ZERO)
        .iter()
        .map(|collider| (collider.kind, collider.layers.0))
        .collect();
    kinds.sort();
    assert_eq!(
        kinds,
        [
            (Kind::Solid, 1),
            (Kind::OneWay(Side::Top), 1),
            (Kind::Trigger, 4)
        ]
    );
    assert_eq!(
        Obstacles::sparse(&map, &[Rule::all().cover(Cover::Whole)])
            .unwrap()
            .grid()
            .tile(IVec2::ZERO),
        SOLID
    );
}

#[test]
fn shapes_on_an_isometric_grid_are_projected() {
    let tiles = r#"<grid orientation="isometric" width="8" height="4"/>"#.to_owned()
        + &shaped(0, r#"<object width="4" height="4"/>"#);
    let mut map = read(
        [2, 2, 4],
        r#"orientation="isometric""#,
        &(tileset([8, 12], &tiles) + &layer("", "0,1,0,0")),
    );
    map.grid.cell_size.x = 8;
    let grid = Obstacles::new(&map, &[Rule::all()], Outside::Empty)
        .unwrap()
        .into_grid();
    assert_eq!(
        map.area()
            .cells()
            .map(|cell| grid.tile(cell))
            .collect::<Vec<_>>(),
        [&[], SOLID, &[], &[]]
    );
}

proptest! {
    #![proptest_config(config(48))]

    #[test]
    fn a_whole_tile_blocks_its_own_cell_in_every_orientation(grid in grid(), walls in vec((-3..3, -3..3), 0..12)) {
        let mut map = read([1, 1, 8], r#"infinite="1""#, &(tileset([8, 8], "") + "<layer/>"));
        map.grid = grid;
        walls.iter().for_each(|&cell| _ = map.set_cell(LayerId(0), cell.into(), Gid(1)));
        let (dense, sparse) = (Obstacles::new(&map, &[Rule::all()], Outside::Empty).unwrap(), Obstacles::sparse(&map, &[Rule::all()]).unwrap());
        for cell in (Area { min: IVec2::splat(-4), max: IVec2::splat(4) }).cells() {
            for point in grid.cell_outline(cell).map(|corner| grid.cell_center(cell).lerp(corner, 0.8)) {
                let point = dense.to_map().inverse().transform_point2(point);
                prop_assert_eq!([is_solid(dense.grid(), point), is_solid(sparse.grid(), point)], [walls.contains(&cell.into()); 2]);
            }
        }
    }

    #[test]
    fn updating_equals_building_afresh(edits in vec((0..4usize, 0..5, 0..5, 0..4u32, any::<bool>()), 1..40)) {
        let tiles = shaped(1, r#"<object x="-3" y="1" width="9" height="2"/>"#) + &shaped(2, r#"<object><polygon points="0,4 4,4 4,0"/></object>"#);
        let content = tileset([4, 4], &tiles) + r#"<layer/><layer/><objectgroup><object width="6" height="5"/></objectgroup>"#;
        let mut map = read([5, 5, 4], "", &content);
        let mut obstacles = Obstacles::new(&map, &[Rule::all()], Outside::Solid).unwrap();
        for (target, x, y, gid, updates) in edits {
            match &mut map.layers[target % 3].kind {
                _ if target == 3 => map.layers[0].appearance.offset.x = (x % 2) as f32,
                LayerKind::Objects(objects) => objects.objects_mut()[0].position = IVec2::new(x, y).as_vec2() * 3.0,
                _ => _ = map.set_cell(LayerId(target), IVec2::new(x, y), Gid(gid)),
            }
            if updates {
                obstacles.update(&map).unwrap();
                let fresh = Obstacles::new(&map, &[Rule::all()], Outside::Solid).unwrap();
                prop_assert!(map.area().cells().all(|cell| obstacles.grid().tile(cell) == fresh.grid().tile(cell)));
            }
        }
    }
}
