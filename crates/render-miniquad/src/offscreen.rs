//! OpenGL with no display.
#![allow(unsafe_code, reason = "EGL is a C library")]

use crate::{Output, Renderer, Stats};
use kelapa_core::{Bitmap, Color, DrawList, UVec2};
use libloading::Library;
use miniquad::{GlContext, RenderPass, RenderingBackend, TextureParams};
use std::error::Error;
use std::ffi::{CString, c_char, c_void};
use std::ptr::null;

type Handle = *const c_void;

const PLATFORM_SURFACELESS: u32 = 0x31DD;
const OPENGL_API: u32 = 0x30A2;

/// A GL context on this thread that draws into a texture, through Mesa's EGL. Make one a thread.
pub struct Offscreen {
    context: GlContext,
    pass: RenderPass,
    size: UVec2,
}

impl Offscreen {
    /// Opens the context, with a screen of this size.
    ///
    /// # Errors
    /// EGL is not installed, or gives no OpenGL without a display.
    pub fn new(size: UVec2) -> Result<Self, Box<dyn Error>> {
        make_current()?;
        let mut context = GlContext::new();
        let texture = context.new_render_texture(TextureParams {
            width: size.x,
            height: size.y,
            ..Default::default()
        });
        Ok(Self {
            pass: context.new_render_pass(texture, None),
            context,
            size,
        })
    }

    /// The context.
    pub fn context(&mut self) -> &mut dyn RenderingBackend {
        &mut self.context
    }

    /// The pass that draws into the screen.
    pub fn pass(&self) -> RenderPass {
        self.pass
    }

    /// Draws a frame onto the screen, and waits until that is done.
    pub fn render(&mut self, renderer: &mut Renderer, list: &DrawList) -> Stats {
        let stats = renderer.render(&mut self.context, list, Output::Pass(self.pass));
        self.context.commit_frame();
        // SAFETY: `new` has loaded the GL functions.
        unsafe { miniquad::gl::glFinish() };
        stats
    }

    /// What the screen shows.
    ///
    /// # Errors
    /// There is no memory for the picture.
    pub fn read(&mut self) -> Result<Bitmap, kelapa_core::BitmapError> {
        let mut bytes = Bitmap::filled(self.size, Color::TRANSPARENT)?.into_bytes();
        self.context
            .texture_read_pixels(self.context.render_pass_texture(self.pass), &mut bytes);
        let from_top = bytes
            .as_chunks()
            .0
            .rchunks(self.size.x.max(1) as usize)
            .flatten();
        Bitmap::new(
            self.size,
            from_top
                .flat_map(|pixel| Color::from_premultiplied(*pixel).to_array())
                .collect(),
        )
    }
}

impl std::fmt::Debug for Offscreen {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Offscreen")
            .field("size", &self.size)
            .finish_non_exhaustive()
    }
}

fn make_current() -> Result<(), Box<dyn Error>> {
    // SAFETY: the signatures are those of EGL 1.5, null is a valid value for each pointer that gets
    // it, and the library is never unloaded, so the GL functions stay valid.
    unsafe {
        let egl: &Library = Box::leak(Box::new(Library::new("libEGL.so.1")?));
        let get_display =
            egl.get::<extern "C" fn(u32, Handle, Handle) -> Handle>("eglGetPlatformDisplay")?;
        let initialize =
            egl.get::<extern "C" fn(Handle, Handle, Handle) -> u32>("eglInitialize")?;
        let bind_api = egl.get::<extern "C" fn(u32) -> u32>("eglBindAPI")?;
        let create_context =
            egl.get::<extern "C" fn(Handle, Handle, Handle, Handle) -> Handle>("eglCreateContext")?;
        let activate =
            egl.get::<extern "C" fn(Handle, Handle, Handle, Handle) -> u32>("eglMakeCurrent")?;
        let find = egl.get::<extern "C" fn(*const c_char) -> Option<unsafe extern "C" fn()>>(
            "eglGetProcAddress",
        )?;

        let display = get_display(PLATFORM_SURFACELESS, null(), null());
        if initialize(display, null(), null()) == 0 || bind_api(OPENGL_API) == 0 {
            return Err("EGL has no OpenGL without a display; Mesa provides it".into());
        }
        let context = create_context(display, null(), null(), null());
        if context.is_null() || activate(display, null(), null(), context) == 0 {
            return Err("EGL could not make an OpenGL context".into());
        }
        miniquad::gl::load_gl_funcs(|name| find(CString::new(name).ok()?.as_ptr()));
    }
    Ok(())
}
