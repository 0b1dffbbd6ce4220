//! The edge of a glyph, as lines and curves.

use super::TrueTypeFont;
use alloc::vec::Vec;
use kelapa_core::{Affine2, Rect, Vec2};
use read_fonts::model::glyph::outline::PathSink;
use read_fonts::tables::glyf::outline::{
    self as glyf, OutlineTables, PathContourStart, Scale26Dot6,
};
use zeno::{Command, Point};

#[derive(Default)]
pub(super) struct Outline {
    path: Vec<Command>,
    bounds: Option<Rect>,
    /// What is done to each point as it is added.
    transform: Affine2,
}

impl Outline {
    pub(super) fn restart(&mut self, transform: Affine2) {
        self.path.clear();
        self.bounds = None;
        self.transform = transform;
    }

    pub(super) fn path(&self) -> &[Command] {
        &self.path
    }

    /// The box round its points, if it has any. A curve stays within the box of its points.
    pub(super) fn bounds(&self) -> Option<Rect> {
        self.bounds
    }

    /// Adds a glyph of the font's `glyf` table, if it is there and whole.
    pub(super) fn add_truetype(&mut self, font: &TrueTypeFont, glyph: u16, size: f32) {
        let Some(tables) = font
            .tables()
            .and_then(|font| OutlineTables::new(&font).ok())
        else {
            return;
        };
        let mut points = glyf::Outline::<Scale26Dot6>::new();
        if let Ok(loaded) = points.load(&tables, glyph.into(), Some(size))
            && !loaded.to_path(PathContourStart::ScanBackward, self)
        {
            self.restart(self.transform);
        }
    }

    fn place(&mut self, x: f32, y: f32) -> Point {
        let point = self.transform.transform_point2(Vec2::new(x, y));
        let bounds = self.bounds.get_or_insert(Rect::at(point, Vec2::ZERO));
        bounds.min = bounds.min.min(point);
        bounds.max = bounds.max.max(point);
        Point::new(point.x, point.y)
    }
}

impl PathSink for Outline {
    fn move_to(&mut self, x: f32, y: f32) {
        let start = self.place(x, y);
        self.path.push(Command::MoveTo(start));
    }

    fn line_to(&mut self, x: f32, y: f32) {
        let end = self.place(x, y);
        self.path.push(Command::LineTo(end));
    }

    fn quad_to(&mut self, control_x: f32, control_y: f32, x: f32, y: f32) {
        let control = self.place(control_x, control_y);
        let end = self.place(x, y);
        self.path.push(Command::QuadTo(control, end));
    }

    fn curve_to(&mut self, x0: f32, y0: f32, x1: f32, y1: f32, x: f32, y: f32) {
        let first = self.place(x0, y0);
        let second = self.place(x1, y1);
        let end = self.place(x, y);
        self.path.push(Command::CurveTo(first, second, end));
    }

    fn close(&mut self) {
        self.path.push(Command::Close);
    }
}
