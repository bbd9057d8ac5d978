//! Which move to try first. A poor guess costs time only.

use mab_board::SquareSet;
use mab_model::Square;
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

/// A move as the hash table keeps it: 0 unless it is plain, and its squares fit.
#[inline(always)]
pub fn hint(made: Move) -> u16 {
    match [made.from(), made.to()].map(|square| u8::try_from(square.index())) {
        [Ok(from), Ok(to)] if made.is_plain() => u16::from_le_bytes([from, to]),
        _ => 0,
    }
}

#[inline(always)]
pub fn hinted(code: u16) -> Option<Move> {
    let [from, to] = code.to_le_bytes().map(|index| Square::new(index.into()));
    (code != 0).then(|| Move::new(from, to))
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
