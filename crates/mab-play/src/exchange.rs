//! Static exchange evaluation: captures on one square, cheapest unit first, by walks alone.

use mab_board::SquareSet;
use mab_model::{Side, Unit};
use mab_rules::{Army, Instance, Position, Rules};

use crate::board::Candidate;
use crate::eval::Evaluator;

/// Whether `candidate` ends at least `threshold` up, when either side may stop taking.
pub(crate) fn wins<I: Instance>(
    rules: &Rules<I>,
    evaluator: &Evaluator,
    position: &Position<I>,
    candidate: &Candidate,
    threshold: i32,
) -> bool {
    let (made, mover, chart) = (candidate.made, position.turn(), &evaluator.chart);
    let mut balance = i32::from(candidate.gain) - threshold;
    // Where a capture has effects, walks cannot tell what a recapture would win.
    let is_opaque = !I::ORTHODOX && chart.laws.has_effects && !chart.laws.has_contagion();
    if balance < 0 || is_opaque || made.is_castling() || position.royals().contains(made.from()) {
        return balance >= 0;
    }
    let (army, target) = (rules.army(), made.to());
    let mut at_stake = evaluator.worth(mover, made.promotion().unwrap_or(candidate.kind));
    let mut occupied = (position.occupied() - I::Set::of(made.from())) | I::Set::of(target);
    // The units next to the target that contagion has just won over.
    let mut infected = I::Set::EMPTY;
    if !I::ORTHODOX && chart.laws.susceptible[!mover] {
        infected = rules.neighbours(target) & chart.at_risk(position, !mover);
    }
    let cheapest = |side: Side, occupied: I::Set| {
        let mut aimed = (army.aimed_at(position, side, target) & occupied) - I::Set::of(target) - infected;
        let enemies = (position.side(!side) & occupied) | infected;
        if !I::ORTHODOX && chart.laws.distancing && rules.neighbours(target).meets(enemies) {
            aimed -= chart.at_risk(position, side);
        }
        if aimed.is_empty() {
            return None;
        }
        chart.cheapest_first.iter().find_map(|&kind| {
            let attacks = |&from: &_| army.attacks(Unit::new(side, kind), from, occupied).contains(target);
            (aimed & position.kind(kind)).into_iter().find(attacks).map(|from| (from, kind))
        })
    };
    // `side` is to capture, and is the one that loses if it does not.
    let mut side = !mover;
    loop {
        balance += if side == mover { at_stake } else { -at_stake };
        if (balance >= 0) != (side == mover) {
            break;
        }
        let Some((from, kind)) = cheapest(side, occupied) else { break };
        occupied.remove(from);
        if position.royals().contains(from) {
            return cheapest(!side, occupied).is_some() != (side == mover);
        }
        (at_stake, side) = (evaluator.worth(side, kind), !side);
    }
    side != mover
}
