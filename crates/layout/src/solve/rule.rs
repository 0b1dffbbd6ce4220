//! A node's layout on one axis, boiled down to what its parent needs.

use super::{Measure, Pass, along};
use crate::{
    Align, Axis, Content, Layout, Length, NodeId, Size, Span, family::Family, marks::Work,
};

/// What a parent needs to know to place a child on one axis. If it has not changed, nor has the
/// child's place.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(super) struct Rule {
    /// With any automatic or screen size turned into units.
    pub(super) size: Length,
    pub(super) min: f32,
    pub(super) max: f32,
    /// With the safe area.
    pub(super) margin: [f32; 2],
    pub(super) grow: f32,
    pub(super) at: Length,
    pub(super) own: f32,
    pub(super) of: Option<NodeId>,
    pub(super) z: i32,
    pub(super) align: Option<Align>,
    pub(super) is_auto: bool,
    pub(super) presence: Presence,
}

/// How far a node takes part in its parent's flow, from the most to the least.
#[derive(Clone, Copy, Debug, Default, PartialEq, PartialOrd)]
pub(super) enum Presence {
    #[default]
    Shown,
    Hidden,
    Floating,
}

impl Rule {
    #[inline(always)]
    pub(super) fn new(layout: &Layout, span: &Span, size: Length) -> Self {
        Self {
            size,
            min: at_most(at_least(span.min, 0.0), f32::MAX),
            max: at_most(span.max, f32::MAX),
            margin: span.margin,
            grow: at_least(span.grow, 0.0),
            at: span.position.at,
            own: span.position.own.unwrap_or(span.anchor),
            of: span.position.of,
            z: layout.z,
            align: span.align,
            is_auto: span.size == Size::Auto,
            presence: match (layout.floating, layout.visible) {
                (true, _) => Presence::Floating,
                (_, true) => Presence::Shown,
                _ => Presence::Hidden,
            },
        }
    }

    /// Keeps a length within the limits. The result is finite and not negative, whatever goes in.
    #[inline]
    pub(super) fn clamp(&self, length: f32) -> f32 {
        at_least(at_most(at_least(length, 0.0), self.max), self.min)
    }

    /// The size in a room of this length.
    #[inline]
    pub(super) fn size_in(&self, room: f32) -> f32 {
        self.clamp(self.size.of(room))
    }

    #[inline]
    pub(super) fn margins(&self) -> f32 {
        self.margin[0] + self.margin[1]
    }
}

/// Whether the rule that comes from one span of a layout may differ on another screen.
#[inline]
pub(super) fn follows_screen(layout: &Layout, span: &Span) -> bool {
    span.resized_position.is_some()
        || span.resized_size.is_some()
        || span.size == Size::Screen
        || layout.safe_area
}

// These two are one instruction each, and turn NaN into the bound.
#[inline]
pub(super) fn at_least(value: f32, least: f32) -> f32 {
    if value > least { value } else { least }
}

#[inline]
fn at_most(value: f32, most: f32) -> f32 {
    if value < most { value } else { most }
}

/// The solver's state for one node on one axis.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Cell {
    pub(super) rule: Rule,
    pub(crate) start: f32,
    pub(crate) size: f32,
    /// How far the children of a scroller reach.
    pub(crate) reach: f32,
    /// It has children, or has had some.
    pub(crate) has_children: bool,
    /// Its rule may differ on another screen.
    pub(crate) follows_screen: bool,
    /// Its height depends on its width. Only x has this.
    pub(super) wraps: bool,
    /// No child's place bears on another's, or on the node's own state.
    pub(super) is_loose: bool,
    /// Its sibling has yet to be placed.
    pub(super) is_waiting: bool,
}

impl<const IS_Y: bool> Pass<'_, IS_Y> {
    /// Works out a node's rule, and tells its parent if that has changed.
    #[inline(always)]
    pub(super) fn update_rule(
        &mut self,
        index: usize,
        family: &mut Family,
        measure: &mut dyn Measure,
    ) {
        let axis = Self::AXIS;
        let node = &self.nodes[index];
        let layout = &node.layout;
        let span = &layout[axis];
        let follows_screen = follows_screen(layout, span);
        // Few nodes follow the screen, and the others are spared a copy of their span.
        let on_screen;
        let span = if follows_screen {
            on_screen = self.on_screen(layout);
            &on_screen
        } else {
            span
        };
        let has_content = !matches!(node.content, Content::Group | Content::Panel(_));
        let wraps = if axis == Axis::X && has_content {
            self.measure_unwrapped(index, family, measure)
        } else {
            false
        };
        let size = match span.size {
            Size::Length(length) => length,
            _ => Length::units(self.natural_length(index, family, measure)),
        };
        let parent = self.marks.parent(index);
        let cell = &mut self.cells[index];
        cell.wraps = wraps;
        cell.follows_screen = follows_screen;
        // A parent that has all of its work to do already need not be told, which saves comparing
        // the rules.
        let is_told = |parent: usize| {
            let work = self.marks.work(parent);
            let has_same_z = axis == Axis::Y || cell.rule.z == layout.z;
            work.has(Work::measure(axis)) && work.has(Work::arrange(axis)) && has_same_z
        };
        match parent {
            Some(parent) if !is_told(parent) => self.revise_rule(index, parent, span, size),
            _ => cell.rule = Rule::new(layout, span, size),
        }
    }

    /// Gives a node its rule, and its parent the work that any change makes necessary.
    #[inline(never)]
    fn revise_rule(&mut self, index: usize, parent: usize, span: &Span, size: Length) {
        let rule = Rule::new(&self.nodes[index].layout, span, size);
        let old = core::mem::replace(&mut self.cells[index].rule, rule);
        if Self::AXIS == Axis::X && old.z != rule.z {
            self.marks.ask(parent, Work::SORT);
        }
        if old != rule {
            self.tell_parent(index, parent);
        }
    }

    /// A node's span with all that depends on the screen filled in.
    #[inline(never)]
    fn on_screen(&self, layout: &Layout) -> Span {
        let axis = Self::AXIS;
        let mut span = layout[axis];
        if self.is_resized
            && let Some(position) = span.resized_position
        {
            span.position = position;
        }
        span.size = match self.size_of(&span) {
            Size::Screen => Size::units(self.screen.size[axis as usize]),
            size => size,
        };
        if layout.safe_area {
            let [before, after] = along(self.screen.safe_area, axis);
            span.margin = [span.margin[0] + before, span.margin[1] + after];
        }
        span
    }

    /// Asks for the least work that a child's new rule makes necessary.
    fn tell_parent(&mut self, index: usize, parent: usize) {
        if self.cells[parent].rule.is_auto {
            self.marks.ask(parent, Work::measure(Self::AXIS));
        }
        if self.cells[parent].is_loose && self.cells[index].rule.of.is_none() {
            self.marks.ask(index, Work::place(Self::AXIS));
        } else {
            self.marks.ask(parent, Work::arrange(Self::AXIS));
        }
    }

    #[inline]
    pub(super) fn size_of(&self, span: &Span) -> Size {
        span.resized_size
            .filter(|_| self.is_resized)
            .unwrap_or(span.size)
    }
}
