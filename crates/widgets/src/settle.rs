//! Solves the tree, and passes its changes on to the widgets, the order and the input.

use crate::widget::Slots;
use crate::{Host, TextBlock, TextRequest, Ui};
use kelapa_core::Vec2;
use kelapa_layout::{Change, Custom, Measure, NodeId, PictureRef, Sheets, Text};

/// Widgets answer a change with changes of their own, as when they add parts. What is left after so
/// many rounds waits for the next call.
const MOST_ROUNDS: usize = 8;

/// Answers the solver's questions about sizes.
struct Ruler<'a, T: TextBlock> {
    host: &'a mut dyn Host<Text = T>,
    sheets: &'a Sheets,
    block: &'a mut T,
    widgets: &'a mut Slots<T>,
}

impl<T: TextBlock> Measure for Ruler<'_, T> {
    fn picture(&mut self, picture: &PictureRef) -> Option<Vec2> {
        self.host
            .picture(picture, self.sheets)
            .map(|picture| picture.size)
    }

    fn text(&mut self, _: NodeId, text: &Text, width: Option<f32>) -> Option<Vec2> {
        let request = TextRequest {
            width,
            ..TextRequest::new(text, self.sheets)
        };
        self.host.set_text(self.block, request);
        self.block.size()
    }

    fn custom(&mut self, id: NodeId, _: &Custom, width: Option<f32>) -> Option<Vec2> {
        self.widgets
            .of_mut(id)
            .rev()
            .find_map(|widget| widget.measure(width, self.host))
    }
}

impl<T: TextBlock> Ui<T> {
    /// How many nodes have been solved since it was made. Idle frames add none.
    pub fn nodes_solved(&self) -> u64 {
        self.order.nodes_solved
    }

    /// Brings every box and every widget up to date. Input, updates and drawing call it themselves.
    pub fn solve(&mut self, host: &mut dyn Host<Text = T>) {
        self.follow_tree();
        self.follow_host(host);
        for _ in 0..MOST_ROUNDS {
            self.solve_tree(host);
            self.take_changes();
            if self.order.is_stale {
                self.drop_removed_widgets();
            }
            self.refresh_widgets(host);
            self.follow_moves();
            self.drop_unusable_input(host);
            self.renew_hover(host);
            self.deliver_events(host);
            if !self.tree.has_changes() && !self.order.is_stale {
                break;
            }
        }
    }

    /// Has everything measured again if the host's fonts, pictures or language have changed.
    fn follow_host(&mut self, host: &mut dyn Host<Text = T>) {
        let sizes = host.revision().sizes;
        if self.painting.revision.sizes != sizes {
            self.painting.revision.sizes = sizes;
            self.tree.invalidate();
            self.widgets
                .changed
                .extend(self.states.iter().filter_map(|state| state.id));
            self.repaint_all();
        }
    }

    fn solve_tree(&mut self, host: &mut dyn Host<Text = T>) {
        let sheets = self.tree.sheets().clone();
        let solved = self.tree.solve(&mut Ruler {
            host,
            sheets: &sheets,
            block: &mut self.order.measured,
            widgets: &mut self.widgets,
        });
        self.order.nodes_solved += solved as u64;
    }

    fn take_changes(&mut self) {
        while let Some((id, change)) = { self.tree.take_changes().next() } {
            self.order.is_stale |= change.intersects(Change::CHILDREN);
            let state = self.state_mut(id);
            if change != Change::CHILDREN && !state.has_moved {
                state.has_moved = true;
                self.order.moved.push(id);
            }
            if change.intersects(Change::LOOK | Change::CONTENT | Change::RESIZED) {
                self.repaint(id);
            }
            if change.intersects(Change::CONTENT | Change::RESIZED) {
                self.widgets.changed.push(id);
            }
            if change.intersects(Change::CONTENT) {
                self.note_name(id);
            }
            if change.intersects(Change::RESIZED) {
                self.keep_scroll_in_range(id);
            }
        }
    }
}
