//! The codecs of timelines.

use super::{
    codec::*,
    general::*,
    geometry::{Degrees, Distance, Extent},
    looks::{BlendMode, Hex, Picture},
};
use crate::nodes;
use alloc::{format, string::String, vec, vec::Vec};
use core::marker::PhantomData;
use kelapa_action::{Curve, Easing, Keyframe, Keyframes};
use kelapa_layout::{Channel, Clip, MissingNode, Nested, NodeId, Timeline, Track};
use kelapa_source::Nearest;
use kelapa_source::json::{Entry, Value};

const CURVES: [(&str, Curve); 10] = [
    ("sine", Curve::Sine),
    ("quad", Curve::Quad),
    ("cubic", Curve::Cubic),
    ("quart", Curve::Quart),
    ("quint", Curve::Quint),
    ("expo", Curve::Expo),
    ("circ", Curve::Circ),
    ("elastic", Curve::ELASTIC),
    ("back", Curve::Back),
    ("bounce", Curve::Bounce),
];

type Shape = fn(Curve) -> Easing;
const SHAPES: [(&str, Shape); 3] = [
    ("in", Easing::In),
    ("out", Easing::Out),
    ("in_out", Easing::InOut),
];

/// Every easing that has a name, with the two words of its name.
fn named_easings() -> impl Iterator<Item = ([&'static str; 2], Easing)> {
    let curved = CURVES
        .into_iter()
        .flat_map(|(name, curve)| SHAPES.map(|(end, shape)| ([name, end], shape(curve))));
    [
        (["linear", ""], Easing::Linear),
        (["hold", ""], Easing::Hold),
    ]
    .into_iter()
    .chain(curved)
}

fn joined([first, second]: [&str; 2]) -> String {
    if second.is_empty() {
        first.into()
    } else {
        format!("{first}_{second}")
    }
}

fn easing_names() -> Vec<String> {
    named_easings().map(|(words, _)| joined(words)).collect()
}

fn easing_named(value: &Value<'_>) -> Result<Easing, Fault> {
    let name = value.as_str().unwrap_or_default();
    let (first, second) = name.split_once('_').unwrap_or((name, ""));
    if let Some((_, easing)) = named_easings().find(|(words, _)| *words == [first, second]) {
        return Ok(easing);
    }
    let nearest = Nearest::new(name, easing_names());
    expected(format!(
        "like `linear`, `hold` or `back_out`, not {value}{nearest}"
    ))
}

codec! {
    /// A name such as `back_out`, four control values, or `{"elastic": "out", "period": 0.4}`.
    Ease: Easing,
    read |value, context| match value {
        Value::List(_) => match List::<Number>::read(value, context)?.try_into() {
            Ok(controls) => Ok(Easing::Bezier(controls)),
            Err(_) => expected("four control values"),
        },
        Value::Map(_) => {
            let period = context.object(value, &["elastic", "period"])?.need::<Number>("period")?;
            Ok(choose(value.at("elastic"), SHAPES)?(Curve::Elastic { period }))
        }
        _ => easing_named(value),
    },
    write |&easing, _| match (named_easings().find(|(_, named)| *named == easing), easing) {
        (Some((words, _)), _) => text(joined(words)),
        (_, Easing::Bezier(controls)) => Value::List(controls.map(number).into()),
        (_, Easing::In(curve) | Easing::Out(curve) | Easing::InOut(curve)) => {
            let end = SHAPES.iter().find(|(_, shape)| shape(curve) == easing).map_or("", |(end, _)| end);
            let period = if let Curve::Elastic { period } = curve { number(period) } else { Value::Null };
            map([("elastic", text(end)), ("period", period)])
        }
        _ => Value::Null,
    },
    schema any_of(&[
        &words_schema(easing_names().iter().map(String::as_str)),
        &list_schema(&Number::schema(), 4, 4),
        &object_schema(&[("elastic", words_schema(SHAPES.map(|(end, _)| end))), ("period", Number::schema())]),
    ]),
}

/// `[time, value]` or `[time, value, easing]`.
struct KeyOf<C>(PhantomData<C>);

impl<C: Codec> Codec for KeyOf<C> {
    type Of = Keyframe<C::Of>;

    fn read(key: &Value<'_>, context: Reading<'_>) -> Result<Self::Of, Fault> {
        let of = |part: &'static str| {
            move |fault: Fault| fault.reworded(|what| format!("a key whose {part} is {what}"))
        };
        let (time, value, easing) = match key.items() {
            [time, value] => (time, value, Easing::Linear),
            [time, value, easing] => (
                time,
                value,
                Ease::read(easing, context).map_err(of("easing"))?,
            ),
            _ => return expected("[time, value] or [time, value, easing]"),
        };
        let time = Number::read(time, context).map_err(of("time"))?;
        Ok(Keyframe {
            time,
            value: C::read(value, context).map_err(of("value"))?,
            easing,
        })
    }

    fn write(key: &Self::Of, context: Writing<'_>) -> Json {
        let mut parts = vec![number(key.time), C::write(&key.value, context)];
        if key.easing != Easing::Linear {
            parts.push(Ease::write(&key.easing, context));
        }
        Value::List(parts)
    }

    fn schema() -> String {
        let items = format!(
            r##"[{},{},{{"$ref":"#/definitions/easing"}}]"##,
            Number::schema(),
            C::schema()
        );
        list_schema(&items, 2, 3)
    }
}

