//! The GPU's pictures beside the software renderer's.

use kelapa_core::*;
use kelapa_render_miniquad::{Offscreen, Renderer, Stats};
use kelapa_render_soft::SoftRenderer;

const SIZE: UVec2 = UVec2::new(160, 120);

struct Both {
    gl: Offscreen,
    gpu: Renderer,
    soft: SoftRenderer,
    list: DrawList,
}

impl Both {
    fn new() -> Self {
        let mut gl = Offscreen::new(SIZE).unwrap();
        Self {
            gpu: Renderer::new(gl.context()).unwrap(),
            gl,
            soft: SoftRenderer::new(),
            list: DrawList::new(),
        }
    }

    fn picture(&mut self, seed: u8) -> Picture {
        let texel = |at: u8| {
            [
                at.wrapping_mul(37) ^ seed,
                at.wrapping_mul(seed),
                255 - at,
                if at.is_multiple_of(5) { 90 } else { 255 },
            ]
        };
        let bitmap = Bitmap::new(UVec2::new(16, 12), (0..192).flat_map(texel).collect()).unwrap();
        Picture::new(
            self.list.textures.create(bitmap),
            Rect::new(2.0, 1.0, 12.0, 9.0),
        )
    }

    /// Draws a frame with both, and allows `stray` pixels to differ by more than rounding.
    #[track_caller]
    fn compare(&mut self, stray: usize, draw: impl FnOnce(&mut DrawList)) -> Stats {
        let background = Color::rgb(40, 90, 140);
        self.list.fill_target(background);
        draw(&mut self.list);
        let stats = self.gl.render(&mut self.gpu, &self.list);
        let mut expected = Bitmap::filled(SIZE, Color::BLACK).unwrap();
        self.soft.render(&self.list, &mut expected).unwrap();
        self.list.clear();

        let found = self.gl.read().unwrap();
        let differs =
            |(a, b): &(&[u8; 4], &[u8; 4])| a.iter().zip(*b).any(|(a, b)| a.abs_diff(*b) > 4);
        let different = found
            .pixels()
            .iter()
            .zip(expected.pixels())
            .filter(differs)
            .count();
        assert!(different <= stray, "{different} pixels differ");
        assert!(
            expected
                .pixels()
                .iter()
                .filter(|pixel| Color::from(**pixel) != background)
                .count()
                > 100
        );
        stats
    }
}

fn place(x: f32, y: f32, scale: f32, angle: f32) -> Affine2 {
    Affine2::from_scale_angle_translation(Vec2::splat(scale), angle, Vec2::new(x, y))
}

#[test]
#[ignore = "needs Mesa's EGL"]
fn every_blend_filter_and_material_matches() {
    let mut both = Both::new();
    let picture = both.picture(3);
    for filter in [Filter::Smooth, Filter::Nearest] {
        both.compare(0, |list| {
            for (column, blend) in (0..).zip([
                Blend::Normal,
                Blend::Add,
                Blend::Multiply,
                Blend::Screen,
                Blend::Replace,
            ]) {
                for (row, material) in (0..).zip([
                    Material::PLAIN,
                    Material::GREY,
                    Material::new(MaterialId::GREY, [0.5; 4]),
                ]) {
                    let paint = Paint {
                        color: Color::rgba(255, 200, 150, 230),
                        style: Style {
                            blend,
                            filter,
                            material,
                        },
                    };
                    picture.draw(
                        list,
                        place(
                            column as f32 * 30.0 + 0.25,
                            row as f32 * 40.0 + 3.0,
                            2.0,
                            0.0,
                        ),
                        paint,
                    );
                }
            }
        });
    }
}

#[test]
#[ignore = "needs Mesa's EGL"]
fn edges_through_pixel_centres_and_upright_clips_match() {
    Both::new().compare(0, |list| {
        list.add_rect(
            Rect::new(10.5, 10.5, 30.0, 20.0),
            Affine2::IDENTITY,
            Color::WHITE,
        );
        list.push_clip(Rect::new(50.5, 20.3, 40.0, 30.0).corners());
        list.add_rect(
            Rect::new(0.0, 0.0, 500.0, 500.0),
            Affine2::IDENTITY,
            Color::BLACK,
        );
    });
}

