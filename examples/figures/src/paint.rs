//! Draws collision shapes as they are.

use kelapa::text::{Format, Ink, TextLayout};
use kelapa::tilemap_collision::{Grid, Kind, TileSource};
use kelapa::{Affine2, Assets, Color, DrawList, Rect, Style, TextureId, Triangle, Vec2, Vertex};

/// The background.
pub const SKY: Color = Color::rgb(28, 34, 52);
/// A body.
pub const HERO: Color = Color::rgb(255, 122, 89);
/// A moving platform.
pub const LIFT: Color = Color::rgb(110, 190, 255);

/// Fills a convex polygon.
pub fn polygon(
    list: &mut DrawList,
    corners: impl IntoIterator<Item = Vec2>,
    transform: Affine2,
    color: Color,
) {
    let vertex = |corner| Vertex {
        position: transform.transform_point2(corner),
        texel: Vec2::ZERO,
        color,
    };
    let vertices: Vec<_> = corners.into_iter().map(vertex).collect();
    list.add_triangles(
        Triangle::fan(&vertices, Rect::from_size(Vec2::ONE), TextureId::WHITE),
        Style::default(),
    );
}

/// Draws every collider of a map, coloured by its kind. Solid cells are chequered, to show the
/// grid.
pub fn map(list: &mut DrawList, grid: &Grid, transform: Affine2) {
    let tile_size = grid.tile_size();
    for cell in grid.bounds().cells() {
        for collider in grid.tile(cell) {
            let color = match collider.kind {
                Kind::Solid if cell.element_sum() % 2 == 0 => Color::rgb(92, 108, 140),
                Kind::Solid => Color::rgb(102, 119, 152),
                Kind::OneWay(_) => Color::rgb(126, 211, 133),
                Kind::Trigger => Color::rgb(255, 214, 90),
            };
            let corners = collider
                .shape
                .corners(tile_size)
                .map(|corner| (tile_size.corner(cell) + corner).to_vec2());
            polygon(list, corners, transform, color);
        }
    }
}

/// Draws white text with its top-left corner at `at`.
pub fn label(assets: &mut Assets, text: &str, size: f32, at: Vec2, transform: Affine2) {
    let mut layout = TextLayout::default();
    assets.layout_text(text, &Format::new(assets.default_font, size), &mut layout);
    assets.draw_text(
        &layout,
        &Ink::from(Color::WHITE),
        transform * Affine2::from_translation(at),
    );
}
