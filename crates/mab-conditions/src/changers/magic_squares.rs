use crate::prelude::*;

const ENTRY: ConditionEntry = ConditionEntry {
    arguments: Arguments::Squares,
    ..ConditionEntry::new(Keyword::new(
        "MagicSquares",
        "A unit that arrives on one of these squares changes sides, unless it is royal or neutral.",
    ))
};

pub const DEFINITION: Definition =
    Definition::of(ENTRY, |terms| Box::new(Magic(terms.squares.clone()))).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kc7 Rc1 black Ka8 Ba7 stipulation h#1 condition MagicSquares b8";

#[derive(Clone)]
struct Magic(Vec<Square>);

condition!(Magic: effects; Guarantees::USUAL_KINGS);

impl<I: Instance> Effects<I> for Magic {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Arrival)
    }

    fn triggers(&self, _: &Rules<I>, _: &Position<I>) -> Triggers<I::Set> {
        Triggers::on(self.0.iter().copied().collect())
    }

    fn apply(&self, play: &mut Play<I>) {
        for square in play.arrivals() - play.position().royals() {
            if self.0.contains(&square) {
                play.defect(square);
            }
        }
    }
}
