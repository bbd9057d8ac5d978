//! The enemy's posts that a side crosses in all its ways to finish alone, and whether the enemy has
//! time to make way there. It is worked out once no capture is left, for a side that is short of time.

use mab_board::SquareSet;
use mab_model::{Side, Square};
use mab_rules::{Instance, Key, Position};

use super::budget::Budget;
use super::budget::resource::{captures, moves};
use super::company::Company;
use super::scratch::footprint;
use super::{Bound, Scratch};

/// With so many moves to spare, a side has too many ways, and they have too little in common.
const LEISURE: i32 = 4;

impl<I: Instance> Scratch<'_, I> {
    fn is_full_of_outlooks(&self) -> bool {
        footprint::<(Key, I::Set)>(self.outlooks.len()) > self.room
    }
}

impl<I: Instance> Bound<'_, I> {
    /// Whether the outlook of `side` is worth having.
    pub(super) fn has_outlook(&self, position: &Position<I>, side: Side, budget: &Budget) -> bool {
        let is_simple = |side| {
            budget.amounts[captures(side)] == 0
                && self.has_solitaire[side]
                && self.doomed(position, side) == 0
        };
        self.is_pressed[side] && Side::BOTH.into_iter().all(is_simple)
    }

    /// Whether the distances leave `side` no leisure.
    pub(super) fn presses(&self, start: &Position<I>, side: Side, mut budget: Budget) -> bool {
        let chart = self.chart(budget.regime());
        budget.amounts[moves(side)] -= LEISURE;
        chart.is_plain
            && (budget.amounts[moves(side)] < 0
                || !self.can_match(chart, start, &budget, Some(side), &mut Default::default()))
    }

    /// Whether the enemy has time to make way for `side`.
    pub(super) fn is_given_way(
        &self,
        position: &Position<I>,
        side: Side,
        budget: Budget,
        scratch: &mut Scratch<I>,
    ) -> bool {
        let evicted = self.needs(position, side, budget, scratch) & position.side(!side);
        evicted.is_empty()
            || self.can_finish(position, !side, budget, Company { evicted, ..Company::NONE }, scratch)
    }

    /// The enemy's posts that `side` is known to pass over or stop on yet.
    pub(super) fn needs(
        &self,
        position: &Position<I>,
        side: Side,
        budget: Budget,
        scratch: &mut Scratch<I>,
    ) -> I::Set {
        if !self.has_outlook(position, side, &budget) {
            return I::Set::EMPTY;
        }
        if scratch.is_full_of_outlooks() {
            scratch.outlooks.clear();
        }
        self.outlook(position, side, budget, Company::NONE, scratch)
    }

    fn outlook(
        &self,
        position: &Position<I>,
        side: Side,
        mut budget: Budget,
        company: Company<I::Set>,
        scratch: &mut Scratch<I>,
    ) -> I::Set {
        if budget.amounts[moves(side)] == 0 {
            return I::Set::EMPTY;
        }
        budget.may_castle[side] = self.rules.castling_rights(position, side).next().is_some();
        let key = self.solitaire_key(position, side, &budget, company);
        if let Some(&known) = scratch.outlooks.get(&key) {
            return known;
        }
        if scratch.is_full_of_outlooks() || scratch.is_stopped() {
            return I::Set::EMPTY;
        }
        let (own, still) = (position.side(side), self.chart(budget.regime()).still);
        let mut needed = self.aim.posts[!side] - still;
        self.any_lone_move(position, side, still, scratch.order, budget, |after, budget, way| {
            if let Some(company) = self.company_after(company, side, [position, after], way, &budget)
                && self.can_finish(after, side, budget, company, scratch)
            {
                let later = self.outlook(after, side, budget, company, scratch);
                let is_crossed = |&post: &Square| {
                    way.is_some_and(|[from, to]| {
                        let [steps, _] =
                            self.walks(position.unit_of(side, from), from, own | still | I::Set::of(post));
                        !steps.contains(to)
                    })
                };
                needed &= later | (needed - later).into_iter().filter(is_crossed).collect();
            }
            needed.is_empty()
        });
        scratch.outlooks.insert(key, needed);
        needed
    }
}
