//! Pictures on a canvas.

use super::order::{self, Order};
use super::{Canvas, Snap};
use crate::{Affine2, Blend, Color, DrawList, Material, Paint, Picture, Quad, Rect, Style, Vec2};

/// Something that stands for a picture in `P`, as a frame's id does in an atlas.
pub trait SpriteSource<P> {
    /// The picture, if it is still there, and its pivot in its own pixels, if it has one.
    fn find<'a>(self, pictures: &'a P) -> Option<(&'a Picture, Option<Vec2>)>
    where
        Self: 'a;
}

impl<P> SpriteSource<P> for &Picture {
    #[inline(always)]
    fn find<'a>(self, _: &'a P) -> Option<(&'a Picture, Option<Vec2>)>
    where
        Self: 'a,
    {
        Some((self, None))
    }
}

impl<P, T> Canvas<'_, P, T> {
    /// Draws a picture. It is placed, turned and flipped about its pivot. If it has none, that is
    /// the middle of its bottom edge, where a character's feet are.
    #[inline(always)]
    pub fn sprite<'s>(&'s mut self, source: impl SpriteSource<P> + 's) -> Sprite<'s> {
        let found = source.find(self.pictures);
        let size = found.map_or(Vec2::ZERO, |(picture, _)| picture.size);
        let own_pivot = found.and_then(|(_, pivot)| pivot);
        let pose = Pose {
            to_target: self.transform,
            snap: self.snap,
            pivot: own_pivot.unwrap_or(size * Vec2::new(0.5, 1.0)),
            position: Vec2::ZERO,
            scale: Vec2::ONE,
            mirror: Vec2::ONE,
            facing: None,
        };
        let sprite = Sprite {
            list: self.list,
            picture: found.map(|(picture, _)| picture),
            size,
            pose,
            sorts_by_position: false,
            plan: Plan {
                paint: self.style.into(),
                ..Plan::default()
            },
            continues_run: false,
            rank: None,
            quad: Quad::solid([Vec2::ZERO; 4], Color::WHITE),
        };
        sprite.planned()
    }
}

/// Where a sprite is.
#[derive(Clone, Copy, Debug)]
struct Pose {
    to_target: Affine2,
    snap: Snap,
    pivot: Vec2,
    position: Vec2,
    scale: Vec2,
    /// -1 on each axis that is flipped.
    mirror: Vec2,
    /// Where its x axis points, if it is turned.
    facing: Option<Vec2>,
}

impl Pose {
    /// From the picture to the target.
    #[inline(always)]
    fn transform(&self) -> Affine2 {
        let scale = self.scale * self.mirror;
        let pivot = self.pivot * scale;
        let axes = self.to_target.matrix2;
        let (across, down, to_pivot) = match self.facing {
            None => (axes.x_axis, axes.y_axis, pivot),
            Some(facing) => (axes * facing, axes * facing.perp(), facing.rotate(pivot)),
        };
        let corner = self.snap.point(self.to_target, self.position - to_pivot);
        Affine2::from_cols(across * scale.x, down * scale.y, corner)
    }
}

/// -1 or 1. A crowd faces both ways at random, so a branch here would often be mispredicted.
#[inline(always)]
fn mirror(is_flipped: bool) -> f32 {
    1.0 - 2.0 * f32::from(is_flipped)
}

/// How to draw a sprite.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Plan {
    transform: Affine2,
    paint: Paint,
    order: Option<Order>,
}

#[inline(never)]
fn draw_as_planned(picture: Option<&Picture>, list: &mut DrawList) {
    let Some(picture) = picture else { return };
    let Plan {
        transform,
        paint,
        order,
    } = list.room.plan;
    let start = order::begin(list);
    if is_one_quad(picture, paint.style) {
        let quad = picture.quad(transform, paint.color);
        list.room
            .sorter
            .start_run(&mut list.shapes, quad, paint.style, order);
    } else {
        picture.draw(list, transform, paint);
        order::place(list, start, order);
    }
}

#[inline(always)]
fn is_one_quad(picture: &Picture, style: Style) -> bool {
    picture.outline.is_none() && style.material.margin == 0
}

/// A picture that is drawn at the end of the statement, from [`Canvas::sprite`].
///
/// It has one material, so the last of [`flash`](Self::flash), [`outline`](Self::outline) and their
/// like is the one that shows. Those that are given an amount of 0 do not count.
#[derive(Debug)]
pub struct Sprite<'a> {
    list: &'a mut DrawList,
    picture: Option<&'a Picture>,
    size: Vec2,
    pose: Pose,
    sorts_by_position: bool,
    plan: Plan,
    /// Whether it is simply one more quad of a run, and then that quad and its rank.
    continues_run: bool,
    quad: Quad,
    rank: Option<u64>,
}

