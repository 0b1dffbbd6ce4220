//! The timelines of 2.x and `nodeTree` files, and the easing that every dialect shares.

use super::{fields::Fields, v2};
use crate::{Dialect, nodes};
use alloc::{collections::BTreeMap, vec, vec::Vec};
use kelapa_action::{Curve, Easing, Keyframe, Keyframes};
use kelapa_core::{Color, Vec2};
use kelapa_layout::{
    Channel, Clip, Content, FlowKind, Nested, Node, NodeId, PictureRef, Size, Timeline, Track, Tree,
};

/// The frames a second of a timeline that plays at this speed.
pub(super) fn frame_rate(speed: f32) -> f32 {
    (60.0 * speed).clamp(0.0, f32::MAX)
}

/// Our two angles, from Cocos's two in degrees.
pub(super) fn rotation_and_skew(degrees: Vec2) -> [f32; 2] {
    [
        degrees.y.to_radians(),
        degrees.x.to_radians() - degrees.y.to_radians(),
    ]
}

/// The easing with this id. A custom curve takes four parameters, and an elastic one its period.
pub(super) fn easing(
    key: Fields<'_>,
    id: i32,
    mut parameters: impl Iterator<Item = f32>,
) -> Easing {
    use Curve::{Back, Bounce, Circ, Cubic, Expo, Quad, Quart, Quint, Sine};
    match id {
        -1 => Easing::Bezier(core::array::from_fn(|_| parameters.next().unwrap_or(0.0))),
        0 => Easing::Linear,
        1..=30 => {
            let period = parameters.next().filter(|&period| period > 0.0);
            let elastic = period.map_or(Curve::ELASTIC, |period| Curve::Elastic { period });
            let curves = [
                Sine, Quad, Cubic, Quart, Quint, Expo, Circ, elastic, Back, Bounce,
            ];
            // Each curve has three ids in a row: in, out, and both.
            let number = id as usize - 1;
            let shape = [Easing::In, Easing::Out, Easing::InOut][number % 3];
            shape(curves[number / 3])
        }
        _ => {
            key.warn(format_args!("there is no easing {id}; linear is used"));
            Easing::Linear
        }
    }
}

/// The keys of one track, each with its frame and easing.
struct Keys<'a>(Vec<Keyframe<Fields<'a>>>);

impl<'a> Keys<'a> {
    /// The keys for which `value` gives something.
    fn some<V>(&self, value: impl Fn(Fields<'a>) -> Option<V>) -> Keyframes<V> {
        let key = |key: &Keyframe<Fields<'a>>| {
            Some(Keyframe {
                time: key.time,
                value: value(key.value)?,
                easing: key.easing,
            })
        };
        self.0.iter().filter_map(key).collect()
    }

