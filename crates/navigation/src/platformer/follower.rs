//! Taking a character along its route.

use super::jumper::{Attempt, Manoeuvre, Progress};
use super::{Link, Routes};
use crate::space::Tracker;
use crate::{NavigationError, Status};
use alloc::vec::Vec;
use kelapa_tilemap_collision::{Character, FixedVec, IVec2, TileSource};

/// Takes one character to a cell, by stepping it each tick. [`Routes`] has an example.
///
/// Between two links it finds a new route if the map has been edited, or the character is not where
/// it should be. With no route the character stands, or falls.
#[derive(Clone, Debug, Default)]
pub struct RouteFollower {
    goal: IVec2,
    status: Status,
    /// The links that it has not started, with the next one last.
    links: Vec<Link>,
    attempt: Option<Attempt>,
    tracker: Tracker,
    /// Where the character should be when this attempt ends.
    expected: FixedVec,
}

impl RouteFollower {
    /// A follower with no goal.
    pub fn new() -> Self {
        Self::default()
    }

    /// Sets the cell to stand in. A character in the middle of a link ends that first.
    pub fn go_to(&mut self, goal: IVec2) {
        if goal != self.goal || matches!(self.status, Status::Idle | Status::Arrived) {
            self.goal = goal;
            self.status = Status::Searching;
        }
    }

    /// Drops the goal. A character in the middle of a link ends that first.
    pub fn stop(&mut self) {
        self.status = Status::Idle;
        self.links.clear();
    }

    /// What it was doing after its last step.
    pub fn status(&self) -> Status {
        self.status
    }

    /// Whether it is searching or moving.
    pub fn is_on_its_way(&self) -> bool {
        matches!(self.status, Status::Searching | Status::Moving)
    }

    /// Moves `character` by one tick. Call it in place of `Character::step`.
    ///
    /// # Errors
    /// Fails as [`Routes::find`] does. The goal is then dropped.
    pub fn step(
        &mut self,
        routes: &mut Routes,
        map: &(impl TileSource + ?Sized),
        character: &mut Character,
    ) -> Result<(), NavigationError> {
        routes.jumper.check().inspect_err(|_| self.stop())?;
        let mut attempt = match self.attempt.take() {
            Some(attempt) => attempt,
            None => {
                self.keep_route_true(routes, map, character)
                    .inspect_err(|_| self.stop())?;
                let link = self.links.pop();
                self.expected = link.map_or(character.body.position, |link| link.to);
                Attempt::new(link.map_or(Manoeuvre::FALL, |link| link.manoeuvre))
            }
        };
        let progress = attempt.tick(&routes.jumper, map, character);
        let is_as_planned =
            progress == Progress::Landed && character.body.position == self.expected;
        match (progress, self.status) {
            (Progress::Going, _) => self.attempt = Some(attempt),
            (_, Status::Moving) if !is_as_planned => self.status = Status::Searching,
            (_, Status::Moving) if self.links.is_empty() => self.status = Status::Arrived,
            _ => {}
        }
        Ok(())
    }

    fn keep_route_true(
        &mut self,
        routes: &mut Routes,
        map: &(impl TileSource + ?Sized),
        character: &Character,
    ) -> Result<(), NavigationError> {
        let edits = self.tracker.edits(map);
        let was_edited = edits.is_none_or(|mut cells| cells.next().is_some());
        let needs_route = match self.status {
            Status::Idle | Status::Arrived => false,
            Status::Searching => true,
            Status::Moving | Status::Blocked => {
                was_edited || character.body.position != self.expected
            }
        };
        if needs_route {
            let route = routes.find(map, character, self.goal)?;
            self.links.clear();
            self.links.extend(route.unwrap_or_default().iter().rev());
            self.status = route.map_or(Status::Blocked, |_| Status::Moving);
        }
        Ok(())
    }
}
