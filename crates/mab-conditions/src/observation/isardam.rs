//! Isardam and Leffie, which forbid what Madrasi and Eiffel chess would make a paralysis.

use super::paralysis::{Rivalry, Rivals};
use crate::prelude::*;

const REX_INCLUSIVE: Keyword = rex_inclusive("The rule covers royal units too.");
const TYPE_A: Keyword = Keyword::new("TypeA", "The rule as it stands.");
const TYPE_B: Keyword = Keyword::new("TypeB", "The capture of a king is exempt, so checks are as usual.");
const ENTRY: ConditionEntry = ConditionEntry {
    modifiers: &[TYPE_A, TYPE_B, REX_INCLUSIVE],
    ..ConditionEntry::new(Keyword::new(
        "Isardam",
        "No move, not even the capture of a king, may leave a non-royal unit observed by an enemy of its own kind.",
    ))
};

pub const ISARDAM: Definition = Definition {
    alternatives: &[&[TYPE_A, TYPE_B]],
    ..Definition::of(ENTRY, |terms| {
        let trial = if terms.has(TYPE_B) { Trial::Nothing } else { Trial::Observations };
        Box::new(Isardam { rivalry: Rivalry::Likes { royals: terms.has(REX_INCLUSIVE) }, trial })
    })
    .example("pieces white Kf7 Rg4 Bc7 black Kh8 Rh6 stipulation h#1 condition Isardam")
};

const LEFFIE_KEYWORD: Keyword = Keyword::new(
    "Leffie",
    "No move, not even the capture of a king, may leave a unit that Eiffel chess would paralyse.",
);

pub const LEFFIE: Definition = Definition::new(LEFFIE_KEYWORD, |_| {
    Box::new(Isardam { rivalry: Rivalry::Ladder, trial: Trial::Observations })
})
.example("pieces white Ke5 Re6 black Kd8 Bc8 stipulation h#1 condition Leffie");

struct Isardam {
    rivalry: Rivalry,
    trial: Trial,
}

impl Condition for Isardam {
    fn guarantees(&self) -> Guarantees {
        Guarantees::CHECK_NEEDS_ATTACK
    }

    fn upshot(&self, _: &Variant) -> Option<Upshot> {
        Some(Upshot::Forbids)
    }
}

impl<I: Instance> Install<I> for Isardam {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.effects.push(Box::new(Truce(Rivals::new(self.rivalry, &hooks.variant), self.trial)));
    }
}

struct Truce(Rivals, Trial);

impl<I: Instance> Effects<I> for Truce {
    fn timing(&self) -> Timing {
        Timing { trial: self.1, ..Timing::always(Phase::Close) }
    }

    fn apply(&self, play: &mut Play<I>) {
        if play.is_trial() && self.1 == Trial::Nothing {
            return;
        }
        // A pawn that may be taken in passing is observed.
        let outcome;
        let position = if play.is_long_step() {
            outcome = play.outcome();
            &outcome
        } else {
            play.position()
        };
        let sight = play.rules.sight(position);
        let suffers = |side| position.side(side).into_iter().any(|it| self.0.paralyse(sight, side, it));
        if Side::BOTH.into_iter().any(suffers) {
            play.forbid("it leaves a unit observed by an enemy of a kind that must not");
        }
    }
}
