//! Atomic chess.

use mab_model::Outcome;
use mab_rules::Ending;

use crate::prelude::*;

const TOTAL: Keyword = Keyword::new("Total", "No neighbour is spared.");

const ENTRY: ConditionEntry = ConditionEntry {
    arguments: Arguments::Pieces,
    modifiers: &[TOTAL],
    ..ConditionEntry::new(Keyword::new(
        "AtomicCaptures",
        "A capture blows up the capturer and the units next to it, except the pieces named, or else pawns. \
         No side may blow up its own king, so kings that touch are not in check. To blow up the enemy's wins, \
         even in check.",
    ))
};

pub const DEFINITION: Definition = Definition::of(ENTRY, |terms| {
    Box::new(Atomic((terms.has(TOTAL) || !terms.kinds.is_empty()).then(|| terms.kinds.clone())))
})
.example(EXAMPLE);

const EXAMPLE: &str = "pieces white Kb1 Rh5 black Kf8 Pb2 Ph7 stipulation x1 condition AtomicCaptures";

/// With the kinds that are spared, unless they are the pawns.
struct Atomic(Option<Vec<Kind>>);

impl Condition for Atomic {
    fn guarantees(&self) -> Guarantees {
        Guarantees::RIGHTS_NEVER_RETURN
    }
}

impl<I: Instance> Install<I> for Atomic {
    fn install(&self, hooks: &mut Hooks<I>) {
        let pawns = hooks.variant.kinds().filter(|&kind| hooks.variant.piece(kind).pawn).collect();
        let blast = Blast { spared: self.0.clone().unwrap_or(pawns), winner: hooks.claim() };
        hooks.effects.push(Box::new(blast.clone()));
        hooks.checks.push(Box::new(blast.clone()));
        hooks.endings.push(Box::new(blast));
    }
}

#[derive(Clone)]
struct Blast {
    spared: Vec<Kind>,
    /// One more than the number of the side that has blown up a king.
    winner: Slot,
}

impl Blast {
    /// The units that a blast beside them destroys.
    fn exposed<I: Instance>(&self, position: &Position<I>) -> I::Set {
        self.spared.iter().fold(position.occupied(), |all, &kind| all - position.kind(kind))
    }
}

impl<I: Instance> Effects<I> for Blast {
    fn timing(&self) -> Timing {
        Timing::on_capture(Phase::Arrival)
    }

    fn apply(&self, play: &mut Play<I>) {
        let (position, side, Some(centre)) = (play.position(), play.side(), play.mover()) else { return };
        let lost = (play.rules.neighbours(centre) & self.exposed(position)) | I::Set::of(centre);
        if lost.meets(position.royal(side)) {
            return play.forbid("it would blow up its own king");
        }
        if lost.meets(position.royals()) {
            play.remember(self.winner, side as u64 + 1);
        }
        lost.into_iter().for_each(|square| play.remove(square));
    }
}

impl<I: Instance> Check<I> for Blast {
    fn is_check(
        &self,
        rules: &Rules<I>,
        position: &Position<I>,
        side: Side,
        king: Square,
        usual: &dyn Fn(&Position<I>, Square) -> bool,
    ) -> bool {
        position.recall(self.winner) == 0
            && !rules.neighbours(king).meets(position.royal(!side) & self.exposed(position))
            && usual(position, king)
    }

    fn keeps_usual(&self) -> bool {
        true
    }

    fn reason(&self) -> &'static str {
        "who is attacked"
    }
}

impl<I: Instance> Ending<I> for Blast {
    fn outcome(&self, _: &Rules<I>, position: &Position<I>) -> Option<Outcome> {
        let winner = Side::BOTH[position.recall(self.winner).checked_sub(1)? as usize];
        Some(Outcome { winner: Some(winner), reason: "explosion" })
    }

    fn outranks_mate(&self) -> bool {
        true
    }
}
