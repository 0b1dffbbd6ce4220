//! The ready-made ways to open and close.

use kelapa_action::{Action, Curve, Easing, Pose};

const SECONDS: f32 = 0.2;

/// How a screen comes and goes, in a fifth of a second. For others, run actions in `enter` and
/// `exit`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Transition {
    /// At once.
    #[default]
    None,
    /// It fades.
    Fade,
    /// It fades, and grows from a little smaller.
    Pop,
    /// It slides in from the left edge, and back.
    Left,
    /// The same from the right.
    Right,
    /// The same from the top.
    Top,
    /// The same from the bottom.
    Bottom,
}

impl Transition {
    /// The pose before opening and after closing.
    pub(crate) fn away(self) -> Pose {
        let from = |position| Pose {
            position,
            ..Pose::default()
        };
        match self {
            Self::None => Pose::default(),
            Self::Fade => Pose {
                opacity: 0.0,
                ..Pose::default()
            },
            Self::Pop => Pose {
                opacity: 0.0,
                scale: [0.85; 2],
                ..Pose::default()
            },
            Self::Left => from([-1.0, 0.0]),
            Self::Right => from([1.0, 0.0]),
            Self::Top => from([0.0, -1.0]),
            Self::Bottom => from([0.0, 1.0]),
        }
    }

    pub(crate) fn towards<C>(self, pose: Pose) -> Option<Action<C>> {
        if self == Self::None {
            return None;
        }
        let parts = [
            Action::move_to(SECONDS, pose.position),
            Action::scale_to(SECONDS, pose.scale),
            Action::fade_to(SECONDS, pose.opacity),
        ];
        Some(Action::parallel(parts).eased(Easing::Out(Curve::Cubic)))
    }
}

/// How much of a screen in this pose is on the display, from 0 to 1.
pub(crate) fn presence(pose: Pose) -> f32 {
    let [x, y] = pose.position.map(f32::abs);
    let on_display = (1.0 - x.max(y)).max(0.0);
    (pose.opacity * on_display).clamp(0.0, 1.0)
}
