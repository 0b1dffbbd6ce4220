//! A game's own widgets.

use crate::Host;
use core::any::Any;
use kelapa_core::{Affine2, DrawList, InputEvent, Paint, Response, Vec2};

/// Where a node paints.
#[derive(Debug)]
#[non_exhaustive]
pub struct Canvas<'a, H> {
    /// The node's size. Its own space runs from (0, 0) to this.
    pub size: Vec2,
    /// From that space to pixels.
    pub transform: Affine2,
    /// Its colour, with what it inherits.
    pub paint: Paint,
    /// The host, for pictures and text.
    pub host: &'a mut H,
    /// Takes the shapes, which are kept until the node changes. Textures cannot be made through it.
    pub list: &'a mut DrawList,
}

/// Measures, paints and takes input for one node. Give it to [`Ui::attach`](crate::Ui::attach).
#[allow(unused_variables)]
pub trait Widget<H: Host>: Any {
    /// Its natural size, at this width if there is one. Only a node whose content is `Custom` is asked.
    fn measure(&mut self, width: Option<f32>, host: &mut H) -> Option<Vec2> {
        None
    }

    /// Paints it, over the node's own content.
    fn paint(&mut self, canvas: Canvas<'_, H>);

    /// Gets the presses on a touchable node, the wheel over it, and keys while it has the focus. Positions are in its
    /// own space. If it takes the event, it is painted again, and a press is kept from scroll views.
    fn input(&mut self, event: InputEvent, size: Vec2) -> Response {
        Response::Passed
    }

    /// Lets time pass, and says whether to paint again.
    fn update(&mut self, dt: f32) -> bool {
        false
    }
}
