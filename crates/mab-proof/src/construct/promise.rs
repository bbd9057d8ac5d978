//! A guess at how far a position is from the target. Nothing that Mab proves rests on it.

use mab_board::SquareSet;
use mab_model::{Finish, Side};
use mab_rules::{Instance, Move, Position, Rules, Upshot};

use crate::aim::Aim;
use crate::bound::{Bound, Scratch};
use crate::rhythm::Rhythm;

// What each thing weighs. These are guesses that do well on Leroux's tasks.
const UNIT: i32 = 16;
const STEP: i32 = 4;
const VICTIM: i32 = 4;
const BLOCK: i32 = 12;
const INFECTION: i32 = 8;
const NO_CHECK: i32 = 8;
const FLIGHT: i32 = 4;
const SHIELD: i32 = 8;
const NEIGHBOUR: i32 = 4;
const LOST_RIGHT: i32 = 1000;

pub struct Promise<'a, I: Instance> {
    pub rules: &'a Rules<I>,
    pub aim: &'a Aim<'a, I>,
    pub bound: Option<&'a Bound<'a, I>>,
    /// The plies that are left.
    pub plies: u16,
    /// Whether the game may end sooner.
    pub is_open: bool,
}

impl<I: Instance> Promise<'_, I> {
    /// Lower is nearer. `list` is room to work in.
    pub fn score(&self, position: &Position<I>, scratch: &mut Scratch<I>, list: &mut Vec<Move>) -> i32 {
        let (aim, turn) = (self.aim, position.turn());
        let distance = match self.bound {
            Some(bound) => bound.distance(position, Rhythm::Alternate.moves(turn, self.plies), scratch),
            None => 4 * (aim.known.occupied() - aim.placed(position)).len() as i32,
        };
        let mut score = STEP * distance + if aim.keeps_rights(position) { 0 } else { LOST_RIGHT };
        for side in Side::BOTH {
            score += self.numbers(position, side, list);
        }
        if aim.target.check || aim.target.finish.is_some() {
            let last = if self.plies.is_multiple_of(2) { turn } else { !turn };
            let victims = Side::BOTH.into_iter().filter(|&side| self.is_open || side == last);
            score += victims.map(|side| self.freedom(position, side, list)).min().unwrap_or(0);
        }
        score
    }

    fn moves_of(&self, position: &Position<I>, side: Side, list: &mut Vec<Move>) {
        list.clear();
        self.rules.moves(&position.for_side(side), list);
    }

    /// The units of `side` that the enemy can infect.
    fn at_risk(&self, position: &Position<I>, side: Side) -> I::Set {
        match self.rules.upshot() {
            Some(Upshot::Contagion { susceptible, royals: true, .. }) if susceptible[side] => {
                position.side(side)
            }
            Some(Upshot::Contagion { susceptible, .. }) if susceptible[side] => {
                position.side(side) - position.royals()
            }
            _ => I::Set::EMPTY,
        }
    }

    /// How far `side` is from its number of units.
    fn numbers(&self, position: &Position<I>, side: Side, list: &mut Vec<Move>) -> i32 {
        let (rules, units) = (self.rules, position.side(side).len() as i32);
        let excess = units - self.aim.most[side];
        if excess <= 0 {
            return UNIT * (self.aim.fewest[side] - units).max(0);
        }
        self.moves_of(position, !side, list);
        let (spare, ends) =
            (position.side(side) - self.aim.placed(position), list.iter().map(|made| made.to()));
        let (ends, at_risk) = (ends.collect::<I::Set>(), self.at_risk(position, side) & spare);
        if at_risk.is_empty() {
            return UNIT * excess - VICTIM * ((ends & spare).len() as i32).min(2);
        }
        // The infections that would finish the job, of which only the first need be playable.
        let fullest = |squares: I::Set, left: I::Set| {
            let blocks = squares.into_iter().map(|square| rules.neighbours(square) & left);
            blocks.max_by_key(|block| block.len()).unwrap_or(I::Set::EMPTY)
        };
        let next = fullest(ends, at_risk);
        let (mut left, mut blocks) = (at_risk, 0);
        while ((at_risk - left).len() as i32) < excess && !left.is_empty() {
            let block = fullest(rules.around(left), left);
            left = if block.is_empty() { block } else { left - block };
            blocks += 1;
        }
        UNIT * excess + BLOCK * blocks - INFECTION * (next.len() as i32).min(excess)
    }

    /// How far `side` is from being checked, or from having no move.
    fn freedom(&self, position: &Position<I>, side: Side, list: &mut Vec<Move>) -> i32 {
        let (rules, finish, kings) = (self.rules, self.aim.target.finish, position.royal(side));
        let mut score = 0;
        self.moves_of(position, side, list);
        if finish.is_some() {
            let flights = list.iter().filter(|made| kings.contains(made.from())).count() as i32;
            let others = list.len() as i32 - flights;
            score += FLIGHT * flights + if finish == Some(Finish::Mate) { others / 4 } else { 2 * others };
        }
        if finish == Some(Finish::Stalemate) {
            return score;
        }
        // Whoever keeps his distance can check only a king who stands alone, and needs his own.
        if !self.at_risk(position, !side).is_empty() {
            let board = &rules.variant().geometry;
            let gap = kings.first().zip(position.royal(!side).first());
            let (near, own) = (rules.around(kings), position.side(side) - kings);
            let parries = list.iter().filter(|made| own.contains(made.from()) && near.contains(made.to()));
            score += SHIELD * (rules.around(near) & own).len() as i32;
            score += NEIGHBOUR
                * ((near - rules.around(position.royal(!side))).len() as i32 + parries.count() as i32);
            score += gap.map_or(0, |(one, other)| 2 * board.squared_distance(one, other).isqrt() as i32);
        }
        let mut near = rules.around(kings).into_iter();
        score + NO_CHECK * i32::from(!near.any(|square| rules.is_checked(position, side, square)))
    }
}
