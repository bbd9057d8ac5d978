use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "DarkSide",
    "A unit that ends its move in the other side's half of the board changes sides, unless it is royal or neutral.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(DarkSide)).example("@DarkSide");

#[derive(Clone)]
struct DarkSide;

condition!(DarkSide: effects; Guarantees::USUAL_KINGS);

impl<I: Instance> Effects<I> for DarkSide {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Arrival)
    }

    fn triggers(&self, _: &Rules<I>, position: &Position<I>) -> Triggers<I::Set> {
        Triggers::by(!position.royals())
    }

    fn apply(&self, play: &mut Play<I>) {
        let (board, position) = (&play.rules.variant().geometry, play.position());
        if let Some(mover) = play.mover()
            && (position.only(play.side()) - position.royals()).contains(mover)
            && board.rank_for(!play.side(), mover) <= board.ranks() / 2
        {
            play.defect(mover);
        }
    }
}
