//! Making moves, and the few ways in which a condition may change the board.

use mab_board::SquareSet;
use mab_model::{Effect, EnPassant, Square, Unit};

use crate::{Army, Instance, Move, Position, Rules};

/// A position in the middle of a move. The mover is still the side to move.
pub struct Play<'a, I: Instance> {
    /// The rules in force.
    pub rules: &'a Rules<I>,
    pub(crate) position: &'a mut Position<I>,
    /// Kept only when the move is to be shown.
    pub(crate) journal: Option<&'a mut Vec<Effect>>,
}

impl<I: Instance> Play<'_, I> {
    /// The board as it now stands.
    #[inline(always)]
    pub fn position(&self) -> &Position<I> {
        self.position
    }

    /// Hands the unit on `square` to the other side. It loses its castling right, and gains one
    /// if it stands where its new side castles from.
    pub fn change_side(&mut self, square: Square) {
        let Some(Unit { side, kind, .. }) = self.position.unit(square) else { return };
        let (unit, royal) = (Unit::new(!side, kind), self.position.royals().contains(square));
        self.position.lift(square, side);
        self.position.put(square, unit, royal);
        self.renew_castling(square);
        self.record(Effect::ChangedSide { square, unit });
    }

    /// Makes the unit on `square` royal, or an ordinary piece.
    pub fn set_royal(&mut self, square: Square, royal: bool) {
        if self.position.royals().contains(square) != royal {
            self.position.set_royal(square, royal);
            if royal {
                self.renew_castling(square);
            }
            self.record(Effect::ChangedRoyalty { square, royal });
        }
    }

    fn renew_castling(&mut self, square: Square) {
        let kings_too = self.rules.variant.castling.as_ref().is_some_and(|rule| rule.king_renews);
        self.rules.renew_castling(self.position, square, kings_too);
    }

    fn record(&mut self, effect: Effect) {
        if let Some(journal) = &mut self.journal {
            journal.push(effect);
        }
    }
}

impl<I: Instance> Rules<I> {
    /// The position after `made`, with all its effects.
    #[inline(always)]
    pub fn play(&self, position: &Position<I>, made: Move) -> Position<I> {
        if I::ORTHODOX && made.is_plain() {
            let mut after = *position;
            self.make(&mut after, made, None);
            return after;
        }
        self.play_out_of_line(position, made)
    }

    /// For rare moves, wide sets and hooks, a copy in every caller would only lengthen the build.
    #[inline(never)]
    fn play_out_of_line(&self, position: &Position<I>, made: Move) -> Position<I> {
        let mut after = *position;
        self.make(&mut after, made, None);
        after
    }

    #[inline(always)]
    pub(crate) fn make(&self, position: &mut Position<I>, made: Move, journal: Option<&mut Vec<Effect>>) {
        let (from, to) = (made.from(), made.to());
        let mut skipped = None;
        if made.is_plain() {
            skipped = self.army.skipped(position, from, to);
            position.shift(from, to);
        } else {
            self.make_special(position, made);
        }
        if !I::ORTHODOX && !self.hooks.effects.is_empty() {
            let mut play = Play { rules: self, position, journal };
            self.hooks.effects.iter().for_each(|hook| hook.apply(&mut play, made));
        }
        position.pass();
        if let Some(skipped) = skipped {
            position.en_passant = self.if_open(position, EnPassant { skipped, victim: to });
        }
    }

    /// Moves the units of a castling, promotion or capture in passing.
    #[inline(never)]
    fn make_special(&self, position: &mut Position<I>, made: Move) {
        let side = position.turn;
        let (unit, royal) =
            (Unit::new(side, position.kind_on(made.from())), position.royals().contains(made.from()));
        position.lift(made.from(), side);
        if let Some(index) = made.castling() {
            let way = &self.castlings[index];
            let partner_is_royal = position.royals().contains(way.castling.partner_from);
            position.lift(way.castling.partner_from, side);
            position.put(way.castling.partner_to, way.partner, partner_is_royal);
        } else {
            position.lift(self.victim_square(position, made), !side);
        }
        match made.promotion() {
            Some(kind) => position.put(made.to(), Unit::new(side, kind), self.variant.piece(kind).royal),
            None => position.put(made.to(), unit, royal),
        }
    }

    /// Where `made` captures, if it does.
    #[inline(always)]
    pub(crate) fn victim_square(&self, position: &Position<I>, made: Move) -> Square {
        position.en_passant.filter(|_| made.is_en_passant()).map_or(made.to(), |step| step.victim)
    }

    /// The double step, if the side to move has a pawn ready to take it.
    #[inline(always)]
    pub(crate) fn if_open(&self, position: &Position<I>, step: EnPassant) -> Option<EnPassant> {
        let is_open = position.side(!position.turn).contains(step.victim)
            && !position.occupied().contains(step.skipped);
        (is_open && !self.passing_capturers(position, step).is_empty()).then_some(step)
    }

    /// The pawns of the side to move whose walks attack the skipped square.
    #[inline(always)]
    pub(crate) fn passing_capturers(&self, position: &Position<I>, step: EnPassant) -> I::Set {
        let (side, mut capturers) = (position.turn, I::Set::EMPTY);
        for kind in (0..self.army.kinds() as u8).map(mab_model::Kind).filter(|&kind| self.army.is_pawn(kind))
        {
            let unit = Unit::new(side, kind);
            for from in self.army.sources(unit, step.skipped) & position.kind(kind) & position.side(side) {
                if I::ORTHODOX || self.army.attacks(unit, from, position.occupied()).contains(step.skipped) {
                    capturers.insert(from);
                }
            }
        }
        capturers
    }
}
