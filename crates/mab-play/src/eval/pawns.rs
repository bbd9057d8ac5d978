//! Pawn structure. It changes seldom, so it is kept in a small table.

use mab_board::{BySide, SquareSet};
use mab_model::{Side, Square};

use super::masks::Mask;
use super::tally::{Pair, Tally};
use super::terms;

/// All that follows from the pawns and the kings' squares.
#[derive(Clone, Copy)]
pub(super) struct Structure<S> {
    pub pawns: BySide<S>,
    pub kings: BySide<Option<Square>>,
    pub attacks: BySide<S>,
    /// What two pawns attack.
    pub twice: BySide<S>,
    /// What the pawns can ever attack.
    pub spans: BySide<S>,
    pub passed: S,
    pub sum: Pair,
}

impl<S: SquareSet> Structure<S> {
    /// That of an empty board.
    pub fn empty() -> Self {
        let none = BySide::from_fn(|_| S::EMPTY);
        Self {
            pawns: none,
            kings: BySide::default(),
            attacks: none,
            twice: none,
            spans: none,
            passed: S::EMPTY,
            sum: 0,
        }
    }

    /// `tally` must be at zero.
    #[inline(never)]
    pub fn new(pawns: BySide<S>, kings: BySide<Option<Square>>, mut tally: Tally) -> Self {
        let (chart, mut structure) = (&*tally.evaluator.chart, Self { pawns, kings, ..Self::empty() });
        let Some(kind) = chart.pawn else { return structure };
        for side in Side::BOTH {
            for square in pawns[side] {
                let attacks: S = chart.mask(Mask::Attacks, side, square);
                structure.twice[side] |= structure.attacks[side] & attacks;
                structure.attacks[side] |= attacks;
                structure.spans[side] |= chart.mask(Mask::Span, side, square);
            }
        }
        for side in Side::BOTH {
            for square in pawns[side] {
                let meets = |mask, set: S| chart.mask::<S>(mask, side, square).meets(set);
                let (own, step) = (pawns[side], usize::from(chart.place(side, square).to_promotion) - 1);
                let (is_isolated, is_doubled) = (!meets(Mask::Allies, own), meets(Mask::Front, own));
                let is_backward =
                    !is_isolated && !meets(Mask::Backers, own) && meets(Mask::Stop, structure.attacks[!side]);
                let is_passed = !is_doubled && !meets(Mask::Sentries, pawns[!side]);
                tally.stand(side, kind, square);
                for (term, applies) in [
                    (terms::ISOLATED.at(0), is_isolated),
                    (terms::DOUBLED.at(0), is_doubled),
                    (terms::BACKWARD.at(0), is_backward),
                    (terms::CHAINED.at(step), structure.attacks[side].contains(square)),
                    (terms::ABREAST.at(step), meets(Mask::Abreast, own)),
                    (terms::PASSED.at(step), is_passed),
                ] {
                    tally.add(side, term, applies.into());
                }
                if is_passed {
                    structure.passed.insert(square);
                    structure.escort(side, square, &mut tally);
                }
            }
            structure.shelter(side, &mut tally);
        }
        Self { sum: tally.sum, ..structure }
    }

    /// The kings' distances from a passed pawn matter more as it comes nearer to promotion.
    fn escort(&self, side: Side, pawn: Square, tally: &mut Tally) {
        let chart = &*tally.evaluator.chart;
        let urgency =
            [6, 5, 3, 1].get(usize::from(chart.place(side, pawn).to_promotion) - 1).copied().unwrap_or(0);
        let stop = chart.mask::<S>(Mask::Stop, side, pawn).first().unwrap_or(pawn);
        for (king, term) in
            [(self.kings[side], terms::PASSED_OWN_KING), (self.kings[!side], terms::PASSED_ENEMY_KING)]
        {
            if let Some(king) = king {
                tally.add(side, term.at(0), urgency * (chart.distance(king, stop).min(5) - 3));
            }
        }
    }

    fn shelter(&self, side: Side, tally: &mut Tally) {
        let chart = &*tally.evaluator.chart;
        let Some(king) = self.kings[side].filter(|_| !chart.is_race) else { return };
        let place = chart.place(side, king);
        for wing in place.wings {
            for (owner, term) in [(side, terms::SHELTER), (!side, terms::STORM)] {
                let pawns = chart.mask::<S>(Mask::File, side, wing) & self.pawns[owner];
                let ranks = pawns
                    .into_iter()
                    .filter_map(|pawn| chart.place(side, pawn).rank.checked_sub(place.rank))
                    .min();
                tally.add(side, term.at(ranks.map_or(term.len, usize::from)), 1);
            }
        }
    }
}
