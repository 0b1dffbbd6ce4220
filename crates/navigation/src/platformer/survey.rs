//! Finding the links from one standing place, by trying moves with the real controller.

use super::jumper::{Attempt, Jumper, Launch, Manoeuvre, Progress};
use crate::space::{Standing, union};
use alloc::vec::Vec;
use kelapa_tilemap_collision::{CellRect, Character, Fixed, FixedVec, IVec2, TileSource};

/// The most columns that a jump or a drop is aimed across.
const MAX_COLUMNS: i32 = 64;

/// How a link gets from one standing place to the next.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum LinkKind {
    /// Along the ground.
    Walk,
    /// Off a ledge, or down through a one-way tile.
    Drop,
    /// Up from the ground.
    Jump,
}

/// One move of a route, which the character has been seen to make.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Link {
    /// The body's position at its start.
    pub from: FixedVec,
    /// The body's position at its end.
    pub to: FixedVec,
    /// How it gets there.
    pub kind: LinkKind,
    /// How long it takes.
    pub ticks: u32,
    pub(super) manoeuvre: Manoeuvre,
}

impl Link {
    /// Time off the ground counts double, so that a character does not hop where it could walk.
    pub(super) fn cost(&self) -> u64 {
        match self.kind {
            LinkKind::Walk => u64::from(self.ticks),
            LinkKind::Drop | LinkKind::Jump => 2 * u64::from(self.ticks),
        }
    }
}

pub(super) struct Survey<'a, M: ?Sized> {
    map: &'a M,
    jumper: &'a Jumper,
    bounds: CellRect,
    start: Character,
    standing: Standing,
    /// The cells that the body has covered in any attempt.
    covered: CellRect,
}

impl<'a, M: TileSource + ?Sized> Survey<'a, M> {
    pub(super) fn new(map: &'a M, jumper: &'a Jumper, bounds: CellRect, start: Character) -> Self {
        Self {
            map,
            jumper,
            bounds,
            start,
            standing: Standing::new(start.body.size, map.tile_size()),
            covered: map.tile_size().cells_under(start.body),
        }
    }

    /// Adds each link that works, with the character as it ends.
    pub(super) fn find_links(&mut self, found: &mut Vec<(Link, Character)>) {
        let own = self.standing.cell(self.start.body.position).x;
        let can_jump = self.jumper.jump > Fixed::ZERO;
        let rising = self.jumper.ticks_rising();
        let columns = self.columns_in_a_jump();

        for column in own - 1..=own + 1 {
            for launch in [Launch::Run, Launch::DropThrough] {
                found.extend(self.attempt(self.toward(column, launch)));
            }
        }
        if can_jump {
            found.extend(self.attempt(self.toward(own, Launch::Jump)));
        }
        for side in [-1, 1] {
            let ledge = self.ticks_to_ledge(own + 2 * side);
            for column in (1..=columns).map(|count| own + side * count) {
                if ledge.is_some() {
                    found.extend(self.attempt(self.toward(column, Launch::Run)));
                }
                if !can_jump {
                    continue;
                }
                let jump = self.toward(column, Launch::Jump);
                for pause in [0, rising / 2, rising] {
                    found.extend(self.attempt(Manoeuvre { pause, ..jump }));
                }
                if let Some(run_up @ 1..) = ledge {
                    found.extend(self.attempt(Manoeuvre { run_up, ..jump }));
                }
            }
        }
    }

    /// The cells in which an edit could change what was found.
    pub(super) fn area(&self) -> CellRect {
        let feelers = self.jumper.feelers(&self.start.settings).min(Fixed::LIMIT);
        let margin = self
            .map
            .tile_size()
            .cell_at(FixedVec::new(feelers, feelers))
            + 1;
        CellRect {
            min: self.covered.min - margin,
            max: self.covered.max + margin,
        }
    }

    /// Runs a manoeuvre to its end.
    pub(super) fn attempt(&mut self, manoeuvre: Manoeuvre) -> Option<(Link, Character)> {
        let mut character = self.start;
        let mut attempt = Attempt::new(manoeuvre);
        let mut has_left_ground = false;
        loop {
            let (progress, cells) = self.tick(&mut attempt, &mut character);
            let is_grounded = character.state().is_grounded();
            has_left_ground |= !is_grounded;
            // What is left of a move that comes down short is a walk, which other links cover.
            let is_short = has_left_ground && is_grounded && self.is_far(&character, manoeuvre);
            let has_fallen_out = cells.min.y >= self.bounds.max.y;
            match progress {
                Progress::Going if !is_short && !has_fallen_out => {}
                Progress::Landed if self.bounds.contains(self.middle_cell(&character)) => break,
                _ => return None,
            }
        }
        let kind = match manoeuvre.launch {
            Launch::Jump => LinkKind::Jump,
            Launch::Run if !has_left_ground => LinkKind::Walk,
            Launch::Run | Launch::DropThrough => LinkKind::Drop,
        };
        let link = Link {
            from: self.start.body.position,
            to: character.body.position,
            kind,
            ticks: attempt.ticks,
            manoeuvre,
        };
        Some((link, character))
    }

    /// How many ticks the character can run towards `column` and still stand, if the ground ends on
    /// the way.
    fn ticks_to_ledge(&mut self, column: i32) -> Option<u32> {
        let mut character = self.start;
        let mut attempt = Attempt::new(self.toward(column, Launch::Run));
        loop {
            let (progress, _) = self.tick(&mut attempt, &mut character);
            if !character.state().is_grounded() {
                return Some(attempt.ticks - 1);
            }
            if progress != Progress::Going {
                return None;
            }
        }
    }

    fn tick(&mut self, attempt: &mut Attempt, character: &mut Character) -> (Progress, CellRect) {
        let progress = attempt.tick(self.jumper, self.map, character);
        let cells = self.map.tile_size().cells_under(character.body);
        self.covered = union(self.covered, cells);
        (progress, cells)
    }

    fn toward(&self, column: i32, launch: Launch) -> Manoeuvre {
        Manoeuvre {
            target: Some(self.standing.position(IVec2::new(column, 0)).x),
            launch,
            ..Manoeuvre::FALL
        }
    }

    /// As far as it runs in three times the rise of a jump, which allows for landing lower down.
    fn columns_in_a_jump(&self) -> i32 {
        let distance = self.jumper.speed * (3 * self.jumper.ticks_rising() as i32);
        let columns = distance.0 / self.map.tile_size().size().x.0;
        (columns + self.standing.span.x + 2).min(MAX_COLUMNS)
    }

    /// Whether the target is further off than the body's width and a tile.
    fn is_far(&self, character: &Character, manoeuvre: Manoeuvre) -> bool {
        let body = character.body;
        let near = body.size.x + self.map.tile_size().size().x;
        let distance = |target: Fixed| target.0.abs_diff(body.position.x.0);
        manoeuvre.target.map_or(0, distance) > near.0 as u32
    }

    fn middle_cell(&self, character: &Character) -> IVec2 {
        super::middle_cell(self.map, character.body)
    }
}