    fn all<V>(&self, value: impl Fn(Fields<'a>) -> V) -> Keyframes<V> {
        self.some(|key| Some(value(key)))
    }

    /// The channels that both dialects have. They differ in the letter case of their keys.
    fn shared(&self, property: &str, xy: [&str; 2], value: &str) -> Option<Vec<Channel>> {
        let angle = |index: usize| self.all(|key| rotation_and_skew(key.pair(xy, 0.0))[index]);
        Some(match property {
            "Position" => vec![Channel::Position(
                self.all(|key| super::point(key.pair(xy, 0.0))),
            )],
            "Scale" => vec![Channel::Scale(self.all(|key| key.pair(xy, 1.0)))],
            "RotationSkew" | "Skew" => vec![Channel::Rotation(angle(0)), Channel::Skew(angle(1))],
            "AnchorPoint" | "Anchor" => vec![Channel::Anchor(
                self.all(|key| super::anchor(key.pair(xy, 0.0))),
            )],
            "VisibleForFrame" | "Visible" => {
                vec![Channel::Visible(self.all(|key| key.flag(value, false)))]
            }
            "ZOrder" => vec![Channel::Z(self.all(|key| key.integer(value, 0)))],
            "FrameEvent" | "Event" => {
                let name =
                    |key: Fields<'a>| Some(key.text(value, "")).filter(|name| !name.is_empty());
                vec![Channel::Event(self.some(name))]
            }
            _ => return None,
        })
    }

    /// A sprite takes the size of each picture that it is given.
    fn pictures(&self, picture: impl Fn(Fields<'a>) -> Option<PictureRef>) -> Vec<Channel> {
        let pictures = self.some(|key| picture(key).map(Some));
        let natural = pictures.keys().first().map(|_| Keyframe {
            time: 0.0,
            value: [Size::Auto; 2],
            easing: Easing::Hold,
        });
        vec![
            Channel::Size(natural.into_iter().collect()),
            Channel::Picture(pictures),
        ]
    }
}

/// The tracks for one of a file's timelines, which may drive several of our channels.
fn tracks(
    line: Fields<'_>,
    property: &str,
    target: Option<NodeId>,
    channels: Option<Vec<Channel>>,
) -> Vec<Track> {
    match (target, channels) {
        (Some(target), Some(channels)) => {
            return channels
                .into_iter()
                .map(|channel| Track { target, channel })
                .collect();
        }
        (None, _) => line.warn(format_args!(
            "a `{property}` timeline is skipped, since no node has its action tag"
        )),
        (_, None) => line.warn(format_args!(
            "a `{property}` timeline is skipped, since that cannot be animated here"
        )),
    }
    Vec::new()
}

/// Warns that position keys do nothing, if the node's parent is a container that places its
/// children.
pub(super) fn report_if_placed(keys: Fields<'_>, tree: &Tree, target: NodeId) {
    let Some(parent) = tree.parent(target) else {
        return;
    };
    if nodes::node(tree, parent).flow.kind != FlowKind::Free {
        let name = &nodes::node(tree, target).name;
        keys.warn(format_args!(
            "position keys do not move `{name}`, since its container places it"
        ));
    }
}

/// The timeline of a 2.x file, unless it is empty.
pub(super) fn of_project(
    project: Fields<'_>,
    tags: &BTreeMap<i32, NodeId>,
    tree: &mut Tree,
) -> Option<Timeline> {
    let animation = project.object("Animation");
    let line_tracks = |line: Fields<'_>| {
        // Early files name the class of the keys, such as `PositionFrame`, in place of the
        // property.
        let property = if line.has("Property") {
            line.word("Property")
        } else {
            line.word("FrameType").trim_end_matches("Frame")
        };
        let target = tags.get(&line.integer("ActionTag", 0)).copied();
        if property == "Position"
            && let Some(target) = target
        {
            report_if_placed(line, tree, target);
        }
        let channels =
            target.and_then(|id| project_channels(line, property, nodes::node_mut(tree, id)));
        tracks(line, property, target, channels)
    };
    let clip = |clip: Fields<'_>| {
        let [start, end] = clip.pair(["StartIndex", "EndIndex"], 0.0).into();
        Clip {
            name: clip.text("Name", ""),
            start,
            end,
        }
    };
    let timeline = Timeline {
        frame_rate: Some(frame_rate(animation.number("Speed", 1.0))),
        length: animation.number("Duration", 0.0),
        tracks: animation.list("Timelines").flat_map(line_tracks).collect(),
        clips: project.list("AnimationList").map(clip).collect(),
        ..Timeline::default()
    };
    (!timeline.tracks.is_empty() || !timeline.clips.is_empty()).then_some(timeline)
}

