//! Placing all the children of a node, by its flow.

use super::{
    Pass, Room, along,
    rule::{Presence, Rule, at_least},
    tracks::{self, Track},
};
use crate::{Align, Axis, Change, Flow, FlowKind, Node, NodeId, family::Family};

/// What a flow amounts to on one axis.
#[derive(Clone, Copy, PartialEq)]
enum Way {
    Free,
    /// One after another.
    Along,
    /// Each aligned in the whole room.
    Across,
    Grid,
    Pages,
}

impl Way {
    #[inline]
    fn of(flow: &Flow, axis: Axis) -> Self {
        match (flow.kind, axis) {
            (FlowKind::Free, _) => Self::Free,
            (FlowKind::Row, Axis::X) | (FlowKind::Column, Axis::Y) => Self::Along,
            (FlowKind::Row | FlowKind::Column, _) => Self::Across,
            (FlowKind::Grid, _) => Self::Grid,
            (FlowKind::Pages, _) => Self::Pages,
        }
    }
}

#[inline]
fn takes_room(flow: &Flow, rule: &Rule) -> bool {
    let least = if flow.keep_hidden {
        Presence::Hidden
    } else {
        Presence::Shown
    };
    rule.presence <= least
}

#[inline]
fn in_order<'a>(flow: &Flow, family: &'a Family) -> &'a [NodeId] {
    if flow.by_z {
        family.drawn()
    } else {
        &family.children
    }
}

/// The length of things that lie one after another, with a gap between each two.
#[inline]
fn end_to_end(lengths: impl Iterator<Item = f32>, gap: f32) -> f32 {
    let mut total = 0.0;
    let mut gap_before = 0.0;
    for length in lengths {
        total = total + gap_before + length;
        gap_before = gap;
    }
    total
}

