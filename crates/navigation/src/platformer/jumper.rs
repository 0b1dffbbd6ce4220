//! How a character moves, and the moves that it can try.

use crate::NavigationError;
use kelapa_tilemap_collision::{Body, Character, CharacterSettings, Fixed, FixedVec, TileSource};

/// A move that has not landed after this many ticks is given up.
pub(super) const MAX_TICKS: u32 = 3600;

/// How a character runs and jumps. Speeds are distances a tick.
///
/// Each tick, gravity is added to its falling speed, a jump replaces that speed, and the character
/// steps. Ground and ceilings stop it. It turns at once, also in the air.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Jumper {
    /// How fast it runs. Over zero.
    pub speed: Fixed,
    /// How fast it leaves the ground. Zero if it cannot jump.
    pub jump: Fixed,
    /// What a tick adds to its falling speed. Over zero.
    pub gravity: Fixed,
    /// The fastest that it falls. Over zero.
    pub max_fall: Fixed,
}

impl Jumper {
    pub(super) fn check(&self) -> Result<(), NavigationError> {
        let fields = [
            ("speed", self.speed, Fixed(1)),
            ("jump", self.jump, Fixed::ZERO),
            ("gravity", self.gravity, Fixed(1)),
            ("max_fall", self.max_fall, Fixed(1)),
        ];
        for (name, value, least) in fields {
            if !(least..=Body::MAX_SIDE).contains(&value) {
                return Err(NavigationError::BadMotion { name, value });
            }
        }
        Ok(())
    }

    /// The ticks from the start of a jump to its top.
    pub(super) fn ticks_rising(&self) -> u32 {
        ((self.jump.0 / self.gravity.0) as u32).min(MAX_TICKS)
    }

    /// How far from its body a step of the character can be affected by a tile.
    pub(super) fn feelers(&self, settings: &CharacterSettings) -> Fixed {
        let steepest = settings.max_slope.0 / Fixed::PIXEL.0 + 1;
        let allowances = [settings.snap, settings.step_up, settings.corner_correction];
        let longest_step = self.speed + self.speed * steepest.max(1) + self.jump.max(self.max_fall);
        let add = |sum: Fixed, allowance: Fixed| sum + allowance.max(Fixed::ZERO);
        allowances.into_iter().fold(longest_step, add)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) enum Launch {
    /// It only runs, and falls if the ground ends.
    Run,
    DropThrough,
    Jump,
}

/// What the controls do during one link.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Manoeuvre {
    /// The left edge that it steers to. With none it just falls.
    pub(super) target: Option<Fixed>,
    pub(super) launch: Launch,
    /// The ticks that it runs before the launch.
    pub(super) run_up: u32,
    /// The ticks after the launch for which it does not steer, to get round an overhang.
    pub(super) pause: u32,
}

impl Manoeuvre {
    pub(super) const FALL: Self = Self {
        target: None,
        launch: Launch::Run,
        run_up: 0,
        pause: 0,
    };
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Progress {
    Going,
    Landed,
    Failed,
}

/// A manoeuvre under way. Planning and following both run this, so they cannot disagree.
#[derive(Clone, Copy, Debug)]
pub(super) struct Attempt {
    manoeuvre: Manoeuvre,
    pub(super) ticks: u32,
    fall: Fixed,
}

impl Attempt {
    pub(super) fn new(manoeuvre: Manoeuvre) -> Self {
        Self {
            manoeuvre,
            ticks: 0,
            fall: Fixed::ZERO,
        }
    }

    pub(super) fn tick(
        &mut self,
        jumper: &Jumper,
        map: &(impl TileSource + ?Sized),
        character: &mut Character,
    ) -> Progress {
        let Manoeuvre { target, run_up, .. } = self.manoeuvre;
        self.fall = (self.fall + jumper.gravity).min(jumper.max_fall);
        if self.ticks == run_up {
            match self.manoeuvre.launch {
                Launch::Run => {}
                _ if !character.state().is_grounded() => return Progress::Failed,
                Launch::DropThrough => character.drop_through(),
                Launch::Jump => self.fall = -jumper.jump,
            }
        }
        let before = character.body.position;
        let is_paused = (run_up..run_up + self.manoeuvre.pause).contains(&self.ticks);
        let run = match target {
            Some(x) if !is_paused => (x - before.x).clamp(-jumper.speed, jumper.speed),
            _ => Fixed::ZERO,
        };
        let state = character.step(map, &[], FixedVec::new(run, self.fall));
        self.ticks += 1;

        let is_stopped = match self.fall < Fixed::ZERO {
            true => state.hit_ceiling,
            false => state.is_grounded(),
        };
        if is_stopped {
            self.fall = Fixed::ZERO;
        }
        let after = character.body.position;
        let was_trapped = state.refused || state.crushed || state.stuck && target.is_some();
        if was_trapped || self.ticks > MAX_TICKS {
            Progress::Failed
        } else if !state.is_grounded() {
            Progress::Going
        } else if target.is_none_or(|x| x == after.x) {
            Progress::Landed
        } else if after == before {
            Progress::Failed
        } else {
            Progress::Going
        }
    }
}
