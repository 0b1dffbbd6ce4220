//! A region of a texture, and the only code that turns one into vertices.

use crate::sync::Arc;
use crate::{Color, Insets, Paint, Quad, Rect, Shapes, TextureId, Triangle, Vertex};
use glam::{Affine2, Vec2, Vec2Swizzles};

/// How a picture lies in its texture.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Rotation {
    /// Upright.
    #[default]
    None,
    /// A quarter turn clockwise, as TexturePacker stores it.
    Clockwise,
    /// A quarter turn anticlockwise, as libGDX stores it.
    Anticlockwise,
}

/// A corner of one triangle of a picture's outline.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct OutlinePoint {
    /// The place in the upright, untrimmed picture.
    pub position: Vec2,
    /// The place in the texture, in texels.
    pub texel: Vec2,
}

/// A picture within a texture, perhaps trimmed and turned.
///
/// It draws as the upright, untrimmed original would. Its own space runs from (0, 0) to
/// [`size`](Self::size), and each drawing method takes the transform from there to the target. To
/// mirror it, multiply that transform by [`Flip::transform`](crate::Flip::transform).
///
/// ```
/// use kelapa_core::{Affine2, DrawList, Paint, Picture, Rect};
///
/// let mut list = DrawList::new();
/// let sheet = list.textures.reserve();
/// let coin = Picture::new(sheet, Rect::new(32.0, 0.0, 16.0, 16.0));
/// coin.draw(&mut list, Affine2::IDENTITY, Paint::default());
/// assert_eq!(list.quads()[0].source, coin.region);
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Picture {
    /// The texture.
    pub texture: TextureId,
    /// The stored texels, as they lie in the texture.
    pub region: Rect,
    /// How they lie.
    pub rotation: Rotation,
    /// The size before trimming.
    pub size: Vec2,
    /// How much was trimmed from the left and the top.
    pub trim: Vec2,
    /// Triangles to draw in place of the region, whose corners may hold other pictures.
    pub outline: Option<Arc<[[OutlinePoint; 3]]>>,
    /// The part that stretches, if its artist made it a nine-slice. Give it to
    /// [`draw_sliced`](Self::draw_sliced).
    pub center: Option<Rect>,
}

impl Picture {
    /// A whole texture of this size.
    pub fn whole(texture: TextureId, size: Vec2) -> Self {
        Self::new(texture, Rect::from_size(size))
    }

    /// An upright, untrimmed region of a texture.
    #[inline]
    pub fn new(texture: TextureId, region: Rect) -> Self {
        Self {
            texture,
            region,
            rotation: Rotation::None,
            size: region.size(),
            trim: Vec2::ZERO,
            outline: None,
            center: None,
        }
    }

    /// The part of the picture that the texture holds.
    #[inline]
    pub fn stored(&self) -> Rect {
        let size = self.region.size();
        Rect::at(
            self.trim,
            if self.rotation == Rotation::None {
                size
            } else {
                size.yx()
            },
        )
    }

    /// The place in the texture of a point of the picture.
    #[inline]
    pub fn texel(&self, point: Vec2) -> Vec2 {
        let point = point - self.trim;
        let Rect { min, max } = self.region;
        match self.rotation {
            Rotation::None => min + point,
            Rotation::Clockwise => Vec2::new(max.x - point.y, min.y + point.x),
            Rotation::Anticlockwise => Vec2::new(min.x + point.y, max.y - point.x),
        }
    }

    /// A rectangle of the picture as a picture of its own, such as one tile of a tileset. It has no
    /// outline and no slices.
    pub fn part(&self, part: Rect) -> Self {
        let kept = part
            .intersection(self.stored())
            .unwrap_or(Rect::at(part.min, Vec2::ZERO));
        let region = Rect::around([self.texel(kept.min), self.texel(kept.max)]);
        Self {
            region,
            size: part.size(),
            trim: kept.min - part.min,
            outline: None,
            center: None,
            ..*self
        }
    }

    /// The stored part as one quad, whatever the outline.
    #[inline]
    pub fn quad(&self, transform: Affine2, color: Color) -> Quad {
        self.turned_quad(self.stored().transformed(transform), self.region, color)
    }

    /// Draws the picture.
    #[inline(always)]
    pub fn draw(&self, list: &mut Shapes, transform: Affine2, paint: Paint) {
        match &self.outline {
            None if paint.style.material.margin > 0 => {
                self.draw_with_margin(list, transform, paint)
            }
            None => list.add_quad(self.quad(transform, paint.color), paint.style),
            Some(outline) => self.draw_outline(outline, list, transform, paint),
        }
    }

