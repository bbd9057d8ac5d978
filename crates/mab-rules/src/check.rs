//! Check, mate, stalemate, and the legality of a move that has been played.

use mab_board::SquareSet;
use mab_model::{Finish, Side, Square, Unit};

use crate::{Army, Check, Gait, Instance, Judge, Level, Mate, Peril, Position, Rules, Trial};

/// How many questions about check may wait for one another.
const MOST_SUPPOSITIONS: u32 = 10;

/// Who threatens one royal unit, by their walks alone.
#[derive(Clone, Copy)]
pub(crate) struct Pressure<S> {
    /// Where another unit must land to meet every attack. All squares if there is none.
    pub evasions: S,
    /// The units that alone bar an attack.
    pub pinned: S,
    /// The hoppers that aim at it, and the cells on their ways. A move from or to one needs a test.
    pub delicate: S,
    /// Whether one of those hoppers attacks it.
    pub is_hopped: bool,
}

impl<S: SquareSet> Pressure<S> {
    pub const NONE: Self = Self { evasions: S::ALL, pinned: S::EMPTY, delicate: S::EMPTY, is_hopped: false };
}

impl<I: Instance> Rules<I> {
    /// The units of `side` whose attack on `target` counts as check.
    #[inline(always)]
    pub(crate) fn observers(&self, position: &Position<I>, side: Side, target: Square) -> I::Set {
        let mut units = position.side(side);
        if !I::ORTHODOX {
            for hook in &self.hooks.observations {
                units &= hook.observers(self, position, side, target);
            }
        }
        units
    }

    /// Whether the royal unit of `side` on `square` is in check.
    #[inline(always)]
    pub fn is_checked(&self, position: &Position<I>, side: Side, square: Square) -> bool {
        if !I::ORTHODOX && self.has_subtle_checks {
            return self.is_checked_under(&self.hooks.checks, position, side, square);
        }
        let observers = self.observers(position, !side, square);
        self.army.any_attacks(position, !side, observers, square, position.occupied())
            || (!I::ORTHODOX
                && position.en_passant.is_some_and(|step| {
                    step.victim == square && self.passing_capturers(position, step).meets(observers)
                }))
    }

    #[inline(never)]
    fn is_checked_under(
        &self,
        hooks: &[Box<dyn Check<I>>],
        position: &Position<I>,
        side: Side,
        king: Square,
    ) -> bool {
        match hooks.split_last() {
            Some((hook, others)) => {
                let usual =
                    |position: &Position<I>, king| self.is_checked_under(others, position, side, king);
                hook.is_check(self, position, side, king, &usual)
            }
            None => self.could_be_taken(position, side, king, I::Set::ALL),
        }
    }

    /// Whether any of `units` could take the royal unit on `king` for the enemy of `side`, so that it
    /// stays taken.
    #[inline(always)]
    pub fn could_be_taken(&self, position: &Position<I>, side: Side, king: Square, units: I::Set) -> bool {
        let is_real = |gait: &Gait<I::Set>| {
            self.takes_for_good(position, gait, king) && self.threat_counts(position, !side, gait.from, king)
        };
        self.sight(position).any_observes(!side, units, king, Level::Check, is_real)
    }

    /// Whether the effects in force would let a gait take the royal unit on `king`, and not restore it.
    #[inline(always)]
    pub fn takes_for_good(&self, position: &Position<I>, gait: &Gait<I::Set>, king: Square) -> bool {
        let is_lost = |after: &Position<I>| {
            let owner = if position.side(!gait.side).contains(king) { !gait.side } else { gait.side };
            after.royal(owner).len() < position.royal(owner).len()
        };
        self.schedule.trial == Trial::Nothing
            || self.try_capture(position, gait.side, gait.from, king, is_lost)
    }

    /// Whether every [`Threat`](crate::Threat) counts the attack of `side` from `from` on `target`.
    #[inline(always)]
    pub fn threat_counts(&self, position: &Position<I>, side: Side, from: Square, target: Square) -> bool {
        self.hooks.threats.is_empty() || self.ask_threats(position, side, from, target)
    }

    #[inline(never)]
    fn ask_threats(&self, position: &Position<I>, side: Side, from: Square, target: Square) -> bool {
        if position.suppositions() >= MOST_SUPPOSITIONS {
            self.doubt(
                "whether some attack is a check depends on a long chain of others; it was counted as one",
            );
            return true;
        }
        let position = position.for_side(side).supposed();
        self.hooks.threats.iter().all(|hook| hook.counts(self, &position, from, target))
    }

    /// Whether `side` is in check. As a rule, that means any of its royal units.
    #[inline]
    pub fn in_check(&self, position: &Position<I>, side: Side) -> bool {
        if self.has_perils() {
            return self.in_check_under(&self.hooks.perils, position, side);
        }
        position.royal(side).into_iter().any(|square| self.is_checked(position, side, square))
    }

    #[inline(always)]
    pub(crate) fn has_perils(&self) -> bool {
        !I::ORTHODOX && !self.hooks.perils.is_empty()
    }

    #[inline(never)]
    fn in_check_under(&self, hooks: &[Box<dyn Peril<I>>], position: &Position<I>, side: Side) -> bool {
        match hooks.split_last() {
            Some((hook, others)) => {
                hook.is_in_check(self, position, side, &|side| self.in_check_under(others, position, side))
            }
            None => position.royal(side).into_iter().any(|square| self.is_checked(position, side, square)),
        }
    }

