use mab_model::Manner;
use mab_rules::Manoeuvre;

use crate::prelude::*;

const REX_EXCLUSIVE: Keyword = Keyword::new("RexExclusive", "A royal unit may not make the exchange.");
const ENTRY: ConditionEntry = ConditionEntry {
    modifiers: &[REX_EXCLUSIVE],
    ..ConditionEntry::new(Keyword::new(
        "MessignyChess",
        "In place of a move, a unit may change places with an enemy of its own kind, unless the last move was an \
         exchange of either. No pawn promotes by it.",
    ))
};

pub const DEFINITION: Definition =
    Definition::of(ENTRY, |terms| Box::new(Messigny { binds_royals: !terms.has(REX_EXCLUSIVE) }))
        .example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kb6 Sd7 Bc1 black Ka8 Bh1 stipulation #1 condition MessignyChess";

struct Messigny {
    binds_royals: bool,
}

impl Condition for Messigny {
    fn guarantees(&self) -> Guarantees {
        Guarantees::USUAL_KINGS
    }
}

impl<I: Instance> Install<I> for Messigny {
    fn install(&self, hooks: &mut Hooks<I>) {
        let swaps = Swaps { binds_royals: self.binds_royals, resting: hooks.claim() };
        hooks.manoeuvres.push(Box::new(swaps));
        hooks.effects.push(Box::new(swaps));
    }
}

#[derive(Clone, Copy)]
struct Swaps {
    binds_royals: bool,
    /// The squares of the exchange that was the last move.
    resting: Slot,
}

impl<I: Instance> Manoeuvre<I> for Swaps {
    fn manner(&self) -> Manner {
        Manner::Swap
    }

    fn offer(&self, rules: &Rules<I>, position: &Position<I>, offer: &mut dyn FnMut(Square, I::Set)) {
        let (side, free) = (position.turn(), !position.recall_squares(self.resting));
        let exempt = if self.binds_royals { I::Set::EMPTY } else { position.royals() };
        for from in (position.side(side) & free) - exempt {
            let likes =
                (position.kind(position.kind_on(from)) & position.side(!side) & free) - I::Set::of(from);
            offer(from, rules.permitted(position, from, likes));
        }
    }

    fn perform(&self, play: &mut Play<I>) {
        let leg = *play.leg();
        play.exchange(leg.from, leg.to);
        play.remember_squares(self.resting, I::Set::of(leg.from) | I::Set::of(leg.to));
    }
}

/// Any other move ends the rest.
impl<I: Instance> Effects<I> for Swaps {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Close)
    }

    fn triggers(&self, _: &Rules<I>, _: &Position<I>) -> Triggers<I::Set> {
        Triggers::NONE
    }

    fn apply(&self, play: &mut Play<I>) {
        if play.position().recall_squares(self.resting) == play.before().recall_squares(self.resting) {
            self.lapse(play);
        }
    }

    fn lapse(&self, play: &mut Play<I>) {
        play.remember_squares(self.resting, I::Set::EMPTY);
    }
}
