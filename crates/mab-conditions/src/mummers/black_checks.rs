use mab_model::{Finish, Manner};
use mab_rules::Manoeuvre;

use crate::prelude::*;

const KEYWORD: Keyword = Keyword::new(
    "BlackChecks",
    "Black moves only to check, and must if he can. Otherwise he passes, but not in check, nor twice in a \
     series. Mate and stalemate are as usual.",
);

pub const DEFINITION: Definition = Definition::new(KEYWORD, |_| Box::new(BlackChecks)).example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kb6 Rh6 black Ka8 stipulation h#1 condition BlackChecks";

struct BlackChecks;

impl Condition for BlackChecks {
    fn guarantees(&self) -> Guarantees {
        Guarantees::USUAL_KINGS
    }
}

impl<I: Instance> Install<I> for BlackChecks {
    fn install(&self, hooks: &mut Hooks<I>) {
        let pass = Pass { was_last: hooks.claim() };
        hooks.manoeuvres.push(Box::new(pass));
        hooks.effects.push(Box::new(pass));
        hooks.selections.push(Box::new(BlackChecks));
    }
}

#[derive(Clone, Copy)]
struct Pass {
    was_last: Slot,
}

impl<I: Instance> Manoeuvre<I> for Pass {
    fn manner(&self) -> Manner {
        Manner::Pass
    }

    fn offer(&self, _: &Rules<I>, position: &Position<I>, offer: &mut dyn FnMut(Square, I::Set)) {
        if position.turn() == Side::Black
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

impl<I: Instance> Selection<I> for BlackChecks {
    fn binds(&self, position: &Position<I>) -> bool {
        position.turn() == Side::Black
    }

    fn select(&self, rules: &Rules<I>, position: &Position<I>, moves: &mut Vec<Move>) {
        let is_pass = |made: &mut Move| rules.manner_of(*made) == Some(Manner::Pass);
        let passes = moves.extract_if(.., is_pass).collect();
        moves.retain(|&made| rules.in_check(&rules.play(position, made), Side::White));
        if moves.is_empty() {
            *moves = passes;
        }
    }

    fn may_leave_none(&self) -> bool {
        true
    }

    fn is_waived(&self, _: Finish) -> bool {
        true
    }

    fn reason(&self) -> &'static str {
        "it gives no check"
    }
}
