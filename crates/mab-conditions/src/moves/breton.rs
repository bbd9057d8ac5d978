use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "Breton",
    "With each capture, the capturer's side gives up a unit of the kind taken, if it has one. It chooses which.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(Breton)).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kf7 Rg6 Bh6 black Kh8 Bf8 Pg7 stipulation h#1 condition Breton";

#[derive(Clone)]
struct Breton;

condition!(Breton: effects; Guarantees::USUAL_KINGS);

impl<I: Instance> Effects<I> for Breton {
    fn timing(&self) -> Timing {
        Timing::on_capture(Phase::Landing)
    }

    fn apply(&self, play: &mut Play<I>) {
        let (position, Some(taken)) = (play.position(), play.leg().capture) else { return };
        let likes = (position.only(play.side()) & position.kind(taken.unit.kind)) - position.royals();
        if !likes.is_empty()
            && let Some(square) = play.choose_square(likes, "")
        {
            play.remove(square);
        }
    }
}
