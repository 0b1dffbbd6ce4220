//! Each GPU renderer's pictures beside the software renderer's.

mod materials;
mod miniquad;
mod rig;
mod shapes;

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
    };
}
use on_every_gpu;
