//! The keys of a node.

use super::{codec::*, general::*, geometry::*, looks::*, themes::States};
use alloc::string::String;
use kelapa_core::{Blend, Insets};
use kelapa_layout::{Content, Layout, Length, Node, Position, Span};
use kelapa_source::json::Value;

/// A key that sets a part of a [`Node`].
pub(super) struct Key {
    pub(super) name: &'static str,
    pub(super) about: &'static str,
    /// Says whether the node's type has the key.
    pub(super) read: fn(&mut Node, &Value<'_>, Reading<'_>) -> Result<bool, Fault>,
    /// The value to write, unless the second node has it already. Neither node is changed.
    pub(super) write: fn(&mut Node, &mut Node, Writing<'_>) -> Option<Json>,
    pub(super) schema: fn() -> String,
}

/// A key from its place in a node, or from a getter and a setter. Each may give up with `?`.
macro_rules! key {
    ($name:literal, $codec:ty, $about:literal, |$node:ident| $place:expr) => {
        key!(
            $name,
            $codec,
            $about,
            |$node| Some(Clone::clone(&$place)),
            |value| $place = value
        )
    };
    ($name:literal, $codec:ty, $about:literal, |$node:ident| $get:expr, |$value:pat_param| $set:expr) => {
        Key {
            name: $name,
            about: $about,
            read: |node, value, context| {
                let set = |$node: &mut Node, $value: <$codec as Codec>::Of| {
                    $set;
                    Some(())
                };
                Ok(set(node, <$codec>::read(value, context)?).is_some())
            },
            write: |node, base, context| {
                let get =
                    |#[allow(unused_variables)] $node: &mut Node| -> Option<<$codec as Codec>::Of> {
                        $get
                    };
                let value = get(node).filter(|value| get(base).as_ref() != Some(value))?;
                Some(<$codec>::write(&value, context))
            },
            schema: <$codec>::schema,
        }
    };
}

/// A key for a field that each axis has.
macro_rules! both_axes {
    ($name:literal, $codec:ty, $about:literal, $field:ident) => {
        key!(
            $name,
            Pair<$codec>,
            $about,
            |node| Some([node.layout.x.$field, node.layout.y.$field]),
            |[x, y]| {
                node.layout.x.$field = x;
                node.layout.y.$field = y;
            }
        )
    };
}

/// A key for a field of the node's extras. Writing it does not give the node any.
macro_rules! extra {
    ($name:literal, $codec:ty, $about:literal, $field:ident) => {
        key!(
            $name,
            $codec,
            $about,
            |node| Some(Clone::clone(&node.extras().$field)),
            |value| node.extras_mut().$field = value
        )
    };
}

/// A field of the node's content, if that is of one of these kinds.
macro_rules! of {
    ($node:ident, $($kind:ident)|+, $field:ident) => {
        *match &mut $node.content {
            $(Content::$kind(content) => &mut content.$field,)+
            _ => return None,
        }
    };
}

fn blend(content: &Content) -> Option<Blend> {
    match content {
        Content::Image(image) => Some(image.blend),
        Content::Custom(custom) => custom.blend,
        _ => None,
    }
}

/// Gives `None` if this content has no blend mode.
fn set_blend(content: &mut Content, blend: Blend) -> Option<()> {
    match content {
        Content::Image(image) => image.blend = blend,
        Content::Custom(custom) => custom.blend = Some(blend),
        _ => return None,
    }
    Some(())
}

/// The distance that `left` or `top` would give this position with.
fn from_start(span: &Span) -> Option<Length> {
    Some(span.position.at).filter(|&distance| Position::from_start(distance) == span.position)
}

/// The distance that `right` or `bottom` would give this position with.
fn from_end(span: &Span) -> Option<Length> {
    // Mirroring twice rounds, and 10% should not come back as 10.000002%.
    let exact = span.position.at.mirrored();
    let tidy = Length {
        fraction: libm::roundf(exact.fraction * 1e5) / 1e5,
        ..exact
    };
    [tidy, exact]
        .into_iter()
        .find(|&distance| Position::from_end(distance) == span.position)
}