#[test]
#[ignore = "needs Mesa's EGL"]
fn slices_gradients_and_meshes_match_under_slanted_clips() {
    let mut both = Both::new();
    let picture = both.picture(9);
    let mesh: Mesh = (0..6)
        .map(|at| picture.quad(place(at as f32 * 12.0, 0.0, 1.0, 0.0), Color::WHITE))
        .collect();
    for angle in [0.0, 0.3] {
        both.compare(12, |list| {
            list.push_clip(
                Rect::new(-60.0, -45.0, 120.0, 90.0).transformed(place(80.0, 60.0, 1.0, angle)),
            );
            let mut gradient =
                Quad::solid(Rect::new(0.0, 0.0, 160.0, 60.0).corners(), Color::WHITE).triangles();
            gradient[0].vertices[1].color = Color::rgb(255, 0, 0);
            list.add_triangles(gradient, Style::default());
            let (center, target) = (
                Rect::new(4.0, 3.0, 4.0, 3.0),
                Rect::new(0.0, 0.0, 70.0, 30.0),
            );
            picture.draw_sliced(
                list,
                center,
                target,
                place(10.0, 40.0, 1.5, -0.2),
                Paint::default(),
            );
            list.add_mesh(
                &mesh,
                place(30.0, 70.0, 2.0, 0.1),
                Color::rgba(200, 255, 255, 200).into(),
            );
        });
    }
}

#[test]
#[ignore = "needs Mesa's EGL"]
fn small_clips_share_a_draw_call_and_keep_their_order() {
    let mut both = Both::new();
    let picture = both.picture(11);
    // A long run is drawn under a scissor, between the short ones before and after it.
    for (filter, long_run, draw_calls) in [
        (Filter::Smooth, 1, 1),
        (Filter::Nearest, 1, 1),
        (Filter::Smooth, 40, 3),
    ] {
        let stats = both.compare(0, |list| {
            list.push_clip(Rect::new(3.0, 3.0, 140.0, 100.0).corners());
            for at in 0..48 {
                let corner = Vec2::new((at % 8) as f32, (at / 8) as f32) * 19.0;
                let paint = Paint {
                    color: Color::rgb(5 * at, 99, 0),
                    style: filter.into(),
                };
                list.add_rect(
                    Rect::at(corner, Vec2::splat(24.0)),
                    Affine2::IDENTITY,
                    paint,
                );
                list.push_clip(Rect::at(corner + 4.3, Vec2::new(17.0, 11.0)).corners());
                for _ in 0..if at == 20 { long_run } else { 1 } {
                    picture.draw(list, place(corner.x, corner.y, 2.0, 0.0), filter.into());
                }
                list.pop_clip();
            }
            list.pop_clip();
        });
        assert_eq!(stats.draw_calls, draw_calls);
    }
}

#[test]
#[ignore = "needs Mesa's EGL"]
fn a_mesh_is_skipped_out_of_view_and_is_not_cut_when_a_slanted_clip_spares_it() {
    let mut both = Both::new();
    let corners = [Rect::new(0.0, 0.0, 20.0, 20.0).corners(), [Vec2::NAN; 4]];
    let mesh: Mesh = corners
        .map(|corners| Quad::solid(corners, Color::WHITE))
        .into();
    let stats = both.compare(0, |list| {
        list.push_clip(
            Rect::new(-60.0, -45.0, 120.0, 90.0).transformed(place(80.0, 60.0, 1.0, 0.3)),
        );
        for x in [-50.0, 70.0, 500.0] {
            list.add_mesh(&mesh, place(x, 50.0, 1.0, 0.0), Paint::default());
        }
    });
    assert_eq!(
        (stats.draw_calls, stats.bytes_uploaded),
        (1, size_of_val(&*mesh))
    );
}

#[test]
#[ignore = "needs Mesa's EGL"]
fn a_texture_is_drawn_into_patched_and_released() {
    let mut both = Both::new();
    let picture = both.picture(5);
    let canvas = Picture::whole(
        both.list.textures.create_blank(UVec2::new(40, 30)),
        Vec2::new(40.0, 30.0),
    );
    both.compare(0, |list| {
        list.textures.patch(
            canvas.texture,
            UVec2::new(30, 2),
            Bitmap::filled(UVec2::splat(5), Color::WHITE).unwrap(),
        );
        list.textures.patch(
            canvas.texture,
            UVec2::new(38, 2),
            Bitmap::filled(UVec2::splat(5), Color::BLACK).unwrap(),
        );
        list.set_target(Some(canvas.texture));
        list.push_clip(Rect::new(0.0, 0.0, 20.0, 12.0).corners());
        picture.draw(list, place(2.0, 3.0, 2.0, 0.0), Paint::default());
        canvas.draw(list, Affine2::IDENTITY, Paint::default());
        list.set_target(None);
        canvas.draw(list, place(5.0, 5.0, 3.0, 0.0), Filter::Nearest.into());
        list.textures.release(canvas.texture);
    });
    both.compare(0, |list| {
        canvas.draw(list, Affine2::IDENTITY, Paint::default());
        picture.draw(list, place(60.0, 60.0, 2.0, 0.0), Paint::default());
    });
    both.gpu.delete(both.gl.context());
}

