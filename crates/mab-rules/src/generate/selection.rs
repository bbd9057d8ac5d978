//! The legal moves that are left once conditions have compared them.

use std::ops::ControlFlow::Continue;

use mab_model::Finish;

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

    /// The moves that keep the side to move from being mated, or stalemated, in the usual sense.
    pub fn escapes(&self, position: &Position<I>, goal: Finish) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        self.unselected_moves(position, &mut moves);
        let hooks = self.hooks.selections.iter().filter(|hook| hook.binds(position) && !hook.is_waived(goal));
        let hooks: Vec<_> = hooks.collect();
        // The others cannot take the last move away.
        let deciding = hooks.iter().rposition(|hook| hook.may_leave_none()).map_or(0, |last| last + 1);
        hooks[..deciding].iter().for_each(|hook| hook.select(self, position, &mut moves));
        moves.retain(|&made| !self.is_no_escape(made));
        moves
    }

    /// Whether there are no [`escapes`](Self::escapes).
    #[inline(always)]
    pub(crate) fn is_stuck(&self, position: &Position<I>, goal: Finish) -> bool {
        self.first_unselected_move(position).is_none()
            || (!I::ORTHODOX && self.may_be_stuck(position, goal) && self.escapes(position, goal).is_empty())
    }

    fn may_be_stuck(&self, position: &Position<I>, goal: Finish) -> bool {
        let mut hooks = self.hooks.selections.iter();
        hooks.any(|hook| hook.may_leave_none() && !hook.is_waived(goal) && hook.binds(position))
    }

    /// The moves that a selection compares if it takes no heed of check: the
    /// [`intentions`](Self::intentions), and each way on for a capturer that travels.
    pub fn attempts(&self, position: &Position<I>) -> Vec<Move> {
        let mut moves = Vec::with_capacity(64);
        self.intentions(position, &mut moves);
        if self.schedule.travels {
            for capture in moves.extract_if(.., |&mut made| self.captures(position, made)).collect::<Vec<_>>()
            {
                let _ = self.variations(position, capture, false, |made, _| {
                    moves.push(made);
                    Continue(())
                });
            }
        }
        moves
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
