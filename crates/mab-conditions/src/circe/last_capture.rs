use crate::prelude::*;

const ENTRY: ConditionEntry = ConditionEntry {
    arguments: Arguments::Unit,
    ..ConditionEntry::new(Keyword::new(
        "LastCapture",
        "The move before the diagram took this unit on this square. That matters where it is reborn a move later.",
    ))
};

pub const DEFINITION: Definition =
    Definition::of(ENTRY, |terms| Box::new(LastCapture(terms.unit))).example(EXAMPLE);

const EXAMPLE: &str =
    "pieces white Kd7 Rb5 Sd5 black Ka6 Sc6 stipulation #1 condition Circe Parrain LastCapture white Bc6";

#[derive(Clone)]
struct LastCapture(Option<(Square, Unit)>);

condition!(LastCapture: effects; Guarantees::OF_A_REFEREE);

impl<I: Instance> Effects<I> for LastCapture {
    fn timing(&self) -> Timing {
        Timing::on_capture(Phase::Close)
    }

    fn triggers(&self, _: &Rules<I>, _: &Position<I>) -> Triggers<I::Set> {
        Triggers::NONE
    }

    fn begin(&self, play: &mut Play<I>) {
        self.0.inspect(|&(square, unit)| play.announce(Capture { square, unit, royal: false }));
    }

    fn apply(&self, _: &mut Play<I>) {}
}
