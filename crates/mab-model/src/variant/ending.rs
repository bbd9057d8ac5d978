//! How a game ends.

use crate::Side;

/// A result for the side to move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[allow(missing_docs)]
pub enum Verdict {
    Loss,
    Draw,
    Win,
}

impl Verdict {
    /// Who wins, if this is the result for `side`.
    pub fn winner(self, side: Side) -> Option<Side> {
        match self {
            Self::Loss => Some(!side),
            Self::Draw => None,
            Self::Win => Some(side),
        }
    }
}

/// How a game ends, other than by a condition.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Ending {
    /// The result for a side that is mated.
    pub mate: Verdict,
    /// The result for a side that has no legal move and is not in check.
    pub stalemate: Verdict,
    /// Whether that is the result for the side with fewer units instead. Equal numbers then draw.
    pub stalemate_counts_units: bool,
    /// Whether a side without a king, in a game that has kings, loses by stalemate in any case.
    pub kingless_loses: bool,
    /// The occurrence of a position that ends the game.
    pub repetition: Option<u32>,
    /// Its result, for the side to move.
    pub repetition_result: Verdict,
    /// The moves by each side, without a capture or pawn move, that draw.
    pub move_rule: Option<u32>,
    /// In place of pawn moves, what restarts that count: a promotion, or a move that cannot be
    /// played backwards by one of these pieces. A bit for each letter, from `A`.
    pub move_rule_pieces: Option<u32>,
    /// The side that wins what stalemate, repetition or the move rule would draw.
    pub draw_odds: Option<Side>,
}

impl Default for Ending {
    /// As in chess.
    fn default() -> Self {
        Self {
            mate: Verdict::Loss,
            stalemate: Verdict::Draw,
            stalemate_counts_units: false,
            kingless_loses: true,
            repetition: Some(3),
            repetition_result: Verdict::Draw,
            move_rule: Some(50),
            move_rule_pieces: None,
            draw_odds: None,
        }
    }
}

impl Ending {
    /// Who wins by repetition, with `turn` to move.
    pub fn repetition_winner(&self, turn: Side) -> Option<Side> {
        self.repetition_result.winner(turn).or(self.draw_odds)
    }
}
