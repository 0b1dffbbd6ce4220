//! A GPU renderer and the software renderer, given the same list.

use kelapa_core::batch::{MaterialError, Stats};
use kelapa_core::*;
use kelapa_render_soft::SoftRenderer;

pub(crate) const SIZE: UVec2 = UVec2::new(160, 120);

/// One material in each shading language.
#[derive(Clone, Copy)]
pub(crate) struct Sources {
    pub(crate) glsl: &'static str,
    pub(crate) wgsl: &'static str,
}

/// A GPU renderer with a screen of [`SIZE`].
pub(crate) trait Backend {
    /// The shapes of its largest draw call.
    const CAPACITY: usize;

    fn open() -> Self;
    fn render(&mut self, list: &DrawList) -> Stats;
    fn read(&mut self) -> Bitmap;
    fn set_material(&mut self, id: MaterialId, sources: Sources) -> Result<(), MaterialError>;
    fn side_limit(&self) -> u32;
}

pub(crate) struct Both<B> {
    pub(crate) gpu: B,
    pub(crate) soft: SoftRenderer,
    pub(crate) list: DrawList,
}

impl<B: Backend> Both<B> {
    pub(crate) fn new() -> Self {
        Self {
            gpu: B::open(),
            soft: SoftRenderer::new(),
            list: DrawList::new(),
        }
    }

    pub(crate) fn picture(&mut self, seed: u8) -> Picture {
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
    pub(crate) fn compare(&mut self, stray: usize, draw: impl FnOnce(&mut DrawList)) -> Stats {
        let background = Color::rgb(40, 90, 140);
        self.list.fill_target(background);
        draw(&mut self.list);
        let stats = self.gpu.render(&self.list);
        let mut expected = Bitmap::filled(SIZE, Color::BLACK).unwrap();
        self.soft.render(&self.list, &mut expected).unwrap();
        self.list.clear();

        let found = self.gpu.read();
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

pub(crate) fn place(x: f32, y: f32, scale: f32, angle: f32) -> Affine2 {
    Affine2::from_scale_angle_translation(Vec2::splat(scale), angle, Vec2::new(x, y))
}
