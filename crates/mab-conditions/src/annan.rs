use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "AnnanChess",
    "A unit with one of its own side directly behind it moves and captures as that unit does.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(Annan)).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kf8 Qc4 Re3 black Kh8 stipulation h#1 condition AnnanChess";

#[derive(Clone)]
struct Annan;

condition!(Annan: powers; Guarantees::empty());

impl<I: Instance> Power<I> for Annan {
    fn lend(&self, sight: Sight<I>, gait: Gait<I::Set>, _: I::Set, gaits: &mut Gaits<I::Set>) {
        let behind = sight
            .rules
            .variant()
            .geometry
            .step(gait.origin, mab_board::Step::flat(0, -1).for_side(gait.side));
        let lender =
            behind.filter(|&square| square != gait.from && sight.position.side(gait.side).contains(square));
        gaits.push(Gait { kind: lender.map_or(gait.kind, |square| sight.position.kind_on(square)), ..gait });
    }
}