impl<const IS_Y: bool> Pass<'_, IS_Y> {
    /// The length that a node needs for its children and padding. Sizes in percent count as
    /// nothing.
    pub(super) fn children_length(&mut self, node: &Node, family: &Family) -> f32 {
        let flow = &node.flow;
        let children = in_order(flow, family);
        let gap = flow.gap[Self::AXIS as usize];
        let rules = children
            .iter()
            .map(|child| &self.cells[child.index()].rule)
            .filter(|rule| takes_room(flow, rule));
        let outer = |rule: &Rule| rule.size_in(0.0) + rule.margins();

        let length = match Way::of(flow, Self::AXIS) {
            Way::Along => end_to_end(rules.map(outer), gap),
            Way::Across | Way::Pages => rules.map(outer).fold(0.0, at_least),
            Way::Free => rules
                .map(|rule| outer(rule) + super::free::lead(rule))
                .fold(0.0, at_least),
            Way::Grid => {
                self.size_grid_tracks(flow, children);
                end_to_end(self.scratch.tracks.iter().map(|track| track.size), gap)
            }
        };
        let [before, after] = along(flow.padding, Self::AXIS);
        before + length + after
    }

    /// The room that a node has for its children.
    #[inline]
    pub(super) fn room_in(&self, index: usize) -> Room {
        let node = &self.nodes[index];
        let size = self.cells[index].size;
        let content = node.scroll.and_then(|scroll| scroll.content);
        let length = content.map_or(size, |content| size.max(content[Self::AXIS as usize]));
        Room { start: 0.0, length }.inset(along(node.flow.padding, Self::AXIS))
    }

    /// Places the children that are in the flow, and then the others by their own positions.
    #[inline(never)]
    pub(super) fn arrange(&mut self, index: usize, family: &Family) {
        let node = &self.nodes[index];
        let room = self.room_in(index);
        let flow = &node.flow;
        let children = in_order(flow, family);
        // A scroller with no size for its content has room for any length of it.
        let is_endless = node
            .scroll
            .is_some_and(|scroll| scroll.axes[Self::AXIS as usize] && scroll.content.is_none());
        let way = Way::of(flow, Self::AXIS);
        let placed = match way {
            Way::Free => 0,
            Way::Along => self.line_up(flow, children, room, is_endless),
            Way::Across => self.align_each(flow, children, room),
            Way::Grid => self.fill_grid(flow, children, room, is_endless),
            Way::Pages => self.lay_pages(flow, children, room),
        };
        let is_mirrored = !IS_Y
            && flow.direction.is_mirrored(self.is_right_to_left)
            && !matches!(way, Way::Free | Way::Pages);
        // Mirroring does not change how far the children reach, so that is measured before.
        let mirrored_reach = is_mirrored.then(|| self.mirror(flow, children, room, is_endless));
        let is_free = |rule: &Rule| way == Way::Free || !takes_room(flow, rule);
        let has_chains =
            placed < children.len() && self.place_free_children(index, children, room, is_free);
        self.cells[index].is_loose = way == Way::Free && !has_chains && !is_endless;

        let reach = if is_endless {
            mirrored_reach.unwrap_or_else(|| self.reach(flow, children))
        } else {
            0.0
        };
        if self.cells[index].reach != reach {
            self.cells[index].reach = reach;
            self.marks.note(index, Change::RESIZED);
        }
    }

    /// Moves each child in the flow to its mirror image, and gives how far they reached before.
    #[inline(never)]
    fn mirror(&mut self, flow: &Flow, children: &[NodeId], room: Room, is_endless: bool) -> f32 {
        let reach = self.reach(flow, children);
        let own_width = room.start + room.length + flow.padding.right;
        let width = if is_endless {
            own_width.max(reach)
        } else {
            own_width
        };
        self.each_in_flow(flow, children, |pass, child, _| {
            let cell = &pass.cells[child];
            pass.put(child, width - cell.start - cell.size, cell.size);
        });
        reach
    }

    /// Visits the children that take room, each with its number among them, and counts them.
    #[inline(always)]
    fn each_in_flow(
        &mut self,
        flow: &Flow,
        children: &[NodeId],
        mut visit: impl FnMut(&mut Self, usize, usize),
    ) -> usize {
        let mut count = 0;
        for child in children {
            if takes_room(flow, &self.cells[child.index()].rule) {
                visit(self, child.index(), count);
                count += 1;
            }
        }
        count
    }

    /// Gives each child the whole room, each a page further right than the last, and counts them.
    #[inline(always)]
    fn lay_pages(&mut self, flow: &Flow, children: &[NodeId], room: Room) -> usize {
        let step = if Self::AXIS == Axis::X {
            room.length + flow.gap.x
        } else {
            0.0
        };
        let size = room.length.min(f32::MAX);
        self.each_in_flow(flow, children, |pass, child, page| {
            pass.put(child, room.start + step * page as f32, size);
        })
    }

    /// Places the children that take room one after another, and counts them.
    #[inline(never)]
    fn line_up(&mut self, flow: &Flow, children: &[NodeId], room: Room, is_endless: bool) -> usize {
        let mut margins = 0.0;
        let rules = children
            .iter()
            .map(|child| &self.cells[child.index()].rule)
            .filter(|rule| takes_room(flow, rule));
        // Filling a list that is long enough is quicker than pushing.
        let tracks = &mut self.scratch.tracks;
        tracks.resize(children.len(), Track::default());
        let mut count = 0;
        for (rule, track) in rules.zip(&mut *tracks) {
            margins += rule.margins();
            *track = Track {
                size: rule.size_in(room.length),
                min: rule.min,
                max: at_least(rule.max, rule.min),
                grow: rule.grow,
            };
            count += 1;
        }
        let gap = flow.gap[Self::AXIS as usize];
        let (lead, gap) = tracks::fit(
            &mut tracks[..count],
            room.length - margins,
            gap,
            flow.justify,
            is_endless,
        );
        let mut cursor = room.start + lead;
        let mut count = 0;
        for child in children.iter().map(|child| child.index()) {
            let rule = &self.cells[child].rule;
            if takes_room(flow, rule) {
                let [before, after] = rule.margin;
                let size = self.scratch.tracks[count].size;
                self.put(child, cursor + before, size);
                cursor = cursor + before + size + after + gap;
                count += 1;
            }
        }
        count
    }

    /// Aligns each child that takes room in the whole room, and counts them.
    #[inline(never)]
    fn align_each(&mut self, flow: &Flow, children: &[NodeId], room: Room) -> usize {
        self.each_in_flow(
            flow,
            children,
            #[inline(always)]
            |pass, child, _| pass.align(flow, child, room),
        )
    }

    /// Places a child in a room that it has to itself on this axis.
    #[inline(always)]
    fn align(&mut self, flow: &Flow, child: usize, room: Room) {
        let rule = &self.cells[child].rule;
        let inner = room.length - rule.margins();
        let align = rule.align.unwrap_or(flow.align[Self::AXIS as usize]);
        let size = if rule.is_auto && align == Align::Stretch {
            rule.clamp(inner)
        } else {
            rule.size_in(room.length)
        };
        // The part of the spare room that goes before the child.
        let share = match align {
            Align::Start | Align::Stretch => 0.0,
            Align::Center => 0.5,
            Align::End => 1.0,
        };
        self.put(
            child,
            room.start + rule.margin[0] + (inner - size) * share,
            size,
        );
    }

    /// The column or row of the cell with this number.
    fn grid_track(&self, flow: &Flow, number: usize) -> usize {
        let columns = usize::from(flow.columns.max(1));
        if Self::AXIS == Axis::X {
            number % columns
        } else {
            number / columns
        }
    }

    /// Makes each column or row as large as its largest cell.
    fn size_grid_tracks(&mut self, flow: &Flow, children: &[NodeId]) {
        self.scratch.tracks.clear();
        self.each_in_flow(flow, children, |pass, child, number| {
            let rule = pass.cells[child].rule;
            let track = pass.grid_track(flow, number);
            if track == pass.scratch.tracks.len() {
                pass.scratch.tracks.push(Track {
                    size: 0.0,
                    min: 0.0,
                    max: f32::MAX,
                    grow: 0.0,
                });
            }
            let track = &mut pass.scratch.tracks[track];
            track.size = track.size.max(rule.size_in(0.0) + rule.margins());
            // Only a cell of automatic size can shrink.
            let least = if rule.is_auto {
                rule.min
            } else {
                rule.size_in(0.0)
            };
            track.min = track.min.max(least + rule.margins());
            track.grow = track.grow.max(rule.grow);
        });
    }

    /// Places the children that take room in their cells, and counts them.
    #[inline(never)]
    fn fill_grid(
        &mut self,
        flow: &Flow,
        children: &[NodeId],
        room: Room,
        is_endless: bool,
    ) -> usize {
        self.size_grid_tracks(flow, children);
        let tracks = &mut self.scratch.tracks;
        // Empty columns that would grow keep their share, so that cells keep their width as the
        // grid fills.
        if Self::AXIS == Axis::X
            && let Some(&last) = tracks.last()
            && last.grow > 0.0
        {
            tracks.resize(flow.columns.max(1).into(), last);
        }
        let (lead, gap) = tracks::fit(
            tracks,
            room.length,
            flow.gap[Self::AXIS as usize],
            flow.justify,
            is_endless,
        );
        // The track of the last cell, and where that starts. The next cell is in the same, the next
        // or the first.
        let mut current = 0;
        let mut start = room.start + lead;
        self.each_in_flow(flow, children, |pass, child, number| {
            let track = pass.grid_track(flow, number);
            if track != current {
                start = if track == 0 {
                    room.start + lead
                } else {
                    start + pass.scratch.tracks[current].size + gap
                };
                current = track;
            }
            let length = pass.scratch.tracks[track].size;
            pass.align(flow, child, Room { start, length });
        })
    }

    /// How far the children and the padding after them reach.
    fn reach(&self, flow: &Flow, children: &[NodeId]) -> f32 {
        let cells = children
            .iter()
            .map(|child| &self.cells[child.index()])
            .filter(|cell| takes_room(flow, &cell.rule));
        let end = cells
            .map(|cell| cell.start + cell.size + cell.rule.margin[1])
            .fold(0.0, f32::max);
        (end + along(flow.padding, Self::AXIS)[1]).min(f32::MAX)
    }
}
