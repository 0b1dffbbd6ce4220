//! `model`: fields, computed values, events, and listeners that set each other off.

use crate::digest::Digest;
use kelapa_core::Vec2;
use kelapa_model::{Listeners, model};

#[derive(Debug)]
pub(crate) struct Stung(pub(crate) u32);

model! {
    #[model(events = Stung)]
    pub(crate) struct Score {
        coins: u32,
        health: f32 = 1.0,
        sight: f32,
        points: f32 = |&coins, &health, &sight| coins as f32 * 10.0 + Vec2::new(health, sight).to_angle(),
    }
}

#[derive(Default)]
pub(crate) struct Board {
    pub(crate) digest: Digest,
    pub(crate) score: Score,
}

pub(crate) fn listen(board: &mut Board) -> Listeners<Board> {
    let mut listeners = Listeners::new();
    let score = listeners.track(board, |board: &mut Board| &mut board.score);
    listeners.on(score, Score::POINTS, |board, changes, _| {
        board.digest.add((changes, board.score.points()))
    });
    listeners.on(score, Score::COINS, |board, _, _| {
        board
            .score
            .edit_health(|health| *health = 0.5 + *health / 2.0)
    });
    listeners.on_event(score, |board, Stung(times), _| {
        board
            .score
            .edit_health(|health| *health /= 1.0 + 0.07 * *times as f32);
    });
    listeners
}
