use mab_model::Manner;
use mab_rules::Manoeuvre;

use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "Passes",
    "A side may pass, but not in check, nor straight after a pass. Mate and stalemate are as usual. \
     Popeye has it as an option, and so does Mab.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(Passes(None))).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kc8 Sd5 Pb6 black Ka8 stipulation h#1 condition Passes";

/// The side that may pass, unless both may.
pub struct Passes(pub Option<Side>);

impl Condition for Passes {
    fn guarantees(&self) -> Guarantees {
        Guarantees::USUAL_KINGS
    }
}

impl<I: Instance> Install<I> for Passes {
    fn install(&self, hooks: &mut Hooks<I>) {
        let pass = Pass { side: self.0, was_last: hooks.claim() };
        hooks.manoeuvres.push(Box::new(pass));
        hooks.effects.push(Box::new(pass));
    }
}

#[derive(Clone, Copy)]
struct Pass {
    side: Option<Side>,
    was_last: Slot,
}

impl<I: Instance> Manoeuvre<I> for Pass {
    fn manner(&self) -> Manner {
        Manner::Pass
    }

    fn offer(&self, _: &Rules<I>, position: &Position<I>, offer: &mut dyn FnMut(Square, I::Set)) {
        if self.side.is_none_or(|side| side == position.turn())
            && position.recall(self.was_last) == 0
            && let Some(square) = position.figurehead()
        {
            offer(square, I::Set::of(square));
        }
    }

    fn perform(&self, play: &mut Play<I>) {
        play.stand_still();
        play.remember(self.was_last, 1);
    }

    fn is_escape(&self) -> bool {
        false
    }
}

impl<I: Instance> Effects<I> for Pass {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Close)
    }

    fn triggers(&self, _: &Rules<I>, _: &Position<I>) -> Triggers<I::Set> {
        Triggers::NONE
    }

    fn apply(&self, play: &mut Play<I>) {
        if play.before().recall(self.was_last) != 0 {
            play.remember(self.was_last, 0);
        }
    }
}
