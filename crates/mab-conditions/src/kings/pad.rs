use crate::prelude::*;

const STRICT: Keyword = Keyword::new(
    "Strict",
    "A second capture is illegal, so such a unit gives no check. A unit that is reborn may capture once more.",
);
const REX_INCLUSIVE: Keyword =
    rex_inclusive("A royal unit that has captured cannot capture or check any more.");
const REX_EXCLUSIVE: Keyword = Keyword::new("RexExclusive", "Royal units are exempt, as they are anyway.");
const ENTRY: ConditionEntry = ConditionEntry {
    modifiers: &[STRICT, REX_INCLUSIVE, REX_EXCLUSIVE],
    ..ConditionEntry::new(Keyword::new(
        "PADChess",
        "A non-royal unit that captures for the second time since the diagram leaves the board.",
    ))
};

pub const DEFINITION: Definition = Definition {
    alternatives: &[&[REX_INCLUSIVE, REX_EXCLUSIVE]],
    ..Definition::of(ENTRY, |terms| {
        Box::new(Pad { is_strict: terms.has(STRICT), rex_inclusive: terms.has(REX_INCLUSIVE) })
    })
    .example("pieces white Kc6 Rb7 black Ka8 Sb6 Bc8 stipulation h=2 condition PADChess")
};

#[derive(Clone, Copy)]
struct Pad {
    is_strict: bool,
    rex_inclusive: bool,
}

impl Condition for Pad {
    fn guarantees(&self) -> Guarantees {
        Guarantees::CHECK_NEEDS_ATTACK | Guarantees::QUIET_STEPS_ARE_FREE
    }
}

impl<I: Instance> Install<I> for Pad {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.effects.push(Box::new(*self));
        if self.is_strict {
            hooks.effects.push(Box::new(NewLife));
        }
    }
}

impl<I: Instance> Effects<I> for Pad {
    fn timing(&self) -> Timing {
        Timing { trial: Trial::Checks, ..Timing::on_capture(Phase::Arrival) }
    }

    fn apply(&self, play: &mut Play<I>) {
        let is_royal = play.before().royals().contains(play.first_leg().from);
        match (play.leg().unit.attributes.contains(Attributes::SPENT), play.mover()) {
            _ if is_royal && !self.rex_inclusive => {}
            (true, _) if is_royal || self.is_strict => play.forbid("the unit has captured before"),
            (true, Some(square)) => play.remove(square),
            (false, Some(square)) => play.set_attribute(square, Attributes::SPENT, true),
            (_, None) => {}
        }
    }
}

/// Lets a unit that is reborn capture again.
struct NewLife;

impl<I: Instance> Effects<I> for NewLife {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Spread)
    }

    fn triggers(&self, _: &Rules<I>, _: &Position<I>) -> Triggers<I::Set> {
        Triggers::NONE
    }

    fn apply(&self, play: &mut Play<I>) {
        if let Some((_, square)) = play.reborn().filter(|&(_, square)| play.mover() != Some(square)) {
            play.set_attribute(square, Attributes::SPENT, false);
        }
    }
}
