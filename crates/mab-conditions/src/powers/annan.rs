use mab_board::Step;

use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "AnnanChess",
    "A unit with one of its own side directly behind it moves and captures as that unit does.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(Annan)).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kf8 Qc4 Re3 black Kh8 stipulation h#1 condition AnnanChess";

struct Annan;

impl Condition for Annan {}

impl<I: Instance> Install<I> for Annan {
    fn install(&self, hooks: &mut Hooks<I>) {
        let board = &hooks.variant.geometry;
        let behind = |side| {
            board.squares().map(|square| board.step(square, Step::flat(0, -1).for_side(side))).collect()
        };
        hooks.powers.push(Box::new(Behind(BySide::from_fn(behind))));
    }
}

/// The square behind each square.
struct Behind(BySide<Vec<Option<Square>>>);

impl Behind {
    /// The kind that lends its walk on `square` to the unit from `from`.
    #[inline(always)]
    fn lender<I: Instance>(
        &self,
        position: &Position<I>,
        side: Side,
        from: Square,
        square: Square,
    ) -> Option<Kind> {
        let behind = self.0[side][square.index()]
            .filter(|&behind| behind != from && position.side(side).contains(behind));
        behind.map(|behind| position.kind_on(behind))
    }
}

impl<I: Instance> Power<I> for Behind {
    fn suspects(&self, Sight { rules, position, .. }: Sight<I>, side: Side, target: Square) -> I::Set {
        let aims = |&from: &Square| {
            let kind = self.lender(position, side, from, from).unwrap_or(position.kind_on(from));
            rules.army().aim(Unit::new(side, kind), from).contains(target)
        };
        position.side(side).into_iter().filter(aims).collect()
    }

    fn lend(&self, sight: Sight<I>, gait: Gait<I::Set>, _: I::Set, gaits: &mut Gaits<I::Set>) {
        gaits.push(Gait {
            kind: self.lender(sight.position, gait.side, gait.from, gait.origin).unwrap_or(gait.kind),
            ..gait
        });
    }
}
