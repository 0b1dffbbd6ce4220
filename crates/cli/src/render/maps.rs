//! Maps, and the levels of an LDtk world, into a picture.

use super::Arguments;
use crate::show::levels;
use kelapa::app::Error;
use kelapa::ldtk::Project;
use kelapa::render_soft::SoftRenderer;
use kelapa::tiled::{Camera, Map, MapRenderer};
use kelapa::{Affine2, Assets, Bitmap, Color, Rect, UVec2, Vec2};

/// The rows of cells that are drawn at a time.
const BAND_CELLS: f32 = 128.0;

/// A picture that maps are drawn into.
struct Sheet {
    picture: Bitmap,
    /// From what is shown, at 1:1, to the picture.
    to_screen: Affine2,
    time: f32,
    soft: SoftRenderer,
}

pub(super) fn draw_map(
    map: &Map,
    renderer: &mut MapRenderer,
    arguments: &Arguments,
    assets: &mut Assets,
) -> Result<Bitmap, Error> {
    let mut sheet = Sheet::new(Camera::whole(map).viewport.size(), arguments)?;
    sheet.draw(map, renderer, Vec2::ZERO, None, assets)?;
    Ok(sheet.picture)
}

/// As in the editor's own pictures, entities and bare IntGrids are left out.
pub(super) fn draw_levels(
    project: &Project,
    arguments: &Arguments,
    assets: &mut Assets,
) -> Result<Bitmap, Error> {
    let mut ids = levels::chosen(project, arguments.level.as_deref())?;
    ids.sort_by_key(|id| project.levels()[id.0].depth);
    let boxes = ids.iter().map(|id| project.levels()[id.0].bounds);
    let whole = boxes.clone().reduce(Rect::union).unwrap_or_default();
    let mut sheet = Sheet::new(whole.size(), arguments)?;
    for (&id, bounds) in ids.iter().zip(boxes) {
        let (level, mut renderer) = levels::load(project, id, assets)?;
        let map = level.map;
        sheet.draw(
            &map,
            &mut renderer,
            bounds.min - whole.min,
            map.background,
            assets,
        )?;
    }
    Ok(sheet.picture)
}

impl Sheet {
    fn new(size: Vec2, arguments: &Arguments) -> Result<Self, Error> {
        let view = arguments.view(size)?;
        Ok(Self {
            picture: Bitmap::filled(view.frame_size.as_uvec2(), Color::TRANSPARENT)?,
            to_screen: view.to_screen(),
            time: arguments.time.unwrap_or(0.0),
            soft: SoftRenderer::new(),
        })
    }

    /// Draws a band at a time, since the quads of a whole map take twenty times the memory of its
    /// cells.
    fn draw(
        &mut self,
        map: &Map,
        renderer: &mut MapRenderer,
        corner: Vec2,
        background: Option<Color>,
        assets: &mut Assets,
    ) -> Result<(), Error> {
        let whole = Camera::whole(map);
        let to_picture = self.to_screen * Affine2::from_translation(corner);
        let covered = whole.viewport.bounds(to_picture);
        let first = covered.min.floor().as_uvec2();
        let end = covered.max.ceil().as_uvec2().min(self.picture.size());
        if first.x >= end.x {
            return Ok(());
        }
        let cell_height = map.grid.cell_size.y as f32 * to_picture.matrix2.y_axis.y;
        let height = (BAND_CELLS * cell_height).max(1.0) as u32;
        renderer.time = self.time.into();
        for top in (first.y..end.y).step_by(height as usize) {
            let at = first.with_y(top);
            let mut band = self.part(at, UVec2::new(end.x - at.x, height.min(end.y - top)))?;
            let to_target = Affine2::from_translation(-at.as_vec2()) * to_picture;
            let shown = Rect::from_size(band.size().as_vec2()).bounds(to_target.inverse());
            let Some(viewport) = shown.intersection(whole.viewport) else {
                continue;
            };
            let camera = Camera {
                center: whole.center + (viewport.center() - whole.viewport.center()),
                viewport,
                to_target,
                // At another scale, rounding could snap neighbouring bands apart.
                snap: self.to_screen == Affine2::IDENTITY,
                ..whole
            };
            if let Some(color) = background {
                assets.list.add_rect(viewport, to_target, color);
            }
            assets.draw_map(map, renderer, &camera);
            self.soft.render(&assets.list, &mut band)?;
            assets.list.clear();
            self.picture.paste(at, &band);
        }
        Ok(())
    }

    /// A copy of a part of the picture, which earlier levels may have been drawn into.
    fn part(&self, at: UVec2, size: UVec2) -> Result<Bitmap, Error> {
        let mut bytes = Vec::new();
        for row in self
            .picture
            .rows()
            .skip(at.y as usize)
            .take(size.y as usize)
        {
            bytes.extend_from_slice(row[at.x as usize..][..size.x as usize].as_flattened());
        }
        Ok(Bitmap::new(size, bytes)?)
    }
}
