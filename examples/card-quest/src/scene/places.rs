//! The figures and triggers of a map. Walking into one runs the script that it is named after.

use kelapa::app::Error;
use kelapa::atlas::{Atlas, FrameId};
use kelapa::script::Variables;
use kelapa::tiled::Map;
use kelapa::tilemap_collision::{EMPTY, FixedVec, Grid, SOLID, TileSource};
use kelapa::{Insets, Rect, Vec2};
use std::mem;

/// A figure is in the way, so it is met from this far off.
const REACH: f32 = 2.0;
/// A tap this near to a figure is meant for it.
const TAP_REACH: f32 = 4.0;

#[derive(Debug)]
pub(crate) struct Place {
    pub(crate) script: String,
    pub(crate) area: Rect,
    figure: Option<FrameId>,
    /// The variable that removes it.
    unless: String,
    is_there: bool,
    holds_hero: bool,
}

#[derive(Debug)]
pub(crate) struct Places(pub(crate) Vec<Place>);

impl Places {
    pub(super) fn of(map: &Map, atlas: &Atlas) -> Result<Self, Error> {
        let mut places = Vec::new();
        for object in map.objects().filter(|object| object.class != "arrival") {
            let text = |name: &str| object.properties.get(name).and_then(|value| value.as_str());
            let figure = text("picture")
                .map(|picture| atlas.get(picture))
                .transpose()?;
            let area = Rect::at(object.position, object.size)
                .inset(Insets::all(if figure.is_some() { -REACH } else { 0.0 }));
            let unless = text("unless").unwrap_or_default().into();
            places.push(Place {
                script: object.name.clone(),
                area,
                figure,
                unless,
                is_there: false,
                holds_hero: false,
            });
        }
        Ok(Self(places))
    }

    /// Adds and removes places as the story's variables say.
    pub(crate) fn follow(
        &mut self,
        variables: &Variables,
        obstacles: &mut Grid,
    ) -> Result<(), Error> {
        for place in &mut self.0 {
            let is_there = !variables.flag(&place.unless);
            if mem::replace(&mut place.is_there, is_there) != is_there && place.figure.is_some() {
                let cell = obstacles
                    .tile_size()
                    .cell_at(FixedVec::from_vec2(place.area.center()));
                obstacles.set(cell, if is_there { SOLID } else { EMPTY })?;
            }
        }
        Ok(())
    }

    /// The script of a place that the hero was not in when last asked. A hero on the way to a
    /// `tap` meets only the figure that was tapped, and not those that the path brushes past.
    pub(super) fn entered(&mut self, hero: Rect, tap: Option<Vec2>) -> Option<&str> {
        let mut entered = None;
        for place in &mut self.0 {
            let holds_hero = place.area.overlaps(hero);
            let held_hero = mem::replace(&mut place.holds_hero, holds_hero);
            let tappable = place.area.inset(Insets::all(-TAP_REACH));
            let is_passed =
                place.figure.is_some() && tap.is_some_and(|tap| !tappable.contains(tap));
            if holds_hero && !held_hero && place.is_there && !is_passed {
                entered = Some(place.script.as_str());
            }
        }
        entered
    }

    pub(super) fn figures(&self) -> impl Iterator<Item = (FrameId, Vec2)> {
        self.0
            .iter()
            .filter(|place| place.is_there)
            .filter_map(|place| Some((place.figure?, place.area.center() + Vec2::Y * 3.0)))
    }
}
