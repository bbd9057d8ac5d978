use mab_model::{Finish, Manner};

use crate::moves::passes::Passes;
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
        Passes(Some(Side::Black)).install(hooks);
        hooks.selections.push(Box::new(BlackChecks));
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
