//! Moving several units at once, or one out of turn. None of them gains a right to castle.

use mab_board::{BySide, SquareSet};
use mab_model::{Castling, Change, Effect, Kind, Square, Unit};

use crate::{Instance, Play};

impl<I: Instance> Play<'_, I> {
    /// Moves the bystander on `from` to the vacant square `to`.
    pub fn push(&mut self, from: Square, to: Square) {
        if let Some((unit, royal)) = self.take(from) {
            self.position.put(to, unit, royal);
            self.displaced.insert(to);
            self.record(Effect::Carried { from, to, unit });
        }
    }

    /// Performs a manoeuvre that effects are to treat as this castling.
    pub fn castle(&mut self, castling: Castling) {
        if let Some((king, royal)) = self.take(castling.king_from) {
            self.position.put(castling.king_to, king, royal);
            (self.mover, self.leg.castling) = (Some(castling.king_to), Some(castling));
            self.push(castling.partner_from, castling.partner_to);
        }
    }

    /// Takes whatever is on each of `squares` to its `image`, which is another of them. The units
    /// do not count as having moved, and notation shows nothing.
    pub fn revolve(&mut self, squares: I::Set, image: &dyn Fn(Square) -> Square) {
        let moved = |square| if squares.contains(square) { image(square) } else { square };
        let all = |set: I::Set| set.into_iter().map(moved).collect::<I::Set>();
        let (before, units) = (*self.position, squares & self.position.occupied());
        *self.position = units.into_iter().fold(before, crate::Position::without);
        for (square, unit) in units.into_iter().filter_map(|square| Some((square, before.unit(square)?))) {
            self.position.put(image(square), unit, before.royals().contains(square));
        }
        self.position.unmoved = all(before.unmoved);
        self.position.set_walls(all(before.walls()));
        (self.arrivals, self.displaced) = (all(self.arrivals), all(self.displaced));
        (self.mover, self.skipped) = (self.mover.map(moved), self.skipped.map(moved));
        self.reborn = self.reborn.map(|(taken, square)| (taken, moved(square)));
        self.leg.castling.iter_mut().for_each(|it| it.partner_to = moved(it.partner_to));
    }

    /// Performs a manoeuvre in which nothing moves.
    pub fn stand_still(&mut self) {
        self.mover = None;
    }

    /// Hands every unit to the other side, which leaves no mover. Notation shows nothing.
    pub fn exchange_roles(&mut self) {
        let sides = self.position.sides;
        (self.position.sides, self.mover) = (BySide::from_fn(|side| sides[!side]), None);
    }

    /// Makes the unit that stood on `square` one of `kind`, as if before the move.
    pub fn change_beforehand(&mut self, square: Square, kind: Kind) {
        let Some(now) = (if square == self.leg.from { self.mover } else { Some(square) }) else { return };
        let Some((was, _)) = self.take(now) else { return };
        let unit = Unit { kind, ..was };
        self.position.put(now, unit, self.rules.is_royal(unit));
        if square == self.leg.from {
            self.leg.unit = unit;
        }
        self.record(Effect::Changed { square, was, unit, change: Change::Beforehand });
    }
}
