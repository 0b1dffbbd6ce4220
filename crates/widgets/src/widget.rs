//! A game's own widgets.

use crate::{Host, TextBlock};
use core::{any::Any, fmt};
use kelapa_core::{Affine2, InputEvent, Paint, Response, Shapes, Vec2};

/// Where a node paints.
#[non_exhaustive]
pub struct Canvas<'a, T: TextBlock> {
    /// The node's size. Its own space runs from (0, 0) to this.
    pub size: Vec2,
    /// From that space to pixels.
    pub transform: Affine2,
    /// Its colour, with what it inherits.
    pub paint: Paint,
    /// The host, for pictures and text.
    pub host: &'a mut dyn Host<Text = T>,
    /// Takes the shapes, which are kept until the node changes.
    pub list: &'a mut Shapes,
}

impl<T: TextBlock> fmt::Debug for Canvas<'_, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Canvas")
            .field("size", &self.size)
            .field("transform", &self.transform)
            .finish_non_exhaustive()
    }
}

/// Measures, paints and takes input for one node. Give it to [`Ui::attach`](crate::Ui::attach).
///
/// ```
/// use kelapa_widgets::kelapa_core::Rect;
/// use kelapa_widgets::{Canvas, TextBlock, Widget};
///
/// struct Gauge(f32);
///
/// // For every `T`, so that it works with any host.
/// impl<T: TextBlock> Widget<T> for Gauge {
///     fn paint(&mut self, canvas: Canvas<'_, T>) {
///         let filled = Rect::new(0.0, 0.0, canvas.size.x * self.0, canvas.size.y);
///         canvas.list.add_rect(filled, canvas.transform, canvas.paint);
///     }
/// }
/// ```
#[allow(unused_variables)]
pub trait Widget<T: TextBlock>: Any + Send + Sync {
    /// Its natural size, at this width if there is one. Only a node whose content is `Custom` is
    /// asked.
    fn measure(&mut self, width: Option<f32>, host: &mut dyn Host<Text = T>) -> Option<Vec2> {
        None
    }

    /// Paints it, over the node's own content.
    fn paint(&mut self, canvas: Canvas<'_, T>);

    /// Gets the presses on a touchable node, the wheel over it, and keys while it has the focus.
    /// Positions are in its own space. If it takes the event, it is painted again, and a press is
    /// kept from scroll views.
    fn input(&mut self, event: InputEvent, size: Vec2) -> Response {
        Response::Passed
    }

    /// Lets time pass, and says whether to paint again.
    fn update(&mut self, dt: f32) -> bool {
        false
    }
}