    /// Whether the side to move could take a king, so that there is no play from here.
    pub fn is_en_prise(&self, position: &Position<I>) -> bool {
        self.in_check(position, !position.turn) && !self.hooks.bans.iter().any(|ban| ban.spares_kings())
    }

    /// Whether the move that led to `after` was legal, if its walk and the bans allowed it.
    #[inline(always)]
    pub fn allows(&self, after: &Position<I>) -> bool {
        if I::ORTHODOX { !self.in_check(after, !after.turn) } else { self.judge().allows(after) }
    }

    pub(crate) fn judge(&self) -> Judge<'_, I> {
        Judge { rules: self, vetoes: &self.hooks.vetoes }
    }

    /// Whether the side to move is mated, or stalemated.
    ///
    /// A mate stands even if the same move ends the game in another way. A stalemate does not.
    #[inline]
    pub fn is_reached(&self, position: &Position<I>, goal: Finish) -> bool {
        if self.redefines_mate() {
            let usual = |goal| {
                self.in_check(position, position.turn) == (goal == Finish::Mate)
                    && self.is_stuck(position, goal)
            };
            return self.is_reached_if(position, goal, &usual)
                && (goal == Finish::Mate || self.ending(position).is_none());
        }
        self.in_check(position, position.turn) == (goal == Finish::Mate)
            && self.is_stuck(position, goal)
            && (goal == Finish::Mate || self.ending(position).is_none())
    }

    /// Whether there can be a mate: some kind is royal, or check or mate has another meaning.
    pub fn has_mate(&self) -> bool {
        self.variant().pieces.iter().any(|piece| piece.royal) || self.has_perils() || self.redefines_mate()
    }

    /// Whether a side with moves may be mated or stalemated, or one without moves may be neither.
    #[inline(always)]
    pub fn redefines_mate(&self) -> bool {
        !I::ORTHODOX && !self.hooks.mates.is_empty()
    }

    /// Whether the side to move has reached `goal`, if `usual` says so for the usual meaning of mate.
    #[inline(never)]
    pub fn is_reached_if(
        &self,
        position: &Position<I>,
        goal: Finish,
        usual: &dyn Fn(Finish) -> bool,
    ) -> bool {
        self.is_reached_under(&self.hooks.mates, position, goal, usual)
    }

    fn is_reached_under(
        &self,
        hooks: &[Box<dyn Mate<I>>],
        position: &Position<I>,
        goal: Finish,
        usual: &dyn Fn(Finish) -> bool,
    ) -> bool {
        let Some((hook, others)) = hooks.split_last() else { return usual(goal) };
        (goal != Finish::Mate || self.in_check(position, position.turn))
            && hook.is_reached(self, position, goal, &|goal| {
                self.is_reached_under(others, position, goal, usual)
            })
    }

    /// The attacks and pins on the royal unit of the side to move, which stands on `king`.
    #[inline(always)]
    pub(crate) fn pressure(&self, position: &Position<I>, king: Square) -> Pressure<I::Set> {
        let mut pressure = Pressure::<I::Set>::NONE;
        let (side, occupied) = (!position.turn, position.occupied());
        for from in self.army.aimed_at(position, side, king) {
            let unit = Unit::new(side, position.kind_on(from));
            if self.army.hops(unit.kind) {
                let ways = self.army.ways(unit, from, king).iter();
                pressure.delicate |= ways.fold(self.army.hopped(unit, from, king), |all, &way| all | way);
                pressure.delicate.insert(from);
                pressure.is_hopped |= self.army.attacks(unit, from, occupied).contains(king);
            }
            for &way in self.army.ways(unit, from, king) {
                let blockers = way & occupied;
                if blockers.is_empty() {
                    pressure.evasions &= way | I::Set::of(from);
                } else if !blockers.has_several() {
                    pressure.pinned |= blockers;
                }
            }
        }
        pressure
    }

    /// Where the pinned unit on `pinned` still bars every attack on `king` that it bars now.
    #[inline]
    pub(crate) fn pin_line(&self, position: &Position<I>, king: Square, pinned: Square) -> I::Set {
        let mut line = I::Set::ALL;
        let (side, occupied) = (!position.turn, position.occupied());
        for from in self.army.aimed_at(position, side, king) {
            for &way in self.army.ways(Unit::new(side, position.kind_on(from)), from, king) {
                if way & occupied == I::Set::of(pinned) {
                    line &= way | I::Set::of(from);
                }
            }
        }
        line
    }

    /// The squares of `flights` that no enemy walk attacks once the king has left `king`.
    #[inline(always)]
    pub(crate) fn unguarded(&self, position: &Position<I>, king: Square, flights: I::Set) -> I::Set {
        let (enemy, occupied) = (!position.turn, position.occupied() - I::Set::of(king));
        if flights.len() > self.few_flights(position) {
            return flights - self.army.guarded(position, enemy, flights, occupied);
        }
        let mut free = flights;
        for flight in flights {
            if self.army.any_attacks(position, enemy, I::Set::ALL, flight, occupied) {
                free.remove(flight);
            }
        }
        free
    }

    /// Up to this many squares, asking who attacks each beats listing all enemy attacks.
    #[inline(always)]
    fn few_flights(&self, position: &Position<I>) -> u32 {
        position.side(!position.turn).len() / 4
    }
}
