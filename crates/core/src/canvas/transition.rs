//! Hiding one scene and showing the next.

use super::{Canvas, Drawn, order};
use crate::{Color, Rect, Vec2};

/// How a scene is hidden.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub enum Curtain {
    /// All of it fades at once.
    #[default]
    Fade,
    /// A straight edge crosses it in this direction, such as `Vec2::X`.
    Wipe(Vec2),
    /// A circle closes on this point.
    Iris(Vec2),
}

/// Hides the scene, tells the game to change it, and shows it again.
///
/// ```
/// use kelapa_core::{Curtain, Transition};
///
/// let mut transition = Transition::new();
/// transition.start(Curtain::Fade, 1.0, "cave");
/// assert_eq!(transition.update(0.25), None);
/// assert_eq!(transition.covered(), 0.5);
/// assert_eq!(transition.update(0.25), Some("cave")); // Now is the time to load it.
/// ```
#[derive(Clone, Debug, PartialEq)]
pub struct Transition<T = ()> {
    /// Its look. It may change on the way, as when an iris opens on the hero's new place.
    pub curtain: Curtain,
    /// What the scene is hidden with. It starts as black.
    pub color: Color,
    /// What the game is told once the scene is hidden. While there is one, the curtain closes.
    next: Option<T>,
    covered: f32,
    seconds: f32,
}

impl<T> Default for Transition<T> {
    fn default() -> Self {
        Self {
            curtain: Curtain::Fade,
            color: Color::BLACK,
            next: None,
            covered: 0.0,
            seconds: 0.0,
        }
    }
}

impl<T> Transition<T> {
    /// A transition that hides nothing yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Starts to hide the scene. Hiding and showing take `seconds` together. A curtain that is
    /// partly closed goes on from there, so this may be called on every update.
    pub fn start(&mut self, curtain: Curtain, seconds: f32, next: T) {
        self.curtain = curtain;
        self.seconds = seconds;
        self.next = Some(next);
    }

    /// Hides the scene at once and shows it over `seconds`, as at the start of a game.
    pub fn reveal(&mut self, curtain: Curtain, seconds: f32) {
        self.curtain = curtain;
        self.seconds = 2.0 * seconds;
        self.next = None;
        self.covered = 1.0;
    }

    /// Lets `dt` seconds pass. When the scene has just become wholly hidden, it gives what
    /// [`start`](Self::start) was given.
    pub fn update(&mut self, dt: f32) -> Option<T> {
        let takes_time = self.seconds > 0.0 && self.seconds.is_finite();
        let step = if takes_time {
            2.0 * dt.max(0.0) / self.seconds
        } else {
            1.0
        };
        let change = if self.next.is_some() { step } else { -step };
        self.covered = (self.covered + change).clamp(0.0, 1.0);
        self.next.take_if(|_| self.covered == 1.0)
    }

    /// How far the scene is hidden, from 0 to 1.
    pub fn covered(&self) -> f32 {
        self.covered
    }

    /// Whether the scene is being hidden or shown.
    pub fn is_running(&self) -> bool {
        self.is_closing() || self.covered > 0.0
    }

    /// Whether the scene is being hidden.
    pub fn is_closing(&self) -> bool {
        self.next.is_some()
    }
}

impl<P, T> Canvas<'_, P, T> {
    /// Draws a transition over an area.
    pub fn transition<N>(&mut self, transition: &Transition<N>, area: Rect) -> Drawn<'_> {
        // A wipe keeps going the same way, so it opens as one from the other side would close.
        let curtain = match transition.curtain {
            Curtain::Wipe(direction) if !transition.is_closing() => Curtain::Wipe(-direction),
            curtain => curtain,
        };
        self.curtain(curtain, transition.covered, area, transition.color)
    }

    /// Hides an area as far as `covered` says, from 0 to 1.
    pub fn curtain(
        &mut self,
        curtain: Curtain,
        covered: f32,
        area: Rect,
        color: Color,
    ) -> Drawn<'_> {
        let start = order::begin(self.list);
        if covered >= 1.0 {
            self.rect(area, color);
        } else if covered > 0.0 {
            self.list.push_clip(area.transformed(self.transform));
            match curtain {
                Curtain::Fade => _ = self.rect(area, color.faded(covered)),
                Curtain::Wipe(direction) => self.wipe(direction, covered, area, color),
                Curtain::Iris(center) => self.iris(center, covered, area, color),
            }
            self.list.pop_clip();
        }
        Drawn::since(start, self.list)
    }

    /// A line that is wider than the area, and ends at the wipe's edge.
    fn wipe(&mut self, direction: Vec2, covered: f32, area: Rect, color: Color) {
        let along = direction.normalize_or(Vec2::X);
        let way = area.size().dot(along.abs());
        let behind = area.center() - along * way;
        let edge = area.center() + along * way * (covered - 0.5);
        self.line(behind, edge, 2.0 * area.size().length(), color);
    }

    /// A ring whose outer edge lies beyond the area.
    fn iris(&mut self, center: Vec2, covered: f32, area: Rect, color: Color) {
        let farthest = (center - area.min).abs().max((center - area.max).abs());
        let reach = farthest.length();
        let hole = reach * (1.0 - covered);
        let outer = 1.5 * reach;
        self.circle_outline(center, outer, outer - hole, color);
    }
}
