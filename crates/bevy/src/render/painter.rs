//! The commands of a draw list as entities.
//!
//! Each run of triangles with one texture and one style is a piece: a child entity with a mesh. The
//! pieces stay from frame to frame, and Bevy hears only of those that differ.

use super::material::ShapeMaterial;
use super::meshes::mesh_of;
use super::recent::Recent;
use super::{Scene, Textures};
use crate::convert::{FLIP_Y, affine_to_bevy, transform_of};
use bevy_asset::Handle;
use bevy_camera::visibility::{NoFrustumCulling, RenderLayers};
use bevy_ecs::prelude::*;
use bevy_image::Image;
use bevy_mesh::{Mesh, Mesh2d};
use bevy_sprite_render::MeshMaterial2d;
use bevy_transform::components::Transform;
use kelapa_core::{
    Affine2, ClipStack, Command, DrawList, Paint, Quad, Rect, Style, TextureId, Triangle, Vec2,
};
use std::ops::Range;
use std::sync::Arc;

/// What the positions of a list count from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(crate) enum Space {
    /// The parent entity, which only has y the other way up.
    Parent,
    /// The top left of the camera's viewport, in its pixels.
    Viewport,
}

/// How far in front of the parent the last piece may lie.
const DEPTH: f32 = 0.25;

/// Shows one draw list under one entity.
#[derive(Debug)]
pub(crate) struct Painter {
    parent: Entity,
    space: Space,
    clips: ClipStack,
    /// This frame's triangles, other than those of retained meshes, and how they divide.
    triangles: Vec<Triangle>,
    runs: Vec<Run>,
    pieces: Vec<Piece>,
    layers: RenderLayers,
    /// By address. Each entry holds its quads, so no others can come to have that address.
    retained: Recent<usize, Retained>,
    materials: Recent<MaterialKey, Handle<ShapeMaterial>>,
}

type MaterialKey = (Option<Handle<Image>>, [u8; 4], Style);

#[derive(Debug)]
struct Run {
    geometry: Geometry,
    texture: TextureId,
    paint: Paint,
}

#[derive(Debug)]
enum Geometry {
    Loose(Range<usize>),
    Retained(Handle<Mesh>, Affine2),
}

#[derive(Debug)]
struct Retained {
    _quads: kelapa_core::Mesh,
    parts: Vec<(TextureId, Handle<Mesh>)>,
}

#[derive(Debug)]
struct Piece {
    entity: Entity,
    /// The mesh that was made for it alone, and from what.
    loose: Option<Handle<Mesh>>,
    triangles: Vec<Triangle>,
    shown: Option<(Handle<Mesh>, Handle<ShapeMaterial>, Transform)>,
}

impl Painter {
    pub(crate) fn new(parent: Entity, space: Space) -> Self {
        Self {
            parent,
            space,
            clips: ClipStack::default(),
            triangles: Vec::new(),
            runs: Vec::new(),
            pieces: Vec::new(),
            layers: RenderLayers::default(),
            retained: Recent::default(),
            materials: Recent::default(),
        }
    }

    /// Shows what the list draws on the screen. Clips cut only within `view`.
    pub(crate) fn paint(
        &mut self,
        list: &DrawList,
        textures: &Textures,
        view: Rect,
        layers: Option<&RenderLayers>,
        scene: &mut Scene,
    ) {
        self.triangles.clear();
        self.runs.clear();
        for pass in list.passes().filter(|pass| pass.target.is_none()) {
            self.collect(list, pass.commands, view, scene);
        }
        // A shape whose texture is gone draws nothing.
        self.runs
            .retain(|run| run.texture == TextureId::WHITE || textures.get(run.texture).is_some());

        let layers = layers.cloned().unwrap_or_default();
        // A piece gets its layers when it is spawned.
        let kept = if layers == self.layers {
            self.runs.len().min(self.pieces.len())
        } else {
            0
        };
        self.layers = layers;
        for piece in self.pieces.drain(kept..) {
            scene.commands.entity(piece.entity).try_despawn();
        }
        for index in 0..self.runs.len() {
            self.show(index, textures, scene);
        }
        self.retained.end_frame();
        self.materials.end_frame();
    }

