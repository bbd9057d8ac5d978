//! One side's play alone, among its own units and the enemy's still ones.
//!
//! Distances do not see how a side's units get in one another's way, nor whether it can lose a
//! move. This does, and its answers serve for every position of the other side.

use std::rc::Rc;

use mab_board::SquareSet;
use mab_model::{Side, Square, Unit};
use mab_rules::{Army, Instance, Key, Position};

use super::assignment::Errands;
use super::budget::resource::{captures, moves};
use super::budget::{Budget, Regime};
use super::chart::{Chart, FAR};
use super::company::Company;
use super::graph::Node;
use super::{Bound, Scratch, graph};

/// With more units to lose, there are too many ways to choose them.
const MOST_DOOMED: i32 = 3;
/// With fewer moves left, trying them is quicker than drawing more charts.
const LONG_GAME: i32 = 7;
/// An answer here is worth more than any about a whole position.
const WORTH: u16 = 4000;

/// How many moves a side has to make.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Tempo {
    Exactly,
    /// Units that have been left out may make the rest.
    AtMost,
}

impl<I: Instance> Bound<'_, I> {
    /// Whether the play of `side` alone is looked into.
    #[inline(always)]
    pub(super) fn plays_alone(&self, position: &Position<I>, side: Side, budget: &Budget) -> bool {
        self.has_solitaire[side]
            && self.doomed(position, side) <= MOST_DOOMED
            && self.chart(budget.regime()).is_plain
    }

    pub(super) fn doomed(&self, position: &Position<I>, side: Side) -> i32 {
        position.side(side).len() as i32 - self.aim.most[side]
    }

    /// All that the answers about `side` depend on.
    #[inline(always)]
    pub(super) fn solitaire_key(
        &self,
        position: &Position<I>,
        side: Side,
        budget: &Budget,
        company: Company<I::Set>,
    ) -> Key {
        self.key(position, side, budget, company, Tempo::Exactly)
    }

    #[inline(always)]
    fn key(
        &self,
        position: &Position<I>,
        side: Side,
        budget: &Budget,
        company: Company<I::Set>,
        tempo: Tempo,
    ) -> Key {
        let [moves, captures] = [moves(side), captures(side)].map(|resource| budget.amounts[resource] as u64);
        let question = moves | captures << 16 | u64::from(budget.regime().0) << 32 | (tempo as u64 + 1) << 48;
        self.rules.side_key(position, side, question, [company.cleared, company.evicted])
    }

    /// Whether `side` could bring its units to their posts if it were alone.
    pub(super) fn can_finish(
        &self,
        position: &Position<I>,
        side: Side,
        budget: Budget,
        company: Company<I::Set>,
        scratch: &mut Scratch<I>,
    ) -> bool {
        let game = Solitaire { bound: self, side, tempo: Tempo::Exactly, chart: self.chart(budget.regime()) };
        game.is_near(position, &budget, company.evicted, scratch)
            && game.finishes(position, budget, company, scratch)
    }

    /// Visits the moves of `side` among its own units and the `still` ones, until `visit` is true.
    /// It gets the position after each, without the enemy, what is left, and unless it castles the
    /// move's origin and destination. Each `order` begins with another unit, so that threads part.
    #[inline(always)]
    pub(super) fn any_lone_move(
        &self,
        position: &Position<I>,
        side: Side,
        still: I::Set,
        order: usize,
        mut budget: Budget,
        mut visit: impl FnMut(&Position<I>, Budget, Option<[Square; 2]>) -> bool,
    ) -> bool {
        let rules = self.rules;
        let position = &(position.side(!side).into_iter())
            .fold(position.for_side(side), |alone, square| alone.without(square));
        let (own, placed) = (position.side(side), self.aim.placed(position));
        budget.amounts[moves(side)] -= 1;
        let mut after_capture = budget;
        after_capture.amounts[captures(side)] -= 1;
        let (astray, count) = (own - placed, (own - placed).len() as usize);
        let later: I::Set = astray.into_iter().take((order * count).div_ceil(2) % (count + 1)).collect();
        for from in (astray - later).into_iter().chain(later).chain(placed - still) {
            let (unit, lifted) = (Unit::new(side, position.kind_on(from)), position.without(from));
            let [steps, mut takes] = self.walks(unit, from, own | still);
            if after_capture.amounts[captures(side)] < 0 {
                takes = I::Set::EMPTY;
            }
            for to in steps | takes {
                let budget = if steps.contains(to) { budget } else { after_capture };
                let must_promote = rules.army().is_pawn(unit.kind)
                    && rules.promotion_zone(side).contains(to)
                    && !rules.variant().pawns.promotions.is_empty();
                for kind in graph::landings(rules, unit, to).skip(must_promote.into()) {
                    let unit = Unit { kind, ..unit };
                    if visit(&lifted.with(to, unit, rules.is_royal(unit)), budget, Some([from, to])) {
                        return true;
                    }
                }
            }
        }
        rules.open_castlings(position).any(|way| {
            let [king, partner] = [way.king_from, way.partner_from].map(|home| position.unit_of(side, home));
            let lifted = position.without(way.king_from).without(way.partner_from);
            let after = lifted.with(way.king_to, king, rules.is_royal(king));
            visit(&after.with(way.partner_to, partner, rules.is_royal(partner)), budget, None)
        })
    }

    fn sharp_chart(
        &self,
        regime: Regime,
        side: Side,
        frozen: I::Set,
        scratch: &mut Scratch<I>,
    ) -> Rc<Chart<I::Set>> {
        let chart_bytes = 4 * self.nodes.count() * self.aim.posts[side].len() as usize * size_of::<u16>();
        if scratch.charts.len() * chart_bytes > scratch.room {
            scratch.charts.clear();
        }
        let known = scratch.charts.entry((regime.0, side, frozen));
        Rc::clone(known.or_insert_with(|| self.sharpen(regime, side, frozen).into()))
    }

    /// The pawns of `side` that stand on a post which no other unit can fill.
    fn frozen(&self, position: &Position<I>, side: Side, chart: &Chart<I::Set>) -> I::Set {
        let (rules, free) = (self.rules, position.side(side) - chart.still);
        let currency = chart.currencies.iter().find(|currency| currency.side == Some(side));
        let Some(currency) = currency.filter(|_| self.pawns_advance) else { return I::Set::EMPTY };
        let pawns = rules.units_of(position, |kind| rules.army().is_pawn(kind)) & free;
        let is_frozen = |&post: &Square| {
            let mut others = (pawns - I::Set::of(post)).into_iter();
            others.all(|other| currency.costs(post)[self.nodes.index(Node::of(position, side, other))] == FAR)
        };
        (pawns & self.aim.placed(position)).into_iter().filter(is_frozen).collect()
    }
}

