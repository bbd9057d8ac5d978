//! Whether a unit can be taken depends on whether its own side observes it.

use crate::prelude::*;

pub const SUPER_GUARDS: Definition = Definition::new(
    Keyword::new("SuperGuards", "A unit that its own side observes cannot be taken, nor be in check."),
    |_| Box::new(Guards { protect: true, among_royals: false }),
)
.example("pieces white Kc6 Rd7 black Kd8 stipulation h#1 condition SuperGuards");

pub const ANTI_GUARDS: Definition = Definition::new(
    Keyword::new("AntiGuards", "A unit can be taken, or be in check, only if its own side observes it."),
    |_| Box::new(Guards { protect: false, among_royals: false }),
)
.example("pieces white Kg3 Rf1 black Kh1 Bg1 Rf2 stipulation h#1 condition AntiGuards");

pub const SHIELDED_KINGS: Definition = Definition::new(
    Keyword::new("ShieldedKings", "A king whom his own side observes is not in check from the other king."),
    |_| Box::new(Guards { protect: true, among_royals: true }),
)
.example("pieces white Kc4 Sd4 black Ka5 Sa7 stipulation h#1 condition ShieldedKings");

#[derive(Clone)]
struct Guards {
    protect: bool,
    among_royals: bool,
}

condition!(Guards: limits; Guarantees::OF_A_LIMIT_ON_CAPTURES);

impl<I: Instance> Limit<I> for Guards {
    fn level(&self) -> Level {
        Level::Threat
    }

    fn prey(&self, sight: Sight<I>, gait: &Gait<I::Set>, victims: I::Set) -> I::Set {
        let bound = if self.among_royals { sight.position.royals() } else { I::Set::ALL };
        let is_safe = |victim| {
            // Under some rules a unit can be taken by its own side.
            let owner = if sight.position.only(gait.side).contains(victim) { gait.side } else { !gait.side };
            bound.contains(gait.from)
                && bound.contains(victim)
                && sight.is_observed(owner, I::Set::ALL, victim, Level::Observer) == self.protect
        };
        victims.into_iter().filter(|&victim| !is_safe(victim)).collect()
    }

    fn reason(&self) -> &'static str {
        if self.protect { "its victim is guarded" } else { "its victim is not guarded" }
    }
}
