//! Triangles as a Bevy mesh.

use super::material::linear;
use bevy_asset::RenderAssetUsages;
use bevy_mesh::{Mesh, MeshVertexAttribute, PrimitiveTopology, VertexFormat};
use kelapa_core::Triangle;

/// The texels that a triangle may read. The number only has to differ from those of other crates.
pub(super) const ATTRIBUTE_SOURCE: MeshVertexAttribute =
    MeshVertexAttribute::new("Kelapa_Source", 0x6b65_6c61_7061, VertexFormat::Float32x4);

/// Positions get y up, and the UVs are in texels.
pub(super) fn mesh_of(triangles: &[Triangle]) -> Mesh {
    let count = triangles.len() * 3;
    let mut positions = Vec::with_capacity(count);
    let mut texels = Vec::with_capacity(count);
    let mut colors = Vec::with_capacity(count);
    let mut sources = Vec::with_capacity(count);
    for triangle in triangles {
        let source = triangle.source;
        for vertex in triangle.vertices {
            positions.push([vertex.position.x, -vertex.position.y, 0.0]);
            texels.push(vertex.texel.to_array());
            colors.push(linear(vertex.color));
            sources.push([source.min.x, source.min.y, source.max.x, source.max.y]);
        }
    }
    Mesh::new(
        PrimitiveTopology::TriangleList,
        RenderAssetUsages::default(),
    )
    .with_inserted_attribute(Mesh::ATTRIBUTE_POSITION, positions)
    .with_inserted_attribute(Mesh::ATTRIBUTE_UV_0, texels)
    .with_inserted_attribute(Mesh::ATTRIBUTE_COLOR, colors)
    .with_inserted_attribute(ATTRIBUTE_SOURCE, sources)
}