#[test]
#[ignore = "needs Mesa's EGL"]
fn eight_interleaved_textures_share_a_draw_call_at_any_count() {
    let mut both = Both::new();
    let pictures: Vec<_> = (0..8).map(|seed| both.picture(seed * 20 + 1)).collect();
    for (count, draw_calls) in [(1000, 1), (70_000, 5)] {
        let stats = both.compare(0, |list| {
            for at in 0..count {
                let (spot, part) = (
                    Rect::new((at % 157) as f32, (at % 113) as f32, 1.0, 1.0),
                    Rect::new(1.0, 0.0, 1.0, 1.0),
                );
                pictures[at % 8].draw_part(list, part, spot, Affine2::IDENTITY, Paint::default());
            }
        });
        assert_eq!(stats.draw_calls, draw_calls);
    }
}

#[test]
#[ignore = "needs Mesa's EGL"]
fn a_mesh_is_uploaded_once_and_freed_when_dropped() {
    let mut both = Both::new();
    for shade in [0, 100, 200] {
        let mesh: Mesh = [Quad::solid(
            Rect::new(0.0, 0.0, 50.0, 50.0).corners(),
            Color::rgb(shade, 0, 0),
        )]
        .into();
        for bytes in [size_of::<Quad>(), 0] {
            let stats = both.compare(0, |list| {
                list.add_mesh(&mesh, Affine2::IDENTITY, Paint::default())
            });
            assert_eq!((stats.bytes_uploaded, stats.meshes), (bytes, 1));
        }
    }
}

#[test]
#[ignore = "needs Mesa's EGL"]
fn textures_and_meshes_come_back_in_a_new_context() {
    let mut both = Both::new();
    let picture = both.picture(7);
    both.list.textures.patch(
        picture.texture,
        UVec2::splat(3),
        Bitmap::filled(UVec2::splat(4), Color::WHITE).unwrap(),
    );
    let mesh: Mesh = [picture.quad(place(5.0, 5.0, 4.0, 0.0), Color::WHITE)].into();
    both.compare(0, |list| {
        list.add_mesh(&mesh, Affine2::IDENTITY, Paint::default())
    });
    both.gl = Offscreen::new(SIZE).unwrap();
    both.gpu.restore(both.gl.context()).unwrap();
    both.compare(0, |list| {
        list.add_mesh(&mesh, Affine2::IDENTITY, Paint::default())
    });
}

#[test]
#[ignore = "needs Mesa's EGL"]
fn every_blend_matches_over_clear_and_half_clear_pixels() {
    let mut both = Both::new();
    let picture = both.picture(3);
    let canvas = Picture::whole(both.list.textures.create_blank(SIZE), SIZE.as_vec2());
    let stats = both.compare(0, |list| {
        list.set_target(Some(canvas.texture));
        list.add_rect(
            Rect::new(0.0, 9.0, 160.0, 50.0),
            Affine2::IDENTITY,
            Color::rgba(200, 40, 90, 128),
        );
        for (column, blend) in (0..).zip([
            Blend::Normal,
            Blend::Add,
            Blend::Multiply,
            Blend::Screen,
            Blend::Replace,
        ]) {
            let paint = Paint {
                color: Color::WHITE,
                style: Style {
                    blend,
                    ..Filter::Nearest.into()
                },
            };
            picture.draw(list, place(column as f32 * 30.0, 0.0, 2.0, 0.0), paint);
        }
        list.set_target(None);
        canvas.draw(list, Affine2::IDENTITY, Paint::default());
    });
    assert_eq!(stats.error, None);
}

