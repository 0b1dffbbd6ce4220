//! What a material is in software.

use crate::built_in;
use crate::pixel::Pixel;
use crate::sampler::Sampler;
use alloc::boxed::Box;
use alloc::collections::{BTreeMap, BTreeSet};
use core::fmt;
use kelapa_core::glam::Vec4;
use kelapa_core::sync::Arc;
use kelapa_core::{Bitmap, Blend, Filter, Material, MaterialId, Rect, Style, Vec2};

/// Keeps float error from tipping a place that lies on a texel's border, as the GPU's shaders do.
pub(crate) const NUDGE: f32 = 1.0 / 512.0;

/// A material in software. It gives the colour to blend at one pixel.
pub type Shader = dyn Fn(&Fragment<'_>) -> Vec4 + Send + Sync;

/// One pixel of a shape, as a [`Shader`] sees it. The names are those that a GPU's shader has.
///
/// A colour is red, green and blue multiplied by the opacity, then the opacity, each from 0 to 1.
#[derive(Debug)]
pub struct Fragment<'a> {
    /// The colour that would be drawn with no material: the picture's, tinted.
    pub pixel: Vec4,
    /// The material's numbers.
    pub numbers: Vec4,
    /// The shape's tint.
    pub tint: Vec4,
    /// Where it is in the picture, in texels from the top left.
    pub picture_position: Vec2,
    /// Where it is on the target, in pixels from the top left.
    pub target_position: Vec2,
    pub(crate) shading: &'a Shading<'a>,
}

impl Fragment<'_> {
    /// The picture's size in texels.
    pub fn picture_size(&self) -> Vec2 {
        self.shading.source.size()
    }

    /// The picture's colour at a position, with no tint. It is clear outside the picture.
    pub fn picture_at(&self, position: Vec2) -> Vec4 {
        self.shading.picture_at(position)
    }

    /// The size of the material's extra texture, in texels.
    pub fn extra_size(&self) -> Vec2 {
        self.shading.extra_size
    }

    /// The extra texture's colour at a position in texels. Outside it, that is the nearest edge's.
    pub fn extra_at(&self, position: Vec2) -> Vec4 {
        let extra = self.shading.extra.as_ref();
        extra.map_or(Vec4::ZERO, |extra| fractions(extra.read(position)))
    }
}

/// A style, with its material looked up.
#[derive(Clone, Copy)]
pub(crate) struct Brush<'a> {
    pub(crate) blend: Blend,
    pub(crate) filter: Filter,
    pub(crate) shader: Option<&'a Shader>,
    material: Material,
    extra: Option<&'a Bitmap>,
}

/// What all the pixels of one shape share.
#[derive(Debug)]
pub(crate) struct Shading<'a> {
    picture: &'a Sampler<'a>,
    source: Rect,
    extra: Option<Sampler<'a>>,
    extra_size: Vec2,
    material: Material,
}

impl<'a> Shading<'a> {
    pub(crate) fn new(brush: Brush<'a>, picture: &'a Sampler<'a>, source: Rect) -> Self {
        let extra_size = brush
            .extra
            .map_or(Vec2::ONE, |extra| extra.size().as_vec2());
        let whole = Rect::from_size(extra_size);
        Self {
            picture,
            source,
            extra: brush
                .extra
                .and_then(|extra| Sampler::new(extra, whole, brush.filter)),
            extra_size,
            material: brush.material,
        }
    }

    fn picture_at(&self, position: Vec2) -> Vec4 {
        let texel = self.source.min + position;
        if self.source.contains(texel + NUDGE) {
            fractions(self.picture.read(texel))
        } else {
            Vec4::ZERO
        }
    }

    pub(crate) fn shade(
        &self,
        shader: &Shader,
        texel: Vec2,
        tint: Vec4,
        target_position: Vec2,
    ) -> Pixel {
        let picture_position = texel - self.source.min;
        let untinted = match self.material.margin {
            0 => fractions(self.picture.read(texel)),
            _ => self.picture_at(picture_position),
        };
        let color = shader(&Fragment {
            pixel: untinted * tint,
            numbers: self.material.numbers().into(),
            tint,
            picture_position,
            target_position,
            shading: self,
        });
        (color * 255.0 + 0.5)
            .to_array()
            .map(|channel| channel as u8)
    }
}

fn fractions(pixel: Pixel) -> Vec4 {
    Vec4::from(pixel.map(f32::from)) / 255.0
}

#[derive(Clone)]
pub(crate) struct Materials {
    shaders: BTreeMap<MaterialId, Arc<Shader>>,
    /// Those that the last frame used, and that have no shader.
    pub(crate) unknown: BTreeSet<MaterialId>,
}

impl Default for Materials {
    fn default() -> Self {
        let mut materials = Self {
            shaders: BTreeMap::new(),
            unknown: BTreeSet::new(),
        };
        materials.set(MaterialId::GREY, Box::new(built_in::grey));
        materials.set(MaterialId::FLASH, Box::new(built_in::flash));
        materials.set(MaterialId::OUTLINE, Box::new(built_in::outline));
        materials.set(MaterialId::DISSOLVE, Box::new(built_in::dissolve));
        materials.set(MaterialId::PALETTE, Box::new(built_in::palette));
        materials
    }
}

impl Materials {
    pub(crate) fn set(&mut self, id: MaterialId, shader: Box<Shader>) {
        self.shaders.insert(id, shader.into());
    }

    pub(crate) fn brush<'a>(&'a mut self, style: Style, extra: Option<&'a Bitmap>) -> Brush<'a> {
        let id = style.material.id;
        let shader = self.shaders.get(&id).map(|shader| &**shader);
        if shader.is_none() && id != MaterialId::PLAIN {
            self.unknown.insert(id);
        }
        // Without its shader, a picture with a margin would be smeared over that margin.
        let has_margin = style.material.margin > 0;
        let stand_in: &Shader = &built_in::plain;
        Brush {
            blend: style.blend,
            filter: style.filter,
            shader: if has_margin {
                shader.or(Some(stand_in))
            } else {
                shader
            },
            material: style.material,
            extra,
        }
    }
}

impl fmt::Debug for Materials {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.shaders.keys()).finish()
    }
}
