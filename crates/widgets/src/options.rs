//! Behaviour that a game chooses at run time.

/// How one node behaves, beyond what its layout says.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Options {
    /// It takes touches, follows the pointer above everything else, and reports where it is
    /// dropped.
    pub draggable: bool,
    /// Dragged nodes can be dropped on it.
    pub drop_target: bool,
    /// Touches pass through the clear parts of its main picture.
    pub pixel_exact: bool,
    /// It reports a long press, in place of a click.
    pub long_press: bool,
    /// It can have the focus although it is not a control.
    pub focusable: bool,
    /// It gets the focus when its screen opens, in place of the first control. That suits the answer
    /// that does no harm.
    pub is_first_focus: bool,
    /// Its style shows it as checked, as that of a selected tab or slot does.
    pub checked: bool,
    /// How many characters of its text a typewriter has revealed, or `None` for all.
    pub revealed: Option<usize>,
}

impl Options {
    pub(crate) const NONE: Self = Self {
        draggable: false,
        drop_target: false,
        pixel_exact: false,
        long_press: false,
        focusable: false,
        is_first_focus: false,
        checked: false,
        revealed: None,
    };
}

/// How a whole tree behaves. Lengths are design units.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Settings {
    /// How far a pointer moves before it scrolls or drags: 7, which suits 160 units an inch.
    pub drag_distance: f32,
    /// The seconds that make a long press: 0.5.
    pub long_press: f32,
    /// How far one notch of the wheel scrolls: 48.
    pub wheel_step: f32,
    /// Whether Tab, the arrows, Enter, Space, a gamepad and `Navigate` events move and use the
    /// focus: yes. Turn it off for a HUD, so that they reach the game. Text fields and open menus
    /// work either way.
    pub keys_navigate: bool,
    /// Whether a gamepad and `Navigate` events move and use the focus even where keys do not: no.
    pub steps_navigate: bool,
    /// The seconds before a tooltip shows: 0.5.
    pub tooltip_delay: f32,
    /// Whether the caller finds the target of a drag with a payload, through
    /// [`Ui::drag_over`](crate::Ui::drag_over) and its kin, so that it can be in another tree: no.
    /// A registry's screens set this.
    pub shares_drags: bool,
    /// Whether nodes that keep moving or fading are carried along, and painted again only when they
    /// stop: yes. Their text is then not fitted to the pixels on the way. Turn it off for pictures
    /// that must not depend on the frames before them.
    pub drifts: bool,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            drag_distance: 7.0,
            long_press: 0.5,
            wheel_step: 48.0,
            keys_navigate: true,
            steps_navigate: false,
            tooltip_delay: 0.5,
            shares_drags: false,
            drifts: true,
        }
    }
}
