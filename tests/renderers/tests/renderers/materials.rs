//! Materials, and what the canvas draws.

use crate::rig::{Backend, Both, SIZE, Sources, place};
use kelapa_core::glam::Vec4;
use kelapa_core::*;

const OWN: MaterialId = MaterialId::custom(3);
const RED: Color = Color::rgb(220, 40, 40);

crate::on_every_gpu!(
    the_built_in_materials_match,
    flashes_of_any_strength_share_a_draw_call,
    a_games_own_material_reads_all_that_it_is_given,
    a_fault_in_a_material_names_its_line_and_keeps_the_last_shader,
    the_screen_is_shaded_twice_and_keeps_its_clip,
    smooth_figures_match,
);

/// A diamond of two colours that touches each edge of its part of a sheet.
fn gem(list: &mut DrawList) -> Picture {
    let mut bitmap = Bitmap::filled(UVec2::splat(11), Color::WHITE).unwrap();
    for at in (0..81).map(|at| IVec2::new(at % 9, at / 9)) {
        let color = match (at - 4).abs().element_sum() {
            0..=2 => RED,
            3..=4 => Color::rgb(30, 200, 90),
            _ => Color::TRANSPARENT,
        };
        bitmap.set((at + 1).as_uvec2(), color);
    }
    Picture::new(list.textures.create(bitmap), Rect::new(1.0, 1.0, 9.0, 9.0))
}

fn palette(list: &mut DrawList) -> TextureId {
    let colors = [Color::BLACK, RED, Color::WHITE, Color::rgb(250, 220, 0)];
    let bytes = colors.into_iter().flat_map(Color::to_array).collect();
    list.textures
        .create(Bitmap::new(UVec2::splat(2), bytes).unwrap())
}

fn the_built_in_materials_match<B: Backend>() {
    let mut both = Both::<B>::new();
    let gem = gem(&mut both.list);
    let materials = [
        Material::grey(0.7),
        Material::flash(Color::rgb(255, 255, 100), 0.6),
        Material::outline(Color::BLACK, 1),
        Material::dissolve(0.4),
        Material::palette(palette(&mut both.list), 1),
    ];
    let mesh: Mesh = [gem.quad(Affine2::IDENTITY, Color::WHITE)].into();
    for filter in [Filter::Nearest, Filter::Smooth] {
        both.compare(0, |list| {
            for (column, material) in (0..).zip(materials) {
                let style = Style {
                    material,
                    ..filter.into()
                };
                let x = 5.0 + 31.0 * column as f32;
                let color = Color::rgba(255, 200, 255, 200);
                gem.draw(list, place(x, 5.0, 2.0, 0.0), style.into());
                gem.draw(list, place(x, 40.0, 3.0, 0.0), Paint { color, style });
                list.add_mesh(&mesh, place(x, 80.0, 3.0, 0.0), style.into());
            }
        });
    }
}

fn flashes_of_any_strength_share_a_draw_call<B: Backend>() {
    let mut both = Both::<B>::new();
    let gem = gem(&mut both.list);
    let stats = both.compare(0, |list| {
        let mut canvas = Canvas::new(list, Affine2::IDENTITY);
        for at in 0..100 {
            let feet = Vec2::new((at % 10) as f32, (at / 10) as f32) * 11.0 + 10.5;
            canvas.sprite(&gem).at(feet).flash((at + 1) as f32 / 100.0);
        }
    });
    assert_eq!(stats.draw_calls, 1);
}

const EVERYTHING: Sources = Sources {
    glsl: "vec4 material(vec4 pixel, vec4 numbers) {
        vec2 share = picture_position() / picture_size();
        vec4 mixed = pixel + picture_at(picture_position() + numbers.xy) * tint() + extra_at(share * extra_size());
        return vec4(mixed.rg / 3.0, target_position().y / numbers.z, 1.0);
    }",
    wgsl: "fn material(pixel: vec4f, numbers: vec4f) -> vec4f {
        let share = picture_position() / picture_size();
        let mixed = pixel + picture_at(picture_position() + numbers.xy) * tint() + extra_at(share * extra_size());
        return vec4f(mixed.rg / 3.0, target_position().y / numbers.z, 1.0);
    }",
};

