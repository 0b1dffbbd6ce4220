//! The miniquad renderer, and what only it does.

use crate::rig::{Backend, Both, SIZE, Sources, place};
use kelapa_core::*;
use kelapa_render_miniquad::{MaterialError, Offscreen, Renderer, Stats};

pub(crate) struct Gl {
    gl: Offscreen,
    renderer: Renderer,
}

impl Backend for Gl {
    const CAPACITY: usize = 16_384;

    fn open() -> Self {
        let mut gl = Offscreen::new(SIZE).unwrap();
        let renderer = Renderer::new(gl.context()).unwrap();
        Self { gl, renderer }
    }

    fn render(&mut self, list: &DrawList) -> Stats {
        self.gl.render(&mut self.renderer, list)
    }

    fn read(&mut self) -> Bitmap {
        self.gl.read().unwrap()
    }

    fn set_material(&mut self, id: MaterialId, sources: Sources) -> Result<(), MaterialError> {
        self.renderer
            .set_material(self.gl.context(), id, sources.glsl)
    }

    fn side_limit(&self) -> u32 {
        self.renderer.side_limit()
    }
}

#[test]
#[ignore = "needs Mesa's EGL"]
fn textures_and_meshes_come_back_in_a_new_context() {
    let mut both = Both::<Gl>::new();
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
    both.gpu.gl = Offscreen::new(SIZE).unwrap();
    both.gpu.renderer.restore(both.gpu.gl.context()).unwrap();
    both.compare(0, |list| {
        list.add_mesh(&mesh, Affine2::IDENTITY, Paint::default())
    });
}

#[test]
#[ignore = "needs Mesa's EGL"]
fn a_games_own_material_matches_and_outlives_the_context() {
    const SWAP: MaterialId = MaterialId::custom(3);
    let mut both = Both::<Gl>::new();
    let source = "vec4 material(vec4 pixel, vec4 numbers) { return vec4(pixel.b, pixel.g * numbers.y, pixel.ra); }";
    both.gpu
        .renderer
        .set_material(both.gpu.gl.context(), SWAP, source)
        .unwrap();
    both.soft.set_material(SWAP, |fragment| {
        let [r, g, b, a] = fragment.pixel.into();
        [b, g * fragment.numbers.y, r, a].into()
    });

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
        both.gpu.gl = Offscreen::new(SIZE).unwrap();
        both.gpu.renderer.restore(both.gpu.gl.context()).unwrap();
    }
}

#[test]
#[ignore = "needs Mesa's EGL"]
fn an_engines_texture_is_read_and_stays_its_own() {
    let mut both = Both::<Gl>::new();
    let bitmap = Bitmap::new(UVec2::new(1, 2), vec![255, 0, 0, 255, 0, 255, 0, 255]).unwrap();
    let handle = both
        .gpu
        .gl
        .context()
        .new_texture_from_rgba8(1, 2, bitmap.bytes());
    for _ in 0..2 {
        let picture = Picture::whole(both.list.textures.reserve(), Vec2::new(1.0, 2.0));
        both.gpu
            .renderer
            .adopt_texture(both.gpu.gl.context(), picture.texture, handle);
        both.soft.adopt_texture(picture.texture, bitmap.clone());
        both.compare(0, |list| {
            picture.draw(list, place(3.0, 3.0, 20.0, 0.0), Filter::Nearest.into());
            list.textures.release(picture.texture);
        });
    }
    both.gpu.renderer.delete(both.gpu.gl.context());
}

#[test]
#[ignore = "needs Mesa's EGL"]
fn a_callback_draws_in_its_place_and_within_the_clip() {
    let Gl {
        mut gl,
        renderer: mut gpu,
    } = Gl::open();
    let mut list = DrawList::new();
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
