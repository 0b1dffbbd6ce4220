//! Each GPU renderer's pictures beside the software renderer's.

mod materials;
mod miniquad;
mod rig;
mod shapes;
mod wgpu;

/// Makes a test of each function for each GPU renderer.
macro_rules! on_every_gpu {
    ($($test:ident),* $(,)?) => {
        mod miniquad {
            $(#[test]
            #[ignore = "needs Mesa's EGL"]
            fn $test() {
                super::$test::<crate::miniquad::Gl>();
            })*
        }

        crate::on_wgpu!(wgpu, false, $($test),*);
        crate::on_wgpu!(wgpu_srgb, true, $($test),*);
    };
}

macro_rules! on_wgpu {
    ($module:ident, $is_srgb:literal, $($test:ident),*) => {
        mod $module {
            $(#[test]
            #[ignore = "needs Mesa's Vulkan"]
            fn $test() {
                super::$test::<crate::wgpu::Vulkan<$is_srgb>>();
            })*
        }
    };
}
use {on_every_gpu, on_wgpu};
