//! Anda, in which a direct check makes the mover neutral, or a neutral mover the checking side's.

use super::masand::gives_check;
use crate::prelude::*;

/// Single units can be Anda without the condition.
pub const DEFINITION: Definition = Definition {
    is_implied: |_, attributes| attributes.contains(Attributes::ANDA),
    grants: Attributes::NEUTRAL,
    ..Definition::new(
        Keyword::new(
            "Anda",
            "A non-royal unit that moves and gives check itself turns neutral. A neutral one that does so goes over \
             to the side that moved it.",
        ),
        |terms| Box::new(Anda { attribute: Attributes::ANDA, binds_all: terms.is_named }),
    )
    .example("pieces white Ka3 Pc4 black Ka1 Re1 stipulation h#1 condition Anda")
};

pub const INVERSE: Definition = Definition {
    is_implied: |_, attributes| attributes.contains(Attributes::ANDA_INVERSE),
    grants: Attributes::NEUTRAL,
    ..Definition::new(
        Keyword::new("AndaInverse", "As Anda, but for the moves in which the unit gives no check itself."),
        |terms| Box::new(Anda { attribute: Attributes::ANDA_INVERSE, binds_all: terms.is_named }),
    )
    .example("pieces white Kf2 Bf1 black Kh1 Sg1 stipulation h#1 condition AndaInverse")
};

#[derive(Clone, Copy)]
struct Anda {
    attribute: Attributes,
    binds_all: bool,
}

impl Condition for Anda {
    fn guarantees(&self) -> Guarantees {
        Guarantees::USUAL_KINGS
    }
}

impl<I: Instance> Install<I> for Anda {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.unspoken.set(self.attribute, self.binds_all);
        hooks.effects.push(Box::new(*self));
    }
}

impl Anda {
    fn units<I: Instance>(self, position: &Position<I>) -> I::Set {
        (if self.binds_all { I::Set::ALL } else { position.marked(self.attribute) }) - position.royals()
    }
}

impl<I: Instance> Effects<I> for Anda {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Spread)
    }

    fn triggers(&self, _: &Rules<I>, position: &Position<I>) -> Triggers<I::Set> {
        Triggers::by(self.units(position))
    }

    fn apply(&self, play: &mut Play<I>) {
        if let Some(mover) = play.mover()
            && !play.is_trial()
            && self.units(play.position()).contains(mover)
            && gives_check(play, mover) == (self.attribute == Attributes::ANDA)
        {
            let side = play.side();
            let turned =
                |unit: Unit| Unit { side, attributes: unit.attributes ^ Attributes::NEUTRAL, ..unit };
            play.change(mover, Change::Allegiance, turned);
        }
    }
}
