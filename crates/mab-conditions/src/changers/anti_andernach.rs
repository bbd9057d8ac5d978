use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "AntiAndernachChess",
    "A unit that moves without capturing changes sides, unless it is royal or neutral.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(AntiAndernach)).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kf1 Ra1 black Kh1 Sf2 stipulation h#1 condition AntiAndernachChess";

#[derive(Clone)]
struct AntiAndernach;

condition!(AntiAndernach: effects; Guarantees::USUAL_KINGS);

impl<I: Instance> Effects<I> for AntiAndernach {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Arrival)
    }

    fn triggers(&self, _: &Rules<I>, position: &Position<I>) -> Triggers<I::Set> {
        Triggers::by(!position.royals())
    }

    fn apply(&self, play: &mut Play<I>) {
        let commoners = play.position().only(play.side()) - play.position().royals();
        if let Some(mover) = play.mover().filter(|&mover| commoners.contains(mover))
            && play.leg().capture.is_none()
        {
            play.defect(mover);
        }
    }
}
