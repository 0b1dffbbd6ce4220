//! The example, with no window.

#[path = "../examples/between_passes.rs"]
#[expect(dead_code, reason = "its window is not opened")]
mod example;

use kelapa_core::{Affine2, Color, UVec2, Vec2};
use kelapa_render_miniquad::Offscreen;

#[test]
#[ignore = "needs Mesa's EGL"]
fn the_list_is_drawn_over_the_first_pass_and_under_the_last() {
    let mut gl = Offscreen::new(UVec2::splat(400)).unwrap();
    let (mut scene, pass) = (example::Scene::new(gl.context()), gl.pass());
    let (background, square, triangle) = (
        Color::rgb(51, 51, 102),
        Color::rgb(240, 180, 60),
        Color::rgb(204, 51, 102),
    );
    // The second frame starts from the state that each side has left to the other.
    for (x, left, right) in [(100.0, square, background), (300.0, background, square)] {
        scene.draw(
            gl.context(),
            Some(pass),
            Affine2::from_translation(Vec2::new(x, 120.0)),
        );
        let picture = gl.read().unwrap();
        let found = [
            (10, 390),
            (60, 80),
            (340, 80),
            (140, 140),
            (260, 140),
            (200, 300),
        ];
        let expected = [background, left, right, triangle, triangle, triangle];
        assert_eq!(found.map(|at| picture.get(at.into()).unwrap()), expected);
    }
}
