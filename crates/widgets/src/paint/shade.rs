//! From a node's state and styles to the colours that it shows.

use crate::{TextBlock, Ui};
use kelapa_core::{Affine2, Color, Vec2};
use kelapa_layout::{Coat, Content, Fill, Node, NodeId, Style, Theme};

/// The states that a node is in.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Mood {
    /// It is ticked or selected.
    pub is_checked: bool,
    /// It has the focus.
    pub is_focused: bool,
    /// The mouse, or something that is dragged, is over it.
    pub is_hovered: bool,
    /// It is held.
    pub is_pressed: bool,
    /// It or a node above it is disabled.
    pub is_disabled: bool,
}

impl Mood {
    /// The states of a style that hold, from the bottom up.
    pub(super) fn coats(self, style: &Style) -> impl Iterator<Item = &Coat> {
        let holds = [
            true,
            self.is_checked,
            self.is_focused,
            self.is_hovered,
            self.is_pressed,
            self.is_disabled,
        ];
        style
            .coats()
            .into_iter()
            .zip(holds)
            .filter(|(_, holds)| *holds)
            .map(|(coat, _)| coat)
    }
}

/// What a node's styles come to at this moment. [`Coat`] describes the fields. A node with no style
/// has its own text's colour, and nothing else that can be seen.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[allow(missing_docs, reason = "they are those of a coat")]
pub struct Shade {
    pub fill: Color,
    pub border: Color,
    pub border_width: f32,
    pub radius: f32,
    pub color: Color,
    pub accent: Color,
    pub tint: Color,
    pub opacity: f32,
    pub scale: f32,
    pub offset: Vec2,
}

impl Shade {
    fn bare(node: &Node) -> Self {
        Self {
            fill: Color::TRANSPARENT,
            border: Color::TRANSPARENT,
            border_width: 1.0,
            radius: 0.0,
            color: node.content.text().map_or(Color::WHITE, |text| text.color),
            accent: Color::TRANSPARENT,
            tint: Color::WHITE,
            opacity: 1.0,
            scale: 1.0,
            offset: Vec2::ZERO,
        }
    }

    /// The theme's style, then the node's own keys, then the node's own states.
    fn of(node: &Node, mood: Mood, theme: &Theme) -> Self {
        let bare = Self::bare(node);
        let mut shade = bare;
        if let Some(style) = theme.styles.get(&node.extras().theme) {
            shade.wear(style, mood);
        }
        if bare.color != Color::WHITE {
            shade.color = bare.color;
        }
        if node.content.picture().is_some() {
            shade.fill = bare.fill;
            shade.border = bare.border;
        }
        match node.look.fill {
            Fill::Solid(fill) => shade.fill = fill,
            Fill::Gradient { .. } => shade.fill = bare.fill,
            Fill::None => {}
        }
        if let Some(style) = &node.extras().states {
            shade.wear(style, mood);
        }
        shade
    }

    fn wear(&mut self, style: &Style, mood: Mood) {
        for coat in mood.coats(style) {
            *self = Self {
                fill: coat.fill.unwrap_or(self.fill),
                border: coat.border.unwrap_or(self.border),
                border_width: coat.border_width.unwrap_or(self.border_width),
                radius: coat.radius.unwrap_or(self.radius),
                color: coat.color.unwrap_or(self.color),
                accent: coat.accent.unwrap_or(self.accent),
                tint: coat.tint.unwrap_or(self.tint),
                opacity: coat.opacity.unwrap_or(self.opacity),
                scale: coat.scale.unwrap_or(self.scale),
                offset: coat.offset.unwrap_or(self.offset),
            };
        }
    }

    fn towards(self, other: Self, progress: f32) -> Self {
        let number = |from: f32, to: f32| from + (to - from) * progress;
        // A clear colour has no hue of its own to pass through.
        let color = |from: Color, to: Color| match (from.a, to.a) {
            (0, _) => to.with_alpha(0).lerp(to, progress),
            (_, 0) => from.lerp(from.with_alpha(0), progress),
            _ => from.lerp(to, progress),
        };
        Self {
            fill: color(self.fill, other.fill),
            border: color(self.border, other.border),
            border_width: number(self.border_width, other.border_width),
            radius: number(self.radius, other.radius),
            color: color(self.color, other.color),
            accent: color(self.accent, other.accent),
            tint: color(self.tint, other.tint),
            opacity: number(self.opacity, other.opacity),
            scale: number(self.scale, other.scale),
            offset: self.offset.lerp(other.offset, progress),
        }
    }
}

