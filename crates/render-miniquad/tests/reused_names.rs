//! Many drivers give a deleted texture's name to the next one. This has a process of its own, to
//! have Mesa do so too.
#![expect(unsafe_code, reason = "it replaces a GL function")]

use kelapa_core::{Affine2, Bitmap, Color, DrawList, Paint, Picture, UVec2, Vec2};
use kelapa_render_miniquad::{Offscreen, Output, Renderer};
use std::ffi::{CString, c_char};
use std::mem::transmute;

type Function = unsafe extern "C" fn();

extern "C" fn always_the_same_name(_count: i32, name: &mut u32) {
    *name = 1000;
}

fn reuse_texture_names() {
    // SAFETY: the signatures are EGL's and OpenGL's, miniquad asks for one name at a time, and
    // `Offscreen` keeps the library loaded.
    unsafe {
        let egl = libloading::Library::new("libEGL.so.1").unwrap();
        let find = egl
            .get::<extern "C" fn(*const c_char) -> Option<Function>>("eglGetProcAddress")
            .unwrap();
        miniquad::gl::load_gl_funcs(|name| match name {
            "glGenTextures" => Some(transmute::<extern "C" fn(i32, &mut u32), Function>(
                always_the_same_name,
            )),
            _ => find(CString::new(name).ok()?.as_ptr()),
        });
    }
}

#[test]
#[ignore = "needs Mesa's EGL"]
fn a_texture_follows_a_released_one_within_a_frame() {
    let (mut gl, mut list) = (Offscreen::new(UVec2::ONE).unwrap(), DrawList::new());
    let (mut renderer, output) = (
        Renderer::new(gl.context()).unwrap(),
        Output::Pass(gl.pass()),
    );
    reuse_texture_names();
    let [first, second] =
        [Color::BLACK, Color::WHITE].map(|color| Bitmap::filled(UVec2::ONE, color).unwrap());
    let first = Picture::whole(list.textures.create(first), Vec2::ONE);
    first.draw(&mut list, Affine2::IDENTITY, Paint::default());
    list.textures.release(first.texture);
    assert_eq!(renderer.render(gl.context(), &list, output).error, None);
    list.clear();

    let second = Picture::whole(list.textures.create(second), Vec2::ONE);
    for _ in 0..2 {
        list.fill_target(Color::BLACK);
        second.draw(&mut list, Affine2::IDENTITY, Paint::default());
        gl.render(&mut renderer, &list);
        list.clear();
        assert_eq!(gl.read().unwrap().get(UVec2::ZERO), Some(Color::WHITE));
    }
}
