//! Reads and writes what controls show. Writing what is already there costs nothing, so a game can
//! do it every frame.

use crate::{TextBlock, Ui};
use alloc::borrow::ToOwned;
use kelapa_core::Color;
use kelapa_layout::{Content, Data, NodeId, Phrase, PictureRef};

impl<T: TextBlock> Ui<T> {
    /// The text of a label, button or text field.
    pub fn text(&self, id: NodeId) -> Option<&str> {
        Some(&self.content(id)?.text()?.string)
    }

    /// Sets that text, in place of any entry of the string table.
    pub fn set_text(&mut self, id: NodeId, string: &str) {
        let differs = self
            .content(id)
            .and_then(Content::text)
            .is_some_and(|text| {
                text.string != string || text.key.is_some() || !text.values.is_empty()
            });
        if let Some(text) = self.content_if(differs, id).and_then(Content::text_mut) {
            string.clone_into(&mut text.string);
            text.key = None;
            text.values.clear();
        }
    }

    /// Has that text come from the string table.
    pub fn set_text_key(&mut self, id: NodeId, key: &str) {
        let differs = self
            .content(id)
            .and_then(Content::text)
            .is_some_and(|text| text.key.as_deref() != Some(key));
        if let Some(text) = self.content_if(differs, id).and_then(Content::text_mut) {
            text.string.clear();
            text.key = Some(key.into());
        }
    }

    /// Gives a value to a `{placeholder}` of that text. It is never read as markup.
    pub fn fill_text(&mut self, id: NodeId, placeholder: &str, value: impl core::fmt::Display) {
        let value = alloc::format!("{value}");
        let text = self.content(id).and_then(Content::text);
        let differs = text.is_some_and(|text| text.values.get(placeholder) != Some(&value));
        if let Some(text) = self.content_if(differs, id).and_then(Content::text_mut) {
            text.values.insert(placeholder.into(), value);
        }
    }

    /// Sets a node's main picture.
    pub fn set_picture(&mut self, id: NodeId, picture: PictureRef) {
        let differs = self
            .content(id)
            .is_some_and(|content| content.picture() != Some(&picture));
        if let Some(slot) = self.content_if(differs, id).and_then(Content::picture_mut) {
            *slot = Some(picture);
        }
    }

    /// The value of a progress bar or slider, from 0 to 1, or the number of a stepper.
    pub fn value(&self, id: NodeId) -> Option<f32> {
        match self.content(id)? {
            Content::Progress(bar) => Some(bar.value),
            Content::Slider(slider) => Some(slider.value),
            Content::Stepper(stepper) => Some(stepper.value),
            _ => None,
        }
    }

    /// Sets that value. It is kept within its range, and NaN is the least.
    pub fn set_value(&mut self, id: NodeId, value: f32) {
        let (min, max) = match self.content(id) {
            Some(Content::Stepper(stepper)) => (stepper.min, stepper.max),
            _ => (0.0, 1.0),
        };
        let value = if value > min { value.min(max) } else { min };
        match self.content_if(self.value(id).is_some_and(|old| old != value), id) {
            Some(Content::Progress(bar)) => bar.value = value,
            Some(Content::Slider(slider)) => slider.value = value,
            Some(Content::Stepper(stepper)) => stepper.value = value,
            _ => {}
        }
    }

    /// The selected option of a drop-down, tabs or a radio group.
    pub fn selected(&self, id: NodeId) -> Option<usize> {
        if let Content::Choice(choice) = self.content(id)? {
            Some(choice.selected as usize)
        } else {
            None
        }
    }

    /// Selects an option. With a place past the last, none is shown as selected.
    pub fn set_selected(&mut self, id: NodeId, place: usize) {
        let differs = self.selected(id).is_some_and(|old| old != place);
        if let Some(Content::Choice(choice)) = self.content_if(differs, id) {
            choice.selected = place.try_into().unwrap_or(u32::MAX);
        }
    }

    /// Replaces the options of a drop-down, tabs or a radio group.
    pub fn set_options(&mut self, id: NodeId, options: &[Phrase]) {
        let differs =
            matches!(self.content(id), Some(Content::Choice(choice)) if choice.options != options);
        if let Some(Content::Choice(choice)) = self.content_if(differs, id) {
            choice.options = options.into();
        }
    }

    /// What a drop target receives from this node, if it has a payload.
    pub fn payload(&self, id: NodeId) -> Option<&Data> {
        Some(&self.tree.node(id)?.extras().payload).filter(|payload| **payload != Data::Null)
    }

    /// Sets the payload. With anything but null, the node can be dragged.
    pub fn set_payload(&mut self, id: NodeId, payload: Data) {
        let differs = self
            .tree
            .node(id)
            .is_some_and(|node| node.extras().payload != payload);
        if differs && let Some(node) = self.tree.node_mut(id) {
            node.extras_mut().payload = payload;
        }
    }

    /// Sets a node's tooltip, or takes it away.
    pub fn set_tooltip(&mut self, id: NodeId, tooltip: Option<Phrase>) {
        let differs = self
            .tree
            .node(id)
            .is_some_and(|node| node.extras().tooltip != tooltip);
        if differs && let Some(node) = self.tree.node_mut(id) {
            node.extras_mut().tooltip = tooltip;
        }
    }

    /// Whether a check box is ticked.
    pub fn is_checked(&self, id: NodeId) -> Option<bool> {
        if let Content::CheckBox(check) = self.content(id)? {
            Some(check.checked)
        } else {
            None
        }
    }

    /// Ticks or clears a check box.
    pub fn set_checked(&mut self, id: NodeId, checked: bool) {
        if let Some(Content::CheckBox(check)) =
            self.content_if(self.is_checked(id) == Some(!checked), id)
        {
            check.checked = checked;
        }
    }

    /// Shows or hides a node with its descendants.
    pub fn set_visible(&mut self, id: NodeId, visible: bool) {
        if self
            .tree
            .node(id)
            .is_some_and(|node| node.layout.visible != visible)
            && let Some(layout) = self.tree.layout_mut(id)
        {
            layout.visible = visible;
        }
    }

    /// Sets a node's tint.
    pub fn set_tint(&mut self, id: NodeId, tint: Color) {
        if self
            .tree
            .node(id)
            .is_some_and(|node| node.look.tint != tint)
            && let Some(look) = self.tree.look_mut(id)
        {
            look.tint = tint;
        }
    }

    /// Sets [`Options::revealed`](crate::Options::revealed), as a typewriter does.
    pub fn set_revealed(&mut self, id: NodeId, characters: Option<usize>) {
        self.follow_tree();
        if self.state(id).options.revealed != characters
            && let Some(options) = self.options_mut(id)
        {
            options.revealed = characters;
        }
    }

    /// Disables or enables a node with its descendants.
    pub fn set_disabled(&mut self, id: NodeId, disabled: bool) {
        if self
            .tree
            .node(id)
            .is_some_and(|node| node.disabled != disabled)
            && let Some(node) = self.tree.node_mut(id)
        {
            node.disabled = disabled;
        }
    }

    fn content(&self, id: NodeId) -> Option<&Content> {
        Some(&self.tree.node(id)?.content)
    }

    /// Borrowing a node to change it has it solved and painted again.
    fn content_if(&mut self, is_needed: bool, id: NodeId) -> Option<&mut Content> {
        if !is_needed {
            return None;
        }
        Some(&mut self.tree.node_mut(id)?.content)
    }
}
