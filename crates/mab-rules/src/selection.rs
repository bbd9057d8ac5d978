//! The legal moves that are left once conditions have compared them.

use crate::{Instance, Move, Position, Rules};

impl<I: Instance> Rules<I> {
    pub(crate) fn selected_moves(&self, position: &Position<I>) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        self.unselected_moves(position, &mut moves);
        self.select(position, &mut moves);
        moves
    }

    /// Keeps those of `moves` that the selections in force prefer to the others.
    pub fn select(&self, position: &Position<I>, moves: &mut Vec<Move>) {
        for hook in self.hooks.selections.iter().filter(|hook| hook.binds(position)) {
            hook.select(self, position, moves);
        }
    }

    #[inline(always)]
    pub(crate) fn is_selected(&self, position: &Position<I>, made: Move) -> bool {
        !self.selects(position) || self.selected_moves(position).contains(&made)
    }

    #[inline(always)]
    pub(crate) fn selects(&self, position: &Position<I>) -> bool {
        self.has_selections() && self.hooks.selections.iter().any(|hook| hook.binds(position))
    }

    #[inline(always)]
    pub(crate) fn may_select_none(&self) -> bool {
        !I::ORTHODOX && self.hooks.selections.iter().any(|hook| hook.may_leave_none())
    }
}