/// A node on its way to the shade of a new mood.
#[derive(Clone, Copy, Debug)]
pub(super) struct Fade {
    node: NodeId,
    from: Shade,
    start: f64,
    seconds: f32,
}

impl Fade {
    fn progress(&self, now: f64) -> f32 {
        ((now - self.start) as f32 / self.seconds).min(1.0)
    }
}

impl<T: TextBlock> Ui<T> {
    /// The states that a node is in.
    pub fn mood(&self, id: NodeId) -> Mood {
        let Some(node) = self.tree.node(id) else {
            return Mood::default();
        };
        // A part that takes no touches itself is hovered and held with its parent.
        let is_led = node.extras().is_part && !node.touchable;
        let leader = self.tree.parent(id).filter(|_| is_led).unwrap_or(id);
        let is_ticked = matches!(&node.content, Content::CheckBox(check) if check.checked);
        Mood {
            is_checked: is_ticked || self.state(id).options.checked,
            is_focused: self.focus() == Some(id),
            is_hovered: self.hovered() == Some(leader) || self.drop_target() == Some(leader),
            is_pressed: self.is_held(leader),
            is_disabled: self.state(id).is_disabled,
        }
    }

    /// Has a node, and the parts that it leads, show its new mood.
    pub(crate) fn note_mood(&mut self, id: NodeId) {
        self.restyle(id);
        if self.is_part(id) {
            for at in 0..self.tree.children(id).len() {
                self.restyle(self.tree.children(id)[at]);
            }
        }
    }

    fn restyle(&mut self, id: NodeId) {
        if self
            .tree
            .node(id)
            .is_some_and(|node| node.extras().is_styled())
        {
            // Borrowing its look has it placed again, which a style may change.
            self.tree.look_mut(id);
        }
        self.repaint(id);
    }

    pub(super) fn shade(&self, id: NodeId, node: &Node, mood: Mood) -> Shade {
        if !node.extras().is_styled() {
            return Shade::bare(node);
        }
        let goal = Shade::of(node, mood, &self.painting.theme);
        match self.painting.fades.iter().find(|fade| fade.node == id) {
            Some(fade) => fade.from.towards(goal, fade.progress(self.clock)),
            None => goal,
        }
    }

    /// Starts a fade if the node's mood has changed, and applies what its style does to its
    /// descendants too.
    pub(crate) fn pose_by_style(&mut self, id: NodeId) {
        let mood = self.mood(id);
        let before = self.painting.nodes[id.index()].mood.replace(mood);
        if let Some(before) = before.filter(|before| *before != mood) {
            self.start_fade(id, before);
        }
        let Some(node) = self.tree.node(id) else {
            return;
        };
        let shade = self.shade(id, node, mood);
        let middle = self.tree.size(id) / 2.0;
        let corner = shade.offset + middle * (1.0 - shade.scale);
        let alpha = f32::from(shade.tint.a) * shade.opacity.clamp(0.0, 1.0);
        let tint = shade.tint.with_alpha((alpha + 0.5) as u8);
        let state = &mut self.states[id.index()];
        state.world = state.world
            * Affine2::from_translation(corner)
            * Affine2::from_scale(Vec2::splat(shade.scale));
        state.color = state.color * tint;
        state.passed_on = state.passed_on * tint;
    }

    fn start_fade(&mut self, id: NodeId, before: Mood) {
        let Some(node) = self.tree.node(id) else {
            return;
        };
        let own = node
            .extras()
            .states
            .as_ref()
            .and_then(|style| style.transition);
        let themed = self
            .painting
            .theme
            .styles
            .get(&node.extras().theme)
            .and_then(|style| style.transition);
        let seconds = own.or(themed).unwrap_or(0.0);
        let from = self.shade(id, node, before);
        self.painting.fades.retain(|fade| fade.node != id);
        if seconds > 0.0 && self.state(id).is_shown {
            self.painting.fades.push(Fade {
                node: id,
                from,
                start: self.clock,
                seconds,
            });
        }
        self.repaint(id);
    }

    pub(crate) fn advance_fades(&mut self) {
        self.painting.fades.retain(|fade| {
            // Borrowing its look has the node placed and painted again.
            let is_live = self.tree.look_mut(fade.node).is_some();
            is_live && fade.progress(self.clock) < 1.0
        });
    }

    pub(crate) fn forget_painting(&mut self) {
        self.painting.fades.clear();
        self.painting.waiting.clear();
        self.painting.drifting.clear();
    }
}
