//! Who attacks what, and the terms that follow: mobility, threats and the attack on the king.

use std::ops::ControlFlow::{self, Continue};

use mab_board::{BySide, SquareSet};
use mab_model::{Kind, Side, Square, Unit};
use mab_rules::{Army, Instance, Position, Rules};

use super::chart::Chart;
use super::masks::Mask;
use super::pawns::Structure;
use super::tally::Tally;
use super::terms;

/// What each sign of an attack on the king adds to its force.
const FORCE_OF_ATTACKER: i32 = 5;
const FORCE_OF_HIT: i32 = 2;
const FORCE_OF_WEAK_SQUARE: i32 = 5;
const FORCE_OF_CHECK: i32 = 15;
/// An attack of less force is harmless, and one of more could not be worse.
const FORCES: (i32, i32) = (8, 90);
/// Without a piece of this worth, an attack has half its force.
const HEAVY: i32 = 700;

/// One side's attacks. Walks and distancing decide them; other conditions are left to the search.
pub(super) struct Camp<I: Instance> {
    pub all: I::Set,
    pub twice: I::Set,
    by_kind: I::Kinds,
    /// Where its non-royal units may land.
    pub allowed: I::Set,
    force: i32,
    has_heavy: bool,
    /// Its part of the phase.
    pub officers: i32,
}

pub(super) struct Survey<'a, I: Instance> {
    pub rules: &'a Rules<I>,
    pub chart: &'a Chart,
    pub position: &'a Position<I>,
    pub structure: &'a Structure<I::Set>,
    pub camps: [Camp<I>; 2],
}

impl<'a, I: Instance> Survey<'a, I> {
    /// With the pawns' attacks only.
    #[inline(always)]
    pub fn new(
        rules: &'a Rules<I>,
        chart: &'a Chart,
        position: &'a Position<I>,
        structure: &'a Structure<I::Set>,
    ) -> Self {
        let allowed = BySide::from_fn(|side| {
            match !I::ORTHODOX && chart.laws.distancing && chart.laws.susceptible[side] {
                true => !rules.around(position.side(!side)),
                false => I::Set::ALL,
            }
        });
        let camp = |side| {
            let (all, mut by_kind) = (structure.attacks[side] & allowed[side], I::EMPTY.0);
            if let Some(kind) = chart.pawn {
                by_kind.as_mut()[kind.index()] = all;
            }
            let (twice, allowed) = (structure.twice[side] & all, allowed[side]);
            Camp { all, twice, by_kind, allowed, force: 0, has_heavy: false, officers: 0 }
        };
        Self { rules, chart, position, structure, camps: [camp(Side::White), camp(Side::Black)] }
    }

    #[inline(always)]
    pub fn camp(&self, side: Side) -> &Camp<I> {
        &self.camps[side as usize]
    }

    /// Adds the attacks of all units but the pawns, and their own terms.
    #[inline(always)]
    pub fn pieces(&mut self, side: Side, tally: &mut Tally) {
        let Self { rules, chart, position, structure, .. } = *self;
        let own = position.only(side) - structure.pawns[side];
        let roomy = !(structure.pawns[side]
            | position.royal(side)
            | (structure.attacks[!side] & self.camp(!side).allowed));
        let zone = structure.kings[!side].map_or(I::Set::EMPTY, |king| chart.mask(Mask::Zone, side, king));
        let camp = &mut self.camps[side as usize];
        let _: ControlFlow<()> = rules.army().each_kind(
            #[inline(always)]
            |kind| {
                let (units, sketch) = (position.kind(kind) & own, chart.sketch(kind));
                if units.has_several() {
                    tally.add(side, terms::PAIR.of(kind, 0), 1);
                }
                for square in units {
                    let mut attacks =
                        rules.army().attacks(Unit::new(side, kind), square, position.occupied());
                    tally.stand(side, kind, square);
                    if !position.royals().contains(square) {
                        attacks &= camp.allowed;
                        let hits = (attacks & zone).len() as i32;
                        camp.force += FORCE_OF_HIT * hits + FORCE_OF_ATTACKER * hits.min(1);
                        camp.officers += chart.weight_in_phase[kind.index()];
                        camp.has_heavy |= chart.weight_in_phase[kind.index()] >= HEAVY;
                        tally.add(side, terms::SIEGE.of(kind, 0), hits);
                        tally.add(
                            side,
                            terms::MOBILITY.of(kind, 0),
                            sketch.mobility[(attacks & roomy).len() as usize].into(),
                        );
                        station(structure, Unit::new(side, kind), square, tally);
                    }
                    camp.twice |= camp.all & attacks;
                    camp.all |= attacks;
                    camp.by_kind.as_mut()[kind.index()] |= attacks;
                }
                Continue(())
            },
        );
    }