#[test]
#[ignore = "needs Mesa's EGL"]
fn a_texture_past_the_gpus_limit_is_an_error_that_names_the_limit() {
    let mut both = Both::new();
    let limit = both.gpu.side_limit();
    both.list.textures.create_blank(UVec2::new(limit, 1));
    let wide = both
        .list
        .textures
        .create(Bitmap::filled(UVec2::new(limit + 1, 1), Color::WHITE).unwrap());
    let error = both.gl.render(&mut both.gpu, &both.list).error.unwrap();
    assert_eq!(error.id, wide);
    assert!(
        error
            .to_string()
            .contains(&format!("limit of {limit} pixels"))
    );
    both.list.clear();
    assert_eq!(both.gl.render(&mut both.gpu, &both.list).error, None);
}

#[test]
#[ignore = "needs Mesa's EGL"]
fn a_games_own_material_matches_and_outlives_the_context() {
    const SWAP: MaterialId = MaterialId::custom(3);
    let mut both = Both::new();
    let source = "vec4 material(vec4 pixel, vec4 numbers) { return vec4(pixel.b, pixel.g * numbers.y, pixel.ra); }";
    both.gpu
        .set_material(both.gl.context(), SWAP, source)
        .unwrap();
    both.soft.set_material(SWAP, |[r, g, b, a], numbers| {
        [b, (f32::from(g) * numbers[1]) as u8, r, a]
    });
    let error = both
        .gpu
        .set_material(both.gl.context(), SWAP, "\n\nnonsense;")
        .unwrap_err();
    assert!(error.to_string().contains("0:3("), "{error}");

    let picture = both.picture(3);
    let style = Style {
        material: Material::new(SWAP, [0.0, 0.5, 0.0, 0.0]),
        ..Style::default()
    };
    for _ in 0..2 {
        both.compare(0, |list| {
            picture.draw(
                list,
                place(3.0, 3.0, 4.0, 0.0),
                Paint {
                    color: Color::WHITE,
                    style,
                },
            )
        });
        both.gl = Offscreen::new(SIZE).unwrap();
        both.gpu.restore(both.gl.context()).unwrap();
    }
}

#[test]
#[ignore = "needs Mesa's EGL"]
fn an_engines_texture_is_read_and_stays_its_own() {
    let mut both = Both::new();
    let bitmap = Bitmap::new(UVec2::new(1, 2), vec![255, 0, 0, 255, 0, 255, 0, 255]).unwrap();
    let handle = both
        .gl
        .context()
        .new_texture_from_rgba8(1, 2, bitmap.bytes());
    for _ in 0..2 {
        let picture = Picture::whole(both.list.textures.reserve(), Vec2::new(1.0, 2.0));
        both.gpu
            .adopt_texture(both.gl.context(), picture.texture, handle);
        both.soft.adopt_texture(picture.texture, bitmap.clone());
        both.compare(0, |list| {
            picture.draw(list, place(3.0, 3.0, 20.0, 0.0), Filter::Nearest.into());
            list.textures.release(picture.texture);
        });
    }
}

#[test]
#[ignore = "needs Mesa's EGL"]
fn a_callback_draws_in_its_place_and_within_the_clip() {
    let Both {
        mut gl,
        mut gpu,
        mut list,
        ..
    } = Both::new();
    list.fill_target(Color::BLACK);
    list.push_clip(Rect::new(10.0, 0.0, 20.0, 10.0).corners());
    list.add_rect(
        Rect::new(0.0, 0.0, 50.0, 50.0),
        Affine2::IDENTITY,
        Color::rgb(0, 0, 255),
    );
    list.add_callback(1, Rect::from_size(Vec2::ONE), Affine2::IDENTITY);
    list.add_rect(
        Rect::new(20.0, 0.0, 50.0, 50.0),
        Affine2::IDENTITY,
        Color::WHITE,
    );
    let output = kelapa_render_miniquad::Output::Pass(gl.pass());
    let stats = gpu.render_with(gl.context(), &list, output, |context, callback, _| {
        context.clear(Some((callback.id as f32, 0.0, 0.0, 1.0)), None, None);
    });
    let screen = gl.read().unwrap();
    let found = [(5, 5), (15, 5), (25, 5), (15, 15)].map(|at| screen.get(at.into()).unwrap());
    assert_eq!(
        (found, stats.error),
        (
            [
                Color::BLACK,
                Color::rgb(255, 0, 0),
                Color::WHITE,
                Color::BLACK
            ],
            None
        )
    );
}
