use super::andernach::loyal_mover;
use crate::prelude::*;

const HYPER: Keyword = Keyword::new("Hyper", "It does so every time.");
const ENTRY: ConditionEntry = ConditionEntry {
    modifiers: &[HYPER],
    aliases: &[Alias { name: "Hypervolage", modifiers: &[HYPER.name()] }],
    ..ConditionEntry::new(Keyword::new(
        "Volage",
        "The first time that a non-royal unit goes to a square of the other colour, it changes sides.",
    ))
};

/// Single units can be volage without the condition.
pub const DEFINITION: Definition = Definition {
    is_implied: |_, attributes| attributes.contains(Attributes::FICKLE),
    ..Definition::of(ENTRY, |terms| {
        Box::new(Volage { binds_all: terms.is_named, recurs: terms.has(HYPER), phase: Phase::Arrival })
    })
    .example(EXAMPLE)
};

const EXAMPLE: &str = "pieces white Kc3 Rh7 black Ka1 Rb1 stipulation h#1 condition Volage";

#[derive(Clone, Copy)]
struct Volage {
    binds_all: bool,
    recurs: bool,
    /// The mover's turn, or that of a unit that is reborn.
    phase: Phase,
}

impl Condition for Volage {
    fn guarantees(&self) -> Guarantees {
        Guarantees::USUAL_CHECKS
    }
}

impl<I: Instance> Install<I> for Volage {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.tell_diagrams_apart();
        hooks.unspoken.set(Attributes::FICKLE, self.binds_all);
        hooks.effects.push(Box::new(*self));
        hooks.effects.push(Box::new(Self { phase: Phase::Spread, ..*self }));
    }
}

impl<I: Instance> Effects<I> for Volage {
    fn timing(&self) -> Timing {
        Timing::always(self.phase)
    }

    fn triggers(&self, _: &Rules<I>, position: &Position<I>) -> Triggers<I::Set> {
        Triggers::by(position.marked(Attributes::FICKLE))
    }

    fn begin(&self, play: &mut Play<I>) {
        if self.binds_all {
            for square in play.position().occupied() - play.position().royals() {
                play.set_attribute(square, Attributes::FICKLE, true);
            }
        }
    }

    fn apply(&self, play: &mut Play<I>) {
        let (board, position) = (&play.rules.variant().geometry, play.position());
        let journeys = match self.phase {
            Phase::Arrival => [play.resettled(), loyal_mover(play).map(|to| (play.leg().from, to))],
            _ => [play.reborn(), None],
        };
        let fickle = position.marked(Attributes::FICKLE) - position.royals();
        let crossed =
            journeys.into_iter().flatten().filter(|&(from, to)| board.is_dark(from) != board.is_dark(to));
        let mut turning = crossed.map(|(_, to)| to).collect::<I::Set>() & fickle;
        // A capturer that has gone over already does not come back.
        if self.phase == Phase::Arrival && loyal_mover(play).is_none() {
            turning -= play.mover().into_iter().collect();
        }
        for square in turning {
            play.defect(square);
            play.set_attribute(square, Attributes::FICKLE, self.recurs);
        }
    }
}
