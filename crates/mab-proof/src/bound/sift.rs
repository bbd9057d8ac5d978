//! Drops hopeless moves before they are played.

use mab_board::{BySide, SquareSet};
use mab_model::{Square, Unit};
use mab_rules::{Instance, Move, Position, Upshot};

use super::assignment::Errands;
use super::budget::{Budget, resource};
use super::company::Company;
use super::scratch::footprint;
use super::{Bound, Scratch, graph};

impl<I: Instance> Bound<'_, I> {
    /// Drops those of `list` that are quickly seen to be hopeless. Says whether the quiet moves
    /// that are left need no further test.
    pub fn sift(
        &self,
        position: &Position<I>,
        moves: BySide<i32>,
        list: &mut Vec<Move>,
        scratch: &mut Scratch<I>,
    ) -> bool {
        let (rules, side) = (self.rules, position.turn());
        let Some(mut budget) = self.budget(position, moves) else {
            list.clear();
            return true;
        };
        let chart = self.chart(budget.regime());
        let (must_capture, may_capture) =
            (budget.owed[side] == moves[side], budget.amounts[resource::captures(side)] > 0);
        let barred = self.out_of_bounds(position, &budget, chart.still);
        list.retain(|&made| {
            !chart.still.contains(made.from())
                && (!barred.contains(made.to()) || made.is_en_passant())
                && if rules.captures(position, made) { may_capture } else { !must_capture }
        });
        if !self.plays_alone(position, side, &budget) {
            return false;
        }
        let own = position.side(side);
        if footprint::<[I::Set; 3]>(scratch.verdicts.len()) > scratch.room {
            scratch.menus.clear();
            scratch.verdicts.clear();
        }
        let wanted = self.needs(position, !side, budget, scratch);
        let has_outlook = self.has_outlook(position, side, &budget);
        let graves = self.graves(chart, position, !side);
        let company = Company { evicted: wanted, ..Company::NONE };
        let start = *scratch
            .menus
            .entry((self.solitaire_key(position, side, &budget, company), graves))
            .or_insert_with(|| {
                let start = scratch.verdicts.len();
                scratch.verdicts.resize(start + own.len() as usize, [I::Set::EMPTY; 2]);
                start
            });
        budget.amounts[resource::moves(side)] -= 1;
        // A capture by the unit's walk leaves its own side as a step would.
        list.retain(|&made| {
            if !made.is_plain() {
                return true;
            }
            let (from, to) = (made.from(), made.to());
            let index = start + own.count_below(from);
            let unit = position.unit_of(side, from);
            let after = || position.without(from).with(to, unit, rules.is_royal(unit));
            if self.must_play_out(unit, to) {
                return true;
            }
            if !scratch.verdicts[index][0].contains(to) {
                let (after, matching) = (&after(), &mut scratch.matching);
                if (graves.is_empty()
                    || self.can_fill(
                        chart,
                        after,
                        Errands { graves, ..Errands::NONE },
                        &budget,
                        Some(side),
                        matching,
                    ))
                    && self
                        .company_after(company, side, [position, after], Some([from, to]), &budget)
                        .is_some_and(|company| self.can_finish(after, side, budget, company, scratch))
                {
                    scratch.verdicts[index][1].insert(to);
                }
                scratch.verdicts[index][0].insert(to);
            }
            scratch.verdicts[index][1].contains(to)
                && (!has_outlook || self.is_given_way(&after(), side, budget, scratch))
        });
        true
    }

    /// The squares where a move would infect a unit that must stay as it is.
    fn out_of_bounds(&self, position: &Position<I>, budget: &Budget, still: I::Set) -> I::Set {
        let prey = !position.turn();
        match *self.upshot {
            Upshot::Contagion { susceptible, royals, .. } if susceptible[prey] => {
                let at_risk = position.side(prey) - if royals { I::Set::EMPTY } else { position.royals() };
                self.rules.around(if budget.amounts[resource::changes(prey)] > 0 {
                    at_risk & still
                } else {
                    at_risk
                })
            }
            _ => I::Set::EMPTY,
        }
    }

    /// Whether the move may promote, which some conditions leave out of the move's name.
    fn must_play_out(&self, unit: Unit, to: Square) -> bool {
        graph::landings(self.rules, unit, to).nth(1).is_some()
    }
}
