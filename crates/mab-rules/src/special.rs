//! Castling and captures in passing. They are rare, so the generator tests each by itself.

use mab_board::SquareSet;
use mab_model::EnPassant;
use smallvec::SmallVec;

use crate::{Instance, Move, Position, Rules};

pub(crate) type FewMoves = SmallVec<[Move; 4]>;

impl<I: Instance> Rules<I> {
    /// Whether [`special_moves`](Self::special_moves) is worth a call.
    #[inline(always)]
    pub(crate) fn may_have_special_moves(&self, position: &Position<I>) -> bool {
        position.en_passant.is_some() || self.can_open_castling(position)
    }

    /// The captures in passing and castlings that only a test of the result can forbid.
    #[inline(never)]
    pub(crate) fn special_moves(&self, position: &Position<I>) -> FewMoves {
        let mut moves = FewMoves::new();
        if let Some(step) = position.en_passant {
            self.captures_in_passing(position, step, &mut moves);
        }
        for (index, way) in self.castlings.iter().enumerate() {
            let made = way.as_move(index);
            if way.is_open(position)
                && self.is_fit_to_castle(position, way)
                && !self.barred(position, made.from()).contains(made.to())
                && !self.is_checked_in_transit(position, way)
            {
                moves.push(made);
            }
        }
        moves
    }

    fn captures_in_passing(&self, position: &Position<I>, step: EnPassant, moves: &mut FewMoves) {
        let mut without_victim = *position;
        without_victim.lift(step.victim, !position.turn);
        let bans = self.bans(&without_victim);
        for from in self.passing_capturers(position, step) {
            let made = Move::new(from, step.skipped).in_passing();
            if bans.barred(from).contains(step.skipped) {
                continue;
            }
            if self.promotion_zone[position.turn].contains(step.skipped) {
                moves.extend(self.variant.pawns.promotions.iter().map(|&kind| made.promoting(kind)));
            } else {
                moves.push(made);
            }
        }
    }
}
