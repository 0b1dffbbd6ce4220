//! Levels as pictures, beside a painter that takes one tile at a time.

use crate::support::{Stage, config, layer, load, project, texel};
use kelapa_ldtk::kelapa_core::{
    Affine2, Bitmap, Color, IVec2, Paint, Picture, Rect, TextureId, UVec2, Vec2,
};
use kelapa_ldtk::{Camera, LayerId, Sprite};
use proptest::prelude::*;
use serde_json::json;

proptest! {
    #![proptest_config(config(48))]

    /// The level is several chunks wide, and the tiles lie anywhere in it or round it.
    #[test]
    fn tiles_are_drawn_in_their_order_and_clipped_to_the_level(
        mut tiles in prop::collection::vec((0..3i32, 0..280, -9..9, -9..9, 0..8u32, 0..4), 0..200),
        offset in (-5..5, -5..5),
    ) {
        // The editor saves the last rule's tiles first, cell by cell.
        tiles.sort_by_key(|&(rule, cell, ..)| (-rule, cell));
        let offset = IVec2::from(offset);
        let mut expected = Bitmap::filled(UVec2::new(279, 15), Color::TRANSPARENT).unwrap();
        let mut saved = Vec::new();
        for (rule, cell, x, y, id, flips) in tiles {
            let corner = IVec2::new(cell % 70 * 4 + x, cell / 70 * 4 + y);
            saved.push(json!({"px": corner.to_array(), "t": id, "f": flips, "d": [rule, cell]}));
            for at in (0..16).map(|at| UVec2::new(at % 4, at / 4)) {
                let from = UVec2::select([flips & 1 != 0, flips & 2 != 0].into(), 3 - at, at);
                if let Ok(point) = UVec2::try_from(corner + offset + at.as_ivec2()) {
                    expected.set(point, texel(id % 4 * 4 + from.x, id / 4 * 4 + from.y));
                }
            }
        }
        let rules = [0, 1, 2].map(|uid| json!({"uid": uid, "size": 1, "pattern": [1]}));
        let definitions = json!([{"uid": 1, "autoRuleGroups": [{"rules": rules}]}]);
        let more = json!({"autoLayerTiles": saved, "__pxTotalOffsetX": offset.x, "__pxTotalOffsetY": offset.y});
        let map = load(&project([279, 15], definitions, json!([layer("AutoLayer", [70, 4, 4], more)]))).map;
        let mut stage = Stage::new(&map);
        prop_assert!(stage.whole(&map) == expected);

        // A larger view shows no more, and with a sprite the same is drawn row by row.
        let mut wider = Bitmap::filled(UVec2::new(299, 35), Color::TRANSPARENT).unwrap();
        wider.paste(UVec2::splat(10), &expected);
        let camera = Camera { center: Vec2::new(139.5, 7.5), ..Camera::new(Rect::new(0.0, 0.0, 299.0, 35.0)) };
        prop_assert!(stage.shoot(&map, &camera, &[sprite(Vec2::splat(-99.0), 6.0)]) == wider);
    }
}

fn sprite(corner: Vec2, y: f32) -> Sprite {
    Sprite {
        picture: Picture::whole(TextureId::WHITE, Vec2::ONE),
        transform: Affine2::from_translation(corner) * Affine2::from_scale(Vec2::splat(8.0)),
        y,
        paint: Paint::default(),
    }
}

#[test]
fn a_sprite_stands_between_rows_and_alphas_multiply() {
    let tiles =
        json!([{"px": [0, 0], "t": 0}, {"px": [0, 4], "t": 0}, {"px": [8, 0], "t": 0, "a": 0.5}]);
    let layers = json!([layer("Tiles", [3, 2, 4], json!({"gridTiles": tiles}))]);
    let mut map = load(&project([12, 8], json!([{"uid": 1}]), layers)).map;
    let mut stage = Stage::new(&map);
    let picture = stage.shoot(&map, &Camera::whole(&map), &[sprite(Vec2::ZERO, 4.0)]);
    assert_eq!(picture.get(UVec2::new(0, 0)), Some(Color::WHITE));
    assert_eq!(picture.get(UVec2::new(0, 4)), Some(texel(0, 0)));
    assert_eq!(picture.get(UVec2::new(8, 0)).unwrap().a, 128);

    map.layers[0].appearance.opacity = 0.5;
    assert_eq!(stage.whole(&map).get(UVec2::new(8, 0)).unwrap().a, 64);
}

#[test]
fn a_tile_of_another_size_hangs_by_the_layers_pivot() {
    for (pivot, corner) in [(0.0, 0), (0.5, 2), (1.0, 4)] {
        let definitions = json!([{"uid": 1, "tilePivotX": pivot, "tilePivotY": pivot}]);
        let layers = json!([layer(
            "Tiles",
            [1, 1, 8],
            json!({"gridTiles": [{"px": [0, 0], "src": [4, 4]}]})
        )]);
        let map = load(&project([8, 8], definitions, layers)).map;
        assert_eq!(
            Stage::new(&map).whole(&map).get(UVec2::splat(corner)),
            Some(texel(4, 4))
        );
    }
}

#[test]
fn a_repeated_background_is_aligned_by_its_pivot() {
    let mut saved = project([20, 8], json!([]), json!([]));
    let place = json!({"topLeftPx": [4, 0], "scale": [1, 1], "cropRect": [0, 0, 16, 8]});
    let more = json!({"bgRelPath": "sky.png", "bgPos": "Repeat", "bgPivotX": 1, "__bgPos": place});
    saved["levels"][0] = crate::support::with(saved["levels"][0].take(), more);
    let map = load(&saved).map;
    let picture = Stage::new(&map).whole(&map);
    let row = [0, 4, 19].map(|x| picture.get(UVec2::new(x, 0)).unwrap());
    assert_eq!(row, [texel(12, 0), texel(0, 0), texel(15, 0)]);
}

#[test]
fn parallax_is_the_editors() {
    let place = |scales: bool, parallax: bool| {
        let definitions = json!([{"uid": 1, "parallaxFactorX": 0.5, "parallaxFactorY": 0.25, "parallaxScaling": scales}]);
        let layers = json!([layer("Tiles", [25, 25, 4], json!({"__pxTotalOffsetX": 8}))]);
        let map = load(&project([100, 100], definitions, layers)).map;
        let camera = Camera {
            center: Vec2::new(80.0, 90.0),
            parallax,
            ..Camera::whole(&map)
        };
        let to_map = camera.transform().inverse() * camera.layer_transform(&map, LayerId(0));
        to_map.transform_point2(Vec2::splat(20.0))
    };
    assert_eq!(
        place(false, true),
        Vec2::new(28.0 + 30.0 * 0.5, 20.0 + 40.0 * 0.25)
    );
    assert_eq!(place(true, true), Vec2::new(14.0 + 80.0 * 0.5, 10.0 + 23.0));
    assert_eq!(place(true, false), Vec2::new(28.0, 20.0));
}
