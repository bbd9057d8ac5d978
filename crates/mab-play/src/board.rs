//! All that the search knows of the rules.

use std::sync::Arc;

use mab_model::{Kind, Outcome, Played, Referee, Setup, Side};
use mab_rules::Move;

use crate::eval::{Evaluator, Trace};
use crate::laws::Laws;

/// Compiled rules that can be played by. Only a [`Player`](crate::Player) calls it.
pub trait Arena: Referee + Send + Sync {
    /// What the conditions mean for good play.
    fn laws(&self) -> Laws;

    /// A board for one thread.
    fn board(self: Arc<Self>, evaluator: Arc<Evaluator>) -> Box<dyn Board>;
}

/// A line of play. Every question is about the position at its end.
pub trait Board: Send {
    /// Starts a new line.
    fn set_up(&mut self, setup: &Setup) -> Facts;

    /// Forgets how the position came about, so that a long game takes no room.
    fn settle(&mut self);

    /// Appends the moves, or only the loud ones. Some may prove illegal when they are played.
    fn moves(&mut self, loud_only: bool, moves: &mut Vec<Candidate>);

    /// Makes one of the [`moves`](Self::moves), unless it is illegal.
    fn play(&mut self, made: Move) -> Option<Facts>;

    /// Gives the move away.
    fn pass(&mut self) -> Facts;

    /// Takes back a move or a pass.
    fn undo(&mut self);

    /// Centipawns for the side to move.
    fn evaluate(&mut self) -> i32;

    /// What the evaluation is made of, unless the weights have no say in it.
    fn trace(&mut self) -> Option<Trace>;

    /// Whether the captures on its destination leave a move at least `threshold` up.
    fn wins_exchange(&self, candidate: &Candidate, threshold: i32) -> bool;

    /// How the game has ended, if there is no legal move.
    fn outcome(&self) -> Option<Outcome>;

    /// All that a legal move does.
    fn record(&self, made: Move) -> Played;

    /// The position for an endgame table, unless it has a past that tables do not know.
    fn diagram(&self) -> Option<Setup>;
}

/// A move, with what can be told of it before it is searched.
#[derive(Clone, Copy, Debug)]
pub struct Candidate {
    pub made: Move,
    /// Higher is tried earlier. The search fills it in.
    pub rank: i32,
    /// The material that it wins at once, by capture, promotion or any effect.
    pub gain: i16,
    pub kind: Kind,
    /// Whether the mover will aim at the enemy king.
    pub checks: bool,
}

impl Candidate {
    /// Whether a position must not be judged while this move is in the air.
    #[inline]
    pub fn is_loud(&self) -> bool {
        self.gain > 0
    }
}

/// What the search asks of every position.
#[derive(Clone, Copy, Debug)]
pub struct Facts {
    pub key: u64,
    /// Hashes of the pawns, and of each side's other units.
    pub shapes: [u16; 3],
    pub men: u16,
    pub turn: Side,
    pub in_check: bool,
    /// Whether a condition has ended the game.
    pub is_over: bool,
    /// Whether the move that led here restarts the count of the move rule.
    pub resets_count: bool,
    /// Whether the side to move has more than royal units and pawns, so that zugzwang is rare.
    pub has_officers: bool,
}

impl dyn Board {
    /// The legal moves.
    pub fn legal_moves(&mut self) -> Vec<Candidate> {
        let mut moves = Vec::new();
        self.moves(false, &mut moves);
        moves.retain(|candidate| self.play(candidate.made).map(|_| self.undo()).is_some());
        moves
    }

    /// The record of each move of a legal line.
    pub fn spell(&mut self, line: &[Move]) -> Vec<Played> {
        let mut spelt = Vec::new();
        for &made in line {
            let played = self.record(made);
            if self.play(made).is_none() {
                break;
            }
            spelt.push(played);
        }
        spelt.iter().for_each(|_| self.undo());
        spelt
    }
}
