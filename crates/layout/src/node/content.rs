//! What a node shows.

use crate::{Choice, ChoiceKind, Custom, PictureRef, Resource, ScrollBar, Slice, Stepper, Text};
use alloc::{boxed::Box, string::String};
use kelapa_core::{Align, Blend, Vec2};

/// What a node shows. Scroll, list and page views are panels with a [`Scroll`](crate::Scroll).
#[derive(Clone, Debug, Default, PartialEq)]
pub enum Content {
    /// Nothing of its own.
    #[default]
    Group,
    /// A container with a background.
    Panel(Box<Panel>),
    /// A picture or sprite.
    Image(Box<Image>),
    /// A button.
    Button(Box<Button>),
    /// A check box.
    CheckBox(Box<CheckBox>),
    /// Text, in any kind of font.
    Label(Box<Label>),
    /// A progress bar.
    Progress(Box<Progress>),
    /// A slider.
    Slider(Box<Slider>),
    /// Text that the player types.
    TextField(Box<TextField>),
    /// A drop-down, tabs or a radio group.
    Choice(Box<Choice>),
    /// A number between two buttons.
    Stepper(Box<Stepper>),
    /// A scroll bar.
    ScrollBar(Box<ScrollBar>),
    /// Something that only the game can show.
    Custom(Box<Custom>),
}

macro_rules! content_from {
    ($($kind:ident),*) => {$(
        impl From<$kind> for Content {
            fn from(content: $kind) -> Self {
                Self::$kind(Box::new(content))
            }
        }
    )*};
}
content_from!(
    Panel, Image, Button, CheckBox, Label, Progress, Slider, TextField, Choice, Stepper, ScrollBar,
    Custom
);

impl Content {
    /// The kind's name, as the `type` key of a layout file spells it.
    pub fn kind(&self) -> &'static str {
        match self {
            Self::Group => "group",
            Self::Panel(_) => "panel",
            Self::Image(_) => "image",
            Self::Button(_) => "button",
            Self::CheckBox(_) => "check_box",
            Self::Label(_) => "label",
            Self::Progress(_) => "progress",
            Self::Slider(_) => "slider",
            Self::TextField(_) => "text_field",
            Self::Choice(choice) => match choice.kind {
                ChoiceKind::DropDown => "drop_down",
                ChoiceKind::Tabs => "tabs",
                ChoiceKind::RadioGroup => "radio_group",
            },
            Self::Stepper(_) => "stepper",
            Self::ScrollBar(_) => "scroll_bar",
            Self::Custom(_) => "custom",
        }
    }

    /// The text of a label or text field, the title of a button, or the style of a choice or
    /// stepper.
    pub fn text(&self) -> Option<&Text> {
        match self {
            Self::Button(button) => Some(&button.title),
            Self::Label(label) => Some(&label.text),
            Self::TextField(field) => Some(&field.text),
            Self::Choice(choice) => Some(&choice.text),
            Self::Stepper(stepper) => Some(&stepper.text),
            _ => None,
        }
    }

    /// As [`Content::text`], to change it.
    pub fn text_mut(&mut self) -> Option<&mut Text> {
        match self {
            Self::Button(button) => Some(&mut button.title),
            Self::Label(label) => Some(&mut label.text),
            Self::TextField(field) => Some(&mut field.text),
            Self::Choice(choice) => Some(&mut choice.text),
            Self::Stepper(stepper) => Some(&mut stepper.text),
            _ => None,
        }
    }

    /// The main picture: the one that gives the natural size, or a panel's background.
    pub fn picture(&self) -> Option<&PictureRef> {
        self.picture_slots()[0]
    }

    /// The place for the main picture, in the kinds that have one.
    pub fn picture_mut(&mut self) -> Option<&mut Option<PictureRef>> {
        match self {
            Self::Panel(panel) => Some(&mut panel.picture),
            Self::Image(image) => Some(&mut image.picture),
            Self::Button(button) => Some(&mut button.normal),
            Self::CheckBox(check_box) => Some(&mut check_box.normal),
            Self::Progress(progress) => Some(&mut progress.picture),
            Self::Slider(slider) => Some(&mut slider.bar),
            _ => None,
        }
    }

    /// The place for the nine-slicing, in the kinds that have one.
    pub fn slice_mut(&mut self) -> Option<&mut Option<Slice>> {
        match self {
            Self::Panel(panel) => Some(&mut panel.slice),
            Self::Image(image) => Some(&mut image.slice),
            Self::Button(button) => Some(&mut button.slice),
            Self::Progress(progress) => Some(&mut progress.slice),
            Self::Slider(slider) => Some(&mut slider.slice),
            _ => None,
        }
    }

    /// The pictures of every state.
    pub fn pictures(&self) -> impl Iterator<Item = &PictureRef> {
        self.picture_slots().into_iter().flatten()
    }

    /// The files that it uses.
    pub fn resources(&self) -> impl Iterator<Item = Resource<'_>> {
        let other = match self {
            Self::Custom(custom) => custom.file.as_deref().map(Resource::Other),
            _ => self.text().and_then(|text| text.font.resource()),
        };
        self.pictures()
            .filter_map(PictureRef::resource)
            .chain(other)
    }

    /// The pictures of every state, with the main one first.
    fn picture_slots(&self) -> [Option<&PictureRef>; 5] {
        let slots: &[&Option<PictureRef>] = match self {
            Self::Panel(panel) => &[&panel.picture],
            Self::Image(image) => &[&image.picture],
            Self::Button(button) => &[&button.normal, &button.pressed, &button.disabled],
            Self::CheckBox(tick) => &[
                &tick.normal,
                &tick.pressed,
                &tick.disabled,
                &tick.tick,
                &tick.tick_disabled,
            ],
            Self::Progress(progress) => &[&progress.picture],
            Self::Slider(bar) => &[
                &bar.bar,
                &bar.filled,
                &bar.knob,
                &bar.knob_pressed,
                &bar.knob_disabled,
            ],
            _ => &[],
        };
        core::array::from_fn(|index| slots.get(index)?.as_ref())
    }
}

