//! The context that both sides draw in.

use kelapa_core::{Bitmap, Color, DrawList, Picture, UVec2};
use kelapa_render_miniquad::{Output, Renderer};
use macroquad::prelude::{Texture2D, get_internal_gl};
use std::ffi::{CString, c_char, c_void};
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

const SHEET_SIDE: u16 = 256;

static INDICES: AtomicUsize = AtomicUsize::new(0);

type Draw = extern "C" fn(u32, i32, u32, *const c_void, i32);

extern "C" fn count(_mode: u32, indices: i32, _kind: u32, _offset: *const c_void, instances: i32) {
    INDICES.fetch_add(indices as usize * instances as usize, Relaxed);
}

pub fn count_in_place_of_drawing() {
    // SAFETY: the signatures are GLX's and OpenGL's, and the library is never unloaded.
    unsafe {
        let library = Box::leak(Box::new(
            libloading::Library::new("libGL.so.1").expect("OpenGL is installed"),
        ));
        let find = library
            .get::<extern "C" fn(*const c_char) -> Option<unsafe extern "C" fn()>>(
                "glXGetProcAddress",
            )
            .expect("GLX");
        macroquad::miniquad::gl::load_gl_funcs(|name| match name {
            "glDrawElementsInstanced" => {
                Some(std::mem::transmute::<Draw, unsafe extern "C" fn()>(count))
            }
            _ => find(CString::new(name).ok()?.as_ptr()),
        });
    }
}

/// How many quads a frame hands to the GPU.
pub fn quads_drawn(frame: impl FnOnce()) -> usize {
    INDICES.store(0, Relaxed);
    frame();
    INDICES.load(Relaxed) / 6
}

pub fn their_sheet() -> Texture2D {
    Texture2D::from_rgba8(
        SHEET_SIDE,
        SHEET_SIDE,
        &vec![255; usize::from(SHEET_SIDE).pow(2) * 4],
    )
}

pub fn submit_theirs() {
    // SAFETY: nothing else holds macroquad's context.
    unsafe { get_internal_gl() }.flush();
}

pub struct Ours {
    pub list: DrawList,
    pub sheet: Picture,
    renderer: Renderer,
}

impl Ours {
    pub fn new() -> Self {
        let (mut list, size) = (DrawList::new(), UVec2::splat(SHEET_SIDE.into()));
        let sheet = Picture::whole(
            list.textures
                .create(Bitmap::filled(size, Color::WHITE).expect("memory")),
            size.as_vec2(),
        );
        // SAFETY: as above.
        Self {
            list,
            sheet,
            renderer: Renderer::new(unsafe { get_internal_gl() }.quad_context)
                .expect("the shaders compile"),
        }
    }

    pub fn submit(&mut self) {
        // SAFETY: as above.
        let stats = self.renderer.render(
            unsafe { get_internal_gl() }.quad_context,
            &self.list,
            Output::Window,
        );
        assert_eq!(stats.error, None);
        self.list.clear();
    }
}
