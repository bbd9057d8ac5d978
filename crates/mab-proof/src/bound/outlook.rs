//! What all of one side's ways to finish alone have in common, and whether the other side's leave
//! room for it. It is worked out once no capture is left, and neither side has much time to spare.

use mab_board::SquareSet;
use mab_model::{Side, Square};
use mab_rules::{Instance, Position};

use super::budget::Budget;
use super::budget::resource::{captures, moves};
use super::{Bound, Scratch};

/// With so many moves to spare, a side has too many ways, and they have too little in common.
const LEISURE: i32 = 4;
/// The most outlooks that one thread keeps.
const MOST_OUTLOOKS: usize = 3 << 19;

#[derive(Clone, Copy)]
pub struct Outlook<S> {
    /// The enemy's posts that it has yet to pass over or stop on.
    needed: S,
    /// The squares that it will not leave empty again.
    settled: S,
}

impl<S: SquareSet> Outlook<S> {
    pub fn agrees_with(self, other: Self) -> bool {
        !self.needed.meets(other.settled) && !self.settled.meets(other.needed)
    }
}

impl<I: Instance> Bound<'_, I> {
    /// That of the side that has just moved, where outlooks are worth having.
    pub(super) fn enemy_outlook(
        &self,
        position: &Position<I>,
        budget: Budget,
        scratch: &mut Scratch<I>,
    ) -> Option<Outlook<I::Set>> {
        let is_simple = |side| {
            budget.amounts[captures(side)] == 0
                && self.has_solitaire[side]
                && self.doomed(position, side) == 0
        };
        if !self.is_pressed || !Side::BOTH.into_iter().all(is_simple) {
            return None;
        }
        if scratch.outlooks.len() >= MOST_OUTLOOKS {
            scratch.outlooks.clear();
        }
        Some(self.outlook(position, !position.turn(), budget, scratch))
    }

    /// Whether the distances leave neither side at leisure.
    pub(super) fn presses_both(&self, start: &Position<I>, budget: Budget) -> bool {
        let (chart, matching) = (self.chart(budget.regime()), &mut Default::default());
        chart.is_plain
            && Side::BOTH.into_iter().all(|side| {
                let mut hurried = budget;
                hurried.amounts[moves(side)] -= LEISURE;
                hurried.amounts[moves(side)] < 0
                    || !self.can_match(chart, start, &hurried, Some(side), matching)
            })
    }

    pub(super) fn outlook(
        &self,
        position: &Position<I>,
        side: Side,
        mut budget: Budget,
        scratch: &mut Scratch<I>,
    ) -> Outlook<I::Set> {
        let (own, none) = (position.side(side), I::Set::EMPTY);
        if budget.amounts[moves(side)] == 0 {
            return Outlook { needed: none, settled: own };
        }
        budget.may_castle[side] = self.rules.castling_rights(position, side).next().is_some();
        let key = self.solitaire_key(position, side, &budget);
        if let Some(&known) = scratch.outlooks.get(&key) {
            return known;
        }
        if scratch.outlooks.len() >= MOST_OUTLOOKS || scratch.is_stopped() {
            return Outlook { needed: none, settled: none };
        }
        let still = self.chart(budget.regime()).still;
        let mut common = Outlook { needed: self.aim.posts[!side] - still, settled: own - still };
        self.any_lone_move(position, side, still, budget, |after, budget, way| {
            if self.can_finish(after, side, budget, scratch) {
                let later = self.outlook(after, side, budget, scratch);
                let is_crossed = |&post: &Square| {
                    way.is_some_and(|[from, to]| {
                        let [steps, _] =
                            self.walks(position.unit_of(side, from), from, own | still | I::Set::of(post));
                        !steps.contains(to)
                    })
                };
                common.needed &=
                    later.needed | (common.needed - later.needed).into_iter().filter(is_crossed).collect();
                common.settled &= later.settled;
            }
            (common.needed | common.settled).is_empty()
        });
        scratch.outlooks.insert(key, common);
        common
    }
}
