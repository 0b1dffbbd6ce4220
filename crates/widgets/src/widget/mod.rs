//! The seam that all controls stand on, the built-in ones and a game's own.

mod control;
mod factories;
mod slots;

pub use control::Control;
pub use factories::Factories;
pub(crate) use slots::Slots;

use crate::{Canvas, Event, Host, TextBlock};
use core::any::Any;
use kelapa_core::{InputEvent, Rect, Response, Vec2};

/// Makes one node a control. Every method is optional. [`Ui::attach`](crate::Ui::attach) gives a
/// widget to one node, and [`Ui::register`](crate::Ui::register) to each `custom` node of a kind.
///
/// ```
/// use kelapa_widgets::kelapa_core::{Color, Rect};
/// use kelapa_widgets::{Canvas, TextBlock, Widget};
///
/// struct Gauge(f32);
///
/// // For every `T`, so that it works with any host.
/// impl<T: TextBlock> Widget<T> for Gauge {
///     fn paint(&mut self, canvas: &mut Canvas<'_, T>) {
///         let filled = Rect::new(0.0, 0.0, canvas.size.x * self.0, canvas.size.y);
///         canvas.rect(filled, Color::WHITE);
///     }
/// }
/// ```
#[allow(unused_variables)]
pub trait Widget<T: TextBlock>: Any + Send + Sync {
    /// How the input should treat it.
    fn traits(&self) -> Traits {
        Traits::default()
    }

    /// It has come to a node that has no parts: the time to [add some](Control::add_part). This is
    /// called again when another tree takes the place of the `Ui`'s.
    fn start(&mut self, control: &mut Control<'_, T>) {}

    /// It has just started, or its node's content or size, or the host's fonts or language, may
    /// have changed. Change only what differs, since a change to its own node calls this again.
    fn refresh(&mut self, control: &mut Control<'_, T>) {}

    /// Its natural size, at this width if there is one. Only a node whose content is `Custom` is
    /// asked.
    fn measure(&mut self, width: Option<f32>, host: &mut dyn Host<Text = T>) -> Option<Vec2> {
        None
    }

    /// Whether a point of its own space is on it. With `None` the node's box decides.
    fn contains(&self, point: Vec2, size: Vec2) -> Option<bool> {
        None
    }

    /// Changes the canvas before anything of the node is painted, its fill included.
    fn prepare(&mut self, canvas: &mut Canvas<'_, T>) {}

    /// Paints it, over the node's fill and its own content.
    fn paint(&mut self, canvas: &mut Canvas<'_, T>) {}

    /// Gets the presses on a touchable node, the wheel over it, and keys while it has the focus.
    /// Positions are in its own space. If it takes the event, it is painted again.
    ///
    /// Once it takes a `Down` it gets that press to its end. After a `Cancel` it should be as it
    /// was before the press.
    fn input(&mut self, event: InputEvent, control: &mut Control<'_, T>) -> Response {
        Response::Passed
    }

    /// It has been clicked, tapped or activated. The game hears `Clicked` after this.
    fn click(&mut self, control: &mut Control<'_, T>) {}

    /// Hears the events of its node and of all below it, such as the hover, the focus, and the
    /// clicks on its parts.
    fn hear(&mut self, event: &Event, control: &mut Control<'_, T>) {}

    /// Lets time pass. A widget without this method costs nothing on a frame.
    fn update(&mut self, dt: f32, control: &mut Control<'_, T>) {
        control.sleep();
    }

    /// Its screen has closed, and may open again later: the time to stop its sounds.
    fn leave(&mut self, control: &mut Control<'_, T>) {}

    /// Where its caret is, while it has the focus and takes typing.
    fn caret(&self) -> Option<Rect> {
        None
    }
}

/// How the input treats a widget. A node takes input only if it is touchable.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Traits {
    /// Keys and a gamepad can give it the focus.
    pub is_focusable: bool,
    /// It takes typing. So a press gives it the focus, and it gets the keys on a screen that leaves
    /// them to the game.
    pub is_editor: bool,
    /// Whether it follows a press that it has taken along x, and along y: both, by default. A swipe
    /// along another axis cancels the press and scrolls the view round it.
    pub follows: [bool; 2],
    /// [`Widget::contains`] may say yes outside the node's box.
    pub overhangs: bool,
}

impl Traits {
    /// Those of a button.
    pub const FOCUSABLE: Self = Self {
        is_focusable: true,
        is_editor: false,
        follows: [true; 2],
        overhangs: false,
    };
}

impl Default for Traits {
    fn default() -> Self {
        Self {
            is_focusable: false,
            is_editor: false,
            follows: [true; 2],
            overhangs: false,
        }
    }
}
