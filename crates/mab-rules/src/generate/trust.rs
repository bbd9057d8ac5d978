//! Which moves the generator may judge without playing them.

use mab_board::SquareSet;

use crate::{Army, Guarantees, Instance, Position, Rules, Triggers};

/// The destinations on which pins and attacks settle legality.
#[derive(Clone, Copy)]
pub(crate) struct Trust<S> {
    /// A safe move that ends here is legal.
    pub if_safe: S,
    /// An unsafe move that ends here is illegal.
    pub if_unsafe: S,
    /// The units of which every move needs a test.
    pub tested: S,
}

impl<S: SquareSet> Trust<S> {
    pub(crate) const ALL: Self = Self { if_safe: S::ALL, if_unsafe: S::ALL, tested: S::EMPTY };
    pub(crate) const NONE: Self = Self { if_safe: S::EMPTY, if_unsafe: S::EMPTY, tested: S::EMPTY };

    /// The destinations that need a test, for a unit whose `safe` ones are these.
    #[inline(always)]
    pub(crate) fn doubtful(self, safe: S) -> S {
        (safe - self.if_safe) | (!safe - self.if_unsafe)
    }
}

impl<I: Instance> Rules<I> {
    /// The destinations on which a move by the side to move may do more than move and capture.
    #[inline(always)]
    pub fn triggers(&self, position: &Position<I>) -> I::Set {
        let triggers = self.all_triggers(position);
        if triggers.units.meets(position.side(position.turn)) { I::Set::ALL } else { triggers.squares }
    }

    #[inline(always)]
    pub(crate) fn all_triggers(&self, position: &Position<I>) -> Triggers<I::Set> {
        if I::ORTHODOX {
            return Triggers::NONE;
        }
        let mut triggers = Triggers::NONE;
        if self.schedule.promotes_late {
            let pawns = self.units_of(position, |kind| self.army.is_pawn(kind));
            let near =
                if self.hooks.powers.is_empty() { self.promotion_approach[position.turn] } else { pawns };
            triggers.units = pawns & near;
            if self.schedule.travels && self.hooks.limits.iter().any(|limit| limit.judges_destination()) {
                triggers.squares = position.side(!position.turn);
            }
        }
        if !self.hooks.powers.is_empty() {
            // A power may let a unit take its own side's.
            triggers.squares |= position.side(position.turn);
        }
        self.hooks.effects.iter().fold(triggers, |all, hook| all | hook.triggers(self, position))
    }

    /// Whether effects cannot make a safe move illegal, nor make several moves of one.
    #[inline(always)]
    pub(crate) fn effects_are_harmless(&self) -> bool {
        self.guarantee(Guarantees::EFFECTS_NEVER_EXPOSE) && !self.schedule.promotes_late
    }

    #[inline(always)]
    pub(crate) fn trust(&self, position: &Position<I>) -> Trust<I::Set> {
        if I::ORTHODOX {
            return Trust::ALL;
        }
        let (kings, neutrals) = (position.royal(position.turn), position.neutrals());
        if !self.walks_show_attacks || kings.has_several() || kings.meets(neutrals) {
            return Trust::NONE;
        }
        let safe_is_legal = self.guarantee(Guarantees::CHECK_NEEDS_ATTACK) && !self.has_vetoes();
        let unsafe_is_illegal = self.guarantee(Guarantees::ATTACK_IS_CHECK);
        let harmless = self.effects_are_harmless();
        let triggers =
            if unsafe_is_illegal || !harmless { self.all_triggers(position) } else { Triggers::NONE };
        let uncrowned = !self.crowning_zone[position.turn];
        Trust {
            if_safe: match (safe_is_legal, harmless) {
                (false, _) => I::Set::EMPTY,
                (true, false) => uncrowned - triggers.squares,
                (true, true) => uncrowned,
            },
            if_unsafe: if unsafe_is_illegal { uncrowned - triggers.squares } else { I::Set::EMPTY },
            // A neutral unit may attack the king of the side that has moved it.
            tested: triggers.units | neutrals,
        }
    }
}