codec! {
    Control: Nested,
    read |value, context| {
        let object = context.object(value, &["play", "loop", "hold"])?;
        match (object.get::<Words>("play")?, object.get::<Number>("hold")?) {
            (Some(clip), None) => Ok(Nested::Play { clip, looped: object.get::<Flag>("loop")?.unwrap_or(false) }),
            (None, Some(time)) => Ok(Nested::Hold(time)),
            _ => expected("an object with either `play` or `hold`"),
        }
    },
    write |nested, _| match nested {
        Nested::Play { clip, looped } => map([("play", text(clip)), ("loop", if_set(*looped))]),
        Nested::Hold(time) => map([("hold", number(*time))]),
    },
    schema object_schema(&[("play", Words::schema()), ("loop", Flag::schema()), ("hold", Number::schema())]),
}

fn if_set(flag: bool) -> Json {
    if flag { Value::Bool(true) } else { Value::Null }
}

codec! {
    /// A node by name or path, or by the places of the children that lead to it.
    Target: NodeId,
    read |value, context| match value.as_str() {
        Some(name) => context.names.and_then(|names| names.find(name)).ok_or_else(|| {
            let nearest = MissingNode::under(context.tree, context.node, name).nearest;
            Fault::Expected(format!("the name of this node or one below it{nearest}"))
        }),
        None => {
            let places = List::<Whole<u32>>::read(value, context).map_err(|fault| fault.or("a name"))?;
            let child = |above: NodeId, place: u32| context.tree.children(above).get(place as usize).copied();
            places.into_iter().try_fold(context.node, child).map_or_else(|| expected("places of children"), Ok)
        }
    },
    write |&target, Writing { tree, node, siblings, names, .. }| {
        let name = &nodes::node(tree, target).name;
        if names.and_then(|names| names.find(name)) == Some(target) {
            return text(name);
        }
        let place = |id: NodeId| Some(Value::Number(siblings.place(tree, tree.parent(id)?, id)? as f64));
        let mut places: Vec<Json> = tree.ancestors(target).take_while(|&id| id != node).filter_map(place).collect();
        places.reverse();
        Value::List(places)
    },
    schema any_of(&[&Words::schema(), &List::<Whole<u32>>::schema()]),
}

/// Declares the key and the codec of each channel.
macro_rules! channels {
    ($($name:literal => $variant:ident: $codec:ty),* $(,)?) => {
        const TRACK_KEYS: &[&str] = &["node", $($name),*];

        fn read_channel(entry: &Entry<'_>, context: Reading<'_>) -> Result<Option<Channel>, Fault> {
            Ok(Some(match &*entry.0 {
                $($name => Channel::$variant(Keyframes::from_iter(context.entry::<List<KeyOf<$codec>>>(entry)?)),)*
                _ => return Ok(None),
            }))
        }

        fn write_channel(channel: &Channel, context: Writing<'_>) -> (&'static str, Json) {
            match channel {
                $(Channel::$variant(keys) => {
                    ($name, Value::List(keys.keys().iter().map(|key| KeyOf::<$codec>::write(key, context)).collect()))
                })*
            }
        }

        fn last_time(channel: &Channel) -> f32 {
            match channel {
                $(Channel::$variant(keys) => keys.keys().last().map_or(0.0, |key| key.time),)*
            }
        }

        fn track_schema() -> String {
            object_schema(&[("node", Target::schema()), $(($name, List::<KeyOf<$codec>>::schema())),*])
        }
    };
}