fn project_channels(line: Fields<'_>, property: &str, target: &mut Node) -> Option<Vec<Channel>> {
    let keyframe = |key| {
        let data = Fields::object(key, "EasingData");
        let id = data.integer("Type", 0);
        // A custom curve goes by the heights of its points, and an elastic one has its period in X.
        let coordinate = if id == -1 { "Y" } else { "X" };
        let parameters = data
            .list("Points")
            .map(|point| point.number(coordinate, 0.0));
        let easing = if key.flag("Tween", true) {
            easing(key, id, parameters)
        } else {
            Easing::Hold
        };
        Keyframe {
            time: key.number("FrameIndex", 0.0),
            value: key,
            easing,
        }
    };
    let keys = Keys(line.list("Frames").map(keyframe).collect());
    Some(match property {
        "CColor" | "Color" => {
            let color = |key| v2::color(key, "Color");
            let mut channels = vec![Channel::Tint(keys.all(|key| color(key).with_alpha(255)))];
            // The one engine that played such files had no other key for the opacity.
            if property == "Color" && line.source.dialect == Dialect::Csb {
                channels.push(Channel::Opacity(
                    keys.all(|key| f32::from(color(key).a) / 255.0),
                ));
            }
            channels
        }
        "Alpha" => vec![Channel::Opacity(
            keys.all(|key| f32::from(key.byte("Value", 0)) / 255.0),
        )],
        "FileData" | "Texture" if matches!(target.content, Content::Image(_)) => {
            keep_size_as_fallback(target);
            keys.pictures(|key| v2::picture(key.object("TextureFile")))
        }
        "BlendFunc" => vec![Channel::Blend(keys.all(v2::blend))],
        "ActionValue" => vec![Channel::Nested(keys.all(nested))],
        _ => keys.shared(property, ["X", "Y"], "Value")?,
    })
}

/// Picture keys make the size automatic, and the saved one stands in if a picture is missing.
fn keep_size_as_fallback(node: &mut Node) {
    for span in [&mut node.layout.x, &mut node.layout.y] {
        if let Size::Length(saved) = span.size {
            span.fallback = saved.units;
        }
    }
}

fn nested(key: Fields<'_>) -> Nested {
    let looped = match key.word("InnerActionType") {
        "SingleFrame" => return Nested::Hold(key.number("SingleFrameIndex", 0.0)),
        kind => kind != "NoLoopAction",
    };
    // The editor spells the key so.
    let clip = key.text("CurrentAniamtionName", "");
    Nested::Play {
        clip: if clip == "-- ALL --" { "".into() } else { clip },
        looped,
    }
}

/// The timeline of a `nodeTree` file, unless it is empty.
pub(super) fn of_node_tree(
    action: Fields<'_>,
    target_of: impl Fn(i32) -> Option<NodeId>,
) -> Option<Timeline> {
    let line_tracks = |line: Fields<'_>| {
        let property = line.word("frameType").trim_end_matches("Frame");
        let target = target_of(line.integer("actionTag", 0));
        tracks(line, property, target, node_tree_channels(line, property))
    };
    let timeline = Timeline {
        frame_rate: Some(frame_rate(action.number("speed", 1.0))),
        length: action.number("duration", 0.0),
        tracks: action.list("timelines").flat_map(line_tracks).collect(),
        ..Timeline::default()
    };
    (!timeline.tracks.is_empty()).then_some(timeline)
}

fn node_tree_channels(line: Fields<'_>, property: &str) -> Option<Vec<Channel>> {
    let keyframe = |key| {
        let easing = if Fields::flag(key, "tween", false) {
            Easing::Linear
        } else {
            Easing::Hold
        };
        Keyframe {
            time: key.number("frameIndex", 0.0),
            value: key,
            easing,
        }
    };
    let keys = Keys(line.list("frames").map(keyframe).collect());
    Some(match property {
        "Rotation" => vec![Channel::Rotation(
            keys.all(|key| key.number("rotation", 0.0).to_radians()),
        )],
        "Color" => vec![
            Channel::Tint(keys.all(|key| key.rgb(["red", "green", "blue"], Color::WHITE))),
            Channel::Opacity(keys.all(|key| key.opacity("alpha"))),
        ],
        "Texture" => keys.pictures(node_tree_picture),
        _ => keys.shared(property, ["x", "y"], "value")?,
    })
}

/// A texture key names a frame if the file has sheets, and otherwise a file.
fn node_tree_picture(key: Fields<'_>) -> Option<PictureRef> {
    let name = key.word("value");
    let has_sheets = !key.source.top.at("textures").items().is_empty();
    match name {
        "" => None,
        _ if has_sheets => Some(PictureRef::Frame {
            name: name.into(),
            sheet: None,
        }),
        _ => Some(PictureRef::File(key.source.path(name))),
    }
}
