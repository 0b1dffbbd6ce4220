//! The same frames through both renderers. With no GPU, miniquad's rows include Mesa's drawing on
//! the CPU.

use crate::inputs::{SCREEN, fraction, place, scatter};
use crate::{Row, time};
use kelapa::render_soft::SoftRenderer;
use kelapa::{
    Affine2, Bitmap, Blend, Color, DrawList, Mesh, Paint, Picture, Rect, Style, UVec2, Vec2,
};
use kelapa_render_miniquad::{Offscreen, Renderer};
use std::time::Duration;

const SPRITE: Vec2 = Vec2::splat(16.0);

pub(crate) trait Backend {
    fn new() -> Self;
    /// Returns once the frame is drawn.
    fn render(&mut self, list: &DrawList);
}

pub(crate) struct Soft(SoftRenderer, Bitmap);

impl Backend for Soft {
    fn new() -> Self {
        Self(
            SoftRenderer::new(),
            Bitmap::filled(SCREEN.as_uvec2(), Color::BLACK).unwrap(),
        )
    }

    fn render(&mut self, list: &DrawList) {
        self.0.render(list, &mut self.1).unwrap();
    }
}

pub(crate) struct Gl(Offscreen, Renderer);

impl Backend for Gl {
    fn new() -> Self {
        let mut screen =
            Offscreen::new(SCREEN.as_uvec2()).expect("miniquad's rows need Mesa's EGL");
        let renderer = Renderer::new(screen.context()).unwrap();
        Self(screen, renderer)
    }

    fn render(&mut self, list: &DrawList) {
        self.0.render(&mut self.1, list);
    }
}

/// Times the second of two frames, in each of which `draw` is called `count` times with a sprite.
fn frame<B: Backend>(
    count: usize,
    mut draw: impl FnMut(&mut DrawList, &Picture, usize),
) -> Duration {
    let (mut backend, mut list) = (B::new(), DrawList::new());
    let sprite = Picture::new(
        list.textures.create(bitmap(Vec2::splat(1024.0))),
        Rect::from_size(SPRITE),
    );
    let mut once = || {
        list.fill_target(Color::BLACK);
        (0..count).for_each(|at| draw(&mut list, &sprite, at));
        let spent = time(|| backend.render(&list));
        list.clear();
        spent
    };
    once();
    once()
}

fn bitmap(size: Vec2) -> Bitmap {
    Bitmap::filled(size.as_uvec2(), Color::rgba(200, 100, 50, 200)).unwrap()
}

fn upright(at: usize) -> Affine2 {
    Affine2::from_translation(place(at).floor())
}

fn turned(at: usize) -> Affine2 {
    Affine2::from_angle_translation(fraction(at), place(at))
}

fn clipped(list: &mut DrawList, sprite: &Picture, clip: Affine2, at: usize) {
    list.push_clip(Rect::from_size(SPRITE - 2.0).transformed(clip));
    sprite.draw(list, upright(at), Paint::default());
    list.pop_clip();
}

/// A map of square chunks, of which the screen shows a few.
fn chunks<B: Backend>(count: usize, is_clipped: bool) -> Duration {
    let mut kept: Option<Mesh> = None;
    frame::<B>(count, |list, sprite, at| {
        let cell = |at: usize, across: usize| {
            Vec2::new((at % across) as f32, (at / across) as f32) * SPRITE
        };
        let tile = |at| sprite.quad(Affine2::from_translation(cell(at, 16)), Color::WHITE);
        if is_clipped && at == 0 {
            list.push_clip(Rect::from_size(SCREEN).transformed(Affine2::from_angle(0.1)));
        }
        let mesh = kept.get_or_insert_with(|| (0..256).map(tile).collect());
        list.add_mesh(
            mesh,
            Affine2::from_translation(cell(at, 10) * 16.0),
            Paint::default(),
        );
    })
}

pub(crate) const fn rows<B: Backend>() -> [Row; 12] {
    [
        ("sprites", 1000, |count| {
            frame::<B>(count, |list, sprite, at| {
                sprite.draw(list, upright(at), Paint::default())
            })
        }),
        ("turned sprites", 1000, |count| {
            frame::<B>(count, |list, sprite, at| {
                sprite.draw(list, turned(at), Paint::default())
            })
        }),
        ("blend switches", 1000, |count| {
            frame::<B>(count, |list, sprite, at| {
                let style = Style {
                    blend: [Blend::Normal, Blend::Add][at % 2],
                    ..Style::default()
                };
                sprite.draw(
                    list,
                    upright(at),
                    Paint {
                        color: Color::WHITE,
                        style,
                    },
                );
            })
        }),
        ("upright clips", 1000, |count| {
            frame::<B>(count, |list, sprite, at| {
                clipped(list, sprite, upright(at), at)
            })
        }),
        ("slanted clips", 1000, |count| {
            frame::<B>(count, |list, sprite, at| {
                clipped(list, sprite, turned(at), at)
            })
        }),
        ("sprites under one slanted clip", 1000, |count| {
            frame::<B>(count, |list, sprite, at| {
                if at == 0 {
                    list.push_clip(Rect::from_size(SCREEN).transformed(Affine2::from_angle(0.1)));
                }
                sprite.draw(list, upright(at), Paint::default());
            })
        }),
        ("kept meshes of 256 tiles, most out of view", 100, |count| {
            chunks::<B>(count, false)
        }),
        ("the same under a slanted clip", 100, |count| {
            chunks::<B>(count, true)
        }),
        ("new meshes", 1000, |count| {
            frame::<B>(count, |list, sprite, at| {
                list.add_mesh(
                    &[sprite.quad(upright(at), Color::WHITE)].into(),
                    Affine2::IDENTITY,
                    Paint::default(),
                );
            })
        }),
        ("patches", 1000, |count| {
            frame::<B>(count, |list, sprite, at| {
                let corner = UVec2::new(scatter(at, 1000) as u32, scatter(at + count, 1000) as u32);
                list.textures.patch(sprite.texture, corner, bitmap(SPRITE));
            })
        }),
        ("textures made, drawn and released", 1000, |count| {
            frame::<B>(count, |list, _, at| {
                let picture = Picture::whole(list.textures.create(bitmap(SPRITE)), SPRITE);
                picture.draw(list, upright(at), Paint::default());
                list.textures.release(picture.texture);
            })
        }),
        ("targets made, drawn into and released", 100, |count| {
            frame::<B>(count, |list, sprite, at| {
                let target = Picture::whole(list.textures.create_blank(SPRITE.as_uvec2()), SPRITE);
                list.set_target(Some(target.texture));
                sprite.draw(list, Affine2::IDENTITY, Paint::default());
                list.set_target(None);
                target.draw(list, upright(at), Paint::default());
                list.textures.release(target.texture);
            })
        }),
    ]
}
