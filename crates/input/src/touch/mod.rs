//! Sticks and buttons on a touch screen.

mod draw;

use crate::axis::past_dead_zone;
use crate::{Axis, Direction};
use alloc::vec::Vec;
use kelapa_core::{Color, Filter, InputEvent, Phase, Picture, PointerEvent, PointerId, Rect, Vec2};

/// A thumb is imprecise, so a control answers this many radii from its middle.
const REACH: f32 = 1.5;

/// What a control on the screen does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TouchKind<A> {
    /// It holds an action while a finger is on it. A finger may slide from button to button.
    Button(A),
    /// It steers two axes, x and y. It keeps its finger until that is lifted.
    Stick(Axis<A>, Axis<A>),
}

/// A round stick or button on the screen.
#[derive(Clone, Debug, PartialEq)]
pub struct TouchControl<A> {
    /// What it does.
    pub kind: TouchKind<A>,
    /// Its middle, from the left and top of the [`area`](Touch::area). A negative number counts
    /// from the right or the bottom.
    pub offset: Vec2,
    /// Its radius.
    pub radius: f32,
    /// What is shown on the button or on the stick's knob, if anything.
    pub icon: Option<Picture>,
}

impl<A> TouchControl<A> {
    /// A button.
    pub const fn button(action: A, offset: Vec2, radius: f32) -> Self {
        Self {
            kind: TouchKind::Button(action),
            offset,
            radius,
            icon: None,
        }
    }

    /// A stick.
    pub const fn stick(x: Axis<A>, y: Axis<A>, offset: Vec2, radius: f32) -> Self {
        Self {
            kind: TouchKind::Stick(x, y),
            offset,
            radius,
            icon: None,
        }
    }

    /// The same, with an icon.
    #[must_use]
    pub fn with_icon(mut self, icon: Picture) -> Self {
        self.icon = Some(icon);
        self
    }

    /// Where its middle is in this area.
    pub fn center(&self, area: Rect) -> Vec2 {
        let corner = Vec2::select(self.offset.cmplt(Vec2::ZERO), area.max, area.min);
        corner + self.offset
    }

    fn is_stick(&self) -> bool {
        matches!(self.kind, TouchKind::Stick(..))
    }
}

#[derive(Clone, Copy, Debug)]
struct Finger {
    id: PointerId,
    position: Vec2,
    /// The index of the control that it is on.
    control: Option<usize>,
}

/// The controls on a touch screen, which [`Controls`](crate::Controls) has and feeds.
///
/// ```
/// use kelapa_input::kelapa_core::{InputEvent, Phase, Rect, Vec2};
/// use kelapa_input::{Bindings, Controls, TouchControl};
///
/// let mut controls = Controls::new(Bindings::new());
/// controls.touch.area = Rect::new(0.0, 0.0, 320.0, 180.0);
/// controls.touch.add(TouchControl::button("jump", Vec2::new(-30.0, -30.0), 20.0));
/// controls.input(InputEvent::touch(0, Phase::Down, Vec2::new(290.0, 150.0)));
/// assert!(controls.was_pressed("jump"));
/// ```
#[derive(Clone, Debug)]
pub struct Touch<A> {
    /// The sticks and buttons.
    pub controls: Vec<TouchControl<A>>,
    /// The rectangle whose corners they keep to. Set it to the view's safe area on each update.
    pub area: Rect,
    /// Their colour.
    pub color: Color,
    /// How the icons are filtered: smoothly.
    pub filter: Filter,
    /// Whether [`draw`](Self::draw) draws them. A finger turns it on, and a press on another device
    /// turns it off.
    pub is_shown: bool,
    fingers: Vec<Finger>,
}

impl<A> Default for Touch<A> {
    fn default() -> Self {
        Self {
            controls: Vec::new(),
            area: Rect::from_size(Vec2::ZERO),
            color: Color::WHITE,
            filter: Filter::Smooth,
            is_shown: false,
            fingers: Vec::new(),
        }
    }
}

impl<A: Copy + PartialEq> Touch<A> {
    /// Adds a control.
    pub fn add(&mut self, control: TouchControl<A>) {
        self.controls.push(control);
    }

    /// Whether a finger here would work a control, and so is no tap on the game.
    pub fn covers(&self, position: Vec2) -> bool {
        self.nearest(position, |_| true).is_some()
    }

    pub(crate) fn input(&mut self, event: InputEvent) {
        match event {
            InputEvent::Pointer(pointer) if pointer.id != PointerId::Mouse => self.follow(pointer),
            InputEvent::FocusLost => self.fingers.clear(),
            _ => {}
        }
    }

    fn follow(&mut self, pointer: PointerEvent) {
        let PointerEvent { id, position, .. } = pointer;
        let known = self.fingers.iter().position(|finger| finger.id == id);
        let before = known.map(|at| self.fingers.remove(at));
        let control = match (pointer.phase, before) {
            (Phase::Down, _) => self.nearest(position, |_| true),
            (Phase::Move, Some(finger)) if self.is_on_stick(finger) => finger.control,
            (Phase::Move, Some(_)) => self.nearest(position, |control| !control.is_stick()),
            _ => return,
        };
        self.fingers.push(Finger {
            id,
            position,
            control,
        });
    }

    fn is_on_stick(&self, finger: Finger) -> bool {
        let control = finger.control.and_then(|index| self.controls.get(index));
        control.is_some_and(TouchControl::is_stick)
    }

    fn nearest(&self, position: Vec2, may_take: fn(&TouchControl<A>) -> bool) -> Option<usize> {
        let mut nearest = None;
        let mut least = REACH;
        for (index, control) in self.controls.iter().enumerate() {
            let radii = position.distance(control.center(self.area)) / control.radius;
            if may_take(control) && (0.0..least).contains(&radii) {
                nearest = Some(index);
                least = radii;
            }
        }
        nearest
    }

    /// Where the finger on a control is, in radii from its middle.
    fn tilt(&self, index: usize) -> Option<Vec2> {
        let control = &self.controls[index];
        let mut fingers = self.fingers.iter();
        let finger = fingers.find(|finger| finger.control == Some(index))?;
        Some((finger.position - control.center(self.area)) / control.radius)
    }

    pub(crate) fn actions(&self) -> impl Iterator<Item = A> {
        self.controls.iter().flat_map(|control| match control.kind {
            TouchKind::Button(action) => [action; 4],
            TouchKind::Stick(x, y) => [x.negative, x.positive, y.negative, y.positive],
        })
    }

    /// How far the fingers press an action, from 0 to 1.
    pub(crate) fn amount(&self, action: A, dead_zone: f32) -> f32 {
        let mut most = 0.0_f32;
        for (index, control) in self.controls.iter().enumerate() {
            let Some(tilt) = self.tilt(index) else {
                continue;
            };
            match control.kind {
                TouchKind::Button(own) => most = most.max((own == action).into()),
                TouchKind::Stick(x, y) => {
                    let halves = [
                        (x.negative, Direction::Left),
                        (x.positive, Direction::Right),
                        (y.negative, Direction::Up),
                        (y.positive, Direction::Down),
                    ];
                    for (_, way) in halves.iter().filter(|(own, _)| *own == action) {
                        most = most.max(way.part_of(past_dead_zone(tilt, dead_zone)));
                    }
                }
            }
        }
        most
    }
}