impl Sprite<'_> {
    /// Works out what to draw, after each change. The compiler keeps only the last result of a
    /// statement, and knows which settings that uses. Within `drop` it would know nothing of the
    /// kind.
    #[inline(always)]
    fn planned(mut self) -> Self {
        let Some(picture) = self.picture else {
            return self;
        };
        if self.sorts_by_position {
            self.plan.order.get_or_insert_default().y = self.pose.position.y;
        }
        let style = self.plan.paint.style;
        let sorter = &self.list.room.sorter;
        self.continues_run =
            is_one_quad(picture, style) && sorter.continues_run(style, self.plan.order.is_some());
        self.rank = self.plan.order.map(Order::rank);
        self.plan.transform = self.pose.transform();
        self.quad = picture.quad(self.plan.transform, self.plan.paint.color);
        self
    }

    /// Puts its pivot at a point.
    #[inline(always)]
    pub fn at(mut self, position: Vec2) -> Self {
        self.pose.position = position;
        self.planned()
    }

    /// Moves its pivot to a share of its size: (0, 0) is the top left, and (1, 1) the bottom right.
    #[inline(always)]
    pub fn anchor(mut self, share: Vec2) -> Self {
        self.pose.pivot = self.size * share;
        self.planned()
    }

    /// Moves its pivot to its middle.
    #[inline(always)]
    pub fn centered(self) -> Self {
        self.anchor(Vec2::splat(0.5))
    }

    /// Stretches it over a rectangle, with its pivot in the middle.
    #[inline(always)]
    pub fn over(self, area: Rect) -> Self {
        let scale = area.size() / self.size;
        self.centered().at(area.center()).stretch(scale)
    }

    /// Multiplies its size.
    #[inline(always)]
    pub fn scale(self, factor: f32) -> Self {
        self.stretch(Vec2::splat(factor))
    }

    /// Multiplies its width and its height.
    #[inline(always)]
    pub fn stretch(mut self, factors: Vec2) -> Self {
        self.pose.scale *= factors;
        self.planned()
    }

    /// Turns it clockwise, in radians.
    #[inline(always)]
    pub fn angle(mut self, radians: f32) -> Self {
        self.pose.facing = Some(Vec2::from_angle(radians));
        self.planned()
    }

    /// Swaps its left and right, if `is_flipped`.
    #[inline(always)]
    pub fn flip_x(mut self, is_flipped: bool) -> Self {
        self.pose.mirror.x = mirror(is_flipped);
        self.planned()
    }

    /// Swaps its top and bottom, if `is_flipped`.
    #[inline(always)]
    pub fn flip_y(mut self, is_flipped: bool) -> Self {
        self.pose.mirror.y = mirror(is_flipped);
        self.planned()
    }

    /// Multiplies its colours and opacity.
    #[inline(always)]
    pub fn tint(mut self, color: Color) -> Self {
        let is_untinted = self.plan.paint.color == Color::WHITE;
        self.plan.paint.color = if is_untinted {
            color
        } else {
            self.plan.paint.color * color
        };
        self.planned()
    }

    /// Multiplies its opacity by a number from 0 to 1.
    #[inline(always)]
    pub fn opacity(self, opacity: f32) -> Self {
        self.tint(Color::WHITE.faded(opacity))
    }

    /// Sets how it combines with what is beneath.
    #[inline(always)]
    pub fn blend(mut self, blend: Blend) -> Self {
        self.plan.paint.style.blend = blend;
        self.planned()
    }

    /// Sets its material.
    #[inline(always)]
    pub fn material(mut self, material: impl Into<Material>) -> Self {
        self.plan.paint.style.material = material.into();
        self.planned()
    }

    /// Turns it white, by an `amount` from 0 to 1.
    #[inline(always)]
    pub fn flash(self, amount: f32) -> Self {
        self.flash_to(Color::WHITE, amount)
    }

    /// Turns it to a colour, by an `amount` from 0 to 1.
    #[inline(always)]
    pub fn flash_to(self, color: Color, amount: f32) -> Self {
        self.material_if(amount > 0.0, Material::flash(color, amount))
    }

    /// Takes its colour away, by an `amount` from 0 to 1.
    #[inline(always)]
    pub fn grey(self, amount: f32) -> Self {
        self.material_if(amount > 0.0, Material::grey(amount))
    }

    /// Hides a share of its texels, from 0 to 1.
    #[inline(always)]
    pub fn dissolve(self, amount: f32) -> Self {
        self.material_if(amount > 0.0, Material::dissolve(amount))
    }

    /// Draws a line round it, `width` texels wide.
    #[inline(always)]
    pub fn outline(self, color: Color, width: u8) -> Self {
        self.material_if(width > 0, Material::outline(color, width))
    }

    /// A sprite that an effect would not change stays in the draw call of its plain neighbours.
    #[inline(always)]
    fn material_if(self, shows: bool, material: Material) -> Self {
        if shows { self.material(material) } else { self }
    }

    /// Puts it over all that has a lower layer. The default layer is 0.
    #[inline(always)]
    pub fn layer(mut self, layer: i8) -> Self {
        self.plan.order.get_or_insert_default().layer = layer;
        self.planned()
    }

    /// Puts it over all in its layer that has a lower y, or none.
    #[inline(always)]
    pub fn sort_y(mut self, y: f32) -> Self {
        self.plan.order.get_or_insert_default().y = y;
        self.sorts_by_position = false;
        self.planned()
    }

    /// As [`sort_y`](Self::sort_y), with the y at which it stands.
    #[inline(always)]
    pub fn by_y(mut self) -> Self {
        self.sorts_by_position = true;
        self.planned()
    }
}

impl Drop for Sprite<'_> {
    #[inline(always)]
    fn drop(&mut self) {
        // This has to stay small enough to be inlined, and lend no part of the sprite, or else the
        // sprite cannot stay in registers.
        let list = &mut *self.list;
        if self.continues_run {
            list.room
                .sorter
                .add_to_run(&mut list.shapes, self.quad, self.rank);
        } else {
            list.room.plan = self.plan;
            draw_as_planned(self.picture, list);
        }
    }
}