fn a_games_own_material_reads_all_that_it_is_given<B: Backend>() {
    let mut both = Both::<B>::new();
    both.gpu.set_material(OWN, EVERYTHING).unwrap();
    both.soft.set_material(OWN, |at| {
        let share = at.picture_position / at.picture_size();
        let shifted = at.picture_at(at.picture_position + Vec2::new(at.numbers.x, at.numbers.y));
        let mixed = at.pixel + shifted * at.tint + at.extra_at(share * at.extra_size());
        Vec4::new(
            mixed.x / 3.0,
            mixed.y / 3.0,
            at.target_position.y / at.numbers.z,
            1.0,
        )
    });
    // With the extra one, these are more textures than a draw call has.
    let pictures: Vec<_> = (1..9).map(|seed| both.picture(seed)).collect();
    let extra = palette(&mut both.list);
    let material = OWN
        .with([2.0, -1.0, 120.0, 0.0])
        .with_texture(extra)
        .with_margin(1);
    let stats = both.compare(0, |list| {
        let mut canvas = Canvas::new(list, place(0.0, 0.0, 2.0, 0.0));
        for (at, picture) in (0..).zip(&pictures) {
            let feet = Vec2::new((at % 4) as f32, (at / 4) as f32) * 18.0 + 14.0;
            canvas.sprite(picture).at(feet).tint(RED).material(material);
        }
    });
    assert_eq!(stats.draw_calls, 2);
}

fn a_fault_in_a_material_names_its_line_and_keeps_the_last_shader<B: Backend>() {
    let mut both = Both::<B>::new();
    let swap = Sources {
        glsl: "vec4 material(vec4 pixel, vec4 numbers) { return pixel.bgra; }",
        wgsl: "fn material(pixel: vec4f, numbers: vec4f) -> vec4f { return pixel.bgra; }",
    };
    both.gpu.set_material(OWN, swap).unwrap();
    both.soft.set_material(OWN, |at| {
        Vec4::new(at.pixel.z, at.pixel.y, at.pixel.x, at.pixel.w)
    });
    let misspelt = Sources {
        glsl: "// Ripples.\r\nvec4 material(vec4 pixel, vec4 numbers) {\r\n return pixle;\r\n}",
        wgsl: "// Ripples.\r\nfn material(pixel: vec4f, numbers: vec4f) -> vec4f {\r\n return pixle;\r\n}",
    };
    let error = both.gpu.set_material(OWN, misspelt).unwrap_err();
    assert!(
        error.line == Some(3) && error.message.contains("pixle"),
        "{error}"
    );
    let error = both
        .gpu
        .set_material(OWN, Sources { glsl: "", wgsl: "" })
        .unwrap_err();
    assert!(
        error.line.is_none() && error.message.contains("material"),
        "{error}"
    );

    let picture = both.picture(3);
    both.compare(0, |list| {
        picture.draw(list, place(3.0, 3.0, 4.0, 0.0), Material::from(OWN).into());
        // One that no renderer has is drawn plain.
        let unknown = Material::from(MaterialId::custom(9)).with_margin(2);
        picture.draw(list, place(70.0, 30.0, 4.0, 0.0), unknown.into());
    });
}

fn the_screen_is_shaded_twice_and_keeps_its_clip<B: Backend>() {
    let mut both = Both::<B>::new();
    let picture = both.picture(3);
    let view = Rect::new(10.0, 10.0, 140.0, 90.0);
    for _ in 0..2 {
        both.compare(0, |list| {
            list.push_clip(view.corners());
            picture.draw(list, place(3.0, 3.0, 4.0, 0.0), Paint::default());
            list.shade_screen(SIZE, view, Material::GREY);
            picture.draw(list, place(60.0, 3.0, 4.0, 0.0), Paint::default());
            list.shade_screen(SIZE, view, Material::flash(RED, 0.5));
            picture.draw(list, place(120.0, 80.0, 4.0, 0.0), Paint::default());
            list.pop_clip();
        });
    }
}

fn smooth_figures_match<B: Backend>() {
    let stats = Both::<B>::new().compare(0, |list| {
        let mut canvas = Canvas::new(list, place(3.0, 2.0, 1.5, 0.1));
        canvas.circle(Vec2::splat(20.0), 12.0, RED);
        canvas.rect_outline(Rect::new(40.0, 5.0, 30.0, 20.0), 2.0, Color::WHITE);
        canvas.line(
            Vec2::new(5.0, 60.0),
            Vec2::new(90.0, 40.0),
            0.5,
            Color::BLACK,
        );
    });
    assert_eq!(stats.draw_calls, 1);
}
