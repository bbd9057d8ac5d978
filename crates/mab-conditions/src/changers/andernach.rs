use crate::prelude::*;

const KEYWORD: Keyword =
    Keyword::new("AndernachChess", "A unit that captures changes sides, unless it is royal or neutral.");

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(Andernach)).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kc7 Rc2 black Ka8 Bh7 Ba7 stipulation h#1 condition AndernachChess";

#[derive(Clone)]
struct Andernach;

condition!(Andernach: effects; Guarantees::USUAL_KINGS; Upshot::CapturerDefects);

impl<I: Instance> Effects<I> for Andernach {
    fn timing(&self) -> Timing {
        Timing::on_capture(Phase::Arrival)
    }

    fn apply(&self, play: &mut Play<I>) {
        let commoners = play.position().only(play.side()) - play.position().royals();
        if let Some(mover) = play.mover().filter(|&mover| commoners.contains(mover)) {
            play.defect(mover);
        }
    }
}
