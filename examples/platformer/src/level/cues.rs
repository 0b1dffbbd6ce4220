//! What is seen and heard of each thing that happens.

use kelapa::cues::Cue;

pub(super) const JUMP: Cue = Cue::new("particles/dust.json", "sounds/jump.ogg");
pub(super) const LAND: Cue = Cue::new("particles/dust.json", "sounds/land.ogg");
pub(super) const THROW: Cue = Cue::new("particles/dust.json", "sounds/throw.ogg");
pub(super) const GEM: Cue = Cue::new("particles/sparkle.json", "sounds/gem.ogg");
pub(super) const CHEER: Cue = Cue::new("particles/confetti.json", "sounds/cheer.ogg");
pub(super) const HIT: Cue = Cue::new("particles/shell.json", "sounds/hit.ogg").shaking(2.5);
pub(super) const HURT: Cue = Cue::new("particles/stars.json", "sounds/hurt.ogg").shaking(5.0);
