//! What a condition may do to the board. A king or partner who comes to be on his home square may castle.

use mab_board::SquareSet;
use mab_model::{Attributes, Change, Effect, Kind, Square, Unit};

use crate::midmove::overleap::overleap;
use crate::{Capture, Instance, Leg, Move, Phase, Play, Slot};

impl<I: Instance> Play<'_, I> {
    #[inline(always)]
    pub(super) fn take(&mut self, square: Square) -> Option<(Unit, bool)> {
        let found = (self.position.unit(square)?, self.position.royals().contains(square));
        self.position.lift(square, found.0.side);
        Some(found)
    }

    fn place(&mut self, square: Square, unit: Unit, royal: bool) {
        self.position.put(square, unit, royal);
        self.renew_castling(square);
    }

    fn renew_castling(&mut self, square: Square) {
        if self.rules.castling_homes.contains(square) {
            let kings_too = self.rules.variant.castling.as_ref().is_some_and(|rule| rule.king_renews);
            self.rules.renew_castling(self.position, square, kings_too);
        }
    }

    /// Moves the mover on to the vacant square `to`, as part of its own move.
    pub fn travel(&mut self, to: Square) {
        if let Some((unit, royal)) = self.take(self.leg.to) {
            self.position.put(to, unit, royal);
            (self.leg.to, self.mover) = (to, Some(to));
        }
    }

    /// Lets the mover make a further move to `to`, with the effects that any move has there.
    pub fn go_on(&mut self, to: Square) {
        let (Some(from), rules, before) = (self.mover, self.rules, *self.position) else { return };
        self.first_leg.get_or_insert(self.leg);
        self.resettled = None;
        (self.leg, self.arrivals, self.reborn) =
            (Leg::of(rules, &before, Move::new(from, to)), I::Set::EMPTY, None);
        self.position.shift(from, to);
        self.mover = Some(to);
        if self.leg.capture.is_some() && rules.overleapers != 0 {
            overleap(self, &rules.sight(&before).gaits(before.turn, from), &before);
        }
        self.judge_destination(&before);
        let capture = self.leg.capture.map(|capture| (capture.square, capture.unit));
        self.record(Effect::WentOn { to: self.leg.to, capture });
        self.run_phases(Phase::Landing, Phase::Landing);
        self.promote_mover(Change::Piece);
        self.run_phases(Phase::Arrival, Phase::Spread);
    }

    /// Carries the unit on `from` to `to`, which is vacant or the same.
    pub fn carry(&mut self, from: Square, to: Square) {
        if let Some((unit, royal)) = self.take(from) {
            self.place(to, unit, royal);
            self.mover = self.mover.map(|square| if square == from { to } else { square });
            self.record(Effect::Carried { from, to, unit });
        }
    }

    /// As [`carry`](Self::carry), where that is a rebirth.
    pub fn resettle(&mut self, from: Square, to: Square) {
        self.carry(from, to);
        self.resettled = Some((from, to));
    }

    /// Lets two units change places. Both count as having moved.
    pub fn exchange(&mut self, first: Square, second: Square) {
        let (Some(one), Some(other)) = (self.take(first), self.take(second)) else { return };
        self.position.put(second, one.0, one.1);
        self.position.put(first, other.0, other.1);
        let swapped = |square| {
            if square == first {
                second
            } else if square == second {
                first
            } else {
                square
            }
        };
        self.mover = self.mover.map(swapped);
        self.displaced |= I::Set::of(first) | I::Set::of(second);
        self.record(Effect::Exchanged { first: (first, one.0), second: (second, other.0) });
    }

    /// Puts a new unit on the vacant `square`.
    pub fn add(&mut self, square: Square, unit: Unit) {
        self.place(square, unit, self.rules.is_royal(unit));
        self.arrivals.insert(square);
        self.record(Effect::Added { square, unit });
    }

    /// Puts a unit that was taken back on `square`, ousting whatever stands there.
    pub fn revive(&mut self, taken: Capture, square: Square) {
        self.oust(square);
        self.place(square, taken.unit, taken.royal || self.rules.is_royal(taken.unit));
        (self.reborn, self.has_revived) = (Some((taken.square, square)), true);
        self.record(Effect::Added { square, unit: taken.unit });
    }

    /// Lets `edit` put a unit beneath the one on `square`, which stays as it is. Returns that unit,
    /// which is not on the board.
    pub fn beneath(&mut self, square: Square, edit: impl FnOnce(&mut Self)) -> Option<Unit> {
        let (unmoved, mover) = (self.position.unmoved & I::Set::of(square), self.mover);
        let (cover, royal) = self.take(square)?;
        edit(self);
        let buried = self.take(square);
        self.position.put(square, cover, royal);
        self.position.unmoved |= unmoved;
        // The mover may be the one that went beneath.
        (self.mover, self.reborn) = (mover.filter(|_| self.mover == mover), None);
        buried.map(|(unit, _)| unit)
    }

    /// Takes the unit on `square` off the board.
    pub fn remove(&mut self, square: Square) {
        if let Some((unit, _)) = self.take(square) {
            self.mover = self.mover.filter(|&mover| mover != square);
            self.record(Effect::Removed { square, unit });
        }
    }

    /// As [`remove`](Self::remove), where what comes next explains it.
    pub fn oust(&mut self, square: Square) {
        if let Some((unit, _)) = self.take(square) {
            self.mover = self.mover.filter(|&mover| mover != square);
            self.record(Effect::Ousted { square, unit });
        }
    }

    /// Replaces the unit on `square` by what `edit` makes of it. Only a bystander's change
    /// counts even if that is the same. A royal unit stays royal whatever it becomes.
    pub fn change(&mut self, square: Square, change: Change, edit: impl FnOnce(Unit) -> Unit) {
        let Some(was) = self.position.unit(square) else { return };
        let unit = edit(was);
        if unit != was || change == Change::Bystander {
            self.replace(square, was, unit, change);
        }
    }

    /// Makes the unit on `square` one of the kind that `next` gives for its own.
    pub fn transform(&mut self, square: Square, change: Change, next: impl FnOnce(Kind) -> Kind) {
        self.change(square, change, |unit| Unit { kind: next(unit.kind), ..unit });
    }

    #[inline(never)]
    fn replace(&mut self, square: Square, was: Unit, mut unit: Unit, change: Change) {
        let mut royal = self.position.royals().contains(square);
        if unit.kind != was.kind {
            if royal {
                unit.attributes.set(Attributes::ROYAL, !self.rules.variant.piece(unit.kind).royal);
            }
            royal = self.rules.is_royal(unit);
        }
        let unmoved = self.position.unmoved;
        self.position.lift(square, was.side);
        self.place(square, unit, royal);
        // New attributes alone, neutrality among them, do not make it a new unit for castling.
        if unit.kind == was.kind && unit.attributes != was.attributes {
            self.position.unmoved = unmoved;
        }
        self.record(Effect::Changed { square, was, unit, change });
    }

    /// Gives the unit on `square` an attribute or takes one away, where notation shows nothing.
    pub fn set_attribute(&mut self, square: Square, attribute: Attributes, value: bool) {
        let mut attributes = self.position.attributes(square);
        attributes.set(attribute, value);
        self.position.mark(square, attributes);
    }

    /// Hands the bystander on `square` to the other side, unless it is neutral.
    pub fn change_side(&mut self, square: Square) {
        if !self.position.neutrals().contains(square)
            && let Some((was, royal)) = self.take(square)
        {
            let unit = Unit { side: !was.side, ..was };
            self.place(square, unit, royal);
            self.record(Effect::ChangedSide { square, unit });
        }
    }

    /// Hands the unit that has arrived on `square` to the other side, unless it is neutral.
    pub fn defect(&mut self, square: Square) {
        self.change(square, Change::Side, |unit| Unit {
            side: if unit.is_neutral() { unit.side } else { !unit.side },
            ..unit
        });
    }

    /// Makes the unit on `square` royal, or an ordinary piece.
    pub fn set_royal(&mut self, square: Square, royal: bool) {
        if self.position.royals().contains(square) != royal {
            self.position.set_royal(square, royal);
            if royal && self.rules.variant.castling.as_ref().is_some_and(|rule| rule.king_renews) {
                self.position.unmoved.remove(square);
            }
            self.record(Effect::ChangedRoyalty { square, royal });
        }
    }

    /// Counts the unit on `square` as one that has moved.
    pub fn forfeit_castling(&mut self, square: Square) {
        self.position.unmoved.remove(square);
    }

    /// Makes the vacant `square` one of the [`walls`](Position::walls).
    pub fn close(&mut self, square: Square) {
        self.position.set_walls(self.position.walls() | I::Set::of(square));
        self.record(Effect::Closed { square });
    }

    /// Tells the effects that the move before the diagram took this unit.
    pub fn announce(&mut self, taken: Capture) {
        let rules = self.rules;
        rules.hooks.effects.iter().for_each(|hook| hook.inherit(self, taken));
    }

    /// Puts `word` in the condition's slot.
    #[inline(always)]
    pub fn remember(&mut self, slot: Slot, word: u64) {
        self.position.remember(slot, word);
    }

    /// Puts `squares` in the condition's slot.
    #[inline(always)]
    pub fn remember_squares(&mut self, slot: Slot, squares: I::Set) {
        self.position.remember_squares(slot, squares);
    }

    /// Adds an [`Effect::Note`] with the sign and words that `note` gives, if the move is shown.
    pub fn note(&mut self, note: impl FnOnce() -> (String, String)) {
        if self.journal.is_some() {
            let (sign, words) = note();
            self.record(Effect::Note { sign, words });
        }
    }
}
