use super::andernach::loyal_mover;
use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "ChameleonPursuit",
    "A unit that moves to the square that the last move left changes sides, unless it is royal or neutral.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(Pursuit)).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kb6 Pd4 black Ka8 Rd1 Pe5 stipulation h#1.5 condition ChameleonPursuit";

struct Pursuit;

impl Condition for Pursuit {
    fn guarantees(&self) -> Guarantees {
        Guarantees::USUAL_KINGS
    }
}

impl<I: Instance> Install<I> for Pursuit {
    fn install(&self, hooks: &mut Hooks<I>) {
        let slot = hooks.claim();
        hooks.effects.push(Box::new(Trail(slot)));
    }
}

/// Remembers the origin of the last move. In a threat or a series, that is the same side's.
struct Trail(Slot);

impl<I: Instance> Effects<I> for Trail {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Arrival)
    }

    fn apply(&self, play: &mut Play<I>) {
        let leg = *play.first_leg();
        if play.before().recall_squares(self.0).contains(leg.to)
            && let Some(mover) = loyal_mover(play)
        {
            play.defect(mover);
        }
        play.remember_squares(self.0, I::Set::of(leg.from));
    }
}
