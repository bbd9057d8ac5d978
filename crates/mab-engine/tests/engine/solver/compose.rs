//! Makes a problem by taking moves back from its finale.

use fastrand::Rng;
use mab_model::{Formula, Goal, Kind, Play, Setup, Side, Square, Unit, Variant};

use super::finale::{Finale, loose_units};
use crate::random::{one_in, pick};
use crate::reference::{Move, Reference};

const PAWN: Kind = Kind(0);
const PROBES: u8 = 4;
const RETRACTIONS_TRIED: usize = 12;

#[derive(Clone)]
pub struct Problem {
    /// With the first side to move.
    pub setup: Setup,
    pub stipulation: Formula,
    /// The moves that were taken back. In battle play they may well be refuted.
    pub intention: Vec<Move>,
    /// An estimate of the move sequences to be searched.
    pub nodes: f64,
}

/// Goes back up to `plies` from the finale, while the search stays within `most_nodes`.
pub fn compose(
    rng: &mut Rng,
    variant: &Variant,
    finale: &Finale,
    play: Play,
    plies: usize,
    most_nodes: f64,
) -> Option<Problem> {
    let (mut setup, goal) = (finale.setup.clone(), finale.goal);
    let composer = Composer { variant, reference: Reference::new(variant, &setup) };
    let width = |setup: &Setup| composer.reference.moves(setup).len().max(2) as f64;
    let (finisher, mut intention, mut nodes) = (setup.turn, vec![finale.last], width(&setup));
    let (mut problem, mut sides) = (None, vec![finisher]);
    loop {
        if let Some(stipulation) = stipulation(play, goal, intention.len()) {
            problem =
                Some(Problem { setup: setup.clone(), stipulation, intention: intention.clone(), nodes });
        }
        let side = match play {
            Play::Series => finisher,
            _ if play.is_help() || play.is_battle() => !setup.turn,
            _ => !finisher,
        };
        // A defender with few moves is more likely to be lost.
        let defends = play.is_battle() && (side == finisher) != (play == Play::Direct);
        let choices = (0..if defends { 6 } else { 1 }).filter_map(|_| composer.retract(rng, &setup, side));
        let Some((before, made)) = choices.min_by_key(|(before, _)| width(before) as u32) else { break };
        nodes = composer.estimate(rng, &before, &[&[side], &sides[..]].concat());
        if problem.is_some() && (intention.len() > plies || nodes > most_nodes) {
            break;
        }
        intention.insert(0, made);
        sides.insert(0, side);
        setup = before;
    }
    // With a move to spare, the intention is a short solution.
    let mut problem = problem?;
    let spare = if play.is_help() || play.is_battle() { 200.0 } else { 20.0 };
    if rng.bool() && problem.nodes * spare < most_nodes {
        problem.stipulation.moves += 1;
        problem.nodes *= spare;
    }
    Some(problem)
}

/// The stipulation whose solutions have this many plies, if there is one.
fn stipulation(play: Play, goal: Goal, plies: usize) -> Option<Formula> {
    let (plies, odd) = (plies as u16, plies % 2 == 1);
    let moves = match play {
        Play::Direct => odd.then_some(plies / 2 + 1)?,
        Play::Series => plies,
        _ if play.is_battle() => (!odd).then_some(plies / 2)?,
        _ if play.is_help() => plies / 2,
        _ => plies - 1,
    };
    (moves > 0).then_some(Formula { half: play.is_help() && odd, ..Formula::new(play, goal, moves) })
}

struct Composer<'a> {
    variant: &'a Variant,
    reference: Reference,
}

impl Composer<'_> {
    /// Knuth's estimate of the move sequences in which `sides` move in turn: the mean of a few probes.
    fn estimate(&self, rng: &mut Rng, start: &Setup, sides: &[Side]) -> f64 {
        let mut probe = || {
            let (mut setup, mut nodes) = (start.clone(), 1.0);
            for &side in sides {
                if setup.turn != side {
                    (setup.turn, setup.en_passant) = (side, None);
                }
                let playable = !self.reference.in_check(&setup, !side);
                let moves = if playable { self.reference.moves(&setup) } else { Vec::new() };
                // A probe that dies says little about the others, so it counts a few moves still.
                nodes *= moves.len().max(3) as f64;
                if let Some(made) = rng.choice(moves) {
                    setup = self.reference.play(&setup, &made).0;
                }
            }
            nodes
        };
        (0..PROBES).map(|_| probe()).sum::<f64>() / f64::from(PROBES)
    }

    /// A position from which a move by `side` leads to `setup`, and that move.
    fn retract(&self, rng: &mut Rng, setup: &Setup, side: Side) -> Option<(Setup, Move)> {
        let own = loose_units(self.variant, setup).into_iter().filter(|at| setup.units[at].side == side);
        let movers = setup.en_passant.map_or_else(|| own.collect(), |passed| vec![passed.victim]);
        (0..RETRACTIONS_TRIED).find_map(|_| {
            let to = *rng.choice(&movers).filter(|to| setup.units[to].side == side)?;
            let (before, from) = self.unmake(rng, setup, to)?;
            let leads_back = |made: &Move| {
                let after = self.reference.play(&before, made).0;
                let passing = if setup.turn == side { None } else { after.en_passant };
                (&after.units, passing) == (&setup.units, setup.en_passant)
                    && self.reference.decided(&after).is_none()
            };
            let moves = self.reference.moves(&before).into_iter();
            let made = moves.filter(|made| (made.from, made.to) == (from, to)).find(leads_back)?;
            (!self.reference.in_check(&before, !side)).then_some((before, made))
        })
    }

    /// Puts the unit on `to` where it may have come from. It may have captured, promoted or infected.
    fn unmake(&self, rng: &mut Rng, setup: &Setup, to: Square) -> Option<(Setup, Square)> {
        let (board, side) = (&self.variant.geometry, setup.units[&to].side);
        let ordinary = |kind: &Kind| !self.variant.piece(*kind).royal;
        let mut before = Setup { turn: side, en_passant: None, ..setup.clone() };
        let mut unit = before.units.remove(&to)?;
        if board.rank_for(side, to) == board.ranks() && ordinary(&unit.kind) && !one_in(rng, 4) {
            unit.kind = PAWN;
        }
        if one_in(rng, 5) {
            let kinds: Vec<_> = self.variant.kinds().filter(ordinary).collect();
            before.units.insert(to, Unit::new(!side, pick(rng, &kinds)));
        }
        if self.variant.conditions.iter().any(|used| used.name == "Pandemic") && rng.bool() {
            let near = loose_units(self.variant, &before)
                .into_iter()
                .filter(|&at| board.neighbours(to).any(|next| next == at));
            for square in near
                .filter(|at| setup.units[at].side == side && ordinary(&setup.units[at].kind))
                .collect::<Vec<_>>()
            {
                before.units.insert(square, Unit { side: !side, ..setup.units[&square] });
            }
        }
        let mut origins: Vec<_> =
            board.squares().filter(|&at| setup.unit(at).is_none() && !board.is_hole(at)).collect();
        rng.shuffle(&mut origins);
        let from = origins.into_iter().find(|&from| {
            let mut arrives = false;
            before.units.insert(from, unit);
            self.reference.walk(&before, from, &mut |made, _| arrives |= made.to == to);
            before.units.remove(&from);
            arrives
        })?;
        before.units.insert(from, unit);
        Some((before, from))
    }
}