/// A container's background picture.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Panel {
    /// The picture. Unless it is sliced, it is centred at its natural size.
    pub picture: Option<PictureRef>,
    /// How it stretches over the box.
    pub slice: Option<Slice>,
}

/// A picture, stretched over the box.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Image {
    /// The picture.
    pub picture: Option<PictureRef>,
    /// Nine-slicing.
    pub slice: Option<Slice>,
    /// Mirrors the picture alone, in place, on x and on y.
    pub flip: [bool; 2],
    /// How it combines with what is behind it.
    pub blend: Blend,
}

/// A button. Its pictures are stretched over the box.
#[derive(Clone, Debug, PartialEq)]
pub struct Button {
    /// At rest.
    pub normal: Option<PictureRef>,
    /// While held.
    pub pressed: Option<PictureRef>,
    /// While disabled.
    pub disabled: Option<PictureRef>,
    /// Nine-slicing, for all three.
    pub slice: Option<Slice>,
    /// The title, centred by default.
    pub title: Text,
}

impl Default for Button {
    fn default() -> Self {
        let title = Text {
            align: [Align::Center; 2],
            ..Text::default()
        };
        Self {
            normal: None,
            pressed: None,
            disabled: None,
            slice: None,
            title,
        }
    }
}

/// A box with a tick.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct CheckBox {
    /// The box at rest.
    pub normal: Option<PictureRef>,
    /// The box while held.
    pub pressed: Option<PictureRef>,
    /// The box while disabled.
    pub disabled: Option<PictureRef>,
    /// The tick.
    pub tick: Option<PictureRef>,
    /// The tick while disabled.
    pub tick_disabled: Option<PictureRef>,
    /// Whether it is ticked.
    pub checked: bool,
}

/// Text.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Label {
    /// What it says, and how.
    pub text: Text,
    /// Whether it grows while it is held.
    pub grows_on_touch: bool,
}

/// A bar that shows a part of its picture: cropped, or resized if it is sliced.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Progress {
    /// The full bar.
    pub picture: Option<PictureRef>,
    /// Nine-slicing.
    pub slice: Option<Slice>,
    /// From 0 to 1.
    pub value: f32,
    /// Whether it grows from the right.
    pub reversed: bool,
}

/// A knob on a bar.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Slider {
    /// The empty bar.
    pub bar: Option<PictureRef>,
    /// The bar to the left of the knob.
    pub filled: Option<PictureRef>,
    /// The knob at rest.
    pub knob: Option<PictureRef>,
    /// The knob while held.
    pub knob_pressed: Option<PictureRef>,
    /// The knob while disabled.
    pub knob_disabled: Option<PictureRef>,
    /// Nine-slicing, for both bars.
    pub slice: Option<Slice>,
    /// From 0 to 1.
    pub value: f32,
}

/// Text that the player types.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct TextField {
    /// What has been typed, and how it is set.
    pub text: Text,
    /// Shown while it is empty.
    pub placeholder: String,
    /// The most characters that it takes, counted as a reader would: a flag is one.
    pub max_length: Option<u32>,
    /// Shown in place of each character of a password.
    pub mask: Option<char>,
    /// The size of the area that takes touches, if that is not the box.
    pub touch_size: Option<Vec2>,
    /// Whether it wraps, and Enter starts a new line.
    pub multiline: bool,
}
