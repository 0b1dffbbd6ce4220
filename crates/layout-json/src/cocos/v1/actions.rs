//! The actions of 1.x, as timelines in seconds.

use super::Tags;
use crate::{
    Channel, Timeline, Track, Tree,
    cocos::{
        fields::{Fields, as_number},
        timeline::{easing, report_if_placed},
    },
};
use alloc::vec::Vec;
use kelapa_action::{Easing, Keyframe, Keyframes};
use kelapa_core::Color;

pub(super) fn timeline(action: Fields<'_>, tags: &Tags, tree: &Tree) -> Timeline {
    let (name, looped) = (action.text("name", ""), action.flag("loop", false));
    let mut timeline = Timeline {
        name,
        looped,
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
        let position = |key: &Fields<'_>| {
            key.has("positionx")
                .then(|| key.pair(["positionx", "positiony"], 0.0))
        };
        let positions: Vec<_> = keys.iter().filter_map(position).collect();
        if positions.windows(2).any(|pair| pair[0] != pair[1]) {
            report_if_placed(entry, tree, target);
        }
        let mut keys = Keys {
            keys,
            frame_time,
            length: &mut timeline.length,
        };
        let mut last_angle = None;
        let channels = [
            keys.of("positionx", |key| {
                origin.point(key.pair(["positionx", "positiony"], 0.0))
            })
            .map(Channel::Position),
            keys.of("scalex", |key| key.pair(["scalex", "scaley"], 1.0))
                .map(Channel::Scale),
            keys.of("rotation", |key| {
                short_way(&mut last_angle, key.number("rotation", 0.0)).to_radians()
            })
            .map(Channel::Rotation),
            keys.of("opacity", |key| key.opacity("opacity"))
                .map(Channel::Opacity),
            keys.of("colorr", |key| {
                key.rgb(["colorr", "colorg", "colorb"], Color::WHITE)
            })
            .map(Channel::Tint),
        ];
        timeline.tracks.extend(
            channels
                .into_iter()
                .flatten()
                .map(|channel| Track { target, channel }),
        );
    }
    timeline
}

/// The keys of one widget, in order.
struct Keys<'a, 'l> {
    keys: Vec<Fields<'a>>,
    frame_time: f32,
    /// The time of the action's last key so far.
    length: &'l mut f32,
}

impl Keys<'_, '_> {
    /// The keys that have `marker`. The first plays at once, and each segment takes the easing of its end.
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
        let keyframes = keys.iter().enumerate().map(|(index, &key)| {
            let time = ((key.number("frameid", 0.0) - first_frame) * self.frame_time).min(f32::MAX);
            *self.length = self.length.max(time);
            let easing = keys.get(index + 1).map_or(Easing::Linear, |&end| {
                let id = end.integer("tweenType", 0);
                let parameters = end
                    .list("tweenParameter")
                    .map(|number| as_number(number.value).unwrap_or(0.0) as f32);
                // Only a custom curve reads its parameters.
                easing(end, id, parameters.filter(|_| id == -1))
            });
            Keyframe {
                time,
                value: value(key),
                easing,
            }
        });
        Some(keyframes.collect())
    }
}

/// The angle in degrees that the engine ends at when it turns from the last one to `target`.
fn short_way(last: &mut Option<f32>, target: f32) -> f32 {
    let angle = last.map_or(target, |last| {
        let turn = target - last % 360.0;
        last + turn
            - if turn.abs() > 180.0 {
                360f32.copysign(turn)
            } else {
                0.0
            }
    });
    *last.insert(angle)
}
