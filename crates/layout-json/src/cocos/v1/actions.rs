//! The actions of 1.x, as timelines in seconds.

use super::{Tags, geometry::Origin};
use crate::cocos::{
    fields::{Fields, as_number},
    timeline::{easing, report_if_placed},
};
use alloc::vec::Vec;
use kelapa_action::{Easing, Keyframe, Keyframes};
use kelapa_core::Color;
use kelapa_layout::{Channel, Timeline, Track, Tree};

pub(super) fn timeline(action: Fields<'_>, tags: &Tags, tree: &Tree) -> Timeline {
    let mut timeline = Timeline {
        name: action.text("name", ""),
        looped: action.flag("loop", false),
        ..Timeline::default()
    };
    let frame_time = action.number("unittime", 0.1).max(0.0);
    for entry in action.list("actionnodelist") {
        let Some(&(target, origin)) = tags.get(&entry.integer("ActionTag", 0)) else {
            entry.warn(format_args!(
                "a part of `{}` is skipped, since no widget has its action tag",
                timeline.name
            ));
            continue;
        };
        let mut keys: Vec<Fields<'_>> = entry.list("actionframelist").collect();
        keys.sort_by_cached_key(|key| key.integer("frameid", 0));
        let mut keys = Keys {
            keys,
            frame_time,
            length: &mut timeline.length,
        };
        if keys.has_movement() {
            report_if_placed(entry, tree, target);
        }
        for channel in keys.channels(origin).into_iter().flatten() {
            timeline.tracks.push(Track { target, channel });
        }
    }
    timeline
}

const POSITION: [&str; 2] = ["positionx", "positiony"];

/// The keys of one widget, in order.
struct Keys<'a, 'l> {
    keys: Vec<Fields<'a>>,
    frame_time: f32,
    /// The time of the action's last key so far.
    length: &'l mut f32,
}

impl Keys<'_, '_> {
    /// Whether the position changes. The editor stores one in each key even if it does not.
    fn has_movement(&self) -> bool {
        let keys = self.keys.iter().filter(|key| key.has(POSITION[0]));
        let positions: Vec<_> = keys.map(|key| key.pair(POSITION, 0.0)).collect();
        positions.windows(2).any(|pair| pair[0] != pair[1])
    }

    /// A channel for each property that some key has.
    fn channels(&mut self, origin: Origin) -> [Option<Channel>; 5] {
        let position = self.of("positionx", |key| origin.point(key.pair(POSITION, 0.0)));
        let scale = self.of("scalex", |key| key.pair(["scalex", "scaley"], 1.0));
        let mut last_angle = None;
        let rotation = self.of("rotation", |key| {
            let target = key.number("rotation", 0.0);
            let angle = last_angle.map_or(target, |last| short_way(last, target));
            last_angle = Some(angle);
            angle.to_radians()
        });
        let opacity = self.of("opacity", |key| key.opacity("opacity"));
        let tint = self.of("colorr", |key| {
            key.rgb(["colorr", "colorg", "colorb"], Color::WHITE)
        });
        [
            position.map(Channel::Position),
            scale.map(Channel::Scale),
            rotation.map(Channel::Rotation),
            opacity.map(Channel::Opacity),
            tint.map(Channel::Tint),
        ]
    }

    /// The keys that have `marker`. The first plays at once, and each segment takes the easing of
    /// its end.
    fn of<V>(
        &mut self,
        marker: &str,
        mut value: impl FnMut(Fields<'_>) -> V,
    ) -> Option<Keyframes<V>> {
        let keys: Vec<Fields<'_>> = self
            .keys
            .iter()
            .copied()
            .filter(|key| key.has(marker))
            .collect();
        let first_frame = keys.first()?.number("frameid", 0.0);
        let mut keyframes = Vec::with_capacity(keys.len());
        for (index, &key) in keys.iter().enumerate() {
            let frame = key.number("frameid", 0.0) - first_frame;
            let time = (frame * self.frame_time).min(f32::MAX);
            *self.length = self.length.max(time);
            let easing = keys
                .get(index + 1)
                .map_or(Easing::Linear, |&end| easing_to(end));
            keyframes.push(Keyframe {
                time,
                value: value(key),
                easing,
            });
        }
        Some(keyframes.into_iter().collect())
    }
}

/// The easing of the segment that ends at this key.
fn easing_to(end: Fields<'_>) -> Easing {
    let id = end.integer("tweenType", 0);
    let parameters = end
        .list("tweenParameter")
        .map(|number| as_number(number.value).unwrap_or(0.0) as f32);
    // Only a custom curve reads its parameters.
    let count = if id == -1 { 4 } else { 0 };
    easing(end, id, parameters.take(count))
}

/// The angle in degrees that the engine ends at when it turns from `last` to `target`.
fn short_way(last: f32, target: f32) -> f32 {
    let turn = target - last % 360.0;
    let excess = if turn.abs() > 180.0 {
        360f32.copysign(turn)
    } else {
        0.0
    };
    last + turn - excess
}
