//! A number between two buttons.

use crate::{Control, Event, EventKind, TextBlock, Traits, Widget};
use alloc::{format, string::String};
use kelapa_core::{InputEvent, Insets, Navigation, Response};
use kelapa_layout::{
    self as layout, Button, Content, Label, Node, NodeId, Overflow, Text, TextAlign,
};

/// A button that is held starts to repeat after so many seconds, and then repeats so often.
const REPEAT_DELAY: f32 = 0.4;
const REPEAT_PERIOD: f32 = 0.08;
const MOST_DECIMALS: usize = 6;
const BUTTON_PADDING: Insets = Insets {
    left: 11.0,
    top: 4.0,
    right: 11.0,
    bottom: 4.0,
};
/// The least width of the number, as a part of the font's size.
const NUMBER_WIDTH: f32 = 2.4;

#[derive(Default)]
pub(super) struct Stepper {
    /// The button that takes away, the number, and the button that adds.
    parts: Option<[NodeId; 3]>,
    hold: Option<Hold>,
}

/// A press on one of the buttons.
struct Hold {
    steps: f32,
    value_before: f32,
    seconds_to_repeat: f32,
    has_repeated: bool,
}

fn stepper_of<'a, T: TextBlock>(control: &'a Control<'_, T>) -> Option<&'a layout::Stepper> {
    if let Content::Stepper(stepper) = control.content()? {
        Some(stepper)
    } else {
        None
    }
}

/// A value with as many decimals as the step or the least value has.
fn written(value: f32, stepper: &layout::Stepper) -> String {
    let decimals = |number: f32| {
        format!("{number}")
            .split_once('.')
            .map_or(0, |(_, digits)| digits.len())
    };
    let decimals = decimals(stepper.step)
        .max(decimals(stepper.min))
        .min(MOST_DECIMALS);
    format!("{value:.decimals$}")
}

fn set<T: TextBlock>(value: f32, control: &mut Control<'_, T>) {
    let before = control.ui.value(control.id);
    control.ui.set_value(control.id, value);
    if let Some(value) = control
        .ui
        .value(control.id)
        .filter(|&value| Some(value) != before)
    {
        control.emit(EventKind::Stepped(value));
    }
}

fn step<T: TextBlock>(steps: f32, control: &mut Control<'_, T>) {
    let Some(stepper) = stepper_of(control) else {
        return;
    };
    // Reading the number back as it is shown keeps 0.1 + 0.2 from drifting.
    let sum = stepper.value + stepper.step * steps;
    let shown: f32 = written(sum, stepper).parse().unwrap_or(sum);
    // Adding zero turns -0 into 0.
    set(shown + 0.0, control);
}

fn add_parts<T: TextBlock>(control: &mut Control<'_, T>) -> Option<[NodeId; 3]> {
    let button = |name: &str| {
        let mut button = Node::new(name, Button::default()).themed("stepper_button");
        button.touchable = true;
        button.flow.padding = BUTTON_PADDING;
        button
    };
    let mut number = Node::new("", Label::default()).themed("label");
    number.layout.x.grow = 1.0;
    number.layout.x.min = stepper_of(control)?.text.size * NUMBER_WIDTH;
    let less = control.add_part(control.id, button("-"))?;
    let number = control.add_part(control.id, number)?;
    let more = control.add_part(control.id, button("+"))?;
    Some([less, number, more])
}

impl<T: TextBlock> Widget<T> for Stepper {
    fn traits(&self) -> Traits {
        Traits::FOCUSABLE
    }

    fn start(&mut self, control: &mut Control<'_, T>) {
        self.parts = add_parts(control);
        self.hold = None;
    }

    fn refresh(&mut self, control: &mut Control<'_, T>) {
        let Some((parts, stepper)) = self.parts.zip(stepper_of(control)) else {
            return;
        };
        let style = Text {
            key: None,
            align: [TextAlign::Center; 2],
            overflow: Overflow::Visible,
            ..stepper.text.clone()
        };
        let strings = [
            "\u{2212}".into(),
            written(stepper.value, stepper),
            "+".into(),
        ];
        for (part, string) in parts.into_iter().zip(strings) {
            if let Some(text) = control
                .ui
                .tree
                .node_mut(part)
                .and_then(|part| part.content.text_mut())
            {
                *text = Text {
                    string,
                    ..style.clone()
                };
            }
        }
    }

    fn input(&mut self, event: InputEvent, control: &mut Control<'_, T>) -> Response {
        let rightwards = if control.ui.tree.is_mirrored(control.id) {
            -1.0
        } else {
            1.0
        };
        match event.navigation() {
            Some(Navigation::Left) => step(-rightwards, control),
            Some(Navigation::Right) => step(rightwards, control),
            _ => return Response::Passed,
        }
        Response::Taken
    }

    fn hear(&mut self, event: &Event, control: &mut Control<'_, T>) {
        let steps = match self.parts {
            Some([less, ..]) if event.node == less => -1.0,
            Some([.., more]) if event.node == more => 1.0,
            _ => return,
        };
        match event.kind {
            EventKind::Pressed => {
                let value_before = control.ui.value(control.id).unwrap_or(0.0);
                self.hold = Some(Hold {
                    steps,
                    value_before,
                    seconds_to_repeat: REPEAT_DELAY,
                    has_repeated: false,
                });
                control.wake();
            }
            EventKind::Clicked if self.hold.take().is_none_or(|hold| !hold.has_repeated) => {
                step(steps, control)
            }
            EventKind::Cancelled => {
                if let Some(hold) = self.hold.take().filter(|hold| hold.has_repeated) {
                    set(hold.value_before, control);
                }
            }
            _ => {}
        }
    }

    fn update(&mut self, dt: f32, control: &mut Control<'_, T>) {
        let Some(hold) = &mut self.hold else {
            return control.sleep();
        };
        hold.seconds_to_repeat -= dt;
        if hold.seconds_to_repeat <= 0.0 {
            hold.seconds_to_repeat = REPEAT_PERIOD;
            hold.has_repeated = true;
            step(hold.steps, control);
        }
    }
}
