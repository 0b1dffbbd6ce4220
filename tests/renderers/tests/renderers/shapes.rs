//! Blends, clips, meshes and textures.

use crate::rig::{Backend, Both, SIZE, place};
use kelapa_core::*;

crate::on_every_gpu!(
    every_blend_filter_and_material_matches,
    edges_through_pixel_centres_and_upright_clips_match,
    slices_gradients_and_meshes_match_under_slanted_clips,
    small_clips_share_a_draw_call_and_keep_their_order,
    a_mesh_is_skipped_out_of_view_and_is_not_cut_when_a_slanted_clip_spares_it,
    a_texture_is_drawn_into_patched_and_released,
    eight_interleaved_textures_share_a_draw_call_at_any_count,
    a_long_run_is_split_wherever_its_ninth_texture_comes,
    many_draw_calls_match_as_frames_grow_and_shrink,
    a_mesh_is_uploaded_once_and_freed_when_dropped,
    every_blend_matches_over_clear_and_half_clear_pixels,
    a_texture_past_the_gpus_limit_is_an_error_that_names_the_limit,
);

fn every_blend_filter_and_material_matches<B: Backend>() {
    let mut both = Both::<B>::new();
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

fn edges_through_pixel_centres_and_upright_clips_match<B: Backend>() {
    Both::<B>::new().compare(0, |list| {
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

fn slices_gradients_and_meshes_match_under_slanted_clips<B: Backend>() {
    let mut both = Both::<B>::new();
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

fn small_clips_share_a_draw_call_and_keep_their_order<B: Backend>() {
    let mut both = Both::<B>::new();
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

fn a_mesh_is_skipped_out_of_view_and_is_not_cut_when_a_slanted_clip_spares_it<B: Backend>() {
    let mut both = Both::<B>::new();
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

fn a_texture_is_drawn_into_patched_and_released<B: Backend>() {
    let mut both = Both::<B>::new();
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
}

fn eight_interleaved_textures_share_a_draw_call_at_any_count<B: Backend>() {
    let mut both = Both::<B>::new();
    let pictures: Vec<_> = (0..8).map(|seed| both.picture(seed * 20 + 1)).collect();
    for (count, draw_calls) in [(1000, 1), (140_000, 140_000_usize.div_ceil(B::CAPACITY))] {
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

fn a_long_run_is_split_wherever_its_ninth_texture_comes<B: Backend>() {
    let mut both = Both::<B>::new();
    let pictures: Vec<_> = (0..9).map(|seed| both.picture(seed * 20 + 1)).collect();
    // Each quad has a pixel of its own, so one that is lost or sent twice shows.
    for (count, quads_a_texture) in [(900_usize, 1), (3000, 32), (19_000, 101), (2000, 33)] {
        let stats = both.compare(0, |list| {
            for at in 0..count {
                let picture = &pictures[at / quads_a_texture % 9];
                let part = Rect::new((at % 11) as f32, 0.0, 1.0, 1.0);
                let spot = Rect::new((at % 160) as f32, (at / 160) as f32, 1.0, 1.0);
                picture.draw_part(list, part, spot, Affine2::IDENTITY, Paint::default());
            }
        });
        let fewest = count.div_ceil(8 * quads_a_texture);
        assert!((fewest..=fewest + count / B::CAPACITY).contains(&stats.draw_calls));
    }
}

fn many_draw_calls_match_as_frames_grow_and_shrink<B: Backend>() {
    let mut both = Both::<B>::new();
    for (shade, rows) in (0..).zip([2, 40, 40, 110, 5]) {
        let stats = both.compare(0, |list| {
            for (row, column) in (0..rows * 100).map(|at| (at / 100, at % 100)) {
                let spot = Rect::new(column as f32, row as f32, 1.0, 1.0);
                let mut paint = Paint::from(Color::rgb(shade * 50, row as u8, column as u8));
                paint.style.blend = [Blend::Normal, Blend::Replace][row % 2];
                list.add_rect(spot, Affine2::IDENTITY, paint);
            }
        });
        assert_eq!(stats.draw_calls, rows);
    }
}

fn a_mesh_is_uploaded_once_and_freed_when_dropped<B: Backend>() {
    let mut both = Both::<B>::new();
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

fn every_blend_matches_over_clear_and_half_clear_pixels<B: Backend>() {
    let mut both = Both::<B>::new();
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

fn a_texture_past_the_gpus_limit_is_an_error_that_names_the_limit<B: Backend>() {
    let mut both = Both::<B>::new();
    let limit = both.gpu.side_limit();
    both.list.textures.create_blank(UVec2::new(limit, 1));
    let wide = both
        .list
        .textures
        .create(Bitmap::filled(UVec2::new(limit + 1, 1), Color::WHITE).unwrap());
    let error = both.gpu.render(&both.list).error.unwrap();
    assert_eq!(error.id, wide);
    assert!(
        error
            .to_string()
            .contains(&format!("limit of {limit} pixels"))
    );
    both.list.clear();
    assert_eq!(both.gpu.render(&both.list).error, None);
}
