//! Endgames in which the sum of the weights misleads: the hunt for a bare king, and leads that do not win.

use mab_board::SquareSet;
use mab_model::{Side, Square};
use mab_rules::{Army, Instance};

use super::survey::Survey;
use super::tally::Evaluator;

/// The scale of a lead that counts in full.
pub(super) const FULL: i32 = 64;
/// Without pawns, a smaller lead seldom wins.
const WINNING_LEAD: i32 = 400;
/// A bare king is worth hunting even at the cost of some material.
const HUNT: i32 = 700;
/// What each step is worth in the hunt: towards the edge, the right corner, and of the hunters.
const EDGE: i32 = 24;
const CORNER: i32 = 30;
const KING_STEP: i32 = 22;
const PIECE_STEP: i32 = 3;
const FLIGHT: i32 = 10;
/// What it is worth to take the whole board from him.
const CAGE: i32 = 260;

impl<I: Instance> Survey<'_, I> {
    /// Whether the officers of `side` have a mate against a bare king at all.
    fn can_mate(&self, side: Side) -> bool {
        let Self { chart, position, .. } = *self;
        let mut officers = position.only(side) - position.royals();
        let Some(first) = officers.pop() else { return false };
        let (kind, is_dark) = (position.kind_on(first), chart.place(side, first).is_dark);
        let sketch = chart.sketch(kind);
        // Two knights, or bishops of one colour.
        let is_useless = |other: Square| {
            position.kind_on(other) == kind
                && if sketch.is_colourbound {
                    chart.place(side, other).is_dark == is_dark
                } else {
                    !officers.has_several() && sketch.mean_worth < WINNING_LEAD
                }
        };
        sketch.mates_alone || !officers.into_iter().all(is_useless)
    }

    /// The value for `side` if it has the force to mate a bare king: it grows as his cage shrinks.
    #[inline(never)]
    pub fn hunt(&self, side: Side, evaluator: &Evaluator) -> Option<i32> {
        let Self { rules, chart, position, structure, .. } = *self;
        let (prey, hunters) = (structure.kings[!side]?, position.only(side) - position.royals());
        if chart.is_race
            || (structure.pawns[side].is_empty() && !self.can_mate(side))
            || self.camp(side).officers < WINNING_LEAD
        {
            return None;
        }
        let all = rules.vacant(position) | position.occupied();
        let free = all - rules.army().guarded(position, side, all, position.occupied() - I::Set::of(prey));
        let (mut cage, mut newest) = (I::Set::EMPTY, I::Set::of(prey));
        while !newest.is_empty() {
            cage |= newest;
            newest = (rules.around(newest) & free) - cage;
        }
        let place = chart.place(side, prey);
        let mut value = HUNT
            - EDGE * i32::from(place.inland)
            - FLIGHT * (rules.neighbours(prey) & free).len() as i32
            - (CAGE as f32 * (cage.len() as f32 / all.len() as f32).sqrt()) as i32
            - KING_STEP * structure.kings[side].map_or(0, |king| chart.distance(king, prey));
        let (mut colours, mut has_mater) = ([false; 2], false);
        for square in hunters {
            let (kind, at) = (position.kind_on(square), chart.place(side, square));
            value += evaluator.worth(side, kind);
            value -= if Some(kind) == chart.pawn {
                PIECE_STEP * i32::from(at.to_promotion)
            } else {
                PIECE_STEP * chart.distance(square, prey)
            };
            colours[usize::from(!at.is_dark)] |= chart.sketch(kind).is_colourbound;
            has_mater |= chart.sketch(kind).mates_alone;
        }
        // With bishop and knight, mate is forced only in a corner of the bishop's colour.
        if !has_mater && colours[0] != colours[1] {
            value -= CORNER * i32::from(place.to_corner[usize::from(colours[1])]);
        }
        Some(value)
    }

    /// How much of its lead `side` can expect to turn into a win, out of [`FULL`].
    #[inline(always)]
    pub fn scale(&self, side: Side) -> i32 {
        let Self { chart, position, structure, .. } = *self;
        let pawns = structure.pawns[side].len() as i32;
        let (own, other) = (self.camp(side).officers, self.camp(!side).officers);
        if own > 4 * WINNING_LEAD
            || (!I::ORTHODOX && (chart.laws.wins_without_mate || chart.laws.has_effects))
        {
            return FULL;
        }
        if pawns == 0 && !self.can_mate(side) {
            return if other == 0 && structure.pawns[!side].is_empty() { 0 } else { 2 };
        }
        if own - other >= WINNING_LEAD {
            return FULL;
        }
        let officers = position.occupied() - position.royals() - chart.pawns(position);
        let bishop = |side| {
            let own = Some(officers & position.side(side)).filter(|own| !own.has_several())?.first()?;
            chart.sketch(position.kind_on(own)).is_colourbound.then(|| chart.place(side, own).is_dark)
        };
        match (pawns, bishop(side), bishop(!side)) {
            (0, ..) => 10,
            (_, Some(own), Some(other)) if own != other => 16 + 4 * pawns,
            _ => 40 + 6 * pawns,
        }
        .min(FULL)
    }
}
