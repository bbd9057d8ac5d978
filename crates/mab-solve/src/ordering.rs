//! Which move to try first. A poor guess costs time only.

use mab_board::SquareSet;
use mab_rules::{Instance, Move, Position};

use crate::search::Search;

/// The moves that last settled a position, by the attacking moves that were left.
pub struct Killers {
    pub refutations: Vec<[Option<Move>; 2]>,
    pub attacks: Vec<Option<Move>>,
}

impl Killers {
    pub fn new(moves: u16) -> Self {
        let lengths = usize::from(moves) + 1;
        Self { refutations: vec![[None; 2]; lengths], attacks: vec![None; lengths] }
    }

    #[inline]
    pub fn note_refutation(&mut self, length: u16, made: Move) {
        let slots = &mut self.refutations[usize::from(length)];
        if slots[0] != Some(made) {
            *slots = [Some(made), slots[0]];
        }
    }
}

impl<I: Instance> Search<'_, I> {
    /// Sorts the defences at the top of the stack, likeliest and cheapest refutation first.
    pub fn order_defences(&mut self, position: &Position<I>, start: usize) {
        let (rules, side) = (self.rules, position.turn());
        if rules.is_plain() || self.moves.len() - start < 2 {
            return;
        }
        self.moves[start..].sort_by_cached_key(|&made| {
            let after = rules.play(position, made);
            let king_move = position.royal(side).contains(made.from());
            rules.count_moves(&after) as i32 - if king_move { 2 } else { 0 }
        });
    }
}