#[derive(Clone, Copy)]
struct Solitaire<'a, I: Instance> {
    bound: &'a Bound<'a, I>,
    side: Side,
    tempo: Tempo,
    /// One that held before the last move, and so holds still.
    chart: &'a Chart<I::Set>,
}

impl<I: Instance> Solitaire<'_, I> {
    /// Whether the distances allow it. The enemy's units in `position` are ignored.
    #[inline]
    fn is_near(
        self,
        position: &Position<I>,
        budget: &Budget,
        evicted: I::Set,
        scratch: &mut Scratch<I>,
    ) -> bool {
        let errands = Errands { evicted, ..Errands::NONE };
        self.bound.can_fill(self.chart, position, errands, budget, Some(self.side), &mut scratch.matching)
    }

    /// Whether the moves do, where the distances allow it.
    fn finishes(
        self,
        position: &Position<I>,
        mut budget: Budget,
        company: Company<I::Set>,
        scratch: &mut Scratch<I>,
    ) -> bool {
        let Self { bound, side, tempo, .. } = self;
        budget.may_castle[side] = bound.rules.castling_rights(position, side).next().is_some();
        let (aim, left, regime) = (bound.aim, budget.amounts[moves(side)], budget.regime());
        let is_done = || {
            position.side(side) == aim.posts[side] && (aim.known.side(side) - aim.placed(position)).is_empty()
        };
        if scratch.is_stopped() || (tempo == Tempo::AtMost && is_done()) {
            return true;
        }
        if left == 0 {
            return bound.doomed(position, side) > 0 || bound.is_quits(company, side);
        }
        let key = bound.key(position, side, &budget, company, tempo);
        if let Some(known) = bound.table.get(key) {
            return known > 0;
        }
        let frozen = bound.frozen(position, side, bound.chart(regime));
        let sharp = (!frozen.is_empty()).then(|| bound.sharp_chart(regime, side, frozen, scratch));
        let game = Solitaire { chart: sharp.as_deref().unwrap_or(bound.chart(regime)), ..self };
        let verdict = game.is_near(position, &budget, company.evicted, scratch)
            && match bound.doomed(position, side) > 0 {
                true => game.finishes_without_one(position, budget, scratch),
                false => {
                    game.with_evictions(position, &budget, frozen, company, scratch).is_some_and(|company| {
                        bound.any_lone_move(
                            position,
                            side,
                            game.chart.still,
                            scratch.order,
                            budget,
                            |after, budget, way| {
                                game.is_near(after, &budget, company.evicted & after.side(side), scratch)
                                    && bound
                                        .company_after(company, side, [position, after], way, &budget)
                                        .is_some_and(|company| game.finishes(after, budget, company, scratch))
                            },
                        )
                    })
                }
            };
        bound.table.put(key, WORTH + left as u16, verdict.into());
        verdict
    }

    /// Also evicts each unit that is on its post, but would keep another from getting home in time.
    /// Nothing if there is no time for that.
    fn with_evictions(
        self,
        position: &Position<I>,
        budget: &Budget,
        frozen: I::Set,
        mut company: Company<I::Set>,
        scratch: &mut Scratch<I>,
    ) -> Option<Company<I::Set>> {
        let Self { bound, side, chart, .. } = self;
        if budget.amounts[moves(side)] < LONG_GAME {
            return Some(company);
        }
        let given = company.evicted;
        for square in (bound.aim.placed(position) & position.side(side)) - chart.still - given {
            let chart = &bound.sharp_chart(budget.regime(), side, frozen | I::Set::of(square), scratch);
            if !(Solitaire { chart, ..self }).is_near(position, budget, company.evicted, scratch) {
                company.evicted.insert(square);
            }
        }
        (company.evicted == given || self.is_near(position, budget, company.evicted, scratch))
            .then_some(company)
    }

    /// A unit that will be taken can only be in the way, unless it castles first.
    fn finishes_without_one(self, position: &Position<I>, budget: Budget, scratch: &mut Scratch<I>) -> bool {
        let Self { bound, side, chart, .. } = self;
        let rights = bound.rules.castling_rights(position, side);
        let castlers: I::Set = rights.flat_map(|way| [way.king_from, way.partner_from]).collect();
        (position.side(side) - chart.still).into_iter().any(|square| {
            let rest = position.without(square);
            let mut currencies = chart.currencies.iter().filter(|currency| currency.side == Some(side));
            let may_castle_first = castlers.contains(square)
                && self.can_lose(position, square)
                && currencies.all(|currency| {
                    bound.can_match_by_castling(
                        chart,
                        position,
                        Errands::NONE,
                        currency,
                        currency.limit(&budget),
                        &mut scratch.matching,
                    )
                });
            may_castle_first
                || self.is_near(&rest, &budget, I::Set::EMPTY, scratch)
                    && Self { tempo: Tempo::AtMost, ..self }.finishes(&rest, budget, Company::NONE, scratch)
        })
    }

    /// Whether there are, or could be by promotion, enough of its kind without the unit on `square`.
    fn can_lose(self, position: &Position<I>, square: Square) -> bool {
        let Bound { rules, aim, .. } = *self.bound;
        let kind = position.kind_on(square);
        let count = |position| {
            let likes = rules.units_of(position, |other| other == kind || rules.army().is_pawn(other));
            (likes & position.side(self.side)).len()
        };
        count(position) > count(&aim.known)
    }
}