    /// The threats against the units of `side`.
    #[inline(always)]
    pub fn threats(&self, side: Side, tally: &mut Tally) {
        let (position, chart, enemy) = (self.position, self.chart, self.camp(!side));
        let (step, guarded) = (usize::from(position.turn() != side), self.camp(side).all);
        for square in (position.only(side) - position.royals()) & enemy.all {
            let kind = position.kind_on(square);
            let is_cheaper =
                |other: &&Kind| 4 * chart.sketch(**other).mean_worth < 3 * chart.sketch(kind).mean_worth;
            let mut cheaper = chart.cheapest_first.iter().take_while(is_cheaper);
            if cheaper.any(|other| enemy.by_kind.as_ref()[other.index()].contains(square)) {
                tally.add(side, terms::HARRIED.of(kind, step), 1);
            } else if !guarded.contains(square) {
                tally.add(side, terms::LOOSE.of(kind, step), 1);
            }
        }
    }

    /// The attack of `side` on the enemy king.
    #[inline(always)]
    pub fn assault(&self, side: Side, tally: &mut Tally) {
        let Self { rules, chart, position, .. } = *self;
        let Some(king) = self.structure.kings[!side] else { return };
        let (camp, enemy, near) = (self.camp(side), self.camp(!side), rules.neighbours(king));
        let flights = near - camp.all - position.side(!side);
        tally.add(!side, terms::FLIGHTS.at(flights.len() as usize), 1);
        if !I::ORTHODOX && (chart.is_race || !camp.allowed.contains(king)) {
            return;
        }
        let weak = (near & camp.all) - enemy.twice;
        let safe = (!enemy.all | (weak & camp.twice)) - position.side(side);
        let mut force = camp.force + FORCE_OF_WEAK_SQUARE * weak.len() as i32;
        tally.add(!side, terms::WEAK_SQUARE.at(0), weak.len() as i32);
        let _: ControlFlow<()> = rules.army().each_kind(
            #[inline(always)]
            |kind| {
                let (unit, army) = (Unit::new(side, kind), rules.army());
                let is_open =
                    |from| army.ways(unit, from, king).iter().any(|way| !way.meets(position.occupied()));
                if chart.weight_in_phase[kind.index()] > 0
                    && (camp.by_kind.as_ref()[kind.index()] & safe & army.sources(unit, king))
                        .into_iter()
                        .any(is_open)
                {
                    force += FORCE_OF_CHECK;
                    tally.add(side, terms::CHECK.of(kind, 0), 1);
                }
                Continue(())
            },
        );
        let force = if camp.has_heavy { force } else { force / 2 }.clamp(FORCES.0, FORCES.1) - FORCES.0;
        tally.add(side, terms::ASSAULT.at(0), force * force / 16);
    }

    /// What the pieces mean for the passed pawns of `side`.
    #[inline(always)]
    pub fn passers(&self, side: Side, tally: &mut Tally) {
        let Self { chart, position, structure, .. } = *self;
        let enemy = self.camp(!side);
        let mut is_unstoppable = false;
        for pawn in structure.passed & structure.pawns[side] {
            let steps = chart.place(side, pawn).to_promotion;
            let stops = (chart.mask::<I::Set>(Mask::Stop, side, pawn) & self.camp(side).allowed)
                - position.occupied();
            tally.add(
                side,
                terms::PASSED_FREE.at(usize::from(steps) - 1),
                i32::from(!(stops - enemy.all).is_empty()),
            );
            if let (0, Some(king)) = (enemy.officers, structure.kings[!side]) {
                let front: I::Set = chart.mask(Mask::Front, side, pawn);
                let time = i32::from(steps) + i32::from(position.turn() != side);
                let mut ends = (front & self.rules.promotion_zone(side)).into_iter();
                is_unstoppable |=
                    !front.meets(position.occupied()) && ends.any(|end| chart.distance(king, end) > time);
            }
        }
        tally.add(side, terms::UNSTOPPABLE.at(0), is_unstoppable.into());
    }
}

/// The terms that a piece has by where it stands among the pawns and kings.
#[inline(always)]
fn station<S: SquareSet>(
    structure: &Structure<S>,
    Unit { side, kind, .. }: Unit,
    square: Square,
    tally: &mut Tally,
) {
    let chart = &*tally.evaluator.chart;
    for (king, term) in
        [(structure.kings[side], terms::OWN_KING), (structure.kings[!side], terms::ENEMY_KING)]
    {
        if let Some(king) = king {
            tally.add(side, term.of(kind, 0), chart.distance(king, square) - 4);
        }
    }
    if (structure.attacks[side] - structure.spans[!side]).contains(square)
        && 2 * (chart.place(side, square).rank + 1) >= chart.board.ranks()
    {
        tally.add(side, terms::OUTPOST.of(kind, 0), 1);
    }
    let sketch = chart.sketch(kind);
    if sketch.rides_files {
        let file: S = chart.mask(Mask::File, side, square);
        let step = usize::from(!file.meets(structure.pawns[!side]));
        tally.add(side, terms::OPEN_FILE.of(kind, step), i32::from(!file.meets(structure.pawns[side])));
    }
    if sketch.is_colourbound {
        let hemming = chart.mask::<S>(Mask::Colour, side, square) & structure.pawns[side];
        tally.add(side, terms::HEMMED.of(kind, 0), hemming.len() as i32 - 2);
    }
}
