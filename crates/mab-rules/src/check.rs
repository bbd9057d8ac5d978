//! Check, mate, stalemate, and the legality of a move that has been played.

use mab_board::SquareSet;
use mab_model::{Finish, Side, Square, Unit};

use crate::{Army, Instance, Judge, Position, Rules};

/// Who threatens one royal unit, by their walks alone.
#[derive(Clone, Copy)]
pub(crate) struct Pressure<S> {
    /// Where another unit must land to meet every attack. All squares if there is none.
    pub evasions: S,
    /// The units that alone bar an attack.
    pub pinned: S,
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
        let observers = self.observers(position, !side, square);
        self.army.any_attacks(position, !side, observers, square, position.occupied())
            || (!I::ORTHODOX
                && position.en_passant.is_some_and(|step| {
                    step.victim == square && self.passing_capturers(position, step).meets(observers)
                }))
    }

    /// Whether any royal unit of `side` is in check.
    #[inline]
    pub fn in_check(&self, position: &Position<I>, side: Side) -> bool {
        position.royal(side).into_iter().any(|square| self.is_checked(position, side, square))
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
        self.in_check(position, position.turn) == (goal == Finish::Mate)
            && self.first_move_if_unfinished(position).is_none()
            && (goal == Finish::Mate || self.ending(position).is_none())
    }

    /// The attacks and pins on the royal unit of the side to move, which stands on `king`.
    #[inline(always)]
    pub(crate) fn pressure(&self, position: &Position<I>, king: Square) -> Pressure<I::Set> {
        let mut pressure = Pressure { evasions: I::Set::ALL, pinned: I::Set::EMPTY };
        let (side, occupied) = (!position.turn, position.occupied());
        for from in self.army.aimed_at(position, side, king) {
            for &way in self.army.ways(Unit::new(side, position.kind_on(from)), from, king) {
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