channels! {
    "position" => Position: Pair<Distance>,
    "size" => Size: Pair<Extent>,
    "anchor" => Anchor: Xy,
    "offset" => Offset: Xy,
    "scale" => Scale: Xy,
    "rotation" => Rotation: Degrees,
    "skew" => Skew: Degrees,
    "opacity" => Opacity: Number,
    "tint" => Tint: Hex,
    "color" => TextColor: Hex,
    "visible" => Visible: Flag,
    "z" => Z: Whole<i32>,
    "picture" => Picture: Picture,
    "blend" => Blend: BlendMode,
    "event" => Event: Words,
    "nested" => Nested: Control,
}

codec! {
    /// Tracks of one node, each of another channel.
    TrackGroup: Vec<Track>,
    read |value, context| {
        let target = context.object(value, TRACK_KEYS)?.get::<Target>("node")?.unwrap_or(context.node);
        let mut tracks = Vec::new();
        for entry in value.entries() {
            if let Some(channel) = read_channel(entry, context)? {
                tracks.push(Track { target, channel });
            }
        }
        Ok(tracks)
    },
    write |tracks, context| {
        let target = tracks.first().map(|track| track.target).filter(|&target| target != context.node);
        let channels = tracks.iter().map(|track| write_channel(&track.channel, context));
        map([("node", Maybe::<Target>::write(&target, context))].into_iter().chain(channels))
    },
    schema track_schema(),
}

/// The tracks of nodes that are still below their owner, with neighbours of one node together.
fn grouped(tracks: &[Track], context: Writing<'_>) -> Vec<Vec<Track>> {
    let mut groups: Vec<Vec<Track>> = Vec::new();
    for track in tracks {
        let is_below_owner = context
            .tree
            .ancestors(track.target)
            .any(|id| id == context.node);
        if !is_below_owner {
            continue;
        }
        // A group is an object, so it has each channel once.
        let kind = core::mem::discriminant(&track.channel);
        let fits = |other: &Track| {
            other.target == track.target && core::mem::discriminant(&other.channel) != kind
        };
        match groups.last_mut().filter(|group| group.iter().all(fits)) {
            Some(group) => group.push(track.clone()),
            None => groups.push(vec![track.clone()]),
        }
    }
    groups
}

record!(Part: Clip = Clip::default(), { name: Words, start: Number, end: Number });

codec! {
    Animation: Timeline,
    read |value, context| {
        let object = context.object(value, &["name", "frame_rate", "length", "loop", "autoplay", "clips", "tracks"])?;
        let tracks: Vec<Track> = object.get::<List<TrackGroup>>("tracks")?.into_iter().flatten().flatten().collect();
        let last_key = tracks.iter().map(|track| last_time(&track.channel)).fold(0.0, f32::max);
        Ok(Timeline {
            name: object.get::<Words>("name")?.unwrap_or_default(),
            frame_rate: object.get::<Number>("frame_rate")?,
            length: object.get::<Number>("length")?.unwrap_or(last_key),
            looped: object.get::<Flag>("loop")?.unwrap_or(false),
            autoplay: object.get::<Flag>("autoplay")?.unwrap_or(false),
            clips: object.get::<List<Part>>("clips")?.unwrap_or_default(),
            tracks,
        })
    },
    write |timeline, context| map([
        ("name", text(&timeline.name)),
        ("frame_rate", timeline.frame_rate.map_or(Value::Null, number)),
        ("length", number(timeline.length)),
        ("loop", if_set(timeline.looped)),
        ("autoplay", if_set(timeline.autoplay)),
        ("clips", if timeline.clips.is_empty() { Value::Null } else { List::<Part>::write(&timeline.clips, context) }),
        ("tracks", List::<TrackGroup>::write(&grouped(&timeline.tracks, context), context)),
    ]),
    schema object_schema(&[
        ("name", Words::schema()),
        ("frame_rate", Number::schema()),
        ("length", Number::schema()),
        ("loop", Flag::schema()),
        ("autoplay", Flag::schema()),
        ("clips", List::<Part>::schema()),
        ("tracks", List::<TrackGroup>::schema()),
    ]),
}