    /// Divides commands into runs.
    fn collect(&mut self, list: &DrawList, commands: &[Command], view: Rect, scene: &mut Scene) {
        // A clip stack works on a target whose top left is the origin.
        let origin = view.min.floor();
        self.clips.reset((view.max - origin).ceil());
        let mut depth = 0_usize;
        for command in commands {
            let clip_origin = (depth > 0).then_some(origin);
            match command {
                Command::Quads { range, style } => {
                    let quads = &list.quads()[range.clone()];
                    self.add(quads.iter().flat_map(Quad::triangles), *style, clip_origin);
                }
                Command::Triangles { range, style } => {
                    let triangles = &list.triangles()[range.clone()];
                    self.add(triangles.iter().copied(), *style, clip_origin);
                }
                Command::Mesh {
                    mesh,
                    transform,
                    paint,
                } => {
                    if depth == 0 && self.space == Space::Parent {
                        self.add_retained(mesh, *transform, *paint, scene);
                        continue;
                    }
                    let placed = mesh.iter().map(|quad| quad.placed(*transform, paint.color));
                    self.add(
                        placed.flat_map(|quad| quad.triangles()),
                        paint.style,
                        clip_origin,
                    );
                }
                Command::PushClip(corners) => {
                    self.clips.push(corners.map(|corner| corner - origin));
                    depth += 1;
                }
                Command::PopClip => {
                    self.clips.pop();
                    depth = depth.saturating_sub(1);
                }
                // The camera clears, and an engine's own drawing is its other entities.
                Command::Clear(_) | Command::Callback(_) => {}
            }
        }
    }

    fn add(
        &mut self,
        triangles: impl Iterator<Item = Triangle>,
        style: Style,
        clip_origin: Option<Vec2>,
    ) {
        for triangle in triangles {
            let start = self.triangles.len();
            match clip_origin {
                None => self.triangles.push(triangle),
                Some(origin) => {
                    let on_target = shifted(triangle, -origin);
                    let parts = self.clips.cut(&on_target);
                    self.triangles
                        .extend(parts.map(|part| shifted(part, origin)));
                }
            }
            let end = self.triangles.len();
            if let Some(run) = self.runs.last_mut()
                && let Geometry::Loose(range) = &mut run.geometry
                && run.texture == triangle.texture
                && run.paint.style == style
            {
                range.end = end;
            } else if end > start {
                self.runs.push(Run {
                    geometry: Geometry::Loose(start..end),
                    texture: triangle.texture,
                    paint: style.into(),
                });
            }
        }
    }

    fn add_retained(
        &mut self,
        quads: &kelapa_core::Mesh,
        transform: Affine2,
        paint: Paint,
        scene: &mut Scene,
    ) {
        let retained = self.retained.get(Arc::as_ptr(quads).addr(), || {
            let mut parts = Vec::new();
            for part in quads.chunk_by(|one, next| one.texture == next.texture) {
                let triangles: Vec<_> = part.iter().flat_map(Quad::triangles).collect();
                parts.push((part[0].texture, scene.meshes.add(mesh_of(&triangles))));
            }
            Retained {
                _quads: quads.clone(),
                parts,
            }
        });
        for (texture, mesh) in &retained.parts {
            self.runs.push(Run {
                geometry: Geometry::Retained(mesh.clone(), transform),
                texture: *texture,
                paint,
            });
        }
    }

    /// Brings the piece of one run up to date.
    fn show(&mut self, index: usize, textures: &Textures, scene: &mut Scene) {
        if index == self.pieces.len() {
            // What is out of view is not in the list, so Bevy has nothing to cull.
            let bundle = (ChildOf(self.parent), NoFrustumCulling, self.layers.clone());
            self.pieces.push(Piece {
                entity: scene.commands.spawn(bundle).id(),
                loose: None,
                triangles: Vec::new(),
                shown: None,
            });
        }
        let run = &self.runs[index];
        let piece = &mut self.pieces[index];
        let (mesh, placing) = match &run.geometry {
            Geometry::Retained(mesh, transform) => (mesh.clone(), *transform),
            Geometry::Loose(range) => {
                let mesh = piece.mesh_for(&self.triangles[range.clone()], scene);
                (mesh, Affine2::IDENTITY)
            }
        };
        let image = textures.get(run.texture).cloned();
        let key = (image.clone(), run.paint.color.to_array(), run.paint.style);
        let material = self.materials.get(key, || {
            scene
                .materials
                .add(ShapeMaterial::new(image, run.paint, self.space))
        });
        // Rounding the count up keeps the pieces in place while a few come and go.
        let z = DEPTH * index as f32 / self.runs.len().next_power_of_two() as f32;
        let transform = transform_of(FLIP_Y * affine_to_bevy(placing) * FLIP_Y, z);

        let wanted = (mesh, material.clone(), transform);
        if piece.shown.as_ref() != Some(&wanted) {
            let (mesh, material, transform) = piece.shown.insert(wanted).clone();
            let bundle = (Mesh2d(mesh), MeshMaterial2d(material), transform);
            scene.commands.entity(piece.entity).try_insert(bundle);
        }
    }
}

impl Piece {
    fn mesh_for(&mut self, triangles: &[Triangle], scene: &mut Scene) -> Handle<Mesh> {
        if self.triangles != triangles {
            triangles.clone_into(&mut self.triangles);
            self.loose = None;
        }
        let make = || scene.meshes.add(mesh_of(triangles));
        self.loose.get_or_insert_with(make).clone()
    }
}

fn shifted(mut triangle: Triangle, offset: Vec2) -> Triangle {
    for vertex in &mut triangle.vertices {
        vertex.position += offset;
    }
    triangle
}
