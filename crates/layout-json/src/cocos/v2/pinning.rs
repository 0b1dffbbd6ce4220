//! Edge pinning and stretch, which hold once the layout has been given a screen.

use crate::{
    Axis, Length, Position, Size, Span,
    cocos::{downwards, fields::Fields},
};

/// The editor's names on one axis. Low is the left or the bottom.
struct Names {
    member: &'static str,
    edge: &'static str,
    low: (&'static str, &'static str),
    high: (&'static str, &'static str),
    stretch: &'static str,
    percent_size: [&'static str; 2],
    percent_position: [&'static str; 2],
}

const NAMES: [Names; 2] = [
    Names {
        member: "X",
        edge: "HorizontalEdge",
        low: ("LeftEdge", "LeftMargin"),
        high: ("RightEdge", "RightMargin"),
        stretch: "StretchWidthEnable",
        percent_size: ["PercentWidthEnabled", "PercentWidthEnable"],
        percent_position: ["PositionPercentXEnabled", "PositionPercentXEnable"],
    },
    Names {
        member: "Y",
        edge: "VerticalEdge",
        low: ("BottomEdge", "BottomMargin"),
        high: ("TopEdge", "TopMargin"),
        stretch: "StretchHeightEnable",
        percent_size: ["PercentHeightEnabled", "PercentHeightEnable"],
        percent_position: ["PositionPercentYEnabled", "PositionPercentYEnable"],
    },
];

pub(super) fn pin(span: &mut Span, fields: Fields<'_>, axis: Axis) {
    let names = &NAMES[axis as usize];
    let (edge, stretches) = (
        fields.one_of(names.edge, &["None", names.low.0, names.high.0, "BothEdge"]),
        fields.flag(names.stretch, false),
    );
    let is_set = |spellings: [&str; 2]| spellings.iter().any(|key| fields.flag(key, false));
    let percent = |key: &str| Length::fraction(fields.object(key).number(names.member, 0.0));
    let margin = |(_, key): (&str, &str)| fields.number(key, 0.0);

    span.resized_size = match span.size {
        Size::Auto => None,
        _ if stretches && edge == "BothEdge" => Some(Size::Length(
            Length::units(margin(names.low) + margin(names.high)).mirrored(),
        )),
        _ => (stretches || is_set(names.percent_size)).then(|| Size::Length(percent("PreSize"))),
    };
    let from_edge = |side: (&str, &str), is_low: bool| {
        let pinned = if is_low == (axis == Axis::X) {
            Position::from_start
        } else {
            Position::from_end
        };
        pinned(Length::units(margin(side)))
    };
    span.resized_position = if edge == names.high.0 {
        Some(from_edge(names.high, false))
    } else if edge == names.low.0 || stretches {
        Some(from_edge(names.low, true))
    } else {
        (edge == "BothEdge" || is_set(names.percent_position))
            .then(|| Position::at(downwards(axis, percent("PrePosition"))))
    };
}