    /// Draws a larger rectangle than the picture, which still reads only the picture's texels.
    #[inline(never)]
    fn draw_with_margin(&self, list: &mut Shapes, transform: Affine2, paint: Paint) {
        let margin = Insets::all(-f32::from(paint.style.material.margin));
        let [a, b, c, d] = self
            .stored()
            .inset(margin)
            .corners()
            .map(|position| OutlinePoint {
                position,
                texel: self.texel(position),
            });
        self.draw_outline(&[[a, b, c], [a, c, d]], list, transform, paint);
    }

    #[inline(never)]
    fn draw_outline(
        &self,
        outline: &[[OutlinePoint; 3]],
        list: &mut Shapes,
        transform: Affine2,
        paint: Paint,
    ) {
        list.add_triangles(
            outline
                .iter()
                .map(|corners| self.triangle(corners, transform, paint.color)),
            paint.style,
        );
    }

    /// Draws the picture stretched over `target`.
    pub fn draw_stretched(
        &self,
        list: &mut Shapes,
        target: Rect,
        transform: Affine2,
        paint: Paint,
    ) {
        if !Rect::from_size(self.size).is_empty() {
            let stretch = Affine2::from_translation(target.min)
                * Affine2::from_scale(target.size() / self.size);
            self.draw(list, transform * stretch, paint);
        }
    }

    /// Draws only `part` of the picture, stretched over `target`.
    pub fn draw_part(
        &self,
        list: &mut Shapes,
        part: Rect,
        target: Rect,
        transform: Affine2,
        paint: Paint,
    ) {
        let Some(kept) = part.intersection(self.stored()) else {
            return;
        };
        // Weights of exactly 0 and 1 give the target's own edges, so parts that touch leave no
        // seam.
        let place = |point: Vec2| {
            let weight = (point - part.min) / part.size();
            target.min * (1.0 - weight) + target.max * weight
        };
        let Some(outline) = &self.outline else {
            let corners = Rect {
                min: place(kept.min),
                max: place(kept.max),
            }
            .transformed(transform);
            let source = Rect::around([self.texel(kept.min), self.texel(kept.max)]);
            list.add_quad(self.turned_quad(corners, source, paint.color), paint.style);
            return;
        };
        let mut polygon = core::mem::take(&mut list.polygon);
        for corners in outline.iter() {
            polygon.set(kept.corners());
            let triangle = self.triangle(corners, Affine2::IDENTITY, paint.color);
            let parts = polygon.share(triangle).map(|mut part| {
                for vertex in &mut part.vertices {
                    vertex.position = transform.transform_point2(place(vertex.position));
                }
                part
            });
            list.add_triangles(parts, paint.style);
        }
        list.polygon = polygon;
    }

    /// Fills `target` by stretching only `center`, a rectangle of the untrimmed picture. The
    /// borders round it keep their size, and shrink together if the target is too small for them.
    pub fn draw_sliced(
        &self,
        list: &mut Shapes,
        center: Rect,
        target: Rect,
        transform: Affine2,
        paint: Paint,
    ) {
        // The widths of the borders before and after the centre, on both axes.
        let near = center.min.min(self.size).max(Vec2::ZERO);
        let far = (self.size - center.max.max(near)).max(Vec2::ZERO);
        let shrink =
            (target.size() / (near + far).max(Vec2::splat(f32::MIN_POSITIVE))).min(Vec2::ONE);
        // The four cuts on each axis, in the picture and in the target.
        let from = [Vec2::ZERO, near, self.size - far, self.size];
        let to = [
            target.min,
            target.min + near * shrink,
            target.max - far * shrink,
            target.max,
        ];
        for (row, column) in (0..9).map(|slice| (slice / 3, slice % 3)) {
            let slice = |cuts: [Vec2; 4]| Rect {
                min: Vec2::new(cuts[column].x, cuts[row].y),
                max: Vec2::new(cuts[column + 1].x, cuts[row + 1].y),
            };
            if !slice(to).is_empty() {
                self.draw_part(list, slice(from), slice(to), transform, paint);
            }
        }
    }

    /// Pairs upright corners with the corners of `source`.
    #[inline]
    fn turned_quad(&self, [a, b, c, d]: [Vec2; 4], source: Rect, color: Color) -> Quad {
        let corners = match self.rotation {
            Rotation::None => [a, b, c, d],
            Rotation::Clockwise => [d, a, b, c],
            Rotation::Anticlockwise => [b, c, d, a],
        };
        Quad {
            corners,
            source,
            color,
            texture: self.texture,
        }
    }

    fn triangle(&self, corners: &[OutlinePoint; 3], transform: Affine2, color: Color) -> Triangle {
        let vertices = corners.map(|point| Vertex {
            position: transform.transform_point2(point.position),
            texel: point.texel,
            color,
        });
        Triangle {
            vertices,
            source: self.region,
            texture: self.texture,
        }
    }
}
