//! Moves that a side makes with enemy units. Each is played as its owner would play it.

use mab_board::SquareSet;

use crate::midmove::Journal;
use crate::{Instance, Move, Position, Rules};

/// Says whose units a side moves. There must be no neutral ones, whose moves would have two meanings.
pub trait Command<I: Instance>: Send + Sync {
    /// The units of either side that the side to move may move.
    fn movable(&self, rules: &Rules<I>, position: &Position<I>) -> I::Set;

    /// Why it may not move the others, for people.
    fn reason(&self) -> &'static str;
}

impl<I: Instance> Rules<I> {
    #[inline(always)]
    pub(crate) fn has_commands(&self) -> bool {
        !I::ORTHODOX && !self.hooks.commands.is_empty()
    }

    /// The [`intentions`](Self::intentions) with all movable units. Nobody has his own king taken.
    #[inline(never)]
    pub(crate) fn commanded_moves(&self, position: &Position<I>) -> Vec<Move> {
        let hooks = self.hooks.commands.iter();
        let movable = hooks.fold(I::Set::ALL, |all, hook| all & hook.movable(self, position));
        let (mut moves, mut hand) = (Vec::with_capacity(64), *position);
        for _ in 0..2 {
            if movable.meets(hand.side(hand.turn)) {
                self.own_intentions(&hand, &mut moves);
            }
            hand.change_hands();
        }
        let kings = position.royal(position.turn);
        moves.retain(|&made| {
            movable.contains(made.from()) && !(kings.contains(made.to()) && self.captures(position, made))
        });
        moves
    }

    /// Whether `made` moves an enemy unit.
    #[inline(always)]
    pub(crate) fn commandeers(&self, position: &Position<I>, made: Move) -> bool {
        self.has_commands() && !position.side(position.turn).contains(made.from())
    }

    /// `position` with the owner of the unit that makes `made` to move.
    #[inline]
    pub(crate) fn for_owner(&self, position: &Position<I>, made: Move) -> Position<I> {
        let mut position = *position;
        if self.commandeers(&position, made) {
            position.change_hands();
        }
        position
    }

    /// As [`make_out_of_line`](Self::make_out_of_line), for a move that [`commandeers`](Self::commandeers).
    #[cold]
    pub(crate) fn make_for_owner(
        &self,
        position: &mut Position<I>,
        made: Move,
        journal: Option<&mut Journal>,
        trial: bool,
    ) -> Option<Move> {
        position.change_hands();
        let next = self.make_out_of_line(&position.clone(), position, made, journal, trial);
        position.change_hands();
        next
    }
}
