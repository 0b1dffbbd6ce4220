//! Between Bevy's maths and Kelapa's, which is another version of glam and has y down.
#![allow(dead_code, reason = "each plugin uses some of these")]

use bevy_math::{Affine2, Mat2, Quat, Vec2};
use bevy_transform::components::{GlobalTransform, Transform};

/// Turns y down into y up, and back.
pub(crate) const FLIP_Y: Affine2 = Affine2::from_cols(Vec2::X, Vec2::NEG_Y, Vec2::ZERO);

#[inline]
pub(crate) fn to_bevy(vector: kelapa_core::Vec2) -> Vec2 {
    Vec2::new(vector.x, vector.y)
}

#[inline]
pub(crate) fn to_kelapa(vector: Vec2) -> kelapa_core::Vec2 {
    kelapa_core::Vec2::new(vector.x, vector.y)
}

pub(crate) fn affine_to_bevy(affine: kelapa_core::Affine2) -> Affine2 {
    Affine2::from_cols_array(&affine.to_cols_array())
}

/// From the pixels of a map, which hangs from its entity by its top left corner, to the world.
pub(crate) fn map_to_world(map: &GlobalTransform) -> Affine2 {
    let space = map.affine();
    let axes = Mat2::from_cols(space.x_axis.truncate(), space.y_axis.truncate());
    Affine2::from_mat2_translation(axes, space.translation.truncate()) * FLIP_Y
}

/// A `Transform` cannot shear, so any shear is lost.
pub(crate) fn transform_of(affine: Affine2, z: f32) -> Transform {
    let across = affine.matrix2.x_axis;
    let direction = across.normalize_or(Vec2::X);
    // The height is negative if the affine mirrors.
    let scale = Vec2::new(across.length(), direction.perp_dot(affine.matrix2.y_axis));
    Transform {
        translation: affine.translation.extend(z),
        rotation: Quat::from_rotation_z(direction.to_angle()),
        scale: scale.extend(1.0),
    }
}
