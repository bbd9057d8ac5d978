//! Alexandre Leroux's condition, from his article in Julia's Fairies, 2020.

use crate::prelude::rex_inclusive;
use mab_board::{BySide, SquareSet};
use mab_model::{ConditionEntry, Keyword, Side, Square, Variant};
use mab_rules::{
    Ban, Barred, Condition, Effects, Footprint, Guarantees, Hooks, Install, Instance, Observation, Phase,
    Play, Position, Rules, Timing, Triggers, Upshot,
};

use crate::definition::{Definition, Terms};

const KEYWORD: Keyword = Keyword::new(
    "Pandemic",
    "After a black move, each non-royal white unit next to its destination turns black. A non-royal white unit \
     may not move, or threaten to capture, next to a black one. By Alexandre Leroux.",
);
const ORTHODOX_CHECKS: Keyword =
    Keyword::new("OrthodoxChecks", "White's checks ignore distancing; his moves still obey it.");
const WITHOUT_DISTANCING: Keyword = Keyword::new("WithoutDistancing", "Contagion alone.");
const INVERTED: Keyword = Keyword::new("Inverted", "White infects, and Black keeps his distance.");
const SYMMETRIC: Keyword = Keyword::new("Symmetric", "Both sides infect, and both keep their distance.");
const REX_INCLUSIVE: Keyword =
    rex_inclusive("Royal units are infected and keep their distance too. It needs a rule for several kings.");

pub const DEFINITION: Definition = Definition {
    entry: ConditionEntry {
        modifiers: &[ORTHODOX_CHECKS, WITHOUT_DISTANCING, INVERTED, SYMMETRIC, REX_INCLUSIVE],
        example: EXAMPLE,
        ..ConditionEntry::new(KEYWORD)
    },
    multiplies_kings: |modifiers| modifiers.has(REX_INCLUSIVE),
    ..Definition::new(KEYWORD, |modifiers| Box::new(Pandemic::new(modifiers)))
};

const EXAMPLE: &str =
    "pieces white Ka1 Sc2 Pa2 black Kc1 Pd4 stipulation #1 option HalfDuplex condition Pandemic";

#[derive(Clone, Copy)]
struct Pandemic {
    /// The sides that are infected and keep their distance.
    susceptible: BySide<bool>,
    distancing_binds_moves: bool,
    distancing_binds_checks: bool,
    rex_inclusive: bool,
}

impl Pandemic {
    fn new(modifiers: &Terms) -> Self {
        let victim = if modifiers.has(INVERTED) { Side::Black } else { Side::White };
        let distancing = !modifiers.has(WITHOUT_DISTANCING);
        Self {
            susceptible: BySide::from_fn(|side| side == victim || modifiers.has(SYMMETRIC)),
            distancing_binds_moves: distancing,
            distancing_binds_checks: distancing && !modifiers.has(ORTHODOX_CHECKS),
            rex_inclusive: modifiers.has(REX_INCLUSIVE),
        }
    }

    /// The units of `side` that both rules apply to.
    fn at_risk<I: Instance>(&self, position: &Position<I>, side: Side) -> I::Set {
        match (self.susceptible[side], self.rex_inclusive) {
            (false, _) => I::Set::EMPTY,
            (true, false) => position.side(side) - position.royal(side),
            (true, true) => position.side(side),
        }
    }
}

impl Condition for Pandemic {
    /// An infected rook in its new corner may castle, but only with a king who never left home.
    fn set_up(&self, variant: &mut Variant) {
        if let Some(rule) = &mut variant.castling {
            rule.king_renews &= !self.rex_inclusive;
        }
    }

    fn footprint(&self, _: &Variant) -> Option<Footprint> {
        Some(Footprint {
            converts: self.susceptible,
            converts_royals: self.rex_inclusive,
            ..Footprint::default()
        })
    }

    fn upshot(&self, _: &Variant) -> Option<Upshot> {
        let Self { susceptible, rex_inclusive: royals, distancing_binds_moves: distancing, .. } = *self;
        Some(Upshot::Contagion { susceptible, royals, distancing })
    }

    fn guarantees(&self) -> Guarantees {
        let mut promises = Guarantees::CHECK_NEEDS_ATTACK | Guarantees::BLIND_TO_ORIGIN;
        promises.set(Guarantees::ATTACK_IS_CHECK, !self.distancing_binds_checks);
        // Contagion moves nothing and only takes units from the enemy, unless one is a king.
        promises.set(Guarantees::EFFECTS_NEVER_EXPOSE | Guarantees::ROYALS_NEVER_BARRED, !self.rex_inclusive);
        promises.set(Guarantees::QUIET_STEPS_ARE_FREE, !self.rex_inclusive);
        promises
    }
}

impl<I: Instance> Install<I> for Pandemic {
    fn install(&self, hooks: &mut Hooks<I>) {
        hooks.effects.push(Box::new(*self));
        if self.distancing_binds_moves {
            hooks.bans.push(Box::new(*self));
        }
        if self.distancing_binds_checks {
            hooks.observations.push(Box::new(*self));
        }
    }
}

/// Contagion.
impl<I: Instance> Effects<I> for Pandemic {
    fn timing(&self) -> Timing {
        Timing::always(Phase::Spread)
    }

    fn triggers(&self, rules: &Rules<I>, position: &Position<I>) -> Triggers<I::Set> {
        Triggers::on(rules.around(self.at_risk(position, !position.turn())))
    }

    fn apply(&self, play: &mut Play<I>) {
        let (position, Some(mover)) = (play.position(), play.mover()) else { return };
        for square in play.rules.neighbours(mover) & self.at_risk(position, !position.turn()) {
            play.change_side(square);
        }
    }
}

/// Distancing. A unit is not its own neighbour, so the one being captured never counts.
impl<I: Instance> Ban<I> for Pandemic {
    fn barred(&self, rules: &Rules<I>, position: &Position<I>) -> Barred<I::Set> {
        let units = self.at_risk(position, position.turn());
        let squares = if units.is_empty() { units } else { rules.around(position.side(!position.turn())) };
        Barred { units, squares }
    }

    fn explain(&self, rules: &Rules<I>, position: &Position<I>, target: Square) -> String {
        let near = rules.neighbours(target) & position.side(!position.turn());
        let near: Vec<_> = near.into_iter().map(|square| rules.describe(position, square)).collect();
        format!(
            "distancing: {} is next to the {}",
            rules.variant().geometry.name(target),
            near.join(" and the ")
        )
    }
}

/// A check is a threat to capture that obeys distancing.
impl<I: Instance> Observation<I> for Pandemic {
    fn observers(&self, rules: &Rules<I>, position: &Position<I>, side: Side, target: Square) -> I::Set {
        let shielded = rules.neighbours(target).meets(position.side(!side));
        if shielded { !self.at_risk(position, side) } else { I::Set::ALL }
    }
}
