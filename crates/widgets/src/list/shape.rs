//! Where the items of a list or grid lie in their view.

use core::ops::Range;
use kelapa_core::Vec2;
use kelapa_layout::{Align, Axis, Flow, FlowKind, Layout, Length, NodeId, Position, Size, Tree};

/// How a view arranged its children, before a list took that over.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shape {
    pub(super) axis: Axis,
    pub(super) flow: Flow,
}

/// A shape's lengths on this frame. A line is a list's row, or a grid's row of cells.
pub(super) struct Lines {
    shape: Shape,
    /// From one cell to the next.
    pitch: Vec2,
    pub(super) columns: usize,
    is_mirrored: bool,
}

impl Shape {
    pub(super) fn of(flow: Flow) -> Self {
        let axis = if flow.kind == FlowKind::Row {
            Axis::X
        } else {
            Axis::Y
        };
        Self { axis, flow }
    }

    fn is_grid(self) -> bool {
        self.flow.kind == FlowKind::Grid
    }

    /// Gives a row the place across the list that the view's flow would have given it.
    pub(super) fn align(self, row: &mut Layout) {
        if !matches!(self.flow.kind, FlowKind::Row | FlowKind::Column) {
            return;
        }
        let across = Axis::BOTH[1 - self.axis as usize];
        let span = &mut row[across];
        match span.align.unwrap_or(self.flow.align[across as usize]) {
            Align::Stretch if span.size == Size::Auto => span.set_size(Size::FULL),
            Align::Center => span.set_position(Position::CENTER),
            Align::End => span.set_position(Position::from_end(Length::default())),
            Align::Start | Align::Stretch => {}
        }
    }

    pub(super) fn measure(self, tree: &Tree, view: NodeId, template: NodeId) -> Lines {
        let margins = tree.node(template).map_or(Vec2::ZERO, |node| {
            Vec2::from(Axis::BOTH.map(|axis| node.layout[axis].margin.iter().sum()))
        });
        let pitch = (tree.size(template) + margins + self.flow.gap).max(Vec2::ONE);
        let width = tree.size(view).x - self.flow.padding.left - self.flow.padding.right;
        let columns = match self.flow.columns {
            _ if !self.is_grid() => 1,
            0 => ((width + self.flow.gap.x) / pitch.x) as usize,
            columns => columns.into(),
        };
        Lines {
            shape: self,
            pitch,
            columns: columns.max(1),
            is_mirrored: tree.is_mirrored(view),
        }
    }

    /// Before the first line, and after the last.
    fn padding(self) -> [f32; 2] {
        let padding = self.flow.padding;
        match self.axis {
            Axis::X => [padding.left, padding.right],
            Axis::Y => [padding.top, padding.bottom],
        }
    }
}

impl Lines {
    /// The length that so many items need, with the padding.
    pub(super) fn length(&self, count: usize) -> f32 {
        let along = self.shape.axis as usize;
        let lines = self.pitch[along] * count.div_ceil(self.columns) as f32;
        let [before, after] = self.shape.padding();
        (lines - self.shape.flow.gap[along]).max(0.0) + before + after
    }

    /// The lines in view. One more on each side lets the focus step to one that is just out of it.
    pub(super) fn in_view(&self, tree: &Tree, view: NodeId) -> Range<usize> {
        let along = self.shape.axis as usize;
        let start = tree.scroll_offset(view)[along] - self.shape.padding()[0];
        let end = start + tree.size(view)[along];
        let line_at = |distance: f32| (distance / self.pitch[along]) as usize;
        line_at(start).saturating_sub(1)..line_at(end).saturating_add(2)
    }

    /// The layout of an item's row.
    pub(super) fn place(&self, item: usize, mut row: Layout) -> Layout {
        let axis = self.shape.axis;
        let line = (item / self.columns) as f32;
        row[axis].set_position(Position::from_start(Length::units(
            self.pitch[axis as usize] * line,
        )));
        if self.shape.is_grid() {
            let distance = Length::units(self.pitch.x * (item % self.columns) as f32);
            row.x.set_position(if self.is_mirrored {
                Position::from_end(distance)
            } else {
                Position::from_start(distance)
            });
        }
        row
    }
}
