//! The game so far, and what a thread has learnt in it.

use std::sync::Arc;

use mab_model::{Ending, Played, Setup, Side};
use mab_rules::Move;

use super::history::{Gesture, History};
use crate::board::{Arena, Board, Candidate, Facts};
use crate::eval::Evaluator;

/// How far back to look for a repetition where even a capture can be undone.
const LONGEST_CYCLE: usize = 100;

/// One position of the game, or of the line that is being searched.
pub(super) struct Frame {
    pub facts: Facts,
    /// Plies that count towards the move rule.
    pub quiet_plies: u32,
    /// How many of the positions before it could be the same.
    horizon: usize,
    /// The move that led here.
    pub gesture: Gesture,
    pub is_after_pass: bool,
    /// None in check.
    pub evaluation: Option<i32>,
    /// The quiet move that last refuted a sibling.
    pub killer: Option<Move>,
}

/// What one thread keeps from move to move.
pub(crate) struct Searcher {
    pub board: Box<dyn Board>,
    pub(super) evaluator: Arc<Evaluator>,
    pub(super) ending: Ending,
    pub(super) history: History,
    /// The game, and then the line.
    pub(super) frames: Vec<Frame>,
    /// The moves of every node on the line.
    pub(super) moves: Vec<Candidate>,
    /// The moves that every node on the line has searched in vain.
    pub(super) tried: Vec<Candidate>,
}

impl Searcher {
    pub fn new(arena: &Arc<dyn Arena>, evaluator: &Arc<Evaluator>) -> Self {
        Self {
            board: Arc::clone(arena).board(Arc::clone(evaluator)),
            evaluator: Arc::clone(evaluator),
            ending: arena.variant().ending,
            history: History::new(arena.variant().geometry.cells()),
            frames: Vec::new(),
            moves: Vec::new(),
            tried: Vec::new(),
        }
    }

    /// Starts a game.
    pub fn set_up(&mut self, setup: &Setup) {
        let facts = self.board.set_up(setup);
        self.frames.clear();
        self.push(facts, Gesture::default(), false);
        self.frames[0].quiet_plies = setup.quiet_plies;
    }

    /// The legal move of which `played` is the record.
    pub fn find(&mut self, played: &Played) -> Option<Candidate> {
        let mut moves = Vec::new();
        self.board.moves(false, &mut moves);
        let board = &mut self.board;
        moves.into_iter().find(|&Candidate { made, .. }| {
            made.from() == played.from
                && board.play(made).map(|_| board.undo()).is_some()
                && board.record(made) == *played
        })
    }

    /// Makes a legal move in the game.
    pub fn advance(&mut self, candidate: Candidate) {
        self.play(&candidate);
        self.board.settle();
    }

    /// About the position at the end of the line.
    pub fn facts(&self) -> Facts {
        self.frame().facts
    }

    #[inline]
    pub(super) fn frame(&self) -> &Frame {
        &self.frames[self.frames.len() - 1]
    }

    #[inline]
    pub(super) fn push(&mut self, facts: Facts, gesture: Gesture, is_after_pass: bool) {
        let (quiet_plies, horizon) = match self.frames.last() {
            Some(last) if !facts.resets_count => (last.quiet_plies.saturating_add(1), last.horizon + 1),
            Some(last) if self.evaluator.chart.laws.has_effects => (0, LONGEST_CYCLE.min(last.horizon + 1)),
            _ => (0, 0),
        };
        let horizon = if is_after_pass { 0 } else { horizon };
        self.frames.push(Frame {
            facts,
            quiet_plies,
            horizon,
            gesture,
            is_after_pass,
            evaluation: None,
            killer: None,
        });
    }

    /// Returns whether the move was legal.
    #[inline]
    pub(super) fn play(&mut self, candidate: &Candidate) -> bool {
        let gesture = self.history.gesture(self.frame().facts.turn, candidate);
        self.board.play(candidate.made).map(|facts| self.push(facts, gesture, false)).is_some()
    }

    /// The winner, or none, if repetition or the move rule has ended the game. Within the last
    /// `plies`, which the search chose, a single repetition counts as a draw: what is best once is
    /// best again.
    pub fn adjudged(&self, plies: usize) -> Option<Option<Side>> {
        let frame = self.frame();
        if self.ending.move_rule.is_some_and(|moves| frame.quiet_plies / 2 >= moves) {
            return (!frame.facts.in_check || self.board.outcome().is_none())
                .then_some(self.ending.draw_odds);
        }
        let (mut occurrence, winner) = (1, || self.ending.repetition_winner(frame.facts.turn));
        let is_repeated = (2..=frame.horizon).step_by(2).any(|back| {
            self.frames[self.frames.len() - 1 - back].facts.key == frame.facts.key && {
                occurrence += 1;
                (back <= plies && winner().is_none())
                    || self.ending.repetition.is_some_and(|limit| occurrence >= limit)
            }
        });
        is_repeated.then(winner)
    }
}
