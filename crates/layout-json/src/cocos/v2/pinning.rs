//! Edge pinning and stretch, which hold once the layout has been given a screen.

use crate::cocos::{downwards, fields::Fields};
use kelapa_layout::{Axis, Length, Position, Size, Span};

/// The editor's names on one axis. Low is the left or the bottom.
struct Names {
    member: &'static str,
    edge: &'static str,
    low: Side,
    high: Side,
    stretch: &'static str,
    percent_size: [&'static str; 2],
    percent_position: [&'static str; 2],
}

struct Side {
    edge: &'static str,
    margin: &'static str,
}

const NAMES: [Names; 2] = [
    Names {
        member: "X",
        edge: "HorizontalEdge",
        low: Side {
            edge: "LeftEdge",
            margin: "LeftMargin",
        },
        high: Side {
            edge: "RightEdge",
            margin: "RightMargin",
        },
        stretch: "StretchWidthEnable",
        percent_size: ["PercentWidthEnabled", "PercentWidthEnable"],
        percent_position: ["PositionPercentXEnabled", "PositionPercentXEnable"],
    },
    Names {
        member: "Y",
        edge: "VerticalEdge",
        low: Side {
            edge: "BottomEdge",
            margin: "BottomMargin",
        },
        high: Side {
            edge: "TopEdge",
            margin: "TopMargin",
        },
        stretch: "StretchHeightEnable",
        percent_size: ["PercentHeightEnabled", "PercentHeightEnable"],
        percent_position: ["PositionPercentYEnabled", "PositionPercentYEnable"],
    },
];

/// Sets the position and size that a node has on other screens.
pub(super) fn pin(span: &mut Span, fields: Fields<'_>, axis: Axis) {
    let names = &NAMES[axis as usize];
    let edge = fields.one_of(
        names.edge,
        &["None", names.low.edge, names.high.edge, "BothEdge"],
    );
    let stretches = fields.flag(names.stretch, false);
    let is_set = |spellings: [&str; 2]| spellings.iter().any(|key| fields.flag(key, false));
    let percent = |key: &str| Length::fraction(fields.object(key).number(names.member, 0.0));
    let margin = |side: &Side| fields.number(side.margin, 0.0);

    span.resized_size = if span.size == Size::Auto {
        // Text that sizes itself goes on doing so.
        None
    } else if stretches && edge == "BothEdge" {
        let margins = Length::units(margin(&names.low) + margin(&names.high));
        Some(Size::Length(margins.mirrored()))
    } else if stretches || is_set(names.percent_size) {
        Some(Size::Length(percent("PreSize")))
    } else {
        None
    };

    // With y pointing down, the low side of y is its end.
    let [from_low, from_high]: [fn(Length) -> Position; 2] = match axis {
        Axis::X => [Position::from_start, Position::from_end],
        Axis::Y => [Position::from_end, Position::from_start],
    };
    span.resized_position = if edge == names.high.edge {
        Some(from_high(Length::units(margin(&names.high))))
    } else if edge == names.low.edge || stretches {
        Some(from_low(Length::units(margin(&names.low))))
    } else if edge == "BothEdge" || is_set(names.percent_position) {
        Some(Position::at(downwards(axis, percent("PrePosition"))))
    } else {
        None
    };
}