/// The position, unless a distance from an edge can say it.
fn unpinned(span: &Span) -> Option<Position> {
    let is_pinned = from_start(span).is_some() || from_end(span).is_some();
    (!is_pinned).then_some(span.position)
}

/// The keys that the reader handles itself, because they make nodes or choose what the others apply
/// to.
pub(super) const STRUCTURE: [&str; 6] = [
    "type",
    "style",
    "include",
    "overrides",
    "children",
    "animations",
];

/// In the order in which they are written.
#[rustfmt::skip]
pub(super) static KEYS: &[Key] = &[
    key!("name", Words, "The name to find it by.", |node| node.name),
    key!("tag", Whole<i32>, "A number for the game's use.", |node| node.tag),
    key!("class", Words, "The game's own class for it.", |node| node.class),

    key!("x", Place, "Where its anchor is, from the parent's left.",
        |node| unpinned(&node.layout.x), |x| node.layout.x.set_position(x)),
    key!("y", Place, "Where its anchor is, from the parent's top.",
        |node| unpinned(&node.layout.y), |y| node.layout.y.set_position(y)),
    key!("left", Distance, "From the parent's left edge to its own. With `right`, it sets the width.",
        |node| from_start(&node.layout.x), |left| node.layout.x.set_position(Position::from_start(left))),
    key!("right", Distance, "From its right edge to the parent's.",
        |node| from_end(&node.layout.x), |right| node.layout.x.set_position(Position::from_end(right))),
    key!("top", Distance, "From the parent's top edge to its own. With `bottom`, it sets the height.",
        |node| from_start(&node.layout.y), |top| node.layout.y.set_position(Position::from_start(top))),
    key!("bottom", Distance, "From its bottom edge to the parent's.",
        |node| from_end(&node.layout.y), |bottom| node.layout.y.set_position(Position::from_end(bottom))),
    key!("size", Pair<Extent>, "Width and height.", |node| None, |[width, height]| {
        node.layout.x.set_size(width);
        node.layout.y.set_size(height);
    }),
    key!("width", Extent, "Its width.", |node| Some(node.layout.x.size), |width| node.layout.x.set_size(width)),
    key!("height", Extent, "Its height.", |node| Some(node.layout.y.size), |height| node.layout.y.set_size(height)),
    key!("min_width", Number, "The least width.", |node| node.layout.x.min),
    key!("min_height", Number, "The least height.", |node| node.layout.y.min),
    key!("max_width", Limit, "The greatest width.", |node| node.layout.x.max),
    key!("max_height", Limit, "The greatest height.", |node| node.layout.y.max),
    both_axes!("fallback_size", Number, "The automatic size when its picture or font is missing.", fallback),
    both_axes!("anchor", Number, "The point that it is placed by, turns about and scales about, from 0 to 1.", anchor),
    both_axes!("grow", Number, "Its share of the room that a row, column or grid has left over, or lacks.", grow),
    both_axes!("align_self", Maybe<Alignment>, "Replaces the parent's `align`.", align),
    key!("margin", Edges, "Room kept round it.",
        |node| {
            let [left, right] = node.layout.x.margin;
            let [top, bottom] = node.layout.y.margin;
            Some(Insets { left, top, right, bottom })
        },
        |Insets { left, top, right, bottom }| {
            node.layout.x.margin = [left, right];
            node.layout.y.margin = [top, bottom];
        }),
    key!("resized", ResizedRules, "Replaces its position and size once the game has set a screen size.",
        |node| {
            let Layout { x, y, .. } = node.layout;
            Some(Resized { x: x.resized_position, y: y.resized_position, width: x.resized_size, height: y.resized_size })
        },
        |Resized { x, y, width, height }| {
            node.layout.x.resized_position = x;
            node.layout.y.resized_position = y;
            node.layout.x.resized_size = width;
            node.layout.y.resized_size = height;
        }),
    key!("floating", Flag, "Leaves the parent's flow, and goes by its own position.", |node| node.layout.floating),
    key!("safe_area", Flag, "Adds the screen's unsafe edges to its margin.", |node| node.layout.safe_area),
    key!("z", Whole<i32>, "Higher is drawn later. Below 0 is behind the parent.", |node| node.layout.z),
    key!("visible", Flag, "Whether it and its descendants are shown.", |node| node.layout.visible),

    key!("flow", Arrangement, "How it arranges its children.", |node| node.flow.kind),
    key!("columns", Whole<u8>, "How many columns a grid has.", |node| node.flow.columns),
    key!("gap", Xy, "Room between its children.", |node| node.flow.gap),
    key!("padding", Edges, "Room between its edges and its children or text.", |node| node.flow.padding),
    key!("align", Pair<Alignment>, "Where children go across a row or column, or in a cell.", |node| node.flow.align),
    key!("justify", Justification, "Where left-over room goes.", |node| node.flow.justify),
    key!("direction", Side, "The side that a row, column or grid starts from.", |node| node.flow.direction),
    key!("flow_by_z", Flag, "Children take their places in the order of z.", |node| node.flow.by_z),
    key!("keep_hidden", Flag, "Hidden children still take room.", |node| node.flow.keep_hidden),
    key!("scroll", Maybe<Scrolling>, "The axes that it scrolls along.", |node| node.scroll),

    key!("offset", Xy, "Moves it from its solved place.", |node| node.look.offset),
    key!("scale", Xy, "Scales it about its anchor.", |node| node.look.scale),
    key!("rotation", Degrees, "Turns it about its anchor, in degrees clockwise.", |node| node.look.rotation),
    key!("skew", Degrees, "Turns its y axis further, in degrees clockwise.", |node| node.look.skew),
    key!("mirror", Axes, "Mirrors it and its children about the anchor.", |node| node.look.mirror),
    key!("tint", Hex, "Multiplies its colours.", |node| node.look.tint),
    key!("opacity", Number, "From 0 to 1.", |node| node.look.opacity),
    key!("cascade", Flag, "Whether its tint and opacity reach its descendants.", |node| node.look.cascade),
    key!("clip", Flag, "Whether its descendants are cut off at its box.", |node| node.look.clip),
    key!("fill", Background, "A colour or gradient behind its content.", |node| node.look.fill),
    extra!("theme", Words, "The name of its style in the theme. With an empty name, no theme touches it.", theme),
    key!("states", Maybe<States>, "Its look in each state, over that of the theme and of earlier styles.",
        |node| Some(node.extras().states.as_deref().cloned()),
        |states| match states {
            Some(states) => node.extras_mut().states.get_or_insert_default().cover(states),
            None => node.extras_mut().states = None,
        }),
    extra!("overlay", Flag, "Draws it over all other nodes, outside every clip, and keeps it on the screen.", overlay),

    key!("touchable", Flag, "Whether it takes touches.", |node| node.touchable),
    key!("disabled", Flag, "Whether it is disabled.", |node| node.disabled),
    key!("callback", Maybe<Handler>, "The name of the game's handler for it.", |node| node.callback),
    extra!("tooltip", Maybe<Saying>, "Shown when the mouse or the focus rests on it.", tooltip),
    extra!("menu", List<Saying>, "The items of its context menu.", menu),
    extra!("payload", Anything, "Makes it draggable. The drop target receives this value.", payload),
    extra!("drop_target", Flag, "Whether what is dragged can be dropped on it.", drop_target),
    key!("data", Anything, "Any value, for the game's use.", |node| node.data),

    key!("picture", Picture, "Its main picture: a file, or sheet#frame.", |node| *node.content.picture_mut()?),
    key!("slice", Maybe<Slicing>, "The borders of the picture that do not stretch.", |node| *node.content.slice_mut()?),
    key!("flip", Axes, "Mirrors an image's picture in place.", |node| of!(node, Image, flip)),
    key!("blend", BlendMode, "How an image or particles combine with what is behind them.", |node| blend(&node.content), |mode| set_blend(&mut node.content, mode)?),
    key!("pressed_picture", Picture, "The picture while held.", |node| of!(node, Button | CheckBox, pressed)),
    key!("disabled_picture", Picture, "The picture while disabled.", |node| of!(node, Button | CheckBox, disabled)),
    key!("tick", Picture, "A check box's tick.", |node| of!(node, CheckBox, tick)),
    key!("disabled_tick", Picture, "The tick while disabled.", |node| of!(node, CheckBox, tick_disabled)),
    key!("checked", Flag, "Whether a check box is ticked.", |node| of!(node, CheckBox, checked)),
    key!("filled", Picture, "A slider's bar to the left of the knob.", |node| of!(node, Slider, filled)),
    key!("knob", Picture, "A slider's knob.", |node| of!(node, Slider, knob)),
    key!("pressed_knob", Picture, "The knob while held.", |node| of!(node, Slider, knob_pressed)),
    key!("disabled_knob", Picture, "The knob while disabled.", |node| of!(node, Slider, knob_disabled)),
    key!("value", Number, "How full a bar is, from 0 to 1, or a stepper's number.", |node| of!(node, Progress | Slider | Stepper, value)),
    key!("min", Number, "A stepper's least number.", |node| of!(node, Stepper, min)),
    key!("max", Number, "A stepper's greatest number.", |node| of!(node, Stepper, max)),
    key!("step", Number, "What one press adds to a stepper's number.", |node| of!(node, Stepper, step)),
    key!("options", List<Saying>, "What a drop-down, tabs or a radio group offer.", |node| of!(node, Choice, options)),
    key!("selected", Whole<u32>, "The selected option, from 0.", |node| of!(node, Choice, selected)),
    key!("target", Maybe<Words>, "The name of a scroll bar's view, or of the node whose children the options show.",
        |node| of!(node, Choice | ScrollBar, target)),
    key!("reversed", Flag, "Whether a progress bar grows from the right.", |node| of!(node, Progress, reversed)),

    key!("text", Words, "What it says.", |node| node.content.text_mut()?.string),
    key!("text_key", Maybe<Words>, "The string table's entry to show instead.", |node| node.content.text_mut()?.key),
    key!("markup", Flag, "Whether tags in the text style it.", |node| node.content.text_mut()?.markup),
    key!("font", Typeface, "A TrueType, OpenType or .fnt file.", |node| node.content.text_mut()?.font),
    key!("font_size", Number, "The font's size.", |node| node.content.text_mut()?.size),
    key!("color", Hex, "The text's colour.", |node| node.content.text_mut()?.color),
    key!("text_align", Pair<TextAlignment>, "Where the text sits in the box.", |node| node.content.text_mut()?.align),
    key!("overflow", TextOverflow, "What the text does in too small a box.", |node| node.content.text_mut()?.overflow),
    key!("outline", Maybe<TextOutline>, "A line round each glyph.", |node| node.content.text_mut()?.outline),
    key!("shadow", Maybe<TextShadow>, "A copy behind the text.", |node| node.content.text_mut()?.shadow),
    key!("grows_on_touch", Flag, "Whether a label grows while held.", |node| of!(node, Label, grows_on_touch)),
    key!("placeholder", Words, "What an empty text field shows.", |node| of!(node, TextField, placeholder)),
    key!("max_length", Maybe<Whole<u32>>, "The most characters it takes.", |node| of!(node, TextField, max_length)),
    key!("mask", Maybe<Letter>, "Shown in place of each character of a password.", |node| of!(node, TextField, mask)),
    key!("touch_size", Maybe<Xy>, "A text field's area for touches.", |node| of!(node, TextField, touch_size)),

    key!("kind", Words, "What a custom node is.", |node| of!(node, Custom, kind)),
    key!("file", Maybe<Path>, "The file of particles, a map, a sound or a custom node.", |node| of!(node, Custom, file)),
    key!("volume", Number, "How loud a sound is. The file's own loudness is 1.", |node| of!(node, Custom, volume)),
    key!("loop", Flag, "Whether a sound repeats.", |node| of!(node, Custom, is_looped)),
    key!("autoplay", Flag, "Whether a sound starts when its node is shown.", |node| of!(node, Custom, autoplay)),
    key!("properties", Anything, "A custom node's settings.", |node| of!(node, Custom, properties)),
];
