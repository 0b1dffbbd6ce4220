//! The codecs of lengths, positions and flows.

use super::{codec::*, general::*};
use crate::nodes;
use alloc::{format, string::String};
use kelapa_layout::{Align, FlowKind, Justify, Length, NodeId, Position, Scroll, Size};
use kelapa_source::Nearest;
use kelapa_source::json::Value;

codec! {
    /// `12`, `"50%"` or `"100% - 12"`.
    Distance: Length,
    read |value, context| {
        let length = match value.as_str() {
            Some(written) => parse_percent(written),
            None => Number::read(value, context).ok().map(Length::units),
        };
        length.map_or_else(|| expected(r#"a number, or a percentage such as "50%" or "100% - 20""#), Ok)
    },
    write |length, _| write_distance(*length),
    schema r#"{"type":["number","string"],"pattern":"^ *-?[0-9.]+ *% *([-+] *[0-9.]+ *)?$"}"#,
}

fn write_distance(Length { fraction, units }: Length) -> Json {
    // What is not finite stays a number, for the printer to refuse.
    if fraction == 0.0 || !units.is_finite() {
        return number(units);
    }
    let Some(percent) = to_percent(fraction) else {
        return number(fraction);
    };
    if units == 0.0 {
        return text(format!("{percent}%"));
    }
    let sign = if units < 0.0 { '-' } else { '+' };
    text(format!("{percent}% {sign} {}", units.abs()))
}

/// Moving the decimal point keeps every digit, where multiplying by 100 would round.
fn to_percent(fraction: f32) -> Option<f64> {
    let scientific = format!("{fraction:e}");
    let (digits, power) = scientific.split_once('e')?;
    let power: i32 = power.parse().ok()?;
    format!("{digits}e{}", power + 2).parse().ok()
}

fn parse_percent(written: &str) -> Option<Length> {
    let (percent, rest) = written.split_once('%')?;
    let rest = rest.trim();
    let units = match rest.split_at_checked(1) {
        Some(("+", units)) => units.trim().parse().ok()?,
        Some(("-", units)) => 0.0 - units.trim().parse::<f32>().ok()?,
        _ if rest.is_empty() => 0.0,
        _ => return None,
    };
    let fraction: f32 = format!("{}e-2", percent.trim()).parse().ok()?;
    (fraction.is_finite() && units.is_finite()).then_some(Length { fraction, units })
}

codec! {
    Extent: Size,
    read |value, context| match value.as_str() {
        Some("auto") => Ok(Size::Auto),
        Some("screen") => Ok(Size::Screen),
        _ => Distance::read(value, context).map(Size::Length).map_err(|fault| fault.or(r#""auto" or "screen""#)),
    },
    write |size, context| match size {
        Size::Auto => text("auto"),
        Size::Screen => text("screen"),
        Size::Length(length) => Distance::write(length, context),
    },
    schema any_of(&[&Distance::schema(), &words_schema(["auto", "screen"])]),
}

codec! {
    /// A greatest length, or null for none.
    Limit: f32,
    read |value, context| Ok(Maybe::<Number>::read(value, context)?.unwrap_or(f32::INFINITY)),
    write |&limit, _| if limit == f32::INFINITY { Value::Null } else { number(limit) },
    schema Maybe::<Number>::schema(),
}

codec! {
    /// A sibling by name, or by its place from 0.
    Sibling: NodeId,
    read |value, context| {
        let Reading { tree, siblings, .. } = context;
        let Some(parent) = tree.parent(context.node) else { return expected("no sibling, since this is the root") };
        let found = match value.as_str() {
            Some(name) => siblings.named(tree, parent, name),
            None => tree.children(parent).get(Whole::<u32>::read(value, context)? as usize).copied(),
        };
        found.ok_or_else(|| {
            let names = tree.children(parent).iter().map(|id| &nodes::node(tree, *id).name);
            let nearest = value.as_str().map(|name| Nearest::new(name, names)).unwrap_or_default();
            Fault::Expected(format!("the name or number of a sibling{nearest}"))
        })
    },
    write |&sibling, Writing { tree, node, siblings, .. }| {
        let Some(parent) = tree.parent(node) else { return Value::Null };
        let Some(place) = siblings.place(tree, parent, sibling) else { return Value::Null };
        let name = &nodes::node(tree, sibling).name;
        if siblings.named(tree, parent, name) == Some(sibling) { text(name) } else { Value::Number(place as f64) }
    },
    schema r#"{"type":["string","integer"]}"#,
}

codec! {
    Place: Position,
    read |value, context| match value {
        Value::Text(word) if word == "center" => Ok(Position::CENTER),
        Value::Map(_) => {
            let object = context.object(value, &["at", "own", "of", "after", "before", "gap"])?;
            let gap = object.get::<Number>("gap")?.unwrap_or(0.0);
            let mut position = match (object.get::<Sibling>("after")?, object.get::<Sibling>("before")?) {
                (Some(_), Some(_)) => return expected("`after` or `before`, not both"),
                (of @ Some(_), _) => Position { at: Length { fraction: 1.0, units: gap }, own: Some(0.0), of },
                (_, of @ Some(_)) => Position { at: Length::units(0.0 - gap), own: Some(1.0), of },
                _ if gap != 0.0 => return expected("`after` or `before` beside `gap`"),
                _ => Position::default(),
            };
            position.at = object.get::<Distance>("at")?.unwrap_or(position.at);
            position.own = object.get::<Number>("own")?.or(position.own);
            position.of = object.get::<Sibling>("of")?.or(position.of);
            Ok(position)
        }
        _ => Distance::read(value, context).map(Position::at).map_err(|fault| fault.or(r#""center" or an object"#)),
    },
    write |position, context| {
        let at = Distance::write(&position.at, context);
        let of = Maybe::<Sibling>::write(&position.of, context);
        match (position.own, of) {
            (None, Value::Null) => at,
            (Some(0.5), Value::Null) if position.at == Position::CENTER.at => text("center"),
            (own, of) => map([("at", at), ("own", own.map_or(Value::Null, number)), ("of", of)]),
        }
    },
    schema any_of(&[
        &Distance::schema(),
        &words_schema(["center"]),
        &object_schema(&[
            ("at", Distance::schema()),
            ("own", Number::schema()),
            ("of", Sibling::schema()),
            ("after", Sibling::schema()),
            ("before", Sibling::schema()),
            ("gap", Number::schema()),
        ]),
    ]),
}

/// The rules that hold once a tree has been given a screen.
#[derive(Clone, Default, PartialEq)]
pub(super) struct Resized {
    pub(super) x: Option<Position>,
    pub(super) y: Option<Position>,
    pub(super) width: Option<Size>,
    pub(super) height: Option<Size>,
}

record!(ResizedRules: Resized = Resized::default(), {
    x: Maybe<Place>,
    y: Maybe<Place>,
    width: Maybe<Extent>,
    height: Maybe<Extent>,
});

choice!(Alignment: Align {
    "start" => Align::Start,
    "center" => Align::Center,
    "end" => Align::End,
    "stretch" => Align::Stretch,
});

choice!(Justification: Justify {
    "start" => Justify::Start,
    "center" => Justify::Center,
    "end" => Justify::End,
    "between" => Justify::Between,
    "evenly" => Justify::Evenly,
});

choice!(Arrangement: FlowKind {
    "free" => FlowKind::Free,
    "row" => FlowKind::Row,
    "column" => FlowKind::Column,
    "grid" => FlowKind::Grid,
    "pages" => FlowKind::Pages,
});

choice!(Axes: [bool; 2] { "x" => [true, false], "y" => [false, true], "both" => [true; 2], "none" => [false; 2] });

pub(super) const fn bouncing(axes: [bool; 2]) -> Scroll {
    Scroll {
        axes,
        bounce: true,
        content: None,
    }
}

record!(ScrollInFull: Scroll = bouncing([false, true]), { axes: Axes, bounce: Flag, content: Maybe<Xy> });

codec! {
    Scrolling: Scroll,
    read |value, context| match value {
        Value::Map(_) => ScrollInFull::read(value, context),
        _ => Axes::read(value, context).map(bouncing),
    },
    write |scroll, context| match *scroll == bouncing(scroll.axes) {
        true => Axes::write(&scroll.axes, context),
        false => ScrollInFull::write(scroll, context),
    },
    schema any_of(&[&Axes::schema(), &ScrollInFull::schema()]),
}

codec! {
    /// Radians, written as degrees.
    Degrees: f32,
    read |value, context| match value {
        Value::Number(degrees) if (degrees.to_radians() as f32).is_finite() => Ok(degrees.to_radians() as f32),
        _ => Number::read(value, context),
    },
    write |&radians, _| {
        // The fewest digits that read back as the same angle, so that 90 is not written as
        // 90.0000025.
        let exact = f64::from(radians).to_degrees();
        let mut rounded = (0..12).filter_map(|digits| format!("{exact:.digits$e}").parse::<f64>().ok());
        Value::Number(rounded.find(|degrees| degrees.to_radians() as f32 == radians).unwrap_or(exact))
    },
    schema Number::schema(),
}
