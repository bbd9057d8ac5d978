//! What the player decides in the course of a move.

use mab_board::SquareSet;
use mab_model::{Change, Choice, Kind, Side, Square, Unit};

use crate::{Instance, Play};

impl<I: Instance> Play<'_, I> {
    /// Makes the move illegal, for a reason that people can read.
    pub fn forbid(&mut self, reason: &'static str) {
        self.position.make_void();
        if let Some(journal) = &mut self.journal {
            journal.objection.get_or_insert(reason);
        }
    }

    /// A number below `options`. The generator makes one move of each.
    fn choose(&mut self, options: u64) -> u64 {
        let chosen = self.choices / self.place % options;
        if chosen + 1 < options {
            self.next =
                Some((self.choices % self.place).saturating_add((chosen + 1).saturating_mul(self.place)));
        }
        self.place = self.place.saturating_mul(options);
        chosen
    }

    pub(crate) fn note_choice(&mut self, choice: Choice) {
        if let Some(journal) = &mut self.journal {
            journal.choices.push(choice);
        }
    }

    pub(crate) fn pick(&mut self, squares: I::Set, if_none: &'static str) -> Option<Square> {
        if squares.is_empty() {
            self.forbid(if_none);
            return None;
        }
        squares.into_iter().nth(self.choose(squares.len().into()) as usize)
    }

    /// Lets the player choose one of `squares`. If there is none, the move is illegal.
    pub fn choose_square(&mut self, squares: I::Set, if_none: &'static str) -> Option<Square> {
        self.pick(squares, if_none).inspect(|&square| self.note_choice(Choice::Square(square)))
    }

    /// Lets the player choose one of `squares`, or none.
    pub fn offer_square(&mut self, squares: I::Set) -> Option<Square> {
        let chosen = self.choose(u64::from(squares.len()) + 1).checked_sub(1)?;
        squares.into_iter().nth(chosen as usize).inspect(|&square| self.note_choice(Choice::Square(square)))
    }

    /// Lets the player choose among the mover's [`origins`](Self::origins), if there are several.
    pub fn choose_origin(&mut self) {
        if self.origins().has_several() {
            let via = self.choose_square(self.origins(), "");
            self.journal.iter_mut().for_each(|journal| journal.via = via);
        }
    }

    /// Lets the player choose one of `kinds`, or none.
    pub fn offer_kind(&mut self, kinds: &[Kind]) -> Option<Kind> {
        let kind = kinds[self.choose(kinds.len() as u64 + 1).checked_sub(1)? as usize];
        self.note_choice(Choice::Kind(kind));
        Some(kind)
    }

    /// Lets the player choose one of `kinds`, if there is any.
    pub fn choose_kind(&mut self, kinds: &[Kind]) -> Option<Kind> {
        let kind = *kinds.get(self.choose(kinds.len().max(1) as u64) as usize)?;
        self.note_choice(Choice::Kind(kind));
        Some(kind)
    }

    /// Whether the player takes the option that `word` names.
    pub fn offer(&mut self, word: &'static str) -> bool {
        let taken = self.choose(2) == 1;
        if taken {
            self.note_choice(Choice::Word(word));
        }
        taken
    }

    /// Whether the player does without something. Its absence is all that names such a move.
    pub fn declines(&mut self) -> bool {
        self.choose(2) == 1
    }

    /// Lets the player promote the unit on `square`, if it is a pawn of `side` on its last rank.
    pub fn promote(&mut self, square: Square, side: Side) {
        self.promote_as(square, side, Change::Piece);
    }

    #[inline(always)]
    pub(super) fn promote_mover(&mut self, change: Change) {
        if let Some(square) = self.mover {
            self.promote_as(square, self.side(), change);
        }
    }

    #[inline]
    fn promote_as(&mut self, square: Square, side: Side, change: Change) {
        let rules = self.rules;
        let pawn = Unit::new(side, self.position.kind_on(square));
        let is_due = (rules.promotion_zone_of(pawn) & self.position.side(side)).contains(square);
        if !is_due
            || self.position.is_void()
            || rules.hooks.promotions.iter().any(|hook| hook.instead(self, square))
        {
            return;
        }
        let kinds = rules.variant.pawns.promotions_of(pawn.kind);
        let kind = kinds[self.choose(kinds.len() as u64) as usize];
        self.change(square, change, |unit| Unit { kind, ..unit });
        match &mut self.journal {
            Some(journal) if change == Change::OwnPromotion => {
                journal.promotion = Some(kind);
                if journal.effects.len() == 1 {
                    journal.effects.clear();
                }
            }
            _ => self.note_choice(Choice::Kind(kind)),
        }
        rules.hooks.promotions.iter().for_each(|hook| hook.afterwards(self, square));
    }
}
