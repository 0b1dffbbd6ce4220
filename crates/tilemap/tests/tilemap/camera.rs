//! Blending, shaking, picking and pixel-perfect views.

use kelapa_core::{Affine2, Canvas, DrawList, Picture, Rect, TextureId, Vec2};
use kelapa_tilemap::Camera;

const STEP: f32 = 1.0 / 60.0;

fn camera() -> Camera {
    Camera {
        bounds: Some(Rect::new(0.0, 0.0, 1000.0, 100.0)),
        to_target: Affine2::from_cols(Vec2::X * 3.0, Vec2::Y * 3.0, Vec2::new(40.0, 0.0)),
        ..Camera::new(Rect::new(0.0, 0.0, 200.0, 100.0))
    }
}

#[test]
fn it_blends_from_its_last_place_unless_it_has_jumped() {
    let mut camera = camera();
    camera.follow(Vec2::new(300.0, 50.0), STEP);
    assert_eq!(
        [0.0, 0.25, 1.0].map(|blend| camera.blended(blend).view().min.x),
        [0.0, 50.0, 200.0]
    );
    camera.jump_to(Vec2::new(700.0, 50.0));
    assert_eq!(camera.blended(0.0).view().min.x, 600.0);
}

#[test]
fn it_shakes_in_a_corner_and_stays_inside_where_there_is_room() {
    let mut camera = camera();
    camera.shake(4.0, 0.5);
    camera.shake(1.0, 9.0);
    let mut corners = Vec::new();
    for _ in 0..31 {
        camera.follow(Vec2::ZERO, STEP);
        corners.push(camera.view().min);
    }
    let swung = Rect::around(corners.iter().copied());
    assert!(
        swung.min.x == 0.0 && (2.0..=4.0).contains(&swung.max.x),
        "{swung:?}"
    );
    assert!(swung.min.y < -2.0 && swung.max.y > 2.0, "{swung:?}");
    assert_eq!(corners[30], Vec2::ZERO);
}

#[test]
fn a_pointer_in_design_units_finds_its_map_pixel() {
    let mut camera = Camera {
        zoom: 2.0,
        ..camera()
    };
    camera.jump_to(Vec2::new(500.0, 50.0));
    let point = camera.to_map(Vec2::new(120.0, 50.0));
    assert!(point.abs_diff_eq(Vec2::new(510.0, 50.0), 1e-3));
    assert!(
        camera
            .to_viewport(point)
            .abs_diff_eq(Vec2::new(120.0, 50.0), 1e-3)
    );
}

#[test]
fn a_pixel_perfect_view_has_a_whole_zoom_and_scrolls_by_the_targets_pixels() {
    let sprite = Picture::whole(TextureId::WHITE, Vec2::splat(2.0));
    for step in 0..5 {
        let mut camera = Camera {
            zoom: 1.5,
            pixel_perfect: true,
            ..camera()
        };
        camera.jump_to(Vec2::new(500.0 + step as f32 / 4.0, 50.0));
        let origin = camera.transform().translation.x;
        assert_eq!(origin, -1660.0 - step as f32);

        let mut list = DrawList::new();
        let mut canvas = Canvas::new(&mut list, Affine2::IDENTITY);
        camera.aim_canvas(&mut canvas);
        canvas.sprite(&sprite).at(Vec2::new(501.3, 50.0));
        canvas.finish();
        let [left, right, ..] = list.quads()[0].corners;
        assert_eq!([left.x, right.x], [origin + 2000.0, origin + 2008.0]);
    }
}

#[test]
fn an_upscaled_picture_puts_each_map_pixel_where_the_camera_does() {
    let mut camera = camera();
    let mut list = DrawList::new();
    for step in 0..5 {
        camera.jump_to(Vec2::new(500.0 + step as f32 / 3.0, 50.0));
        let small = camera.begin_upscale(&mut list);
        camera.end_upscale(&mut list);
        let point = Vec2::new(520.0, 30.0);
        let texel = small.transform().transform_point2(point);
        assert_eq!(texel, texel.round());
        let shown = list.quads()[0].corners[0] + 3.0 * texel;
        assert_eq!(shown, camera.transform().transform_point2(point));
        // One texture serves every frame.
        assert_eq!(list.textures.changes().len(), usize::from(step == 0));
        list.clear();
    }
}
