//! The built-in controls. They use only what the crate makes public, so a game's own can do all
//! that they do.

mod button;
mod check_box;
mod choice;
mod drop_down;
mod field;
mod image;
mod label;
mod menu;
mod panel;
mod progress;
mod radio_group;
mod scroll_bar;
mod slider;
mod stepper;
mod tabs;

pub use menu::Menu;

use crate::{TextBlock, Widget};
use alloc::boxed::Box;
use kelapa_layout::{ChoiceKind, Content};

/// The widget that shows this content.
pub(crate) fn built_in<T: TextBlock>(content: &Content) -> Option<Box<dyn Widget<T>>> {
    Some(match content {
        Content::Group | Content::Custom(_) => return None,
        Content::Panel(_) => Box::new(panel::Panel),
        Content::Image(_) => Box::new(image::Image),
        Content::Button(_) => Box::<button::Button<T>>::default(),
        Content::CheckBox(_) => Box::new(check_box::CheckBox),
        Content::Label(_) => Box::<label::Label<T>>::default(),
        Content::Progress(_) => Box::new(progress::Progress),
        Content::Slider(_) => Box::<slider::Slider>::default(),
        Content::TextField(_) => Box::<field::Field<T>>::default(),
        Content::Stepper(_) => Box::<stepper::Stepper>::default(),
        Content::ScrollBar(_) => Box::<scroll_bar::ScrollBar>::default(),
        Content::Choice(choice) => match choice.kind {
            ChoiceKind::DropDown => Box::<drop_down::DropDown>::default(),
            ChoiceKind::Tabs => Box::new(choice::Strip::new(tabs::add_tab)),
            ChoiceKind::RadioGroup => Box::new(choice::Strip::new(radio_group::add_option)),
        },
    })
}

/// A value from 0 to 1. NaN is 0.
fn unit(value: f32) -> f32 {
    if value > 0.0 { value.min(1.0) } else { 0.0 }
}
