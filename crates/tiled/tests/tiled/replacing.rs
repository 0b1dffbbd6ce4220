//! A clone or a newly read map in the place of the present one.

use crate::support::{Stage, art, config, layer, letters, read, tileset};
use kelapa_core::{Bitmap, IVec2, Picture, Vec2};
use kelapa_tiled::{Area, Gid, ImageId, ImageSource, LayerId, LayerKind, Map, Obstacles, Rule};
use kelapa_tilemap_collision::{Outside, TileSource};
use proptest::{collection::vec, prelude::*};
use std::sync::Arc;

fn sheet() -> Bitmap {
    art(&["abcdefgh", "ijklmnop"])
}

/// One of several editions of a file.
fn edition(number: i32) -> Map {
    let width = 3 + number as u32 % 2;
    let shape = format!(
        r#"<tile id="1"><objectgroup><object width="{}" height="1"/></objectgroup></tile>"#,
        1 + number
    );
    let cells: Vec<_> = (0..width * 3)
        .map(|at| ((at + number as u32) % 4).to_string())
        .collect();
    let objects =
        format!(r#"<objectgroup name="walls"><object gid="3" x="{number}" y="4"/></objectgroup>"#);
    let layers = layer(r#"name="walls""#, &cells.join(",")) + r#"<layer name="walls"/>"# + &objects;
    read(
        [width, 3, 2 + number as u32 / 3],
        "",
        &(tileset([2, 2], &shape) + &layers),
    )
}

fn same_cells(one: &impl TileSource, other: &impl TileSource) -> bool {
    let mut cells = Area {
        min: IVec2::splat(-3),
        max: IVec2::splat(9),
    }
    .cells();
    one.tile_size() == other.tile_size() && cells.all(|cell| one.tile(cell) == other.tile(cell))
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn pictures_and_obstacles_equal_fresh_ones(steps in vec((0..16u8, 0..2usize, 0..4, 0..3, 0..4u32, any::<bool>()), 1..40)) {
        let rules = [Rule::layer("walls").with_class("ghost").trigger().optional(), Rule::layer("walls").optional()];
        let mut stage = Stage::new(edition(0), [sheet()]);
        let mut saved = [edition(0), stage.map.clone()];
        let mut dense = [Outside::Solid, Outside::Empty].map(|outside| Obstacles::new(&stage.map, &rules, outside).unwrap());
        let mut sparse = Obstacles::sparse(&stage.map, &rules).unwrap();
        for (step, which, x, y, gid, looks) in steps {
            let map = &mut stage.map;
            match step {
                0 | 1 => saved[which] = map.clone(),
                2 | 3 => *map = saved[which].clone(),
                4 => std::mem::swap(map, &mut saved[which]),
                5 => *map = edition(x),
                6 => map.layers.swap(which, 2),
                7 => Arc::make_mut(&mut map.tilesets[0]).offset.x = x as f32,
                8 => map.layers[which].name = ["walls", "floor"][gid as usize % 2].into(),
                9 => map.layers[which].class = ["", "ghost"][gid as usize % 2].into(),
                10 => map.layers[which] = saved[0].layers[y as usize].clone(),
                _ => match &mut map.layers[(which + gid as usize) % 3].kind {
                    LayerKind::Objects(objects) => objects.objects_mut()[0].position = IVec2::new(x, y).as_vec2() * 3.0 - 2.0,
                    LayerKind::Tiles(tiles) => _ = tiles.set(IVec2::new(x, y), Gid(gid)),
                    _ => {}
                },
            }
            if looks {
                for obstacles in &mut dense {
                    obstacles.update(map).unwrap();
                    let fresh = Obstacles::new(map, &rules, obstacles.grid().outside()).unwrap();
                    prop_assert!(same_cells(obstacles.grid(), fresh.grid()));
                }
                sparse.update(map).unwrap();
                prop_assert!(same_cells(sparse.grid(), Obstacles::sparse(map, &rules).unwrap().grid()));
                let mut fresh = Stage::new(map.clone(), [sheet()]);
                prop_assert_eq!(letters(&stage.whole()), letters(&fresh.whole()));
            }
        }
    }
}

#[test]
fn a_clone_that_is_put_back_and_dug_elsewhere_has_only_its_own_hole() {
    let mut stage = Stage::new(
        read([2, 1, 1], "", &(tileset([1, 1], "") + &layer("", "1,1"))),
        [art(&["a"])],
    );
    let mut obstacles = Obstacles::new(&stage.map, &[Rule::all()], Outside::Solid).unwrap();
    let saved = stage.map.clone();
    for (hole, picture) in [(IVec2::ZERO, ".a"), (IVec2::X, "a.")] {
        stage.map = saved.clone();
        stage.map.set_cell(LayerId(0), hole, Gid::EMPTY).unwrap();
        obstacles.update(&stage.map).unwrap();
        assert_eq!(
            Vec::from_iter(
                stage
                    .map
                    .area()
                    .cells()
                    .filter(|&cell| obstacles.grid().tile(cell).is_empty())
            ),
            [hole]
        );
        assert_eq!(letters(&stage.whole()), [picture]);
    }
    // What is saved beside the map has only the later edits to catch up with.
    let seen = saved.layers[0].tiles().unwrap().revision();
    assert_eq!(
        stage.map.layers[0]
            .tiles()
            .unwrap()
            .edits_since(seen)
            .unwrap()
            .count(),
        1
    );
    assert_eq!(
        allocation_counter::measure(|| obstacles.update(&stage.map).unwrap()).count_total,
        0
    );
}

#[test]
fn a_map_that_is_read_again_keeps_each_image_s_picture_and_asks_for_new_ones() {
    let image = |name: &str, x: u32| {
        format!(r#"<imagelayer offsetx="{x}"><image source="{name}"/></imagelayer>"#)
    };
    let mut stage = Stage::new(read([2, 1, 1], "", &image("a.png", 0)), [art(&["a"])]);
    stage.map = read([2, 1, 1], "", &(image("b.png", 0) + &image("a.png", 1)));
    assert_eq!(letters(&stage.whole()), [".a"]);
    assert_eq!(stage.renderer.lacking_images(&stage.map), [ImageId(0)]);
    assert_eq!(
        stage.map.images[0].source,
        ImageSource::File("b.png".into())
    );

    let picture = Picture::whole(stage.list.textures.create(art(&["b"])), Vec2::ONE);
    stage
        .renderer
        .set_picture(&stage.map.images[0], Some(picture));
    assert_eq!(letters(&stage.whole()), ["ba"]);
}

#[test]
fn a_map_that_is_read_again_is_held_against_the_rules() {
    let named = |name: &str| read([1, 1, 1], "", &format!(r#"<layer name="{name}"/>"#));
    let mut obstacles =
        Obstacles::new(&named("walls"), &[Rule::layer("walls")], Outside::Solid).unwrap();
    assert!(
        obstacles
            .update(&named("wall"))
            .unwrap_err()
            .to_string()
            .ends_with("did you mean `wall`?")
    );
    assert_eq!(obstacles.update(&named("walls")), Ok(()));
}
