//! The games that tuning learns from.

use std::time::Instant;

use fastrand::Rng;
use mab_model::{Attributes, Control, Setup, Side, Unit};

use crate::board::Candidate;
use crate::eval::Trace;
use crate::{Limits, Player, Question};

/// The openings that are tried for one that is level.
const TRIES: usize = 12;
/// An opening is level if neither side can expect more than this share of the point.
const LEVEL: f64 = 0.8;
/// A game ends once a side has expected this share for several plies.
const DECIDED: f64 = 0.992;
const DECIDED_PLIES: usize = 4;
/// It also ends once it has been dead level for so many plies, or is this long.
const DEAD_PLIES: usize = 24;
const MOST_PLIES: usize = 240;
/// A position's target is this much what came after it, and for the rest its own search.
const HINDSIGHT: f64 = 0.85;

/// Plays a game, unless it is stopped. Returns its quiet positions, each with White's share of the point.
pub(super) fn play(
    player: &mut Player,
    start: &Setup,
    nodes: u64,
    dice: &mut Rng,
    control: &Control,
) -> Option<Vec<(Trace, f32)>> {
    let mut openings = Vec::new();
    for _ in 0..TRIES {
        let seed = dice.u64(..);
        open(player, start, seed);
        let tilt = think(player, start, nodes / 4, control).map_or(1.0, |(_, share)| (share - 0.5).abs());
        openings.push((tilt, seed));
        if tilt < LEVEL - 0.5 {
            break;
        }
    }
    open(player, start, openings.iter().min_by(|one, other| one.0.total_cmp(&other.0))?.1);
    let mut plies: Vec<(Option<Trace>, f64)> = Vec::new();
    let mut target = loop {
        let latest = |count, holds: &dyn Fn(f64) -> bool| {
            plies.len() >= count && plies.iter().rev().take(count).all(|ply| holds(ply.1))
        };
        if latest(DECIDED_PLIES, &|share| share.max(1.0 - share) > DECIDED)
            || latest(DEAD_PLIES, &|share| (share - 0.5).abs() < 0.012)
            || plies.len() >= MOST_PLIES
        {
            break plies[plies.len() - 1].1;
        }
        let found = think(player, start, nodes, control);
        let searcher = &mut player.searchers[0];
        let Some((best, share)) = found.filter(|_| searcher.adjudged(0).is_none()) else {
            break searcher
                .board
                .outcome()
                .and_then(|outcome| outcome.winner)
                .map_or(0.5, |side| f64::from(side == Side::White));
        };
        let is_quiet = !best.is_loud() && !searcher.facts().in_check && share > 0.0 && share < 1.0;
        plies.push((is_quiet.then(|| searcher.board.trace()).flatten(), share));
        searcher.advance(best);
        if control.is_stopped() {
            break share;
        }
    };
    let label = |(trace, share): (Option<Trace>, f64)| {
        target = HINDSIGHT * target + (1.0 - HINDSIGHT) * share;
        Some((trace?, target as f32))
    };
    (!control.is_stopped()).then(|| plies.into_iter().rev().filter_map(label).collect())
}

/// Sets up a position by chance: some moves in, and often with units missing, since only
/// unequal armies show what a piece is worth.
fn open(player: &mut Player, start: &Setup, seed: u64) {
    let variant = player.arena.variant();
    let is_royal =
        |unit: &Unit| variant.piece(unit.kind).royal || unit.attributes.contains(Attributes::ROYAL);
    let (mut dice, mut setup, searcher) = (Rng::with_seed(seed), start.clone(), &mut player.searchers[0]);
    let share = [0.0, 0.08, 0.2, 0.45][dice.usize(..4)];
    setup.units.retain(|_, unit| is_royal(unit) || dice.f64() >= share);
    setup.unmoved.retain(|square| setup.units.contains_key(square));
    setup.en_passant = setup.en_passant.filter(|step| setup.units.contains_key(&step.victim));
    // What is missing may have opened a line to the king who is not to move.
    searcher.set_up(&Setup { turn: !setup.turn, en_passant: None, ..setup.clone() });
    let is_playable = !searcher.facts().in_check;
    searcher.set_up(if is_playable { &setup } else { start });
    for _ in 0..dice.usize(3..9) {
        if let Some(candidate) = dice.choice(searcher.board.legal_moves()) {
            searcher.advance(candidate);
        }
    }
}

/// The best move and White's share of the point, if there is a move.
fn think(player: &mut Player, start: &Setup, nodes: u64, control: &Control) -> Option<(Candidate, f64)> {
    let question = Question::new(start, &[], Limits { nodes: Some(nodes), ..Limits::default() }, control);
    let thought = player.search(question, Instant::now(), &mut |_| {});
    let searcher = &mut player.searchers[0];
    let (best, score) = (searcher.find(thought.best()?)?, thought.lines[0].score);
    Some((best, if searcher.facts().turn == Side::White { score } else { -score }.expectation()))
}
